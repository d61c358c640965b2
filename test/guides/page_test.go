// Package guides_test follows the guides in docs. It takes their commands,
// snippets and tables from the pages, so that a page can't go stale.
package guides_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

const root = "../.."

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

// replace fails the test unless the text has the old part exactly once.
func replace(t *testing.T, text, old, with string) string {
	t.Helper()
	if count := strings.Count(text, old); count != 1 {
		t.Fatalf("found this %d times, want once:\n%s\nin:\n%s", count, old, text)
	}
	return strings.Replace(text, old, with, 1)
}

func unmarshal(t *testing.T, text string, into any) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), into); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
}
