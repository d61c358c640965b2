package apply

import (
	"slices"

	"function-gke/internal/gke"
)

// Leaving something out of a write may not remove it, as server-side apply removes only what the writer alone owns. After a restore, Crossplane clears
// the object's managers and writes it, and the API server gives all else to the manager before-first-apply. Crossplane then drops that one, and no write removes a field without an owner.
// So what lingers is overwritten with a value that means "none". If it has no such value, it is written once more, which makes it Crossplane's to remove later.

// Remove sees to it that a field that the write leaves out, or shortens, goes from the live spec.
// It reports false if that takes another write, and the field stays for now.
func (i *Intent) Remove(section gke.Section, field gke.Field) (isGone bool) {
	switch {
	case !i.Live.FieldLingers(section, field):
		return true
	case field == gke.SecondaryRanges:
		// An empty list takes the field over. The same list would only share it.
		i.Spec.SetTexts(section, field, []string{})
		return true
	case i.State == gke.Blocked:
		// No provider reads a paused spec, so a range may be blank there.
		i.Spec.Set(section, field, "")
		return true
	}
	fields := []gke.Field{field}
	for _, block := range i.Spec.Kind.WholeBlocks() {
		if block.Field == field {
			fields = block.Choices // The block's other fields were never the function's.
		}
	}
	for _, field := range fields {
		i.Spec.Repeat(i.Live.Resource, section, field)
	}
	return false
}

// removeAnnotations is Remove for the annotations that hold a resource. Each has a value that means "none".
func (i *Intent) removeAnnotations() {
	live := i.Live.Resource
	none := map[string]string{gke.AnnotationAllocated: ""}
	for _, key := range gke.HoldAnnotations {
		// One that can't be read isn't the function's, and only gets a warning.
		if live.Unreadable(key) == nil {
			none[key] = ""
		}
	}
	if live.IsHeld() {
		none[gke.AnnotationPaused] = "false"
	}
	for key, value := range none {
		switch {
		case live.Annotation(key) == "", i.Spec.Annotation(key) != "":
		// Two restored lists are blanked at once. If they lingered, the next reconcile would take
		// the author's new pin for a choice, or a withdrawn range's successor for one that has moved.
		case live.AnnotationLingers(key), live.IsRestored() && (key == gke.AnnotationAllocated || key == gke.AnnotationFormer):
			i.Spec.PutAnnotation(key, value)
		}
	}
}

// removeEmptiedBlocks leaves out, for one write, a block that has lost its last choice. Where Crossplane
// has owned a block's fields, the API server takes the block without them for null, and refuses the write.
func (i *Intent) removeEmptiedBlocks() {
	for _, block := range i.Spec.Kind.WholeBlocks() {
		hadChoice := func(field gke.Field) bool { return field != block.Field && slices.Contains(block.Choices, field) }
		if i.Spec.IsEmpty(block.Field) && slices.ContainsFunc(i.Live.ChosenFields(), hadChoice) {
			i.Omit(block.Field)
		}
	}
}
