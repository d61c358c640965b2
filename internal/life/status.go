package life

import (
	"net/netip"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// UpdatableChoices are the fields that the function may choose, and that a provider would change in GCP.
// If any other choice differs from GCP's value, the provider refuses the whole update.
var UpdatableChoices = []gke.Field{gke.Zones, gke.SecondaryRanges, gke.AuthorizedNetworks, gke.PrivateNodes}

// mustSettle reports whether GCP's values now replace all that the function chose. That holds at the first
// status, when the guard is still on or a range has moved. Without a guard, it holds if the provider is sure to have refused every
// update. Any later status may show drift that the provider is undoing, and following that would never end.
func (s *Subject) mustSettle() bool {
	switch {
	case !s.IsFinal(), s.Phase == TakenOver, !s.Existing.HasStatus():
		return false
	case slices.ContainsFunc(s.Existing.Slots(), s.Existing.HasMoved):
		return true
	}
	return s.IsGuarded() || slices.ContainsFunc(s.Existing.ChosenSlots(), func(slot gke.Slot) bool {
		return !slices.Contains(UpdatableChoices, slot.Field) && s.IsContradicted(slot)
	})
}

// IsContradicted reports whether the status shows that GCP doesn't have what the existing spec has in a slot.
func (s *Subject) IsContradicted(slot gke.Slot) bool {
	existing, field, reported := s.Existing, slot.Field, s.Existing.Reported(slot)
	switch {
	case !existing.SpecHas(field), !existing.Kind.Declares(gke.AtProvider, field):
		return false
	case reported != "":
		return reported != existing.SpecSlotText(slot)
	case field == gke.MasterRange && existing.Has(gke.AtProvider, gke.EndpointAddress):
		// GKE may report no master range for a cluster that has one. Its private endpoint then lies in the range.
		drawn, _ := ipam.ParseLoosely(existing.SpecSlotText(slot))
		return !drawn.Contains(s.endpoint())
	case slot.IsSecondary(), !existing.Has(gke.AtProvider, field):
		// A status may lack a field that GKE has. Losing a range for that is worse than a refused update.
		return existing.HasFullStatus() && (s.IsGuarded() || !existing.HasTriedCreate())
	case field == gke.Zones:
		return !gke.SameSet(existing.SpecTexts(field), existing.Texts(gke.AtProvider, field))
	}
	return field != gke.AuthorizedNetworks && !existing.StatusMatches(existing, field)
}

func (s *Subject) endpoint() netip.Addr {
	endpoint, _ := netip.ParseAddr(s.Existing.Text(gke.AtProvider, gke.EndpointAddress))
	return endpoint
}

// HasMovedInVain reports whether the first status contradicts a slot that moved after a failed create. The status then beats even a pin.
func (s *Subject) HasMovedInVain(slot gke.Slot) bool {
	if s.Phase != Settling || !s.Existing.HasMoved(slot) {
		return false
	}
	// The provider can still add a secondary range, but that was checked only in the last of its networks, and GCP may have it in another.
	if s.Existing.IsMissingInGCP(slot) {
		return s.Existing.WasHeldInSeveral()
	}
	size, isSize := ipam.ParseSize(s.Existing.SpecSlotText(slot))
	if isSize && size == ipam.SpaceOf(s.Actual(slot)).Size {
		return false
	}
	return s.IsContradicted(slot)
}

// Actual returns what the status has in a slot. If it lacks the master range, that is the former one in which the private endpoint lies.
func (s *Subject) Actual(slot gke.Slot) string {
	reported := s.Existing.Reported(slot)
	for _, former := range s.Existing.FormerIn(slot) {
		if reported == "" && slot.Field == gke.MasterRange && former.Contains(s.endpoint()) {
			return former.String()
		}
	}
	return reported
}

// ShowsImport reports whether the status has something in a slot that none of this object's creates has asked for.
func (s *Subject) ShowsImport(slot gke.Slot) bool {
	actual, isCIDR := ipam.ParseLoosely(s.Actual(slot))
	isFormer := isCIDR && slices.Contains(s.Existing.FormerIn(slot), actual)
	return s.IsContradicted(slot) && !isFormer
}

// GivesWay reports whether a choice is replaced by the status in this reconcile.
func (s *Subject) GivesWay(slot gke.Slot) bool {
	if s.Phase != Settling || !s.Existing.WasChosen(slot) {
		return false
	}
	return s.IsContradicted(slot) || s.Existing.IsMissingInGCP(slot)
}

// FunctionsBlocks lists the blocks that would be absent without the function. Once one is in
// a spec, a provider resets each setting that it lacks, so each phase must see to them.
func (s *Subject) FunctionsBlocks() []gke.WholeBlock {
	return slices.DeleteFunc(slices.Clone(s.Authored.Kind.WholeBlocks()), func(block gke.WholeBlock) bool {
		return block.HoldsPort() && !s.HasPortToMove() || s.isAuthors(block)
	})
}

// HasPortToMove reports whether an Autopilot cluster sets the kubelet's read-only port where only a Standard one reads it, and the function is to care.
func (s *Subject) HasPortToMove() bool {
	return s.Authored.IsAutopilot() && s.Authored.SpecHas(gke.NodeDefaultsPort) && s.For.Input.Autopilot != v1beta1.RuleModeIgnore
}

// isAuthors is false for a block in which an earlier step only repeats what the function wrote.
func (s *Subject) isAuthors(block gke.WholeBlock) bool {
	repeats := slices.DeleteFunc(slices.Clone(block.Choices), func(field gke.Field) bool { return !s.isRepeated(field) })
	if len(repeats) == 0 {
		return s.Authored.Has(gke.ForProvider, block.Field)
	}
	own := s.Authored.Copy()
	for _, field := range repeats {
		own.Drop(gke.ForProvider, field)
	}
	return own.Has(gke.ForProvider, block.Field)
}

// isRepeated reports whether the author's value of a field is one that the function wrote.
func (s *Subject) isRepeated(field gke.Field) bool {
	if s.Live == nil || !s.Authored.SameValue(s.Live.Resource, field) {
		return false
	}
	// A value that a rule or a fix has moved here isn't among the choices, so past the guard it counts as the author's own.
	origin, mayBeMoved := gke.MovedFrom[field]
	isMoved := mayBeMoved && s.IsGuarded() && s.Authored.SpecHas(origin)
	return isMoved || s.Live.WasChosen(field.Slot())
}

func (d *Draft) findUnlisted() []gke.Slot {
	switch {
	case !d.IsFinal(), !d.Spec.MayUpdate(), !d.isListNew():
		return nil
	case d.Spec.SetsSecondaries() && d.HasProvidersList() && !slices.ContainsFunc(d.Existing.Ranges(), gke.Range.IsReported):
		return slices.DeleteFunc(d.Existing.SecondarySlots(), d.Spec.Lists) // No status tells, but the provider copied its list from GCP.
	case d.Spec.SetsSecondaries(), d.Existing.SetsSecondaries() && d.HasChosenSecondaries():
		return d.Reporter().ReportedSlots(d.Spec)
	}
	return nil // No list will be written, and a provider then leaves the ranges alone.
}

// Reporter returns the resource whose status tells what GCP has.
func (s *Subject) Reporter() *gke.Resource {
	if s.Phase == TakenOver {
		return s.InGCP.Resource
	}
	return s.Existing
}

// isListNew reports whether this write may be the first that has a provider delete the secondary ranges that the Composition doesn't list.
func (s *Subject) isListNew() bool {
	switch {
	case s.Phase.Has(FollowsGCP), s.IsAnonymous(), !s.Existing.MayUpdate(), !s.Existing.SetsSecondaries():
		return true
	}
	return s.HasProvidersList()
}

// HasChosenSecondaries reports whether the existing list has a range that the function drew or kept.
func (s *Subject) HasChosenSecondaries() bool {
	return slices.ContainsFunc(s.Existing.ChosenSlots(), gke.Slot.IsSecondary)
}

// HasProvidersList reports whether only late initialisation has written the existing list of secondary ranges.
// If the object doesn't say who wrote what, that is so if all of them are GKE's.
func (s *Subject) HasProvidersList() bool {
	names := s.Existing.SecondaryNames(gke.ForProvider)
	if len(names) == 0 || s.HasChosenSecondaries() {
		return false
	}
	if isCopy, isKnown := s.Existing.HasCopiedSecondaries(); isKnown {
		return isCopy
	}
	return !s.Authored.SpecHas(gke.SecondaryRanges) && !slices.ContainsFunc(names, func(name string) bool { return gke.MadeFor(name) == "" })
}
