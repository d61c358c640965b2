package life

import (
	"fmt"
	"slices"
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
)

// Refusals are the reasons of a refusal.
var Refusals = []Reason{ReasonPoolExhausted, ReasonRangeConflict, ReasonInvalidResource, ReasonInvalidInput, ReasonUnreadableFleet, ReasonUnreadableGCP}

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
