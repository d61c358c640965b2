package plan

import (
	"net/netip"
	"slices"

	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
	"function-gke/test/oracle/old/gke"
)

// mayGrow reports whether a stale write could take a range from a bound member, which
// would then draw another.
func (p planner) mayGrow(m member) bool {
	return m.live.Kind.Role == gke.Subnetwork && (m.live.HasChosen() || m.live.HasPending() || p.HasSubnetworkPools())
}

// findGrowth makes an edit of the ranges that a bound Subnetwork is to gain. asked has
// them, and the draft doesn't.
func (p planner) findGrowth(d *draft, asked *gke.Resource) {
	if len(d.added) == 0 || d.isForeign || d.live.Deleting {
		return
	}
	growth := draft{member: d.member, desired: asked}
	if !growth.checkSecondaryNames() {
		d.leaveOut(growth.said(refusal))
		return
	}
	own := slices.Concat(d.live.Ranges(), d.desired.Ranges())
	for _, slot := range d.added {
		trial := growth.next()
		if why := p.whyNotYet(*d, asked, slot); why != "" {
			d.warn("%s is left as it is %s", trial.path(slot), why)
			continue
		}
		trial.demands = slices.Clip(trial.demands)
		p.demandFor(trial, slot)
		switch {
		case trial.isRefused():
		case len(trial.demands) > len(growth.demands):
			trial.checkAgainstOwn(&trial.demands[len(growth.demands)], own)
		case !trial.isUndecided:
			trial.refuse(ReasonInvalidResource, "%s is a bare size beside a reservedInternalRange; remove it, or write a full CIDR", trial.path(slot))
		}
		d.messages = append(d.messages, trial.said(warning, progress)...)
		if d.leaveOut(trial.said(refusal)); !trial.isRefused() {
			growth.demands, d.isUndecided = trial.demands, d.isUndecided || trial.isUndecided
		}
	}
	if len(growth.demands) > 0 || d.isUndecided {
		d.edit, d.wantsRanges = &edit{resource: asked, record: d.record, demands: growth.demands}, true
		d.kept = each(own, func(r gke.Range) netip.Prefix { return r.Prefix })
	}
}

// whyNotYet returns "" if a slot's growth may go ahead. An import may have a range of
// that name already, and a draw would replace it.
func (p planner) whyNotYet(d draft, asked *gke.Resource, slot gke.Slot) string {
	_, isPin := ipam.ParseLoosely(asked.SpecSlotText(slot))
	mayBeImport := d.wasGuarded() || !d.live.HasStatus() && d.authored.ExternalName() != ""
	switch {
	case d.edit != nil:
		return "until its move to another network is through, or is taken back"
	case p.isConfirmed() && d.imported != nil:
		return "until the Subnetwork has been taken over"
	case slices.ContainsFunc(d.live.HeldIn(), func(name gke.Name) bool { return name != p.ledger.NetworkOf(d.record).InGCP() }):
		return "until the status shows which network the Subnetwork is in" // A create may be under way in an earlier one.
	case isPin:
		return ""
	case !d.authored.Policies().Allow(gke.PolicyUpdate) && (d.live.HasStatus() || !d.authored.MayCreate()):
		return "while its management policies lack Update"
	case mayBeImport && !p.Standalone:
		return "until the status shows which ranges the Subnetwork has"
	}
	return ""
}

// checkAgainstOwn refuses a pin on another range of the same Subnetwork. What a range
// covers already is in no one's way when it grows.
func (d *draft) checkAgainstOwn(dm *demand, own []gke.Range) {
	for _, r := range own {
		switch {
		case !r.Prefix.Overlaps(dm.Pin):
		case r.Slot != dm.slot:
			d.refuse(ReasonRangeConflict, "%s is %s, which overlaps its own %s in %s; pin a free range", d.path(dm.slot), dm.Pin, r.Prefix, d.live.SlotPath(r.Slot))
			return
		case !r.Slot.IsSecondary():
			dm.grows = r.Prefix
		}
	}
}

// leaveOut turns the refusals of a growth into warnings, as the resource goes on running.
func (d *draft) leaveOut(refusals []message) {
	for _, m := range refusals {
		d.warn("%s (until then that change is left out)", m.text)
		d.lost = append(slices.Clip(d.lost), m.reason)
	}
}

// takeGrowth decides a member's growth. A range that can't be had doesn't hold up the others.
func (t turn) takeGrowth(from draft) draft {
	d := from.next()
	for demands := d.edit.demands; len(demands) > 0; {
		_, decision, explained := t.contestEdit(d, demands)
		if decision.Action == reserve.Block {
			d.leaveOut(explained.said(refusal))
			demands = withoutLost(demands, decision)
			continue
		}
		grown := d.grown(demands, decision.Ranges)
		t.taken.Add(t.ledger.HoldingsOf(d.record, grown.desired))
		if decision.Action == reserve.Bind {
			d = grown
			t.keepEarlierChoices(d)
		} else {
			d.announce(demands, decision.Ranges)
		}
		d.demands, d.hasDrawn = explained.demands, true
		d.messages = append(d.messages, explained.said(news)...)
		break
	}
	d.isPending = d.isPending || d.isUndecided
	t.seal(d)
	return *d
}

// spareAnnounced blames a refusal on the ranges that aren't announced, if any of those is at
// fault. The others are then judged as a proposal. As a new draw, two rivals would both give up.
func spareAnnounced(decision reserve.Decision, proposal draft) reserve.Decision {
	isAnnounced := func(i int) bool { return proposal.live.SpecSlotText(proposal.demands[i].slot) != "" }
	spared := decision
	spared.Conflicts = slices.DeleteFunc(slices.Clone(decision.Conflicts), func(o reserve.Overlap) bool { return isAnnounced(o.Demand) })
	spared.Shortages = slices.DeleteFunc(slices.Clone(decision.Shortages), func(s reserve.Shortage) bool { return isAnnounced(s.Demand) })
	if len(spared.Conflicts)+len(spared.Shortages) == 0 {
		return decision
	}
	return spared
}

func withoutLost(demands []demand, decision reserve.Decision) []demand {
	var left []demand
	for i, dm := range demands {
		if !slices.ContainsFunc(decision.Conflicts, func(o reserve.Overlap) bool { return o.Demand == i }) &&
			!slices.ContainsFunc(decision.Shortages, func(s reserve.Shortage) bool { return s.Demand == i }) {
			left = append(left, dm)
		}
	}
	return left
}

// grown returns the draft with a range for each of some demands, in the author's order.
func (d draft) grown(demands []demand, ranges []netip.Prefix) *draft {
	grown := d.next()
	for _, section := range gke.SpecSections {
		grown.desired.Repeat(d.edit.resource, section, gke.SecondaryRanges)
	}
	for _, slot := range d.added {
		i := slices.IndexFunc(demands, func(dm demand) bool { return dm.slot == slot })
		if i < 0 {
			grown.putBack(slot)
			continue
		}
		grown.desired.Fill(slot, ranges[i].String())
		grown.desired.MarkChosen(grown.desired.SlotPath(slot), !demands[i].IsPin())
		if demands[i].IsPin() {
			grown.changed("let %s be %s, which is free", grown.path(slot), words.Quote(ranges[i].String()))
		} else {
			grown.changed("set %s to %s, from %s", grown.path(slot), ranges[i], demands[i].poolPath)
		}
	}
	return grown
}
