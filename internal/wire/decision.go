package wire

import (
	"slices"
	"time"

	"function-gke/internal/life"
	"function-gke/internal/plan"
	"function-gke/internal/words"
)

// A Decision is a plan as it travels from one call to the next, in JSON. During an
// upgrade the next may go to a replica of another release, so add fields, and
// change none.
type Decision struct {
	// Resources and Entries are by their names in the Composition.
	Resources map[string]decidedResource
	Entries   map[string]plan.Entry
	Condition plan.Condition
	Events    []decidedEvent
	Fatal     bool
	Open      bool
	// Stood is how long the composite has had this condition.
	Stood time.Duration
}

type decidedResource struct {
	Object        map[string]any
	Changed, Held bool
}

type decidedEvent struct {
	Warning bool
	Reason  life.Reason
	Message string
}

// NewDecision takes a request's result.
func NewDecision(request plan.Request, result plan.Result) Decision {
	decided := Decision{
		Resources: map[string]decidedResource{}, Entries: map[string]plan.Entry{},
		Condition: result.Condition, Fatal: result.Fatal, Open: result.Open, Stood: request.HasStood(result.Condition),
	}
	for i, completed := range result.Resources {
		name := request.Resources[i].Name
		decided.Resources[name] = decidedResource{Object: completed.Object(), Changed: completed.Changed, Held: completed.Held}
		if completed.Entry != nil {
			decided.Entries[name] = *completed.Entry
		}
	}
	for _, event := range result.Events {
		decided.Events = append(decided.Events, decidedEvent{Warning: event.Warning, Reason: event.Reason, Message: event.String()})
	}
	return decided
}

// Postponed returns a partial result as a decision that keeps things as they are until Crossplane
// looks again. What it says was said without the fleet, so it tells no news.
func Postponed(request plan.Request, partial plan.Result, why *WaitInVain) Decision {
	partial.Open = true
	partial.Condition.Message += ". It is " + why.String()
	if partial.Condition.Reason == life.ReasonProposed {
		partial.Condition.Reason = life.ReasonWaiting
	}
	partial.Events = slices.DeleteFunc(slices.Clone(partial.Events), func(event plan.Event) bool { return event.Reason != life.ReasonNeedsAttention })
	return NewDecision(request, partial)
}

// warningsShown keeps a condition readable.
const warningsShown = 20

// specCondition lists the warnings. Kubernetes drops an object's events after the
// first 25, so one that repeats would hide the next.
func (d Decision) specCondition() plan.Condition {
	var warnings []string
	for _, event := range d.Events {
		if event.Reason == life.ReasonNeedsAttention {
			warnings = append(warnings, event.Message)
		}
	}
	if len(warnings) == 0 {
		return plan.Condition{True: true, Reason: life.ReasonAccepted, Message: "There are no warnings"}
	}
	return plan.Condition{Reason: life.ReasonNeedsAttention, Message: words.List(warnings, warningsShown, ". ")}
}
