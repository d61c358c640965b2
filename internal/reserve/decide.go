package reserve

import (
	"net/netip"
	"slices"
)

// Decide applies the first row of the reservation table that fits.
func Decide(s Situation) Decision {
	switch {
	case s.Stage == Proposed && s.Immediate:
		if found := s.overlaps(s.Proposal); len(found.certain) == 0 {
			return Decision{Action: Bind, Ranges: s.Proposal, Doubts: found.doubts}
		}
		return s.draw()
	case s.Stage != Proposed:
		return s.draw()
	case !s.Seen:
		return Decision{Action: Repeat, Ranges: s.Proposal}
	}
	return s.contend()
}

// draw decides for a resource that holds nothing.
func (s Situation) draw() Decision {
	ranges := make([]netip.Prefix, len(s.Demands))
	for i, demand := range s.Demands {
		ranges[i] = demand.Pin
	}
	found := s.overlaps(ranges)

	// A drawn proposal will move, and against another's pin age decides, so a pin is
	// proposed beside them. Immediate has no second look, and Blocked has already lost to that pin.
	conflicts := filter(found.certain, func(o Overlap) bool {
		held := s.Holdings[o.Holding]
		return held.Standing == Firm || s.Immediate || !held.Drawn && (held.Sibling || s.Stage == Blocked)
	})
	shortages := s.fill(ranges, s.taken(ranges))
	if len(conflicts) > 0 || len(shortages) > 0 {
		return Decision{Action: Block, Conflicts: conflicts, Shortages: shortages}
	}
	if s.Immediate {
		return Decision{Action: Bind, Ranges: ranges, Doubts: found.doubts}
	}
	return Decision{Action: Propose, Ranges: ranges, Doubts: found.doubts}
}

// contend decides for a proposal that the view holds.
func (s Situation) contend() Decision {
	found := s.overlaps(s.Proposal)
	same := Decision{Action: Repeat, Ranges: s.Proposal, Awaited: found.certain, Doubts: found.doubts}
	if s.Unresolved {
		// Once the reference resolves, each doubt will be a conflict or nothing.
		same.Awaited, same.Doubts = slices.Concat(found.certain, found.doubts), nil
	}
	if len(same.Awaited) == 0 {
		return Decision{Action: Bind, Ranges: s.Proposal, Doubts: found.doubts}
	}

	lost := filter(found.certain, s.loses)
	if conflicts := filter(lost, s.isPin); len(conflicts) > 0 {
		return Decision{Action: Block, Conflicts: conflicts}
	}

	contested := filter(found.certain, func(o Overlap) bool { return !s.isPin(o) })
	if len(contested) == 0 || len(lost) == 0 && !s.WaitedOut {
		return same
	}
	ranges := slices.Clone(s.Proposal)
	for _, o := range contested {
		ranges[o.Demand] = netip.Prefix{}
	}
	taken := s.taken(s.Proposal)

	if len(lost) == 0 {
		// The younger proposal seems abandoned. With nowhere to go, keep waiting.
		if len(s.fill(ranges, taken)) > 0 {
			return same
		}
	} else if shortages := s.fill(ranges, append(taken, s.picksOfOlderMovers(ranges, taken)...)); len(shortages) > 0 {
		// A younger pin's holder may itself be losing to this one. If both blocked, both would propose again.
		if len(lost) < len(found.certain) && !s.WaitedOut && len(filter(lost, s.isWithYounger)) == len(lost) {
			return same
		}
		return Decision{Action: Block, Shortages: shortages}
	}
	return Decision{Action: Propose, Ranges: ranges, Doubts: same.Doubts}
}

func (s Situation) isWithYounger(o Overlap) bool { return s.Holdings[o.Holding].Standing == Younger }

// loses reports whether it is this resource's range that must give way.
func (s Situation) loses(o Overlap) bool {
	held := s.Holdings[o.Holding]
	if isProposal := held.Standing == Older || held.Standing == Younger; isProposal && held.Drawn == s.isPin(o) {
		return !held.Drawn // Just one of the two is a pin.
	}
	return held.Standing != Younger
}

type overlaps struct{ certain, doubts []Overlap }

// overlaps finds the holdings on these ranges. An automatic range keeps clear of
// all of them, while a pin is given the benefit of the doubt.
func (s Situation) overlaps(ranges []netip.Prefix) overlaps {
	var found overlaps
	for d, prefix := range ranges {
		isPin := s.Demands[d].IsPin() && !s.Demands[d].Strict
		for h, held := range s.Holdings {
			switch {
			case !held.Prefix.Overlaps(prefix):
			case isPin && (held.Standing == Avoided || slices.Contains(held.Excuses, d)):
			case isPin && held.Unsure:
				found.doubts = append(found.doubts, Overlap{d, h})
			default:
				found.certain = append(found.certain, Overlap{d, h})
			}
		}
	}
	return found
}

func (s Situation) isPin(o Overlap) bool { return s.Demands[o.Demand].IsPin() }

func (s Situation) taken(own []netip.Prefix) []netip.Prefix {
	taken := filter(own, netip.Prefix.IsValid)
	for _, held := range s.Holdings {
		taken = append(taken, held.Prefix)
	}
	return taken
}

// fill gives each demand that has no range the first free block of its pool, from its start on.
func (s Situation) fill(ranges, taken []netip.Prefix) []Shortage {
	var shortages []Shortage
	taken = slices.Concat(taken, s.Picked)
	for i, demand := range s.Demands {
		if ranges[i].IsValid() {
			continue
		}
		free := demand.Free.Without(taken...)
		block, found := demand.Pool.Search(free, demand.Size, demand.Start)
		if !found {
			shortages = append(shortages, Shortage{Demand: i, Free: free})
			continue
		}
		ranges[i] = block
		taken = append(taken, block)
	}
	return shortages
}

// filter returns a new slice.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
