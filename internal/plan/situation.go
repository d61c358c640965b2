package plan

import (
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/reserve"
)

// An outcome is what package reserve has decided for a reservation, and why.
type outcome struct {
	reserve.Decision
	situation reserve.Situation
	// holdings has the ledger's holding behind each of the situation's.
	holdings []*fleet.Holding
	// demands have what each got, and what is left of its pool.
	demands []demand
	// covered has, for each demand, the routes under its pin that are only worth a warning.
	covered [][]*fleet.Holding
	report  life.Report
}

// try sets a reservation against all that is taken. It changes nothing.
func (rs *reserver) try(d *draft, r reservation) outcome {
	o := outcome{demands: slices.Clone(r.demands), covered: make([][]*fleet.Holding, len(r.demands))}
	barring := make([][]*fleet.Holding, len(r.demands))
	for i, dm := range r.demands {
		barring[i], o.covered[i] = rs.routesUnder(r, dm)
	}
	o.situation, o.holdings = rs.situationOf(d, r, barring)
	o.Decision = reserve.Decide(o.situation)
	if r.purpose == toGrow && o.situation.Proposal == nil {
		o.Decision = spareAnnounced(o.Decision, r.demands, d.shown())
	}
	for i, dm := range o.demands {
		o.demands[i].Free = o.situation.Demands[i].Free.Without(o.Ranges...)
		o.demands[i].left = MeasurePool(rs.taken, rs.ledger.NetworkOf(r.record), dm.use, dm.poolSize, dm.Pool, o.demands[i].Free)
	}
	for i, prefix := range o.Ranges {
		o.demands[i].got = prefix
	}
	o.report = rs.explain(r, o)
	return o
}

// exhaustedPools measures the pools that had no room for a demand.
func (o outcome) exhaustedPools() []PoolUse {
	return each(o.Shortages, func(s reserve.Shortage) PoolUse { return o.demands[s.Demand].left })
}

// situationOf puts what the ledger has against a reservation in the terms of package reserve. barring has the routes that refuse each demand.
func (rs *reserver) situationOf(d *draft, r reservation, barring [][]*fleet.Holding) (reserve.Situation, []*fleet.Holding) {
	s := reserve.Situation{
		Proposal:   rs.rangesIn(d.shown(), d, r),
		Picked:     rs.pickedNear(r.record, d.CanWait()),
		Unresolved: rs.ledger.NetworkOf(r.record).Unresolved != "",
		WaitedOut:  rs.isWaitedOut,
		Immediate:  !d.CanWait(),
	}
	switch {
	case s.Proposal != nil:
		s.Stage = reserve.Proposed
		// An unobserved one may be the cache's memory of a deleted proposal, whose ranges
		// have gone to others. Binding would create it, so it is proposed again first.
		s.Seen = d.Custody == life.Observed && !d.StopsAt(gke.Proposed, true) && rs.hasShown(d)
	case d.Phase == life.Blocked, d.IsFinal():
		s.Stage = reserve.Blocked // An edit is tried again with every reconcile, so it may have lost already.
	}

	wanted := slices.Clone(s.Proposal)
	var pools []netip.Prefix
	conflicts := make([]map[*fleet.Holding]fleet.Relation, len(r.demands))
	for i, dm := range r.demands {
		if dm.IsPin() {
			wanted, conflicts[i] = append(wanted, dm.Pin), rs.taken.Conflicts(rs.pinOf(r, dm))
		} else {
			dm.Free, pools = rs.taken.FreeFor(r.record, dm.Pool).Without(r.own...), append(pools, dm.Pool...)
		}
		s.Demands = append(s.Demands, dm.Demand)
	}

	// Only a proposal that may have to move is ranked against all that is in its pools.
	holdings := rs.taken.Against(r.record, wanted...)
	if s.Seen && len(holdings) > 0 {
		holdings = rs.taken.Against(r.record, append(wanted, pools...)...)
	}
	for i, routes := range barring {
		for _, route := range routes {
			holdings, conflicts[i][route] = append(holdings, route), fleet.Same
		}
	}
	ranks := rs.rankByAge(r.record, holdings)
	for _, h := range holdings {
		held := rs.standing(h, ranks[h.Holder], ranks[rs.ledger.HolderOf(r.record)])
		// A drawn range yields even in doubt, so a pin waits for that, unless it seems abandoned.
		willYield := held.Drawn && !s.Immediate && !s.WaitedOut
		held.Unsure = !willYield
		for i, of := range conflicts {
			if of[h] == fleet.Same {
				held.Unsure = false
			}
			if r.demands[i].mayOverlap(h, of) {
				held.Excuses = append(held.Excuses, i)
			}
		}
		s.Holdings = append(s.Holdings, held)
	}
	return s, holdings
}

// mayOverlap reports whether a holding is no conflict for a pin.
func (dm demand) mayOverlap(h *fleet.Holding, conflicts map[*fleet.Holding]fleet.Relation) bool {
	return dm.covered(h) || dm.IsPin() && conflicts[h] == fleet.Different
}

// covered reports whether a holding lies in what the pin's range covered before it grew.
func (dm demand) covered(h *fleet.Holding) bool {
	return dm.grows.IsValid() && ipam.Contains(dm.grows, h.Prefix)
}

// routesUnder lists the routes that a pin would newly cover: those that refuse it, and those that are worth a warning.
func (rs *reserver) routesUnder(r reservation, dm demand) (barring, others []*fleet.Holding) {
	if !dm.IsPin() {
		return nil, nil
	}
	barring, others = rs.taken.RoutesUnder(rs.pinOf(r, dm))
	barring, others = slices.DeleteFunc(barring, dm.covered), slices.DeleteFunc(others, dm.covered)
	// An import's range may be in GCP already, as a routes-based cluster's is beside the routes to its nodes. A growth is new under any name.
	mayBeImport := r.purpose != toGrow && r.spec.HasOwnExternalName()
	if mayBeImport || r.spec.SpecIsTrue(gke.AllowRouteOverlap) {
		return nil, append(barring, others...)
	}
	return barring, others
}

// pinOf returns a pin as the resource would hold it.
func (rs *reserver) pinOf(r reservation, dm demand) *fleet.Holding {
	pin := gke.Range{Prefix: dm.Pin, Use: r.spec.Kind.RuleFor(dm.slot, "").Use, Slot: dm.slot, Section: gke.ForProvider}
	ranges := r.spec.Ranges()
	if at := slices.IndexFunc(ranges, func(other gke.Range) bool { return other.Prefix == dm.Pin && other.Slot == dm.slot }); at >= 0 {
		pin = ranges[at]
	}
	return rs.ledger.Hold(r.record, pin, gke.Proposed)
}

// mayMove reports whether a holding is a proposal's. One that is being deleted will never move out of the way.
func mayMove(h *fleet.Holding) bool { return h.State == gke.Proposed && !h.Record.Deleting }

func (rs *reserver) standing(h *fleet.Holding, rank, ownRank int) reserve.Holding {
	sibling := rs.siblings[h.Holder]
	held := reserve.Holding{Prefix: h.Prefix, Holder: rank, Sibling: sibling != nil}
	switch {
	case h.Avoided:
		held.Standing, held.Holder = reserve.Avoided, 0
	case mayMove(h):
		held.Standing = reserve.Younger
		if rank < ownRank {
			held.Standing = reserve.Older
		}
		held.Drawn, held.Decided = h.Drawn, held.Sibling && sibling.State != ""
	}
	return held
}

// rankByAge numbers a resource and the holders from 1, oldest first. Those that are
// yet to be created are the youngest, in the order in which they draw.
func (rs *reserver) rankByAge(own *fleet.Record, holdings []*fleet.Holding) map[*fleet.Holder]int {
	var existing, fresh []*fleet.Record
	for _, r := range append(each(holdings, func(h *fleet.Holding) *fleet.Record { return h.Record }), own) {
		switch sibling := rs.siblings[rs.ledger.HolderOf(r)]; {
		case r == nil:
		case sibling == nil:
			existing = append(existing, r)
		case sibling.Live == nil:
			fresh = append(fresh, r)
		default:
			existing = append(existing, sibling.Live)
		}
	}
	slices.SortStableFunc(existing, fleet.CompareAge)

	ranks := map[*fleet.Holder]int{}
	for i, r := range append(existing, fresh...) {
		ranks[rs.ledger.HolderOf(r)] = i + 1
	}
	return ranks
}

// pickedNear lists the picks that a resource keeps off. One that binds at once has no
// second look, so it would rather be refused than take one.
func (rs *reserver) pickedNear(r *fleet.Record, canWait bool) (picked []netip.Prefix) {
	if rs.isShort && canWait {
		return nil
	}
	spaces, network := rs.ledger.Spaces(), rs.ledger.NetworkOf(r)
	for _, pick := range rs.picks {
		if spaces.Collide(network, pick.Network) {
			picked = append(picked, pick.Prefix)
		}
	}
	return picked
}

// picksOf leaves out the ranges that rivals can read in the fleet.
func (p *Planner) picksOf(d *draft) (picks []Pick) {
	var shown []gke.Range
	if d.Live != nil && p.ledger.Shows(d.Live) {
		shown = d.Live.Ranges()
		if pending, _ := d.Live.Pending(); pending != nil {
			shown = append(shown, pending.Spec.Ranges()...)
		}
	}
	for _, dm := range d.drawn {
		if dm.got.IsValid() && !slices.ContainsFunc(shown, func(r gke.Range) bool { return r.Prefix == dm.got }) {
			picks = append(picks, Pick{Network: p.ledger.NetworkOf(d.reservation.record), Prefix: dm.got})
		}
	}
	return picks
}
