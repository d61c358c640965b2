package simulation

import (
	"time"
)

// The operations that a provider runs in the background.
const (
	create = "create"
	update = "update"
)

// A condition is a provider's Synced or its LastAsyncOperation. The zero value is absent.
type condition struct {
	// operation is the one that has failed, or "" if the condition is True.
	operation string
	failure   failure
	// generation is the observed one. A callback leaves it out.
	generation int
	since      time.Time
}

// putCondition leaves a condition as it is, with its transition time, if the provider takes the new one for equal.
func (w *world) putCondition(c *condition, to condition) {
	isSameGeneration := c.generation == to.generation || w.anyGeneration && (c.generation == 0 || to.generation == 0)
	if c.since.IsZero() || !isSameGeneration || c.operation != to.operation || c.failure != to.failure {
		to.since = w.now.Truncate(time.Second)
		*c = to
	}
}

func (c condition) isTrue() bool { return !c.since.IsZero() && c.operation == "" }

// conditions are those that a provider has written.
type conditions struct{ synced, lastOperation condition }

// manifest adds Ready, which a provider sets when it finds the resource.
func (cs conditions) manifest(isFound bool) (found []any) {
	if isFound {
		found = append(found, map[string]any{"type": "Ready", "status": "True", "reason": "Available"})
	}
	if !cs.synced.since.IsZero() {
		found = append(found, cs.synced.manifest("Synced", "ReconcileSuccess", "ReconcileError", cs.synced.operation+" failed: "))
	}
	if !cs.lastOperation.since.IsZero() {
		reason := map[string]string{create: "AsyncCreateFailure", update: "AsyncUpdateFailure"}[cs.lastOperation.operation]
		found = append(found, cs.lastOperation.manifest("LastAsyncOperation", "Success", reason, ""))
	}
	return found
}

func (c condition) manifest(name, ifTrue, ifFalse, prefix string) map[string]any {
	entry := map[string]any{"type": name, "status": "True", "reason": ifTrue, "lastTransitionTime": c.since.Format(time.RFC3339)}
	if c.operation != "" {
		entry["status"], entry["reason"] = "False", ifFalse
		entry["message"] = prefix + "async " + c.operation + " failed: failed to " + c.operation + " the resource: [{0 googleapi: Error 400: " + c.failure.text + ", invalid  []}]"
	}
	if c.generation != 0 {
		entry["observedGeneration"] = float64(c.generation)
	}
	return entry
}

func (o *object) hasFailedCreate() bool {
	return o.status == nil && o.lastOperation.operation == create
}

func (o *object) hasFailedUpdate() bool {
	return o.status != nil && o.lastOperation.operation == update
}

// isSaidRefused reports whether the conditions say that the cloud refuses a range, and the status doesn't show it there after all.
func (o *object) isSaidRefused() bool {
	refused := o.lastOperation.failure.refused
	return refused.IsValid() && (o.hasFailedCreate() || o.hasFailedUpdate() && !o.status.ranges.has(refused))
}

// isStatusBehind reports that an operation has succeeded since the provider last stored what the cloud has.
func (o *object) isStatusBehind() bool { return !o.past.succeeded.IsZero() }
