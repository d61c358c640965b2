package plan

import (
	"net/netip"
	"slices"
	"strings"

	"function-gke/internal/ipam"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// urgency orders the reasons. The condition takes the most urgent one.
var urgency = []Reason{
	ReasonNothingToAllocate, ReasonAllocated, ReasonProposed, ReasonWaiting, ReasonUnreadableGCP,
	ReasonPoolExhausted, ReasonRangeConflict, ReasonInvalidResource,
}

func moreUrgent(a, b Reason) Reason {
	return urgency[max(slices.Index(urgency, a), slices.Index(urgency, b))]
}

// result is the last stage. It gathers what was written and said.
func (p planner) result(drafts []draft) Result {
	drafts = p.measureRoom(drafts)
	var result Result
	hasResources := p.Composite.HasResources || slices.ContainsFunc(drafts, func(d draft) bool { return d.live != nil && !d.isForeign })
	reason := ReasonNothingToAllocate
	var refusals, lines, idle []string
	for _, d := range drafts {
		completed := Completed{
			Resource: d.desired, Subject: d.String(), Changed: d.isChanged(), Held: d.state != gke.Bound, Exists: d.isIn(gke.Bound),
			Changes: d.texts(change, correction), Notes: d.texts(note),
		}
		if d.isPatched || completed.Held {
			bound := p.boundRanges(d)
			completed.Entry = new(p.entry(d, bound))
			ownReason, text := p.summary(d, bound)
			summary := Event{Warning: true, Reason: ownReason, Subject: completed.Subject, Text: text}
			switch reason = moreUrgent(reason, ownReason); {
			case ownReason == ReasonNothingToAllocate:
				idle = append(idle, summary.String())
			case !d.isRefused() && ownReason != ReasonUnreadableGCP:
				lines = append(lines, summary.String())
			default:
				refusals = append(refusals, summary.String())
				result.Refused, result.Events = append(result.Refused, ownReason), append(result.Events, summary)
				result.Fatal = result.Fatal || d.isRefused() && (p.isImmediate(d.member) || !hasResources)
			}
		}
		result.Resources = append(result.Resources, completed)
		result.Open = result.Open || d.state == gke.Proposed && d.live != nil || d.isPending || d.isUndecided
	}
	if lines = append(lines, idle...); result.Fatal {
		lines = nil // Nothing is written, so nothing is proposed.
	} else if unread := p.describeUnread(drafts); unread != "" && reason != ReasonNothingToAllocate {
		lines = append(lines, unread)
	}
	if lines = append(refusals, lines...); len(lines) == 0 {
		lines = []string{"No earlier step composed a GKE cluster or a Subnetwork"}
	}
	result.Condition = Condition{
		True:    reason == ReasonAllocated || reason == ReasonNothingToAllocate,
		Reason:  reason,
		Message: strings.Join(lines, ". "),
	}

	for _, d := range drafts {
		p.count(&result, d)
		result.Events = append(result.Events, d.events(warning)...)
		if !result.Fatal {
			result.Events = append(result.Events, d.events(news)...)
		}
	}
	return result
}

// count adds a member's part of the metrics.
func (p planner) count(r *Result, d draft) {
	if network, isNamed := p.ledger.NetworkOf(d.record).Named(); isNamed && d.isPatched {
		r.Networks = append(r.Networks, network)
	}
	for _, dm := range d.demands {
		if !d.hasDrawn || dm.IsPin() {
			continue
		}
		use := MeasurePool(p.ledger, p.ledger.NetworkOf(d.record), dm.use, dm.Pool, dm.Free)
		r.PoolUse = append(r.PoolUse, use)
		if d.state == gke.Bound && !d.isPending && !r.Fatal {
			r.Allocated = append(r.Allocated, Allocation{Subject: d.String(), Network: use.Network, Use: dm.use, Prefix: dm.drawn})
		}
	}
	if !r.Fatal {
		r.Refused = append(r.Refused, d.lost...)
	}
}

// MeasurePool takes a pool, and the part of it that is free in a network.
func MeasurePool(ledger *fleet.Ledger, network fleet.Network, use gke.Use, cidrs, free ipam.Pool) PoolUse {
	name, _, config := network.Name()
	return PoolUse{Network: ledger.ID(network), Formerly: fleet.NetworkID(name, "", config), Use: use, CIDRs: cidrs, Used: cidrs.Used(free)}
}

func (d draft) events(role messageRole) []Event {
	return each(d.said(role), func(m message) Event {
		return Event{Warning: role == warning, Reason: m.reason, Subject: d.String(), Text: m.text}
	})
}

// entry lists ranges only once they are bound, so that no later step builds on
// one that may still move.
func (p planner) entry(d draft, bound map[string]boundRange) Entry {
	entry := Entry{State: d.state, Ranges: map[string]string{}, Zones: []string{}}
	entry.Zones = append(entry.Zones, d.desired.SpecTexts(gke.Zones)...)
	if len(entry.Zones) == 0 && d.isFinal() {
		entry.Zones = append(entry.Zones, d.live.Texts(gke.AtProvider, gke.Zones)...)
	}
	for key, r := range bound {
		entry.Ranges[key] = r.prefix.String()
	}
	return entry
}

type boundRange struct {
	slot   gke.Slot
	prefix netip.Prefix
}

// boundRanges is by the plan's keys.
func (p planner) boundRanges(d draft) map[string]boundRange {
	if d.state != gke.Bound || d.isForeign {
		return nil
	}
	ranges := map[string]boundRange{}
	for _, slot := range d.knownSlots() {
		prefix, known := ipam.ParseLoosely(d.actual(slot))
		use := p.uses.keyOf(d.member, slot)
		key := string(use)
		_, isTaken := ranges[key]
		if slot.IsSecondary() && (isTaken || use == gke.Secondary) {
			key, isTaken = key+"/"+slot.Name, false
		}
		if known && !isTaken {
			ranges[key] = boundRange{slot, prefix}
		}
	}
	return ranges
}

// knownSlots lists the spec's slots, then those that only the status has.
func (d draft) knownSlots() []gke.Slot {
	slots := d.desired.Slots()
	if !d.isFinal() {
		return slots
	}
	for _, r := range d.live.Ranges() {
		if r.IsReported() && r.Slot.Field != gke.ReportedNodePools && !slices.Contains(slots, r.Slot) {
			slots = append(slots, r.Slot)
		}
	}
	return slots
}

// actual returns what GCP reports for a slot, else what it will be asked for.
func (d draft) actual(slot gke.Slot) string {
	if d.isFinal() && d.reported(slot) != "" {
		return d.reported(slot)
	}
	if slot.Field == gke.RoutesPodRange && d.desired.IsVPCNative() {
		return "" // GKE ignores it.
	}
	return d.desired.SpecSlotText(slot)
}
