package plan

import (
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
)

// mayGrow reports whether a stale write could take a range from a bound resource, which would then draw another.
func (k *keeper) mayGrow() bool {
	return k.Role() == gke.Subnetwork && (k.Chosen != "" || k.Existing.HasPending() || len(k.Former) > 0 || len(k.Refused) > 0 || k.HasSubnetworkPools())
}

// findGrowth asks for the ranges that a bound Subnetwork is to gain. withAdded has them, and the write doesn't.
func (k *keeper) findGrowth(withAdded *gke.Resource) {
	if k.Custody == life.Foreign || k.Existing.Deleting {
		return
	}
	a := k.newAsker(k.Subject, &life.Report{}, withAdded)
	if !a.checkSecondaryNames() {
		k.leaveOut(a.Refusals)
		return
	}
	// A range that is taken on has GCP's CIDR now, whatever the existing spec gave it.
	own := slices.Concat(slices.DeleteFunc(k.Existing.Ranges(), func(r gke.Range) bool { return slices.Contains(k.Unlisted, r.Slot) }), k.Spec.Ranges())
	for _, slot := range k.added {
		if why := k.whyNotYet(withAdded, slot); why != "" {
			k.Warn("%s is left as it is %s", withAdded.FullSlotPath(slot), why)
			continue
		}
		found := a.askToGrow(slot, own)
		k.Warnings, k.Waits = append(k.Warnings, found.Warnings...), append(k.Waits, found.Waits...)
		k.leaveOut(found.Refusals)
	}
	if len(a.demands) > 0 || k.Awaits(life.ForUnseen) && len(k.leavers) == 0 {
		k.askToReserve(reservation{purpose: toGrow, record: k.Record, spec: withAdded, demands: a.demands, slots: k.added, own: k.toAvoid(own)})
	}
}

// toAvoid lists what an edit's draws must keep off, as the resource's own holdings don't count against it.
func (k *keeper) toAvoid(own []gke.Range) []netip.Prefix {
	avoided := each(own, func(r gke.Range) netip.Prefix { return r.Prefix })
	if k.MovesTo != nil {
		return avoided // What GCP has refused is in the old network.
	}
	return append(avoided, k.Refused...)
}

// whyNotYet returns "" if a slot's growth may go ahead.
func (k *keeper) whyNotYet(withAdded *gke.Resource, slot gke.Slot) string {
	_, isPin := ipam.ParseLoosely(withAdded.SpecSlotText(slot))
	switch {
	case k.reservation.purpose == toMove:
		return "until its move to another network is through, or is taken back"
	case len(k.leavers) > 0:
		return "until its other ranges have moved" // A resource has one pending edit.
	case k.Phase == life.TakenOver && k.Confirms():
		return "until the Subnetwork has been taken over"
	case slices.ContainsFunc(k.Existing.HeldIn(), func(name gke.Name) bool { return name != k.ledger.NetworkOf(k.Record).InGCP() }):
		return "until the status shows which network the Subnetwork is in" // A create may be under way in an earlier one.
	case k.mayBeAdding(slot):
		return "until its provider has added the range that it has now, or has failed to"
	case isPin:
		return ""
	case !k.Authored.MayUpdate() && (k.Existing.HasStatus() || !k.Authored.MayCreate()):
		return "while its management policies lack Update"
	case k.Caller.Reconciles && (k.IsGuarded() || k.MayExist(life.HasName)):
		return "until the status shows which ranges the Subnetwork has" // An import may have one of that name, and a draw would replace it.
	}
	return ""
}

// askToGrow adds a slot's demand unless that is refused. Its report is the slot's alone, as one range doesn't hold up the others.
func (a *asker) askToGrow(slot gke.Slot, own []gke.Range) *life.Report {
	before := len(a.demands)
	a.Report = &life.Report{}
	a.ask(slot)
	switch {
	case a.IsRefused():
	case len(a.demands) > before:
		a.checkAgainstOwn(&a.demands[before], own)
	case !a.Awaits(life.ForUnseen):
		a.refuse("%s is a bare size beside a reservedInternalRange; remove it, or write a full CIDR", a.spec.FullSlotPath(slot))
	}
	if a.IsRefused() {
		a.demands = a.demands[:before]
	}
	return a.Report
}

// checkAgainstOwn refuses a pin on another range of the same Subnetwork. What a range covers already is in no one's way when it grows.
func (a *asker) checkAgainstOwn(dm *demand, own []gke.Range) {
	for _, r := range own {
		switch {
		case !r.Prefix.Overlaps(dm.Pin):
		case r.Slot != dm.slot:
			a.Refuse(life.ReasonRangeConflict, "%s is %s, which overlaps its own %s in %s; pin a free range", a.spec.FullSlotPath(dm.slot), dm.Pin, r.Prefix, a.spec.SlotPath(r.Slot))
			return
		case !r.Slot.IsSecondary():
			dm.grows = r.Prefix
		}
	}
}

// leaveOut turns the refusals of a growth into warnings, as the resource goes on running.
func (d *draft) leaveOut(refusals []life.Finding) {
	for _, refusal := range refusals {
		d.Warn("%s (until then that change is left out)", refusal.Text)
		d.lost = append(d.lost, refusal.Reason)
	}
}

// grow ends the reservation of a growth. A range that loses is left out with a warning, and the others try again without it.
func (rs *reserver) grow(d *draft) {
	for r := d.reservation; len(r.demands) > 0; {
		o := rs.tryGrowth(d, r)
		if o.Action == reserve.Block {
			d.leaveOut(o.report.Refusals)
			d.exhausted = append(d.exhausted, o.exhaustedPools()...)
			r.demands = o.withoutLost()
			continue
		}
		d.AddReport(o.report)
		grown := d.grown(o)
		rs.taken.Add(rs.ledger.HoldingsOf(d.Record, grown.Spec, gke.Bound, grown.Chosen))
		if o.Action == reserve.Bind {
			d.Intent = grown.Intent
		} else {
			d.announce(o)
		}
		d.drawn = o.demands
		return
	}
}

// tryGrowth gives up an announced range only if it loses as a proposal. Beside an unannounced one it is taken for new, and so
// loses even to a younger rival. Two such rivals would both drop what they have announced, take the other range, and meet again.
func (rs *reserver) tryGrowth(d *draft, r reservation) outcome {
	whole := rs.try(d, r)
	if whole.Action != reserve.Block {
		return whole
	}
	announced := d.shown()
	r.demands = announcedAmong(r.demands, announced)
	if len(announcedAmong(whole.withoutLost(), announced)) == len(r.demands) {
		return whole
	}
	if alone := rs.try(d, r); alone.Action != reserve.Block {
		return alone
	}
	return whole
}

func announcedAmong(demands []demand, announced *gke.Proposal) []demand {
	return slices.DeleteFunc(slices.Clone(demands), func(dm demand) bool { return !dm.isIn(announced) })
}

func (dm demand) isIn(announced *gke.Proposal) bool {
	return announced != nil && announced.Spec.SpecSlotText(dm.slot) != ""
}

// grown returns the draft as it is once the growth is bound, with its list in the author's order.
func (d *draft) grown(o outcome) *draft {
	grown := &draft{Intent: d.Fork()}
	grown.PutSecondaries(d.reservation.spec)
	for _, slot := range d.reservation.slots {
		at := slices.IndexFunc(o.demands, func(dm demand) bool { return dm.slot == slot })
		switch {
		case at < 0:
			grown.KeepRange(slot)
			continue
		case o.demands[at].IsPin():
			grown.PutRange(slot, o.Ranges[at].String())
			grown.Choose(slot, false)
			grown.Change(false, "let %s be %s, which is free", grown.Spec.FullSlotPath(slot), words.Quote(o.Ranges[at].String()))
		default:
			grown.putDrawn(o.demands[at], o.Ranges[at])
		}
		if d.Existing.HasStatus() && d.Existing.HasWithdrawn(slot) {
			grown.tellOfReplacement(slot, d.Existing.FormerIn(slot)[0])
		}
	}
	return grown
}

// spareAnnounced is for a growth of which only some ranges are announced, so that reserve.Decide took all of them for new. If an unannounced
// range lost, only such ranges are dropped, and grow tries the announced ones again as a proposal. Otherwise two rivals would both drop theirs.
func spareAnnounced(decision reserve.Decision, demands []demand, announced *gke.Proposal) reserve.Decision {
	spared := decision
	spared.Conflicts = slices.DeleteFunc(slices.Clone(decision.Conflicts), func(o reserve.Overlap) bool { return demands[o.Demand].isIn(announced) })
	spared.Shortages = slices.DeleteFunc(slices.Clone(decision.Shortages), func(s reserve.Shortage) bool { return demands[s.Demand].isIn(announced) })
	if len(spared.Conflicts)+len(spared.Shortages) == 0 {
		return decision
	}
	return spared
}

func (o outcome) withoutLost() (left []demand) {
	for i, dm := range o.demands {
		isShort := slices.ContainsFunc(o.Shortages, func(s reserve.Shortage) bool { return s.Demand == i })
		if !isShort && len(o.holdingsIn(o.Conflicts, i)) == 0 {
			left = append(left, dm)
		}
	}
	return left
}
