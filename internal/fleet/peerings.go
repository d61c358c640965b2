package fleet

import "function-gke/internal/gke"

// A peering is what one network declares. It takes one from each side to connect them.
type peering struct {
	from, to Network
	isListed bool
}

// peerings leaves out one with an end that isn't set or can't be read.
func (l *Ledger) peerings() (found []peering) {
	isFound := map[peering]bool{}
	for _, r := range l.ofRole(gke.NetworkPeering) {
		far := *r
		far.Resource = r.FarEnd()
		p := peering{l.endOf(r), l.endOf(&far), r.Source == GCP}
		if !p.from.isUnknown() && !p.to.isUnknown() && !isFound[p] {
			isFound[p], found = true, append(found, p)
		}
	}
	return found
}

// peerGroups gives a group for each network that has peers.
func (l *Ledger) peerGroups() (groups []Group) {
	peers, ends := connect(l.peerings())
	for _, network := range ends {
		group, seen := Group{Center: network, Members: []Member{{Network: network, Relation: Same}}}, map[*connection]bool{}
		for c := range peers.near(network, struct{}{}) {
			relation := min(c.relation, network.relate(c.from))
			if seen[c] || relation == Different {
				continue
			}
			seen[c] = true
			group.Members, group.IsListed = append(group.Members, Member{c.to, relation, c.isListed}), group.IsListed || c.isListed
		}
		groups = append(groups, group)
	}
	return groups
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
		for _, way := range []peering{p, {p.to, p.from, p.isListed}} {
			peers.add(way.from, struct{}{}, &connection{way, relation})
			if !isEnd[way.from] {
				isEnd[way.from], ends = true, append(ends, way.from)
			}
		}
	}
	return peers, ends
}
