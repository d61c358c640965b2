package plan

import (
	"cmp"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
)

// seal is the last thing done to a write. It fits it to the object that is stored.
func (p planner) seal(d *draft) {
	if p.Standalone {
		return
	}
	if d.isPatched {
		p.guardImport(d)
	}
	if d.stored != nil {
		d.desired.Release(d.stored)
	}
	p.guardVersion(d)
}

// isConfirmed reports whether a later reconcile looks at what this one writes.
// Immediate output is applied as it is, by tools that don't.
func (p planner) isConfirmed() bool {
	return !p.Standalone && p.Input.Reservation == v1beta1.ReservationConfirmed
}

// guardVersion makes the write fail unless the object is as it was read. Without
// that, a stale reconcile could move a range that is bound by now, or lift a new pause.
func (p planner) guardVersion(d *draft) {
	// It may well be in Kubernetes already, with ranges that a write would remove.
	mayExist := d.imported != nil || d.desired.Name != "" && !d.desired.MayCreate()
	switch {
	case d.object == nil:
		if d.state != gke.Bound || p.isConfirmed() && (d.isChanged() || mayExist) {
			d.desired.RequireNew()
		}
	case d.isAnonymous():
		// Crossplane refers to it before it writes. If that write failed, it would never
		// again get past observing an object without a composition name.
	case !d.isFinal() || d.state != gke.Bound || d.imported != nil || d.isForeign || d.edit != nil,
		p.isConfirmed() && (d.mayMove() || p.mayGrow(d.member) || d.wasGuarded() || isGuarded(d.desired, d.authored)):
		d.desired.RequireVersion(d.object.ResourceVersion)
	}
}

// guardImport forbids updates while a resource may turn out to be an import. A
// provider sends its first update before it stores a status, and would give the
// real resource the zones or ranges that were chosen for a new one.
func (p planner) guardImport(d *draft) {
	wasGuarded := d.wasGuarded()
	isOpen := !d.isFinal() || d.imported == nil && !d.live.HasStatus() && (wasGuarded || !d.live.IsTouched())
	if p.isConfirmed() && d.ownBeforeRemoving() {
		isOpen = wasGuarded
	}
	switch {
	case isOpen && p.canGuard(d.member) && (wasGuarded || d.authored.ExternalName() != "") && hasUpdatableChoice(d.desired) && d.authored.Policies().Allow(gke.PolicyUpdate):
		deletion := cmp.Or(d.desired.DeletionPolicy(), cmp.Or(d.stored, d.desired).DeletionPolicy())
		d.desired.SetPolicies(d.authored.Policies().WithoutUpdate(deletion == gke.Orphan))
		if wasGuarded && d.stored.HasRejectedPolicies() {
			const text = "its provider rejects spec.managementPolicies, which forbid updates until it has a status; enable management policies there, or set imports: Ignore"
			d.note(text)
			d.warn(text)
		}
	case wasGuarded:
		// After a restore, leaving the field out would remove nothing.
		d.desired.SetPolicies(d.authored.Policies())
	}
}

func (p planner) canGuard(m member) bool {
	return p.isConfirmed() && p.Input.Imports == v1beta1.ImportModeGuard && !m.authored.Kind.Family.Legacy
}

// ownBeforeRemoving repeats each choice that an import turns out not to have, if
// leaving it out wouldn't remove it, as after a restore. Once Crossplane alone owns
// it, the next write does. The zones are a set, so a shorter list is no way round.
func (d *draft) ownBeforeRemoving() (isDelayed bool) {
	if d.stored == nil || !d.stored.IsImported() {
		return false
	}
	zones := d.desired.Texts(gke.ForProvider, gke.Zones)
	for _, field := range d.lingeringChoices() {
		isRemoved := !d.desired.Has(gke.ForProvider, field)
		if field == gke.Zones {
			isRemoved = d.wasGuarded() && slices.ContainsFunc(d.stored.Texts(gke.ForProvider, field), func(zone string) bool { return !slices.Contains(zones, zone) })
		}
		switch {
		case !isRemoved:
		case field == gke.SecondaryRanges:
			// An empty list takes the field over. The same list would only share it.
			d.desired.SetTexts(gke.ForProvider, field, []string{})
		default:
			d.desired.Repeat(d.stored, gke.ForProvider, field)
			d.warn("%s follows the status once no other field manager owns it; if this stays, give it the status's value by hand on %s", d.desired.FullPath(gke.ForProvider, field), d.stored)
			isDelayed = true
		}
	}
	return isDelayed
}

// lingeringChoices lists the ranges and zones that the function chose, and that leaving out wouldn't remove.
func (m member) lingeringChoices() []gke.Field {
	if m.stored == nil || !m.stored.HasChosen() {
		return nil
	}
	var fields []gke.Field
	for _, slot := range append(m.stored.Slots(), gke.Slot{Field: gke.Zones}) {
		if m.lingers(slot) {
			fields = append(fields, slot.Field)
		}
	}
	return slices.Compact(fields)
}

func (m member) lingers(slot gke.Slot) bool {
	return m.stored.WasChosen(m.stored.SlotPath(slot)) && m.stored.Has(gke.ForProvider, slot.Field) && m.stored.OutlivesOmission(gke.ForProvider, slot.Field)
}

// wasGuarded reports whether the stored policies are those of guardImport.
func (m member) wasGuarded() bool {
	return m.stored != nil && m.stored.HasChosen() && isGuarded(m.stored, m.authored) && !m.stored.HasOthersPolicies()
}

func isGuarded(r, authored *gke.Resource) bool {
	return authored.Policies().Allow(gke.PolicyUpdate) && !r.Policies().Allow(gke.PolicyUpdate) && slices.Contains(r.Policies(), gke.PolicyCreate)
}

// hasUpdatableChoice is false for a cluster's ranges, as a provider refuses to change those.
func hasUpdatableChoice(r *gke.Resource) bool {
	if r.Kind.Role == gke.Subnetwork {
		return r.HasChosen()
	}
	return r.HasChosenZones() || r.WasChosen(r.Kind.PathOf(gke.AuthorizedNetworks))
}
