package manifest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func readAll(name, text string) ([]Document, error) {
	var documents []Document
	err := new(Reader).read(name, strings.NewReader(text), func(d Document) error {
		documents = append(documents, d)
		return nil
	})
	return documents, err
}

func mustRead(t testing.TB, text string) []Document {
	t.Helper()
	documents, err := readAll("f", text)
	if err != nil {
		t.Fatal(err)
	}
	return documents
}

func objectsOf(documents []Document) []map[string]any {
	var objects []map[string]any
	for _, d := range documents {
		objects = append(objects, d.Object())
	}
	return objects
}

func utf16(t *testing.T, order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, bom).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestEveryWayToSaveGivesTheSame(t *testing.T) {
	const (
		a, b         = "kind: A\nnote: é/😀\non-call: true\n", "kind: B\nsize: 2\n"
		jsonA, jsonB = `{"kind": "A", "note": "\u00e9\/\ud83d\ude00", "on-call": true}`, `{"kind": "B", "size": 2}`
		clean        = a + "---\n" + b
	)
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	want := []map[string]any{{"kind": "A", "note": "é/😀", "on-call": true}, {"kind": "B", "size": int64(2)}}

	cases := map[string]struct{ reason, text string }{
		"Clean":        {"Several documents.", clean},
		"CRLF":         {"Windows line ends.", crlf},
		"BOM":          {"Notepad's byte-order mark.", "\uFEFF" + crlf},
		"JoinedBOMs":   {"A mark in the middle must not become part of a key.", "\uFEFF" + a + "---\n\uFEFF" + b},
		"UTF16":        {"PowerShell's redirection.", utf16(t, unicode.LittleEndian, unicode.UseBOM, crlf)},
		"UTF16BE":      {"The other byte order.", utf16(t, unicode.BigEndian, unicode.UseBOM, clean)},
		"Empty":        {"Helm leaves empty documents and comments.", "---\n# Source: x\n---\n" + a + "...\n---\nnull\n--- # b\n" + b + "---\n"},
		"NoLastBreak":  {"The last line may be open.", strings.TrimSpace(clean)},
		"List":         {"kubectl prints the kind after the items.", "apiVersion: v1\nitems:\n- kind: A\n  note: é/😀\n  on-call: true\n- {kind: B, size: 2}\nkind: List\n"},
		"NestedLists":  {"A List may hold Lists, even empty ones.", "kind: List\nitems:\n- {kind: AList, items: [{kind: A, note: é/😀, on-call: true}]}\n- {kind: List, items: }\n- {kind: B, size: 2}"},
		"OldBoolean":   {"Kubernetes reads YAML 1.1.", strings.Replace(clean, "true", "yes", 1)},
		"Merge":        {"A mapping's own keys win over merged ones.", a + "---\nkind: B\n<<: [{kind: X, size: 2}, {size: 3}]\n"},
		"JSONArray":    {"gcloud prints an array.", "[" + jsonA + ",\n\t" + jsonB + "]"},
		"JSONStream":   {"jq and cat put values in a row.", jsonA + "\n" + jsonB + "\n[]"},
		"JSONList":     {"kubectl get -o json.", `{"items": [` + jsonA + "," + jsonB + `], "kind": "List"}`},
		"JSONInUTF16":  {"PowerShell again.", utf16(t, unicode.LittleEndian, unicode.UseBOM, "\r\n["+jsonA+","+jsonB+"]")},
		"JSONAsYAML":   {"JSON between document markers is YAML.", `{"kind": "A", "note": "é/😀", "on-call": true}` + "\n---\n" + jsonB},
		"FlowNotJSON":  {"A brace needn't mean JSON.", "{kind: A, note: é/😀, on-call: true}\n---\n" + b},
		"YAMLSequence": {"A bare sequence is a list too.", "- {kind: A, note: é/😀, on-call: true}\n- {kind: B, size: 2}\n"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, objectsOf(mustRead(t, tc.text))); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}

// longList returns items of three lines each, too many to hold back.
func longList(indent string) (string, int) {
	const count = 4 * lookAhead / 1000
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%[1]s- i: %[2]d\n%[1]s  pad:\n%[1]s  - %[3]s\n", indent, i, strings.Repeat("x", 1000))
	}
	return text.String(), count
}

func longJSON() string {
	_, count := longList("")
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf("{\"i\": %d,\n\"pad\":\n[%q]}", i, strings.Repeat("x", 1000))
	}
	return "[\n" + strings.Join(items, ",\n") + "]"
}

func TestLongLists(t *testing.T) {
	items, count := longList("")
	indented, _ := longList("  ")
	array := longJSON()
	cases := map[string]struct {
		reason, text string
		firstLine    int
	}{
		"Kubectl":   {"The dashes are at the margin.", "apiVersion: v1\nitems:\n" + items + "kind: List\nother:\n- 1\n", 3},
		"Indented":  {"yq indents them.", "kind: List\nitems: # all\n" + indented, 3},
		"CRLF":      {"Line ends don't matter.", strings.ReplaceAll("---\nitems:\n"+items, "\n", "\r\n"), 3},
		"Sequence":  {"There may be no List around them.", items, 1},
		"JSONArray": {"gcloud's list.", array, 2},
		"JSONList":  {"kubectl's JSON.", `{"items": ` + array + `, "kind": "List"}`, 2},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			from := strings.NewReader(tc.text)
			seen := 0
			err := new(Reader).read("f", from, func(d Document) error {
				if seen == 0 && from.Len() == 0 && strings.HasPrefix(name, "JSON") {
					t.Error("the whole file was read before its first item was visited")
				}
				if i, line := d.Object()["i"], tc.firstLine+3*seen; i != int64(seen) || d.Place.Line != line {
					return fmt.Errorf("want item %d at line %d, got %v at %s", seen, line, i, d.Place)
				}
				seen++
				return nil
			})
			if err != nil || seen != count {
				t.Errorf("%s\nwant %d items, got %d and %v", tc.reason, count, seen, err)
			}
		})
	}
}

func TestAnAnchorReachesOtherItems(t *testing.T) {
	items, _ := longList("")
	objects := objectsOf(mustRead(t, "items:\n- spec: &s {a: 1}\n"+items+"- spec: *s\n"))
	if diff := cmp.Diff(objects[0], objects[len(objects)-1]); diff != "" {
		t.Error(diff)
	}
}

func TestErrorsNameThePlace(t *testing.T) {
	items, count := longList("")
	array := longJSON()
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 20; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 8))
	}
	nest := func(levels int) string {
		return strings.Repeat(`{"a": `, levels) + "1" + strings.Repeat("}", levels)
	}

	cases := map[string]struct{ reason, file, text, want string }{
		"Syntax":        {"Lines count from the start of the file.", "f", "a: 1\n---\nb: 1\n  c: 2\n", "f:4: invalid YAML"},
		"FirstLine":     {"The parser names no first line.", "f", "a: b: c", "f: invalid YAML"},
		"LateInAList":   {"So they do in a long List.", "f", "items:\n" + items + "- a: b: c\n", fmt.Sprintf("f:%d: invalid YAML", 3*count+2)},
		"NoSeparator":   {"Two files run together must not lose the first.", "f", "kind: A\nx: 1\nkind: B\n", `f:3: the key "kind" is there twice`},
		"TwoLists":      {"Nor must two Lists.", "f", "items: [{a: 1}]\nitems: [{a: 2}]\n", `f:2: the key "items" is there twice`},
		"Table":         {"kubectl get without -o.", "f", "NAME READY\na True\n", "f:1: expected an object"},
		"Template":      {"An unrendered template.", "f", "a: 1\nb: {{ .x }}\n", "f:2: a key must be text"},
		"Latin1":        {"A bad byte is never replaced in silence.", "f", "a: 1\nb: caf\xe9 noir\n", "f:2: it isn't text in UTF-8"},
		"UTF16NoBOM":    {"The encoding isn't guessed.", "f", utf16(t, unicode.LittleEndian, unicode.IgnoreBOM, "a: 1\n"), "f: invalid YAML: control characters"},
		"UnknownAnchor": {"The anchor's name is the place.", "f", "a: *x\n", "f: invalid YAML: unknown anchor 'x'"},
		"BadMerge":      {"A merge takes objects.", "f", "a: 1\n<<: 3\n", "f:2: << takes an object"},
		"JSONSyntax":    {"A comma is missing.", "f.json", "[\n{\"a\": 1\n\"b\": 2}]", "f.json:3: invalid JSON"},
		"JSONCutShort":  {"A download broke off.", "f", "[\n{\"a\": 1,\n", "invalid JSON: it ends too soon"},
		"JSONComment":   {"It must not be taken for YAML.", "f.json", "// All.\n[]", "f.json:1: invalid JSON"},
		"JSONTrailer":   {"A stray bracket.", "f.json", "{}\n]", "f.json:2: invalid JSON"},
		"JSONTwice":     {"As in YAML.", "f", "{\"a\": 1,\n\"a\": 2}", `f:2: the key "a" is there twice`},
		"DeepJSON":      {"The limit on nesting.", "f", nest(maxDepth + 1), "f:1: it is nested deeper"},
		"DeepYAML":      {"The same limit.", "f", "a: " + nest(maxDepth), "f:1: it is nested deeper"},
		"VeryDeepJSON":  {"The stack is safe.", "f.json", strings.Repeat("[", 1<<20), "f.json:1: it is nested deeper"},
		"VeryDeepYAML":  {"The parser has a limit of its own.", "f", "a: " + strings.Repeat("[", 1<<20), "f: invalid YAML: exceeded max depth"},
		"Cycle":         {"An anchor may hold itself.", "f", "a: &a [*a, *a]\n", "f:1: it is nested deeper"},
		"Bomb":          {"Aliases of aliases.", "f", bomb, "f:1: a document or List item is larger"},
		"SlowBomb":      {"Each object is within its limit.", "f", "a: &a " + strings.Repeat("x", 1<<20) + strings.Repeat("\n---\na: *a", 65), "aliases expand past the limit"},
		"HugeYAML":      {"The limit on one object.", "f", "a: 1\nb: " + strings.Repeat("x", maxObjectBytes), "f:2: a document or List item is larger"},
		"HugeJSON":      {"The same limit.", "f", `{"a": "` + strings.Repeat("x", maxObjectBytes) + `"}`, "f:1: a document or List item is larger"},
		"CutShort":      {"kubectl prints the kind last.", "f", "apiVersion: v1\nitems:\n- kind: A\n", `f:1: it has an apiVersion and items, but no "kind: List"`},
		"CutInTheKind":  {"A cut needn't end a line.", "f", "apiVersion: v1\nitems:\n- kind: A\nkind: Li", "f:1: it has an apiVersion and items"},
		"LongCutShort":  {"Nor need it come early.", "f", "apiVersion: v1\nitems:\n" + items, "f:1: it has an apiVersion and items"},
		"CutThenMore":   {"Another List's kind doesn't count.", "f", "apiVersion: v1\nitems:\n" + items + "---\nitems: []\nkind: List\n", "f:1: it has an apiVersion and items"},
		"JSONNoKind":    {"JSON means the same.", "f", `{"apiVersion": "v1", "items": []}`, "f:1: it has an apiVersion and items"},
		"Indentation":   {"The parser knows only the block.", "f", "a: 1\nspec:\n  b:\n    c: 1\n   d: 2\n", "f:2: invalid YAML: did not find expected key, on this line or below"},
		"TopLevelBlock": {"It names the line before.", "f", "a:\n  b: 1\n c: 2\n", "f:2: invalid YAML: did not find expected key, on this line or below"},
		"Tab":           {"It is found while the value above is read.", "f", "a:\n  b: 1\n\tc: 2\n", "f:2: invalid YAML: found a tab character that violates indentation, on this line or below"},
		"ManyMarks":     {"The parser would take gigabytes.", "f", "a: [" + strings.Repeat("1,", maxYAMLMarks) + "]", "f: the file has more than the limit"},
		"JSONTwoLists":  {"A streamed List is checked too.", "f", `{"items": ` + array + `, "items": []}`, `the key "items" is there twice`},
		"JSONLatin1":    {"The decoder would replace the byte.", "f", "{\"a\":\n\"caf\xe9 noir\"}", "it isn't text in UTF-8"},
		"JSONNonList":   {"It must not come out in pieces.", "f", `{"items": ` + array + `, "kind": "Basket"}`, "its kind doesn't end in List"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if _, err := readAll(tc.file, tc.text); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%s\nwant %q, got %v", tc.reason, tc.want, err)
			}
		})
	}

	mustRead(t, `{"items": [`+nest(maxDepth)+"]}")
}

func TestLimitsOnReadingJSON(t *testing.T) {
	from := strings.NewReader(`{"a": "` + strings.Repeat("x", 3*maxObjectBytes))
	if err := new(Reader).read("f", from, nil); !errors.Is(err, errObjectSize) || from.Len() == 0 {
		t.Errorf("want %v before the end of the string, got %v with %d bytes left", errObjectSize, err, from.Len())
	}
}

func TestAFilePastTheLimitIsRefusedUnread(t *testing.T) {
	// Only a reader that goes past the start meets the byte that isn't UTF-8.
	rest := strings.Repeat(" ", 2*lookAhead) + "\xff"
	cases := map[string]struct {
		start string
		size  int64
		want  string
	}{
		"PastTheLimit": {"a: 1", maxYAMLBytes + 1, "the limit of 512 MiB"},
		"AtTheLimit":   {"a: 1", maxYAMLBytes, "it isn't text in UTF-8"},
		"JSONHasNone":  {"[", maxYAMLBytes + 1, "it isn't text in UTF-8"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			sparse := filepath.Join(t.TempDir(), "f")
			if err := errors.Join(os.WriteFile(sparse, []byte(tc.start+rest), 0o644), os.Truncate(sparse, tc.size)); err != nil {
				t.Fatal(err)
			}
			if err := new(Reader).Read(sparse, nil); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("want %q, got %v", tc.want, err)
			}
		})
	}
}

func TestWhatIsAList(t *testing.T) {
	cases := map[string]struct {
		text string
		want int
	}{
		"Aggregated":    {`{"kind": "compute#subnetworkAggregatedList", "items": {"regions/x": {"subnetworks": [{}, {}]}, "regions/y": {}}}`, 1},
		"Clusters":      {`{"clusters": [{}, {}]}`, 1},
		"Routes":        {`{"kind": "compute#routeList", "items": [{}, {}]}`, 2},
		"KindAfterward": {`{"apiVersion": "a/v1", "items": [{}, {}], "kind": "Basket"}`, 1},
		"NameAfterward": {`{"kind": "AllowList", "items": [{}, {}], "metadata": {"name": "a"}}`, 1},
		"NullItems":     {`{"apiVersion": "v1", "items": null, "kind": "List"}`, 0},
		"AliasedItems":  {"all: &all [{}, {}]\nitems: *all\nkind: List\n", 2},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			for _, text := range []string{tc.text, "---\n" + tc.text} {
				if got := len(mustRead(t, text)); got != tc.want {
					t.Errorf("want %d documents, got %d from %s", tc.want, got, text)
				}
			}
		})
	}
}

func TestTheLimitOnValuesIsForEachItem(t *testing.T) {
	// The object, its key and its list are values too.
	item := func(values int) string { return `{"a": [` + strings.Repeat("1,", values-4) + "1]}" }
	for _, start := range []string{"", "---\n"} {
		mustRead(t, start+"["+item(1000)+","+item(maxValues)+","+item(maxValues)+"]")
		if _, err := readAll("f", start+item(maxValues+1)); !errors.Is(err, errObjectSize) {
			t.Errorf("after %q, want %v, got %v", start, errObjectSize, err)
		}
	}
}

func TestStandardInputIsReadOnce(t *testing.T) {
	reader := Reader{Stdin: strings.NewReader("")}
	if first, second := reader.Read("-", nil), reader.Read("-", nil); first != nil || second == nil {
		t.Errorf("want only the second to fail, got %v and %v", first, second)
	}
}
func TestFolder(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"b.YML", "a/z.json", "c.yaml", "README.md", ".git/x.yaml", ".hidden.yaml"} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, fmt.Appendf(nil, `{"name": %q}`, name), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	err := (&Reader{}).Read(dir, func(d Document) error {
		got = append(got, d.Text("name"))
		return nil
	})
	if diff := cmp.Diff([]string{"a/z.json", "b.YML", "c.yaml"}, got); diff != "" || err != nil {
		t.Errorf("got %v, -want +got:\n%s", err, diff)
	}
}

func TestFolderWithLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, dir := range []string{"root", "elsewhere"} {
		if err := errors.Join(os.Mkdir(dir, 0o755), os.WriteFile(filepath.Join(dir, "x.yaml"), []byte("a: 1"), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	links := map[string]string{"root/a": "../elsewhere", "root/again": "../elsewhere", "elsewhere/back": "../root", "root/broken": "gone"}
	for link, target := range links {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	reader := Reader{Warn: func(err error) { got = append(got, err.Error()) }}
	err := reader.Read("root", func(d Document) error {
		got = append(got, d.Place.File)
		return nil
	})
	want := []string{"root/a/x.yaml", "cannot read root/broken: no such file or directory", "root/x.yaml"}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("got %v, -want +got:\n%s", err, diff)
	}
}

func TestSelect(t *testing.T) {
	d := mustRead(t, "a: [{b: 1, c: 2}]\nd: {e: 3, f: 4}\ng: 5\n")[0]
	got := d.Select(NewFields([][]string{{"a", "b"}, {"d", "e"}, {"d"}, {"d", "f"}}))
	want := map[string]any{"a": []any{map[string]any{"b": int64(1)}}, "d": map[string]any{"e": int64(3), "f": int64(4)}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
