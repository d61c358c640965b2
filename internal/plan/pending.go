package plan

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
)

// An edit is a change to a bound member that needs ranges reserved. The member
// can't be paused, so the edit waits in an annotation, and goes through the
// reservation table as a proposal does.
type edit struct {
	// resource is what to write once the edit is bound, and record is its place.
	resource *gke.Resource
	record   *fleet.Record
	demands  []demand
}

// boundDemands asks for the very ranges that the member is about to be written with.
func (d draft) boundDemands() []demand {
	var demands []demand
	for _, slot := range d.desired.Slots() {
		prefix, ok := ipam.ParseLoosely(d.desired.SpecSlotText(slot))
		// A pod range may be spelled twice.
		isRepeated := slices.ContainsFunc(demands, func(other demand) bool { return other.Pin.Overlaps(prefix) })
		if use := d.ruleFor(slot).Use; ok && !isRepeated && !(gke.Range{Prefix: prefix, Use: use, Slot: slot}).IsSharedServices() {
			demands = append(demands, demand{Demand: reserve.Demand{Pin: prefix, Strict: d.live.WasChosen(d.live.SlotPath(slot))}, slot: slot, use: use})
		}
	}
	return demands
}

// takeEdit decides a member's edit. Whatever comes of it, the member stays bound.
func (t turn) takeEdit(from draft) draft {
	d := from.next()
	proposal := draft{member: d.member, desired: d.edit.resource, need: need{demands: d.edit.demands, mustRepeat: d.mustRepeat}}
	proposal.record, proposal.live = d.edit.record, d.live.Pending()

	c := t.contestOf(proposal)
	decision := reserve.Decide(c.Situation)
	explained := t.explain(proposal, c, decision)
	d.messages = append(d.messages, explained.said(warning)...)

	switch decision.Action {
	case reserve.Block:
		lost := decision.Conflicts[0].Demand
		d.warn("its network or project has changed, but there %s (%s) overlaps %s, so the old network stays. %s", d.path(d.edit.demands[lost].slot),
			d.edit.demands[lost].Pin, t.describeAll(c.holdingsIn(decision.Conflicts, lost)), d.howToMove())
	case reserve.Bind:
		d.desired = d.edit.resource.Copy()
		d.announceChange("moved to its new network, where its ranges are free")
	default:
		d.desired.SetPending(d.edit.resource.AsApplied(d.live))
		if first := explained.said(progress)[0]; first.reason == ReasonWaiting {
			d.messages = append(d.messages, first)
		}
		d.awaitEdit()
	}
	if decision.Action != reserve.Block {
		t.taken.Add(t.ledger.HoldingsOf(d.edit.record, d.edit.resource))
	}
	t.seal(d)
	return *d
}

// holdEdit stands in for takeEdit while the fleet is unknown.
func (p planner) holdEdit(from draft) draft {
	d := from.next()
	d.desired.RepeatPending(d.live)
	d.awaitEdit()
	p.seal(d)
	return *d
}

func (d *draft) awaitEdit() {
	d.isPending = true
	d.say(progress, ReasonProposed, "its new network is pending until its ranges are confirmed to be free there")
}
