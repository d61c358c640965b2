// Package plan completes one composite's desired resources. It is pure, and
// knows neither gRPC nor files. run.go has its stages.
package plan

import (
	"net/netip"
	"time"

	"function-gke/internal/ipam"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

// A Request is one composite, as one reconcile sees it. Run changes none of it.
type Request struct {
	// Input comes from v1beta1.Parse.
	Input *v1beta1.Input
	Options
	Composite Composite
	// Resources draw in the order given.
	Resources []Resource
	// Observed has the composite's live resources, with those that are no longer desired.
	Observed []*fleet.Record
	// Fleet is asked only for a named resource that isn't observed, or to allocate.
	Fleet Fleet
	// GCP is asked only to allocate. It is nil unless the input has gcp.read.
	GCP GCP
	// Rivals may be nil.
	Rivals Rivals
	// CannotDiscover says that Crossplane is too old to tell which kinds are installed.
	CannotDiscover bool
	Now            time.Time
}

// A Fleet is the way to the control plane's resources. Each method reports false if
// its answer isn't fetched yet, and Run then asks nothing more.
type Fleet interface {
	Installed() (fleet.Installed, bool)
	// Versions has the resource version of each object that a query names, by the query's key.
	Versions([]fleet.Query) (map[string]string, bool)
	// Read must have begun after the answer that Versions gave.
	Read([]fleet.Query) (*fleet.Ledger, bool)
}

// Rivals are the composites that draw before they can see each other's writes.
type Rivals interface {
	// Draw runs draw with their picks, one composite at a time, and keeps those that it returns.
	Draw(draw func(others []Pick) (own []Pick))
}

// A Pick is a range that a composite is about to write.
type Pick struct {
	Network fleet.Network
	Prefix  netip.Prefix
}

// A GCP is the way to what GCP lists. The text of its errors goes on the composite.
type GCP interface {
	// Project is the credential's.
	Project() (string, error)
	// Read must have begun after the composite's resources were observed. It returns a listing for each project.
	Read(projects []string) []Listing
}

// A Listing is what came of reading one project.
type Listing struct {
	Records []*fleet.Record
	Failure error
}

// Options are for a caller other than Crossplane.
type Options struct {
	// Standalone says that the resources are in no composite, and that the result is
	// for kubectl. They bind at once, as nothing would lift a pause. They get no
	// resource version, as kubectl would fail the next apply that leaves it out.
	Standalone bool
}

// A Composite is the owner of the desired resources.
type Composite struct {
	Namespace, Name, UID string
	// NamePrefix is what Crossplane starts the names that it makes with.
	NamePrefix string
	// HasResources says that it has observed resources, of any kind.
	HasResources bool
	// HasRefs says that its resourceRefs name a resource, which may be gone.
	HasRefs bool
	// Condition is the observed one, and ConditionSince its last transition.
	Condition      Condition
	ConditionSince time.Time
}

// A Resource is a desired resource, matched with what exists of it.
type Resource struct {
	// Name is its name in the Composition.
	Name    string
	Desired *gke.Resource
	// Live is its object in Kubernetes, and InGCP another's record of the same
	// resource in GCP. The planner looks in the fleet for those that are nil.
	Live, InGCP *fleet.Record
}

// A Result is what to write and what to say. It is always safe to apply.
type Result struct {
	// IsPartial says that the fleet has yet to answer. The rest only keeps things as they are.
	IsPartial bool
	// CanWait says that a partial result is fit to stand as the answer for a while.
	CanWait bool

	// Resources has one for each of the request's.
	Resources []Completed
	Condition Condition
	Events    []Event
	// Fatal says that nothing must be created. The condition says why.
	Fatal bool
	// Open says that a live proposal waits for another look.
	Open bool

	// For the metrics and the log: each range drawn and bound now, the reason of each
	// refusal, how full the pools were, and the networks that the composite has ranges in.
	Allocated []Allocation
	Refused   []Reason
	PoolUse   []PoolUse
	Networks  []fleet.Network
}

// An Allocation is a range from a pool.
type Allocation struct {
	// Subject names its resource, and Network is as audit names it.
	Subject, Network string
	Use              gke.Use
	Prefix           netip.Prefix
}

// A PoolUse is the share of a pool that is taken in a network, from 0 to 1.
type PoolUse struct {
	// Formerly is the network's name while its project isn't known.
	Network, Formerly string
	Use               gke.Use
	CIDRs             ipam.Pool
	Used              float64
	// LacksGCP says that the input reads GCP, and that this is without what GCP lists.
	LacksGCP bool
}

// A Completed is one resource of the result.
type Completed struct {
	*gke.Resource
	// Subject names it in messages.
	Subject string
	// Changed says that it differs from the desired one.
	Changed bool
	// Held says that it is paused, and so not ready.
	Held bool
	// Exists says that it was bound before, or is in GCP.
	Exists bool
	// Entry is nil for a kind that is only read.
	Entry *Entry
	// Changes explains each change, and Notes each range that there was no call for.
	Changes, Notes []string
}

// An Entry is one resource's part of the plan that later steps read.
type Entry struct {
	State  gke.State         `json:"state"`
	Ranges map[string]string `json:"ranges"`
	Zones  []string          `json:"zones"`
}

// The types of the conditions on the composite and its claim.
const (
	ConditionType = "RangesAllocated"
	// SpecConditionType lists the warnings that stand.
	SpecConditionType = "SpecAccepted"
)

// A Condition is the value of one of them.
type Condition struct {
	True    bool
	Reason  Reason
	Message string
}

// A Reason explains a condition or an event in a word.
type Reason string

// The reasons of the condition. Those of a refusal are also those of its event.
const (
	ReasonAllocated         Reason = "Allocated"
	ReasonNothingToAllocate Reason = "NothingToAllocate"
	ReasonProposed          Reason = "Proposed"
	ReasonWaiting           Reason = "Waiting"
	ReasonPoolExhausted     Reason = "PoolExhausted"
	ReasonRangeConflict     Reason = "RangeConflict"
	ReasonInvalidResource   Reason = "InvalidResource"
	ReasonInvalidInput      Reason = "InvalidInput"
	ReasonUnreadableFleet   Reason = "UnreadableFleet"
	ReasonUnreadableGCP     Reason = "UnreadableGCP"
)

// Refusals are the reasons of a refusal.
var Refusals = []Reason{ReasonPoolExhausted, ReasonRangeConflict, ReasonInvalidResource, ReasonInvalidInput, ReasonUnreadableFleet, ReasonUnreadableGCP}

// The reasons of other events, and of SpecAccepted.
const (
	ReasonPatched        Reason = "Patched"
	ReasonNeedsAttention Reason = "NeedsAttention"
	ReasonAccepted       Reason = "Accepted"
)

// An Event is a transition, or a warning that repeats while its cause stands.
type Event struct {
	Warning bool
	Reason  Reason
	// Subject names the resource that Text is about.
	Subject, Text string
}

func (e Event) String() string { return e.Subject + ": " + e.Text }
