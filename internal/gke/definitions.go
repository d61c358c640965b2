package gke

import (
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// CRDName returns the name of the kind's CustomResourceDefinition. Every kind in the table has a regular plural.
func (k *Kind) CRDName() string {
	plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Group: k.Group, Kind: k.Name})
	return plural.GroupResource().String()
}

// definitionPaths lists all that ServedVersions reads.
var definitionPaths = [][]string{{"spec", "versions", "name"}, {"spec", "versions", "served"}}

// ServedVersions returns the names of the versions that a CustomResourceDefinition serves.
func ServedVersions(definition map[string]any) (names []string) {
	versions, _ := child(definition, "spec")["versions"].([]any)
	for _, entry := range versions {
		version, _ := entry.(map[string]any)
		if version["served"] == true {
			names = append(names, text(version["name"]))
		}
	}
	return names
}
