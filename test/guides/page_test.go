// Package guides_test follows the guides in docs. It takes their commands,
// snippets and tables from the pages, so that a page can't go stale.
package guides_test

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"function-gke/test/support/checkout"
)

const root = "../.."

// binaries is a folder for these tests' own function-gke, as test/render may be writing the one in dist.
var binaries string

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "function-gke-guides-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(binaries)
	m.Run()
}

// A page is the text of one guide.
type page string

func readPage(t *testing.T, name string) page {
	t.Helper()
	return page(read(t, root, "docs", name))
}

// block returns the page's one code block that is in a language and has some text.
func (p page) block(t *testing.T, language, text string) string {
	t.Helper()
	var found []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(p), -1) {
		if strings.Contains(match[1], text) {
			found = append(found, match[1])
		}
	}
	if len(found) != 1 {
		t.Fatalf("the page has %d %s blocks with %q, want one", len(found), language, text)
	}
	return found[0]
}

// table returns the rows of the table whose first column has a heading.
func (p page) table(t *testing.T, heading string) [][]string {
	t.Helper()
	match := regexp.MustCompile(`(?m)^\| ` + regexp.QuoteMeta(heading) + ` \|.*\n.*\n((?:\|.*\n)+)`).FindStringSubmatch(string(p))
	if match == nil {
		t.Fatalf("the page has no table that starts with %q", heading)
	}
	var rows [][]string
	for line := range strings.Lines(match[1]) {
		rows = append(rows, strings.Split(strings.Trim(line, "| \n"), " | "))
	}
	return rows
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// files holds the text of each file in a folder, by its path.
type files map[string]string

// write puts the files in a new folder.
func (f files) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// replace fails the test unless the text has the old part exactly once.
func replace(t *testing.T, text, old, with string) string {
	t.Helper()
	if count := strings.Count(text, old); count != 1 {
		t.Fatalf("found this %d times, want once:\n%s\nin:\n%s", count, old, text)
	}
	return strings.Replace(text, old, with, 1)
}

// buildCommand returns a folder that has function-gke.
func buildCommand(t *testing.T) string {
	t.Helper()
	if _, err := checkout.Run(t, nil, "go", "build", "-o", binaries, "."); err != nil {
		t.Fatal(err)
	}
	return binaries
}

// shell runs a script in dir, with bin first on the PATH, and returns all that it prints.
func shell(t *testing.T, bin, dir, script string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-c", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := cmd.CombinedOutput()
	return string(output), err
}
