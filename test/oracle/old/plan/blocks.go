package plan

import (
	"slices"

	"function-gke/test/oracle/old/gke"
)

// isMade reports whether a block would be absent without the function. An earlier
// step that only repeats what the function wrote has no block of its own.
func (m member) isMade(block gke.WholeBlock) bool {
	if !m.authored.Has(gke.ForProvider, block.Field) {
		return true
	}
	if m.stored == nil {
		return false
	}
	isWritten := func(field gke.Field) bool {
		// A pin that a rule has moved here isn't on record, so past the guard it counts as the author's own.
		isMoved := field == gke.PodRange && m.wasGuarded() && m.authored.SpecHas(gke.RoutesPodRange)
		return (isMoved || m.stored.WasChosen(m.stored.Kind.PathOf(field))) && m.authored.SameValue(m.stored, field)
	}
	if !slices.ContainsFunc(block.Choices, isWritten) {
		return false
	}
	own := m.authored.Copy()
	for _, field := range block.Choices {
		if isWritten(field) {
			own.Drop(gke.ForProvider, field)
		}
	}
	return !own.Has(gke.ForProvider, block.Field)
}

// madeBlocks lists the blocks that the write has only because of the function.
func (d draft) madeBlocks() []gke.WholeBlock {
	return slices.DeleteFunc(slices.Clone(d.desired.Kind.WholeBlocks()), func(block gke.WholeBlock) bool {
		return !d.desired.Has(gke.ForProvider, block.Field) || !d.isMade(block)
	})
}

// keepBlocksWhole sees to it that no block of the function's making resets a setting in GCP.
func (d *draft) keepBlocksWhole() {
	isImport := d.followsStatus && slices.ContainsFunc(d.choices(), d.isContradicted)
	for _, block := range d.desired.Kind.WholeBlocks() {
		if !d.isMade(block) {
			continue
		}
		switch {
		case d.imported != nil, !d.live.Has(gke.ForProvider, block.Field) && d.live.HasStatus():
			d.desired.Unset(gke.ForProvider, block.Field)
		case d.followsStatus && (isImport || d.isHarmful(block)):
			d.takeOut(block)
		case d.live.IsLateInitialized(block.Field), !d.hasChoiceIn(block) && len(d.live.Reset(block.Settings, d.live)) > 0:
			d.desired.Unset(gke.ForProvider, block.Field)
		case d.desired.Has(gke.ForProvider, block.Field) && !d.live.IsFailingToCreate():
			// The author may have removed the block. Without the function that would change nothing
			// in GCP, unless GCP has yet to take the resource, perhaps for one of these very settings.
			for _, field := range block.Settings {
				d.desired.Repeat(d.live, gke.ForProvider, field)
			}
		}
	}
}

func (m member) hasChoiceIn(block gke.WholeBlock) bool {
	return slices.ContainsFunc(m.choices(), func(slot gke.Slot) bool { return slices.Contains(block.Choices, slot.Field) })
}

// isHarmful reports whether the block of the live spec asks for a change in GCP, or makes the provider refuse updates.
func (m member) isHarmful(block gke.WholeBlock) bool {
	return len(m.live.Reset(block.Settings, m.live)) > 0 || slices.ContainsFunc(block.Choices, func(field gke.Field) bool {
		return m.isContradicted(gke.Slot{Field: field})
	})
}

// takeOut leaves a block out. The guard stays until the observed spec shows that the block
// has gone. A provider may have put its own whole copy there by then, which does no harm.
func (d *draft) takeOut(block gke.WholeBlock) {
	path := d.desired.FullPath(gke.ForProvider, block.Field)
	d.desired.Unset(gke.ForProvider, block.Field)
	switch {
	case d.isHarmful(block) && d.live.OutlivesOmission(gke.ForProvider, block.Field):
		// Crossplane can remove only what it alone owns, so it must write the block once more.
		for _, field := range block.Choices {
			d.desired.Repeat(d.live, gke.ForProvider, field)
		}
		d.warn("%s would change the resource that exists, and is taken out once no other field manager owns it; if this stays, remove it by hand from %s", path, d.live)
		d.isUnsettled = true
	case d.isHarmful(block) || !d.live.IsSetByOthers(block.Field):
		d.announceChange("took out %s, as the resource exists with settings of its own", path)
		d.isUnsettled = true
	}
}

// dropEmptiedBlocks leaves out, for one write, a block that has lost its last choice. Where Crossplane
// has owned a block's fields, the API server takes the block without them for null, and refuses the write.
func (d *draft) dropEmptiedBlocks() {
	if d.stored == nil {
		return
	}
	for _, block := range d.desired.Kind.WholeBlocks() {
		wasChosen := slices.ContainsFunc(block.Choices, func(field gke.Field) bool {
			return field != block.Field && d.stored.Has(gke.ForProvider, field) && d.stored.WasChosen(d.stored.Kind.PathOf(field))
		})
		if wasChosen && d.desired.IsEmpty(block.Field) {
			d.desired.Unset(gke.ForProvider, block.Field)
		}
	}
}
