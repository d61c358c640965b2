package gke

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// The names of the field managers in metadata.managedFields. A provider's is its binary's name.
const (
	composedManager = "apiextensions.crossplane.io/composed"
	providerManager = "provider"
)

// managerPaths is all that a read of the fleet keeps of the managers: enough for ConfigProject and HasCopiedSecondaries.
var managerPaths = [][]string{{"metadata", "managedFields", "manager"}, ownedPath("f:project"), ownedPath("f:secondaryIpRange"), ownedPath("f:secondaryIpRanges")}

func ownedPath(key string) []string {
	return []string{"metadata", "managedFields", "fieldsV1", "f:spec", "f:forProvider", key}
}

// A manager is one writer of an object. Its fields are parsed on first use, by one goroutine.
type manager struct {
	name   string
	listed map[string]any
	parsed *fieldpath.Set
}

func readManagers(object map[string]any) (managers []*manager) {
	for _, entry := range objects(child(object, "metadata")["managedFields"]) {
		managers = append(managers, &manager{name: text(entry["manager"]), listed: child(entry, "fieldsV1")})
	}
	return managers
}

func (m *manager) isComposite() bool { return strings.HasPrefix(m.name, composedManager) }

func (m *manager) fields() *fieldpath.Set {
	if m.parsed == nil {
		listed := maps.Clone(m.listed)
		delete(listed, "f:status") // It is the largest part, and no one asks who owns it.
		encoded, _ := json.Marshal(listed)
		m.parsed = &fieldpath.Set{}
		_ = m.parsed.FromJSON(bytes.NewReader(encoded)) // The API server stores no set that can't be read.
	}
	return m.parsed
}

// owns is also true for a part of the field, and for a whole that holds it, as a list is owned whole.
func (m *manager) owns(path []string) bool {
	fields := m.fields()
	for _, key := range path {
		element := fieldpath.PathElement{FieldName: &key}
		inner, hasParts := fields.Children.Get(element)
		if !hasParts {
			return fields.Members.Has(element)
		}
		fields = inner
	}
	return true
}

// ForgetManagers is for a resource of the fleet. Its list of managers is cut down, and would mislead.
func (r *Resource) ForgetManagers() { r.managers = nil }

// ConfigProject returns the project of the resource's provider config, if the resource shows it: in the
// status where the spec names none, or in the spec where the provider has copied it there.
func (r *Resource) ConfigProject() string {
	project := r.SpecText(Project)
	if project == "" {
		return r.Text(AtProvider, Project)
	}
	if isProviderAlone(ownersOf("project", r.managers)) && !r.Has(InitProvider, Project) {
		return project
	}
	return ""
}

// HasCopiedSecondaries reports whether the list of secondary ranges is a provider's copy, if the managers tell.
// It reads them from the object, so that a stale cache, which leaves only the fleet's copy, doesn't change the answer.
func (r *Resource) HasCopiedSecondaries() (isCopy, isKnown bool) {
	managers := readManagers(r.object)
	owners := ownersOf(r.Kind.PathOf(SecondaryRanges), managers)
	isKnown = slices.ContainsFunc(managers, (*manager).isComposite) || isProviderAlone(owners)
	return isKnown && !slices.ContainsFunc(owners, (*manager).isComposite) && !r.Has(InitProvider, SecondaryRanges), isKnown
}

// ownersOf takes a key of forProvider. Every record asks this, and parsing each manager's set would make a read of the fleet several times as slow.
func ownersOf(key string, managers []*manager) []*manager {
	return slices.DeleteFunc(slices.Clone(managers), func(m *manager) bool { return child(child(m.listed, "f:spec"), "f:forProvider")["f:"+key] == nil })
}

func isProviderAlone(of []*manager) bool { return len(of) == 1 && of[0].name == providerManager }

// composite returns the manager that Crossplane writes as, or nil.
func (r *Resource) composite() *manager {
	if at := slices.IndexFunc(r.managers, (*manager).isComposite); at >= 0 && r.managers[at].listed != nil {
		return r.managers[at]
	}
	return nil
}

// IsApplied reports whether the object lists what Crossplane wrote. A file for render doesn't, nor does a restored object.
func (r *Resource) IsApplied() bool { return r.composite() != nil }

// IsRestored reports whether an API server has the object, and Crossplane is yet to write it there.
func (r *Resource) IsRestored() bool { return r.UID != "" && !r.IsApplied() }

// IsSetByOthers reports whether a field of forProvider doesn't come from the Composition.
func (r *Resource) IsSetByOthers(field Field) bool {
	return r.setByOthers(r.ownerPath(ForProvider, field)...)
}

// IsLateInitialized reports whether a field of forProvider is known to be a provider's copy
// of what GCP had. Leaving such a field out removes nothing, and it isn't the author's.
func (r *Resource) IsLateInitialized(field Field) bool {
	return r.Has(ForProvider, field) && r.IsApplied() && r.IsSetByOthers(field) && !r.Has(InitProvider, field)
}

// setByOthers has to guess if the object isn't applied. A provider may then have set the field, unless it is held.
func (r *Resource) setByOthers(path ...string) bool {
	if !r.IsApplied() {
		return r.State() == Bound
	}
	return !r.composite().owns(path)
}

// FieldLingers reports whether a field of the spec, or an item of it, would stay if Crossplane left it out.
// Server-side apply removes only what the writer alone owns, and Crossplane owns nothing of a restored object.
func (r *Resource) FieldLingers(section Section, field Field) bool {
	return r.IsRestored() || r.isSharedOrOthers(r.ownerPath(section, field))
}

// AnnotationLingers is FieldLingers for an annotation. It is false for an object without managers. That
// gets them with Crossplane's first write, and the next reconcile sees whether the annotation has stayed.
func (r *Resource) AnnotationLingers(key string) bool {
	return r.isSharedOrOthers([]string{"metadata", "annotations", key})
}

func (r *Resource) isSharedOrOthers(path []string) bool {
	if !r.IsApplied() {
		return len(r.managers) > 0
	}
	// Each composite has a manager of its own, and no name tells which is this one's. So a second one counts as an owner.
	own := r.composite()
	return !own.owns(path) || slices.ContainsFunc(r.managers, func(m *manager) bool { return m != own && (m.isComposite() || m.owns(path)) })
}

func (r *Resource) ownerPath(section Section, field Field) []string {
	outer, inner := section.keys()
	return append([]string{outer, inner}, r.Kind.Fields[field].Path...)
}
