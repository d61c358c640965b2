// Package plan completes one composite's desired resources. It is pure, and
// knows neither gRPC nor files. run.go has its stages.
package plan

import (
	"time"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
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
	// Fleet answers the queries, or reports false if they aren't fetched yet. It
	// is called only for a named resource that isn't observed, or to allocate.
	Fleet func([]fleet.Query) (*fleet.Ledger, bool)
	Now   time.Time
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
	// HasResources says that it has observed resources, of any kind.
	HasResources bool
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
	// Needs is what to read before calling again. If it is set, the rest only
	// keeps things as they are.
	Needs []fleet.Query

	// Resources has one for each of the request's.
	Resources []Completed
	Condition Condition
	Events    []Event
	// Fatal says that nothing must be created. The condition says why.
	Fatal bool
	// Open says that a live proposal waits for another look.
	Open bool

	// For the metrics: the pool of each range bound now, the reason of each
	// refusal, and how full the pools were.
	Allocated []gke.Use
	Refused   []Reason
	PoolUse   map[gke.Use]float64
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
)

// Refusals are the reasons of a refusal.
var Refusals = []Reason{ReasonPoolExhausted, ReasonRangeConflict, ReasonInvalidResource, ReasonInvalidInput, ReasonUnreadableFleet}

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
