package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// A section is one network's part of the report.
type section struct {
	Network
	network  fleet.Network
	clusters []*fleet.Holder
}

// spelled names the network as the input would, or is "" for the unknown one.
func (s *section) spelled() string {
	if s.Project == "" {
		return s.Name
	}
	return "projects/" + s.Project + "/global/networks/" + s.Name
}

// A heading is a network's name, as far as it is known. All of it may be empty.
type heading struct{ name, project, config string }

type sections struct {
	byHeading map[heading]*section
	// projects has the project that a provider config is known to put a network in.
	projects map[heading]string
}

func newSections(ledger *fleet.Ledger, holders []*fleet.Holder) sections {
	all := sections{byHeading: map[heading]*section{}, projects: map[heading]string{}}
	for _, h := range holders {
		for _, r := range h.Believed() {
			if name, project, config := ledger.NetworkOf(r).Name(); project != "" && config != "" {
				byConfig := heading{name: name, config: config}
				all.projects[byConfig] = cmp.Or(all.projects[byConfig], project)
			}
		}
	}
	return all
}

// of returns a network's section, and starts it if need be.
func (all sections) of(network fleet.Network) *section {
	var h heading
	h.name, h.project, h.config = network.Name()
	if h.project = cmp.Or(h.project, all.projects[h]); h.project != "" {
		h.config = ""
	}
	if all.byHeading[h] == nil {
		s := &section{Network: Network{ID: fleet.NetworkID(h.name, h.project, h.config), Name: h.name, Project: h.project, ProviderConfig: h.config, Ranges: []Range{}, Findings: []Finding{}}, network: network}
		if h.name == "" {
			s.network = fleet.Network{}
		}
		all.byHeading[h] = s
	}
	return all.byHeading[h]
}

// choose returns the sections of a name, path or URL, or all for "", in order.
func (all sections) choose(spelled string) ([]*section, error) {
	sorted := slices.SortedFunc(maps.Values(all.byHeading), func(x, y *section) int {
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
	var names []string
	for _, s := range sorted {
		if s.Name == "" {
			continue
		}
		if names = append(names, words.Quote(s.Name)); s.Name == want.Name && s.network.MayBeIn(want.Project) {
			chosen = append(chosen, s)
		}
	}
	if len(chosen) > 0 {
		return chosen, nil
	}
	return nil, fmt.Errorf("cannot find the network %s; the files have %s", words.Quote(spelled), cmp.Or(words.List(slices.Compact(names), 10, ", "), "none"))
}
