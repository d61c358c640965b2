package plan

import (
	"slices"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// keepUnlisted is the stage that takes on the secondary ranges that a Subnetwork has beside the
// author's, at the moment that the author's list first counts. The next update would delete them.
func keepUnlisted(d draft) draft {
	if !d.isFinal() || !d.desired.Policies().Allow(gke.PolicyUpdate) {
		return d
	}
	isRepeated := d.live.SetsSecondaries() && d.hasChosenSecondaries()
	if !d.desired.SetsSecondaries() && !isRepeated {
		return d // No list will be written that lacks a range.
	}
	actual, listed := d.live, d.desired.Slots()
	switch {
	case d.imported != nil:
		actual = d.imported.Resource
	case !d.live.Policies().Allow(gke.PolicyUpdate), d.followsStatus, d.isAnonymous(), !d.live.SetsSecondaries(), d.hasProvidersList():
	default:
		return d
	}
	d.live = d.live.Copy()
	for _, r := range actual.Ranges() {
		if !r.Slot.IsSecondary() || !r.IsReported() || slices.Contains(listed, r.Slot) {
			continue
		}
		d.live.KeepSecondary(actual, r.Slot)
		d.live.MarkChosen(d.live.SlotPath(r.Slot), true)
	}
	return d
}

func (m member) hasChosenSecondaries() bool {
	return slices.ContainsFunc(m.choices(), gke.Slot.IsSecondary)
}

// repeatsList reports whether the live list of secondary ranges stands in for one that the author has left
// out. Without the function there would be none, so one that would delete a range goes, unless it has a choice.
func (d *draft) repeatsList() bool {
	if d.desired.SpecHas(gke.SecondaryRanges) || d.desired.SetsSecondaries() || d.hasProvidersList() {
		return false
	}
	listed := d.live.SecondaryNames(gke.ForProvider)
	isUnlisted := func(name string) bool { return !slices.Contains(listed, name) }
	return len(listed) == 0 || d.hasChosenSecondaries() || !slices.ContainsFunc(d.live.SecondaryNames(gke.AtProvider), isUnlisted)
}

// hasProvidersList reports whether only late initialisation has written the live list of secondary ranges.
// Without a record of who wrote what, that is so if all of them are GKE's.
func (m member) hasProvidersList() bool {
	live := m.live
	names := live.SecondaryNames(gke.ForProvider)
	switch {
	case len(names) == 0 || m.hasChosenSecondaries():
		return false
	case live.IsApplied():
		return live.IsLateInitialized(gke.SecondaryRanges)
	}
	return !m.authored.SpecHas(gke.SecondaryRanges) && !slices.ContainsFunc(names, func(name string) bool { return gke.MadeFor(name) == "" })
}

// keepChosenSecondaries puts back a drawn range that is gone from the author's
// list. A mere rename would otherwise have the provider delete it.
func (d *draft) keepChosenSecondaries() {
	listed := d.desired.Slots()
	for _, slot := range d.live.Slots() {
		if path := d.live.SlotPath(slot); slot.IsSecondary() && d.live.WasChosen(path) && !slices.Contains(listed, slot) {
			d.desired.RepeatSecondary(d.live, slot)
			d.warn("the secondary range %s is not in the Composition, but stays, as it may be in use. To delete it, take %s out of the annotation %s on %s",
				words.Quote(slot.Name), path, gke.AnnotationAllocated, d.live)
		}
	}
}

// addsSecondary reports whether the author lists a secondary range that GCP doesn't have yet.
func (d *draft) addsSecondary() bool {
	return slices.ContainsFunc(d.desired.Slots(), func(slot gke.Slot) bool { return slot.IsSecondary() && !d.isInGCP(slot) })
}

// isInGCP goes by the live spec where no status tells.
func (d *draft) isInGCP(slot gke.Slot) bool {
	return d.reported(slot) != "" || d.live.SpecSlotText(slot) != "" && !d.wasRejected(slot)
}

// keepReplacedSecondaries holds back the removal of a range until those that are added are in
// GCP. An edit that finds no room must not be half applied, and GCP takes no request for both.
func (d *draft) keepReplacedSecondaries() {
	listed := d.desired.Slots()
	if !d.addsSecondary() {
		return
	}
	for _, slot := range d.live.Slots() {
		if slot.IsSecondary() && !slices.Contains(listed, slot) && d.isInGCP(slot) {
			d.desired.RepeatSecondary(d.live, slot)
			d.changed("kept the secondary range %s until GCP has those that are added", words.Quote(slot.Name))
		}
	}
}

// keepNamedSecondaries holds back the removal of a pinned range while a cluster or a NodePool
// names it. Those may be another composite's, so a removal waits for a read of the fleet.
func (p planner) keepNamedSecondaries(d *draft) {
	if !d.desired.SetsSecondaries() || !d.authored.Policies().Allow(gke.PolicyUpdate) {
		return
	}
	listed := d.desired.Slots()
	for _, slot := range d.live.Slots() {
		if !slot.IsSecondary() || slices.Contains(listed, slot) || !d.isInGCP(slot) || d.yields(slot) {
			continue
		}
		d.seeksUsers = true
		users := p.ledger.Users(d.record, slot.Name)
		if len(users) > 0 || !p.hasFleet {
			d.desired.RepeatSecondary(d.live, slot)
		}
		if len(users) > 0 {
			d.warn("the secondary range %s is not in the Composition, but stays while it is named by %s", words.Quote(slot.Name),
				words.List(each(users, (*fleet.Record).String), holdersShown, ", "))
		}
	}
}

// warnOfDeletions names the secondary ranges that GCP has and the provider is about to delete.
// The check unlisted-gke-range speaks of those that GKE has added.
func (d *draft) warnOfDeletions() {
	list := d.desired
	if !list.SetsSecondaries() && d.hasProvidersList() {
		list = d.live
	}
	if !list.SetsSecondaries() || !d.authored.Policies().Allow(gke.PolicyUpdate) {
		return
	}
	for _, name := range d.live.SecondaryNames(gke.AtProvider) {
		slot := gke.Slot{Field: gke.SecondaryRanges, Name: name}
		isAddedByGKE := gke.MadeFor(name) != "" && !d.live.HasSecondary(gke.ForProvider, slot)
		if !list.HasSecondary(gke.ForProvider, slot) && !slices.Contains(d.added, slot) && !isAddedByGKE {
			d.warn("the provider will delete the secondary range %s (%s), as %s lacks it; to keep the range, list it there",
				words.Quote(name), words.Quote(d.reported(slot)), d.desired.FullPath(gke.ForProvider, gke.SecondaryRanges))
		}
	}
}
