package life

import (
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// A Request is one composite, as one reconcile sees it. Nothing changes it.
type Request struct {
	// Input has its defaults, and is valid.
	Input     *v1beta1.Input
	Caller    Caller
	Composite Composite
	// Resources draw in the order given.
	Resources []Resource
	// Observed has the composite's live resources, with those that are no longer desired.
	Observed []*fleet.Record
}

// A Caller is the traits of whoever applies the result.
type Caller struct {
	// Reconciles says that it comes back to each resource, and so can lift a pause or wait for a status.
	Reconciles bool
	// Composes says that a composite owns the resources, and that earlier steps may copy from the live ones.
	Composes bool
	// AppliesServerSide says that each write may carry a version and policies, and is merged by field manager.
	AppliesServerSide bool
	// Replans says that its desired resources may be saved objects, or the output of an earlier plan.
	Replans bool
}

// The callers. Kubectl gets no version, as it would fail the next apply that leaves that out.
var (
	Crossplane = Caller{Reconciles: true, Composes: true, AppliesServerSide: true}
	Kubectl    = Caller{Replans: true}
)

// A Composite is the owner of the desired resources.
type Composite struct {
	Namespace, Name, UID string
	// NamePrefix is what Crossplane starts the names that it makes with.
	NamePrefix string
	// Owner names it in a way that outlasts its deletion, for pools whose order is ByName. It is empty where there is no composite.
	Owner string
	// HasResources says that it has observed resources, of any kind. HadResources is also true if only its resourceRefs name one.
	HasResources, HadResources bool
}

// A Resource is a desired resource, with what its caller knows to exist of it.
type Resource struct {
	// Name is its name in the Composition.
	Name    string
	Desired *gke.Resource
	// Live is its object in Kubernetes, and InGCP another's record of the same
	// resource in GCP. Classify looks in the fleet for those that are nil.
	Live, InGCP *fleet.Record
}

// Confirms reports whether a later reconcile checks what this one writes, before a provider acts on it.
func (r *Request) Confirms() bool {
	return r.Caller.Reconciles && r.Input.Reservation == v1beta1.ReservationConfirmed
}

func (r *Request) canPause(kind *gke.Kind) bool { return r.Confirms() && !kind.IgnoresPause }

// BindsAtOnce reports whether some resource would be bound without a pause first.
func (r *Request) BindsAtOnce() bool {
	return slices.ContainsFunc(r.Resources, func(resource Resource) bool { return !r.canPause(resource.Desired.Kind) })
}
