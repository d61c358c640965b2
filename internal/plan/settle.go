package plan

import (
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// takeOver is the part of keep for a resource that GCP has under another record. Nothing that was meant for a new resource may reach it.
func (k *keeper) takeOver() {
	for _, block := range k.FunctionsBlocks() {
		k.Omit(block.Field)
	}
	if k.Live == nil || !k.Caller.AppliesServerSide {
		return
	}
	// The list that the object was held with was never checked against what GCP has.
	for _, section := range gke.SpecSections {
		if len(k.Live.SecondaryNames(section)) > 0 && len(k.Spec.SecondaryNames(section)) == 0 {
			k.Remove(section, gke.SecondaryRanges)
		}
	}
}

// settle is the part of keep for the first status. followStatus and keepZones have put GCP's values in the place of each choice that gives way.
// settle takes out each of the function's blocks that would change GCP, whole, with the ranges in it. It keeps the guard on until all that is gone.
func (k *keeper) settle() {
	isImport := slices.ContainsFunc(k.Existing.ChosenSlots(), k.ShowsImport)
	for _, block := range k.FunctionsBlocks() {
		if k.Existing.Has(gke.ForProvider, block.Field) && (isImport || k.isHarmful(block, k.ShowsImport)) {
			k.takeOut(block)
		} else {
			k.keepBlock(block)
		}
	}
	if k.Confirms() {
		k.removeGivenUp()
	}
	if k.KeepsGuard {
		return // The next reconcile must still know what was chosen.
	}
	for _, slot := range k.Existing.Choosable() {
		isWritten := k.Spec.SpecHas(slot.Field) && slices.Contains(k.Spec.Choosable(), slot)
		if k.Existing.WasChosen(slot) && !isWritten {
			k.Choose(slot, false)
		}
	}
}

// removeGivenUp sees to it that each range and zone that an import turns out not to have leaves the live spec.
func (k *keeper) removeGivenUp() {
	for _, field := range k.Live.ChosenFields() {
		if !k.isGivenUp(field) {
			continue
		}
		isGone := k.Remove(gke.ForProvider, field)
		if !isGone {
			k.Warn("%s follows the status once no other field manager owns it; if this stays, give it the status's value by hand on %s", k.Spec.FullPath(gke.ForProvider, field), k.Live)
			k.KeepsGuard = true
		}
	}
}

func (k *keeper) isGivenUp(field gke.Field) bool {
	switch {
	case slices.Contains(gke.AddedFields, field):
		return false // The check that added it has overwritten it, or it has gone with its block.
	case field == gke.Zones:
		// The zones are a set, so writing a shorter list only leaves some out.
		zones := k.Spec.Texts(gke.ForProvider, field)
		return slices.ContainsFunc(k.Live.Texts(gke.ForProvider, field), func(zone string) bool { return !slices.Contains(zones, zone) })
	}
	return !k.Spec.Has(gke.ForProvider, field) && k.IsContradicted(field.Slot())
}

// isHarmful reports whether a block of the existing spec asks for a change in GCP, or has a choice that differs from GCP's value.
func (k *keeper) isHarmful(block gke.WholeBlock, differs func(gke.Slot) bool) bool {
	return k.Existing.WouldReset(block) || slices.ContainsFunc(block.Choices, func(field gke.Field) bool { return differs(field.Slot()) })
}

// takeOut leaves a block out. The guard stays until the observed spec shows that the block
// has gone. A provider may have put its own whole copy there by then, which does no harm.
func (k *keeper) takeOut(block gke.WholeBlock) {
	path, isGone := k.Spec.FullPath(gke.ForProvider, block.Field), true
	k.omitBlock(block)
	if k.isHarmful(block, k.IsContradicted) {
		isGone = k.Remove(gke.ForProvider, block.Field)
	} else if k.Existing.IsSetByOthers(block.Field) {
		return
	}
	k.KeepsGuard = true
	if isGone {
		k.Change(true, "took out %s, as the resource exists with settings of its own", path)
	} else {
		k.Warn("%s would change the resource that exists, and is taken out once no other field manager owns it; if this stays, remove it by hand from %s", path, k.Existing)
	}
}

// omitBlock leaves a block out of the write. If a fix has moved the kubelet's port into it, that goes back to where the author wrote it.
func (k *keeper) omitBlock(block gke.WholeBlock) {
	if block.HoldsPort() && k.Spec.Has(gke.ForProvider, gke.AutoNodesPort) {
		k.UndoMove(gke.AutoNodesPort)
	}
	k.Omit(block.Field)
}

// warnOfMisplacedPort is for a port that stays where the author wrote it. An author who closes it there would otherwise take it for closed.
func (k *keeper) warnOfMisplacedPort() {
	asked, actual := k.Spec.Text(gke.ForProvider, gke.NodeDefaultsPort), k.Existing.Text(gke.AtProvider, gke.AutoNodesPort)
	if k.HasPortToMove() && asked != "" && actual != "" && asked != actual && !k.Spec.SpecHas(gke.AutoNodesPort) {
		k.Warn("%s is %s, but Autopilot goes by %s, which GCP reports as %s; set the port there, with the rest of what the status has in that block",
			k.Spec.FullPath(gke.ForProvider, gke.NodeDefaultsPort), words.Quote(asked), k.Spec.FullPath(gke.ForProvider, gke.AutoNodesPort), words.Quote(actual))
	}
}

// keepBlocks is the part of keep for the other phases. It sees to it that no block of the function's making resets a setting in GCP.
func (k *keeper) keepBlocks() {
	for _, block := range k.FunctionsBlocks() {
		k.keepBlock(block)
	}
	k.warnOfMisplacedPort()
}

func (k *keeper) keepBlock(block gke.WholeBlock) {
	existing := k.Existing
	hasChoice := slices.ContainsFunc(k.Existing.ChosenSlots(), func(slot gke.Slot) bool { return slices.Contains(block.Choices, slot.Field) })
	switch {
	case existing.HasStatus() && !existing.Has(gke.ForProvider, block.Field):
		k.Omit(block.Field) // It was taken out, or GCP has the resource without it.
	case existing.IsLateInitialized(block.Field), !hasChoice && existing.WouldReset(block):
		k.omitBlock(block)
	case k.hasLeaver(block): // The author's block replaces it, under the guard.
	case k.Spec.Has(gke.ForProvider, block.Field) && !existing.IsBetweenCreates():
		// The author may have removed the block. Without the function that would change nothing
		// in GCP, unless GCP has yet to take the resource, perhaps for one of these very settings.
		k.Keep(block.Settings...)
	}
	// A NodePool's create asks for public nodes if the block lacks this field.
	if block.Field == gke.PoolNetwork && !existing.HasStatus() && k.Spec.Has(gke.ForProvider, block.Field) && !k.hasLeaver(block) {
		k.Keep(gke.PrivateNodes)
	}
}
