package simulation

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
)

// The violations of a world whose cloud refuses ranges.
var (
	errNameReused   = errors.New("a provider may update a secondary range to another CIDR")
	errMovedInVain  = errors.New("a range moved without a reason")
	errDrawsRefused = errors.New("a draw lands on a range that is known to be refused")
	errFalseRecord  = errors.New("an annotation has a range that was never refused, or never in the spec")
	errNotRedrawn   = errors.New("a range that must move has room, but stays")
	errAstray       = errors.New("the spec doesn't agree with the cloud")
	errFormerStays  = errors.New("a former range is held for good")
	errNotRecorded  = errors.New("a refused range isn't recorded")
)

// readCIDRs reads the annotations refused and former.
func readCIDRs(annotation string) (found []netip.Prefix) {
	if annotation == "" {
		return nil
	}
	for item := range strings.SplitSeq(annotation, ",") {
		prefix, err := netip.ParsePrefix(item[strings.LastIndex(item, "=")+1:])
		if err == nil {
			found = append(found, prefix)
		}
	}
	return found
}

// checkRedraw judges a write to a bound object. It returns the earlier version with the moves that
// a failed operation accounts for, and checkWrite holds the rest to the promises of every world.
func (w *world) checkRedraw(asked wish, before, after *object) *object {
	if !w.refusing || before == nil || before.paused || after.paused {
		return before
	}
	w.checkNames(after)
	excused := *before
	for u := range uses {
		from, to := before.ranges[u], after.ranges[u]
		isMoved := before.hasFailedCreate() && from.IsValid() && !extends(before.kind, u, from, to)
		isMissing := before.status != nil && u > nodes && !before.status.ranges[u].IsValid()
		isGuarded := !before.policies.allow("Update")
		isWithdrawn := isMissing && !isGuarded && before.hasFailedUpdate() && !to.IsValid()
		// The guard has kept a listed range that the first status lacks from the cloud, so another in its place is a growth.
		if isMissing && isGuarded && from != to && to.IsValid() {
			excused.ranges[u] = netip.Prefix{}
		}
		if from == to || !isMoved && !isWithdrawn {
			continue
		}
		excused.ranges[u] = to
		if !w.mayLeave(asked, before, u) {
			w.failf(errMovedInVain, "%s became %s, for %v", before, after, asked)
		}
		if isMoved && !w.mayTake(asked, before, u, to) {
			w.failf(errNotAsAsked, "%s became %s, for %v", before, after, asked)
		}
	}
	return &excused
}

// mayLeave reports whether there is a reason for the range of one use to leave the spec.
func (w *world) mayLeave(asked wish, o *object, u use) bool {
	from := o.ranges[u]
	switch {
	case asked.edits(o, u):
		return true
	case o.past.wasPinned[from]:
		return false
	}
	isNamed := slices.ContainsFunc(o.past.named, func(named [2]netip.Prefix) bool { return named[0] == from })
	return isNamed || slices.ContainsFunc(w.reserved, from.Overlaps) || asked.place != o.place
}

// mayTake lets a pin on the very range that was drawn be drawn again, as that looks like a repeat.
func (w *world) mayTake(asked wish, o *object, u use, to netip.Prefix) bool {
	pin := asked.pins[u]
	if pin.IsValid() && (pin != o.ranges[u] || o.past.wasPinned[pin]) {
		return to == pin
	}
	return slices.Contains(w.blocks(u, asked.sizes[u]), to)
}

// checkNames looks for a name under which the cloud has, or may yet get, another CIDR than the spec's.
// To change that, a provider removes every secondary range of the subnet.
func (w *world) checkNames(o *object) {
	if o.kind != subnetwork || !o.policies.allow("Update") {
		return
	}
	for _, a := range []*asset{w.cloud.made.get(o.name), w.cloud.running(o.name)} {
		for _, u := range []use{pods, services} {
			if a != nil && a.ranges[u].IsValid() && o.ranges[u].IsValid() && a.ranges[u] != o.ranges[u] {
				w.failf(errNameReused, "%s, for %s", o, a)
			}
		}
	}
}

// rememberRanges notes who chose each range that a write has brought into the spec.
func (o *object) rememberRanges(asked wish, before *object) {
	if o.past.wasPinned == nil {
		o.past.wasPinned = map[netip.Prefix]bool{}
	}
	for u, prefix := range o.ranges {
		switch {
		case before == nil || before.paused:
			o.past.wasPinned[prefix] = o.pins[u] == prefix
		case before.ranges[u] != prefix:
			o.past.wasPinned[prefix] = asked.pins[u] == prefix
		// A draw may come out as the same range. One that was drawn before stays so, as a pin on it looks like a repeat.
		case slices.Contains(o.former, prefix) && !slices.Contains(before.former, prefix):
			o.past.wasPinned[prefix] = o.past.wasPinned[prefix] && asked.pins[u] == prefix
		}
	}
}

// knownRefusals returns all that an object and its earlier versions have recorded as refused in its network.
func (o *object) knownRefusals(earlier *object) []netip.Prefix {
	if earlier == nil || earlier.place != o.place {
		return o.refused
	}
	known := slices.Clone(earlier.everRefused)
	for _, prefix := range o.refused {
		if !slices.Contains(known, prefix) {
			known = append(known, prefix)
		}
	}
	return known
}

// checkAnswer is checkDecision for a world whose cloud refuses ranges.
func (w *world) checkAnswer(r *reconcile, next write, shown snapshot) {
	observed := r.observed[next.object.part]
	if observed != nil && !observed.isDeleting() && observed.isSaidRefused() && r.result.Condition.True {
		w.failf(errMisleading, "%s is shown %s, and says %+v", r.of.name, observed, r.result.Condition)
	}

	asked := r.read.wishes[next.object.part]
	if next.basis != nil {
		shown = append(shown.without(next.basis.name), next.basis)
	}
	for _, drawn := range next.draws(asked) {
		for _, o := range shown {
			if !o.isSurelyIn(asked.place) || !next.isSurelyIn(asked.place) || o.isDeleting() {
				continue
			}
			w.countIf(o != next.basis && len(o.everRefused) > 0, drawsBesideRefused)
			if slices.ContainsFunc(o.everRefused, drawn.Overlaps) {
				w.failf(errDrawsRefused, "%s draws %s, though it is shown %s, which has recorded %v", r.of.name, drawn, o, o.everRefused)
			}
		}
	}
}

func (o *object) isSurelyIn(in place) bool {
	return o.place == in && !o.isStranded()
}

func (next write) isSurelyIn(in place) bool {
	return next.object.place == in && (next.basis == nil || next.basis.status == nil || next.basis.isSurelyIn(in))
}

// draws lists the ranges that a write proposes or announces for the first time, but for pins.
func (next write) draws(asked wish) (found []netip.Prefix) {
	var had reading
	if next.basis != nil && next.basis.state != blocked {
		had = next.basis.reading
	}
	now := next.object.announced
	if next.object.state == proposed {
		now = next.object.ranges
	}
	for u, prefix := range now {
		if prefix.IsValid() && prefix != asked.pins[u] && prefix != had.ranges[u] && prefix != had.announced[u] {
			found = append(found, prefix)
		}
	}
	return found
}
