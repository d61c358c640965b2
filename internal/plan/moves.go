package plan

import (
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
)

// keepNetwork holds a move back until the ranges are known to be free in the new
// network. A new provider config passes, as it may be the only way to reach GCP.
func (k *keeper) keepNetwork() {
	existing, network := k.Existing, k.ledger.NetworkOf(k.Record)
	k.HeldIn = existing.HeldIn()
	switch {
	case !k.MayMove():
		return
	case k.MayReopen():
		k.HeldIn = k.networkViaSiblings(k.draft)
	case k.ledger.HasLeft(existing, network):
		k.Warn("its provider started on it just as its network changed, %s", unchecked)
	}
	if k.MovesTo == nil {
		gainsProject := !existing.SpecHas(gke.Project) && k.Spec.SpecHas(gke.Project)
		if gainsProject && existing.IsTouched() && k.Confirms() {
			k.HeldIn = append(k.HeldIn, network.InGCP()) // A create may be under way in the old project.
		}
		return
	}
	if k.CanReserveAgain() {
		k.askToReserve(reservation{purpose: toMove, record: k.MovesTo, spec: k.Spec.Copy(), demands: k.boundDemands()})
	} else {
		k.Warn("its network or project has changed, but its ranges were bound for the old one, which stays. %s", k.howToMove())
	}
	k.KeepNetwork()
}

// boundDemands asks for the very ranges that the resource is about to be written with.
func (k *keeper) boundDemands() (demands []demand) {
	for _, slot := range k.Spec.Slots() {
		prefix, isCIDR := ipam.ParseLoosely(k.Spec.SpecSlotText(slot))
		r := gke.Range{Prefix: prefix, Use: k.ruleFor(slot).Use, Slot: slot}
		// A pod range may be spelled twice.
		isRepeated := slices.ContainsFunc(demands, func(other demand) bool { return other.Pin.Overlaps(prefix) })
		if isCIDR && !isRepeated && !r.IsSharedServices() {
			demands = append(demands, demand{Demand: reserve.Demand{Pin: prefix, Strict: k.Existing.WasChosen(slot)}, slot: slot, use: r.Use})
		}
	}
	return demands
}

// move ends the reservation of a move to another network, to other ranges, or to both. One that loses stays as it is.
func (rs *reserver) move(d *draft) {
	if d.Awaits(life.ForUnseen) {
		return // It isn't known yet what a slot is to get.
	}
	r := d.reservation
	o := rs.try(d, r)
	switch {
	case o.Action == reserve.Block && r.purpose == toRedraw:
		d.stall(o.report.Refusals)
		d.exhausted = o.exhaustedPools()
		return
	case o.Action == reserve.Block:
		lost := o.Conflicts[0].Demand
		d.Warn("its network or project has changed, but there %s (%s) overlaps %s, so the old network stays. %s", d.Spec.FullSlotPath(r.demands[lost].slot),
			r.demands[lost].Pin, rs.describeAll(o.holdingsIn(o.Conflicts, lost)), d.howToMove())
		for _, refusal := range d.Existing.Refusals() {
			d.Stall(life.ReasonRefusedByGCP, "GCP refuses a range, and says %s; it stays in that network until its move can go ahead", words.Quote(refusal.Words))
		}
		return
	}
	o.report.News = nil // The events say what has moved, and not what was proposed or bound.
	d.AddReport(o.report)
	d.drawn = slices.DeleteFunc(slices.Clone(o.demands), func(dm demand) bool { return !slices.Contains(r.slots, dm.slot) })
	moved := d.redrawn(o)
	rs.taken.Add(rs.ledger.HoldingsOf(r.record, moved.Spec, gke.Bound, moved.Chosen))
	if o.Action != reserve.Bind {
		d.announce(o)
		return
	}
	d.Intent = moved.Intent
	if r.record == d.Record {
		return
	}
	// A create may be under way in the old network, so the ranges count in both until there is a status.
	d.HeldIn = append(d.Existing.HeldIn(), rs.ledger.NetworkOf(d.Record).InGCP(), rs.ledger.NetworkOf(r.record).InGCP())
	d.Refused = nil
	d.Change(true, "moved to its new network, where its ranges are free")
	rs.warnOfOtherPools(d)
}

// warnOfOtherPools is for a resource that has moved, and has had to keep its ranges.
func (p *Planner) warnOfOtherPools(d *draft) {
	for _, dm := range d.reservation.demands {
		if pool := p.otherPool(d, dm.slot, dm.Pin); dm.Strict && pool != nil {
			d.Warn("%s keeps %s, which isn't from %s, as its provider had started on it; to draw again, delete %s while GCP doesn't have it", d.Spec.FullSlotPath(dm.slot), dm.Pin, pool.Path, d.Existing)
		}
	}
}

// otherPool returns the pool of the network that a resource moves to, if a drawn range isn't from it.
func (p *Planner) otherPool(d *draft, slot gke.Slot, drawn netip.Prefix) *fleet.Pool {
	use := p.useOf(d.Record, slot)
	if len(p.Pools(use)) < 2 {
		return nil
	}
	pools, isSure := p.ledger.PoolsIn(p.ledger.NetworkOf(d.MovesTo), use)
	if !isSure || pools[0].In(p.regionOf(d.Record)).Contains(drawn) {
		return nil
	}
	return pools[0]
}

func (d *draft) howToMove() string {
	if d.Phase == life.Failed && d.whyFixed() == "" {
		return "Pin a range that is free there, or set it back"
	}
	return "Set it back. Only if it doesn't exist in GCP, delete " + d.Existing.String() + " instead, and Crossplane makes it anew"
}
