package life

import (
	"fmt"
	"slices"

	"function-gke/internal/gke"
)

// A Reason explains a condition or an event in a word.
type Reason string

// The reasons of the condition RangesAllocated. Those of a refusal are also those of its event.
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
	ReasonRefusedByGCP      Reason = "RefusedByGCP"
)

// Refusals are the reasons of a refusal.
var Refusals = []Reason{ReasonPoolExhausted, ReasonRangeConflict, ReasonInvalidResource, ReasonInvalidInput, ReasonUnreadableFleet, ReasonUnreadableGCP, ReasonRefusedByGCP}

// The reasons of other events, and of SpecAccepted.
const (
	ReasonPatched        Reason = "Patched"
	ReasonNeedsAttention Reason = "NeedsAttention"
	ReasonAccepted       Reason = "Accepted"
)

// A Report is all that was found about one resource. Only Refusals and Waits decide anything.
type Report struct {
	// Refusals keep a new resource from its provider.
	Refusals []Finding
	Waits    []Wait
	// News are transitions, which become events.
	News []Finding
	// Notes say why there was nothing to allocate.
	Warnings, Notes []string
	// Changes are made in every reconcile. Corrections are those of the rules, which the condition lists too.
	Changes, Corrections []string
}

// A Finding is a sentence with its reason.
type Finding struct {
	Reason Reason
	Text   string
}

// Fork returns a report that can grow without changing this one.
func (r *Report) Fork() Report {
	return Report{slices.Clip(r.Refusals), slices.Clip(r.Waits), slices.Clip(r.News), slices.Clip(r.Warnings), slices.Clip(r.Notes), slices.Clip(r.Changes), slices.Clip(r.Corrections)}
}

// AddReport takes on the refusals, waits, news and warnings of another report.
func (r *Report) AddReport(other Report) {
	r.Refusals, r.Waits = append(r.Refusals, other.Refusals...), append(r.Waits, other.Waits...)
	r.News, r.Warnings = append(r.News, other.News...), append(r.Warnings, other.Warnings...)
}

// IsRefused reports whether there is a refusal.
func (r *Report) IsRefused() bool { return len(r.Refusals) > 0 }

// Refuse adds a refusal.
func (r *Report) Refuse(reason Reason, format string, args ...any) {
	r.Refusals = append(r.Refusals, Finding{reason, fmt.Sprintf(format, args...)})
}

// Warn adds a warning, which repeats while its cause stands.
func (r *Report) Warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// Note adds a note once.
func (r *Report) Note(text string) {
	if !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

// Change adds a change, and with isNews an event for it, as earlier reconciles didn't make it too.
func (r *Report) Change(isNews bool, format string, args ...any) {
	r.Changes = append(r.Changes, fmt.Sprintf(format, args...))
	if isNews {
		r.News = append(r.News, Finding{ReasonPatched, fmt.Sprintf(format, args...)})
	}
}

// Correct adds a rule's change.
func (r *Report) Correct(isNews bool, change string) {
	r.Change(isNews, "%s", change)
	r.Corrections = append(r.Corrections, change)
}

// A Wait is one thing that a resource waits for. Its text is empty if the next read ends it.
type Wait struct {
	Cause Cause
	Text  string
}

// A Cause is a kind of wait, and what that does to the resource.
type Cause struct {
	// name tells apart two causes that have the same effect.
	name   string
	Reason Reason
	// WithRanges is the furthest state of a resource that has ranges to reserve, and WithoutRanges that of any other.
	WithRanges, WithoutRanges gke.State
	// RequeuesSoon asks Crossplane to look again soon, whatever the state.
	RequeuesSoon bool
	// OutlastsBinding has the condition tell of the wait even if the resource is bound, and has no edit that waits.
	OutlastsBinding bool
}

// The causes that hold a resource back before its ranges are reserved.
var (
	// ForSameName waits for another object with its name in GCP to get a status, or to go.
	ForSameName = Cause{name: "SameName", Reason: ReasonWaiting, WithRanges: gke.Blocked, WithoutRanges: gke.Bound}
	// ForOwnership waits for Crossplane to own the choices that a paused resource must give up.
	ForOwnership = Cause{name: "Ownership", Reason: ReasonWaiting, WithRanges: gke.Proposed, WithoutRanges: gke.Proposed}
	// ForBlanking takes one write to blank a drawn range that is no longer wanted, and that leaving out wouldn't remove.
	ForBlanking = Cause{name: "Blanking", Reason: ReasonWaiting, WithRanges: gke.Blocked, WithoutRanges: gke.Blocked, RequeuesSoon: true}
	// ForUnseen waits for a resource that tells what this one needs. It has the fleet read.
	ForUnseen = Cause{name: "Unseen", Reason: ReasonWaiting, WithRanges: gke.Blocked, WithoutRanges: gke.Blocked, RequeuesSoon: true}
	// ForTarget waits for the target of a required reference, as the provider would. Meanwhile the resource holds nothing, and announces no edit.
	ForTarget = Cause{name: "Target", Reason: ReasonWaiting, WithRanges: gke.Blocked, WithoutRanges: gke.Blocked, RequeuesSoon: true}
	// ForCluster waits to learn whether a NodePool's cluster has private nodes, or which zones it has.
	ForCluster = Cause{name: "Cluster", Reason: ReasonWaiting, WithRanges: gke.Proposed, WithoutRanges: gke.Blocked}
	// ForGCP waits until GCP can be read. The resource may propose, so that it is ready by then.
	ForGCP = Cause{name: "GCP", Reason: ReasonUnreadableGCP, WithRanges: gke.Proposed, WithoutRanges: gke.Bound}
)

// The causes that only explain a state that is decided.
var (
	// ForOthers waits for a rival to move, for an optional reference to resolve, or for its own deletion.
	ForOthers = Cause{name: "Others", Reason: ReasonWaiting}
	// ForConfirmation waits for the read that binds a proposal, and ForEdit for the one that lets a pending edit through.
	ForConfirmation = Cause{name: "Confirmation", Reason: ReasonProposed}
	ForEdit         = Cause{name: "Edit", Reason: ReasonProposed, RequeuesSoon: true}
	// ForRetry waits for a provider to try again what GCP has refused, and ForRest for it to show that GCP lacks a withdrawn range.
	ForRetry = Cause{name: "Retry", Reason: ReasonWaiting, OutlastsBinding: true}
	ForRest  = Cause{name: "Rest", Reason: ReasonWaiting, RequeuesSoon: true}
)

// Stall is Refuse for a bound resource, which no pause can hold. It waits for its author, and the condition says so before all else.
func (r *Report) Stall(reason Reason, format string, args ...any) {
	wait := Wait{Cause{name: "Author", Reason: reason, OutlastsBinding: true}, fmt.Sprintf(format, args...)}
	r.Waits = append([]Wait{wait}, r.Waits...)
}

// Wait adds a wait.
func (r *Report) Wait(cause Cause, format string, args ...any) {
	r.Waits = append(r.Waits, Wait{cause, fmt.Sprintf(format, args...)})
}

// Awaits reports whether there is a wait of a cause.
func (r *Report) Awaits(cause Cause) bool { return r.hasWait(func(c Cause) bool { return c == cause }) }

// RequeuesSoon reports whether a wait asks for another look soon.
func (r *Report) RequeuesSoon() bool { return r.hasWait(func(c Cause) bool { return c.RequeuesSoon }) }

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
