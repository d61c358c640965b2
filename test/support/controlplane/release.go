//go:build e2e

package controlplane

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"function-gke/test/support/tool"
)

// functionAt returns the binary of a commit, or the checkout's for none.
func (cp *ControlPlane) functionAt(commit string) (string, error) {
	if commit == "" {
		return cp.path(FunctionGKE), nil
	}
	return release(cp.ctx, commit)
}

// StartUpgraded runs this checkout's function at the address of a killed one.
func (cp *ControlPlane) StartUpgraded(f *Function) error {
	f.program = cp.path(FunctionGKE)
	return f.Start()
}

// release returns the path of a commit's binary, which is built on first use.
func release(ctx context.Context, commit string) (string, error) {
	root, err := tool.Root()
	if err != nil {
		return "", err
	}
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	binary := filepath.Join(cache, FunctionGKE+"-"+commit)
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}

	// Build elsewhere first, so that an interrupted run leaves no half.
	source := fmt.Sprintf("%s.%d", binary, os.Getpid())
	if err := os.MkdirAll(source, 0o750); err != nil {
		return "", fmt.Errorf("cannot make a folder for commit %s: %w", commit, err)
	}
	defer os.RemoveAll(source)
	archive, built := filepath.Join(source, "source.tar"), filepath.Join(source, FunctionGKE)
	if _, err := tool.Output(exec.CommandContext(ctx, "git", "-C", root, "archive", "--output", archive, commit)); err != nil {
		return "", fmt.Errorf("cannot read commit %s, which a shallow clone lacks until `git fetch --unshallow`: %w", commit, err)
	}
	if _, err := tool.Output(exec.CommandContext(ctx, "tar", "-xf", archive, "-C", source)); err != nil {
		return "", err
	}
	if err := tool.Build(ctx, source, built); err != nil {
		return "", err
	}
	if err := os.Rename(built, binary); err != nil {
		return "", fmt.Errorf("cannot keep the binary of commit %s: %w", commit, err)
	}
	return binary, nil
}
