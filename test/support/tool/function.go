//go:build unix

package tool

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// Function builds dist/function-gke, and returns its path. All callers share
// that file, so go build links it once for each change.
func Function(ctx context.Context) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	// Tests run side by side, and one must not rewrite what another is starting.
	// Any file would do as the lock but go.mod, which the go command locks.
	lock, err := os.Open(filepath.Join(root, "main.go"))
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", fmt.Errorf("cannot wait for another build of function-gke: %w", err)
	}
	binary := filepath.Join(root, "dist", "function-gke")
	return binary, Build(ctx, root, binary)
}
