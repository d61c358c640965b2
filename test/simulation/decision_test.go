package simulation

import (
	"slices"
	"strconv"
	"strings"

	"function-gke/internal/life"
	"function-gke/internal/plan"
)

// checkDecision judges an answer by what the function was shown, whether or not it lands.
func (w *world) checkDecision(r *reconcile, next write, shown snapshot) {
	was, now, asked := next.basis, &next.object, r.read.wishes[next.object.part]
	// Spelling out the provider config's project moves nothing, which a status in the fleet can show.
	moves := was != nil && was.pending && was.status == nil && was.place.actual() != now.place.actual() && asked.place == now.place
	binds := !now.paused && now.ranges != ranges{} && (was == nil || was.paused && !was.touched || moves)
	if r.cloudIsDown && (binds && !asked.adopts || was != nil && hasGrown(was, now)) {
		w.failf(errBoundBlind, "%s", now)
	}
	if w.refusing {
		w.checkAnswer(r, next, shown)
	}
	isRefused := now.state == blocked && slices.ContainsFunc(r.result.Events, func(e plan.Event) bool {
		return e.Reason == life.ReasonRangeConflict && strings.HasSuffix(e.Subject, strconv.Quote(r.read.partName(now.part)))
	})
	if (isRefused || now.state == blocked && asked.host == nil) && !r.result.IsPartial && (was == nil || !was.isDeleting()) && asked.isAllPinned(now.pins) && w.meetsOnlyAutomatic(r, next, shown) {
		w.failf(errPinLost, "%s wants %v beside %v, and says %q", r.of.name, asked, shown, r.result.Condition.Message)
	}
}

// meetsOnlyAutomatic reports whether all that stands against an object's pins, in any
// network, is automatic ranges that are still proposals.
func (w *world) meetsOnlyAutomatic(r *reconcile, next write, shown snapshot) bool {
	o := &next.object
	meets := func(a *asset) bool { return a.ranges.overlapAny(o.pins) }
	if slices.ContainsFunc(w.reserved, o.pins.overlap) || slices.ContainsFunc(r.subnets, meets) {
		return false
	}
	for part, sibling := range r.read.wishes {
		if part != o.part && sibling.pins.overlapAny(o.pins) {
			return false
		}
	}
	seen := slices.DeleteFunc(slices.Concat(shown, r.observed), func(rival *object) bool { return rival == nil })
	if slices.ContainsFunc(seen, func(rival *object) bool {
		return rival.announcedPins.overlapAny(o.pins) || slices.ContainsFunc(rival.former, o.pins.overlap)
	}) {
		return false
	}
	rivals := slices.DeleteFunc(seen, func(rival *object) bool {
		return next.basis != nil && rival.uid == next.basis.uid || rival.state == blocked || !rival.ranges.overlapAny(o.pins) && !rival.announced.overlapAny(o.pins)
	})
	return len(rivals) > 0 && !slices.ContainsFunc(rivals, func(rival *object) bool {
		return rival.ranges.overlapAny(o.pins) && (!rival.paused || rival.isDeleting() || rival.pins.overlapAny(o.pins))
	})
}
