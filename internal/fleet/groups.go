package fleet

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"function-gke/internal/gke"
)

// A Group is networks whose ranges may not overlap: a list of the input, the spokes of a hub, or a network and its peers.
type Group struct {
	// Hub names a hub, and Center is the network whose peers these are. The input's lists have neither, nor has a hub that leads nowhere.
	Hub     string
	Center  Network
	Members []Member
	// IsListed says that GCP's own listing has shown a member.
	IsListed bool

	isHub bool
	// isRepeat marks a list of the input that only repeats a group which the files know better. A list can't say "maybe".
	isRepeat bool
}

// A Member is one network of a group, and how surely it belongs there.
type Member struct {
	Network  Network
	Relation Relation
	// isListed says that it is GCP's own listing that shows the peering or the spoke.
	isListed bool
}

// controlPlaneNetwork is the name of the network in which GKE runs a peered control plane.
var controlPlaneNetwork = regexp.MustCompile(`^gke-[0-9a-z]{20}-[0-9a-f]{4}-[0-9a-f]{4}-net$`)

// IsNameable reports whether an input would name the member. Nobody draws in a network where Google runs a
// service such as Cloud SQL, whose ranges show as routes. A reference that leads nowhere has no name to give.
func (m Member) IsNameable() bool {
	isGoogles := strings.HasSuffix(m.Network.one.project, "-tp") || controlPlaneNetwork.MatchString(m.Network.one.name)
	return gke.IsNetworkName(m.Network.one.name) && !isGoogles
}

// Spaces says which networks share an address space, by the input, the hubs and the peerings.
func (l *Ledger) Spaces() Spaces {
	if l.spaces == nil {
		l.spaces = new(l.settings.Spaces.with(l.hubs(), l.peerGroups()))
	}
	return *l.spaces
}

// Groups has one for each list. A network may be in a group more than once. Don't change the slice.
func (s Spaces) Groups() []Group { return s.groups }

// HasGroupOf reports whether some networks are all in one group.
func (s Spaces) HasGroupOf(members []Member) bool { return s.all || len(s.listsWith(members)) > 0 }

func (s Spaces) listsWith(members []Member) []int {
	if len(members) == 0 {
		return nil
	}
	return filter(slices.Collect(maps.Keys(s.lists(members[0].Network))), func(list int) bool {
		return !slices.ContainsFunc(members, func(m Member) bool { return s.lists(m.Network)[list] == Different })
	})
}

// with adds a list for each group. Two networks share a list of peers if at most two peerings part them.
func (s Spaces) with(hubs, peerGroups []Group) Spaces {
	if len(hubs)+len(peerGroups) == 0 {
		return s.clone()
	}
	flat := s.clone()
	for _, hub := range hubs {
		flat.addGroup(hub)
	}
	grown, around := flat.clone(), map[int][]Group{}
	for _, peers := range peerGroups {
		grown.addGroup(peers)
		for list := range flat.lists(peers.Center) {
			around[list] = append(around[list], peers)
		}
	}

	for list := len(s.groups); list < len(flat.groups); list++ {
		grown.widen(list, around[list], true)
	}
	// Only the commands' files list groups, so the function never has to look for a repeat.
	hasListed := slices.ContainsFunc(grown.groups, func(group Group) bool { return group.IsListed })
	for list, group := range s.groups {
		// A list that audit has printed only repeats what GCP lists, and would otherwise reach one peering further each time.
		var repeated []Group
		if hasListed {
			repeated = grown.repeatedBy(list, group.Members)
		}
		grown.widen(list, around[list], len(repeated) == 0)
		// An author may well list a network's peers to be sure of a peering that only one side shows yet.
		grown.groups[list].isRepeat = slices.ContainsFunc(repeated, func(other Group) bool { return other.Center.isUnknown() })
	}
	clear(grown.answers)
	return grown
}

// widen adds the peers of a list's networks to it. A network may see any other on its list, so its peers may collide with those.
func (s Spaces) widen(list int, around []Group, withListed bool) {
	for _, peers := range around {
		for _, m := range peers.Members[1:] {
			if m.isListed && !withListed {
				continue
			}
			s.enter(m.Network, peer{list: list, relation: Maybe, isSpoke: true})
			s.groups[list].IsListed = s.groups[list].IsListed || m.isListed
		}
	}
}

// repeatedBy finds the groups that GCP lists, and whose networks are just those of one of the input's lists.
func (s Spaces) repeatedBy(list int, members []Member) (repeated []Group) {
	isLeftOut := func(m Member) bool { return m.IsNameable() && s.lists(m.Network)[list] == Different }
	for _, other := range s.listsWith(members) {
		if s.groups[other].IsListed && !slices.ContainsFunc(s.groups[other].Members, isLeftOut) {
			repeated = append(repeated, s.groups[other])
		}
	}
	return repeated
}

// relateBy is Relate for only some of the groups.
func (s Spaces) relateBy(a, b Network, counts func(Group) bool) Relation {
	if s.all {
		return Same
	}
	relation := a.relate(b)
	if relation == Same || len(s.onLists) == 0 {
		return relation
	}
	few, many := s.lists(a), s.lists(b)
	if len(few) > len(many) {
		few, many = many, few
	}
	for list, surely := range few {
		if counts(s.groups[list]) {
			relation = max(relation, min(surely, many[list]))
		}
	}
	return relation
}

// areNeighbours reports whether two networks are surely one, or each other's peers.
func (s Spaces) areNeighbours(a, b Network) bool {
	s.all = false // One address space for all says nothing of who sees whose routes.
	return s.relateBy(a, b, func(group Group) bool { return group.Center.relate(a) == Same }) == Same
}

func (s *Spaces) addGroup(group Group) {
	list, members := len(s.groups), group.Members
	group.Members = nil
	s.groups = append(s.groups, group)
	s.file(peer{vpc: standIn(list).one, list: list, relation: Same})
	for i, m := range members {
		// A network comes before its peers.
		s.enter(m.Network, peer{list: list, relation: m.Relation, isSpoke: i > 0 && !group.Center.isUnknown()})
	}
}

// clone returns spaces that can grow, as other ledgers share the input's.
func (s Spaces) clone() Spaces {
	cloned := Spaces{all: s.all, onLists: map[vpc][]peer{}, answers: map[Network]map[int]Relation{}}
	for key, places := range s.onLists {
		cloned.onLists[key] = slices.Clip(places)
	}
	for _, group := range s.groups {
		group.Members = slices.Clip(group.Members)
		cloned.groups = append(cloned.groups, group)
	}
	return cloned
}

// enter puts a network on a list, or all that a selector may pick.
func (s Spaces) enter(network Network, m peer) {
	if network.several != nil {
		m.relation = min(m.relation, Maybe)
	}
	for _, m.vpc = range network.options() {
		s.file(m)
		s.groups[m.list].Members = append(s.groups[m.list].Members, Member{Network: Network{one: m.vpc}, Relation: m.relation})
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
