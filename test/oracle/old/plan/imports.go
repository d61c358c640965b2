package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/rules"
)

// takeOver makes a member the resource that GCP has under its name, as its
// provider will.
func (p planner) takeOver(d *draft) {
	other := d.imported
	// Its ranges may be free, and then another's, by the time the member is created.
	if other.Deleting && !other.OutlivesObject() && !p.isImmediate(d.member) {
		d.say(progress, ReasonWaiting, other.String()+" has the same name in GCP, and is being deleted; waiting until it is gone")
		d.imported, d.isWaiting = nil, true
		return
	}
	taken := asImported(d.authored, other.Resource)
	if d.isIn(gke.Proposed) && !p.isImmediate(d.member) {
		d.leftovers = d.choicesLeftBy(taken)
	}
	// A restored proposal must own its choices before it can give them up.
	if len(d.leftovers) > 0 {
		paths := each(d.leftovers, func(field gke.Field) string { return d.stored.FullPath(gke.ForProvider, field) })
		d.say(progress, ReasonWaiting, other.String()+" has the same name in GCP; waiting to give up what was chosen for a new resource")
		d.warn("it stays paused until no other field manager owns %s. If this warning lasts, remove each such field by hand from %s", strings.Join(paths, " or "), d.stored)
		d.imported, d.mustRepeat = nil, true
		return
	}
	d.live = taken
	if other.Source != fleet.GCP {
		d.warn("it has the same name in GCP as %s, which belongs to %s, and so takes its ranges and zones. Make sure that only one of the two may change or delete it", other, other.Owner)
	}
}

// choicesLeftBy lists the choices that a takeover would leave out, and that would stay all the same.
func (m member) choicesLeftBy(taken *gke.Resource) []gke.Field {
	fields := m.lingeringChoices()
	for _, field := range rules.AddedFields() {
		if m.lingers(gke.Slot{Field: field}) {
			fields = append(fields, field)
		}
	}
	return slices.DeleteFunc(fields, func(field gke.Field) bool { return m.isSettledBy(taken, field) })
}

// isSettledBy reports whether a takeover overwrites a stored field, or finds GCP's value in it.
func (m member) isSettledBy(taken *gke.Resource, field gke.Field) bool {
	if field == gke.Zones { // They are a set, which a write only adds to.
		return sameSet(m.stored.Texts(gke.ForProvider, field), taken.Texts(gke.AtProvider, field))
	}
	// If nothing else overwrites a list of secondary ranges, replaceHeldList does.
	if field == gke.SecondaryRanges || taken.Has(gke.ForProvider, field) {
		return true
	}
	// Even GCP's own value would keep a block there that resets other settings.
	return taken.StatusMatches(m.stored, field) && m.authored.HasBlockOf(gke.ForProvider, field)
}

// repeatLeftovers keeps on record the choices that a takeover waits for, even if the author no longer asks for them.
func (d *draft) repeatLeftovers() {
	for _, field := range d.leftovers {
		// The author's value replaces a choice, but the author's zones only join the chosen ones.
		if field == gke.Zones || !d.desired.Has(gke.ForProvider, field) {
			d.desired.Repeat(d.stored, gke.ForProvider, field)
			d.desired.MarkChosen(d.stored.Kind.PathOf(field), true)
		}
	}
}

// waitForNamesake lets one of two objects create the resource that both name. The
// other takes it over once there is a status.
func (p planner) waitForNamesake(d *draft, asked *fleet.Record) {
	for _, other := range p.ledger.Namesakes(asked) {
		isFirst := other.State() == gke.Bound || d.object == nil || fleet.CompareAge(other, d.object) < 0
		if isFirst && other.MayCreate() && !p.isImmediate(d.member) {
			d.say(progress, ReasonWaiting, fmt.Sprintf("%s, which belongs to %s, has the same name in GCP; waiting until that has a status, or is gone", other, other.Owner))
			d.isWaiting = true
			return
		}
	}
}

// replaceHeldList empties the secondary ranges that an object was held with, if its takeover writes
// no list in their place. Left out, a restored list would stay, and reach GCP unchecked.
func (p planner) replaceHeldList(d *draft) {
	if p.Standalone || d.imported == nil || d.stored == nil {
		return
	}
	for _, section := range gke.SpecSections {
		isLeftOut := len(d.stored.SecondaryNames(section)) > 0 && len(d.desired.SecondaryNames(section)) == 0
		if isLeftOut && d.stored.OutlivesOmission(section, gke.SecondaryRanges) {
			d.desired.SetTexts(section, gke.SecondaryRanges, []string{})
		}
	}
}

// asImported returns the object that a provider would make of an import. Its
// spec has GCP's value for each range that the author names or must name, which
// is what the planner keeps.
func asImported(authored, actual *gke.Resource) *gke.Resource {
	live := authored.WithOnlyMetadata()
	live.ForgetHold()
	live.Repeat(actual, gke.AtProvider, gke.SecondaryRanges)

	for _, field := range []gke.Field{gke.SelfLink, gke.Project, gke.Location, gke.NetworkName, gke.SubnetworkName, gke.PodRangeName, gke.ServicesRangeName, gke.Purpose} {
		if value := actual.KnownText(field); value != "" {
			live.Set(gke.ForProvider, field, value)
			live.Set(gke.AtProvider, field, value)
		}
	}
	for _, field := range rules.AddedFields() {
		if actual.WasChosen(actual.Kind.PathOf(field)) && !authored.SpecHas(field) {
			live.Repeat(actual, gke.AtProvider, field)
			live.RepeatStatus(actual, field)
			live.MarkChosen(live.Kind.PathOf(field), live.SpecHas(field))
		}
	}
	if actual.IsAutopilot() {
		live.Set(gke.ForProvider, gke.Autopilot, true)
	}
	if zones := actual.Texts(gke.AtProvider, gke.Zones); len(zones) > 0 {
		live.SetTexts(gke.AtProvider, gke.Zones, zones)
		if authored.SpecHas(gke.Zones) {
			live.SetTexts(gke.ForProvider, gke.Zones, zones)
		}
	} else {
		live.Repeat(authored, gke.ForProvider, gke.Zones)
	}

	for _, slot := range authored.Slots() {
		cidr := actualRange(actual, slot)
		if slot.Field == gke.NodeRange && authored.Kind.Role == gke.Cluster {
			cidr = authored.SpecSlotText(slot) // Only the subnet shows it.
		}
		switch {
		case cidr == "":
		case slot.IsSecondary():
			live.RepeatSecondary(authored, slot)
			live.Fill(slot, cidr)
		default:
			live.SetSlot(gke.AtProvider, slot, cidr)
			if asksFor(authored, slot) {
				live.SetSlot(gke.ForProvider, slot, cidr)
			}
		}
	}
	return live
}

func actualRange(r *gke.Resource, slot gke.Slot) string {
	known := func(slot gke.Slot) string { return cmp.Or(r.SlotText(gke.AtProvider, slot), r.SpecSlotText(slot)) }
	if isPodRange(slot) {
		return cmp.Or(known(gke.Slot{Field: gke.PodRange}), known(gke.Slot{Field: gke.RoutesPodRange}))
	}
	return known(slot)
}

func asksFor(authored *gke.Resource, slot gke.Slot) bool {
	// The pod range rule moves a VPC-native cluster's top-level range.
	isMoved := authored.SpecHas(gke.RoutesPodRange) && authored.IsVPCNative()
	switch {
	case authored.Kind.RuleFor(slot, "").Draw == gke.Always:
		return authored.SpecHas(slot.Field) || authored.InternalRangeOf(slot) == ""
	case isMoved && isPodRange(slot):
		return slot.Field == gke.PodRange
	}
	return authored.SpecHas(slot.Field)
}

func isPodRange(slot gke.Slot) bool {
	return slot.Field == gke.PodRange || slot.Field == gke.RoutesPodRange
}
