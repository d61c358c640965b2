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
	Example string `arg:"" help:"A folder with xr.yaml and composition.yaml, or with steps and compositions." type:"existingdir"`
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
	example, err := load(c.Example)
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
	functionsFile := filepath.Join(c.Example, "functions.yaml")
	if _, err := os.Stat(functionsFile); err != nil {
		functionsFile = "example/functions.yaml"
	}
	if err := running.start(ctx, functionsFile); err != nil {
		return err
	}
	cli.functions = running.manifests

	shown, err := example.play(ctx, stage{cli, c.Save})
	if err != nil {
		return err
	}

	// The YAML is several screens long, so end with what to look for in it.
	heading("Summary")
	for _, r := range shown {
		r.summarize(os.Stderr)
	}
	return nil
}

// A play is an example of either form.
type play interface {
	play(context.Context, stage) ([]rendering, error)
}

func load(dir string) (play, error) {
	if isPlatform(dir) {
		return loadPlatform(dir)
	}
	return loadExample(dir)
}

// A stage renders scenes, and shows their output.
type stage struct {
	cli cli
	// saveIn is a folder, or "".
	saveIn string
}

func (s stage) render(ctx context.Context, title string, what scene) (rendering, error) {
	output, err := s.cli.render(ctx, what)
	if err != nil {
		return rendering{}, err
	}
	objects, err := parseObjects(output)
	if err != nil {
		return rendering{}, fmt.Errorf("cannot read the output: %w", err)
	}
	return rendering{title: title, output: output, objects: objects}, nil
}

// show prints an output, and saves it under a name.
func (s stage) show(name string, r rendering) error {
	heading(r.title)
	if _, err := os.Stdout.Write(r.output); err != nil {
		return fmt.Errorf("cannot print the output: %w", err)
	}
	if s.saveIn == "" {
		return nil
	}
	err := os.MkdirAll(s.saveIn, 0o755)
	if err == nil {
		err = os.WriteFile(filepath.Join(s.saveIn, name+".yaml"), r.output, 0o644)
	}
	if err != nil {
		return fmt.Errorf("cannot save the output: %w", err)
	}
	return nil
}

func heading(title string) {
	fmt.Fprintf(os.Stderr, "\n==> %s\n", title)
}
