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

// build returns a folder with the binary in it.
func build(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if _, err := checkout.Run(t, nil, "go", "build", "-o", dir, "."); err != nil {
		t.Fatal(err)
	}
	return dir
}

// session matches a shown command and its output.
var session = regexp.MustCompile("(?s)```console\n\\$ ([^\n]*)\n(.*?)```")

func TestDocsShowTheRealOutput(t *testing.T) {
	root, bin := checkout.Root(t), build(t)
	file := filepath.Join(root, "docs", "cli.md")
	page, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if blocks, matched := strings.Count(string(page), "```console"), len(session.FindAll(page, -1)); matched == 0 || matched != blocks {
		t.Fatalf("only %d of %d console blocks start with a command", matched, blocks)
	}

	actual := session.ReplaceAllStringFunc(string(page), func(block string) string {
		line := session.FindStringSubmatch(block)[1]
		shell := exec.CommandContext(t.Context(), "sh", "-c", line)
		shell.Dir, shell.Env = root, append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		output, err := shell.CombinedOutput()
		if err != nil && !strings.Contains(string(output), "function-gke: error:") {
			t.Errorf("cannot run %s: %v", line, err)
		}
		return fmt.Sprintf("```console\n$ %s\n%s```", line, output)
	})
	if *update {
		if err := os.WriteFile(file, []byte(actual), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	if diff := cmp.Diff(string(page), actual); diff != "" {
		t.Errorf("docs/cli.md is out of date; run go test ./test/cli -update. -shown +real:\n%s", diff)
	}
}
