//go:build providercrds

package render_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/checkout"
	"function-gke/test/support/crdcheck"
	"function-gke/test/support/manifest"
)

// TestExamples shows that the expected output is what the CLI prints.
func TestExamplesFitProviderCRDs(t *testing.T) {
	crds := crdcheck.Providers(t)
	for _, name := range examples(t) {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(checkout.Root(t), name)
			checked := 0
			for render, yaml := range load(t, filepath.Join(dir, "expected")) {
				for resource, object := range byResourceName(t, yaml) {
					if resource != composite {
						checked += checkFits(t, crds, render, object)
					}
				}
			}
			if checked == 0 {
				t.Error("no output was checked")
			}

			// A misspelled stand-in would make an example show the wrong thing.
			for _, pattern := range []string{"fleet.yaml", "observed.yaml"} {
				files, _ := filepath.Glob(filepath.Join(dir, pattern))
				for _, file := range files {
					for _, object := range manifest.Read(t, file) {
						checkFits(t, crds, pattern, object)
					}
				}
			}
		})
	}
}

// checkFits returns the number of CRDs that it checked the object against.
func checkFits(t *testing.T, crds crdcheck.Set, source string, object *unstructured.Unstructured) int {
	t.Helper()
	// Older CRDs lack the compute class, which only its own example has observed.
	needsNewCRD := strings.Contains(t.Name(), "compute-class")
	checked := 0
	for _, crd := range crds[object.GroupVersionKind()] {
		if crd.Older() && needsNewCRD {
			continue
		}
		checked++
		for _, problem := range crd.Problems(object) {
			t.Errorf("%s: %s %s against %s: %s", source, object.GetKind(), object.GetName(), crd.File, problem)
		}
	}
	switch {
	case checked > 0:
	case slices.Contains([]string{"Firewall", "Connection", "DatabaseInstance"}, object.GetKind()):
		// The function neither reads nor writes it, so the folder need not have it.
		t.Logf("Not checked, as the folder has no CRD for it: %s", object.GroupVersionKind())
	default:
		t.Errorf("%s: no CRD serves %s", source, object.GroupVersionKind())
	}
	return checked
}
