package plan

import (
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
)

// Only a range that GCP has turned down may leave its slot. It is then drawn again, or withdrawn if its Subnetwork runs.

// whyFixed returns "" if a range may leave its slot once GCP has turned the request down.
func (d *draft) whyFixed() string {
	switch {
	case d.Existing.Deleting:
		return "it is being deleted"
	case !d.Authored.MayCreate() && !d.Authored.MayUpdate():
		return "it is only observed"
	case !d.Existing.HasStatus() && d.HasHandSetPolicies():
		return "its managementPolicies aren't the Composition's"
	case d.CanGuard(), d.CanWait() && d.Existing.HasStatus(): // A withdrawal needs no guard.
		return ""
	case !d.For.Caller.Reconciles:
		return "no later reconcile would check it"
	case d.Authored.Kind.Family.Legacy:
		return "its provider can't be kept from updating it"
	case !d.CanWait():
		return "reservation is Immediate"
	}
	return "imports is Ignore"
}

// isTurnedDown reports whether the last request for a slot's range has failed, so that the range may leave.
func (k *keeper) isTurnedDown(slot gke.Slot) bool {
	hasFailed := k.Phase == life.Failed || k.Existing.HasFailedUpdate() && k.Existing.IsMissingInGCP(slot)
	return hasFailed && k.whyFixed() == ""
}

// mustLeave reports whether the range in a slot is to give way, as GCP hasn't taken it. asked is the author's value.
func (k *keeper) mustLeave(slot gke.Slot, asked string) bool {
	switch {
	case !k.isTurnedDown(slot):
		return false
	case slot.IsSecondary() && !k.existingRange(slot).IsValid():
		// For a Subnetwork that GCP has, it is a growth.
		return k.Phase == life.Failed && (asked != "" || k.Spec.InternalRangeOf(slot) == "")
	case k.isEdited(slot, asked):
		return true
	}
	return k.Existing.WasChosen(slot) && k.isUnfit(slot)
}

// isEdited reports whether the author asks for something else than a slot has.
func (k *keeper) isEdited(slot gke.Slot, asked string) bool {
	size, isSize := ipam.ParseSize(asked)
	switch {
	case asked == k.Existing.SpecSlotText(slot):
		return false
	case !k.Existing.WasChosen(slot):
		return asked != "" || !k.Existing.IsLateInitialized(slot.Field)
	case isSize:
		return size != k.existingRange(slot).Bits()
	}
	return asked != ""
}

// isUnfit reports whether a drawn range can't stay where it is.
func (k *keeper) isUnfit(slot gke.Slot) bool {
	prefix := k.existingRange(slot)
	switch {
	case !prefix.IsValid():
		return false
	case k.isUnwanted(slot):
		return true
	case k.MovesTo != nil:
		return k.isUnfitInNewNetwork(slot, prefix)
	case k.Refused.Count() < mostRefusals && slices.ContainsFunc(k.Refused, prefix.Overlaps):
		return true
	}
	return slices.ContainsFunc(k.ledger.Taken().Against(k.Record, prefix), (*fleet.Holding).IsInputs)
}

func (k *keeper) isUnfitInNewNetwork(slot gke.Slot, prefix netip.Prefix) bool {
	pending, taken := k.shown(), k.ledger.Taken()
	rivals := taken.Against(k.MovesTo, prefix)
	switch {
	case pending != nil && pending.Chosen.Has(k.Spec.SlotPath(slot)):
		return true // Two that move to one network would otherwise both give way, both come back, and meet again.
	case k.otherPool(k.draft, slot, prefix) != nil, slices.ContainsFunc(rivals, func(h *fleet.Holding) bool { return !mayMove(h) }):
		return true
	case len(rivals) == 0:
		return false
	}
	// A proposal may be abandoned, so the range gives way to it. With nowhere to go it stays, as the proposal may be giving way too.
	return slices.ContainsFunc(k.poolsOf(k.MovesTo, k.useOf(k.Record, slot)), func(pool *fleet.Pool) bool {
		return taken.FreeFor(k.MovesTo, pool.In(k.regionOf(k.Record))).Blocks(prefix.Bits()) > 0
	})
}

// isUnwanted reports whether the author has changed a resource so that a new one would get no range in a slot.
func (k *keeper) isUnwanted(slot gke.Slot) bool {
	isMadePublic := k.Existing.SpecIsTrue(gke.PrivateNodes) && !k.Spec.SpecIsTrue(gke.PrivateNodes)
	return !k.ruleFor(slot).AppliesTo(k.Spec) || len(k.rivalsOf(slot)) > 0 || slot.Field == gke.MasterRange && isMadePublic
}
