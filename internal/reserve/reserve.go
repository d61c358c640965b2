// Package reserve decides one resource's next step towards ranges that no one
// else has. It is a pure function of one view of the fleet.
//
// Why it is safe: a resource binds only on a view that has no overlap at all, and
// that was read after its own proposal showed where rivals read. So of two
// overlapping proposals, the one that showed later always sees the other.
//
// Why it settles: a pin, or else the oldest contender, stays where it is, and the
// others spread out by rank. If all of them moved, they would meet again.
package reserve

import (
	"net/netip"

	"function-gke/internal/ipam"
)

// A Demand is one range that a resource needs: a pin, or a block from a pool.
type Demand struct {
	// Pin is the author's own range, which never moves. If it isn't valid, the
	// range is automatic.
	Pin netip.Prefix
	// Strict denies a pin the benefit of the doubt, as it was once automatic.
	Strict bool
	Pool   ipam.Pool
	// Free is what others have left of the pool.
	Free ipam.Pool
	Size int
	// Start is the block at which the search begins, as Pool.Search numbers them. It is 0 for the lowest free block.
	Start uint64
	// ByName says that each of the pool's users has a Start of its own.
	ByName bool
}

// IsPin reports whether the author chose the range.
func (d Demand) IsPin() bool { return d.Pin.IsValid() }

// A Standing is how a holding ranks against the resource that is deciding.
type Standing int

// The standings.
const (
	// Firm is a bound or reserved range.
	Firm Standing = iota
	// Older and Younger are proposals.
	Older
	Younger
	// Avoided keeps automatic ranges out, and doesn't bar a pin.
	Avoided
)

// A Holding is a range that someone else holds, or has proposed, in a network
// that is or may be the same.
type Holding struct {
	Prefix   netip.Prefix
	Standing Standing
	// Holder numbers the resource that holds it. Among proposals, a lower one is older.
	Holder int
	// Unsure says that the network only may be the same.
	Unsure bool
	// Drawn marks an automatic range of a proposal. It yields to a pin, whatever their ages.
	Drawn bool
	// Sibling marks a holding of the same composite, and Decided one that has had its turn.
	Sibling, Decided bool
	// Excuses lists the demands whose pins may overlap it, as when they are this
	// very allocation.
	Excuses []int
}

// A Stage is how far the resource has come.
type Stage int

// The stages of a resource that isn't bound.
const (
	// New is not observed, or has a proposal that no longer fits its demands.
	New Stage = iota
	Proposed
	Blocked
)

// A Situation is all that the decision rests on.
type Situation struct {
	Stage   Stage
	Demands []Demand
	// Proposal has the observed range of each demand, at the stage Proposed.
	Proposal []netip.Prefix
	// Seen says that this very version of the proposal showed before the view was read.
	Seen bool
	// Holdings has at least those that overlap a pin or the proposal. To rank a
	// proposal that has lost, it needs all that lie in the pools too.
	Holdings []Holding
	// Picked has what rivals have just drawn, and the view can't show yet. Keeping off
	// it only saves a round: no range's safety rests on it.
	Picked []netip.Prefix
	// Unresolved says that the resource's own network isn't known yet.
	Unresolved bool
	// WaitedOut says that it has waited long enough for younger proposals.
	WaitedOut bool
	// Immediate binds at once, without the guarantee.
	Immediate bool
}

// An Action is what to write.
type Action int

// The actions.
const (
	// Propose writes new ranges, paused.
	Propose Action = iota
	// Repeat writes the observed proposal again.
	Repeat
	// Bind writes the ranges without the pause.
	Bind
	// Block refuses the resource.
	Block
)

// An Overlap pairs a demand with a holding, by their indexes.
type Overlap struct{ Demand, Holding int }

// A Shortage is a demand for which the pool has no block.
type Shortage struct {
	Demand int
	// Free is what was left of the pool.
	Free ipam.Pool
}

// A Decision is the action, and the reasons for it.
type Decision struct {
	Action Action
	// Ranges has one range for each demand, unless the action is Block.
	Ranges []netip.Prefix
	// Conflicts and Shortages are why it blocks.
	Conflicts []Overlap
	Shortages []Shortage
	// Awaited is why a proposal that has been seen repeats.
	Awaited []Overlap
	// Doubts are overlaps of pins that pass, as the network may be another.
	Doubts []Overlap
}
