package fleet

import (
	"slices"

	"function-gke/internal/gke"
)

// A spoke is a network on a hub of Network Connectivity Center.
type spoke struct {
	Member
	// hub borrows vpc's idea of equal names and projects. It is zero while the link leads nowhere, and may then be any.
	hub vpc
}

// hubs gives a group for each hub that a Spoke names.
func (l *Ledger) hubs() (groups []Group) {
	var hubs []vpc
	byName := map[string][]spoke{}
	for _, s := range l.spokes() {
		byName[s.hub.name] = append(byName[s.hub.name], s)
		if !slices.Contains(hubs, s.hub) {
			hubs = append(hubs, s.hub)
		}
	}
	for _, hub := range hubs {
		group, spokes := Group{Hub: hub.name, isHub: true}, byName[""]
		if hub.name != "" {
			spokes = slices.Concat(byName[hub.name], spokes)
		}
		for _, s := range spokes {
			switch {
			case s.hub.name == "":
				s.Relation = Maybe
			case s.hub != hub:
				s.Relation = min(s.Relation, s.hub.relate(hub))
			}
			if s.Relation != Different {
				group.Members, group.IsListed = append(group.Members, s.Member), group.IsListed || s.isListed
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// spokes leaves out those of VPNs and the like, which have no network.
func (l *Ledger) spokes() (found []spoke) {
	for _, r := range l.ofRole(gke.Spoke) {
		s := spoke{Member: Member{l.endOf(r), Same, r.Source == GCP}}
		if r.FiltersExports() || r.Text(gke.AtProvider, gke.SpokeState) == "INACTIVE" {
			s.Relation = Maybe
		}
		name, isNamed := gke.ParseName(gke.Hub, r.KnownText(gke.HubName))
		if isNamed {
			s.hub = inProjectOf(r, name)
		}
		if s.hub.project != "" {
			s.hub.config = "" // Spokes with many provider configs are then on one list.
		}
		if !s.Network.isUnknown() {
			found = append(found, s)
		}
	}
	return found
}
