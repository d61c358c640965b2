package cli

import (
	"cmp"
	"errors"
	"fmt"

	"function-gke/internal/cli/document"
	"function-gke/internal/gke"
)

// A batch is the documents that are planned together, like one composite's.
type batch struct {
	items []*item
	// named has the items of known kinds, by their identity without a namespace.
	named map[gke.Identity][]*item
}

type item struct {
	document document.Document
	// authored is nil for a kind that the function doesn't know.
	authored *gke.Resource
	// stored is the resource as it exists, or nil.
	stored *gke.Resource
	// name is for people. key is the same but unique, and decides who draws first.
	name, key string
}

func (r *reader) readBatch(paths []string) (*batch, error) {
	b := &batch{named: map[gke.Identity][]*item{}}
	err := r.each(paths, func(d document.Document) error {
		if !isKubernetesObject(d) {
			return d.Place.Unreadable(errors.New("it lacks an apiVersion or a kind, so it is no Kubernetes object"))
		}
		return b.add(&item{document: d})
	})
	b.assignKeys()
	return b, err
}

func (b *batch) add(added *item) error {
	b.items = append(b.items, added)
	resource, known := gke.View(added.document.Object())
	if !known {
		return nil
	}
	added.authored = resource
	added.name = cmp.Or(resource.Name, resource.CompositionName(), added.document.Place.String())
	if resource.Namespace != "" {
		added.name = resource.Namespace + "/" + added.name
	}

	id, named := inAnyNamespace(resource)
	if !named {
		return nil
	}
	for _, other := range b.named[id] {
		if other.authored.Namespace == resource.Namespace {
			return added.document.Place.Unreadable(fmt.Errorf("%s is also at %s; give it once", resource, other.document.Place))
		}
	}
	b.named[id] = append(b.named[id], added)
	return nil
}

// assignKeys tells apart resources of one name, such as a cluster and its subnet.
func (b *batch) assignKeys() {
	count := map[string]int{}
	for _, item := range b.items {
		count[item.name]++
	}
	for i, item := range b.items {
		if item.key = item.name; item.authored != nil && count[item.name] > 1 {
			item.key = fmt.Sprintf("%s %s #%09d", item.name, item.authored.Kind.Name, i)
		}
	}
}

func inAnyNamespace(r *gke.Resource) (gke.Identity, bool) {
	id, named := r.Identity()
	id.Namespace = ""
	return id, named
}

// mayHave reports whether a resource may be the live copy of one in the batch.
func (b *batch) mayHave(r *gke.Resource) bool {
	id, _ := inAnyNamespace(r)
	return len(b.named[id]) > 0
}

// match finds each item's live copy. Of several, the first counts.
func (b *batch) match(existing []map[string]any) error {
	namesake := map[*item]*gke.Resource{}
	for _, object := range existing {
		r, _ := gke.View(object)
		id, _ := inAnyNamespace(r)
		for _, item := range b.named[id] {
			// The API server ignores a namespace on a kind that has none.
			isSame := item.authored.Namespace == r.Namespace || r.Namespace == "" && !r.Kind.Family.Namespaced
			if isSame {
				item.stored = cmp.Or(item.stored, r)
			} else if item.authored.Namespace == "" {
				namesake[item] = r
			}
		}
	}

	for _, item := range b.items {
		switch {
		case item.authored == nil || item.stored != nil:
		case item.authored.HasFullStatus():
			item.stored = item.authored // It was saved from a control plane.
		case namesake[item] != nil:
			// Taken for new and then applied to that namespace, it would be renumbered.
			return item.document.Place.Unreadable(fmt.Errorf("%s has no namespace, so it may or may not be %s; set metadata.namespace", item.authored, namesake[item]))
		}
	}
	return nil
}

// objects returns the batch as a composite's resources.
func (b *batch) objects() (desired, observed map[string]map[string]any) {
	desired, observed = map[string]map[string]any{}, map[string]map[string]any{}
	for _, item := range b.items {
		if item.authored != nil {
			desired[item.key] = item.authored.Object()
		}
		if item.stored != nil {
			observed[item.key] = item.stored.Object()
		}
	}
	return desired, observed
}
