package fleet

import (
	"slices"

	"function-gke/internal/gke"
)

// Spaces says which networks share an address space, by the input and by the peerings.
func (l *Ledger) Spaces() Spaces {
	if l.spaces == nil {
		l.spaces = new(l.settings.Spaces.withPeerings(l.peerings()))
	}
	return *l.spaces
}

// A peering is what one network declares. It takes one from each side to connect them.
type peering struct{ from, to Network }

// peerings leaves out one with an end that isn't set or can't be read.
func (l *Ledger) peerings() (found []peering) {
	isListed := map[peering]bool{}
	for _, r := range l.ofRole(gke.NetworkPeering) {
		far := *r
		far.Resource = r.FarEnd()
		if p := (peering{l.endOf(r), l.endOf(&far)}); !p.from.isUnknown() && !p.to.isUnknown() && !isListed[p] {
			isListed[p], found = true, append(found, p)
		}
	}
	return found
}

func (l *Ledger) endOf(r *Record) Network {
	if r.IsInNoNetwork() {
		return Network{}
	}
	network := l.resolve(r)
	if network.Unresolved != "" {
		// Spokes that wait for the same hub must keep off each other, or only one could ever peer with it.
		return Network{one: vpc{name: network.Unresolved}}
	}
	return Network{one: network.one, several: network.several}
}

// withPeerings adds a list for each network that has peers: it and they. GCP lets none
// of those overlap, and two networks share such a list if at most two peerings part them.
func (s Spaces) withPeerings(declared []peering) Spaces {
	grown := Spaces{all: s.all, onLists: map[vpc][]peer{}, lengths: slices.Clone(s.lengths), answers: map[Network]map[int]Relation{}}
	for key, places := range s.onLists {
		grown.onLists[key] = slices.Clip(places) // Other ledgers share the input's.
	}
	input := Spaces{onLists: s.onLists, answers: map[Network]map[int]Relation{}}

	peers, hubs := connect(declared)
	for _, hub := range hubs {
		list := grown.addList()
		grown.enter(hub, peer{list: list, relation: Same})
		seen := map[*connection]bool{}
		for c := range peers.near(hub, struct{}{}) {
			relation := min(c.relation, hub.relate(c.from))
			if seen[c] || relation == Different {
				continue
			}
			seen[c] = true
			grown.enter(c.to, peer{list: list, relation: relation, isSpoke: true})
			// Any other network on one of the input's lists may be the hub's peer too.
			for onList := range input.lists(hub) {
				grown.enter(c.to, peer{list: onList, relation: Maybe, isSpoke: true})
			}
		}
	}
	return grown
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

// A connection leads from a network to a peer. It is sure if both sides declare it.
type connection struct {
	peering
	relation Relation
}

// connect files each peering in both directions, and lists their ends.
func connect(declared []peering) (peers networkMap[struct{}, *connection], ends []Network) {
	byEnds := newNetworkMap[vpc, peering](Spaces{})
	for _, p := range declared {
		for _, key := range p.to.one.keys() {
			byEnds.add(p.from, key, p)
		}
	}
	peers, isEnd := newNetworkMap[struct{}, *connection](Spaces{}), map[Network]bool{}
	for _, p := range declared {
		relation := Maybe
		for back := range byEnds.near(p.to, p.from.one.probes()...) {
			relation = max(relation, min(back.from.relate(p.to), back.to.relate(p.from)))
		}
		for _, way := range []peering{p, {p.to, p.from}} {
			peers.add(way.from, struct{}{}, &connection{way, relation})
			if !isEnd[way.from] {
				isEnd[way.from], ends = true, append(ends, way.from)
			}
		}
	}
	return peers, ends
}
