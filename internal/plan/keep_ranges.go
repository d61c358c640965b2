package plan

import (
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/words"
)

// keepRanges takes a range that is added, grown or to be replaced out of the write, until that is reserved. It returns the spec with those edits still in, or nil.
func (k *keeper) keepRanges() (withEdits *gke.Resource) {
	asked := map[gke.Slot]string{}
	for _, slot := range k.Spec.Slots() {
		asked[slot] = k.Spec.SpecSlotText(slot)
	}
	k.keepUnlistedSecondaries()
	k.keepReplacedSecondaries()
	k.withdrawUnlisted(asked)
	for _, slot := range k.Spec.Slots() {
		switch _, isSize := ipam.ParseSize(asked[slot]); {
		case slices.Contains(k.Unlisted, slot):
		case k.HasMovedInVain(slot):
			k.moveBack(slot)
		case k.Existing.HasStatus() && k.Existing.HasWithdrawn(slot):
			k.keepWithdrawn(slot, asked[slot])
		case k.mustLeave(slot, asked[slot]) && k.Existing.HasStatus():
			k.withdraw(slot)
		case k.mustLeave(slot, asked[slot]):
			k.leavers = append(k.leavers, slot)
		case asked[slot] == "", isSize:
			k.keepOpen(slot, asked[slot])
		default:
			k.keepPin(slot, asked[slot])
		}
	}
	// The legacy provider has GKE read these ranges only beside that switch.
	if !k.Spec.SpecHas(gke.UseIPAliases) && slices.ContainsFunc([]gke.Field{gke.PodRange, gke.ServicesRange}, k.Spec.SpecHas) {
		k.Keep(gke.UseIPAliases)
	}
	k.keepNamedSecondaries()
	edited := slices.Concat(k.added, k.leavers)
	if len(edited) > 0 {
		withEdits = k.Spec.Copy()
	}
	for _, slot := range edited {
		k.KeepRange(slot)
	}
	k.removeEmptiedList()
	return withEdits
}

// keepOpen decides a slot for which the author asks for nothing, or for a bare size.
func (k *keeper) keepOpen(slot gke.Slot, asked string) {
	switch {
	case k.GivesWay(slot), k.awaitsStatus(slot):
		k.followStatus(slot)
	case asked == "":
		k.keepUnasked(slot)
	case k.isImportedWithAnother(slot, asked):
		k.keepImported(slot, asked)
	case asked == k.Existing.SpecSlotText(slot) && !k.Existing.IsMissingInGCP(slot):
		k.keepUnchanged(slot, asked)
	default:
		k.keepSize(slot, asked)
	}
}

// keepPin decides a slot for which the author has written anything else.
func (k *keeper) keepPin(slot gke.Slot, asked string) {
	switch {
	case k.isImportedWithAnother(slot, asked):
		k.keepImported(slot, asked)
	case asked == k.Existing.SpecSlotText(slot):
		k.keepUnchanged(slot, asked)
	case asked == k.Existing.Reported(slot):
	case k.ruleFor(slot).Draw == gke.Always && k.isGrowth(slot, asked):
		k.added = append(k.added, slot)
	default:
		k.refuseChange(slot, asked)
	}
}

// isImportedWithAnother reports whether the first status has another range in a slot, and must overrule the author.
func (k *keeper) isImportedWithAnother(slot gke.Slot, asked string) bool {
	switch reported := k.Existing.Reported(slot); {
	case reported == "", reported == asked:
		return false
	case slot.IsSecondary():
		return k.IsGuarded() // The provider would delete it to add the author's.
	}
	return k.GivesWay(slot)
}

func (k *keeper) keepImported(slot gke.Slot, asked string) {
	if !slot.IsSecondary() {
		k.followStatus(slot)
		return
	}
	k.Warn("%s asks for %s, but it was imported with %s, which can't change and stays. Pin that", k.Spec.FullSlotPath(slot), words.Quote(asked), words.Quote(k.Existing.Reported(slot)))
	k.PutRange(slot, k.Existing.Reported(slot))
}

// isGrowth reports whether a Subnetwork can take a pin without losing a range.
func (k *keeper) isGrowth(slot gke.Slot, asked string) bool {
	existing := k.Existing.KeptText(slot)
	switch {
	case existing == "", k.Existing.IsMissingInGCP(slot):
		return true
	case slot.IsSecondary():
		return false // A provider would grow it by deleting it and adding it again.
	}
	pin, isPin := ipam.ParseLoosely(asked)
	before, isCIDR := ipam.ParseLoosely(existing)
	return isPin && (!isCIDR || ipam.Contains(pin, before))
}

// awaitsStatus reports whether the existing spec still has what only this function
// can fill in, as after an import with Observe, and the status has the answer.
func (k *keeper) awaitsStatus(slot gke.Slot) bool {
	inSpec := k.Existing.SpecSlotText(slot)
	_, isSize := ipam.ParseSize(inSpec)
	switch {
	case slot.Field == gke.MasterRange:
		return isSize && k.Existing.HasStatus() && k.Spec.Kind.Declares(gke.AtProvider, slot.Field)
	case k.ruleFor(slot).Draw != gke.Always, k.Existing.Reported(slot) == "":
		return false
	case inSpec == "":
		return slot.IsSecondary() && k.Spec.InternalRangeOf(slot) == ""
	}
	return isSize
}

func (k *keeper) followStatus(slot gke.Slot) {
	reported := k.Existing.SlotText(gke.AtProvider, slot)
	if reported != k.Existing.SpecSlotText(slot) {
		k.Change(true, "took %s from the status, as GCP has settled it", k.Spec.FullSlotPath(slot))
	}
	if reported == "" && slot.IsSecondary() {
		k.Warn("%s is left out for now, as the Subnetwork was imported without it; it is drawn again next", k.Spec.FullSlotPath(slot))
	}
	k.PutActual(slot, reported)
}

func (k *keeper) keepUnasked(slot gke.Slot) {
	switch {
	case slot.Field == gke.RoutesPodRange && k.Existing.IsRoutesBased() && !k.Spec.IsVPCNative():
		k.putBack(slot)
	case k.ruleFor(slot).Draw == gke.Never:
	case k.Existing.SpecSlotText(slot) != "":
		k.putBack(slot)
	case !slot.IsSecondary(), k.Spec.InternalRangeOf(slot) != "":
	case !k.Existing.Lists(slot), k.Existing.IsMissingInGCP(slot):
		k.added = append(k.added, slot)
	}
}

func (k *keeper) keepUnchanged(slot gke.Slot, asked string) {
	if !slot.IsSecondary() && k.ruleFor(slot).Draw != gke.Never {
		k.Keep(slot.Field) // The author's pin may be in initProvider.
	}
	pin, isPin := ipam.ParseLoosely(asked)
	actual, isReported := ipam.ParseLoosely(k.Existing.Reported(slot))
	switch {
	case !isPin, !isReported, ipam.Contains(pin, actual), slot.Field == gke.RoutesPodRange:
	case slot.IsSecondary():
		k.Warn("%s is %s, but GCP reports %s; the provider tries to delete the secondary ranges and add them again", k.Spec.FullSlotPath(slot), pin, actual)
	default:
		k.Warn("%s is %s, but GCP reports %s; the provider refuses every update until they agree", k.Spec.FullSlotPath(slot), pin, actual)
	}
}

func (k *keeper) keepSize(slot gke.Slot, asked string) {
	size, _ := ipam.ParseSize(asked)
	existing, isKnown := ipam.ParseLoosely(k.Existing.SpecSlotText(slot))
	if !isKnown {
		existing, isKnown = ipam.ParseLoosely(k.Existing.Reported(slot))
	}
	switch {
	case !isKnown && slot.IsSecondary():
		k.added = append(k.added, slot)
	case !isKnown && slot.Field == gke.Address: // GCP is yet to choose one, and may have refused the last size.
	case size == existing.Bits():
		k.putBack(slot)
	case size < existing.Bits() && slot.Field == gke.NodeRange && k.Role() == gke.Subnetwork:
		// A size that is meant for new Subnetworks must not grow the old ones, as that is for good.
		k.Warn("%s asks for %s, but the resource exists with %s, which stays. To grow it, write %s",
			k.Spec.FullSlotPath(slot), words.Quote(asked), words.Quote(existing.String()), netip.PrefixFrom(existing.Addr(), size).Masked())
		k.putBack(slot)
	default:
		k.refuseChange(slot, asked)
	}
}

// refuseChange keeps an edit of an immutable range from the provider, which would refuse this update and every later one.
func (k *keeper) refuseChange(slot gke.Slot, asked string) {
	existing, remedy := k.Existing.KeptText(slot), "Set it back, or make a new resource"
	switch {
	case k.Phase == life.Creating && k.whyFixed() == "":
		remedy = "Set it back, or wait: it moves if its provider's create fails"
	case k.Phase == life.Creating, k.Phase == life.Failed:
		remedy = k.howToMove()
	}
	if existing == "" {
		k.Warn("%s asks for %s, which can't be added to a resource that exists; it is left out. Remove it, or make a new resource", k.Spec.FullSlotPath(slot), words.Quote(asked))
	} else {
		k.Warn("%s asks for %s, but the resource exists with %s, which can't change and stays. %s", k.Spec.FullSlotPath(slot), words.Quote(asked), words.Quote(existing), remedy)
	}
	k.putBack(slot)
	if slot.Field == gke.PodRange && !k.Spec.SpecHas(gke.RoutesPodRange) {
		k.putBack(gke.RoutesPodRange.Slot()) // The author may have moved it from there.
	}
}

// putBack keeps a range, and says so if that changes the write.
func (k *keeper) putBack(slot gke.Slot) {
	before := k.Spec.SpecSlotText(slot)
	k.KeepRange(slot)
	if after := k.Spec.SpecSlotText(slot); after != before && after != "" {
		k.Change(false, "kept %s at %s", k.Spec.FullSlotPath(slot), words.Quote(after))
	}
}
