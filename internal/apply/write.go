package apply

import (
	"cmp"
	"reflect"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// mustNotExist makes a write fail if the object exists. The API server ignores a version on a create, and no stored object has this one.
const mustNotExist = "1"

// Write completes the intent's spec as the object to write. Nothing may be intended after that.
func (i *Intent) Write() {
	if i.Phase == life.New && !i.IsPatched && i.State == gke.Bound {
		return
	}
	i.annotate()
	if !i.For.Caller.AppliesServerSide {
		return
	}
	i.guard()
	if i.Live != nil {
		i.removeEmptiedBlocks()
		i.removeAnnotations()
	}
	i.Spec.RequireVersion(i.version())
}

// IsChanged reports whether the write differs from what the earlier steps composed.
func (i *Intent) IsChanged() bool { return !reflect.DeepEqual(i.Spec.Object(), i.Authored.Object()) }

func (i *Intent) annotate() {
	if i.IsPatched || !i.IsFinal() {
		i.keepEarlierPlansChoices()
		i.Spec.SetAnnotation(gke.AnnotationAllocated, string(i.Chosen))
		i.Spec.SetAnnotation(gke.AnnotationState, "")
		i.Spec.SetHeldIn(i.HeldIn...)
		i.Spec.SetAnnotation(gke.AnnotationRefused, i.Refused.String())
		i.Spec.SetFormerRanges(i.Former)
	}
	if i.pending != "" {
		i.Spec.SetAnnotation(gke.AnnotationPending, i.pending)
	}
	if i.State == gke.Bound {
		return // A pause that is there is the author's own.
	}
	i.Spec.SetAnnotation(gke.AnnotationState, string(i.State))
	i.Spec.SetAnnotation(gke.AnnotationPaused, "true")
	i.Spec.FillRequiredSlots()
}

// keepEarlierPlansChoices keeps on record what an earlier plan chose. To this one those values are pins.
func (i *Intent) keepEarlierPlansChoices() {
	slots := i.Spec.Choosable()
	if !i.For.Caller.Replans || !slices.ContainsFunc(slots, i.Authored.WasChosen) {
		return
	}
	slots = slices.DeleteFunc(slots, func(slot gke.Slot) bool { return !i.Authored.WasChosen(slot) && !i.HasChosen(slot) })
	i.Chosen = ""
	for _, slot := range slots {
		i.Choose(slot, true)
	}
}

// version returns the one that the object must have for the write to pass, or "" if any will do.
// Without it, a stale reconcile could move a range that is bound by now, or lift a new pause.
func (i *Intent) version() string {
	switch {
	case i.Live == nil && i.mustBeNew():
		return mustNotExist
	case i.Live == nil:
		return ""
	case i.IsAnonymous():
		// Crossplane refers to it before it writes. If that write failed, it would never
		// again get past observing an object without a composition name.
		return ""
	case i.Phase.Has(life.NeedsVersion), i.State != gke.Bound, i.Custody == life.Foreign, i.FearsStaleWrite:
		return i.Live.ResourceVersion
	case !i.For.Confirms():
	case i.IsGuarded(), i.Spec.ForbidsUpdate() && i.Authored.MayUpdate():
		return i.Live.ResourceVersion // A stale write could put the guard back on, or lift it too soon.
	}
	return ""
}

// mustBeNew reports whether the write would do harm to an object that a stale cache hides.
func (i *Intent) mustBeNew() bool {
	switch {
	case i.State != gke.Bound:
		return true
	case !i.For.Confirms():
		return false // The output may be applied again and again, by a tool that never looks.
	case i.Phase == life.TakenOver, i.IsChanged():
		return true
	}
	// One that is only to be observed may well have an object already, with ranges that the write would remove.
	return i.Spec.Name != "" && !i.Spec.MayCreate()
}

// guard forbids updates until a resource that may exist has taken its values from its status. A provider sends its first update before it
// stores a status, and would give the real resource the zones or ranges that were chosen for a new one.
func (i *Intent) guard() {
	if !i.needsGuard() {
		// The author's policies are written out, as the guard's would linger after a restore. A NodePool
		// that was guarded while it waited may turn out to need nothing, and must be freed all the same.
		if i.IsGuarded() && (i.IsPatched || i.Live.State() != gke.Bound) {
			i.Spec.SetPolicies(i.Authored.Policies())
		}
		return
	}
	deletion := i.Spec.DeletionPolicy()
	if i.Live != nil {
		deletion = cmp.Or(deletion, i.Live.DeletionPolicy())
	}
	i.Spec.SetPolicies(i.Authored.Policies().WithoutUpdate(deletion == gke.Orphan))
	if i.IsGuarded() && i.Live.HasRejectedPolicies() {
		const text = "its provider rejects spec.managementPolicies, which forbid updates until it has a status; enable management policies there, or set imports: Ignore"
		i.Note(text)
		i.Warn(text)
	}
}

func (i *Intent) needsGuard() bool {
	switch {
	case !i.IsPatched, !i.CanGuard(), !i.Authored.MayUpdate():
		return false
	case i.ForbidsUpdateForNow() && !i.IsGuarded():
		return false // Someone has forbidden updates by hand, and the guard would allow more than they do.
	case i.Live != nil && i.Live.HasStatus():
		return i.KeepsGuard
	case i.IsGuarded():
		return true
	case len(i.Former) > 0 && !i.HasHandSetPolicies():
		return true // A create with the former ranges may be under way, and may succeed.
	case i.Sign == life.MayBeOrphan && i.Authored.MayCreate():
		return true // Only its guard remembers that it may exist, and a later edit may bring a choice.
	}
	return i.Sign != life.NoSign && i.couldChangeGCP()
}

// couldChangeGCP reports whether the write could change a resource that exists. A provider
// refuses to change a cluster's ranges, but deletes each secondary range that a list lacks.
func (i *Intent) couldChangeGCP() bool {
	if i.Role() == gke.Subnetwork {
		return i.Chosen != "" || i.Spec.SetsSecondaries()
	}
	isChosen := func(field gke.Field) bool { return i.HasChosen(field.Slot()) }
	isWritten := func(block gke.WholeBlock) bool { return i.Spec.Has(gke.ForProvider, block.Field) }
	return slices.ContainsFunc(life.UpdatableChoices, isChosen) || slices.ContainsFunc(i.FunctionsBlocks(), isWritten)
}
