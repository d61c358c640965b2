//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"function-gke/test/support/controlplane/provider"
)

const region = "us-central1"

// A resource is the manifest of a managed resource.
type resource map[string]any

// resource returns a manifest in the scenario's network and region, unless
// forProvider, in YAML, says otherwise.
func (s *scenario) resource(kind managedKind, forProvider string) resource {
	s.t.Helper()
	fields := map[string]map[string]any{
		"Cluster":        {"location": region, "network": s.name},
		"Subnetwork":     {"region": region, "network": s.name},
		"NodePool":       {},
		"GlobalAddress":  {"network": s.name},
		"Network":        {},
		"NetworkPeering": {},
		"Instance":       {},
		"Connector":      {},
		"Spoke":          {},
	}[kind.GroupVersionKind.Kind]
	for name, value := range s.parse(forProvider) {
		if fields[name] = value; value == nil {
			delete(fields, name)
		}
	}
	return resource{
		"apiVersion": kind.GroupVersion().String(),
		"kind":       kind.GroupVersionKind.Kind,
		"metadata":   map[string]any{"labels": map[string]any{scenarioLabel: s.name}},
		"spec":       map[string]any{"forProvider": fields},
	}
}

func (r resource) named(name string) resource {
	r["metadata"].(map[string]any)["name"] = name
	return r
}

func (r resource) inNamespace(namespace string) resource {
	r["metadata"].(map[string]any)["namespace"] = namespace
	return r
}

func (r resource) withExternalName(name string) resource {
	r["metadata"].(map[string]any)["annotations"] = map[string]any{"crossplane.io/external-name": name}
	return r
}

func (r resource) withLabel(name, value string) resource {
	r["metadata"].(map[string]any)["labels"].(map[string]any)[name] = value
	return r
}

func (r resource) withSpec(field string, value any) resource {
	r["spec"].(map[string]any)[field] = value
	return r
}

// withPolicies leaves the field out for nil.
func (r resource) withPolicies(policies []string) resource {
	if policies == nil {
		return r
	}
	return r.withSpec("managementPolicies", policies)
}

// composed are resources by their names in a composite.
type composed map[string]resource

// parameters returns those of resources.tmpl.
func (c composed) parameters() parameters { return parameters{"resources": c} }

func (s *scenario) parse(text string) map[string]any {
	s.t.Helper()
	var fields map[string]any
	s.must(yaml.Unmarshal([]byte(text), &fields))
	return fields
}

// createIn creates a composite of resources.tmpl in a namespace.
func (s *scenario) createIn(namespace string, c composed) *unstructured.Unstructured {
	s.t.Helper()
	composite := s.draft(s.kind.kind, c.parameters())
	composite.SetNamespace(namespace)
	s.must(s.Client.Create(s.Context(), composite))
	return composite
}

// createAlone creates a managed resource that has no composite.
func (s *scenario) createAlone(namespace string, r resource) *unstructured.Unstructured {
	s.t.Helper()
	o := &unstructured.Unstructured{Object: r}
	o.SetNamespace(namespace)
	s.must(s.Client.Create(s.Context(), o))
	return o
}

// edit merges a manifest into one that a composite composes.
func (s *scenario) edit(composite *unstructured.Unstructured, name string, r resource) {
	s.t.Helper()
	patch, err := json.Marshal(composed{name: r}.parameters())
	s.must(err)
	s.patch(composite, fmt.Sprintf(`{"spec": {"parameters": %s}}`, patch))
}

// seed puts a resource of the scenario's network into the cloud, and returns its ID.
func (s *scenario) seed(kind managedKind, name, fields string) string {
	s.t.Helper()
	actual := s.resource(kind, fields)["spec"].(map[string]any)["forProvider"].(map[string]any)
	actual["project"] = provider.Project
	if actual["network"] != nil {
		actual["network"] = s.networkID()
	}
	id := provider.ID(kind.GroupVersionKind.Kind, provider.Project, region, name)
	s.provider.Cloud.Seed(id, actual)
	return id
}

func (s *scenario) networkID() string { return provider.ID("Network", provider.Project, "", s.name) }

// behave sets how the provider treats the scenario's resources.
func (s *scenario) behave(b provider.Behaviour) { s.provider.Behave(scenarioLabel, s.name, b) }
