package life

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// drawing is the table of phases as CONTRIBUTING.md shows it.
func drawing() string {
	diagram := "```mermaid\nstateDiagram-v2\n    [*] --> New\n"
	table := "| Phase | Means | May be paused | Ranges may move | Needs the version | May exist already | Follows GCP |\n|---|---|---|---|---|---|---|\n"
	for phase, row := range Table {
		for _, next := range row.Next {
			diagram += fmt.Sprintf("    %s --> %s\n", row.Name, Table[next].Name)
		}
		table += fmt.Sprintf("| %s | %s |", row.Name, row.Meaning)
		for _, trait := range []Trait{MayPause, RangesMove, NeedsVersion, MayExist, FollowsGCP} {
			table += map[bool]string{true: " yes |", false: " |"}[Phase(phase).Has(trait)]
		}
		table += "\n"
	}
	return diagram + "```\n\n" + table + "\n"
}

func TestTheGuideDrawsTheTableOfPhases(t *testing.T) {
	guide, err := os.ReadFile("../../CONTRIBUTING.md")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(guide), drawing()) {
		t.Errorf("CONTRIBUTING.md must have this under Phases:\n\n%s", drawing())
	}
}

// A stale write could renumber a resource whose ranges may move, or let its provider see them unchecked.
func TestRangesMoveOnlyUnderAPauseAndAVersion(t *testing.T) {
	for i, row := range Table {
		phase := Phase(i)
		if phase.Has(RangesMove) && (!phase.Has(MayPause) || phase != New && !phase.Has(NeedsVersion)) {
			t.Errorf("in the phase %s, ranges may move unguarded", row.Name)
		}
	}
}
