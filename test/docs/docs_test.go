// Package docs holds the manual to the code.
package docs

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"function-gke/input/v1beta1"
	"function-gke/internal/audit"
	"function-gke/internal/gke"
	"function-gke/internal/input"
	"function-gke/internal/rules"
)

const root = "../.."

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func glob(t *testing.T, patterns ...string) []string {
	t.Helper()
	var paths []string
	for _, pattern := range patterns {
		found, _ := filepath.Glob(filepath.Join(root, pattern))
		if len(found) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		paths = append(paths, found...)
	}
	return paths
}

func pages(t *testing.T) []string {
	t.Helper()
	return glob(t, "*.md", "docs/*.md", "example/*.md", "internal/*/*.md", "test/*/*.md")
}

// The words are counted as wc -w counts them.
func TestTheManualStaysShort(t *testing.T) {
	const most = 18_000
	count := 0
	for _, page := range glob(t, "README.md", "docs/*.md") {
		count += len(strings.Fields(read(t, page)))
	}
	if count > most {
		t.Errorf("README.md and docs have %d words, want at most %d; move what only maintainers need beside the code", count, most)
	}
}

func TestEveryPageIsListed(t *testing.T) {
	for index, listed := range map[string][]string{
		"README.md":       glob(t, "docs/*.md"),
		"CONTRIBUTING.md": glob(t, "internal/*/*.md", "test/*/*.md"),
	} {
		text := read(t, filepath.Join(root, index))
		for _, page := range listed {
			if link := strings.TrimPrefix(filepath.ToSlash(page), root+"/"); !strings.Contains(text, "]("+link) {
				t.Errorf("%s doesn't link to %s", index, link)
			}
		}
	}
}

// inputsIn finds each Input in a document, even inside a pipeline step.
func inputsIn(value any) []any {
	var found []any
	switch v := value.(type) {
	case map[string]any:
		if v["kind"] == v1beta1.Kind && v["spec"] == nil || v["apiVersion"] == v1beta1.APIVersion {
			return []any{v}
		}
		for _, inner := range v {
			found = append(found, inputsIn(inner)...)
		}
	case []any:
		for _, inner := range v {
			found = append(found, inputsIn(inner)...)
		}
	}
	return found
}

func TestEveryInputShownIsValid(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```")
	validated := 0
	for _, page := range pages(t) {
		// An input goes by the last EnvironmentConfig that its page has shown.
		environment := struct{ Data map[string]any }{map[string]any{"gke": map[string]any{}}}
		for _, block := range blocks.FindAllStringSubmatch(read(t, page), -1) {
			for document := range strings.SplitSeq(block[1], "\n---\n") {
				var value any
				if err := yaml.Unmarshal([]byte(document), &value); err != nil {
					t.Errorf("%s: %v in\n%s", page, err, document)
				}
				if strings.Contains(document, "kind: EnvironmentConfig") {
					_ = yaml.Unmarshal([]byte(document), &environment) // It was read above.
				}
				for _, in := range inputsIn(value) {
					data, _ := json.Marshal(in)
					if _, err := input.Parse(data, environment.Data); err != nil {
						t.Errorf("%s: %v", page, err)
					}
					validated++
				}
			}
		}
	}
	if validated < 3 {
		t.Errorf("found only %d inputs", validated)
	}
}

func TestEveryInputFieldIsDescribed(t *testing.T) {
	page := read(t, root+"/docs/input.md")
	anyPool := regexp.MustCompile(`^pools\.\w+\.`)
	var walk func(prefix string, in reflect.Type)
	walk = func(prefix string, in reflect.Type) {
		for field := range in.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			path, inner := prefix+name, field.Type
			if inner.Kind() == reflect.Pointer {
				inner = inner.Elem()
			}
			switch {
			case field.Anonymous:
			case inner.Kind() == reflect.Struct:
				walk(path+".", inner)
			case !strings.Contains(page, "`"+path+"`") && !strings.Contains(page, "`"+anyPool.ReplaceAllString(path, "pools.*.")+"`"):
				t.Errorf("docs/input.md lacks %s", path)
			}
		}
	}
	walk("", reflect.TypeFor[v1beta1.Input]())
}

func TestEveryJSONFieldIsDescribed(t *testing.T) {
	_, section, _ := strings.Cut(read(t, root+"/docs/cli.md"), "### JSON\n")
	var walk func(in reflect.Type)
	walk = func(in reflect.Type) {
		for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array}, in.Kind()) {
			in = in.Elem()
		}
		if in.Kind() != reflect.Struct {
			return
		}
		for field := range in.Fields() {
			name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "" || name == "-" {
				continue
			}
			want := "`" + name + "`"
			if strings.HasPrefix(options, "omit") {
				want += "?"
			}
			if !strings.Contains(section, want) {
				t.Errorf("docs/cli.md lacks %s, of %s", want, in.Name())
			}
			walk(field.Type)
		}
	}
	walk(reflect.TypeFor[audit.Report]())
}

func TestTheAutopilotFieldsAreTheCodes(t *testing.T) {
	upjet, _ := gke.LookUp("container.gcp.upbound.io/v1beta2", "Cluster")
	legacy, _ := gke.LookUp("container.gcp.crossplane.io/v1beta2", "Cluster")
	list, table := "\n\n", "|---|---|\n"
	for _, field := range rules.ManagedByAutopilot {
		list += fmt.Sprintf("- `%s`\n", upjet.PathOf(field))
		table += strings.Replace(fmt.Sprintf("| `%s` | `%s` |\n", upjet.PathOf(field), legacy.PathOf(field)), " ``", "", 1)
	}
	for page, want := range map[string]string{"docs/rules.md": list, "internal/rules/README.md": table} {
		if !strings.Contains(read(t, filepath.Join(root, page)), want+"\n") {
			t.Errorf("%s lacks this:\n%s", page, want)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	punctuation := regexp.MustCompile(`[^\w\n #-]`)
	for _, page := range pages(t) {
		for _, link := range links.FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
				continue
			}
			if link[2] == "" {
				continue
			}
			slugs := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(read(t, target)), ""), " ", "-")
			if !strings.Contains(slugs, "#-"+link[2]+"\n") {
				t.Errorf("%s: %s has no heading #%s", page, target, link[2])
			}
		}
	}
}
