package gke

import (
	"cmp"
	"slices"
)

// The annotations that this function stores. Every later release must read them.
const (
	// AnnotationState is Proposed or Blocked. A bound resource has none.
	AnnotationState = "gke.fn.crossplane.io/state"
	// AnnotationAllocated lists the fields that the function chose, with commas.
	AnnotationAllocated = "gke.fn.crossplane.io/allocated"
	// AnnotationPending is an edit that a bound resource proposes, as a spec in JSON.
	AnnotationPending = "gke.fn.crossplane.io/pending"
	// AnnotationHeldIn lists networks that hold the ranges until there is a status, with commas.
	AnnotationHeldIn = "gke.fn.crossplane.io/held-in"
	// AnnotationRefused lists the CIDRs that GCP has refused, and those that it named as in their way, with commas.
	AnnotationRefused = "gke.fn.crossplane.io/refused"
	// AnnotationFormer lists the ranges that have left the spec and are still held, as PATH=CIDR, with commas.
	AnnotationFormer = "gke.fn.crossplane.io/former"
)

// HoldAnnotations are those of them that hold a resource or its ranges, and that only this function writes.
var HoldAnnotations = []string{AnnotationState, AnnotationPending, AnnotationHeldIn, AnnotationRefused, AnnotationFormer}

// AnnotationMaxNodes is the author's. It says how many nodes to size a cluster's ranges for.
const AnnotationMaxNodes = "gke.fn.crossplane.io/max-nodes"

// AnnotationPaused is Crossplane's. While it is "true", a provider leaves the resource alone.
const AnnotationPaused = "crossplane.io/paused"

const (
	annotationExternalName    = "crossplane.io/external-name"
	annotationCompositionName = "crossplane.io/composition-resource-name"
	providerFinalizer         = "finalizer.managedresource.crossplane.io"
	// upjet writes this one when its first create starts, whatever comes of that.
	annotationCreateStarted = "crossplane.io/external-create-succeeded"
)

var (
	createAnnotations = []string{
		"crossplane.io/external-create-pending",
		annotationCreateStarted,
		"crossplane.io/external-create-failed",
	}
	readAnnotations = slices.Concat(createAnnotations, HoldAnnotations, []string{AnnotationAllocated, AnnotationPaused, annotationExternalName, annotationCompositionName})
)

// A State is how far a resource's reservation has come.
type State string

// The states.
const (
	// Proposed is paused, and holds its ranges against newcomers.
	Proposed State = "Proposed"
	// Blocked is paused, and holds nothing.
	Blocked State = "Blocked"
	// Bound is the provider's to create, and its ranges are final.
	Bound State = "Bound"
)

// State says how far the reservation has come. Once a provider has touched a resource it may exist in GCP, whatever the annotation says.
func (r *Resource) State() State {
	if r.IsTouched() {
		return Bound
	}
	return r.AnnotatedState()
}

// IsTouched reports whether a provider has started on the resource.
func (r *Resource) IsTouched() bool { return r.hasProviderFinalizer() || r.HasTriedCreate() }

// AnnotatedState is what the annotation alone says. An unknown value counts as
// Proposed, so that it keeps rivals off its ranges and still gets checked.
func (r *Resource) AnnotatedState() State {
	switch State(r.Annotation(AnnotationState)) {
	case "":
		return Bound
	case Blocked:
		return Blocked
	default:
		return Proposed
	}
}

// IsHeld reports whether the resource has the pause that comes with a state.
func (r *Resource) IsHeld() bool {
	return r.AnnotatedState() != Bound && r.Annotation(AnnotationPaused) == "true"
}

// HasTriedCreate reports whether a provider has set out to create the resource. That doesn't
// tell who made it: the create may have failed, and the resource have been found afterwards.
func (r *Resource) HasTriedCreate() bool {
	return slices.ContainsFunc(createAnnotations, func(key string) bool { return r.Annotation(key) != "" })
}

// HasStatus reports whether anything is known of the resource in GCP.
func (r *Resource) HasStatus() bool { return len(r.section(AtProvider)) > 0 }

// HasFullStatus reports whether a provider wrote the status, so that a field that is absent there is absent in GCP.
func (r *Resource) HasFullStatus() bool {
	return r.Has(AtProvider, ID) || r.Has(AtProvider, SelfLink) || r.hasProviderFinalizer()
}

// CompositionName is the resource's name within its composite.
func (r *Resource) CompositionName() string { return r.Annotation(annotationCompositionName) }

// ForgetHold removes the HoldAnnotations, and the pause that came with the state.
func (r *Resource) ForgetHold() {
	if r.AnnotatedState() != Bound {
		r.SetAnnotation(AnnotationPaused, "")
	}
	for _, key := range HoldAnnotations {
		r.SetAnnotation(key, "")
	}
}

// ForgetProvider removes the marks that only a provider may leave. Copied by a template, they would make a paused resource count as bound.
func (r *Resource) ForgetProvider() {
	for _, key := range createAnnotations {
		r.SetAnnotation(key, "")
	}
	if !r.hasProviderFinalizer() {
		return
	}
	metadata := child(r.object, "metadata")
	others := slices.DeleteFunc(texts(metadata["finalizers"]), func(name string) bool { return name == providerFinalizer })
	metadata["finalizers"] = untypedList(others)
	if len(others) == 0 {
		delete(metadata, "finalizers")
	}
}

// RepeatExternalName takes the live resource's name in GCP, unless this one has its own.
func (r *Resource) RepeatExternalName(live *Resource) {
	r.SetAnnotation(annotationExternalName, cmp.Or(r.Annotation(annotationExternalName), live.Annotation(annotationExternalName)))
}

// RequireVersion makes the write fail unless the object has this resourceVersion. An empty one requires nothing.
func (r *Resource) RequireVersion(version string) {
	if version != "" {
		ensureChild(r.object, "metadata")["resourceVersion"] = version
	}
}

// SetName points the write at an object that exists.
func (r *Resource) SetName(namespace, name string) {
	metadata := ensureChild(r.object, "metadata")
	metadata["name"] = name
	r.Name = name
	if namespace != "" {
		metadata["namespace"] = namespace
		r.Namespace = namespace
	}
}

// SetLabel writes a label.
func (r *Resource) SetLabel(key, value string) {
	labels := ensureChild(ensureChild(r.object, "metadata"), "labels")
	labels[key] = value
	r.Labels = textMap(labels)
}

// Annotation returns an annotation, or "".
func (r *Resource) Annotation(key string) string {
	return text(child(child(r.object, "metadata"), "annotations")[key])
}

// SetAnnotation removes the annotation if the value is empty.
func (r *Resource) SetAnnotation(key, value string) {
	if value == "" {
		drop(child(r.object, "metadata"), []string{"annotations", key})
		return
	}
	r.PutAnnotation(key, value)
}

// PutAnnotation writes even an empty value.
func (r *Resource) PutAnnotation(key, value string) {
	ensureChild(ensureChild(r.object, "metadata"), "annotations")[key] = value
}

func (r *Resource) hasProviderFinalizer() bool {
	return slices.Contains(texts(child(r.object, "metadata")["finalizers"]), providerFinalizer)
}
