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

func TestTheTableOfChecksIsTheCodes(t *testing.T) {
	var want []string
	for _, check := range checkRows() {
		does := string(check.Severity)
		if check.IsForNew {
			does += ", if new"
		} else if check.IsOfAbsence {
			does += ", if no import"
		}
		want = append(want, fmt.Sprintf("| `%s` | %s |", check.Name, does))
	}
	var got []string
	for _, row := range regexp.MustCompile("(?m)^(\\| `[a-z-]+` \\|[^|]*\\|)(.*)$").FindAllStringSubmatch(read(t, root+"/docs/checks.md"), -1) {
		got = append(got, row[1])
		if !regexp.MustCompile(`^ \S.* \| (Source|Docs|Reported)\b.* \|$`).MatchString(row[2]) {
			t.Errorf("%s lacks its fault, or evidence that starts with Source, Docs or Reported", row[1])
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the table in docs/checks.md differs (-code +docs):\n%s", diff)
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
