package plan

import (
	"cmp"
	"slices"

	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

// seal is the last thing done to a write. It fits it to the object that is stored.
func (p planner) seal(d *draft) {
	if p.Standalone {
		return
	}
	// A NodePool that was guarded while it waited may turn out to need nothing.
	if d.isPatched || d.stored != nil && d.stored.State() != gke.Bound {
		p.guardImport(d)
		d.dropEmptiedBlocks()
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

// guardImport forbids updates until a resource that may exist has taken its values from its status.
// A provider sends its first update before it stores a status, and would give the
// real resource the zones or ranges that were chosen for a new one.
func (p planner) guardImport(d *draft) {
	switch {
	case p.needsGuard(*d):
		deletion := cmp.Or(d.desired.DeletionPolicy(), cmp.Or(d.stored, d.desired).DeletionPolicy())
		d.desired.SetPolicies(d.authored.Policies().WithoutUpdate(deletion == gke.Orphan))
		if d.wasGuarded() && d.stored.HasRejectedPolicies() {
			const text = "its provider rejects spec.managementPolicies, which forbid updates until it has a status; enable management policies there, or set imports: Ignore"
			d.note(text)
			d.warn(text)
		}
	case d.wasGuarded():
		// After a restore, leaving the field out would remove nothing.
		d.desired.SetPolicies(d.authored.Policies())
	}
}

func (p planner) needsGuard(d draft) bool {
	switch {
	case !d.isPatched || !p.canGuard(d.member) || !d.authored.Policies().Allow(gke.PolicyUpdate):
		return false
	case d.mayOpen() && !d.wasGuarded():
		return false // Someone has forbidden updates by hand, and the guard would allow more than they do.
	case d.stored != nil && d.stored.HasStatus():
		return d.isUnsettled
	}
	// Only its guard remembers that an unnamed one may exist, and a later edit may bring a choice.
	mustRemember := d.authored.ExternalName() == "" && d.authored.MayCreate()
	return d.wasGuarded() || p.mayExist(d.member) && (mustRemember || d.hasUpdatableChoice())
}

func (p planner) canGuard(m member) bool {
	return p.isConfirmed() && p.Input.Imports == v1beta1.ImportModeGuard && !m.authored.Kind.Family.Legacy
}

// mayExist reports whether GCP may turn out to have a member that has no status. Crossplane 2 gives an
// unnamed resource the same name each time that its composite makes it, so that one may be its own orphan.
func (p planner) mayExist(m member) bool {
	if m.wasGuarded() || m.authored.ExternalName() != "" {
		return true
	}
	// An empty list of policies is a pause, and leaves no place for a guard until it ends.
	isFirstWrite := m.stored == nil || len(m.stored.Policies()) == 0
	return isFirstWrite && (m.authored.OutlivesObject() || p.Composite.HasRefs || p.Composite.HasResources)
}

// mayOpen reports whether the author allows updates, and the stored object doesn't yet.
func (m member) mayOpen() bool {
	return m.stored != nil && m.stored.ForbidsUpdate() && m.authored.Policies().Allow(gke.PolicyUpdate)
}

// wasGuarded reports whether it is for this write to allow the first update. It makes no
// difference whether the guard has forbidden updates so far, or the author, as with Observe.
func (m member) wasGuarded() bool {
	switch {
	case !m.mayOpen():
		return false
	case m.authored.ListsPolicies():
		return true
	case m.stored.IsApplied():
		return !m.stored.HasOthersPolicies()
	}
	// A restore loses the record of who wrote the policies, and a file for render has none.
	return m.stored.UID == "" || !m.isAnonymous() && m.stored.MayCreate()
}

func isGuarded(r, authored *gke.Resource) bool {
	return r.ForbidsUpdate() && authored.Policies().Allow(gke.PolicyUpdate)
}

// hasUpdatableChoice reports whether the write could change a resource that exists. A provider
// refuses to change a cluster's ranges, but deletes each secondary range that a list lacks.
func (d draft) hasUpdatableChoice() bool {
	r := d.desired
	if r.Kind.Role == gke.Subnetwork {
		return r.HasChosen() || r.SetsSecondaries()
	}
	isChosen := func(field gke.Field) bool { return r.WasChosen(r.Kind.PathOf(field)) }
	return slices.ContainsFunc(updatableChoices, isChosen) || len(d.madeBlocks()) > 0
}
