package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"function-gke/test/support/checkout"
)

// run returns a command's output, whether or not it has found an overlap.
func run(t *testing.T, bin, stdin string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), filepath.Join(bin, "function-gke"), args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = checkout.Root(t), strings.NewReader(stdin), &stderr
	output, err := cmd.Output()
	if err != nil && !strings.Contains(stderr.String(), "error: found") {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(output)
}

func TestTheREADMEShowsWhatItsStepGives(t *testing.T) {
	root, bin := checkout.Root(t), build(t)
	page, err := os.ReadFile(filepath.Join(root, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), 2)
	composition := "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nspec:\n  pipeline:\n  " + strings.ReplaceAll(blocks[0][1], "\n", "\n  ")

	planned := run(t, bin, composition, "plan", "--input", "-", "--fleet", "example/cli/audit", "example/cli/cluster.yaml")
	for line := range strings.Lines(blocks[1][1]) {
		if !strings.Contains(planned, "    "+line) {
			t.Errorf("the README shows %q, but the step gives:\n%s", line, planned)
		}
	}

	html := run(t, bin, composition, "audit", "--input", "-", "--output", "html", "example/cli/audit")
	drawn, file := regexp.MustCompile("(?s)<svg.*</svg>").FindString(html)+"\n", filepath.Join(root, "docs", "map.svg")
	if *update {
		if err := os.WriteFile(file, []byte(drawn), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if saved, err := os.ReadFile(file); err != nil || string(saved) != drawn {
		t.Errorf("docs/map.svg is out of date (%v); run go test ./test/cli -update", err)
	}
}
