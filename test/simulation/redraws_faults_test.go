package simulation

import (
	"math/rand/v2"
	"net/netip"
	"slices"
)

// addRefusalChances adds the faults of a world whose cloud refuses ranges.
func (s scenario) addRefusalChances(r *rand.Rand, chances map[event]float64) {
	// A refusal takes many steps to answer, and with all the usual faults it would seldom get that far.
	if r.IntN(3) > 0 {
		for _, fault := range faults {
			chances[fault.event] /= 5
		}
	}
	for _, fault := range []struct {
		event  event
		chance float64
	}{
		{unseenGone, 0.01},
		{unseenMade, 0.02},
		{formerWanted, 0.5},
		{endsInMove, 0.7},
		{operationHangs, 0.5},
		{failsOtherwise, 0.4},
		{callbackLost, 0.25},
		{observeLags, 0.97},
		{boundSizeEdit, 0.1},
		{pinRemoved, 0.5},
		{boundPinEdit, 0.15},
		{statusLost, 0.02},
	} {
		if r.IntN(2) == 0 {
			chances[fault.event] = fault.chance
		}
	}
	if r.IntN(4) > 0 {
		chances[retriesAtOnce], chances[retryHangs], chances[goneInMove] = 0.7, 0.98, 0.7
	}
	if r.IntN(4) > 0 {
		chances[remedyTaken] = 0.3
	}
	if s.growing {
		chances[rangeAdded] = 0.8
	}
	if s.noProject > 0 {
		delete(chances, boundPinEdit)
		delete(chances, remedyTaken)
		delete(chances, formerWanted)
	}
	if s.repeats {
		// The template would go on with the observed range.
		delete(chances, boundSizeEdit)
		delete(chances, pinRemoved)
	}
}

// editTouched changes a range that a provider has started on, mostly one that the cloud lacks. It reports whether it did.
func (w *world) editTouched(c *composite, part int, o *object) bool {
	edited := c.wishes[part]
	u := use(w.rand.IntN(int(uses)))
	refused := slices.Index(o.ranges[:], o.lastOperation.failure.refused)
	if o.isSaidRefused() && refused >= 0 && w.rand.IntN(2) == 0 {
		u = use(refused)
	}
	switch {
	case o.wouldShrinkUnseen(u):
		return false
	case o.isSaidRefused() && edited.pins[u].IsValid() && w.suffers(pinRemoved):
		edited.pins[u] = netip.Prefix{}
	case o.isSaidRefused() && int(u) == refused && w.suffers(remedyTaken):
		edited.pins[u] = nthBlock(firstBlocks[u], edited.sizes[u], 4+w.rand.IntN(8))
	case edited.sizes[u] == 0, o.status != nil && o.status.ranges[u].IsValid() && w.rand.IntN(8) > 0:
		return false
	case w.suffers(boundPinEdit):
		edited.sizes[u] = anySize(w.rand, u)
		edited.pins[u] = anyPin(w.rand, u, edited.sizes[u])
	case w.suffers(boundSizeEdit):
		edited.sizes[u], edited.pins[u] = anySize(w.rand, u), netip.Prefix{}
	default:
		return false
	}
	w.setWish(c, part, edited)
	return true
}

// loseStatus restores an object from a backup, which has the provider's annotations but no status.
func (w *world) loseStatus(o *object) {
	restored := *o
	restored.status, restored.conditions, o.past.lastFailure = nil, conditions{}, condition{}
	w.logf("restored without its status: %s", w.api.put(restored))
}

// raceMove brings about what seldom meets a move by chance: the retry that is under way succeeds, or a rival wants its range.
func (w *world) raceMove(before, after *object) {
	started := w.cloud.running(after.name)
	if started == nil || before == nil {
		return
	}
	for u, prefix := range started.ranges {
		if prefix != before.ranges[u] || prefix == after.ranges[u] {
			continue
		}
		w.count(movedInRetry)
		if w.suffers(goneInMove) {
			w.removeUnseen(func(x unseen) bool { return x.meets(started) })
		}
		if len(w.composites) < mostComposites && w.suffers(formerWanted) {
			rival := wish{kind: after.kind, place: started.place, sizes: after.owner.wishes[after.part].sizes}
			rival.sizes[u], rival.pins[u] = prefix.Bits(), prefix
			w.addComposite(rival)
		}
		if w.suffers(endsInMove) {
			w.endOperation(after, started)
			return
		}
	}
}
