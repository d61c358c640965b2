package wire

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// renderVersions are the resource versions of a composite under render, which has none up to CLI 2.2 and a fixed one since.
var renderVersions = []string{"", "999"}

// Given is the fleet of a render, which has no schemas to tell which kinds there are. It is asked for all that it was given,
// once, and that answers every question: nothing changes during a render, so the order of reads doesn't matter.
//
// crossplane-diff renders too. It then fetches what any call has asked for from a real control plane, and renders again. A selector
// by name or by labels fails it if the kind isn't served, but it skips a selector that has neither, which render takes to mean all.
// So a kind is asked for in that bare form, and by labels only once its CRD shows that crossplane-diff can fetch it.
type Given struct {
	reads *Reads
	// records is set once Installed has its answer, which the planner waits for.
	records []*fleet.Record
	// listsAreUnfetched says that crossplane-diff has fetched the CRDs, but not yet the lists.
	listsAreUnfetched bool
}

// compositionsCRD is asked for along with the lists. Every control plane has it, so it tells empty lists from those that crossplane-diff has yet to fetch.
var compositionsCRD = definitionNamed("compositions.apiextensions.crossplane.io")

// Given reports false unless the answer about schemas has shown that this is a render.
func (r *Reads) Given() (*Given, bool) {
	return &Given{reads: r}, r.isRender
}

// Installed has every kind, as a render may be given any.
func (g *Given) Installed() (fleet.Installed, bool) {
	r, all := g.reads, versionsOf(gke.Kinds...)
	var lists, definitions []fleet.Query
	for _, k := range all {
		lists = append(lists, fleet.Query{APIVersion: k.APIVersion, Kind: k.Kind})
	}
	for _, kind := range gke.Kinds {
		definitions = append(definitions, definitionNamed(kind.CRDName()))
	}

	r.needsSchemas = true // Only their answer tells the next call that this is a render.
	switch {
	case r.own.hasAll(lists):
		for _, list := range lists {
			g.records = append(g.records, r.own.records(list)...)
		}
		r.picks = r.own.picks
		g.listsAreUnfetched = r.own.has(compositionsCRD) && len(r.own.objects[compositionsCRD.Key()]) == 0
		return fleet.Installed{Known: true, Kinds: all}, true
	case r.call.req.GetMeta().GetTag() == "":
		// Only a render before 2.3 sends no tag. crossplane-diff can't use one, and 2.2.0 answers a bare selector with nothing.
		r.need(lists)
	case r.own.hasAll(definitions):
		g.askForServed()
	default:
		r.need(definitions)
	}
	return fleet.Installed{}, false
}

func definitionNamed(name string) fleet.Query {
	return fleet.Query{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition", Name: name}
}

// askForServed asks for each kind by labels in the newest version that its CRD serves, and in the bare form in any other.
func (g *Given) askForServed() {
	for _, kind := range gke.Kinds {
		var served []v1beta1.FleetKind
		for _, definition := range g.reads.own.objects[definitionNamed(kind.CRDName()).Key()] {
			for _, version := range gke.ServedVersions(definition) {
				served = append(served, v1beta1.FleetKind{APIVersion: kind.Group + "/" + version, Kind: kind.Name})
			}
		}
		for _, k := range versionsOf(kind) {
			g.reads.needs[keyOf(k)] = &fnv1.ResourceSelector{ApiVersion: k.APIVersion, Kind: k.Kind}
		}
		if newest, isServed := versionIn(served, kind); isServed {
			g.reads.need([]fleet.Query{{APIVersion: newest.APIVersion, Kind: newest.Kind}, compositionsCRD})
		}
	}
}

// Versions has those of the objects that were given in the very API version that is asked for.
func (g *Given) Versions(queries []fleet.Query) (map[string]string, bool) {
	// With --eventual-state, crossplane-diff observes what its last render proposed. A bind before the lists come would keep a range that is taken.
	if g.listsAreUnfetched {
		return nil, true
	}
	versions := map[string]string{}
	for _, query := range queries {
		for _, r := range g.records {
			if query.Matches(r) && query.APIVersion == r.APIVersion {
				versions[query.Key()] = r.ResourceVersion
			}
		}
	}
	return versions, true
}

// LookUp is a read like any other, as none waits.
func (g *Given) LookUp(queries []fleet.Query) (*fleet.Ledger, bool) { return g.Read(queries) }

// Read leaves out what a control plane wouldn't have sent, such as a resource that lacks the labels.
func (g *Given) Read(queries []fleet.Query) (*fleet.Ledger, bool) {
	var found []*fleet.Record
	for _, r := range g.records {
		if slices.ContainsFunc(queries, func(query fleet.Query) bool { return query.Matches(r) }) {
			found = append(found, r)
		}
	}
	return fleet.New(found...), true
}
