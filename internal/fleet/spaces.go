package fleet

import (
	"iter"
	"maps"
	"slices"
	"strconv"

	"function-gke/internal/gke"
)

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
	return s.listsOf(network.one)
}

// listsOf is lists for a network that is one of some.
func (s Spaces) listsOf(options ...vpc) map[int]Relation {
	found, sure := map[int]Relation{}, map[int]int{}
	for i, option := range options {
		for _, p := range s.peers[option.name] {
			relation := relateProjects(option.project, p.project)
			// A bare name stands for that network in any project.
			if (p.project == "" || relation == Same) && sure[p.list] == i {
				sure[p.list]++
			}
			if relation != Different {
				found[p.list] = max(Maybe, sameIf(sure[p.list] == len(options)))
			}
		}
	}
	return found
}

// A bucket gathers things by their network. It only narrows a search, and Relate
// decides. Without buckets, a thousand VPCs that use the same range would be
// compared pair by pair.
type bucket struct{ of, name, detail string }

var (
	everyNetwork   = bucket{of: "every network"}
	unnamedNetwork = bucket{of: "no one network"}
)

// buckets returns where to put a network's things, and where to look for those
// that may share its address space.
func (s Spaces) buckets(n Network) (put, look []bucket) {
	switch {
	case s.all:
		return []bucket{everyNetwork}, []bucket{everyNetwork}
	case n.one.name == "":
		return []bucket{unnamedNetwork, everyNetwork}, []bucket{everyNetwork}
	}
	for _, project := range projectKeys(n.one.project) {
		put = append(put, bucket{"network", n.one.name, project})
	}
	for _, project := range projectProbes(n.one.project) {
		look = append(look, bucket{"network", n.one.name, project})
	}
	var peered []bucket
	for _, list := range slices.Sorted(maps.Keys(s.lists(n))) {
		peered = append(peered, bucket{of: "peered list", name: strconv.Itoa(list)})
	}
	return slices.Concat(put, peered, []bucket{everyNetwork}), slices.Concat(look[:1], peered, look[1:], []bucket{unnamedNetwork})
}

// A networkMap holds values by a key and by their network.
type networkMap[K comparable, V any] struct {
	spaces Spaces
	values map[bucketKey[K]][]V
}

type bucketKey[K comparable] struct {
	bucket bucket
	key    K
}

func newNetworkMap[K comparable, V any](spaces Spaces) networkMap[K, V] {
	return networkMap[K, V]{spaces: spaces, values: map[bucketKey[K]][]V{}}
}

// sureBuckets have what is in the same network though its project is unknown.
func sureBuckets(n Network) []bucket {
	var sure []bucket
	if n.one.config != "" {
		sure = append(sure, bucket{"provider config", n.one.name, n.one.config})
	}
	if n.via != "" {
		sure = append(sure, bucket{of: "link", name: n.via})
	}
	return sure
}

func (m networkMap[K, V]) add(n Network, key K, value V) {
	put, _ := m.spaces.buckets(n)
	for _, b := range append(put, sureBuckets(n)...) {
		m.values[bucketKey[K]{b, key}] = append(m.values[bucketKey[K]{b, key}], value)
	}
}

// near yields the values of the keys that may share a network's address space,
// the surest first. One may come more than once.
func (m networkMap[K, V]) near(n Network, keys ...K) iter.Seq[V] {
	_, look := m.spaces.buckets(n)
	return func(yield func(V) bool) {
		for _, b := range append(sureBuckets(n), look...) {
			for _, key := range keys {
				for _, value := range m.values[bucketKey[K]{b, key}] {
					if !yield(value) {
						return
					}
				}
			}
		}
	}
}
