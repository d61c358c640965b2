package plan

import (
	"cmp"
	"net/netip"
	"slices"

	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// A contest is a member's situation, and the ledger's holding behind each of its own.
type contest struct {
	reserve.Situation
	holdings []*fleet.Holding
}

// contestOf puts what the ledger has against a member in the terms of package reserve.
func (t turn) contestOf(d draft) contest {
	c := contest{Situation: reserve.Situation{
		Proposal:   t.proposal(d),
		Picked:     t.pickedNear(d.member),
		Unresolved: t.ledger.NetworkOf(d.record).Unresolved != "",
		MustWait:   t.ledger.Awaited(d.record) != "" && !d.record.HasStatus(),
		WaitedOut:  t.isWaitedOut,
		Immediate:  t.isImmediate(d.member),
	}}
	switch {
	case c.Proposal != nil:
		c.Stage = reserve.Proposed
		// An unobserved one may be the cache's memory of a deleted proposal, whose ranges
		// have gone to others. Binding would create it, so it is proposed again first.
		c.Seen = !d.isUnobserved && !d.mustRepeat && t.hasShown(d.member)
	// An edit is tried again with every reconcile, so it may have lost already.
	case d.isIn(gke.Blocked) || d.edit != nil:
		c.Stage = reserve.Blocked
	}

	wanted := slices.Clone(c.Proposal)
	var pools []netip.Prefix
	conflicts := make([]map[*fleet.Holding]fleet.Relation, len(d.demands))
	for i, dm := range d.demands {
		if dm.IsPin() {
			wanted, conflicts[i] = append(wanted, dm.Pin), t.taken.Conflicts(t.pinOf(d, dm))
		} else if dm.Free = t.taken.FreeFor(d.record, dm.Pool).Without(d.kept...); c.Seen {
			pools = append(pools, dm.Pool...)
		}
		c.Demands = append(c.Demands, dm.Demand)
	}

	// Only a proposal that may have to move is ranked against all that is in its pools.
	if c.holdings = t.taken.Against(d.record, wanted...); len(c.holdings) > 0 && len(pools) > 0 {
		c.holdings = t.taken.Against(d.record, append(wanted, pools...)...)
	}
	ranks := t.rankByAge(d.member, c.holdings)
	for _, h := range c.holdings {
		held := t.standing(h, ranks[h.Holder], ranks[t.ledger.HolderOf(d.record)])
		// A drawn range yields even in doubt, so a pin waits for that, unless it seems abandoned.
		willYield := held.Drawn && !c.Immediate && !c.WaitedOut
		held.Unsure = !willYield && !slices.ContainsFunc(conflicts, func(of map[*fleet.Holding]fleet.Relation) bool { return of[h] == fleet.Same })
		for i, of := range conflicts {
			if grows := d.demands[i].grows; of != nil && of[h] == fleet.Different || grows.IsValid() && ipam.Contains(grows, h.Prefix) {
				held.Excuses = append(held.Excuses, i)
			}
		}
		c.Holdings = append(c.Holdings, held)
	}
	return c
}

// pinOf returns a pin as the member would hold it.
func (t turn) pinOf(d draft, dm demand) *fleet.Holding {
	pin := gke.Range{Prefix: dm.Pin, Use: d.ruleFor(dm.slot).Use, Slot: dm.slot, Section: gke.ForProvider}
	ranges := d.desired.Ranges()
	if at := slices.IndexFunc(ranges, func(r gke.Range) bool { return r.Prefix == dm.Pin && r.Slot == dm.slot }); at >= 0 {
		pin = ranges[at]
	}
	return t.ledger.Hold(d.record, pin, gke.Proposed)
}

func (t turn) standing(h *fleet.Holding, rank, ownRank int) reserve.Holding {
	sibling, isSibling := t.siblings[h.Holder]
	held := reserve.Holding{Prefix: h.Prefix, Holder: rank, Sibling: isSibling}
	switch {
	case h.Avoided:
		held.Standing, held.Holder = reserve.Avoided, 0
	// One that is being deleted will never move out of the way.
	case h.State == gke.Proposed && !h.Record.Deleting:
		held.Standing = reserve.Younger
		if rank < ownRank {
			held.Standing = reserve.Older
		}
		held.Drawn, held.Decided = h.Drawn, sibling.state != ""
	}
	return held
}

// rankByAge numbers a member and the holders from 1, oldest first. Those that are
// yet to be created are the youngest, in the order in which they draw.
func (t turn) rankByAge(m member, holdings []*fleet.Holding) map[*fleet.Holder]int {
	var existing, fresh []*fleet.Record
	for _, h := range append(slices.Clip(holdings), &fleet.Holding{Record: m.record, Holder: t.ledger.HolderOf(m.record)}) {
		if sibling, isSibling := t.siblings[h.Holder]; isSibling && sibling.object == nil {
			fresh = append(fresh, h.Record)
		} else if h.Record != nil {
			existing = append(existing, cmp.Or(sibling.object, h.Record))
		}
	}
	slices.SortStableFunc(existing, fleet.CompareAge)

	ranks := map[*fleet.Holder]int{}
	for i, r := range append(existing, fresh...) {
		ranks[t.ledger.HolderOf(r)] = i + 1
	}
	return ranks
}
