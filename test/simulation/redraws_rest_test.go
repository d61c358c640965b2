package simulation

import (
	"net/netip"
	"slices"
)

const (
	// mostRefusals is the refusal at which the function gives up.
	mostRefusals  = 20
	reasonRefused = "RefusedByGCP"
)

// checkRedrawn judges a bound object in a world at rest. Any unseen range that is left is there for good.
func (w *world) checkRedrawn(c *composite, asked wish, o *object, others []hold) {
	if !w.refusing {
		return
	}
	w.checkRecords(o)
	named := o.lastOperation.failure.named[0]
	if o.isSaidRefused() && named.IsValid() && !slices.Contains(o.refused, named) {
		w.failf(errNotRecorded, "%s, and %s says %q", o, c.name, c.condition.Message)
	}
	if o.status != nil && !o.isSaidRefused() {
		w.checkSettled(c, o)
		return
	}

	moving, isMoving := w.mustMove(asked, o)
	switch {
	case !isMoving && o.isSaidRefused():
		w.count(refusedAtRest)
		w.checkRefusedReason(c, o)
	case !isMoving, len(o.refused) >= mostRefusals:
	case w.fit([]wish{moving}, others):
		w.failf(errNotRedrawn, "%s, for %v, beside %v. %s says %q", o, asked, others, c.name, c.condition.Message)
	default:
		w.count(redrawKeptOut)
	}
}

// checkRecords keeps the annotations honest, as what they list excuses others at rest.
func (w *world) checkRecords(o *object) {
	for _, prefix := range o.refused {
		if !slices.ContainsFunc(o.past.named, func(named [2]netip.Prefix) bool { return slices.Contains(named[:], prefix) }) {
			w.failf(errFalseRecord, "%s, after the refusals %v", o, o.past.named)
		}
	}
	for _, prefix := range o.former {
		_, wasInSpec := o.past.wasPinned[prefix]
		if !wasInSpec {
			w.failf(errFalseRecord, "%s never had %s", o, prefix)
		}
	}
}

func (w *world) checkSettled(c *composite, o *object) {
	made := w.cloud.made.get(o.name)
	for u, prefix := range o.ranges {
		isUnsent := o.isStranded() && extends(o.kind, use(u), made.ranges[u], prefix)
		if prefix != made.ranges[u] && !isUnsent {
			w.failf(errAstray, "%s, for %s. %s says %q", o, made, c.name, c.condition.Message)
		}
	}
	// checkGrown judges a replacement that stays pending.
	if o.hasFormer() && !o.isStranded() && !o.pending {
		w.failf(errFormerStays, "%s, and %s says %q", o, c.name, c.condition.Message)
	}
}

// mustMove returns what an object whose last operation has failed needs room for, and whether any range of it is to move.
func (w *world) mustMove(asked wish, o *object) (moving wish, isMoving bool) {
	moving.place = asked.place
	if o.status != nil {
		moving.place = o.status.place
	}
	for u, from := range o.ranges {
		pin := asked.pins[u]
		if pin == from && !o.past.wasPinned[from] {
			pin = netip.Prefix{} // A pin on the very range that was drawn looks like a repeat.
		}
		isRefused := !pin.IsValid() && slices.ContainsFunc(o.refused, from.Overlaps)
		switch {
		case asked.sizes[u] == 0, o.status != nil && (o.status.ranges[u].IsValid() || !from.IsValid()):
		case isRefused, asked.edits(o, use(u)):
			moving.sizes[u], moving.pins[u], isMoving = asked.sizes[u], pin, true
		case o.status == nil && asked.place != o.place:
			// It keeps its size if it is free there, and is otherwise drawn in the size that is asked for.
			moving.sizes[u], moving.pins[u], isMoving = min(asked.sizes[u], from.Bits()), pin, true
		}
	}
	return moving, isMoving
}

// edits reports whether the author asks for another range than an object has for one use.
func (w wish) edits(o *object, u use) bool {
	from, pin := o.ranges[u], w.pins[u]
	switch {
	case !from.IsValid():
		return w.sizes[u] != 0 && o.status == nil
	case pin.IsValid():
		return pin != from
	}
	// For the pool's own size the author writes nothing, which any drawn range satisfies.
	return o.past.wasPinned[from] || w.sizes[u] != from.Bits() && w.sizes[u] != firstBlocks[u].Bits()
}

// editsFailed reports whether the author has edited a range of a failed create.
func (w wish) editsFailed(o *object) bool {
	return o.hasFailedCreate() && slices.ContainsFunc([]use{master, nodes, pods, services}, func(u use) bool { return w.edits(o, u) })
}

// mayStall reports an edit that is yet to land after a failure. The condition may say why, and checkRedrawn judges whether it has room.
func (c *composite) mayStall(resources []*object) bool {
	for part, o := range resources {
		asked := c.wishes[part]
		switch {
		case o == nil:
		case asked.editsFailed(o), o.hasFailedCreate() && asked.place != o.place, o.isStranded() && o.hasFormer():
			return true
		}
	}
	return false
}

// checkRefusedReason is for a refusal that only the author can answer. Another resource's trouble may come first in the condition.
func (w *world) checkRefusedReason(c *composite, o *object) {
	if len(c.wishes) == 1 && !o.pending && c.wishes[0].place == o.place && c.condition.Reason != reasonRefused {
		w.failf(errMisleading, "%s has %s, and says %+v", c.name, o, c.condition)
	}
}

// hasFormer counts a slot that had no CIDR too.
func (o *object) hasFormer() bool { return o.fields.text(annotationPath(annotationFormer)) != "" }

// recordedHolds lists an object's former ranges, which stand against all but itself, and its refused ones, which stand against every draw.
func (o *object) recordedHolds() (holds []hold) {
	places := append(slices.Clone(o.past.boundIn), o.place)
	if o.status != nil {
		places = []place{o.status.place}
	}
	only := func(prefix netip.Prefix) *object {
		return &object{name: o.name, reading: reading{ranges: ranges{prefix}}}
	}
	for _, in := range places {
		for _, prefix := range o.former {
			holds = append(holds, hold{of: only(prefix), in: in, yields: true}, hold{of: o, in: in, former: prefix})
		}
		for _, prefix := range o.refused {
			holds = append(holds, hold{of: only(prefix), in: in, yields: true})
		}
	}
	return holds
}
