// Package docs holds the manual to the code.
package docs

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"function-gke/input/v1beta1"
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

func pages(t *testing.T) []string { return glob(t, "*.md", "docs/*.md", "example/*.md") }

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

func TestTheAutopilotTableIsTheCodes(t *testing.T) {
	upjet, _ := gke.LookUp("container.gcp.upbound.io/v1beta2", "Cluster")
	legacy, _ := gke.LookUp("container.gcp.crossplane.io/v1beta2", "Cluster")
	table := "|---|---|\n"
	for _, field := range rules.ManagedByAutopilot {
		table += strings.Replace(fmt.Sprintf("| `%s` | `%s` |\n", upjet.PathOf(field), legacy.PathOf(field)), " ``", "", 1)
	}
	if !strings.Contains(read(t, root+"/docs/rules.md"), table+"\n") {
		t.Errorf("docs/rules.md lacks this table:\n%s", table)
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
