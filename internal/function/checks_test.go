package function

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"

	"function-gke/internal/rules"
)

const checkCases = "testdata/cases/checks/*.yaml"

// tripped lists the checks that have spoken, each with the severity of its event.
func tripped(t *testing.T, w world) (found []string) {
	t.Helper()
	for _, result := range runStep(t, w.request(t), w.fleet()).last().GetResults() {
		for _, check := range checkRows() {
			if strings.Contains(result.GetMessage(), " ["+check.Name+"]") {
				found = append(found, check.Name+" "+result.GetSeverity().String())
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

func TestEveryCheckHasACase(t *testing.T) {
	var expected []string
	for _, c := range readAllCases(t, checkCases) {
		expected = slices.Concat(expected, c.Refused, c.Warns, c.Announces)
	}
	for _, check := range checkRows() {
		if !slices.Contains(expected, "["+check.Name+"]") {
			t.Errorf("no case trips %s", check.Name)
		}
	}
}

// edited returns the world with a changed copy of each resource.
func (w world) edited(edit func(object)) world {
	changed := func(o object) object {
		o = runtime.DeepCopyJSON(o)
		edit(o)
		return o
	}
	w.desired, w.observed, w.others = maps.Clone(w.desired), maps.Clone(w.observed), slices.Clone(w.others)
	for _, resources := range []map[string]object{w.desired, w.observed} {
		for name, o := range resources {
			resources[name] = changed(o)
		}
	}
	for i, o := range w.others {
		w.others[i] = changed(o)
	}
	return w
}

// wrapBlocks gives fields the shape of upjet's v1beta1, where a block is a list of one.
func wrapBlocks(value any) {
	fields, _ := value.(object)
	for key, inner := range fields {
		if block, isBlock := inner.(object); isBlock && key != "metadata" && key != "labels" && !strings.HasSuffix(key, "Ref") && !strings.HasSuffix(key, "Selector") {
			wrapBlocks(block)
			fields[key] = []any{block}
		}
	}
}

func TestChecksAgreeInEveryShape(t *testing.T) {
	shapes := map[string]func(object){
		"lists": func(o object) {
			if api, isUpjets := strings.CutSuffix(o["apiVersion"].(string), ".upbound.io/v1beta2"); isUpjets {
				o["apiVersion"] = api + ".upbound.io/v1beta1"
				for _, key := range []string{"spec", "status"} {
					sections, _ := o[key].(object)
					for _, section := range sections {
						wrapBlocks(section)
					}
				}
			}
		},
		"namespaced": func(o object) {
			if api, _, isUpjets := strings.Cut(o["apiVersion"].(string), ".upbound.io/"); isUpjets {
				o["apiVersion"] = api + ".m.upbound.io/v1beta1"
			}
		},
	}
	for _, c := range readAllCases(t, checkCases) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			want := tripped(t, c.world())
			for name, reshape := range shapes {
				if diff := cmp.Diff(want, tripped(t, c.world().edited(reshape))); diff != "" {
					t.Errorf("%s (-objects +then):\n%s", name, diff)
				}
			}
		})
	}
}

func TestEveryCheckCanBeIgnored(t *testing.T) {
	t.Parallel()
	var names []any
	for _, check := range checkRows() {
		names = append(names, check.Name)
	}
	for _, c := range readAllCases(t, checkCases) {
		c.Input = object{"checks": object{"ignore": names}}
		w := c.world()
		if condition := runStep(t, w.request(t), w.fleet()).last().GetConditions()[0]; condition.GetReason() == "InvalidInput" {
			t.Fatal(condition.GetMessage())
		}
		if found := tripped(t, w); len(found) > 0 {
			t.Errorf("%s: %v", c.Name, found)
		}
	}
}

// checkRows leaves out the rules, which have no names.
func checkRows() []rules.Row {
	return slices.DeleteFunc(slices.Clone(rules.Table), func(row rules.Row) bool { return row.Name == "" })
}
