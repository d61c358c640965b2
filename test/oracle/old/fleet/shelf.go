package fleet

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"sync"

	"function-gke/internal/ipam"
)

// A shelf finds holdings by their network and their addresses. Each method takes
// the Spaces that it was filled under, or an equal one.
type shelf struct {
	byBucket map[bucket]*addresses
	bySpace  map[Network][]*addresses
}

// addresses is one bucket's holdings, and each space that they are in, by its number.
type addresses struct {
	ipam.Index[*Holding]
	spaces map[Network]int
}

func newShelf() shelf {
	return shelf{byBucket: map[bucket]*addresses{}, bySpace: map[Network][]*addresses{}}
}

func (s shelf) add(spaces Spaces, h *Holding) {
	space := h.Network.space()
	if s.bySpace[space] == nil {
		put, _ := spaces.buckets(space)
		for _, b := range put {
			s.byBucket[b] = cmp.Or(s.byBucket[b], &addresses{spaces: map[Network]int{}})
			s.bySpace[space] = append(s.bySpace[space], s.byBucket[b])
			s.byBucket[b].spaces[space] = len(s.bySpace)
		}
	}
	for _, a := range s.bySpace[space] {
		a.Add(h)
	}
}

// in lists what some buckets have against these ranges in a network. A holding
// may come more than once.
func (s shelf) in(spaces Spaces, buckets []bucket, network Network, prefixes []netip.Prefix) []*Holding {
	var found []*Holding
	for _, b := range buckets {
		if s.byBucket[b] != nil {
			found = append(found, s.byBucket[b].Overlapping(prefixes...)...)
		}
	}
	return slices.DeleteFunc(found, func(h *Holding) bool { return spaces.Relate(network, h.Network) == Different })
}

// mostRemembered bounds the answers that a shelf keeps, as it may outlive any number of inputs.
const mostRemembered = 4096

// A sharedShelf never changes, so it remembers what it leaves of each pool. Any goroutine may ask it.
type sharedShelf struct {
	shelf
	// spaces is only to compare with.
	spaces Spaces

	mu   sync.Mutex
	free map[freeKey]ipam.Pool
	// freeBeside has what some neighbours leave of a pool. Many networks have the same.
	freeBeside map[string]ipam.Pool
}

func newSharedShelf(spaces Spaces, sorted []*Holding) *sharedShelf {
	s := &sharedShelf{
		shelf: newShelf(), spaces: Spaces{all: spaces.all, members: spaces.members},
		free: map[freeKey]ipam.Pool{}, freeBeside: map[string]ipam.Pool{},
	}
	for _, h := range sorted {
		s.add(spaces, h)
	}
	return s
}

// leaves returns the part of a pool that nothing on the shelf holds against a network.
func (s *sharedShelf) leaves(spaces Spaces, network Network, pool ipam.Pool) ipam.Pool {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := spaces.freeKey(network, pool)
	if left, known := s.free[key]; known {
		return left
	}
	if len(s.free) == mostRemembered {
		clear(s.free)
		clear(s.freeBeside)
	}

	_, look := spaces.buckets(network)
	var neighbours []int
	for _, b := range look[1:] {
		for space, number := range cmp.Or(s.byBucket[b], &addresses{}).spaces {
			if spaces.Relate(network, space) != Different {
				neighbours = append(neighbours, number)
			}
		}
	}
	slices.Sort(neighbours)
	beside := fmt.Sprint(pool, neighbours)
	if _, known := s.freeBeside[beside]; !known {
		s.freeBeside[beside] = pool.Without(prefixesOf(s.in(spaces, look[1:], network, pool))...)
	}
	s.free[key] = s.freeBeside[beside].Without(prefixesOf(s.in(spaces, look[:1], network, pool))...)
	return s.free[key]
}

// A freeKey is equal for all who have the same part of a pool left.
type freeKey struct {
	space    Network
	pool     string
	autoMode bool
}

func (s Spaces) freeKey(network Network, pool ipam.Pool) freeKey {
	if s.all {
		return freeKey{pool: pool.String()}
	}
	return freeKey{space: network.space(), pool: pool.String()}
}
