package plan

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	"function-gke/internal/apply"
	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/words"
)

// A range that GCP hasn't taken may still move. A retry with the old one may be under way, and may succeed. So the
// write that moves it also forbids updates and goes on holding the old range, and the first status has the last word.

func (k *keeper) hasLeaver(block gke.WholeBlock) bool {
	return slices.ContainsFunc(k.leavers, func(slot gke.Slot) bool { return slices.Contains(block.Choices, slot.Field) })
}

// holdBackBlocks keeps the rest of an edit to a block out until its range is reserved. A retry would otherwise create half of what the author asks for.
func (k *keeper) holdBackBlocks() {
	for _, block := range k.Spec.Kind.WholeBlocks() {
		if k.hasLeaver(block) {
			k.HoldBack(block.Field)
		}
	}
}

// reopened returns the write as it would be with the author's values in the slots that are to leave.
func (k *keeper) reopened(authors, withEdits *gke.Resource) *apply.Intent {
	edit := k.Fork()
	edit.Spec = cmp.Or(k.reservation.spec, k.Spec).Copy()
	edit.PutSecondaries(withEdits)
	for _, slot := range k.leavers {
		edit.PutRangeOf(authors, slot)
		// An earlier step may only repeat the drawn range, which then asks for its size.
		switch {
		case authors.SpecSlotText(slot) == "", authors.SpecSlotText(slot) != k.Existing.SpecSlotText(slot):
		case k.isUnwanted(slot):
			edit.PutRange(slot, "")
		default:
			edit.PutRange(slot, "/"+strconv.Itoa(k.existingRange(slot).Bits()))
		}
	}
	return &edit
}

// findRedraw asks for new ranges in the slots that are to leave, as for a new resource. If the resource is to move to another network too, the two are one edit.
func (k *keeper) findRedraw(edit *apply.Intent) {
	r := reservation{purpose: toRedraw, record: cmp.Or(k.reservation.record, k.Record), spec: edit.Spec}
	a := k.newAsker(k.Subject, &life.Report{}, r.spec)
	a.place = r.record
	a.checkSecondaryNames()
	for _, slot := range k.leavers {
		before := len(a.demands)
		a.ask(slot)
		if slices.Contains(a.omitted, slot) {
			edit.PutRange(slot, "")
		}
		if len(a.demands) > before || a.Awaits(life.ForUnseen) || r.spec.SpecSlotText(slot) != k.Existing.SpecSlotText(slot) {
			r.slots = append(r.slots, slot)
		}
	}
	staying := slices.DeleteFunc(k.Spec.Ranges(), func(held gke.Range) bool { return slices.Contains(k.leavers, held.Slot) })
	for i := range a.demands {
		a.checkAgainstOwn(&a.demands[i], staying)
	}
	k.Warnings, k.Waits = append(k.Warnings, a.Warnings...), append(k.Waits, a.Waits...)
	if len(r.slots) == 0 && !a.IsRefused() {
		return
	}
	k.holdBackBlocks()
	if a.IsRefused() {
		k.stall(a.Refusals)
		k.reservation, k.wantsRanges = reservation{}, false // A move to another network waits too.
		return
	}
	r.own = k.toAvoid(staying)
	r.demands = slices.Concat(a.demands, slices.DeleteFunc(k.reservation.demands, func(dm demand) bool { return slices.Contains(r.slots, dm.slot) }))
	k.askToReserve(r)
}

// stall turns the refusals of a redraw into what the condition says. The resource stays bound, with the ranges that it has.
func (d *draft) stall(refusals []life.Finding) {
	for _, refusal := range refusals {
		d.Stall(refusal.Reason, "its create has failed, and its ranges can't move yet: %s", refusal.Text)
	}
}

// redrawn returns the draft as it is once its edit is bound.
func (d *draft) redrawn(o outcome) *draft {
	next := &draft{Intent: d.Fork()}
	next.Spec = d.reservation.spec.Copy()
	for _, slot := range d.reservation.slots {
		next.Choose(slot, false)
		next.Former = append(next.Former, gke.FormerRange{Slot: slot, Prefix: d.existingRange(slot)})
		at := slices.IndexFunc(o.demands, func(dm demand) bool { return dm.slot == slot })
		if at >= 0 && !o.demands[at].IsPin() {
			next.putDrawn(o.demands[at], o.Ranges[at])
		}
		if !next.Spec.SpecHas(slot.Field) {
			next.Remove(gke.ForProvider, slot.Field)
		}
		next.tellOfReplacement(slot, d.existingRange(slot))
	}
	for _, refusal := range d.Existing.Refusals() {
		next.waitForRetry(refusal)
	}
	return next
}

// tellOfReplacement adds the event for a slot that has another range now.
func (d *draft) tellOfReplacement(slot gke.Slot, old netip.Prefix) {
	path, now := d.Spec.FullSlotPath(slot), cmp.Or(d.Spec.SpecSlotText(slot), "GCP's own choice")
	news := fmt.Sprintf("its create has failed, so %s can be %s", path, now)
	switch {
	case slices.ContainsFunc(d.Refused, old.Overlaps):
		news = fmt.Sprintf("GCP refused %s in %s, and %s replaces it", old, path, now)
	case old.IsValid():
		news = fmt.Sprintf("GCP hasn't taken %s in %s, and %s replaces it", old, path, now)
	}
	d.News = append(d.News, life.Finding{Reason: life.ReasonAllocated, Text: news})
}

// moveBack gives a slot what GCP has, as a create that began before the slot moved has succeeded.
func (k *keeper) moveBack(slot gke.Slot) {
	k.PutActual(slot, k.Actual(slot))
	k.Change(true, "took %s back to %s, as GCP has the resource that way", k.Spec.FullSlotPath(slot), words.Quote(k.Actual(slot)))
}
