package fleet

import (
	"cmp"
	"reflect"
	"slices"

	"function-gke/internal/gke"
)

// A Fleet is the resources that one read returned, oldest first.
//
// Only exact copies are dropped. The caches behind two queries lag differently,
// and either copy's ranges may be the ones that count. Files may even hold two
// objects of one name.
type Fleet []*gke.Resource

// New views the objects of known kinds, and skips the rest.
func New(objects []map[string]any) Fleet {
	type version struct {
		id              gke.Identity
		resourceVersion string
	}
	fleet := make(Fleet, 0, len(objects))
	seen := make(map[version]*gke.Resource, len(objects))
	for _, object := range objects {
		r, known := gke.View(object)
		if !known {
			continue
		}
		if id, named := r.Identity(); named {
			key := version{id, r.ResourceVersion}
			if first := seen[key]; first != nil && reflect.DeepEqual(first.Object(), object) {
				continue
			}
			seen[key] = r
		}
		fleet = append(fleet, r)
	}
	slices.SortFunc(fleet, func(a, b *gke.Resource) int {
		if order := CompareAge(a, b); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(b.ResourceVersion, a.ResourceVersion), cmp.Compare(a.State(), b.State()), compareRanges(a, b))
	})
	return fleet
}

// CompareAge orders resources oldest first: by creation time, then namespace,
// then name.
func CompareAge(a, b *gke.Resource) int {
	if order := a.CreationTime.Compare(b.CreationTime); order != 0 {
		return order
	}
	idA, _ := a.Identity()
	idB, _ := b.Identity()
	return cmp.Or(
		cmp.Compare(idA.Namespace, idB.Namespace), cmp.Compare(idA.Name, idB.Name),
		cmp.Compare(idA.Group, idB.Group), cmp.Compare(idA.Kind, idB.Kind),
	)
}

func compareRanges(a, b *gke.Resource) int {
	return slices.CompareFunc(a.Ranges(), b.Ranges(), func(x, y gke.Range) int { return x.Prefix.Compare(y.Prefix) })
}

// IsSameObject reports whether two views are of one Kubernetes object.
func IsSameObject(a, b *gke.Resource) bool {
	if a.Kind != b.Kind || a.Name != b.Name {
		return false
	}
	idA, named := a.Identity()
	idB, _ := b.Identity()
	return named && idA == idB
}

// Shows reports whether the read has this very version of a resource, and so
// every write to its kind that came before.
func (f Fleet) Shows(r *gke.Resource) bool {
	return slices.ContainsFunc(f, func(other *gke.Resource) bool {
		return IsSameObject(r, other) && r.ResourceVersion == other.ResourceVersion
	})
}

// Twin finds the object behind a desired resource that is missing from the
// observed state, as after a restore or with a stale cache. desired has the
// namespace and the controller that Crossplane would give it.
func (f Fleet) Twin(desired *gke.Resource, compositionName string) *gke.Resource {
	for _, r := range f {
		inNamespace := r.Namespace == desired.Namespace || r.Namespace == "" && !r.Kind.Family.Namespaced
		if r.Kind == desired.Kind && desired.Name != "" && r.Name == desired.Name && inNamespace {
			return r
		}
	}
	twins := f.Composed(desired, compositionName)
	// One that a provider may have created must not be left behind.
	if i := slices.IndexFunc(twins, func(r *gke.Resource) bool { return r.State() == gke.Bound }); i >= 0 {
		return twins[i]
	}
	if len(twins) > 0 {
		return twins[0]
	}
	return nil
}

// Composed lists the objects that desired's composite has made under this
// composition name, but for those being deleted.
func (f Fleet) Composed(desired *gke.Resource, compositionName string) []*gke.Resource {
	var found []*gke.Resource
	for _, r := range f {
		sameOwner := desired.Controller.UID != "" && r.Controller.UID == desired.Controller.UID
		if sameOwner && r.Kind == desired.Kind && r.Name != "" && !r.Deleting && r.CompositionName() == compositionName {
			found = append(found, r)
		}
	}
	return found
}
