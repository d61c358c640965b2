package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// A section is one network's part of the report.
type section struct {
	Network
	network  fleet.Network
	clusters []*fleet.Holder
	// isDrawnIn says that the function may be expected to draw ranges in the network.
	isDrawnIn bool
}

// showsDrawing is true of a managed Network, and of a resource that the function completes under this input. A Redis instance may be in anyone's network.
func (a auditor) showsDrawing(h *fleet.Holder) bool {
	return slices.ContainsFunc(objectsOf(h), func(r *fleet.Record) bool { return r.IsPatched() && !a.hides(r) || r.Kind.Role == gke.Network })
}

// spelled names the network as the input would, or is "" for the unknown one.
func (s *section) spelled() string { return spell(fleet.ID{Project: s.Project, Name: s.Name}) }

// named is the network as a new resource would name it.
func (s *section) named() fleet.Network {
	return fleet.NetworkNamed(gke.Name{Project: s.Project, Name: s.Name})
}

func spell(id fleet.ID) string {
	if id.Project == "" {
		return id.Name
	}
	return "projects/" + id.Project + "/global/networks/" + id.Name
}

type sections struct {
	taken *fleet.Taken
	byID  map[fleet.ID]*section
}

// of returns a network's section, and starts it if need be.
func (all sections) of(network fleet.Network) *section {
	id := all.taken.ID(network)
	if all.byID[id] == nil {
		s := &section{Network: Network{ID: id.String(), Name: id.Name, Project: id.Project, ProviderConfig: id.Config, Ranges: []Range{}, Findings: []Finding{}}, network: network}
		if id.Name == "" {
			s.network = fleet.Network{}
		}
		all.byID[id] = s
	}
	return all.byID[id]
}

// choose returns the sections of a name, path or URL, or all for "", in order.
func (all sections) choose(spelled string) ([]*section, error) {
	sorted := slices.SortedFunc(maps.Values(all.byID), func(x, y *section) int {
		if (x.Name == "") != (y.Name == "") {
			return cmp.Compare(y.Name, x.Name) // The unknown network goes last.
		}
		return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.ProviderConfig, y.ProviderConfig), cmp.Compare(x.Project, y.Project))
	})
	if spelled == "" {
		return sorted, nil
	}

	want, _ := gke.ParseName(gke.Network, spelled)
	var chosen []*section
	for _, s := range sorted {
		if s.Name != "" && s.Name == want.Name && s.network.MayBeIn(want.Project) {
			chosen = append(chosen, s)
		}
	}
	if len(chosen) > 0 {
		return chosen, nil
	}
	return nil, fmt.Errorf("cannot find the network %s; the files have %s", words.Quote(spelled), namesOf(sorted))
}

// namesOf lists the names of some sections, which are in order, for someone who has mistyped one.
func namesOf(sorted []*section) string {
	const mostShown = 10
	var names []string
	for _, s := range sorted {
		if s.Name != "" {
			names = append(names, words.Quote(s.Name))
		}
	}
	return cmp.Or(words.List(slices.Compact(names), mostShown, ", "), "none")
}
