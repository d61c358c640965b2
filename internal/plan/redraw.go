package plan

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/words"
)

// A range that GCP hasn't taken may still move. A retry with the old one may be under way, and may succeed. So the
// write that moves it also forbids updates and goes on holding the old range, and the first status has the last word.

// whyFixed returns "" if a range may leave its slot once GCP has turned the request down.
func (d *draft) whyFixed() string {
	switch {
	case d.Existing.Deleting:
		return "it is being deleted"
	case !d.For.Caller.Reconciles:
		return "no later reconcile would check it"
	case d.Authored.Kind.Family.Legacy:
		return "its provider can't be kept from updating it"
	case !d.CanWait():
		return "reservation is Immediate"
	case !d.Existing.HasStatus() && d.For.Input.Imports != v1beta1.ImportModeGuard:
		return "imports is Ignore"
	}
	return ""
}

// isTurnedDown reports whether the last request for a slot's range has failed, so that the range may leave.
func (k *keeper) isTurnedDown(slot gke.Slot) bool {
	hasFailed := k.Phase == life.Failed || k.Existing.HasFailedUpdate() && k.Existing.IsMissingInGCP(slot)
	return hasFailed && k.whyFixed() == ""
}

// mustLeave reports whether the range in a slot is to give way, as GCP hasn't taken it. asked is the author's value, if the author lists the slot.
func (k *keeper) mustLeave(slot gke.Slot, asked string, isListed bool) bool {
	switch {
	case !k.isTurnedDown(slot):
		return false
	case slot.IsSecondary() && !k.existingRange(slot).IsValid():
		return false // It is a growth.
	case isListed && k.isEdited(slot, asked):
		return true
	}
	return k.Existing.WasChosen(slot) && k.isUnfit(slot)
}

// isEdited reports whether the author asks for something else than a slot has.
func (k *keeper) isEdited(slot gke.Slot, asked string) bool {
	size, isSize := ipam.ParseSize(asked)
	switch {
	case asked == k.Existing.SpecSlotText(slot):
		return false
	case !k.Existing.WasChosen(slot):
		return asked != "" || !k.Existing.IsLateInitialized(slot.Field)
	case isSize:
		return size != k.existingRange(slot).Bits()
	}
	return asked != ""
}

// isUnfit reports whether a drawn range can't stay where it is.
func (k *keeper) isUnfit(slot gke.Slot) bool {
	prefix := k.existingRange(slot)
	switch {
	case !prefix.IsValid():
		return false
	case !k.ruleFor(slot).AppliesTo(k.Spec), len(k.rivalsOf(slot)) > 0:
		return true
	case k.MovesTo != nil:
		// Only the new network counts. An overlap with a proposal there settles by the usual steps.
		isFirm := func(h *fleet.Holding) bool { return !mayMove(h) }
		return k.otherPool(k.draft, slot, prefix) != nil || slices.ContainsFunc(k.ledger.Taken().Against(k.MovesTo, prefix), isFirm)
	case k.Refused.Count() < mostRefusals && slices.ContainsFunc(k.Refused, prefix.Overlaps):
		return true
	}
	return slices.ContainsFunc(k.ledger.Taken().Against(k.Record, prefix), (*fleet.Holding).IsInputs)
}

// leave has a running Subnetwork's range withdrawn. For any other, findRedraw goes by what the author asks for.
func (k *keeper) leave(slot gke.Slot) {
	k.leavers = append(k.leavers, slot)
	switch {
	case k.Existing.HasStatus():
		k.withdraw(slot)
	case k.Spec.SpecSlotText(slot) == k.Existing.SpecSlotText(slot):
		// An earlier step only repeats the drawn range, which asks for its size.
		k.PutRange(slot, "/"+strconv.Itoa(k.existingRange(slot).Bits()))
	}
}

// findRedraw asks for new ranges in the slots that are to leave, as for a new resource. asked has the author's values
// in them. If the resource is to move to another network too, the two are one edit.
func (k *keeper) findRedraw(asked *gke.Resource) {
	edit := k.Fork()
	edit.Spec = cmp.Or(k.reservation.spec, k.Spec).Copy()
	r := reservation{purpose: toRedraw, record: cmp.Or(k.reservation.record, k.Record), spec: edit.Spec}
	a := k.newAsker(k.Subject, &life.Report{}, r.spec)
	a.place = r.record
	for _, slot := range k.leavers {
		edit.PutRangeOf(asked, slot)
	}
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
	if a.IsRefused() {
		k.stall(a.Refusals)
		return
	}
	if len(r.slots) == 0 {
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
	if len(d.Existing.Refusals()) > 0 {
		next.waitForRetry()
	}
	return next
}

// tellOfReplacement adds the event for a slot that has another range now.
func (d *draft) tellOfReplacement(slot gke.Slot, old netip.Prefix) {
	path, now := d.Spec.FullSlotPath(slot), cmp.Or(d.Spec.SpecSlotText(slot), "GCP's own choice")
	news := fmt.Sprintf("GCP hasn't taken it, so %s changes to %s", path, words.Word(now))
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
