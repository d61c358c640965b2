package fleet

import "function-gke/internal/gke"

// Spaces says which networks share an address space. In the zero Spaces, each
// network is one.
type Spaces struct {
	all bool
	// peers has, by a network's name, each place where a peered list names it.
	peers map[string][]peer
}

type peer struct {
	list    int
	project string
}

// NewSpaces makes every network one space if all is set. Otherwise each of the
// peered lists is one, and so is each network.
func NewSpaces(all bool, peered [][]string) Spaces {
	spaces := Spaces{all: all, peers: map[string][]peer{}}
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
	relation := a.relate(b)
	if relation == Same || len(s.peers) == 0 {
		return relation
	}
	inB := s.lists(b)
	for list, inA := range s.lists(a) {
		relation = max(relation, min(inA, inB[list]))
	}
	return relation
}

// lists says how surely the network is on each peered list that it may be on.
func (s Spaces) lists(network Network) map[int]Relation {
	if network.several != nil {
		return network.several.lists
	}
	var found map[int]Relation
	for _, p := range s.peers[network.one.name] {
		relation := Same // A bare name stands for that network in any project.
		if p.project != "" {
			relation = relateProjects(network.one.project, p.project)
		}
		if found == nil {
			found = map[int]Relation{}
		}
		if relation > found[p.list] {
			found[p.list] = relation
		}
	}
	return found
}

// listsOf is lists for a network that is one of several.
func (s Spaces) listsOf(options []vpc) map[int]Relation {
	found, sure := map[int]Relation{}, map[int]int{}
	for _, option := range options {
		for list, relation := range s.lists(Network{one: option}) {
			if relation == Same {
				sure[list]++
			}
			found[list] = max(Maybe, sameIf(sure[list] == len(options)))
		}
	}
	return found
}
