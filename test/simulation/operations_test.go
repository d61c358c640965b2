package simulation

import (
	"slices"
	"time"
)

// Where the cloud refuses ranges, the provider is modelled more closely on upjet. A create or an update runs in
// the background with the spec that it started with, reconciles go on meanwhile, and a callback reports its end.

// operate is provide for such a world.
func (w *world) operate(o *object) bool {
	o, v, started := w.api.current(o), w.visits[o.name], w.cloud.running(o.name)
	switch {
	case o == nil:
	case started != nil && w.endsNow(o, v):
		w.endOperation(o, started)
		if v == nil && o.past.lastFailure.operation != "" && w.suffers(retriesAtOnce) {
			w.visitWhole(o)
		}
		return v != nil
	case v != nil:
		if w.api.has(v.read) && w.proceedBeside(v) {
			v.next++
			return true
		}
		delete(w.visits, o.name)
	case o.isDeleting():
		if started == nil {
			w.leaveOrphan(o)
			w.release(o)
		}
	case o.owner.deleted:
		w.delete(o)
	case o.paused, o.isStatusBehind() && w.suffers(observeLags):
	default:
		w.visits[o.name] = &visit{read: o, next: finalizing}
		return true
	}
	return false
}

// running returns an asset as the operation that is under way would leave it, or nil.
func (c *cloud) running(name string) *asset {
	started := c.underWay.get(name)
	if started == nil {
		return c.updates.get(name)
	}
	return started
}

// endsNow lets an operation end amid a visit only while there are faults.
func (w *world) endsNow(o *object, v *visit) bool {
	if w.chances == nil {
		return v == nil
	}
	if w.rand.IntN(2) == 0 || w.suffers(operationHangs) {
		return false
	}
	return !w.isRaced(o) || !w.suffers(retryHangs)
}

// isRaced reports an operation that the function can get ahead of if it runs for long enough:
// a retry whose range may yet move or be replaced, or the removal of what a retry has added.
func (w *world) isRaced(o *object) bool {
	if o.status == nil {
		return o.hasFailedCreate() && w.cloud.running(o.name).ranges == o.ranges
	}
	return o.hasFailedUpdate() || slices.ContainsFunc(o.former, o.status.ranges.has)
}

// leaveOrphan turns what a deleted object leaves in the cloud into unseen ranges.
func (w *world) leaveOrphan(o *object) {
	made := w.cloud.made.get(o.name)
	if made == nil || o.policies.allow("Delete") {
		return
	}
	w.cloud.made = w.cloud.made.without(o.name)
	for _, prefix := range made.ranges {
		if prefix.IsValid() {
			w.cloud.unseen = append(w.cloud.unseen, unseen{made.place, prefix, namesRefused})
		}
	}
}

// proceedBeside is proceed, beside any operation that is running.
func (w *world) proceedBeside(v *visit) bool {
	switch {
	case v.next == finalizing:
		v.isBusy = w.cloud.running(v.read.name) != nil
		return w.finalize(v)
	case v.next == reporting:
		w.reportConditions(v)
		return false
	case v.isBusy:
		v.found = v.read.status // It doesn't look in the cloud, and calls the resource up to date.
		w.countIf(v.read.lastOperation.operation != "", syncedInRetry)
		return true
	case v.found == nil:
		return w.tryCreate(v)
	}
	return w.tryUpdate(v)
}

// isFutile reports a retry that would fail just as the last one did. A real provider tries for ever, and the world would never rest.
func (w *world) isFutile(o *object, a *asset) bool {
	answer := w.cloud.answer(a)
	return w.chances == nil && answer != failure{} && answer == o.lastOperation.failure
}

func (w *world) tryCreate(v *visit) bool {
	o := *v.read
	started := o.toCreate()
	// A try returns the error of the one before it.
	v.synced, v.found = o.past.lastFailure, o.status
	if w.isFutile(&o, started) {
		return true
	}
	outcome := annotationCreated
	if v.synced.operation != "" {
		outcome = annotationCreateFailed
	}
	for _, key := range []string{annotationCreatePending, outcome} {
		o.fields = o.fields.update(byProvider, annotationPath(key), w.now.Format(time.RFC3339))
	}
	if !w.store(v, o, "starts to create") {
		return false
	}
	w.cloud.underWay = append(w.cloud.underWay, started)
	w.checkClaims(v.read)
	return true
}

func (w *world) tryUpdate(v *visit) bool {
	asked := v.read
	if !w.lateInitialize(v) {
		return false
	}
	started := v.found.replacedBy(asked)
	switch {
	case started.ranges == v.found.ranges && !isRefused(asked, v.found):
		v.endsOperation, asked.past.lastFailure = true, condition{}
	case !asked.policies.allow("Update"):
	case isRefused(asked, v.found):
		v.endsOperation = true // It fails at once, without a request.
		v.synced = condition{operation: update, failure: failure{text: "refuse to update the external resource because the following update requires replacing it"}}
	case w.isFutile(asked, started):
		v.synced = asked.past.lastFailure
	default:
		v.synced = asked.past.lastFailure
		w.logf("the provider starts to update to %s", started)
		w.checkUpdate(asked, w.withoutWithdrawn(asked, v.found))
		w.cloud.updates = append(w.cloud.updates, started)
		w.checkClaims(w.api.current(asked))
	}
	return true
}

// replacedBy returns the asset as an object's spec would have it. A list of secondary ranges is replaced whole.
func (a *asset) replacedBy(o *object) *asset {
	replaced := *a
	if o.ranges[nodes].IsValid() {
		replaced.ranges[nodes] = o.ranges[nodes]
	}
	if o.listsSecondaries() {
		replaced.ranges[pods], replaced.ranges[services] = o.ranges[pods], o.ranges[services]
	}
	return &replaced
}

func (o *object) listsSecondaries() bool {
	listed, _ := o.fields.get(specPath("secondaryIpRange")).([]any)
	return len(listed) > 0
}

func (w *world) reportConditions(v *visit) {
	o := *v.read
	o.status, v.synced.generation = v.found, o.generation
	if v.endsOperation {
		// Upjet sets both without a generation, before the reconciler sets Synced with one.
		ended := condition{operation: v.synced.operation, failure: v.synced.failure}
		w.putCondition(&o.lastOperation, ended)
		if w.anyGeneration {
			w.putCondition(&o.synced, ended)
		}
	}
	w.putCondition(&o.synced, v.synced)
	isStored := o.status == v.read.status && o.conditions == v.read.conditions || w.store(v, o, "reports on")
	if isStored && !v.isBusy && w.cloud.find(&o) == v.found {
		o.past.succeeded = time.Time{}
	}
}

// endOperation has the cloud answer, and the callback report that without a look at the resource.
func (w *world) endOperation(o *object, started *asset) {
	ended := condition{operation: update, failure: w.cloud.answer(started)}
	if w.cloud.underWay.get(o.name) != nil {
		ended.operation = create
	}
	w.cloud.underWay, w.cloud.updates = w.cloud.underWay.without(o.name), w.cloud.updates.without(o.name)
	if ended.failure.text == "" && w.suffers(failsOtherwise) || ended.failure.text != "" && w.rand.IntN(4) == 0 && w.suffers(failsOtherwise) {
		ended.failure = unrelatedFailure(started)
	}
	w.countOperation(o, started, ended)
	if ended.failure.text == "" {
		ended, o.past.succeeded = condition{}, w.now.Truncate(time.Second)
		w.cloud.made = append(slices.Clone(w.cloud.made).without(o.name), started)
		w.logf("%s is ready", started)
	} else {
		w.logf("the %s of %s fails: %s", ended.operation, started, ended.failure.text)
	}

	// Even if the callback is lost, the next try shows the failure in Synced.
	o.past.lastFailure, o.past.named = ended, append(o.past.named, ended.failure.named)
	if w.suffers(callbackLost) {
		return
	}
	reported := *o
	w.putCondition(&reported.synced, ended)
	w.putCondition(&reported.lastOperation, ended)
	if reported.conditions != o.conditions {
		w.logf("the callback reports on %s", w.api.put(reported))
	}
}
