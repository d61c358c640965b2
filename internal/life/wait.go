package life

import (
	"fmt"
	"slices"

	"function-gke/internal/gke"
)

// A Wait is one thing that a resource waits for. Its text is empty if the next read ends it.
type Wait struct {
	Cause Cause
	Text  string
}

// A Cause is a kind of wait, and what that does to the resource.
type Cause struct {
	Reason Reason
	// WithRanges is the furthest state of a resource that has ranges to reserve, and WithoutRanges that of any other.
	WithRanges, WithoutRanges gke.State
	// IsOpen asks Crossplane to look again soon, whatever the state.
	IsOpen bool
}

// The causes that hold a resource back before it has its turn to reserve.
var (
	// ForTwin waits for another object with its name in GCP to get a status, or to go.
	ForTwin = Cause{Reason: ReasonWaiting, WithRanges: gke.Blocked, WithoutRanges: gke.Bound}
	// ForOwnership waits for Crossplane to own the choices that a Yielding resource must give up.
	ForOwnership = Cause{Reason: ReasonWaiting, WithRanges: gke.Proposed, WithoutRanges: gke.Proposed}
	// ForUnseen waits for a resource that tells what this one needs. It has the fleet read.
	ForUnseen = Cause{Reason: ReasonWaiting, WithRanges: gke.Blocked, WithoutRanges: gke.Blocked, IsOpen: true}
	// ForCluster waits to learn whether a NodePool's cluster has private nodes.
	ForCluster = Cause{Reason: ReasonWaiting, WithRanges: gke.Proposed, WithoutRanges: gke.Blocked}
	// ForGCP waits until GCP can be read. The resource may propose, so that it is ready by then.
	ForGCP = Cause{Reason: ReasonUnreadableGCP, WithRanges: gke.Proposed, WithoutRanges: gke.Bound}
)

// The causes that only explain a state that is decided.
var (
	// ForOthers waits for a rival to move, for a reference to resolve, or for its own deletion.
	ForOthers = Cause{Reason: ReasonWaiting}
	// ForConfirmation waits for the read that binds a proposal, and ForEdit for the one that lets a pending edit through.
	ForConfirmation = Cause{Reason: ReasonProposed}
	ForEdit         = Cause{Reason: ReasonProposed, IsOpen: true}
)

// Wait adds a wait.
func (r *Report) Wait(cause Cause, format string, args ...any) {
	r.Waits = append(r.Waits, Wait{cause, fmt.Sprintf(format, args...)})
}

// Awaits reports whether there is a wait of a cause.
func (r *Report) Awaits(cause Cause) bool { return r.hasWait(func(c Cause) bool { return c == cause }) }

// IsOpen reports whether a wait asks for another look soon.
func (r *Report) IsOpen() bool { return r.hasWait(func(c Cause) bool { return c.IsOpen }) }

// StopsAt reports whether a wait lets the resource get no further than a state.
func (r *Report) StopsAt(state gke.State, hasRanges bool) bool {
	if hasRanges {
		return r.hasWait(func(c Cause) bool { return c.WithRanges == state })
	}
	return r.hasWait(func(c Cause) bool { return c.WithoutRanges == state })
}

func (r *Report) hasWait(matches func(Cause) bool) bool {
	return slices.ContainsFunc(r.Waits, func(w Wait) bool { return matches(w.Cause) })
}
