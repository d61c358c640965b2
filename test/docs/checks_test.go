package docs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/gke"
	"function-gke/internal/rules"
)

func TestTheListsOfChecksAreTheCodes(t *testing.T) {
	want := map[string][]string{}
	for _, check := range checkRows() {
		item := "`" + check.Name + "`"
		if check.IsForNew {
			item += " (if new)"
		} else if check.IsOfAbsence {
			item += " (if no import)"
		}
		want[string(check.Severity)] = append(want[string(check.Severity)], item)
	}
	got := map[string][]string{}
	items := regexp.MustCompile("(?m)^- (`[a-z-]+`[^:]*): \\S")
	for section := range strings.SplitSeq(read(t, root+"/docs/checks.md"), "\n### ") {
		heading, _, _ := strings.Cut(section, "\n")
		for _, item := range items.FindAllStringSubmatch(section, -1) {
			got[heading] = append(got[heading], item[1])
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the lists in docs/checks.md differ (-code +docs):\n%s", diff)
	}
}

func TestEveryCheckHasEvidence(t *testing.T) {
	var want, got []string
	for _, check := range checkRows() {
		want = append(want, check.Name)
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\|(.*)$").FindAllStringSubmatch(read(t, root+"/internal/rules/README.md"), -1) {
		got = append(got, row[1])
		if !regexp.MustCompile(`^ \S.* \| (Source|Docs|Reported)\b.* \|$`).MatchString(row[2]) {
			t.Errorf("%s lacks its fault, or evidence that starts with Source, Docs or Reported", row[1])
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the table in internal/rules/README.md differs (-code +docs):\n%s", diff)
	}
}

func TestTheFieldsThatNeedAReplacementAreTheCodes(t *testing.T) {
	page := read(t, root+"/docs/checks.md")
	for _, kind := range gke.Kinds {
		var paths []string
		for _, field := range rules.Immutable[kind.Role] {
			paths = append(paths, "`"+kind.PathOf(field)+"`")
		}
		row := fmt.Sprintf("| %s | %s |", kind.Name, strings.Join(paths, ", "))
		if kind.Family.Suffix == "gcp.upbound.io" && len(paths) > 0 && !strings.Contains(page, row) {
			t.Errorf("docs/checks.md lacks the row:\n%s", row)
		}
	}
}

// checkRows leaves out the rules, which have no names.
func checkRows() []rules.Row {
	return slices.DeleteFunc(slices.Clone(rules.Table), func(row rules.Row) bool { return row.Name == "" })
}
