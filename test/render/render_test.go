//go:build render || old || providercrds

// Package render_test runs every example through make render's command, and so
// through the real Crossplane CLI.
package render_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/test/support/checkout"
)

// examples lists the folders with a composite, relative to the checkout.
func examples(t *testing.T) []string {
	t.Helper()
	files, err := fs.Glob(os.DirFS(checkout.Root(t)), "example/*/xr.yaml")
	if err != nil {
		t.Fatal(err)
	}
	dirs := []string{"example", "example/platform"}
	for _, file := range files {
		dirs = append(dirs, filepath.Dir(file))
	}
	if len(dirs) < len(keyValues) {
		t.Fatalf("found only %q, of %d examples", dirs, len(keyValues))
	}
	return dirs
}

// outputs holds each render's YAML, by name: first, second or immediate, or that of a platform's step.
type outputs map[string]string

// render uses the pinned CLI if cli is empty.
func render(t *testing.T, dir, cli string) outputs {
	t.Helper()
	saved := t.TempDir()
	stdout, err := checkout.Run(t, []string{"CROSSPLANE=" + cli}, "go", "run", "./tools/render", "--save", saved, dir)
	if err != nil {
		t.Fatal(err)
	}
	got := load(t, saved)
	var printed strings.Builder
	for _, name := range slices.Sorted(maps.Keys(got)) {
		if name != "immediate" {
			printed.WriteString(got[name])
		}
	}
	if diff := cmp.Diff(printed.String()+got["immediate"], stdout); diff != "" {
		t.Errorf("standard output should be the YAML alone (-saved +printed):\n%s", diff)
	}
	return got
}

func load(t *testing.T, dir string) outputs {
	t.Helper()
	files, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	loaded := outputs{}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			t.Fatal(err)
		}
		loaded[strings.TrimSuffix(file.Name(), ".yaml")] = string(data)
	}
	return loaded
}
