package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"function-gke/test/support/tool"
)

// cli is a Crossplane CLI, with what its version needs in order to render.
type cli struct {
	path               string
	command            []string
	fleetFlag          string
	functionAPIVersion string

	work      string
	functions []object
}

// findCLI asks the CLI what it can do, as a CLI built from source has no version.
func findCLI(ctx context.Context, work string) (cli, error) {
	path, err := tool.CrossplaneCLI(ctx)
	if err != nil {
		return cli{}, err
	}
	c := cli{path: path, work: work, command: []string{"render"}, fleetFlag: "--extra-resources", functionAPIVersion: "pkg.crossplane.io/v1"}

	help := c.help(ctx)
	if !bytes.Contains(help, []byte(c.fleetFlag)) && !bytes.Contains(help, []byte("--required-resources")) {
		c.command, c.functionAPIVersion = []string{"beta", "render"}, "pkg.crossplane.io/v1beta1"
		if help = c.help(ctx); !bytes.Contains(help, []byte(c.fleetFlag)) {
			return cli{}, fmt.Errorf("cannot render with %s: it is not a Crossplane CLI, v1.16 or later", path)
		}
	}
	if bytes.Contains(help, []byte("--required-resources")) {
		c.fleetFlag = "--required-resources"
	}
	// Newer CLIs hand the work to Crossplane itself, by default in Docker.
	if bytes.Contains(help, []byte("--crossplane-binary")) {
		core, err := tool.Pinned(ctx, "crossplane")
		if err != nil {
			return cli{}, err
		}
		c.command = append(c.command, "--crossplane-binary="+core)
	}
	return c, nil
}

// help returns the render command's help, or nothing if there is no such command.
func (c cli) help(ctx context.Context) []byte {
	help, err := exec.CommandContext(ctx, c.path, append(slices.Clone(c.command), "--help")...).Output()
	if err != nil {
		return nil
	}
	return help
}

func (c cli) render(ctx context.Context, s scene) ([]byte, error) {
	for _, function := range c.functions {
		function.SetAPIVersion(c.functionAPIVersion)
	}
	args := append(slices.Clone(c.command), "--include-function-results", s.xr, s.composition)
	for _, input := range []struct {
		prefix, name string
		objects      []object
	}{
		{"", "functions.yaml", c.functions},
		{"--observed-resources=", "observed.yaml", s.observed},
		{c.fleetFlag + "=", "fleet.yaml", s.required()},
	} {
		if len(input.objects) == 0 {
			continue
		}
		file := filepath.Join(c.work, input.name)
		if err := writeObjects(file, input.objects); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", input.name, err)
		}
		args = append(args, input.prefix+file)
	}

	cmd := exec.CommandContext(ctx, c.path, args...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot render %s: %w", s.composition, err)
	}
	return output, nil
}
