package cli_test

import (
	"regexp"
	"strings"
	"testing"
)

// run returns a command's output, whether or not it has found an overlap.
func run(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := command(t, stdin, args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil && !strings.Contains(stderr.String(), "error: found") {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(output)
}

func TestTheREADMEShowsWhatItsStepGives(t *testing.T) {
	page := read(t, "README.md")
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(page, 2)
	firstCommand := regexp.MustCompile("```sh\ngo run \\. (plan .*)").FindStringSubmatch(page)
	if firstCommand == nil {
		t.Fatal("the README has no block that starts with go run . plan")
	}

	for source, planned := range map[string]string{
		"step":          run(t, blocks[0][1], "plan", "--input", "-", "--fleet", "example/cli/audit", "example/cli/cluster.yaml"),
		"first command": run(t, "", strings.Fields(firstCommand[1])...),
	} {
		for line := range strings.Lines(blocks[1][1]) {
			if !strings.Contains(planned, "    "+line) {
				t.Errorf("the README shows %q, but its %s gives:\n%s", line, source, planned)
			}
		}
	}

	html := run(t, "", "audit", "--input", "example/cli/input.yaml", "--output", "html", "example/cli/audit")
	wantCurrent(t, "docs/map.svg", regexp.MustCompile("(?s)<svg.*</svg>").FindString(html)+"\n")
}
