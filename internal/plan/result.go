package plan

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// urgency orders the reasons. The condition takes the most urgent one.
var urgency = []Reason{
	ReasonNothingToAllocate, ReasonAllocated, ReasonProposed, ReasonWaiting, ReasonPoolExhausted, ReasonRangeConflict, ReasonInvalidResource,
}

func moreUrgent(a, b Reason) Reason {
	return urgency[max(slices.Index(urgency, a), slices.Index(urgency, b))]
}

func (p *planner) result() Result {
	result := Result{Resources: map[string]Resource{}, Entries: map[string]Entry{}, PoolUse: p.poolUse}
	reason := ReasonNothingToAllocate
	var lines []string
	for _, m := range p.members {
		result.Resources[m.name] = Resource{Object: m.desired.Object(), Changed: m.isChanged(), Held: m.state != gke.Bound, Changes: m.changes, Notes: m.notes}
		if !m.desired.Kind.Patched() && m.state == gke.Bound {
			continue
		}
		entry := p.entry(m)
		result.Entries[m.name] = entry
		ownReason, line := m.summary(entry)
		reason = moreUrgent(reason, ownReason)
		lines = append(lines, m.String()+": "+line)

		result.Allocated = append(result.Allocated, m.allocated...)
		result.Open = result.Open || m.state == gke.Proposed && m.stored != nil
		if len(m.problems) > 0 {
			result.Refused = append(result.Refused, ownReason)
			result.Events = append(result.Events, Event{Warning: true, Reason: ownReason, Message: lines[len(lines)-1]})
			result.Fatal = result.Fatal || p.isImmediate(m) || !p.hasResources()
		}
	}
	if len(lines) == 0 {
		lines = []string{"No earlier step composed a GKE cluster or a Subnetwork"}
	}
	result.Condition = Condition{
		True:    reason == ReasonAllocated || reason == ReasonNothingToAllocate,
		Reason:  reason,
		Message: strings.Join(lines, ". "),
	}

	for _, m := range p.members {
		for _, warning := range m.warnings {
			result.Events = append(result.Events, Event{Warning: true, Reason: ReasonNeedsAttention, Message: m.String() + ": " + warning})
		}
		if !result.Fatal {
			result.Events = append(result.Events, m.news...)
		}
	}
	if result.Fatal {
		result.Allocated = nil
	}
	return result
}

func (p *planner) hasResources() bool {
	return p.Composite.HasResources || len(p.Observed) > 0 || slices.ContainsFunc(p.members, func(m *member) bool { return m.isTwin })
}

// summary is the member's part of the condition.
func (m *member) summary(entry Entry) (Reason, string) {
	if len(m.problems) > 0 {
		reason := m.problems[0].reason
		texts := make([]string, len(m.problems))
		for i, problem := range m.problems {
			reason, texts[i] = moreUrgent(reason, problem.reason), problem.text
		}
		return reason, abridge(texts, ". Also, ")
	}
	if m.state != gke.Bound {
		return m.reason, m.progress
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
	parts := slices.Concat([]string{strings.Join(ranges, ", ")}, m.notes, m.corrections)
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) == 0 {
		parts = []string{"it has no range to reserve"}
	}
	if slices.ContainsFunc(m.desired.Ranges(), func(r gke.Range) bool { return r.Section != gke.AtProvider }) {
		return ReasonAllocated, strings.Join(parts, "; ")
	}
	return ReasonNothingToAllocate, strings.Join(parts, "; ")
}

// entry lists ranges only once they are bound, so that no later step builds on
// one that may still move.
func (p *planner) entry(m *member) Entry {
	entry := Entry{State: m.state, Ranges: map[string]string{}, Zones: []string{}}
	entry.Zones = append(entry.Zones, m.desired.SpecTexts(gke.Zones)...)
	if len(entry.Zones) == 0 && m.isFinal() {
		entry.Zones = append(entry.Zones, m.stored.Texts(gke.AtProvider, gke.Zones)...)
	}
	if m.state != gke.Bound {
		return entry
	}

	for _, slot := range m.knownSlots() {
		prefix, known := ipam.ParseLoosely(m.actual(slot))
		use := p.useOf(m, slot)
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
func (m *member) knownSlots() []gke.Slot {
	slots := m.desired.Slots()
	if !m.isFinal() {
		return slots
	}
	for _, r := range m.stored.Ranges() {
		if r.Section == gke.AtProvider && r.Slot.Field != gke.ReportedNodePools && !slices.Contains(slots, r.Slot) {
			slots = append(slots, r.Slot)
		}
	}
	return slots
}

// actual returns what GCP reports for a slot, else what it will be asked for.
func (m *member) actual(slot gke.Slot) string {
	if m.isFinal() && m.reported(slot) != "" {
		return m.reported(slot)
	}
	if slot.Field == gke.RoutesPodRange && m.desired.IsVPCNative() {
		return "" // GKE ignores it.
	}
	return m.desired.SpecSlotText(slot)
}
