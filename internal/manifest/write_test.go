package manifest

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	kubeyaml "sigs.k8s.io/yaml"
)

func mustWrite(t *testing.T, d Document) string {
	t.Helper()
	text, err := d.YAML()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestWrite(t *testing.T) {
	const spellings = "# Head.\nz: 123456789012345678901234567890 # Big.\na: \"007\"\nb: 1.10\nc: 0644\nd: 2025-01-01\ne: yes\nf: \"yes\"\ng: .nan\nh: |\n  two\n  lines\n"
	cases := map[string]struct {
		reason, text string
		change       func(map[string]any)
		want         string
	}{
		"Unchanged": {"Order, comments and spelling stay.", spellings, func(map[string]any) {}, spellings},
		"Added": {
			"So they do beside a change, and new text stays text.", spellings,
			func(o map[string]any) { o["new"] = []any{"no", "12", "1:30"} }, spellings + "new: [\"no\", \"12\", \"1:30\"]\n",
		},
		"JSON": {
			"Numbers keep their digits, and strings their type.", `{"z": 9007199254740993123456, "a": "1e3", "on": "off", "n": null, "<<": 1.50}`,
			func(map[string]any) {}, "z: 9007199254740993123456\na: \"1e3\"\n\"on\": \"off\"\n\"n\": null\n\"<<\": 1.50\n",
		},
		"Anchor": {
			"A change reaches one use only.", "a: &x\n  k: 1\nb: *x\n",
			func(o map[string]any) { o["a"].(map[string]any)["k"] = 2 }, "a:\n  k: 2\nb:\n  k: 1\n",
		},
		"Removed": {
			"A replaced value keeps its comment.", "a: 1\nb: /28 # Any.\nc:\n",
			func(o map[string]any) {
				delete(o, "a")
				o["b"], o["c"] = "10.0.0.0/28", map[string]any{"d": true}
			}, "b: 10.0.0.0/28 # Any.\nc:\n  d: true\n",
		},
		"Moved": {
			"A field takes its comments along.", "a: 1\n# Above.\nb: 10.0.0.0/14 # Beside.\nc: {} # Empty.\n",
			func(o map[string]any) {
				o["c"] = map[string]any{"d": o["b"]}
				delete(o, "b")
			}, "a: 1\nc:\n  # Empty.\n  # Above.\n  d: 10.0.0.0/14 # Beside.\n",
		},
		"MovedIntoFlow": {
			"Braces can hold a comment too.", "b: x # Beside.\nc: {e: 1}\n",
			func(o map[string]any) {
				o["c"].(map[string]any)["d"] = o["b"]
				delete(o, "b")
			}, "c: {e: 1, d: x, # Beside.\n}\n",
		},
		"List": {
			"Its comments, and those of empty documents, go to its items.",
			"# Licence.\n---\n# Empty.\n---\n# Head.\nkind: List\nitems: # All.\n# Item.\n- a: 1\n# Between.\nmetadata: {}\n# Foot.\n",
			func(map[string]any) {}, "# Licence.\n# Empty.\n# Head.\n# All.\n# Item.\na: 1\n\n# Between.\n# Foot.\n",
		},
		"NamedList": {"What has a name is an object.", "kind: AllowList\nmetadata: {name: a}\nitems: [{b: 1}]\n", func(map[string]any) {}, "kind: AllowList\nmetadata: {name: a}\nitems: [{b: 1}]\n"},
		"Garbled":   {"The encoder would turn this null into a string.", "a: {b: }\n", func(map[string]any) {}, "a:\n  b:\n"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			d := mustRead(t, tc.text)[0]
			object := d.Object()
			tc.change(object)
			if diff := cmp.Diff(tc.want, mustWrite(t, d.With(object))); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

// kubectl's own parser is the judge.
func TestKubectlReadsAnyTextBack(t *testing.T) {
	pieces := []string{
		"\n", "\n", " ", "\t", "\r", "a", "0", "1", "e", "x", "o", "_", ".", ":", "-", "#", "y", "no", "~", "null", "|", ">", "'", `"`,
		"---", "2025-01-01", "\u0085", "\u2028", "\x1b", "é", "&", "*", "=", "{", "0b1", "+",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := ""
		for range random.IntN(5) {
			text += pieces[random.IntN(len(pieces))]
		}
		want := map[string]any{"value": text, "list": []any{text}, "keys": map[string]any{text: "v"}}
		saved, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}

		written := mustWrite(t, mustRead(t, string(saved))[0])
		var got map[string]any
		if err := kubeyaml.Unmarshal([]byte(written), &got); err != nil || !cmp.Equal(want, got) {
			t.Fatalf("%q came back as %q, %v, from:\n%s", text, got, err, written)
		}
		if again := mustWrite(t, mustRead(t, written)[0]); again != written {
			t.Fatalf("%q was written as %q, and then as %q", text, written, again)
		}
	}
}
