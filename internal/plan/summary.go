package plan

import (
	"maps"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/words"
)

type boundRange struct {
	slot   gke.Slot
	prefix netip.Prefix
}

// boundRanges is by the plan's keys. It has none until they are bound, so that no later step builds on one that may still move.
func (p *Planner) boundRanges(d *draft) map[string]boundRange {
	if !d.hasBoundRanges() {
		return nil
	}
	ranges := map[string]boundRange{}
	for _, slot := range d.knownSlots() {
		prefix, isKnown := ipam.ParseLoosely(d.actual(slot))
		// Later steps read the keys, so those go by the clusters alone, and don't change with the input or with a NodePool.
		use, _ := p.uses.of(d.Record, slot, gke.Cluster)
		key := string(use)
		_, isTaken := ranges[key]
		if slot.IsSecondary() && (isTaken || use == gke.Secondary) {
			key, isTaken = key+"/"+slot.Name, false
		}
		if isKnown && !isTaken {
			ranges[key] = boundRange{slot, prefix}
		}
	}
	return ranges
}

func (d *draft) hasBoundRanges() bool { return d.State == gke.Bound && d.Custody != life.Foreign }

// knownSlots lists the spec's slots, then those that only the status has.
func (d *draft) knownSlots() []gke.Slot {
	if !d.IsFinal() {
		return d.Spec.Slots()
	}
	return append(d.Spec.Slots(), d.Existing.ReportedSlots(d.Spec)...)
}

// actual returns what GCP reports for a slot, else what it will be asked for.
func (d *draft) actual(slot gke.Slot) string {
	if d.IsFinal() && d.Existing.Reported(slot) != "" {
		return d.Existing.Reported(slot)
	}
	if slot.Field == gke.RoutesPodRange && d.Spec.IsVPCNative() {
		return "" // GKE ignores it.
	}
	return d.Spec.SpecSlotText(slot)
}

func (d *draft) entry(bound map[string]boundRange, podRanges []netip.Prefix) *Entry {
	entry := &Entry{State: d.State, Ranges: map[string]string{}, Zones: append([]string{}, d.Spec.SpecTexts(gke.Zones)...)}
	if len(entry.Zones) == 0 && d.IsFinal() {
		entry.Zones = append(entry.Zones, d.Existing.Texts(gke.AtProvider, gke.Zones)...)
	}
	for key, r := range bound {
		entry.Ranges[key] = r.prefix.String()
	}
	if d.Role() == gke.Cluster {
		entry.PodRanges = each(podRanges, netip.Prefix.String)
	}
	return entry
}

// The origins of a range, in the words that the condition puts before it. One that is kept is from an import, an earlier pin or an earlier pool.
const allocated, pinned, kept, reported = "allocated", "pinned", "kept", "GCP reports"

// summary is the resource's part of the condition: its refusals, else its first wait, else what was done.
func (p *Planner) summary(d *draft, bound map[string]boundRange, room string) (life.Reason, string) {
	if d.IsRefused() {
		reason := life.ReasonNothingToAllocate
		for _, refusal := range d.Refusals {
			reason = moreUrgent(reason, refusal.Reason)
		}
		return reason, words.List(each(d.Refusals, func(f life.Finding) string { return f.Text }), itemsShown, ". Also, ")
	}
	for _, wait := range d.Waits {
		if wait.Text != "" && (wait.Cause.OutlastsBinding || !d.isThrough()) {
			return wait.Cause.Reason, wait.Text
		}
	}

	ranges := p.rangesByOrigin(d, bound)
	var zones string
	if d.HasChosen(gke.Zones.Slot()) && d.Spec.SpecHas(gke.Zones) {
		zones = "set the zones " + words.List(d.Spec.SpecTexts(gke.Zones), itemsShown, ", ")
	}
	parts := slices.Concat([]string{ranges[allocated], ranges[pinned], ranges[kept], zones}, d.Corrections, []string{ranges[reported], room}, d.Notes)
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) == 0 {
		parts = []string{"it needs no range from a pool"}
	}
	if len(d.Spec.SpecRanges()) > 0 {
		return life.ReasonAllocated, strings.Join(parts, "; ")
	}
	return life.ReasonNothingToAllocate, strings.Join(parts, "; ")
}

// rangesByOrigin has a phrase for each origin, such as "pinned pods 10.64.0.0/16, services 10.8.0.0/20".
func (p *Planner) rangesByOrigin(d *draft, ranges map[string]boundRange) map[string]string {
	phrases := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(ranges)) {
		// A secondary range's name is the author's text.
		use, name, named := strings.Cut(key, "/")
		if named {
			use += "/" + url.PathEscape(name)
		}
		from := p.originOf(d, ranges[key])
		lead := phrases[from] + ","
		if phrases[from] == "" {
			lead = from
		}
		phrases[from] = lead + " " + use + " " + ranges[key].prefix.String()
	}
	return phrases
}

func (p *Planner) originOf(d *draft, r boundRange) string {
	isInPool := func(pool *fleet.Pool) bool { return pool.Contains(r.prefix) }
	switch inSpec, _ := ipam.ParseLoosely(d.Spec.SpecSlotText(r.slot)); {
	case inSpec != r.prefix:
		return reported
	case d.HasChosen(r.slot):
		// The function also counts as its choice what it has taken from an import's status.
		if slices.ContainsFunc(gke.PoolUses, func(use gke.Use) bool { return slices.ContainsFunc(p.Pools(use), isInPool) }) {
			return allocated
		}
	// A rule may have moved the pin from another field.
	case slices.ContainsFunc(d.Authored.SpecRanges(), func(own gke.Range) bool { return own.Prefix == r.prefix }):
		return pinned
	}
	return kept
}
