package main

import (
	"context"
	"fmt"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"function-gke/test/support/tool"
)

type pushCommand struct {
	release
	Repository string `arg:"" help:"Where to push, such as registry.example.com/platform/function-gke."`
}

func (c pushCommand) Run(ctx context.Context) error {
	// Strict, or a name without a registry would go to Docker Hub.
	repository, err := name.NewRepository(c.Repository, name.StrictValidation)
	if err != nil {
		return fmt.Errorf("cannot push to %q: set REPO to a registry and a name, without a tag, such as registry.example.com/platform/function-gke", c.Repository)
	}
	tag := repository.Tag(c.Version).Name()

	args := []string{"xpkg", "push", tag}
	for _, arch := range architectures {
		built, err := builtVersion(c.file(arch))
		if err != nil {
			return fmt.Errorf("cannot read the package for %s, which make xpkg writes: %w", arch, err)
		}
		if built != c.Version {
			return fmt.Errorf("cannot push %s as version %q: it was built as %q", c.file(arch), c.Version, built)
		}
		args = append(args, "--package-files="+c.file(arch))
	}

	cli, err := tool.CrossplaneCLI(ctx)
	if err != nil {
		return err
	}
	if err := tool.Command(ctx, cli, args...).Run(); err != nil {
		return fmt.Errorf("cannot push %s: %w", tag, err)
	}
	fmt.Println(tag)
	return nil
}

func builtVersion(file string) (string, error) {
	image, err := tarball.ImageFromPath(file, nil)
	if err != nil {
		return "", err
	}
	config, err := image.ConfigFile()
	if err != nil {
		return "", err
	}
	return config.Config.Labels[versionLabel], nil
}
