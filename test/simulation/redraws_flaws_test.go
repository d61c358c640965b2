package simulation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// spoilRedraw takes a safeguard out of a write that follows a failed operation.
func (w *world) spoilRedraw(next *write, asked wish) {
	o, was := &next.object, next.basis
	if was == nil || !w.refusing {
		return
	}
	isMove := was.hasFailedCreate() && o.ranges != was.ranges
	isFirstStatus := was.status != nil && len(was.former) > 0 && !was.policies.allow("Update")
	switch f := w.flaw; {
	case f == redrawsUnannounced && was.hasFailedCreate() && o.pending && asked.place == was.place:
		o.moveAtOnce()
	case f == movesUnguarded && was.status == nil && len(o.former) > 0:
		o.fields = o.fields.update(0, policiesPath, []any{"*"})
	case f == movesWithoutVersion && isMove:
		next.version = ""
	case f == pinBeatsStatus && isFirstStatus:
		kept := o.ranges
		for u, pin := range asked.pins {
			if pin.IsValid() && pin == was.ranges[u] {
				kept[u] = pin
			}
		}
		o.setRanges(kept)
	case f == forgetsRefused && !o.pending && !was.isSaidRefused():
		o.annotate(annotationRefused, "")
	case f == keepsFormer && was.status != nil && len(was.former) > 0:
		o.annotate(annotationFormer, was.fields.text(annotationPath(annotationFormer)))
	case f == swapsUnwithdrawn && was.hasFailedUpdate():
		w.swapWithdrawn(o, was)
	}
}

// moveAtOnce writes what the function would once a later read had confirmed the announced ranges.
func (o *object) moveAtOnce() {
	moved, former := o.ranges, []string{o.fields.text(annotationPath(annotationFormer))}
	for u, prefix := range o.announced {
		moved[u] = cmp.Or(prefix, moved[u])
		if moved[u] != o.ranges[u] && o.ranges[u].IsValid() {
			former = append(former, o.kind.slotPath(use(u))+"="+o.ranges[u].String())
		}
	}
	o.setRanges(moved)
	o.annotate(annotationPending, "")
	o.annotate(annotationFormer, strings.Trim(strings.Join(former, ","), ","))
	o.fields = o.fields.update(0, policiesPath, []any{"Observe", "Create", "LateInitialize"})
}

// slotPath is how an annotation spells the place of a range.
func (k kind) slotPath(u use) string {
	if k == subnetwork && u > nodes {
		return "secondaryIpRange[" + useNames[u] + "].ipCidrRange"
	}
	return strings.Join(rangePaths[u].keys()[2:], ".")
}

// swapWithdrawn lists a block that no one wants under each name that a write withdraws.
func (w *world) swapWithdrawn(o, was *object) {
	swapped := o.ranges
	for u, from := range was.ranges {
		if from.IsValid() && !o.ranges[u].IsValid() {
			swapped[u] = nthBlock(firstBlocks[u], from.Bits(), 64+was.version)
		}
	}
	o.setRanges(swapped)
}

func (o *object) annotate(key, value string) {
	o.fields = o.fields.update(0, annotationPath(key), value)
}

func (o *object) setRanges(to ranges) {
	if to == o.ranges {
		return
	}
	var listed []any
	for u, prefix := range to {
		switch {
		case !prefix.IsValid():
		case o.kind == subnetwork && use(u) > nodes:
			listed = append(listed, map[string]any{"rangeName": useNames[u], "ipCidrRange": prefix.String()})
			o.fields = o.fields.update(0, specPath("secondaryIpRange"), listed)
		default:
			o.fields = o.fields.update(0, rangePaths[u], prefix.String())
		}
	}
}

// spoilConditions returns an observed object as a function would take it that misreads its provider's conditions.
func (f flaw) spoilConditions(o *object) map[string]any {
	shown := o.conditions
	switch {
	case f == ignoresConditions:
		shown = conditions{}
	case f == trustsSyncedInRetry && o.status != nil && len(o.former) > 0 && o.synced.isTrue():
		shown.lastOperation, shown.synced.since = condition{}, epoch.Add(-time.Hour)
	case f == trustsCallback && o.synced.isTrue() && o.lastOperation.isTrue():
		shown.synced.since, shown.lastOperation.since = epoch.Add(-time.Hour), epoch.Add(-time.Hour)
	case f == takesAnnotationForFailure && o.status == nil && o.lastOperation.operation == "" && o.fields.get(annotationPath(annotationCreateFailed)) != nil:
		shown.lastOperation = condition{operation: create, since: o.created}
	case f == takesAnyFailure && o.hasFailedCreate() && !o.isSaidRefused():
		shown.lastOperation.failure.text = fmt.Sprintf("%s conflicts with a quota.", o.ranges[o.kind.primary()])
	default:
		return o.manifest()
	}
	manifest := maps.Clone(o.manifest())
	status := map[string]any{"conditions": shown.manifest(o.status != nil)}
	if o.status != nil {
		status["atProvider"] = o.status.report()
	}
	manifest["status"] = status
	return manifest
}

// spoilResult keeps the condition honest for a function that misreads only Synced, so that the harm in the cloud shows.
func (f flaw) spoilResult(r *reconcile) {
	if f == trustsSyncedInRetry && slices.ContainsFunc(r.observed, func(o *object) bool { return o != nil && o.isSaidRefused() }) {
		r.result.Condition.True = false
	}
}
