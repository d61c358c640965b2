package fleet

import "function-gke/internal/gke"

// Spaces says which networks share an address space.
type Spaces struct {
	all bool
	// peers has, by a network's name, each place where a peered list names it.
	peers map[string][]peer
	lists int
}

type peer struct {
	list    int
	project string
}

// NewSpaces makes every network one space if all is set. Otherwise each of the
// peered lists is one, and so is each network.
func NewSpaces(all bool, peered [][]string) Spaces {
	spaces := Spaces{all: all, peers: map[string][]peer{}, lists: len(peered)}
	for list, networks := range peered {
		for _, spelled := range networks {
			if name, ok := gke.ParseName(gke.Network, spelled); ok {
				spaces.peers[name.Name] = append(spaces.peers[name.Name], peer{list: list, project: name.Project})
			}
		}
	}
	return spaces
}

// Relate says whether ranges in the two networks can collide.
func (s Spaces) Relate(a, b Network) Relation {
	if s.all {
		return Same
	}
	relation := a.compare(b)
	if relation == Same || s.lists == 0 {
		return relation
	}
	inB := s.memberships(b)
	for list, inA := range s.memberships(a) {
		relation = max(relation, min(inA, inB[list]))
	}
	return relation
}

// memberships says how surely the network is on each peered list.
func (s Spaces) memberships(network Network) map[int]Relation {
	sure := map[int]int{}
	found := map[int]Relation{}
	for _, option := range network.options {
		counted := map[int]bool{}
		for _, p := range s.peers[option.name] {
			relation := Same // A bare name stands for that network in any project.
			if p.project != "" {
				relation = option.compare(vpc{name: option.name, project: p.project})
			}
			if relation == Same && !counted[p.list] {
				counted[p.list] = true
				sure[p.list]++
			}
			found[p.list] = max(found[p.list], min(relation, Maybe))
		}
	}
	for list, count := range sure {
		if count == len(network.options) {
			found[list] = Same
		}
	}
	return found
}

// defaults returns the networks called default that this one is, may well be,
// or is peered with.
func (s Spaces) defaults(network Network) []Network {
	if network.fallback != nil {
		return []Network{{options: []vpc{*network.fallback}}}
	}
	var found []Network
	for _, option := range network.options {
		if option.name == defaultNetwork {
			found = append(found, Network{options: []vpc{option}})
		}
	}
	memberships := s.memberships(network)
	for _, p := range s.peers[defaultNetwork] {
		if len(found) == 0 && memberships[p.list] != Different {
			found = append(found, Network{options: []vpc{{name: defaultNetwork, project: p.project}}})
		}
	}
	return found
}
