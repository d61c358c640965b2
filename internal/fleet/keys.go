package fleet

import (
	"slices"

	"function-gke/internal/gke"
)

// A key is one way to look records up. It only narrows a search.
type key struct {
	by   keyType
	kind *gke.Kind
	// scope is a namespace, a project or a provider config.
	scope, name string
}

type keyType int

const (
	byName keyType = iota
	byNameInAnyNamespace
	byController
	byProject
	byConfig
	byKind
	byLabel
)

// These stand for a project in a key, so that a name finds all that it may be.
const anyProject, vagueProject = "*", "?"

// projectKeys lists the projects to file a name under, and projectProbes those
// to look under for the names that may be it.
func projectKeys(project string) []string {
	if isProjectID(project) {
		return []string{project, anyProject}
	}
	return []string{vagueProject, anyProject}
}

func projectProbes(project string) []string {
	if isProjectID(project) {
		return []string{project, vagueProject}
	}
	return []string{anyProject}
}

// nameKey ignores a namespace on a kind that has none, as the API server does.
func nameKey(kind *gke.Kind, namespace, name string) key {
	if !kind.Family.Namespaced {
		namespace = ""
	}
	return key{byName, kind, namespace, name}
}

func gcpKey(by keyType, role gke.Role, scope, name string) key {
	return key{by: by, scope: scope, name: string(role) + "/" + name}
}

func keysOf(r *Record) []key {
	keys := make([]key, 0, 6)
	if r.id.Name != "" {
		keys = append(keys, nameKey(r.Kind, r.Namespace, r.id.Name))
	}
	if r.id.Name != "" && r.Namespace != "" && !r.Source.isControlPlane() {
		keys = append(keys, key{by: byNameInAnyNamespace, kind: r.Kind, name: r.id.Name})
	}
	if controller := r.Controller.Key(); controller != "" {
		keys = append(keys, key{by: byController, kind: r.Kind, name: controller})
	}
	if r.InGCP.Name == "" {
		return keys
	}
	place := placeOf(r)
	if place.config != "" {
		keys = append(keys, gcpKey(byConfig, r.Kind.Role, place.config, place.name))
	}
	projects := []string{place.project}
	if r.Confirmed {
		projects = append(projects, projectKeys(place.project)...)
	}
	for _, project := range slices.Compact(projects) {
		keys = append(keys, gcpKey(byProject, r.Kind.Role, project, place.name))
	}
	return keys
}

// gcpProbes finds the records with a record's name in GCP, and the confirmed
// ones that may have it.
func gcpProbes(r *Record) []key {
	var keys []key
	for _, project := range slices.Compact(append([]string{r.InGCP.Project}, projectProbes(r.InGCP.Project)...)) {
		if project != "" {
			keys = append(keys, gcpKey(byProject, r.Kind.Role, project, r.InGCP.Name))
		}
	}
	return keys
}

func labelKey(kind *gke.Kind, namespace, label, value string) key {
	k := nameKey(kind, namespace, label+"="+value)
	k.by = byLabel
	return k
}

// indexLabels waits for the first selector, as most fleets have none.
func (l *Ledger) indexLabels() map[key][]*Record {
	index := map[key][]*Record{}
	for _, r := range l.records {
		all := key{by: byKind, kind: r.Kind}
		index[all] = append(index[all], r)
		for label, value := range r.Labels {
			k := labelKey(r.Kind, r.Namespace, label, value)
			index[k] = append(index[k], r)
		}
	}
	return index
}

// under returns the records of a key that this ledger adds to its base.
func (l *Ledger) under(k key) []*Record {
	if k.by == byKind || k.by == byLabel {
		return l.byLabels()[k]
	}
	return l.index[k]
}

// lookUp returns the records of the keys. One may come once for each key.
func (l *Ledger) lookUp(keys ...key) []*Record {
	if l == nil {
		return nil
	}
	found := l.base.lookUp(keys...)
	for _, k := range keys {
		found = append(found, l.under(k)...)
	}
	return found
}

func (l *Ledger) count(k key) int {
	if l == nil {
		return 0
	}
	return l.base.count(k) + len(l.under(k))
}
