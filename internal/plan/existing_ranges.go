package plan

import (
	"cmp"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

func (m *member) keepRanges() {
	resource, live := m.desired, m.stored
	asked := map[gke.Slot]string{}
	for _, slot := range resource.Slots() {
		asked[slot] = resource.SpecSlotText(slot)
	}
	if !resource.SpecHas(gke.SecondaryRanges) {
		for _, section := range gke.SpecSections {
			resource.Repeat(live, section, gke.SecondaryRanges)
		}
	}
	m.keepChosenSecondaries()
	for _, slot := range resource.Slots() {
		m.keepSlot(slot, asked[slot])
	}
	if !resource.SpecHas(gke.UseIPAliases) && (resource.SpecHas(gke.PodRange) || resource.SpecHas(gke.ServicesRange)) {
		resource.Repeat(live, gke.ForProvider, gke.UseIPAliases)
	}
}

// keepChosenSecondaries puts back a drawn range that is gone from the author's
// list. A mere rename would otherwise have the provider delete it.
func (m *member) keepChosenSecondaries() {
	listed := m.desired.Slots()
	for _, slot := range m.stored.Slots() {
		if path := m.stored.SlotPath(slot); slot.IsSecondary() && m.stored.WasChosen(path) && !slices.Contains(listed, slot) {
			m.desired.RepeatSecondary(m.stored, slot)
			m.warn("the secondary range %s is no longer listed, but stays, as it may be in use. To delete it, take %s out of the annotation %s on %s",
				gke.Quote(slot.Name), path, gke.AnnotationAllocated, m.stored)
		}
	}
}

func (m *member) keepSlot(slot gke.Slot, asked string) {
	stored, reported := m.stored.SpecSlotText(slot), m.reported(slot)
	_, isSize := ipam.ParseSize(asked)
	isOpen := asked == "" || isSize

	switch {
	case isOpen && (m.followsStatus(m.desired.SlotPath(slot), slot.Field, reported != "") || m.awaitsStatus(slot, stored, reported)):
		m.followStatus(slot)
	case asked == "":
		m.keepUnasked(slot, stored)
	case asked == stored:
		m.keepUnchanged(slot, asked, reported)
	case isSize:
		m.keepSize(slot, asked, stored, reported)
	case asked == reported:
	case m.desired.Kind.Role == gke.Subnetwork && (isAddedOrGrown(asked, cmp.Or(stored, reported)) || m.wasRejected(slot) && isAddedOrGrown(asked, "")):
		m.warn("%s is now %s, unchecked, as a live Subnetwork is never paused; make sure that the range is free", m.path(slot), asked)
	default:
		m.refuseChange(slot, asked, cmp.Or(stored, reported))
	}
}

// reported returns what the status has for a slot.
func (m *member) reported(slot gke.Slot) string {
	if slot.Field == gke.ServicesRange {
		return cmp.Or(m.stored.SlotText(gke.AtProvider, slot), m.stored.Text(gke.AtProvider, gke.ReportedServicesRange))
	}
	return m.stored.SlotText(gke.AtProvider, slot)
}

// followsStatus reports whether the function chose a field for a resource that
// turned out to exist already. Insisting on it would fail every update.
func (m *member) followsStatus(path string, field gke.Field, isReported bool) bool {
	live := m.stored
	return live.WasChosen(path) && live.IsImported() && live.Kind.Declares(gke.AtProvider, field) && (isReported || live.HasFullStatus())
}

// awaitsStatus reports whether the stored spec still has what only this function
// can fill in, as after an import with Observe, and the status has the answer.
func (m *member) awaitsStatus(slot gke.Slot, stored, reported string) bool {
	_, isSize := ipam.ParseSize(stored)
	switch {
	case slot.Field == gke.MasterRange:
		return isSize && (reported != "" || m.stored.HasStatus() && m.stored.Kind.Declares(gke.AtProvider, slot.Field))
	case m.desired.Kind.Role != gke.Subnetwork || reported == "":
		return false
	}
	return isSize || stored == "" && slot.IsSecondary() && !m.desired.UsesInternalRange(slot)
}

// wasRejected reports whether GCP lacks a secondary range that the author added,
// so that it may still be corrected.
func (m *member) wasRejected(slot gke.Slot) bool {
	live := m.stored
	return slot.IsSecondary() && live.Has(gke.AtProvider, gke.NodeRange) && !live.HasSecondary(gke.AtProvider, slot) && !live.WasChosen(live.SlotPath(slot))
}

func (m *member) followStatus(slot gke.Slot) {
	reported := m.stored.SlotText(gke.AtProvider, slot)
	if reported != m.stored.SpecSlotText(slot) {
		m.changed("took %s from the status, as GCP has settled it", m.path(slot))
		m.announce(ReasonPatched, m.changes[len(m.changes)-1])
	}
	switch {
	case reported != "":
		m.desired.RepeatBlock(m.stored, gke.ForProvider, slot.Field)
		m.desired.Fill(slot, reported)
	case slot.IsSecondary():
		m.leaveOut(slot)
	default:
		m.clear(slot)
	}
}

func (m *member) keepUnasked(slot gke.Slot, stored string) {
	isListed := m.stored.HasSecondary(gke.ForProvider, slot) || m.stored.HasSecondary(gke.InitProvider, slot)
	switch {
	case slot.Field == gke.RoutesPodRange && m.stored.IsRoutesBased() && !m.desired.IsVPCNative():
		m.restore(slot)
	case !isDrawn(m.desired.Kind, slot):
	case stored != "":
		m.restore(slot)
	case slot.IsSecondary() && !isListed && !m.desired.UsesInternalRange(slot):
		m.leaveOut(slot)
	}
}

func (m *member) keepUnchanged(slot gke.Slot, asked, reported string) {
	if !slot.IsSecondary() && isDrawn(m.desired.Kind, slot) {
		m.desired.Repeat(m.stored, gke.ForProvider, slot.Field) // The pin may be in initProvider.
	}
	pin, isPin := ipam.ParseLoosely(asked)
	actual, isReported := ipam.ParseLoosely(reported)
	if isPin && isReported && !ipam.Contains(pin, actual) && slot.Field != gke.RoutesPodRange {
		m.warn("%s is %s, but GCP reports %s; the provider refuses every update until they agree", m.path(slot), pin, actual)
	}
}

func (m *member) keepSize(slot gke.Slot, asked, stored, reported string) {
	size, _ := ipam.ParseSize(asked)
	live, isKnown := ipam.ParseLoosely(stored)
	if !isKnown {
		live, isKnown = ipam.ParseLoosely(reported)
	}
	switch {
	case isKnown && live.Bits() == size:
		m.restore(slot)
	case !isKnown && slot.IsSecondary():
		m.leaveOut(slot)
	default:
		m.refuseChange(slot, asked, cmp.Or(stored, reported))
	}
}

func (m *member) leaveOut(slot gke.Slot) {
	m.warn("%s is left out: a live Subnetwork is never paused, so no range can be reserved for it; write a full CIDR there", m.path(slot))
	m.clear(slot)
}

// refuseChange keeps an edit of an immutable range from the provider, which
// would refuse this update and every later one.
func (m *member) refuseChange(slot gke.Slot, asked, live string) {
	if live == "" {
		m.warn("%s asks for %s, which can't be added to a resource that exists; it is left out. Remove it, or make a new resource", m.path(slot), gke.Quote(asked))
	} else {
		m.warn("%s asks for %s, but the resource exists with %s, which can't change and stays. Set it back, or make a new resource", m.path(slot), gke.Quote(asked), gke.Quote(live))
	}
	m.restore(slot)
	if slot.Field == gke.PodRange && !m.desired.SpecHas(gke.RoutesPodRange) {
		m.restore(gke.Slot{Field: gke.RoutesPodRange}) // The author may have moved it from there.
	}
}

// restore puts back what the stored spec has. An entry in the list of secondary
// ranges needs a value, so there the status will do.
func (m *member) restore(slot gke.Slot) {
	before := m.desired.SpecSlotText(slot)
	if slot.IsSecondary() {
		if live := cmp.Or(m.stored.SpecSlotText(slot), m.reported(slot)); live != "" {
			m.desired.Fill(slot, live)
		} else {
			m.clear(slot)
		}
	} else {
		for _, section := range gke.SpecSections {
			if !m.stored.Has(section, slot.Field) && m.desired.Has(section, slot.Field) {
				m.desired.Drop(section, slot.Field)
			}
			m.desired.Repeat(m.stored, section, slot.Field)
		}
	}
	if after := m.desired.SpecSlotText(slot); after != before && after != "" {
		m.changed("kept %s at %s", m.path(slot), gke.Quote(after))
	}
}

func (m *member) clear(slot gke.Slot) {
	if slot.IsSecondary() {
		m.desired.RemoveSecondary(slot)
		return
	}
	for _, section := range gke.SpecSections {
		m.desired.Drop(section, slot.Field)
	}
}

func isAddedOrGrown(asked, live string) bool {
	pin, err := ipam.ParseUsable(asked)
	if err != nil {
		return false
	}
	before, exists := ipam.ParseLoosely(live)
	return !exists || ipam.Contains(pin, before)
}
