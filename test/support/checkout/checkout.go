// Package checkout lets a test run the project's own commands as a user would.
package checkout

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Root returns the root of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	module, err := exec.CommandContext(t.Context(), "go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatalf("cannot find the checkout: %v", err)
	}
	return filepath.Dir(strings.TrimSpace(string(module)))
}

// Run runs a command in the root of the checkout, with env added to the
// environment, and returns its standard output. An error holds its standard error.
func Run(t testing.TB, env []string, name string, args ...string) (string, error) {
	t.Helper()
	root := Root(t)
	dependOn(t, root)

	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = root, append(os.Environ(), env...), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("cannot run %s: %w\n%s", cmd, err, &stderr)
	}
	return string(stdout), nil
}

// Tool returns the path of a pinned tool, which tools/build makes on first use.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := Run(t, nil, "tools/build", name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(path)
}

// dependOn lists every folder. go test reuses a result until something changes
// that the test itself has read, and it can't see what a command reads.
func dependOn(t testing.TB, root string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if (path == ".git" || path == "dist") && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatalf("cannot list the checkout: %v", err)
	}
}
