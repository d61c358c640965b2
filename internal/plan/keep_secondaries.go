package plan

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// keepUnlistedSecondaries puts back each range that the author's list lacks, and that the function
// drew or is to take on. A mere rename, or an import, would otherwise have the provider delete it.
func (k *keeper) keepUnlistedSecondaries() {
	isRepeated := k.repeatsList()
	if isRepeated {
		k.PutSecondaries(k.Existing)
	}
	for _, slot := range append(k.Existing.SecondarySlots(), k.Unlisted...) {
		isSilent := isRepeated || k.Spec.Lists(slot) || k.isTurnedDown(slot)
		switch {
		case slices.Contains(k.Unlisted, slot):
			k.TakeOnSecondary(slot)
		case k.Existing.WasChosen(slot):
			k.KeepSecondary(slot)
		default:
			continue
		}
		if !isSilent {
			k.Warn("the secondary range %s is not in the Composition, but stays, as it may be in use. To delete it, take %s out of the annotation %s on %s",
				words.Quote(slot.Name), k.Spec.SlotPath(slot), gke.AnnotationAllocated, k.Existing)
		}
	}
}

// repeatsList reports whether the existing list of secondary ranges stands in for one that the author has left
// out. Without the function there would be none, so one that would delete a range goes, unless it has a choice.
func (k *keeper) repeatsList() bool {
	listed := k.Existing.SecondaryNames(gke.ForProvider)
	switch {
	case k.Spec.SpecHas(gke.SecondaryRanges), k.Spec.SetsSecondaries(), k.HasProvidersList():
		return false
	case len(listed) == 0, k.HasChosenSecondaries():
		return true
	}
	return !slices.ContainsFunc(k.Existing.SecondaryNames(gke.AtProvider), func(name string) bool { return !slices.Contains(listed, name) })
}

// isInGCP goes by the existing spec where no status tells.
func (k *keeper) isInGCP(slot gke.Slot) bool {
	if k.Existing.Reported(slot) != "" || slices.Contains(k.Unlisted, slot) {
		return true
	}
	return k.Existing.SpecSlotText(slot) != "" && !k.Existing.IsMissingInGCP(slot) && !k.isTurnedDown(slot)
}

// leaving lists the secondary ranges that GCP has, and that this write would take off the list.
func (k *keeper) leaving() []gke.Slot {
	return slices.DeleteFunc(k.Existing.SecondarySlots(), func(slot gke.Slot) bool { return k.Spec.Lists(slot) || !k.isInGCP(slot) })
}

// keepReplacedSecondaries holds back the removal of a range until those that are added are in
// GCP. An edit that finds no room must not be half applied, and GCP takes no request for both.
func (k *keeper) keepReplacedSecondaries() {
	if !slices.ContainsFunc(k.Spec.SecondarySlots(), func(slot gke.Slot) bool { return !k.isInGCP(slot) }) {
		return
	}
	for _, slot := range k.leaving() {
		k.KeepSecondary(slot)
		k.Change(false, "kept the secondary range %s until GCP has those that are added", words.Quote(slot.Name))
	}
}

// keepNamedSecondaries holds back the removal of a pinned range while a cluster or a NodePool
// names it. Those may be another composite's, so a removal waits for a read of the fleet.
func (k *keeper) keepNamedSecondaries() {
	if !k.Spec.SetsSecondaries() || !k.Authored.MayUpdate() {
		return
	}
	for _, slot := range slices.DeleteFunc(k.leaving(), k.GivesWay) {
		k.wantsUsers = true
		users := k.ledger.Users(k.Record, slot.Name)
		if len(users) > 0 || !k.hasFleet {
			k.KeepSecondary(slot)
		}
		if len(users) > 0 {
			k.Warn("the secondary range %s is not in the Composition, but stays while it is named by %s", words.Quote(slot.Name),
				words.List(each(users, (*fleet.Record).String), holdersShown, ", "))
		}
	}
}

// warnOfDeletions names the secondary ranges that GCP has and the provider is about to delete.
// The check unlisted-gke-range speaks of those that GKE has added.
func (k *keeper) warnOfDeletions() {
	list := k.Spec
	if !list.SetsSecondaries() && k.HasProvidersList() {
		list = k.Existing
	}
	if !list.SetsSecondaries() || !k.Authored.MayUpdate() {
		return
	}
	for _, name := range k.Existing.SecondaryNames(gke.AtProvider) {
		slot := gke.SecondarySlot(name)
		switch {
		case list.HasSecondary(gke.ForProvider, slot), slices.Contains(k.added, slot):
		case gke.MadeFor(name) == "", k.Existing.HasSecondary(gke.ForProvider, slot):
			k.Warn("the provider will delete the secondary range %s (%s), as %s lacks it; to keep the range, list it there",
				words.Quote(name), words.Quote(k.Existing.Reported(slot)), k.Spec.FullPath(gke.ForProvider, gke.SecondaryRanges))
		}
	}
}
