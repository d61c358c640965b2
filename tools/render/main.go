// Command render runs the real crossplane render on an example, without Docker.
// It is behind make render. example/README.md describes an example's files.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/alecthomas/kong"
)

type command struct {
	Example string `arg:"" help:"A folder with xr.yaml and composition.yaml." type:"existingdir"`
	Save    string `help:"Also write each render's output to a file in this folder." placeholder:"DIR"`
}

func main() {
	// With SIGPIPE, make render | head stops the functions too.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	defer stop()

	var c command
	parsed := kong.Parse(&c, kong.Description("Render an example. CROSSPLANE names a CLI of your own."))
	parsed.FatalIfErrorf(c.run(ctx))
}

func (c command) run(ctx context.Context) error {
	example, err := loadExample(c.Example)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "function-gke-render-")
	if err != nil {
		return fmt.Errorf("cannot create a work folder: %w", err)
	}
	defer os.RemoveAll(work)

	cli, err := findCLI(ctx, work)
	if err != nil {
		return err
	}
	var running functions
	defer running.stop()
	if err := running.start(ctx, "example/functions.yaml"); err != nil {
		return err
	}
	cli.functions = running.manifests

	// Like Crossplane, go round again while a proposal is open. Once is enough without rivals.
	first, err := c.show(ctx, cli, "first", "First render", example.scene)
	if err != nil {
		return err
	}
	shown := []rendering{first}
	if first.hasProposal() {
		second, err := c.show(ctx, cli, "second", "Second render, with the first one's output as observed and required resources", example.after(first))
		if err != nil {
			return err
		}
		shown = append(shown, second)
	}
	if example.immediate != nil {
		immediate, err := c.show(ctx, cli, "immediate", "With reservation: Immediate", *example.immediate)
		if err != nil {
			return err
		}
		shown = append(shown, immediate)
	}

	// The YAML is several screens long, so end with what to look for in it.
	heading("Summary")
	for _, r := range shown {
		r.summarize(os.Stderr)
	}
	return nil
}

// show renders a scene, and prints and saves the output.
func (c command) show(ctx context.Context, cli cli, name, title string, s scene) (rendering, error) {
	heading(title)
	output, err := cli.render(ctx, s)
	if err != nil {
		return rendering{}, err
	}
	if _, err := os.Stdout.Write(output); err != nil {
		return rendering{}, fmt.Errorf("cannot print the output: %w", err)
	}
	if c.Save != "" {
		if err := os.MkdirAll(c.Save, 0o755); err != nil {
			return rendering{}, fmt.Errorf("cannot save the output: %w", err)
		}
		if err := os.WriteFile(filepath.Join(c.Save, name+".yaml"), output, 0o644); err != nil {
			return rendering{}, fmt.Errorf("cannot save the output: %w", err)
		}
	}
	objects, err := parseObjects(output)
	if err != nil {
		return rendering{}, fmt.Errorf("cannot read the output: %w", err)
	}
	return rendering{title: title, objects: objects}, nil
}

func heading(title string) {
	fmt.Fprintf(os.Stderr, "\n==> %s\n", title)
}
