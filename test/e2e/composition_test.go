//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/manifest"
)

const compositionAPIVersion = "apiextensions.crossplane.io/v1"

// compose writes the Composition: the template, then the function with an
// input in YAML, or with none if that is empty.
func (s *scenario) compose(input string) {
	s.t.Helper()
	s.composeWith(s.step(input))
}

func (s *scenario) step(input string) map[string]any {
	s.t.Helper()
	step := map[string]any{"step": "gke", "functionRef": map[string]any{"name": s.function}}
	if input != "" {
		fields := map[string]any{"apiVersion": "gke.fn.crossplane.io/v1beta1", "kind": "Input"}
		s.must(yaml.Unmarshal([]byte(input), &fields))
		step["input"] = fields
	}
	return step
}

// composeWith writes the Composition, with these steps after the template.
func (s *scenario) composeWith(steps ...any) {
	s.t.Helper()
	s.revision++
	template := fmt.Appendf(nil, "{{- $scenario := %q }}{{ $revision := %d }}\n", s.name, s.revision)
	for _, file := range []string{"common.tmpl", s.template} {
		text, err := os.ReadFile(filepath.Join("testdata", "templates", file))
		s.must(err)
		template = append(template, text...)
	}

	composition := object(compositionAPIVersion, "Composition", s.name)
	composition.Object["spec"] = map[string]any{
		"compositeTypeRef": map[string]any{"apiVersion": compositeAPIVersion, "kind": s.kind.kind},
		"mode":             "Pipeline",
		"pipeline": slices.Insert(steps, 0, any(map[string]any{
			"step":        "template",
			"functionRef": map[string]any{"name": controlplane.FunctionTemplating},
			"input": map[string]any{
				"apiVersion": "gotemplating.fn.crossplane.io/v1beta1", "kind": "GoTemplate",
				"source": "Inline", "inline": map[string]any{"template": string(template)},
			},
		})),
	}
	s.apply(composition)
	s.awaitRevision()
}

// awaitRevision waits until no composite can pick an older revision.
func (s *scenario) awaitRevision() {
	s.t.Helper()
	var newest *unstructured.Unstructured
	s.await(func() error {
		revisions, err := s.list(compositionAPIVersion, "CompositionRevision", client.MatchingLabels{"crossplane.io/composition-name": s.name})
		for _, r := range revisions {
			if manifest.Field(&r, "spec.revision") == s.revision {
				newest = &r
				return nil
			}
		}
		return errors.Join(err, fmt.Errorf("the Composition has no revision %d", s.revision))
	})
	if s.setup.crossplane == "crossplane" { // Crossplane 1 has no such condition.
		s.must(s.AwaitCondition(newest, "ValidPipeline"))
	}

	ref := "spec.compositionRevisionRef.name"
	if s.kind.namespaced {
		ref = "spec.crossplane.compositionRevisionRef.name"
	}
	s.await(func() error {
		for _, c := range s.composites() {
			if manifest.Field(&c, ref) != newest.GetName() {
				return fmt.Errorf("%s doesn't use revision %d", c.GetName(), s.revision)
			}
		}
		return nil
	})
}
