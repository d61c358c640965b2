package plan

import (
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/words"
)

// To change the CIDR of a secondary range that GCP has, a provider removes every secondary range. A retry may give GCP the old
// CIDR at any moment, so a running Subnetwork's range first leaves the list, and gets another only once the provider has come to rest without it.

const awaitsRest = "%s is withdrawn, as GCP hasn't taken it; waiting for its provider to show that GCP lacks that name"

func (k *keeper) withdraw(slot gke.Slot) {
	path, old := k.Spec.FullSlotPath(slot), k.existingRange(slot)
	k.PutRange(slot, "")
	k.Choose(slot, false)
	k.Former = append(k.Former, gke.FormerRange{Slot: slot, Prefix: old})
	k.Change(true, "withdrew %s from %s, as GCP hasn't taken it", words.Word(k.Existing.SpecSlotText(slot)), path)
	if k.Existing.HasStatus() {
		k.Wait(life.ForRest, awaitsRest, path)
	}
}

// removeEmptiedList sees to it that a list whose last range is withdrawn, or taken back, leaves the live spec.
func (k *keeper) removeEmptiedList() {
	isInList := func(f gke.FormerRange) bool { return f.Slot.IsSecondary() && k.Existing.Lists(f.Slot) }
	isEmptied := slices.ContainsFunc(k.Former, isInList) || slices.ContainsFunc(k.Existing.SecondarySlots(), k.HasMovedInVain)
	if isEmptied && !k.Spec.SpecHas(gke.SecondaryRanges) {
		k.Remove(gke.ForProvider, gke.SecondaryRanges)
	}
}

// withdrawUnlisted is for each range that the author has taken off the list, and that GCP hasn't taken. Nothing can be using it, but a retry may still carry it.
func (k *keeper) withdrawUnlisted(listed map[gke.Slot]string) {
	for _, slot := range k.Existing.SecondarySlots() {
		_, isListed := listed[slot]
		if !isListed && k.isTurnedDown(slot) && !k.HasProvidersList() {
			k.withdraw(slot)
		}
	}
}

// keepWithdrawn decides a slot that the author lists, and that an earlier write has withdrawn.
func (k *keeper) keepWithdrawn(slot gke.Slot, asked string) {
	_, isPin := ipam.ParseLoosely(asked)
	switch {
	case k.Existing.Reported(slot) != "":
		k.moveBack(slot)
		k.Choose(slot, !isPin)
	case k.Existing.IsAtRest(k.Now):
		k.added = append(k.added, slot)
	default:
		k.Wait(life.ForRest, awaitsRest, k.Spec.FullSlotPath(slot))
		k.PutRange(slot, "")
	}
}

// keepFormer goes on holding each range that has left the spec, until a status tells whether GCP has it.
func (k *keeper) keepFormer() {
	former, _ := k.Existing.FormerRanges()
	k.Former = slices.DeleteFunc(former, func(f gke.FormerRange) bool {
		switch {
		case !k.Existing.HasStatus():
			return false
		case !k.Existing.HasWithdrawn(f.Slot), k.Existing.Reported(f.Slot) != "":
			return true
		}
		return k.Existing.IsAtRest(k.Now)
	})
}

// keepWithdrawnOnRecord is for a growth that is pending. Its bind then looks once more whether the provider is at rest, and can say what it replaces.
func (d *draft) keepWithdrawnOnRecord(demands []demand) {
	for _, dm := range demands {
		if d.Existing.HasWithdrawn(dm.slot) {
			d.Former = append(d.Former, gke.FormerRange{Slot: dm.slot, Prefix: d.Existing.FormerIn(dm.slot)[0]})
		}
	}
}

// mayBeAdding reports whether a provider may be giving GCP the CIDR that a listed secondary range has now. It ends with the range in the status, or with a failure.
func (k *keeper) mayBeAdding(slot gke.Slot) bool {
	existing := k.Existing
	isAsked := existing.IsMissingInGCP(slot) && k.existingRange(slot).IsValid() && existing.MayUpdate()
	return isAsked && k.whyFixed() == "" && existing.IsReconciled()
}
