// Package tool finds, builds and runs the programs that tests and make targets use.
package tool

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// Root returns the root of the checkout.
var Root = sync.OnceValues(func() (string, error) {
	gomod, err := Output(exec.Command("go", "env", "GOMOD"))
	return filepath.Dir(gomod), err
})

// Build compiles the program in a folder.
func Build(ctx context.Context, source, binary string) error {
	_, err := Output(exec.CommandContext(ctx, "go", "build", "-C", source, "-buildvcs=false", "-o", binary, "."))
	return err
}

// Pinned returns the path of the tool in tools/NAME. It builds the tool on
// first use, with progress on standard error.
func Pinned(ctx context.Context, name string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	return Output(exec.CommandContext(ctx, filepath.Join(root, "tools", "build"), name))
}

// CrossplaneCLI returns the path of the CLI that CROSSPLANE names, or else of
// the pinned one.
func CrossplaneCLI(ctx context.Context) (string, error) {
	own := os.Getenv("CROSSPLANE")
	if own == "" {
		return Pinned(ctx, "crossplane-cli")
	}
	path, err := exec.LookPath(own)
	if err != nil {
		return "", fmt.Errorf("cannot find the CLI that CROSSPLANE names: %w", err)
	}
	return path, nil
}

// Command returns a command whose output goes to standard error, which leaves
// standard output to the caller's result.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	return cmd
}

// Output runs a command, and lets the user see its progress and its errors.
func Output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("cannot run %s: %w", cmd, err)
	}
	return strings.TrimSpace(string(out)), nil
}
