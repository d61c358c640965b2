package plan

import (
	"net/netip"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// A reference that leads nowhere may be a typo, and stay so for ever. Its resource may turn out to be in any
// network, so a range that it held would be taken from all of them. It holds nothing, and only looks for the target.

const leadsNowhere = " leads nowhere yet; waiting for that resource, as its provider would"

// mayAwaitTarget reports whether a reference that leads nowhere would hold the draft back. GCP has a Yielding one already.
func (p *Planner) mayAwaitTarget(d *draft) bool {
	r := d.reservation
	switch {
	case r.purpose == 0, !d.CanWait(), d.IsRefused(), d.Phase == life.Yielding, r.record.HasStatus():
		return false
	}
	return d.needsFleet() || p.hasFleet && d.Awaits(life.ForCluster)
}

// waitForTarget puts its wait first, as the others can't end before it does.
func (p *Planner) waitForTarget(d *draft) (isWaiting bool) {
	if !p.mayAwaitTarget(d) {
		return false
	}
	reference := p.ledger.Awaited(d.reservation.record)
	if reference == "" {
		return false
	}
	referrer, _ := p.ledger.DeadEnd(d.reservation.record)
	if referrer != nil && referrer.Source != fleet.Desired {
		reference = "it is in the network of " + referrer.String() + ", and " + reference
	}
	d.Waits = append([]life.Wait{{Cause: life.ForTarget, Text: reference + leadsNowhere}}, d.Waits...)
	return true
}

// mayGoOnWaiting reports whether the draft's object is as it would be if it had waited for a target before.
func (p *Planner) mayGoOnWaiting(d *draft) bool {
	switch {
	case !p.mayAwaitTarget(d), p.ledger.Awaited(d.reservation.record) == "":
		return false
	case d.IsFinal():
		return !d.Existing.HasPending()
	}
	return d.Phase == life.Blocked
}

// findTargets asks for what the composite's references point at. It reports false if nothing may be waiting, or if only the fleet can tell.
func (p *Planner) findTargets() (queries []fleet.Query, canTell bool) {
	switch {
	case !slices.ContainsFunc(p.drafts, p.mayGoOnWaiting):
		return nil, false
	case slices.Contains(life.Refusals, p.Condition.Reason):
		return nil, false // A refusal may rest on the fleet, and would vanish without it.
	case p.Condition.Message != "" && !strings.Contains(p.Condition.Message, leadsNowhere):
		return nil, false // Its last read may have failed, and look-ups that hang would hold Crossplane's workers without taking turns.
	}
	selection := p.selection(p.installed)
	for _, d := range p.drafts {
		queries = append(queries, p.ledger.TargetQueries(selection, d.Record)...)
		if d.MovesTo != nil {
			queries = append(queries, p.ledger.TargetQueries(selection, d.MovesTo)...)
		}
	}
	if slices.ContainsFunc(queries, p.isOutOfReach) {
		return nil, false
	}
	return queries, true
}

// goesOnWaiting reports whether the look-ups have shown that the draft's target is still missing, so that it needs no read of the fleet.
func (p *Planner) goesOnWaiting(d *draft) bool {
	if !p.hasTargets || !p.mayGoOnWaiting(d) || !p.ledger.LacksTarget(d.reservation.record) {
		return false
	}
	// After an edit, it takes the fleet to show another range.
	showsADraw := d.Phase == life.Blocked && slices.ContainsFunc(d.Live.SpecRanges(), func(r gke.Range) bool { return d.Live.WasChosen(r.Slot) })
	return !showsADraw || p.previewed(d) != nil
}

// previewed returns the ranges that a Blocked resource shows, if they still suit it.
func (p *Planner) previewed(d *draft) []netip.Prefix {
	if d.Phase != life.Blocked || !d.Live.HasChosen() {
		return nil
	}
	return p.rangesIn(&gke.Proposal{Spec: d.Live.Resource, Chosen: d.Live.Choices()}, d, d.reservation)
}

// preview ends the reservation of a resource that waits for a target. A full pool doesn't refuse it, as its own network may have room.
func (rs *reserver) preview(d *draft) {
	o := rs.try(d, d.reservation)
	switch {
	case len(o.Conflicts) > 0:
		d.Refusals = slices.DeleteFunc(o.report.Refusals, func(f life.Finding) bool { return f.Reason == life.ReasonPoolExhausted })
	case !rs.hasFleet:
		o.Ranges = rs.previewed(d)
	}
	rs.complete(d, gke.Blocked, o.Ranges)
	rs.taken.Add(rs.ledger.HoldingsOf(d.Record, d.Spec, gke.Proposed, d.Chosen)) // Siblings that wait too must each show ranges of their own.
}
