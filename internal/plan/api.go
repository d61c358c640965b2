// Package plan completes one composite's desired resources. It puts the pools,
// the fleet, the reservation and the rules together, and knows no gRPC.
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
	Input     *v1beta1.Input
	Composite Composite
	// Desired and Observed are by composition name. Unknown kinds are skipped.
	Desired  map[string]map[string]any
	Observed map[string]map[string]any
	// Fleet answers the queries, or reports false if they aren't fetched yet. It
	// is called only when there is something to allocate.
	Fleet func([]fleet.Query) ([]map[string]any, bool)
	Now   time.Time
}

// A Composite is the owner of the desired resources.
type Composite struct {
	Namespace, Name, UID string
	// HasResources says that it has observed resources, beyond any in the request.
	HasResources bool
	// Condition is the observed one, and ConditionSince its last transition.
	Condition      Condition
	ConditionSince time.Time
}

// A Result is what to write and what to say. It is always safe to apply.
type Result struct {
	// Needs is what to read before calling again. If it is set, the rest only
	// keeps things as they are.
	Needs []fleet.Query `json:"-"`

	// Resources has each desired resource of a known kind.
	Resources map[string]Resource
	Entries   map[string]Entry
	Condition Condition
	Events    []Event
	// Fatal says that nothing must be created. The condition says why.
	Fatal bool
	// Open says that an observed proposal waits for another look.
	Open bool

	// For the metrics: the pool of each range bound now, the reason of each
	// refusal, and how full the pools were.
	Allocated []gke.Use           `json:"-"`
	Refused   []Reason            `json:"-"`
	PoolUse   map[gke.Use]float64 `json:"-"`
}

// A Resource is one completed resource.
type Resource struct {
	Object map[string]any
	// Changed says that Object differs from the desired one.
	Changed bool
	// Held says that it is paused, and so not ready.
	Held bool
	// Changes explains each change, in a phrase.
	Changes []string `json:"-"`
	// Notes explains each range that there was no call for.
	Notes []string `json:"-"`
}

// An Entry is one resource's part of the plan that later steps read.
type Entry struct {
	State  gke.State         `json:"state"`
	Ranges map[string]string `json:"ranges"`
	Zones  []string          `json:"zones"`
}

// ConditionType is the type of the condition on the composite and its claim.
const ConditionType = "RangesAllocated"

// A Condition is the value of RangesAllocated.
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
)

// The reasons of other events.
const (
	ReasonPatched        Reason = "Patched"
	ReasonNeedsAttention Reason = "NeedsAttention"
)

// An Event is a transition, or a warning that repeats while its cause stands.
type Event struct {
	Warning bool
	Reason  Reason
	Message string
}
