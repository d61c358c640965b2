// Package cli_test runs the built binary's plan and audit commands.
package cli_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/test/support/checkout"
)

var update = flag.Bool("update", false, "rewrite the outputs in docs/cli.md, and docs/map.svg")

// session matches a shown command and its output.
var session = regexp.MustCompile("(?s)```console\n\\$ ([^\n]*)\n(.*?)```")

// command prepares a run of the binary in the root of the checkout, where it can read the examples.
func command(t *testing.T, stdin string, args ...string) *exec.Cmd {
	t.Helper()
	checkout.DependOn(t, "example")
	cmd := exec.CommandContext(t.Context(), checkout.Binary(t), args...)
	cmd.Dir, cmd.Stdin = checkout.Root(t), strings.NewReader(stdin)
	return cmd
}

// commandLine matches what the docs show: plain arguments, and perhaps files that cat pipes in.
var commandLine = regexp.MustCompile(`^(?:cat ([\w./ -]+) \| )?function-gke ([\w./ -]+)$`)

// shown prepares a command line of the docs, without a shell.
func shown(t *testing.T, line string) *exec.Cmd {
	t.Helper()
	match := commandLine.FindStringSubmatch(line)
	if match == nil {
		t.Fatalf("cannot run %s without a shell", line)
	}
	var stdin strings.Builder
	for file := range strings.FieldsSeq(match[1]) {
		stdin.WriteString(read(t, file))
	}
	return command(t, stdin.String(), strings.Fields(match[2])...)
}

// read returns a file of the checkout.
func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(checkout.Root(t), path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// wantCurrent checks that a file of the checkout has a text, or with -update writes it.
func wantCurrent(t *testing.T, path, text string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(filepath.Join(checkout.Root(t), path), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(read(t, path), text); diff != "" {
		t.Errorf("%s is out of date; run go test ./test/cli -update. -shown +real:\n%s", path, diff)
	}
}

func TestDocsShowTheRealOutput(t *testing.T) {
	page := read(t, "docs/cli.md")
	if blocks, matched := strings.Count(page, "```console"), len(session.FindAllString(page, -1)); matched == 0 || matched != blocks {
		t.Fatalf("only %d of %d console blocks start with a command", matched, blocks)
	}

	wantCurrent(t, "docs/cli.md", session.ReplaceAllStringFunc(page, func(block string) string {
		line := session.FindStringSubmatch(block)[1]
		output, err := shown(t, line).CombinedOutput()
		if err != nil && !strings.Contains(string(output), "function-gke: error:") {
			t.Errorf("cannot run %s: %v", line, err)
		}
		return fmt.Sprintf("```console\n$ %s\n%s```", line, output)
	}))
}
