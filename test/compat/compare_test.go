package compat

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

type object = map[string]any

// keepsFacts fails for each line of the recorded file that isn't among facts.
func keepsFacts(t *testing.T, file string, facts []string) {
	t.Helper()
	if *record {
		lines := slices.Compact(slices.Sorted(slices.Values(facts)))
		check(t, os.WriteFile(recorded+file, []byte(strings.Join(lines, "\n")+"\n"), 0o644))
	}
	for fact := range strings.SplitSeq(strings.TrimSpace(string(read(t, recorded+file))), "\n") {
		if !slices.Contains(facts, fact) {
			t.Errorf("%s: no longer true: %s", file, fact)
		}
	}
}

// keepsValues fails for each value of the recorded file that got lacks.
func keepsValues(t *testing.T, file string, got object) {
	t.Helper()
	if *record {
		writeYAML(t, recorded+file, got)
	}
	want := readYAML(t, recorded+file)
	for _, loss := range lost("", want, got) {
		t.Errorf("%s: %s", file, loss)
	}
}

// lost lists what want has and got hasn't. An object may gain fields, a list of
// objects may gain entries, and a message may say anything.
func lost(path string, want, got any) []string {
	switch want := want.(type) {
	case object:
		if got, ok := got.(object); ok {
			var losses []string
			for _, key := range slices.Sorted(maps.Keys(want)) {
				losses = append(losses, lost(path+"."+key, want[key], got[key])...)
			}
			return losses
		}
	case []any:
		if got, ok := got.([]any); ok && !slices.ContainsFunc(want, isScalar) {
			return lostEntries(path, want, got)
		}
	case string:
		if got, _ := got.(string); got != "" && strings.HasSuffix(path, ".message") {
			return nil
		}
	}
	if reflect.DeepEqual(want, got) {
		return nil
	}
	return []string{fmt.Sprintf("%s was %#v, and is %#v", path, want, got)}
}

// lostEntries looks for want's entries in their order. Of one that is missing,
// it reports how the nearest differs.
func lostEntries(path string, want, got []any) []string {
	for i, entry := range want {
		at := fmt.Sprintf("%s[%d]", path, i)
		if len(got) == 0 {
			return []string{at + " is gone"}
		}
		nearest, losses := 0, lost(at, entry, got[0])
		for j := 1; j < len(got); j++ {
			if other := lost(at, entry, got[j]); len(other) < len(losses) {
				nearest, losses = j, other
			}
		}
		if len(losses) > 0 {
			return losses
		}
		got = got[nearest+1:]
	}
	return nil
}

func isScalar(value any) bool {
	_, isObject := value.(object)
	return !isObject
}

func readYAML(t *testing.T, path string) object {
	t.Helper()
	var value object
	check(t, yaml.UnmarshalStrict(read(t, path), &value))
	if len(value) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return value
}

func writeYAML(t *testing.T, path string, value object) {
	t.Helper()
	data, err := yaml.Marshal(value)
	check(t, err)
	check(t, os.WriteFile(path, data, 0o644))
}

func TestOnlyAdditionsPass(t *testing.T) {
	const want = `{count: 1, message: old, zones: [a], list: [{id: a}, {id: b}], none: []}`
	cases := map[string]struct {
		old, now string
		passes   bool
	}{
		"NewField":      {"id: a", "id: a, more: 1", true},
		"NewEntry":      {"{id: b}", "{id: c}, {id: b}", true},
		"FirstEntry":    {"[]", "[{id: a}]", true},
		"OtherMessage":  {"old", "new", true},
		"NoMessage":     {"message: old,", "", false},
		"RenamedField":  {"count", "total", false},
		"OtherType":     {"1", `"1"`, false},
		"OtherValue":    {"id: b", "id: c", false},
		"LostEntry":     {", {id: b}", "", false},
		"OtherOrder":    {"{id: a}, {id: b}", "{id: b}, {id: a}", false},
		"LongerScalars": {"[a]", "[a, b]", false},
		"NullList":      {"[]", "null", false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var before, after object
			check(t, yaml.Unmarshal([]byte(want), &before))
			check(t, yaml.Unmarshal([]byte(strings.Replace(want, tc.old, tc.now, 1)), &after))
			if losses := lost("", before, after); (len(losses) == 0) != tc.passes {
				t.Errorf("want passes to be %t, got the losses %q", tc.passes, losses)
			}
		})
	}
}
