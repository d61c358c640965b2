package plan

import (
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
)

// urgency orders the reasons. The condition takes the most urgent one.
var urgency = []life.Reason{
	life.ReasonNothingToAllocate, life.ReasonAllocated, life.ReasonProposed, life.ReasonWaiting, life.ReasonUnreadableGCP,
	life.ReasonPoolExhausted, life.ReasonRangeConflict, life.ReasonInvalidResource,
}

func moreUrgent(a, b life.Reason) life.Reason {
	return urgency[max(slices.Index(urgency, a), slices.Index(urgency, b))]
}

// result writes the decided drafts, and gathers what was said of them.
func (p *Planner) result(drafts []*draft) Result {
	result, byRecord := Result{Fatal: p.isFatal(drafts)}, map[*fleet.Record]*draft{}
	for _, d := range drafts {
		d.Write()
		byRecord[d.Record] = d
	}
	var summaries []Event
	for _, d := range drafts {
		completed := Completed{Resource: d.Spec, Subject: d.String(), Changed: d.IsChanged(), Held: d.State != gke.Bound, Exists: d.Is(gke.Bound), Changes: d.Changes, Notes: d.Notes}
		if d.IsPatched || completed.Held {
			bound := p.boundRanges(d)
			reason, text := p.summary(d, bound, p.measureRoom(d, byRecord))
			completed.Entry = d.entry(bound)
			summaries = append(summaries, Event{Warning: slices.Contains(life.Refusals, reason), Reason: reason, Subject: completed.Subject, Text: text})
		}
		result.Resources = append(result.Resources, completed)
		// A proposal's first write brings the next reconcile by itself.
		if d.IsOpen() || d.State == gke.Proposed && d.Live != nil {
			result.Open = true
		}
	}
	result.Condition = p.condition(summaries, result.Fatal)
	for _, summary := range summaries {
		if summary.Warning {
			result.Refused, result.Events = append(result.Refused, summary.Reason), append(result.Events, summary)
		}
	}
	for _, d := range drafts {
		p.count(&result, d)
		for _, text := range d.Warnings {
			result.Events = append(result.Events, Event{Warning: true, Reason: life.ReasonNeedsAttention, Subject: d.String(), Text: text})
		}
		if result.Fatal {
			continue
		}
		result.Refused, result.Picks = append(result.Refused, d.lost...), append(result.Picks, p.picksOf(d)...)
		for _, news := range d.News {
			result.Events = append(result.Events, Event{Reason: news.Reason, Subject: d.String(), Text: news.Text})
		}
	}
	return result
}

// isFatal reports whether a refusal stops the whole composite. It does if no pause can hold the
// resource, or if nothing exists yet, so that no half of a new composite is created.
func (p *Planner) isFatal(drafts []*draft) bool {
	hasResources := p.Composite.HasResources || slices.ContainsFunc(drafts, func(d *draft) bool { return d.Phase != life.New && d.Custody != life.Foreign })
	return slices.ContainsFunc(drafts, func(d *draft) bool { return d.IsRefused() && (!d.CanWait() || !hasResources) })
}

// condition has the refusals first, and last the resources that need nothing.
func (p *Planner) condition(summaries []Event, isFatal bool) Condition {
	reason := life.ReasonNothingToAllocate
	var refusals, busy, idle []string
	for _, summary := range summaries {
		reason = moreUrgent(reason, summary.Reason)
		switch {
		case summary.Warning:
			refusals = append(refusals, summary.String())
		case isFatal: // Nothing is written, so nothing is proposed.
		case summary.Reason == life.ReasonNothingToAllocate:
			idle = append(idle, summary.String())
		default:
			busy = append(busy, summary.String())
		}
	}
	lines := slices.Concat(refusals, busy, idle)
	if unread := p.describeUnread(); unread != "" && !isFatal && reason != life.ReasonNothingToAllocate {
		lines = append(lines, unread)
	}
	if len(lines) == 0 {
		lines = []string{"No earlier step composed a GKE cluster or a Subnetwork"}
	}
	return Condition{True: reason == life.ReasonAllocated || reason == life.ReasonNothingToAllocate, Reason: reason, Message: strings.Join(lines, ". ")}
}

// count adds a resource's part of the metrics.
func (p *Planner) count(r *Result, d *draft) {
	if network, isNamed := p.ledger.NetworkOf(d.Record).Named(); isNamed && d.IsPatched {
		r.Networks = append(r.Networks, network)
	}
	for _, dm := range d.drawn {
		if dm.IsPin() {
			continue
		}
		use := MeasurePool(p.ledger, p.ledger.NetworkOf(d.Record), dm.use, dm.Pool, dm.Free)
		r.PoolUse = append(r.PoolUse, use)
		if d.isThrough() && !r.Fatal {
			r.Allocated = append(r.Allocated, Allocation{Subject: d.String(), Network: use.Network, Use: dm.use, Prefix: dm.got})
		}
	}
}

// isThrough reports whether the resource is bound, and has no edit that waits.
func (d *draft) isThrough() bool { return d.State == gke.Bound && !d.IsOpen() }

// MeasurePool takes a pool, and the part of it that is free in a network.
func MeasurePool(ledger *fleet.Ledger, network fleet.Network, use gke.Use, cidrs, free ipam.Pool) PoolUse {
	name, _, config := network.Name()
	return PoolUse{Network: ledger.ID(network), Formerly: fleet.NetworkID(name, "", config), Use: use, CIDRs: cidrs, Used: cidrs.Used(free)}
}
