package fleet

import (
	"iter"
	"maps"
	"slices"
	"strconv"
)

// Spaces says which networks share an address space. In the zero Spaces, each
// network is one.
type Spaces struct {
	all bool
	// members has, by a network's name alone, each place where a list has it. All the
	// networks on one list are one space.
	members   map[vpc][]member
	listCount int
	// listed remembers the answers of lists.
	listed map[Network]map[int]Relation
}

// A member is a network on a list.
type member struct {
	vpc
	list int
	// relation says how surely it belongs there.
	relation Relation
	// isSpoke says that it is there as the peer of another member.
	isSpoke bool
}

func (v vpc) nameAlone() vpc { return vpc{name: v.name, unborn: v.unborn} }

// NewSpaces makes every network one space if all is set. Otherwise each of the
// peered lists is one, and so is each network.
func NewSpaces(all bool, peered [][]string) Spaces {
	spaces := Spaces{all: all, members: map[vpc][]member{}, listCount: len(peered), listed: map[Network]map[int]Relation{}}
	for list, networks := range peered {
		for _, spelled := range networks {
			spaces.add(member{vpc: vpcInInput(spelled), list: list, relation: Same})
		}
	}
	return spaces
}

func (s Spaces) add(m member) {
	s.members[m.nameAlone()] = append(slices.Clip(s.members[m.nameAlone()]), m)
}

func (s Spaces) equals(other Spaces) bool {
	return s.all == other.all && maps.EqualFunc(s.members, other.members, slices.Equal)
}

// Relate says whether ranges in the two networks can collide.
func (s Spaces) Relate(a, b Network) Relation {
	if s.all {
		return Same
	}
	relation := a.relate(b)
	if relation == Same || len(s.members) == 0 {
		return relation
	}
	few, many := s.lists(a), s.lists(b)
	if len(few) > len(many) {
		few, many = many, few
	}
	for list, surely := range few {
		relation = max(relation, min(surely, many[list]))
	}
	return relation
}

// lists says how surely the network is on each list that it may be on.
func (s Spaces) lists(network Network) map[int]Relation {
	network = Network{one: network.one, several: network.several, isBeyond: network.isBeyond}
	if found, known := s.listed[network]; known || len(s.members) == 0 {
		return found
	}
	options := network.options()
	found, sure := map[int]Relation{}, map[int]int{}
	for i, option := range options {
		for _, m := range s.members[option.nameAlone()] {
			relation := min(m.relation, m.relate(option))
			if relation == Different || network.isBeyond && m.isSpoke {
				continue
			}
			if relation == Same && sure[m.list] == i {
				sure[m.list]++
			}
			found[m.list] = max(Maybe, sameIf(sure[m.list] == len(options)))
		}
	}
	s.listed[network] = found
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
