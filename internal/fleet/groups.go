package fleet

import (
	"maps"
	"slices"
)

// A Group is networks whose ranges GCP lets no two overlap: a network and its peers, or the spokes of a hub.
type Group struct {
	// Hub is the name of the hub. It is empty for the peers of a network, and for a hub that leads nowhere.
	Hub string
	// Members has the network before its peers.
	Members []Member
	// IsListed says that GCP's own listing shows a member.
	IsListed bool
}

// A Member is one network of a group, and how surely it belongs there.
type Member struct {
	Network  Network
	Relation Relation
}

// Groups lists the hubs, and then each network that has peers.
func (l *Ledger) Groups() []Group { return slices.Concat(l.hubs(), l.peerGroups()) }

// Spaces says which networks share an address space, by the input, the hubs and the peerings.
func (l *Ledger) Spaces() Spaces {
	if l.spaces == nil {
		l.spaces = new(l.settings.Spaces.with(l.hubs(), l.peerGroups()))
	}
	return *l.spaces
}

// with adds a list for each group. Two networks share a list of peers if at most two peerings part them.
func (s Spaces) with(hubs, peerGroups []Group) Spaces {
	isListed := map[int]bool{}
	withHubs := s.clone()
	for _, group := range hubs {
		list := withHubs.addList()
		isListed[list] = group.IsListed
		for _, m := range group.Members {
			withHubs.enter(m.Network, peer{list: list, relation: m.Relation})
		}
	}
	grown := withHubs.clone()
	for _, group := range peerGroups {
		list := grown.addList()
		isListed[list] = group.IsListed
		for i, m := range group.Members {
			grown.enter(m.Network, peer{list: list, relation: m.Relation, isSpoke: i > 0})
		}
	}

	// A network may be the peer of any other on an input's list or a hub, so its own peers may collide with those.
	// That isn't so for a list that only repeats what GCP lists, as audit prints them.
	repeats := grown.inputListsWithin(isListed)
	for _, group := range peerGroups {
		for _, list := range slices.Sorted(maps.Keys(withHubs.lists(group.Members[0].Network))) {
			if repeats[list] {
				continue
			}
			for _, m := range group.Members[1:] {
				grown.enter(m.Network, peer{list: list, relation: Maybe, isSpoke: true})
			}
		}
	}
	return grown
}

// clone returns spaces that can grow, as other ledgers share the input's.
func (s Spaces) clone() Spaces {
	cloned := Spaces{all: s.all, input: s.input, onLists: map[vpc][]peer{}, lengths: slices.Clone(s.lengths), answers: map[Network]map[int]Relation{}}
	for key, places := range s.onLists {
		cloned.onLists[key] = slices.Clip(places)
	}
	return cloned
}

// inputListsWithin finds the input's lists whose networks are all on one of some others.
func (s Spaces) inputListsWithin(others map[int]bool) map[int]bool {
	if !slices.Contains(slices.Collect(maps.Values(others)), true) {
		return nil
	}
	s.answers = map[Network]map[int]Relation{} // The caller's lists go on growing.
	within := map[int]bool{}
	for list, networks := range s.input {
		shared := map[int]int{}
		for _, network := range networks {
			for other := range s.lists(Network{one: network}) {
				shared[other]++
			}
		}
		for other, count := range shared {
			if others[other] && count == len(networks) {
				within[list] = true
			}
		}
	}
	return within
}

// enter puts a network on a list, or all that a selector may pick.
func (s Spaces) enter(network Network, m peer) {
	if network.several != nil {
		m.relation = min(m.relation, Maybe)
	}
	for _, m.vpc = range network.options() {
		s.add(m)
	}
}

// endOf returns the network that a peering or a Spoke joins to others.
func (l *Ledger) endOf(r *Record) Network {
	if r.IsInNoNetwork() {
		return Network{}
	}
	network := l.resolve(r)
	if network.Unresolved != "" {
		// Networks that wait for the same peer must keep off each other, or only one could ever peer with it.
		return Network{one: vpc{name: network.Unresolved}}
	}
	return Network{one: network.one, several: network.several}
}
