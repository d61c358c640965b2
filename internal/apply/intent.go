// Package apply turns what the planner intends for a resource into the object that is written.
// It alone knows how a write is made safe: by a version, by policies, and past other field managers.
package apply

import (
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// An Intent is what is to be written for one resource. The planner states fields through its
// methods, and all else in its values. Write turns those into annotations, policies and a version.
type Intent struct {
	life.Draft
	// State is empty until it is decided.
	State gke.State
	// IsPatched says that the function keeps the resource's ranges and choices, and may guard it. Any other gets only labels, rules, checks and a pause.
	IsPatched bool
	Chosen    gke.Choices
	// HeldIn lists the networks that its ranges count in, where the spec alone may not tell.
	HeldIn []gke.Name
	// Refused has the ranges that every draw is to avoid, and Former those that have left the spec and are still held.
	Refused gke.RefusedRanges
	Former  []gke.FormerRange
	// KeepsGuard says that the live spec may keep a choice that must not reach GCP, even after this write.
	KeepsGuard bool
	// FearsStaleWrite has the write carry a version though the resource is bound, as a stale one could move or renumber it.
	FearsStaleWrite bool

	pending string
}

// Fork returns an intent that can go on without changing this one.
func (i *Intent) Fork() Intent {
	forked := *i
	forked.Spec, forked.Report, forked.Former = i.Spec.Copy(), i.Report.Fork(), slices.Clone(i.Former)
	return forked
}

// Choose notes whether the value in a slot is the function's choice.
func (i *Intent) Choose(slot gke.Slot, isChosen bool) {
	i.Chosen = i.Chosen.With(i.Spec.SlotPath(slot), isChosen)
}

// HasChosen reports whether the value in a slot is the function's choice.
func (i *Intent) HasChosen(slot gke.Slot) bool { return i.Chosen.Has(i.Spec.SlotPath(slot)) }

// Announce shows rivals the ranges of an edit, in the network of some spec.
func (i *Intent) Announce(place *gke.Resource, ranges []gke.Announced) {
	i.pending = gke.EncodePending(place, ranges)
}

// AnnounceAgain goes on showing the edit that the existing resource does.
func (i *Intent) AnnounceAgain() { i.pending = i.Existing.Annotation(gke.AnnotationPending) }

// Label gives the resource a label.
func (i *Intent) Label(key, value string) { i.Spec.SetLabel(key, value) }

// PutZones gives a cluster or a NodePool its zones.
func (i *Intent) PutZones(zones []string) { i.Spec.SetTexts(gke.ForProvider, gke.Zones, zones) }

// PutRange gives a slot a CIDR, or takes the slot out if that is empty.
func (i *Intent) PutRange(slot gke.Slot, cidr string) {
	switch {
	case cidr != "":
		i.Spec.Fill(slot, cidr)
	case slot.IsSecondary():
		i.Spec.RemoveSecondary(slot)
	default:
		i.Spec.DropFromSpec(slot.Field)
	}
}

// PutActual gives a slot what GCP has in it, which may be nothing.
func (i *Intent) PutActual(slot gke.Slot, actual string) {
	if actual != "" {
		i.Spec.RepeatBlock(i.Existing, gke.ForProvider, slot.Field)
	}
	i.PutRange(slot, actual)
}

// Keep repeats fields of the existing forProvider, as Crossplane removes a field that is left out.
func (i *Intent) Keep(fields ...gke.Field) {
	for _, field := range fields {
		i.Spec.Repeat(i.Existing, gke.ForProvider, field)
	}
}

// KeepRange gives a slot what the existing spec has. An entry in the list of secondary ranges needs a value, so there the status will do.
func (i *Intent) KeepRange(slot gke.Slot) {
	if slot.IsSecondary() {
		i.PutRange(slot, i.Existing.KeptText(slot))
		if i.Existing.InternalRangeOf(slot) != "" {
			i.KeepSecondary(slot) // Its entry needs no CIDR.
		}
		return
	}
	i.Spec.RepeatRange(i.Existing, slot)
}

// HoldBack leaves a block as the existing spec has it, which may be not at all.
func (i *Intent) HoldBack(block gke.Field) {
	for _, section := range gke.SpecSections {
		i.Spec.Unset(section, block)
		i.Spec.Repeat(i.Existing, section, block)
	}
}

// UndoMove puts a value that a fix has moved back where the author wrote it.
func (i *Intent) UndoMove(moved gke.Field) {
	i.Spec.Repeat(i.Authored, gke.ForProvider, gke.MovedFrom[moved])
}

// PutRangeOf gives a slot what another spec has in it, which may be nothing.
func (i *Intent) PutRangeOf(from *gke.Resource, slot gke.Slot) { i.Spec.RepeatRange(from, slot) }

// KeepSecondary lists a secondary range as the existing spec does, unless it is listed already.
func (i *Intent) KeepSecondary(slot gke.Slot) {
	if !i.Spec.Lists(slot) {
		i.Spec.RepeatSecondary(i.Existing, slot)
	}
}

// TakeOnSecondary lists a secondary range as GCP has it. As a choice, it stays from then on.
func (i *Intent) TakeOnSecondary(slot gke.Slot) {
	i.KeepSecondary(slot)
	i.Spec.KeepSecondary(i.Reporter(), slot)
	i.Choose(slot, true)
}

// PutSecondaries replaces the list of secondary ranges with that of another spec.
func (i *Intent) PutSecondaries(from *gke.Resource) {
	for _, section := range gke.SpecSections {
		i.Spec.Repeat(from, section, gke.SecondaryRanges)
	}
}

// KeepNetwork undoes the author's edits to where the resource is.
func (i *Intent) KeepNetwork() { i.Spec.RepeatNetwork(i.Existing) }

// Omit leaves a field of forProvider out of the write. That alone may not remove it: see Remove.
func (i *Intent) Omit(field gke.Field) { i.Spec.Unset(gke.ForProvider, field) }
