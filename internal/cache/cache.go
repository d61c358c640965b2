// Package cache finds ranges by their network and their addresses, and remembers what they leave of each
// pool. It only saves time. N is a network, cut down to what can make it differ from another, and H a range in one.
package cache

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"net/netip"
	"slices"
	"sync"

	"function-gke/internal/ipam"
)

// These bound the memory of a baseline, which may outlive any number of inputs. Each input with other peerings has an index of its own.
const mostIndexes, mostRemembered = 8, 4096

// A Bucket gathers things by their network. It only narrows a search, and Collide decides. Without
// buckets, a thousand VPCs that use the same range would be compared pair by pair.
type Bucket struct{ Of, Name, Detail string }

// Spaces says which networks share an address space.
type Spaces[N any] interface {
	// Buckets returns where to put a network's ranges, and where to look for those that may collide with them, its own first.
	Buckets(N) (put, look []Bucket)
	Collide(a, b N) bool
	Equals(Spaces[N]) bool
}

// A Holding is a range in a network.
type Holding[N any] interface {
	CIDR() netip.Prefix
	Space() N
}

// An Index finds holdings. Each method takes the Spaces that it was filled under, or an equal one.
type Index[N comparable, H Holding[N]] struct {
	byBucket  map[Bucket]*addresses[N, H]
	byNetwork map[N][]*addresses[N, H]
}

// addresses is one bucket's holdings, and a number for each network that they are in.
type addresses[N comparable, H Holding[N]] struct {
	ipam.Index[H]
	networks map[N]int
}

// NewIndex returns an index of some holdings.
func NewIndex[N comparable, H Holding[N]](spaces Spaces[N], holdings []H) Index[N, H] {
	x := Index[N, H]{map[Bucket]*addresses[N, H]{}, map[N][]*addresses[N, H]{}}
	for _, h := range holdings {
		x.Add(spaces, h)
	}
	return x
}

// Add files a holding.
func (x Index[N, H]) Add(spaces Spaces[N], h H) {
	network := h.Space()
	if x.byNetwork[network] == nil {
		put, _ := spaces.Buckets(network)
		for _, b := range put {
			x.byBucket[b] = cmp.Or(x.byBucket[b], &addresses[N, H]{networks: map[N]int{}})
			x.byNetwork[network] = append(x.byNetwork[network], x.byBucket[b])
			x.byBucket[b].networks[network] = len(x.byNetwork)
		}
	}
	for _, a := range x.byNetwork[network] {
		a.Add(h)
	}
}

// Against lists the holdings that overlap some ranges in a network. One may come more than once.
func (x Index[N, H]) Against(spaces Spaces[N], network N, prefixes []netip.Prefix) []H {
	_, look := spaces.Buckets(network)
	return x.in(spaces, look, network, prefixes)
}

// NetworksIn yields the networks that have holdings in a bucket.
func (x Index[N, H]) NetworksIn(b Bucket) iter.Seq[N] {
	return maps.Keys(cmp.Or(x.byBucket[b], &addresses[N, H]{}).networks)
}

func (x Index[N, H]) in(spaces Spaces[N], buckets []Bucket, network N, prefixes []netip.Prefix) (found []H) {
	for _, b := range buckets {
		if x.byBucket[b] != nil {
			found = append(found, x.byBucket[b].Overlapping(prefixes...)...)
		}
	}
	return slices.DeleteFunc(found, func(h H) bool { return !spaces.Collide(network, h.Space()) })
}

// A Baseline is holdings that never change, in the order of their addresses. Any goroutine may ask it.
type Baseline[N comparable, H Holding[N]] struct {
	Sorted []H

	mu      sync.Mutex
	indexes []*Shared[N, H]
}

// Under returns the baseline's index for some spaces.
func (s *Baseline[N, H]) Under(spaces Spaces[N]) *Shared[N, H] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.indexes, func(other *Shared[N, H]) bool { return other.spaces.Equals(spaces) }); at >= 0 {
		return s.indexes[at]
	}
	shared := &Shared[N, H]{Index: NewIndex(spaces, s.Sorted), spaces: spaces, free: map[freeKey[N]]ipam.Pool{}, freeBeside: map[string]ipam.Pool{}}
	s.indexes = append([]*Shared[N, H]{shared}, s.indexes[:min(len(s.indexes), mostIndexes-1)]...)
	return shared
}

// A Shared index is a baseline's. No one adds to it, so it can remember what it leaves of each pool.
type Shared[N comparable, H Holding[N]] struct {
	Index[N, H]
	// spaces is only to compare with, as it is for one goroutine to ask.
	spaces Spaces[N]

	mu   sync.Mutex
	free map[freeKey[N]]ipam.Pool
	// freeBeside has what some neighbours leave of a pool. Many networks have the same neighbours.
	freeBeside map[string]ipam.Pool
}

type freeKey[N any] struct {
	network N
	pool    string
}

// Free returns the part of a pool that nothing in the index holds against a network.
func (s *Shared[N, H]) Free(spaces Spaces[N], network N, pool ipam.Pool) ipam.Pool {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := freeKey[N]{network, pool.String()}
	if left, known := s.free[key]; known {
		return left
	}
	if len(s.free) == mostRemembered {
		clear(s.free)
		clear(s.freeBeside)
	}

	_, look := spaces.Buckets(network)
	var neighbours []int
	for _, b := range look[1:] {
		for other, number := range cmp.Or(s.byBucket[b], &addresses[N, H]{}).networks {
			if spaces.Collide(network, other) {
				neighbours = append(neighbours, number)
			}
		}
	}
	slices.Sort(neighbours)
	beside := fmt.Sprint(pool, neighbours)
	if _, known := s.freeBeside[beside]; !known {
		s.freeBeside[beside] = pool.Without(Prefixes(s.in(spaces, look[1:], network, pool))...)
	}
	s.free[key] = s.freeBeside[beside].Without(Prefixes(s.in(spaces, look[:1], network, pool))...)
	return s.free[key]
}

// Prefixes lists the ranges of some holdings.
func Prefixes[H interface{ CIDR() netip.Prefix }](holdings []H) []netip.Prefix {
	prefixes := make([]netip.Prefix, len(holdings))
	for i, h := range holdings {
		prefixes[i] = h.CIDR()
	}
	return prefixes
}
