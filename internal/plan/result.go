package plan

import (
	"net/netip"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
)

// A Result is what to write and what to say. It is always safe to apply.
type Result struct {
	// IsPartial says that the fleet has yet to answer. The rest only keeps things as they are.
	IsPartial bool
	// CanWait says that a partial result is fit to stand as the answer for a while.
	CanWait bool

	// Resources has one for each of the request's.
	Resources []Completed
	Condition Condition
	Events    []Event
	// Fatal says that nothing must be created. The condition says why.
	Fatal bool
	// Open says that a live proposal waits for another look.
	Open bool
	// Picks are for rivals to keep off.
	Picks []Pick

	// For the metrics and the log: each range drawn and bound now, the reason of each
	// refusal, how full the pools were, and the networks that the composite has ranges in.
	Allocated []Draw
	Refused   []life.Reason
	PoolUse   []PoolUse
	Networks  []fleet.Network
}

// A Draw is a range from a pool.
type Draw struct {
	// Subject names its resource, and Network is as audit names it.
	Subject, Network string
	Use              gke.Use
	Prefix           netip.Prefix
}

// A PoolUse says how full a pool is in a network.
type PoolUse struct {
	// Formerly is the network's name while its project isn't known.
	Network, Formerly string
	Use               gke.Use
	CIDRs             ipam.Pool
	// Used is the share of its addresses that are taken, from 0 to 1.
	Used float64
	// Size is the pool's own, whatever size was drawn. The pool has Blocks of that size, and FreeBlocks of them still fit.
	Size               int
	Blocks, FreeBlocks uint64
	// LacksGCP says that the input reads GCP, and that this is without what GCP lists.
	LacksGCP bool
}

// A Completed is one resource of the result.
type Completed struct {
	*gke.Resource
	// Subject names it in messages.
	Subject string
	// Changed says that it differs from the desired one.
	Changed bool
	// Held says that it is paused, and so not ready.
	Held bool
	// Exists says that it was bound before, or is in GCP.
	Exists bool
	// Entry is nil for a kind that is only read.
	Entry *Entry
	// Changes explains each change, and Notes each range that there was no call for.
	Changes, Notes []string
}

// An Entry is one resource's part of the plan that later steps read.
type Entry struct {
	State  gke.State         `json:"state"`
	Ranges map[string]string `json:"ranges"`
	Zones  []string          `json:"zones"`
	// PodRanges is nil but for a cluster.
	PodRanges []string `json:"podRanges,omitzero"`
}

// The types of the conditions on the composite and its claim.
const (
	ConditionType = "RangesAllocated"
	// SpecConditionType lists the warnings that stand.
	SpecConditionType = "SpecAccepted"
)

// A Condition is the value of one of them.
type Condition struct {
	True    bool
	Reason  life.Reason
	Message string
}

// An Event is a transition, or a warning that repeats while its cause stands.
type Event struct {
	Warning bool
	Reason  life.Reason
	// Subject names the resource that Text is about.
	Subject, Text string
}

func (e Event) String() string { return e.Subject + ": " + e.Text }

// urgency orders the reasons. The condition takes the most urgent one.
var urgency = []life.Reason{
	life.ReasonNothingToAllocate, life.ReasonAllocated, life.ReasonProposed, life.ReasonWaiting, life.ReasonUnreadableGCP,
	life.ReasonRefusedByGCP, life.ReasonPoolExhausted, life.ReasonRangeConflict, life.ReasonInvalidResource,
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
	p.warnOfFullRanges(drafts)
	podRanges := p.findPodRanges(drafts, byRecord)
	var summaries []Event
	for _, d := range drafts {
		completed := Completed{Resource: d.Spec, Subject: d.String(), Changed: d.IsChanged(), Held: d.State != gke.Bound, Exists: d.StateNow() == gke.Bound, Changes: d.Changes, Notes: d.Notes}
		if d.IsPatched || completed.Held {
			bound := p.boundRanges(d)
			reason, text := p.summary(d, bound, p.measureRoom(d, byRecord))
			completed.Entry = d.entry(bound, podRanges[d.Record])
			summaries = append(summaries, Event{Warning: slices.Contains(life.Refusals, reason), Reason: reason, Subject: completed.Subject, Text: text})
		}
		result.Resources = append(result.Resources, completed)
		// A proposal's first write brings the next reconcile by itself.
		if d.RequeuesSoon() || d.State == gke.Proposed && d.Live != nil {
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

// betweenLines joins the parts of the condition's message.
const betweenLines = ". "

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
	if !isFatal && reason != life.ReasonNothingToAllocate {
		lines = append(lines, p.describeUnread()...)
	}
	// A refusal has this note too, as an import's pin may be refused for want of its cluster.
	if reason != life.ReasonNothingToAllocate {
		lines = append(lines, p.describeUnreadClusters()...)
	}
	if len(lines) == 0 {
		lines = []string{"No earlier step composed a GKE cluster or a Subnetwork"}
	}
	if !isFatal {
		lines = append(lines, p.describeEmptyFleet()...)
	}
	return Condition{True: moreUrgent(reason, life.ReasonAllocated) == life.ReasonAllocated, Reason: reason, Message: strings.Join(lines, betweenLines)}
}

// count adds a resource's part of the metrics.
func (p *Planner) count(r *Result, d *draft) {
	if network, isNamed := p.ledger.NetworkOf(d.Record).Named(); isNamed && d.IsPatched {
		r.Networks = append(r.Networks, network)
	}
	r.PoolUse = append(r.PoolUse, d.exhausted...)
	for _, dm := range d.drawn {
		if dm.IsPin() {
			continue
		}
		r.PoolUse = append(r.PoolUse, dm.left)
		if d.isThrough() && !r.Fatal {
			r.Allocated = append(r.Allocated, Draw{Subject: d.String(), Network: dm.left.Network, Use: dm.use, Prefix: dm.got})
		}
	}
}

// isThrough reports whether the resource is bound, and has no edit that waits.
func (d *draft) isThrough() bool { return d.State == gke.Bound && !d.RequeuesSoon() }

// MeasurePool takes a pool, and the part of it that is free in a network.
func MeasurePool(taken *fleet.Taken, network fleet.Network, use gke.Use, size int, cidrs, free ipam.Pool) PoolUse {
	return PoolUse{
		Network: taken.ID(network).String(), Formerly: network.ByConfig().String(), Use: use, CIDRs: cidrs,
		Used: cidrs.Used(free), Size: size, Blocks: cidrs.Blocks(size), FreeBlocks: free.Blocks(size),
	}
}
