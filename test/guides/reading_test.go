//go:build release

package guides_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/manifest"
)

const (
	publishingComposition = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: cluster}
spec:
  compositeTypeRef: {apiVersion: platform.example.com/v1alpha1, kind: XCluster}
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          apiVersion: container.gcp.upbound.io/v1beta2
          kind: Cluster
          metadata:
            annotations: {gotemplating.fn.crossplane.io/composition-resource-name: cluster}
          spec:
            forProvider: {location: europe-west1, network: prod, initialNodeCount: 1}
  - step: gke
    functionRef: {name: function-gke}
    input:
      apiVersion: gke.fn.crossplane.io/v1beta1
      kind: Input
      pools: {pods: {cidrs: [10.64.0.0/10], size: 16}}
      `
	emptyComposition = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: database}
spec:
  compositeTypeRef: {apiVersion: platform.example.com/v1alpha1, kind: XDatabase}
  mode: Pipeline
  pipeline: []
`
	database = "---\n{apiVersion: platform.example.com/v1alpha1, kind: XDatabase, metadata: {name: db}, spec: {cluster: orders, network: prod}}"
)

func TestAnotherCompositeReadsTheRanges(t *testing.T) {
	guide, functions := readPage(t, "reading-ranges.md"), read(t, root, "example/functions.yaml")
	published := mustRender(t, files{
		"functions.yaml": functions, "xr.yaml": composite("orders"),
		"composition.yaml": publishingComposition + guide.block(t, "yaml", "statusField"),
	})
	reading := appendSteps(t, emptyComposition, guide.block(t, "yaml", "step: firewall"))
	readFrom := func(t *testing.T, fleet string) rendering {
		t.Helper()
		return mustRender(t, files{"functions.yaml": functions, "xr.yaml": database, "composition.yaml": reading, "fleet.yaml": fleet})["first"]
	}

	t.Run("Bound", func(t *testing.T) {
		firewall := readFrom(t, marshal(t, published["second"].resource(t, "XCluster"))).resource(t, "Firewall")
		if diff := cmp.Diff([]any{"10.64.0.0/16"}, manifest.Field(firewall, "spec.forProvider.sourceRanges")); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	})
	for name, fleet := range map[string]string{
		"NoCluster": "",
		"NoStatus":  composite("orders"),
		"Proposed":  marshal(t, published["first"].resource(t, "XCluster")),
	} {
		t.Run(name, func(t *testing.T) {
			if slices.ContainsFunc(readFrom(t, fleet), func(o *unstructured.Unstructured) bool { return o.GetKind() == "Firewall" }) {
				t.Error("a Firewall was composed before the cluster's ranges were bound")
			}
		})
	}
}
