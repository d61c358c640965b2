package docs

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/gke"
	"function-gke/internal/rules"
)

func TestTheTableOfChecksIsTheCodes(t *testing.T) {
	var want []string
	for _, check := range rules.Descriptions() {
		does := string(check.Severity)
		if check.IsForNew {
			does += ", if new"
		} else if check.IsOfAbsence {
			does += ", if no import"
		}
		want = append(want, fmt.Sprintf("| `%s` | %s | %s | %s |", check.Name, does, check.Fault, check.Evidence))
	}
	got := regexp.MustCompile("(?m)^\\| `[a-z-]+` \\|.*$").FindAllString(read(t, root+"/docs/checks.md"), -1)
	if !cmp.Equal(want, got) {
		t.Errorf("the table in docs/checks.md must be:\n%s", strings.Join(want, "\n"))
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
