package fleet

import (
	"slices"

	"function-gke/internal/gke"
)

// A key is one way to look records up. It only narrows a search.
type key struct {
	by keyType
	// A kind is for an object, and a role for a resource in GCP.
	kind *gke.Kind
	role gke.Role
	// scope is a namespace, a project or a provider config.
	scope, name string
}

type keyType int

const (
	everyRecord keyType = iota
	byName
	byController
	byProject
	byConfig
	// byExisting has only the records that take their resource to be in GCP.
	byExisting
	byKind
	byLabel
	// byKnownConfig has the records that show the project of their provider config.
	byKnownConfig
	// byTrait has the clusters by the ranges that they name, and the Subnetworks by their purpose.
	byTrait
	// byGCPName has the records that could share a holder, in any project.
	byGCPName
)

// These stand for a project in a key, so that a name finds all that it may be.
const anyProject, vagueProject = "*", "?"

// projectKeys lists the projects to file a name under, and projectProbes those to look under for the names that may be it.
func projectKeys(project string) []string {
	if gke.IsProjectID(project) {
		return []string{project, anyProject}
	}
	return []string{vagueProject, anyProject}
}

func projectProbes(project string) []string {
	if gke.IsProjectID(project) {
		return []string{project, vagueProject}
	}
	return []string{anyProject}
}

// nameKey ignores a namespace on a kind that has none, as the API server does.
func nameKey(by keyType, kind *gke.Kind, namespace, name string) key {
	if !kind.Family.Namespaced {
		namespace = ""
	}
	return key{by: by, kind: kind, scope: namespace, name: name}
}

func gcpNameKey(r *Record) key { return key{by: byGCPName, role: r.Kind.Role, name: r.InGCP.Name} }

// eachKey calls add with all that a record is filed under.
func eachKey(r *Record, add func(key)) {
	add(key{by: everyRecord})
	add(key{by: byKind, kind: r.Kind})
	for label, value := range r.Labels {
		add(nameKey(byLabel, r.Kind, r.Namespace, label+"="+value))
	}
	if r.id.Name != "" {
		add(nameKey(byName, r.Kind, r.Namespace, r.id.Name))
	}
	if r.configProject != "" && r.Source.isControlPlane() {
		add(key{by: byKnownConfig, scope: r.config})
	}
	for _, trait := range traitsOf(r) {
		add(key{by: byTrait, role: r.Kind.Role, name: trait})
	}
	if controller := r.Controller.Key(); controller != "" {
		add(key{by: byController, kind: r.Kind, name: controller})
	}
	if place := placeOf(r); place.name != "" {
		add(key{by: byConfig, role: r.Kind.Role, scope: place.config, name: place.name})
		add(key{by: byProject, role: r.Kind.Role, scope: place.project, name: place.name})
	}
	if r.InGCP.Name != "" && (r.Confirmed || !r.MayCreate()) {
		for _, project := range projectKeys(r.InGCP.Project) {
			add(key{by: byExisting, role: r.Kind.Role, scope: project, name: r.InGCP.Name})
		}
	}
	if r.InGCP.Name != "" && !r.Kind.Role.IsNamedByParent() {
		add(gcpNameKey(r))
	}
}

func traitsOf(r *Record) []string {
	var traits []string
	switch r.Kind.Role {
	case gke.Cluster:
		traits = append(r.SpecTexts(gke.MorePodRangeNames), r.KnownText(gke.PodRangeName), r.KnownText(gke.ServicesRangeName))
	case gke.Subnetwork:
		traits = []string{r.KnownText(gke.Purpose)}
	default:
	}
	return slices.DeleteFunc(traits, func(trait string) bool { return trait == "" })
}

// gcpProbes finds the records that may show a record's resource in GCP.
func gcpProbes(r *Record) []key {
	keys := make([]key, 0, 3)
	for _, project := range projectProbes(r.InGCP.Project) {
		keys = append(keys, key{by: byExisting, role: r.Kind.Role, scope: project, name: r.InGCP.Name})
	}
	// Two objects that would each create the resource are rivals, so only one that finds it in GCP looks for those.
	if r.InGCP.Project != "" && (r.Confirmed || !r.MayCreate()) {
		keys = append(keys, key{by: byProject, role: r.Kind.Role, scope: r.InGCP.Project, name: r.InGCP.Name})
	}
	return keys
}

// lookUp returns the records of the keys. One may come once for each key.
func (l *Ledger) lookUp(keys ...key) []*Record {
	if l == nil {
		return nil
	}
	found := l.base.lookUp(keys...)
	if len(l.gone) > 0 {
		found = slices.DeleteFunc(found, func(r *Record) bool { return l.gone[r] })
	}
	for _, k := range keys {
		found = append(found, l.index[k]...)
	}
	return found
}

// first returns the record of a key that a new ledger would have first, or nil.
func (l *Ledger) first(k key) *Record {
	var firsts []*Record
	for layer := l; layer != nil; layer = layer.base {
		// Each layer is in order.
		if at := slices.IndexFunc(layer.index[k], func(r *Record) bool { return l.HolderOf(r) != nil }); at >= 0 {
			firsts = append(firsts, layer.index[k][at])
		}
	}
	if len(firsts) == 0 {
		return nil
	}
	return inOrder(firsts)[0]
}

// count includes the records that are gone.
func (l *Ledger) count(k key) int {
	if l == nil {
		return 0
	}
	return l.base.count(k) + len(l.index[k])
}
