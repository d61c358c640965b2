package plan

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"function-gke/internal/ipam"
	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// An origin says who chose a range, in the words that the condition puts before it.
type origin string

const (
	allocated origin = "allocated"
	pinned    origin = "pinned"
	// kept is the live spec's, from an import, an earlier pin or an earlier pool.
	kept     origin = "kept"
	reported origin = "GCP reports"
)

// summary is the member's part of the condition. It leads with what was done.
func (p planner) summary(d draft, bound map[string]boundRange) (Reason, string) {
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

	ranges := p.rangesByOrigin(d, bound)
	var zones string
	if d.desired.HasChosenZones() && d.desired.SpecHas(gke.Zones) && !d.isForeign {
		zones = "set the zones " + words.List(d.desired.SpecTexts(gke.Zones), itemsShown, ", ")
	}
	parts := slices.Concat([]string{ranges[allocated], ranges[pinned], ranges[kept], zones}, d.texts(correction), []string{ranges[reported]}, d.texts(room), d.texts(note))
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) == 0 {
		parts = []string{"it needs no range from a pool"}
	}
	if slices.ContainsFunc(d.desired.Ranges(), func(r gke.Range) bool { return !r.IsReported() }) {
		return ReasonAllocated, strings.Join(parts, "; ")
	}
	return ReasonNothingToAllocate, strings.Join(parts, "; ")
}

// rangesByOrigin has a phrase for each origin, such as "pinned pods 10.64.0.0/16, services 10.8.0.0/20".
func (p planner) rangesByOrigin(d draft, ranges map[string]boundRange) map[origin]string {
	phrases := map[origin]string{}
	for _, key := range slices.Sorted(maps.Keys(ranges)) {
		// A secondary range's name is the author's text.
		use, name, named := strings.Cut(key, "/")
		if named {
			use += "/" + url.PathEscape(name)
		}
		from := p.originOf(d, ranges[key])
		lead := phrases[from] + ","
		if phrases[from] == "" {
			lead = string(from)
		}
		phrases[from] = lead + " " + use + " " + ranges[key].prefix.String()
	}
	return phrases
}

func (p planner) originOf(d draft, r boundRange) origin {
	isInPool := func(pool *fleet.Pool) bool { return pool.Contains(r.prefix) }
	isChosen := d.desired.WasChosen(d.desired.SlotPath(r.slot))
	switch inSpec, _ := ipam.ParseLoosely(d.desired.SpecSlotText(r.slot)); {
	case inSpec != r.prefix:
		return reported
	// The function also counts as its choice what it has taken from an import's status.
	case isChosen && slices.ContainsFunc(gke.PoolUses, func(use gke.Use) bool { return slices.ContainsFunc(p.Pools(use), isInPool) }):
		return allocated
	// A rule may have moved the pin from another field.
	case !isChosen && slices.ContainsFunc(d.authored.Ranges(), func(own gke.Range) bool { return !own.IsReported() && own.Prefix == r.prefix }):
		return pinned
	}
	return kept
}
