package cli

import (
	"cmp"
	"errors"
	"fmt"

	"function-gke/internal/gke"
	"function-gke/internal/manifest"
)

// A batch is the documents that are planned together, like one composite's.
type batch struct {
	items []*item
	// named has the items of known kinds, by their identity without a namespace.
	named map[gke.Identity][]*item
}

type item struct {
	document manifest.Document
	// authored is nil for a kind that the function doesn't know.
	authored *gke.Resource
	// stored is the resource as it exists, or nil.
	stored *gke.Resource
	// name is for people. key is the same but unique, and decides who draws first.
	name, key string
}

func (r *reader) readBatch(paths []string) (*batch, error) {
	b := &batch{named: map[gke.Identity][]*item{}}
	for _, path := range paths {
		if _, err := r.each(path, b.add); err != nil {
			return nil, err
		}
	}
	b.assignKeys()
	return b, nil
}

func (b *batch) add(d manifest.Document) error {
	if !isKubernetesObject(d) {
		return d.Place.Unreadable(errors.New("it lacks an apiVersion or a kind, so it is no Kubernetes object"))
	}
	added := &item{document: d}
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
