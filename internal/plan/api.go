package plan

import (
	"net/netip"
	"time"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
)

// A Request is one composite, and what its caller can find out for it.
type Request struct {
	life.Request
	// CannotDiscover says that Crossplane is too old to tell which kinds are installed.
	CannotDiscover bool
	// ReadsGCP says that the caller can read GCP when it is asked to.
	ReadsGCP bool
	// Condition is the composite's, and ConditionSince its last transition.
	Condition           Condition
	ConditionSince, Now time.Time
}

// A Pick is a range that a composite is about to write, and that no read shows yet.
type Pick struct {
	Network fleet.Network
	Prefix  netip.Prefix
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
	// Picks are for rivals to keep off.
	Picks []Pick

	// For the metrics and the log: each range drawn and bound now, the reason of each
	// refusal, how full the pools were, and the networks that the composite has ranges in.
	Allocated []Allocation
	Refused   []life.Reason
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
	Reason  life.Reason
	Message string
}

// An Event is a transition, or a warning that repeats while its cause stands.
type Event struct {
	Warning bool
	Reason  life.Reason
	// Subject names the resource that Text is about.
	Subject, Text string
}

func (e Event) String() string { return e.Subject + ": " + e.Text }
