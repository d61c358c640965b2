// Package tool finds and runs the programs that the make targets use. Like
// make, it works from the root of the checkout.
package tool

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Pinned returns the path of the tool in tools/NAME. It builds the tool on
// first use, with progress on standard error.
func Pinned(ctx context.Context, name string) (string, error) {
	cmd := exec.CommandContext(ctx, "tools/build", name)
	cmd.Stderr = os.Stderr
	path, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("cannot build %s: %w", name, err)
	}
	return strings.TrimSpace(string(path)), nil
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
