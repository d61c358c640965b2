package compat

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"function-gke/test/support/checkout"
)

const (
	recorded = "testdata/357edb6/"
	given    = recorded + "given/"
)

var (
	record     = flag.Bool("record", false, "write the recorded files from -source and -binary")
	sourceFlag = flag.String("source", "", "a checkout to read, instead of this one")
	binaryFlag = flag.String("binary", "", "a binary to run, instead of a build of this checkout")
)

func TestMain(m *testing.M) {
	flag.Parse()
	if *record && (*sourceFlag == "" || *binaryFlag == "") {
		fmt.Fprintln(os.Stderr, "-record needs -source and -binary, or this version would be held to itself")
		os.Exit(2)
	}
	m.Run()
}

func source(t *testing.T) string {
	t.Helper()
	return cmp.Or(*sourceFlag, checkout.Root(t))
}

// command prepares a run of the binary, with an empty environment.
func command(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	binary := *binaryFlag
	if binary == "" {
		binary = checkout.Binary(t)
	}
	checkout.DependOn(t, "test/compat/testdata")
	cmd := exec.CommandContext(t.Context(), binary, args...)
	cmd.Dir, cmd.Env = given, []string{}
	return cmd
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
