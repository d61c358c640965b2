package wire

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// probes are kinds that any real control plane has a schema for. A new composite
// kind may lack its own for a moment, and the Lease's is small.
func (c Call) probes() []v1beta1.FleetKind {
	composite := c.req.GetObserved().GetComposite().GetResource()
	return []v1beta1.FleetKind{{APIVersion: text(composite, "apiVersion"), Kind: text(composite, "kind")}, {APIVersion: "coordination.k8s.io/v1", Kind: "Lease"}}
}

func schemaKey(k v1beta1.FleetKind) string {
	return fleet.Query{APIVersion: k.APIVersion, Kind: k.Kind}.Key()
}

func (c Call) schemaSelectors() map[string]*fnv1.SchemaSelector {
	selectors := map[string]*fnv1.SchemaSelector{}
	for _, k := range append(versionsOf(gke.Kinds...), c.probes()...) {
		selectors[schemaKey(k)] = &fnv1.SchemaSelector{ApiVersion: k.APIVersion, Kind: k.Kind}
	}
	return selectors
}

// schemas lists the kinds and versions that have a schema. Render answers without
// any, and so can't tell.
func (c Call) schemas() (served []v1beta1.FleetKind, canTell, isAnswered bool) {
	answers := c.req.GetRequiredSchemas()
	has := func(k v1beta1.FleetKind) bool { return answers[schemaKey(k)].GetOpenapiV3() != nil }
	for _, k := range versionsOf(gke.Kinds...) {
		if _, isAnswered := answers[schemaKey(k)]; !isAnswered {
			return nil, false, false
		}
		if has(k) {
			served = append(served, k)
		}
	}
	if !slices.ContainsFunc(c.probes(), has) {
		return nil, false, true
	}
	return served, true, true
}
