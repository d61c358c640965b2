package gke

import (
	"slices"
	"strings"
)

// The field managers in metadata.managedFields. A provider's is its binary's name.
const (
	composedManager = "apiextensions.crossplane.io/composed"
	providerManager = "provider"
)

// projectOwnerPath is the only part of a manager's fields that a read of the fleet keeps.
var projectOwnerPath = []string{"fieldsV1", "f:spec", "f:forProvider", "f:project"}

// ConfigProject returns the project of the resource's provider config, if the
// resource shows it: in the status where the spec names none, or in the spec
// where the provider has copied it there.
func (r *Resource) ConfigProject() string {
	project := r.SpecText(Project)
	if project == "" {
		return r.Text(AtProvider, Project)
	}
	ownsProject := func(entry map[string]any) bool {
		for _, key := range projectOwnerPath {
			entry = child(entry, key)
		}
		return entry != nil
	}
	owners := slices.DeleteFunc(r.fieldOwners(), func(entry map[string]any) bool { return !ownsProject(entry) })
	if len(owners) == 1 && text(owners[0]["manager"]) == providerManager && !r.Has(InitProvider, Project) {
		return project
	}
	return ""
}

// WithoutFieldOwners returns a copy of a resource of the fleet, whose record of
// who owns what is incomplete, with no such record.
func (r *Resource) WithoutFieldOwners() *Resource {
	copied := r.Copy()
	delete(child(copied.object, "metadata"), "managedFields")
	return copied
}

// IsSetByOthers reports whether a field of forProvider doesn't come from the Composition.
func (r *Resource) IsSetByOthers(field Field) bool {
	return r.setByOthers(r.ownerPath(ForProvider, field)...)
}

// IsLateInitialized reports whether a field of forProvider is known to be a provider's copy
// of what GCP had. Leaving such a field out removes nothing, and it isn't the author's.
func (r *Resource) IsLateInitialized(field Field) bool {
	return r.Has(ForProvider, field) && r.IsApplied() && r.IsSetByOthers(field) && !r.Has(InitProvider, field)
}

func (r *Resource) ownerPath(section Section, field Field) []string {
	outer, inner := section.keys()
	return append([]string{outer, inner}, r.Kind.Fields[field].Path...)
}

// IsApplied reports whether the object has Crossplane's record of what it wrote.
// A file written for render doesn't.
func (r *Resource) IsApplied() bool { return r.appliedFields() != nil }

// setByOthers goes by Crossplane's record. Without one, a provider may have set
// the field unless the resource is paused.
func (r *Resource) setByOthers(path ...string) bool {
	owned := r.appliedFields()
	if owned == nil {
		return r.State() == Bound
	}
	return !owns(owned, path)
}

func owns(fields map[string]any, path []string) bool {
	for _, key := range path {
		if fields = child(fields, "f:"+key); fields == nil {
			return false
		}
		if len(fields) == 0 {
			break // Owned whole, as a list is.
		}
	}
	return true
}

// OutlivesOmission reports whether a field of the spec, or an item of it, would
// stay if Crossplane left it out. A restored object may have no managers at all,
// and only its UID tells it from a file written for render.
func (r *Resource) OutlivesOmission(section Section, field Field) bool {
	return r.UID != "" && !r.IsApplied() || r.outlivesOmission(r.ownerPath(section, field)...)
}

// outlivesOmission reports whether a field stays when Crossplane leaves it out. An
// object without managers gets them with the next write, and is judged then.
func (r *Resource) outlivesOmission(path ...string) bool {
	managers := r.fieldOwners()
	others := slices.DeleteFunc(slices.Clone(managers), isComposed)
	// Each composite has a manager of its own, and there is no telling which is this one's.
	if len(managers)-len(others) > 1 {
		return true
	}
	return len(managers) > 0 && !owns(r.appliedFields(), path) ||
		slices.ContainsFunc(others, func(entry map[string]any) bool { return owns(child(entry, "fieldsV1"), path) })
}

func isComposed(entry map[string]any) bool {
	return strings.HasPrefix(text(entry["manager"]), composedManager)
}

func (r *Resource) appliedFields() map[string]any {
	for _, entry := range r.fieldOwners() {
		if isComposed(entry) {
			return child(entry, "fieldsV1")
		}
	}
	return nil
}

func (r *Resource) fieldOwners() []map[string]any {
	return objects(child(r.object, "metadata")["managedFields"])
}
