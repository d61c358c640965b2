package reserve

import (
	"cmp"
	"net/netip"
	"slices"

	"function-gke/internal/ipam"
)

// picksOfOlderMovers returns the blocks that older proposals will take from the
// pools of the ranges that are missing. Leaving those to them puts this
// resource on the free block of its rank, whatever their sizes.
func (s Situation) picksOfOlderMovers(ranges, taken []netip.Prefix) []netip.Prefix {
	movers := s.olderMovers()
	var picks []netip.Prefix
	var done []ipam.Pool
	for i, demand := range s.Demands {
		if ranges[i].IsValid() || slices.ContainsFunc(done, func(p ipam.Pool) bool { return slices.Equal(p, demand.Pool) }) {
			continue
		}
		done = append(done, demand.Pool)
		free := demand.Free.Without(taken...)
		for _, mover := range movers {
			if !demand.Pool.Contains(mover.Prefix) {
				continue
			}
			block, found := demand.Pool.Search(free, mover.Prefix.Bits(), demand.startOf(mover))
			if found {
				picks = append(picks, block)
				free = free.Without(block)
			}
		}
	}
	return picks
}

// startOf returns where a rival in the demand's pool will search from. By name, it found nothing free between its own start
// and the block that it has, so it will go on from that block. A wrong guess only costs a round.
func (d Demand) startOf(mover Holding) uint64 {
	if !d.ByName {
		return 0
	}
	return d.Pool.StartAt(mover.Prefix)
}

// olderMovers lists the older automatic ranges that must move too, oldest first.
func (s Situation) olderMovers() []Holding {
	movers := filter(s.Holdings, func(held Holding) bool {
		return held.Standing == Older && held.Drawn && !held.Decided && slices.ContainsFunc(s.Holdings, held.yieldsTo)
	})
	slices.SortFunc(movers, func(a, b Holding) int { return cmp.Or(a.Holder-b.Holder, a.Prefix.Compare(b.Prefix)) })
	return slices.CompactFunc(movers, func(a, b Holding) bool { return a.Holder == b.Holder && a.Prefix == b.Prefix })
}

func (h Holding) yieldsTo(other Holding) bool {
	outranked := !other.Drawn || other.Standing == Older && other.Holder < h.Holder
	return outranked && other.Holder != h.Holder && other.Prefix.Overlaps(h.Prefix)
}
