package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"function-gke/test/support/tool"
)

type buildCommand struct {
	release
}

func (c buildCommand) Run(ctx context.Context) error {
	cli, err := tool.CrossplaneCLI(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(c.Dir, 0o755); err != nil {
		return fmt.Errorf("cannot create the output folder: %w", err)
	}
	work, err := os.MkdirTemp("", "function-gke-xpkg-")
	if err != nil {
		return fmt.Errorf("cannot create a work folder: %w", err)
	}
	defer os.RemoveAll(work)

	examples := filepath.Join(work, "examples")
	if err := copyExamples(examples); err != nil {
		return fmt.Errorf("cannot copy the examples: %w", err)
	}

	for _, arch := range architectures {
		binary := filepath.Join(work, "function-"+arch)
		if err := compile(ctx, binary, "linux", arch, c.Version); err != nil {
			return err
		}
		image := binary + ".tar"
		if err := writeImage(image, binary, arch, c.Version); err != nil {
			return fmt.Errorf("cannot write the runtime image for %s: %w", arch, err)
		}
		err := tool.Command(ctx, cli, "xpkg", "build", "--package-root=package", "--examples-root="+examples,
			"--embed-runtime-image-tarball="+image, "--package-file="+c.file(arch)).Run()
		if err != nil {
			return fmt.Errorf("cannot build the package for %s: %w", arch, err)
		}
		fmt.Println(c.file(arch))
	}
	return nil
}

// compile writes a static binary, which needs no base image.
func compile(ctx context.Context, binary, system, arch, version string) error {
	fmt.Fprintf(os.Stderr, "Building function-gke %s for %s/%s.\n", version, system, arch)
	cmd := tool.Command(ctx, "go", "build", "-trimpath", "-gcflags=all=-dwarf=false", "-ldflags=-s -w -X main.version="+version, "-o", binary, ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("cannot compile for %s/%s: %w", system, arch, err)
	}
	return nil
}

// copyExamples copies what a user would apply. The CLI embeds every YAML file
// that it finds, and the rest of example/ is stand-in fleets and expected output.
func copyExamples(to string) error {
	from := os.DirFS("example")
	for _, pattern := range []string{"xr.yaml", "composition*.yaml", "*/xr.yaml", "*/composition*.yaml"} {
		files, err := fs.Glob(from, pattern)
		if err != nil {
			return err
		}
		for _, file := range files {
			data, err := fs.ReadFile(from, file)
			if err != nil {
				return err
			}
			if err := os.MkdirAll(filepath.Join(to, filepath.Dir(file)), 0o755); err != nil {
				return err
			}
			if err := os.WriteFile(filepath.Join(to, file), data, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}
