// Command function-gke is a Crossplane composition function that completes GKE
// clusters: it allocates their address ranges and chooses their zones.
package main

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"function-gke/internal/cli"
)

// version is set by a release build, with -ldflags "-X main.version=...".
var version string

const exitUsage = 2

type commands struct {
	Version kong.VersionFlag `help:"Print the version and exit."`

	Serve serveCommand `cmd:"" default:"withargs" help:"Serve the function to Crossplane. This is the default command."`
	Plan  cli.Plan     `cmd:"" help:"Print managed resources with their ranges and zones filled in."`
	Audit cli.Audit    `cmd:"" help:"Show who holds which range, and what overlaps."`
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// printHelp adds the default command's help to the program's, as its flags are
// the ones that most people are looking for.
func printHelp(options kong.HelpOptions, asked *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, asked); err != nil || asked.Selected() != nil {
		return err
	}
	serve, err := kong.Trace(asked.Kong, []string{"serve"})
	if err != nil {
		return err
	}
	fmt.Fprintln(asked.Stdout)
	return kong.DefaultHelpPrinter(options, serve)
}

func main() {
	parser := kong.Must(&commands{},
		kong.Name("function-gke"),
		kong.Description("A Crossplane composition function that completes GKE clusters."),
		kong.Help(printHelp),
		kong.Vars{"version": buildVersion()},
	)
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		parser.Errorf("%s; see --help", err)
		os.Exit(exitUsage)
	}
	// An error that is a kong.ExitCoder chooses the exit code. Any other gives 1.
	parser.FatalIfErrorf(command.Run())
}
