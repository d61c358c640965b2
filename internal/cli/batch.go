package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/manifest"
	"function-gke/internal/plan"
	"function-gke/internal/words"
)

// A batch is the documents that are planned together, like one composite's.
type batch struct {
	// items are in the order of the files, and known in the order of drawing.
	items, known []*item
	places       map[gke.Identity]manifest.Place
	names        map[string]bool
}

type item struct {
	document manifest.Document
	// Desired is nil for a kind that the function doesn't know.
	life.Resource
	completed plan.Completed
}

func (r *reader) readBatch(paths []string) (*batch, error) {
	b := &batch{places: map[gke.Identity]manifest.Place{}, names: map[string]bool{}}
	for _, path := range paths {
		if _, err := r.each(path, false, b.add); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(b.known, func(x, y *item) int {
		return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.Desired.Kind.Name, y.Desired.Kind.Name), cmp.Compare(x.Desired.Kind.Group, y.Desired.Kind.Group))
	})
	return b, nil
}

func (b *batch) add(d manifest.Document) error {
	if !isKubernetesObject(d) {
		return d.Place.Unreadable(errors.New("it lacks an apiVersion or a kind, so it is no Kubernetes object"))
	}
	added := &item{document: d}
	b.items = append(b.items, added)
	resource, known := gke.View(d.Object())
	if !known {
		return nil
	}
	b.known = append(b.known, added)
	added.Desired, added.Name = resource, cmp.Or(resource.Name, resource.CompositionName(), d.Place.String())
	if resource.Namespace != "" {
		added.Name = resource.Namespace + "/" + added.Name
	}

	id, named := resource.Identity()
	if other, twice := b.places[id]; twice && named {
		return d.Place.Unreadable(fmt.Errorf("%s is also at %s; give it once", resource, other))
	}
	b.places[id], b.names[id.Name] = d.Place, true
	return nil
}

// mayHave reports whether a resource may be the live copy of one in the batch.
func (b *batch) mayHave(r *gke.Resource) bool {
	id, named := r.Identity()
	return named && b.names[id.Name]
}

// match finds what exists of the item. Unlike the function, it stops in doubt.
func (i *item) match(s *streams, ledger *fleet.Ledger) error {
	desired := fleet.NewRecord(fleet.File, i.Desired)
	var err error
	i.Live, err = ledger.Find(desired, "")
	if desired.HasFullStatus() && (i.Live == nil || fleet.CompareCopies(desired, i.Live) < 0) {
		i.Live, err = desired, nil // It was saved from a control plane.
	}
	switch inGCP, doubt := ledger.FindInGCP(desired); {
	case err != nil || !desired.IsPatched():
	case i.Live == nil || i.Live.State() != gke.Bound:
		i.InGCP, err = inGCP, doubt
	case inGCP != nil && !i.Live.HasFullStatus() && len(i.Live.Ranges()) > 0 && !fleet.HaveRangeInCommon(i.Live, inGCP):
		i.InGCP = inGCP // That copy may never have been applied.
	}
	if err != nil {
		return i.document.Place.Unreadable(err)
	}
	for _, other := range ledger.Named(desired) {
		if i.Live == nil && i.InGCP == nil && (other.Source == fleet.ObservedFile || other.ResourceVersion != "") {
			s.warn("%s is planned as new, as the existing one is in the project %s; don't apply it to that one's control plane", desired, words.Quote(other.InGCP.Project))
		}
	}
	return nil
}
