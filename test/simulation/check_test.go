package simulation

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
)

// The violations.
var (
	errOverlap    = errors.New("ranges overlap")
	errChanged    = errors.New("a bound resource changed")
	errNotAsAsked = errors.New("a resource bound to what wasn't asked for")
	errNoRest     = errors.New("the world doesn't come to rest")
	errStarved    = errors.New("a resource fits, but isn't bound")
	errMisleading = errors.New("the condition is wrong")
)

func (w *world) failf(violation error, format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("%w: %s", violation, fmt.Sprintf(format, args...))
	}
}

// checkWrite holds an object to the promises from the moment it is unpaused, as
// a provider could act on it at any time from then on.
func (w *world) checkWrite(asked wish, before, after *object) {
	wasBound := before != nil && !before.paused
	switch {
	case wasBound && (after.paused || after.ranges != before.ranges):
		w.failf(errChanged, "%s became %s", before, after)
	case after.paused:
		return
	case !wasBound && (!asked.isMetBy(after) || !w.isInPools(asked, after.ranges)):
		w.failf(errNotAsAsked, "%s, for %v", after, asked)
	case slices.ContainsFunc(w.reserved, after.ranges.overlap):
		w.failf(errOverlap, "%s and the reserved %v", after, w.reserved)
	}
	for _, other := range w.api.all() {
		if other != after && !other.paused && other.inNetwork() == after.inNetwork() && other.ranges.overlapAny(after.ranges) {
			w.failf(errOverlap, "%s and %s", after, other)
		}
	}
}

func (w *world) isInPools(asked wish, got ranges) bool {
	for u, size := range asked.sizes {
		if size != 0 && !asked.pins[u].IsValid() && !slices.Contains(w.blocks(use(u), size), got[u]) {
			return false
		}
	}
	return true
}

// blocks lists every aligned block of a size in a pool, in the order of drawing.
func (s scenario) blocks(u use, size int) []netip.Prefix {
	var blocks []netip.Prefix
	for _, cidr := range s.pools[u] {
		for n := 0; size >= cidr.Bits() && n < 1<<(size-cidr.Bits()); n++ {
			blocks = append(blocks, nthBlock(cidr, size, n))
		}
	}
	return blocks
}

// checkAllThatFitAreBound judges a world that has come to rest.
func (w *world) checkAllThatFitAreBound() {
	holders := w.lastingHolders()
	for _, c := range w.composites {
		if !c.isActive() {
			continue
		}
		resources := w.resources(c)
		isBound := func(o *object) bool { return o != nil && !o.paused }
		if allBound := !slices.ContainsFunc(resources, func(o *object) bool { return !isBound(o) }); c.condition.True != allBound {
			w.failf(errMisleading, "%s has %v, and says %+v", c.name, resources, c.condition)
		}

		// A composite that has nothing yet is created whole or not at all.
		isNew := !slices.ContainsFunc(w.api.all(), func(o *object) bool { return o.owner == c })
		for part, o := range resources {
			wishes := c.wishes[part : part+1]
			if isNew {
				wishes = c.wishes
			}
			switch {
			case isBound(o):
			case w.fit(wishes, slices.DeleteFunc(slices.Clone(holders), func(h *object) bool { return h == o })):
				w.failf(errStarved, "%s of %s wants %v beside %v, and says %q", partNames[part], c.name, wishes, holders, c.condition.Message)
			default:
				w.count(noRoomAtRest)
			}
		}
	}
}

// lastingHolders lists the objects whose ranges no one else can hope for: those
// that are bound, proposals that no one will look at again, and proposals that
// wait for one of those. Other proposals excuse nothing, so a deadlock shows.
func (w *world) lastingHolders() snapshot {
	all := w.api.all()
	isAbandoned := func(o *object) bool {
		return o.state == proposed && (o.owner.abandoned || w.resources(o.owner)[o.part] != o)
	}
	return slices.DeleteFunc(slices.Clone(all), func(o *object) bool {
		return o.paused && !slices.ContainsFunc(all, func(other *object) bool {
			return o.state == proposed && isAbandoned(other) && other.network == o.network && other.ranges.overlapAny(o.ranges)
		})
	})
}

// fit reports whether all the wishes can be met beside the holders. It tries
// every block: pins first, then the lowest for each wish in turn.
func (s scenario) fit(wishes []wish, holders snapshot) bool {
	taken := map[string][]netip.Prefix{}
	for _, h := range holders {
		taken[h.inNetwork()] = append(taken[h.inNetwork()], h.ranges[:]...)
	}
	takeFirst := func(network string, candidates ...netip.Prefix) bool {
		for _, block := range candidates {
			if !slices.ContainsFunc(taken[network], block.Overlaps) && !slices.ContainsFunc(s.reserved, block.Overlaps) {
				taken[network] = append(taken[network], block)
				return true
			}
		}
		return false
	}

	for _, w := range wishes {
		for _, pin := range w.pins {
			if pin.IsValid() && !takeFirst(w.network, pin) {
				return false
			}
		}
	}
	for _, w := range wishes {
		for u, size := range w.sizes {
			if size != 0 && !w.pins[u].IsValid() && !takeFirst(w.network, s.blocks(use(u), size)...) {
				return false
			}
		}
	}
	return true
}
