package life

import (
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// A Subject is one desired resource, and what exists of it. Nothing changes it after Classify.
type Subject struct {
	For   *Request
	Name  string
	Phase Phase
	// Authored is what the earlier steps composed.
	Authored *gke.Resource
	// Live is its object in Kubernetes, or nil. Custody says how that was found.
	Live    *fleet.Record
	Custody Custody
	// InGCP is another's record of the same resource. It is set in the phases Yielding and TakenOver.
	InGCP *fleet.Record
	// Existing has the ranges and zones that it must keep, and is nil while they may still move. It is
	// the live object, but in a takeover it is InGCP as this resource's provider will find it.
	Existing *gke.Resource
	// Record stands for it in the ledger, in the network that it is about to be in. If an edit asks
	// for another network, and it is too late to reopen it, MovesTo stands for it there.
	Record, MovesTo *fleet.Record
	// HasRanges says that it has a range to draw or check, or has had something chosen.
	HasRanges bool
	// Sign is the strongest sign that GCP has it already.
	Sign Sign
}

// A Custody says whose the live object is.
type Custody int

// The custodies.
const (
	// Observed is an object that Crossplane shows as the composite's, or none at all.
	Observed Custody = iota
	// Unobserved is one that only the fleet has, as after a restore, with a stale cache or on an adoption.
	Unobserved
	// Foreign is one that another composite controls.
	Foreign
)

// WithoutComposition returns the subject of an object that no Composition is in view for, as in an audit.
func WithoutComposition(req *Request, r *fleet.Record) *Subject {
	s := &Subject{For: req, Phase: phaseOf(r.Resource), Authored: r.Resource, Live: r, Record: r}
	if !s.Phase.Has(RangesMove) {
		s.Existing = r.Resource
	}
	s.Sign = signOf(r.Resource, r.GenerateName() == "", r.ForbidsUpdate() || r.OutlivesObject())
	return s
}

// String names it in a message, by its name in the Composition if it has one.
func (s *Subject) String() string {
	if s.Name == "" {
		return s.Record.String()
	}
	return s.Authored.Kind.Name + " " + words.Quote(s.Name)
}

// Role is that of its kind.
func (s *Subject) Role() gke.Role { return s.Authored.Kind.Role }

// IsFinal reports whether its ranges may no longer move.
func (s *Subject) IsFinal() bool { return !s.Phase.Has(RangesMove) }

// Current is what it is now: Existing, else its live object, else nil.
func (s *Subject) Current() *gke.Resource {
	if s.Existing == nil && s.Live != nil {
		return s.Live.Resource
	}
	return s.Existing
}

// StateNow is the state that it has before this reconcile's write, and is empty for a new resource.
func (s *Subject) StateNow() gke.State {
	if s.Phase == New {
		return ""
	}
	return s.Current().State()
}

// CanWait reports whether a pause can hold it back. Otherwise it binds at once.
func (s *Subject) CanWait() bool { return s.For.canPause(s.Authored.Kind) }

// IsAnonymous reports whether its object is being adopted, and has no composition name yet.
func (s *Subject) IsAnonymous() bool { return s.Custody != Observed && s.Live.CompositionName() == "" }

// A Sign is a reason to think that GCP has a resource that has no status. A greater one is stronger.
type Sign int

// The signs.
const (
	NoSign Sign = iota
	// MayBeOrphan is for an unnamed resource. Crossplane 2 gives it the same name each time that its
	// composite makes it, so it may meet what an earlier object left in GCP.
	MayBeOrphan
	// HasName is for a name that its author chose.
	HasName
	// HasExternalName is for a name that its author chose for GCP alone, as one does to import.
	HasExternalName
)

func signOf(spec *gke.Resource, isNamed, mayBeOrphan bool) Sign {
	switch {
	case spec.HasOwnExternalName():
		return HasExternalName
	case isNamed:
		return HasName
	case mayBeOrphan:
		return MayBeOrphan
	}
	return NoSign
}

// mayBeOrphan is decided at the first write, and from then on only the guard remembers it.
func (s *Subject) mayBeOrphan() bool {
	// An empty list of policies is a pause, and leaves no place for a guard until it ends.
	if s.Live != nil && len(s.Live.Policies()) > 0 {
		return s.IsGuarded()
	}
	return s.Authored.OutlivesObject() || s.For.Composite.HadResources
}

// MayExist reports whether it may turn out to be an import, going by signs of some strength.
func (s *Subject) MayExist(atLeast Sign) bool { return s.Phase.Has(MayExist) && s.Sign >= atLeast }

// CanGuard reports whether the function can forbid updates until there is a status.
func (s *Subject) CanGuard() bool {
	return s.For.Confirms() && s.For.Input.Imports == v1beta1.ImportModeGuard && !s.Authored.Kind.Family.Legacy
}

// GainsPoolNetwork reports whether the author has given a NodePool a networkConfig since its create failed. GCP has none of that block, so it counts as new.
func (s *Subject) GainsPoolNetwork() bool {
	return s.Phase == Failed && s.Authored.SpecHas(gke.PoolNetwork) && !s.Existing.SpecHas(gke.PoolNetwork)
}

// HasHandSetPolicies reports whether someone has given the live object policies that allow updates, and that a guard would replace for good.
func (s *Subject) HasHandSetPolicies() bool {
	return !s.Authored.ListsPolicies() && s.Live.MayUpdate() && !slices.Contains(s.Live.Policies(), gke.PolicyAll)
}

// ForbidsUpdateForNow reports whether the author allows updates, and the live object doesn't yet.
func (s *Subject) ForbidsUpdateForNow() bool {
	return s.Live != nil && s.Live.ForbidsUpdate() && s.Authored.MayUpdate()
}

// IsGuarded reports whether it is for the function to allow the first update. It makes no
// difference whether its own guard has forbidden updates so far, or the author, as with Observe.
func (s *Subject) IsGuarded() bool {
	switch {
	case !s.ForbidsUpdateForNow():
		return false
	case s.Authored.ListsPolicies():
		return true
	case s.Live.IsApplied():
		return !s.Live.HasOthersPolicies()
	case s.Live.IsRestored():
		// A restore loses who wrote the policies. They can be the guard's only if they allow Create, and the composite wrote this object before.
		return s.Live.MayCreate() && !s.IsAnonymous()
	}
	return true // It is a file for render.
}
