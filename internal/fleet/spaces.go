package fleet

import (
	"iter"
	"maps"
	"slices"
	"strconv"

	"function-gke/internal/cache"
)

// Spaces says which networks share an address space. In the zero Spaces, each network is one.
type Spaces struct {
	all bool
	// onLists has each place where a list has a network, under that one's keys. All the networks on one list are one space.
	onLists map[vpc][]peer
	// groups has each list, the input's first.
	groups []Group
	// answers remembers what lists has returned.
	answers map[Network]map[int]Relation
}

// A peer is one network on one list.
type peer struct {
	vpc
	list int
	// relation says how surely it belongs there.
	relation Relation
	// isSpoke says that it is there as the peer of another network on the list.
	isSpoke bool
}

// keys lists where to file a network, and probes where to look for those that may be it. Spokes in many projects often have one name.
func (v vpc) keys() []vpc   { return v.under(projectKeys) }
func (v vpc) probes() []vpc { return v.under(projectProbes) }

func (v vpc) under(projectsOf func(project string) []string) (keys []vpc) {
	if v.unborn != nil {
		return []vpc{{name: v.name, unborn: v.unborn}}
	}
	for _, project := range projectsOf(v.project) {
		keys = append(keys, vpc{name: v.name, project: project})
	}
	return keys
}

// NewSpaces makes every network one space if all is set. Otherwise each of the peered lists is one, and so is each network.
func NewSpaces(all bool, peered [][]string) Spaces {
	spaces := Spaces{all: all, onLists: map[vpc][]peer{}, answers: map[Network]map[int]Relation{}}
	for _, networks := range peered {
		var group Group
		for _, spelled := range networks {
			group.Members = append(group.Members, Member{Network: Network{one: vpcInInput(spelled)}, Relation: Same})
		}
		spaces.addGroup(group)
	}
	return spaces
}

// standIn returns a network that is on one list and on no other. No real one has a slash in its name.
func standIn(list int) Network { return Network{one: vpc{name: "list/" + strconv.Itoa(list)}} }

func (s Spaces) file(m peer) {
	clear(s.answers)
	for _, key := range m.keys() {
		s.onLists[key] = append(s.onLists[key], m)
	}
}

// places lists those on any list that may be a network's.
func (s Spaces) places(v vpc) (found []peer) {
	for _, key := range v.probes() {
		found = append(found, s.onLists[key]...)
	}
	return found
}

// longestList reports false for a network that is on none.
func (s Spaces) longestList(network Network) (int, bool) {
	lists := slices.Sorted(maps.Keys(s.lists(network)))
	if len(lists) == 0 {
		return 0, false
	}
	return slices.MaxFunc(lists, func(a, b int) int { return len(s.groups[a].Members) - len(s.groups[b].Members) }), true
}

// Equals reports whether the two relate all networks alike.
func (s Spaces) Equals(to cache.Spaces[Network]) bool {
	other := to.(Spaces)
	return s.all == other.all && maps.EqualFunc(s.onLists, other.onLists, slices.Equal)
}

// Collide reports whether ranges in the two networks may collide.
func (s Spaces) Collide(a, b Network) bool { return s.Relate(a, b) != Different }

// Relate says whether ranges in the two networks can collide.
func (s Spaces) Relate(a, b Network) Relation {
	return s.relateBy(a, b, func(Group) bool { return true })
}

// lists says how surely the network is on each list that it may be on.
func (s Spaces) lists(network Network) map[int]Relation {
	network = Network{one: network.one, several: network.several, isBeyond: network.isBeyond}
	if found, known := s.answers[network]; known || len(s.onLists) == 0 {
		return found
	}
	options := network.options()
	found, sure := map[int]Relation{}, map[int]int{}
	for i, option := range options {
		for _, m := range s.places(option) {
			relation := min(m.relation, m.relate(option))
			if relation == Different || network.isBeyond && m.isSpoke {
				continue
			}
			if relation == Same && sure[m.list] == i && !s.groups[m.list].isRepeat {
				sure[m.list]++
			}
			found[m.list] = max(Maybe, sameIf(sure[m.list] == len(options)))
		}
	}
	s.answers[network] = found
	return found
}

var (
	everyNetwork   = cache.Bucket{Of: "every network"}
	unnamedNetwork = cache.Bucket{Of: "no one network"}
)

func listBucket(list int) cache.Bucket {
	return cache.Bucket{Of: "peered list", Name: strconv.Itoa(list)}
}

// Buckets returns where to put a network's things, and where to look for those that may share its address space.
func (s Spaces) Buckets(n Network) (put, look []cache.Bucket) {
	switch {
	case s.all:
		return []cache.Bucket{everyNetwork}, []cache.Bucket{everyNetwork}
	case n.one.name == "":
		return []cache.Bucket{unnamedNetwork, everyNetwork}, []cache.Bucket{everyNetwork}
	}
	for _, project := range projectKeys(n.one.project) {
		put = append(put, cache.Bucket{Of: "network", Name: n.one.name, Detail: project})
	}
	for _, project := range projectProbes(n.one.project) {
		look = append(look, cache.Bucket{Of: "network", Name: n.one.name, Detail: project})
	}
	var peered []cache.Bucket
	for _, list := range slices.Sorted(maps.Keys(s.lists(n))) {
		peered = append(peered, listBucket(list))
	}
	return slices.Concat(put, peered, []cache.Bucket{everyNetwork}), slices.Concat(look[:1], peered, look[1:], []cache.Bucket{unnamedNetwork})
}

// A networkMap holds values by a key and by their network.
type networkMap[K comparable, V any] struct {
	spaces Spaces
	values map[bucketKey[K]][]V
}

type bucketKey[K comparable] struct {
	bucket cache.Bucket
	key    K
}

func newNetworkMap[K comparable, V any](spaces Spaces) networkMap[K, V] {
	return networkMap[K, V]{spaces: spaces, values: map[bucketKey[K]][]V{}}
}

// sureBuckets have what is in the same network though its project is unknown.
func sureBuckets(n Network) (sure []cache.Bucket) {
	if n.one.config != "" {
		sure = append(sure, cache.Bucket{Of: "provider config", Name: n.one.name, Detail: n.one.config})
	}
	if n.via != "" {
		sure = append(sure, cache.Bucket{Of: "link", Name: n.via})
	}
	return sure
}

func (m networkMap[K, V]) add(n Network, key K, value V) {
	put, _ := m.spaces.Buckets(n)
	for _, b := range append(put, sureBuckets(n)...) {
		m.values[bucketKey[K]{b, key}] = append(m.values[bucketKey[K]{b, key}], value)
	}
}

// near yields the values of the keys that may share a network's address space, the surest first. One may come more than once.
func (m networkMap[K, V]) near(n Network, keys ...K) iter.Seq[V] {
	_, look := m.spaces.Buckets(n)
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
