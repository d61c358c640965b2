package plan

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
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
	result := Result{PoolUse: map[gke.Use]float64{}}
	hasResources := p.Composite.HasResources || slices.ContainsFunc(drafts, func(d draft) bool { return d.live != nil && !d.isForeign })
	reason := ReasonNothingToAllocate
	var lines, refusals []string
	for _, d := range drafts {
		completed := Completed{
			Resource: d.desired, Subject: d.String(), Changed: d.isChanged(), Held: d.state != gke.Bound, Exists: d.isIn(gke.Bound),
			Changes: d.texts(change, correction), Notes: d.texts(note),
		}
		if d.isPatched || completed.Held {
			completed.Entry = new(p.entry(d))
			ownReason, text := d.summary(*completed.Entry)
			summary := Event{Warning: true, Reason: ownReason, Subject: completed.Subject, Text: text}
			if reason = moreUrgent(reason, ownReason); !d.isRefused() && ownReason != ReasonUnreadableGCP {
				lines = append(lines, summary.String())
			} else {
				refusals = append(refusals, summary.String())
				result.Refused, result.Events = append(result.Refused, ownReason), append(result.Events, summary)
				result.Fatal = result.Fatal || d.isRefused() && (p.isImmediate(d.member) || !hasResources)
			}
		}
		result.Resources = append(result.Resources, completed)
		result.Open = result.Open || d.state == gke.Proposed && d.live != nil || d.isPending || d.isUndecided
	}
	if result.Fatal {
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
		result.count(d)
		result.Events = append(result.Events, d.events(warning)...)
		if !result.Fatal {
			result.Events = append(result.Events, d.events(news)...)
		}
	}
	return result
}

// count adds a member's part of the metrics.
func (r *Result) count(d draft) {
	for _, dm := range d.demands {
		if d.hasDrawn && !dm.IsPin() {
			r.PoolUse[dm.use] = dm.Pool.Used(dm.Free)
		}
		if d.state == gke.Bound && !d.isPending && !dm.IsPin() && !r.Fatal {
			r.Allocated = append(r.Allocated, dm.use)
		}
	}
	if !r.Fatal {
		r.Refused = append(r.Refused, d.lost...)
	}
}

func (d draft) events(role messageRole) []Event {
	return each(d.said(role), func(m message) Event {
		return Event{Warning: role == warning, Reason: m.reason, Subject: d.String(), Text: m.text}
	})
}

// summary is the member's part of the condition.
func (d draft) summary(entry Entry) (Reason, string) {
	if refusals := d.said(refusal); len(refusals) > 0 {
		reason := refusals[0].reason
		for _, m := range refusals {
			reason = moreUrgent(reason, m.reason)
		}
		return reason, words.List(d.texts(refusal), itemsShown, ". Also, ")
	}
	if said := d.said(progress); len(said) > 0 && (d.state != gke.Bound || d.isPending) {
		return said[0].reason, said[0].text
	}

	var ranges []string
	for _, key := range slices.Sorted(maps.Keys(entry.Ranges)) {
		// A secondary range's name is the author's text.
		use, name, named := strings.Cut(key, "/")
		if named {
			use += "/" + url.PathEscape(name)
		}
		ranges = append(ranges, use+" "+entry.Ranges[key])
	}
	parts := slices.Concat([]string{strings.Join(ranges, ", ")}, d.texts(note), d.texts(room), d.texts(correction))
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) == 0 {
		parts = []string{"it has no range to reserve"}
	}
	if slices.ContainsFunc(d.desired.Ranges(), func(r gke.Range) bool { return !r.IsReported() }) {
		return ReasonAllocated, strings.Join(parts, "; ")
	}
	return ReasonNothingToAllocate, strings.Join(parts, "; ")
}

// entry lists ranges only once they are bound, so that no later step builds on
// one that may still move.
func (p planner) entry(d draft) Entry {
	entry := Entry{State: d.state, Ranges: map[string]string{}, Zones: []string{}}
	entry.Zones = append(entry.Zones, d.desired.SpecTexts(gke.Zones)...)
	if len(entry.Zones) == 0 && d.isFinal() {
		entry.Zones = append(entry.Zones, d.live.Texts(gke.AtProvider, gke.Zones)...)
	}
	if d.state != gke.Bound || d.isForeign {
		return entry
	}

	for _, slot := range d.knownSlots() {
		prefix, known := ipam.ParseLoosely(d.actual(slot))
		use := p.uses.keyOf(d.member, slot)
		key := string(use)
		_, isTaken := entry.Ranges[key]
		if slot.IsSecondary() && (isTaken || use == gke.Secondary) {
			key, isTaken = key+"/"+slot.Name, false
		}
		if known && !isTaken {
			entry.Ranges[key] = prefix.String()
		}
	}
	return entry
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
