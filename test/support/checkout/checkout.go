// Package checkout lets a test run the project's own commands as a user would.
package checkout

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"sync"
	"testing"

	"function-gke/test/support/tool"
)

// Root returns the root of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	root, err := tool.Root()
	if err != nil {
		t.Fatalf("cannot find the checkout: %v", err)
	}
	return root
}

var buildOnce = sync.OnceValues(func() (string, error) { return tool.Function(context.Background()) })

// Binary returns the path of function-gke, as built from the checkout.
func Binary(t testing.TB) string {
	t.Helper()
	main, _ := fs.Glob(os.DirFS(Root(t)), "*.go") // Only a bad pattern is an error.
	DependOn(t, append(main, "go.mod", "input", "internal")...)
	binary, err := buildOnce()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Tool returns the path of a pinned tool, which tools/build makes on first use.
func Tool(t testing.TB, name string) string {
	t.Helper()
	DependOn(t, "tools/"+name)
	path, err := tool.Pinned(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Run runs a command in the root of the checkout, with env added to the
// environment, and returns its standard output. An error holds its standard error.
// The command may read anything, so the test runs again after any edit.
func Run(t testing.TB, env []string, name string, args ...string) (string, error) {
	t.Helper()
	DependOn(t, ".")

	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = Root(t), append(os.Environ(), env...), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("cannot run %s: %w\n%s", cmd, err, &stderr)
	}
	return string(stdout), nil
}

// DependOn names files and folders of the checkout that a test's commands read.
// go test reuses a result until something changes that the test itself has
// looked at, and it can't see what a command reads.
func DependOn(t testing.TB, paths ...string) {
	t.Helper()
	for _, path := range paths {
		err := fs.WalkDir(os.DirFS(Root(t)), path, func(path string, entry fs.DirEntry, err error) error {
			if (path == ".git" || path == "dist") && entry.IsDir() {
				return fs.SkipDir
			}
			return err
		})
		if err != nil {
			t.Fatalf("cannot list %s: %v", path, err)
		}
	}
}
