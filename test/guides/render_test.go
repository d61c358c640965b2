//go:build release

package guides_test

import (
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/checkout"
	"function-gke/test/support/manifest"
)

// A rendering is the output of one crossplane render. The composite comes first.
type rendering []*unstructured.Unstructured

// render runs the command behind make render on the files, and returns each output by its name.
func render(t *testing.T, example files) (map[string]rendering, error) {
	t.Helper()
	saved := t.TempDir()
	if _, err := checkout.Run(t, []string{"CROSSPLANE="}, "go", "run", "./tools/render", "--save", saved, example.write(t)); err != nil {
		return nil, err
	}
	paths, err := filepath.Glob(filepath.Join(saved, "*.yaml"))
	outputs := map[string]rendering{}
	for _, path := range paths {
		outputs[strings.TrimSuffix(filepath.Base(path), ".yaml")] = manifest.Read(t, path)
	}
	return outputs, err
}

func mustRender(t *testing.T, example files) map[string]rendering {
	t.Helper()
	outputs, err := render(t, example)
	if err != nil {
		t.Fatal(err)
	}
	return outputs
}

func (r rendering) resource(t *testing.T, kind string) *unstructured.Unstructured {
	t.Helper()
	for _, object := range r {
		if object.GetKind() == kind {
			return object
		}
	}
	t.Fatalf("no %s was rendered", kind)
	return nil
}

func (r rendering) isPaused(t *testing.T, kind string) bool {
	t.Helper()
	return r.resource(t, kind).GetAnnotations()["crossplane.io/paused"] == "true"
}

// wantReason checks the composite's RangesAllocated condition.
func (r rendering) wantReason(t *testing.T, want string) {
	t.Helper()
	conditions, _ := manifest.Field(r.resource(t, "XCluster"), "status.conditions").([]any)
	for _, item := range conditions {
		if condition, _ := item.(map[string]any); condition["type"] == "RangesAllocated" && condition["reason"] == want {
			return
		}
	}
	t.Errorf("want RangesAllocated with the reason %s, got %v", want, conditions)
}

// subnetRanges returns a Subnetwork's primary range, and then its secondary ones.
func (r rendering) subnetRanges(t *testing.T) []string {
	t.Helper()
	subnetwork := r.resource(t, "Subnetwork")
	primary, _ := manifest.Field(subnetwork, "spec.forProvider.ipCidrRange").(string)
	ranges := []string{primary}
	secondary, _ := manifest.Field(subnetwork, "spec.forProvider.secondaryIpRange").([]any)
	for _, item := range secondary {
		entry, _ := item.(map[string]any)
		cidr, _ := entry["ipCidrRange"].(string)
		ranges = append(ranges, cidr)
	}
	return ranges
}
