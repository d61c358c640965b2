package audit

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"

	"function-gke/internal/cli/identity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// A label is a network's name, as far as it is known. All of it may be empty.
type label struct {
	name, project string
	// config is the provider config that stands in for an unknown project.
	config string
}

// isExact reports whether no network with another label can be this one.
func (l label) isExact() bool { return l.name != "" && identity.IsProjectID(l.project) }

// A section is one network's part of the report.
type section struct {
	label
	id      string
	network fleet.Network
	// described has its Network resources.
	described []*gke.Resource
	// taken is what the function would count, were it to read every source.
	taken    []netip.Prefix
	clusters int

	shown, bearsOnShown bool
	ranges              []Range
	findings            []Finding
}

// findSections sorts the holders into networks.
func (a *auditor) findSections() {
	sections := map[label]*section{}
	// inProject finds a network by the provider config that is known to lead there.
	inProject := map[label]*holder{}
	for _, h := range a.holders {
		if project, name := h.network.Name(); project != "" {
			byConfig := label{name: name, config: h.placedBy.ProviderConfig()}
			if inProject[byConfig] == nil && h.placedBy.SpecText(gke.Project) == "" {
				inProject[byConfig] = h
			}
		}
	}

	a.holders = slices.DeleteFunc(a.holders, isPublicAddress)
	for _, h := range a.holders {
		l := labelOf(h)
		if other := inProject[l]; other != nil && vpcs.Relate(h.network, other.network) == fleet.Same {
			l = labelOf(other)
		}
		if sections[l] == nil {
			sections[l] = newSection(l, h.network)
		}
		h.section = sections[l]
		h.section.add(h)
	}

	a.sections = slices.SortedFunc(maps.Values(sections), func(x, y *section) int {
		if (x.name == "") != (y.name == "") {
			return cmp.Compare(y.name, x.name) // The unknown network goes last.
		}
		return cmp.Or(cmp.Compare(x.name, y.name), cmp.Compare(x.config, y.config), cmp.Compare(x.project, y.project))
	})
}

// isPublicAddress reports whether a GlobalAddress is in no network, as a load
// balancer's is.
func isPublicAddress(h *holder) bool {
	return h.role == gke.GlobalAddress && !h.first.LinkTo(gke.Network).IsSet() && !h.first.Has(gke.AtProvider, gke.NetworkName) &&
		!h.first.SpecHas(gke.PrefixLength)
}

func labelOf(h *holder) label {
	project, name := h.network.Name()
	if name != "" && project == "" {
		return label{name: name, config: h.placedBy.ProviderConfig()}
	}
	return label{name: name, project: project}
}

func newSection(l label, network fleet.Network) *section {
	s := &section{label: l, network: network, ranges: []Range{}, findings: []Finding{}}
	switch {
	case l.name == "":
		s.id, s.network = "unknown", fleet.Network{}
	case l.project == "":
		s.id = l.name + "@" + l.config
	default:
		s.id = l.project + "/" + l.name
	}
	return s
}

func (s *section) add(h *holder) {
	switch h.role {
	case gke.Cluster:
		s.clusters++
	case gke.Network:
		s.described = append(s.described, h.managed...)
	}
	for _, r := range h.copies() {
		for _, held := range heldBy(r) {
			s.taken = append(s.taken, held.Prefix)
		}
	}
}

// heldBy lists the ranges that keep others out.
func heldBy(r *gke.Resource) []gke.Range {
	if r.State() == gke.Blocked {
		return nil
	}
	return slices.DeleteFunc(r.Ranges(), func(held gke.Range) bool { return ipam.IsSharedServices(held.Prefix) })
}
