package simulation

import (
	"cmp"
	"maps"
	"slices"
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
	case takesRivalsForPins:
		return withoutAnnotation(manifest, annotationAllocated)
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
