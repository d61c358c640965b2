//go:build e2e

package controlplane

import (
	"context"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"function-gke/test/support/tool"
)

// kubernetesVersion is the kube-apiserver to get, where the user brings none.
const kubernetesVersion = "1.34"

// toolSource returns the folder of the module that a tool's binary is from.
func toolSource(ctx context.Context, name, binary string) (string, error) {
	built, err := buildinfo.ReadFile(binary)
	if err != nil {
		return "", fmt.Errorf("cannot read how %s was built: %w", name, err)
	}
	root, err := tool.Root()
	if err != nil {
		return "", err
	}
	inToolModule := func(args ...string) (string, error) {
		cmd := exec.CommandContext(ctx, "go", args...)
		cmd.Dir = filepath.Join(root, "tools", name)
		cmd.Env = append(cmd.Environ(), "GOTOOLCHAIN="+built.GoVersion)
		return tool.Output(cmd)
	}
	// The binary's cache can outlive the module cache.
	if _, err := inToolModule("mod", "download", built.Main.Path); err != nil {
		return "", err
	}
	return inToolModule("list", "-m", "-f", "{{.Dir}}", built.Main.Path)
}

// kubernetesBinaries returns a folder that holds etcd and kube-apiserver.
func kubernetesBinaries(ctx context.Context) (string, error) {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" {
		return filepath.Abs(dir)
	}
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	if micromamba, err := exec.LookPath("micromamba"); err == nil {
		return installFromCondaForge(ctx, micromamba, cache)
	}
	setupEnvtest, err := tool.Pinned(ctx, "setup-envtest")
	if err != nil {
		return "", err
	}
	return tool.Output(exec.CommandContext(ctx, setupEnvtest, "use", kubernetesVersion+".x",
		"--bin-dir", filepath.Join(cache, "envtest"), "--print", "path"))
}

func installFromCondaForge(ctx context.Context, micromamba, cache string) (string, error) {
	prefix := filepath.Join(cache, "kubernetes-"+kubernetesVersion)
	bin := filepath.Join(prefix, "bin")
	if _, err := os.Stat(bin); err == nil {
		return bin, nil
	}

	// Install elsewhere first, so that an interrupted run leaves no half.
	fmt.Fprintf(os.Stderr, "Installing etcd and kube-apiserver from conda-forge, once; they are kept in %s.\n", cache)
	partial := fmt.Sprintf("%s.%d", prefix, os.Getpid())
	defer os.RemoveAll(partial)
	if _, err := tool.Output(exec.CommandContext(ctx, micromamba, "create", "--yes", "--quiet", "--prefix", partial,
		"--override-channels", "--channel", "conda-forge", "etcd", "kubernetes-server="+kubernetesVersion)); err != nil {
		return "", err
	}
	if err := os.Rename(partial, prefix); err != nil && !os.IsExist(err) {
		return "", fmt.Errorf("cannot keep etcd and kube-apiserver: %w", err)
	}
	return bin, nil
}

// cacheDir returns the cache that tools/build uses.
func cacheDir() (string, error) {
	if dir := os.Getenv("FUNCTION_GKE_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	if dir := os.Getenv("XDG_CACHE_HOME"); dir != "" {
		return filepath.Join(dir, "function-gke"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot find a folder for the cache: %w", err)
	}
	return filepath.Join(home, ".cache", "function-gke"), nil
}
