package plan

import (
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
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

// move ends the reservation of a move. One that loses stays in its old network.
func (rs *reserver) move(d *draft) {
	r := d.reservation
	o := rs.try(d, r)
	if o.Action == reserve.Block {
		lost := o.Conflicts[0].Demand
		d.Warn("its network or project has changed, but there %s (%s) overlaps %s, so the old network stays. %s", d.Spec.FullSlotPath(r.demands[lost].slot),
			r.demands[lost].Pin, rs.describeAll(o.holdingsIn(o.Conflicts, lost)), d.howToMove())
		return
	}
	rs.taken.Add(rs.ledger.HoldingsOf(r.record, r.spec, gke.Bound, d.Chosen))
	o.report.News = nil // The ranges aren't new, so no event says that they were proposed or bound.
	d.AddReport(o.report)
	if o.Action != reserve.Bind {
		d.announce(o)
		return
	}
	// A create may be under way in the old network, so the ranges count in both until there is a status.
	d.Spec, d.HeldIn = r.spec.Copy(), append(d.Existing.HeldIn(), rs.ledger.NetworkOf(d.Record).InGCP(), rs.ledger.NetworkOf(r.record).InGCP())
	d.Change(true, "moved to its new network, where its ranges are free")
	rs.warnOfOtherPools(d)
}

// warnOfOtherPools is for a resource that has moved, and has had to keep its ranges.
func (p *Planner) warnOfOtherPools(d *draft) {
	for _, dm := range d.reservation.demands {
		use := p.useOf(d.Record, dm.slot)
		switch pools, isSure := p.ledger.PoolsIn(p.ledger.NetworkOf(d.MovesTo), use); {
		case !dm.Strict, !isSure, len(p.Pools(use)) == 1:
		case !pools[0].In(p.regionOf(d.Record)).Contains(dm.Pin):
			d.Warn("%s keeps %s, which isn't from %s, as its provider had started on it; to draw again, delete %s while GCP doesn't have it", d.Spec.FullSlotPath(dm.slot), dm.Pin, pools[0].Path, d.Existing)
		}
	}
}

func (d *draft) howToMove() string {
	return "Set it back. Only if it doesn't exist in GCP, delete " + d.Existing.String() + " instead, and Crossplane makes it anew"
}
