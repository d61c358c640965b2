package simulation

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// A flaw breaks one thing that a promise rests on, to show that the checks notice.
// It changes what the function is shown or what it writes, so the product needs no hooks.
type flaw int

const (
	noFlaw flaw = iota
	writesNoVersion
	seesItselfAlways
	clockStands
	updatesAtOnce
	listsDelete
	leavesPoliciesOut
	findsNoName
	boundWithoutVersion
	hidesPending
	hidesHeldIn
	leavesAnnotationsOut
	takesRepeatsForPins
	echoesVersions
	listsBeforeNames
	waitsForNoTarget
	takesRivalsForPins
	outageReadsEmpty
	reusesListing
	runningWithoutVersion
	growsUnannounced
	trustsCreateAnnotation
	guardsNoBlock
	keepsBlock
	opensBeforeBlockIsGone
	ignoresRefs
	guardsNoPinnedList
	keepsNothingAfterObserve
	copiesMarks
	leavesPoolPublic
	waitsForNoCluster
	leavesPoolZonesOut
	hidesUsers
	countsWaiters
	findsNoTarget
	forgetsItsWait
	failedListIsEmpty
	redrawsUnannounced
	movesUnguarded
	hidesFormer
	keepsFormer
	movesWithoutVersion
	pinBeatsStatus
	hidesRefused
	forgetsRefused
	swapsUnwithdrawn
	trustsSyncedInRetry
	trustsCallback
	takesAnnotationForFailure
	takesAnyFailure
	ignoresConditions
)

// spoilWrite takes a safeguard out of what the function wrote.
func (f flaw) spoilWrite(next *write, asked wish) {
	o, authors := &next.object, asked.intent.policies()
	switch {
	case f == writesNoVersion, f == boundWithoutVersion && next.basis != nil && !next.basis.paused,
		f == runningWithoutVersion && next.basis != nil && next.basis.status != nil && next.basis.policies.allow("Update"):
		next.version = ""
	case f == growsUnannounced && o.pending && o.kind == subnetwork && next.basis != nil && next.basis.status != nil:
		for u, prefix := range o.announced {
			asked.pins[u] = cmp.Or(prefix, o.ranges[u])
		}
		o.fields = o.fields.update(0, specPath("secondaryIpRange"), asked.forProvider()["secondaryIpRange"])
	case f == updatesAtOnce && o.policies.allow("Create") && !o.policies.allow("Update"):
		o.fields = o.fields.update(0, policiesPath, list(append(o.policies.actions, "Update")))
	case f == listsDelete && authors.orphan && !o.policies.isDefault():
		o.fields = o.fields.update(0, policiesPath, list(append(o.policies.actions, "Delete")))
	case f == leavesPoliciesOut && authors.actions == nil && o.policies.isDefault():
		o.fields = slices.DeleteFunc(o.fields, func(f field) bool { return f.path == policiesPath })
	case f == leavesAnnotationsOut:
		o.fields = slices.DeleteFunc(o.fields, func(f field) bool {
			return f.path[1] == "annotations" && (f.value == "" || f.value == "false")
		})
	}
}

// doHarm takes out a safeguard of what exists in the cloud.
func (f flaw) doHarm(next *write, asked wish) {
	o, was := &next.object, next.basis
	isFirstStatus := was != nil && was.status != nil && !was.policies.allow("Update")
	allowUpdates := func() { o.fields = o.fields.update(0, policiesPath, []any{"*"}) }
	leaveOut := func(keys ...string) {
		o.fields = slices.DeleteFunc(o.fields, func(f field) bool { return slices.Contains(keys, f.path[2]) || slices.Contains(keys, f.path[3]) })
	}
	switch {
	case f == copiesMarks && o.paused:
		o.fields = o.fields.update(0, annotationPath(annotationCreated), epoch.Format(time.RFC3339))
	case f == leavesPoolPublic && o.kind == nodePool:
		leaveOut("enablePrivateNodes")
	case f == leavesPoolZonesOut && o.kind == nodePool:
		leaveOut(zonesKey)
	case f == waitsForNoCluster && o.kind == nodePool:
		leaveOut(annotationPaused, annotationState)
	case !asked.intent.policies().isDefault() || asked.intent == orphan || !asked.adopts:
	case f == trustsCreateAnnotation && isFirstStatus && was.fields.get(annotationPath(annotationCreatePending)) != nil:
		o.fields = was.fields.reowned(was.fields.owners(), 0)
		allowUpdates()
	case f == guardsNoBlock && asked.isBare && !asked.regional && (was == nil || was.status == nil),
		f == opensBeforeBlockIsGone && isFirstStatus && asked.isBare,
		f == guardsNoPinnedList && o.kind == subnetwork && o.fields.get(annotationPath(annotationAllocated)) == nil:
		allowUpdates()
	case f == keepsBlock && isFirstStatus && asked.isBare && was.hasPolicyBlock() && was.status.ranges[pods].IsValid():
		o.fields = o.fields.update(0, rangePaths[pods], was.status.ranges[pods].String())
		allowUpdates()
	case f == keepsNothingAfterObserve && isFirstStatus && !was.policies.allow("Create") && asked.isAllPinned(asked.pins):
		leaveOut("secondaryIpRange")
		if listed := asked.forProvider()["secondaryIpRange"]; listed != nil {
			o.fields = o.fields.update(0, specPath("secondaryIpRange"), listed)
		}
	}
}

// spoilDesired calls each Ref optional, though the provider will wait for it.
func (f flaw) spoilDesired(manifest map[string]any) {
	for _, key := range linkKeys {
		if ref := child(manifest, "spec", "forProvider", key+"Ref"); ref != nil && f == waitsForNoTarget {
			ref["policy"] = map[string]any{"resolution": "Optional"}
		}
	}
}

// spoilRival hides an annotation of another composite's resource.
func (f flaw) spoilRival(manifest map[string]any) map[string]any {
	switch f {
	case hidesPending:
		return withoutAnnotation(manifest, annotationPending)
	case hidesHeldIn:
		return withoutAnnotation(manifest, annotationHeldIn)
	case hidesFormer:
		return withoutAnnotation(manifest, annotationFormer)
	case hidesRefused:
		return withoutAnnotation(manifest, annotationRefused)
	case takesRivalsForPins:
		return withoutAnnotation(manifest, annotationAllocated)
	case countsWaiters:
		annotations := maps.Clone(child(manifest, "metadata", "annotations"))
		if annotations[annotationState] == "Blocked" {
			annotations[annotationState] = "Proposed"
		}
		return withMetadata(manifest, "annotations", annotations)
	case hidesUsers:
		return map[string]any{"apiVersion": manifest["apiVersion"], "kind": manifest["kind"], "metadata": manifest["metadata"]}
	default:
		return manifest
	}
}

// spoilRepeated hides which of the values that a template repeats were the function's.
func (f flaw) spoilRepeated(manifest map[string]any) map[string]any {
	if f == takesRepeatsForPins {
		return withoutAnnotation(manifest, annotationAllocated)
	}
	return manifest
}

func withoutAnnotation(manifest map[string]any, key string) map[string]any {
	annotations := maps.Clone(child(manifest, "metadata", "annotations"))
	delete(annotations, key)
	return withMetadata(manifest, "annotations", annotations)
}
