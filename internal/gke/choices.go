package gke

import (
	"slices"
	"strings"
)

// AddedFields are the fields that a check's fix may add to a new resource.
var AddedFields = []Field{InitialNodeCount, AuthorizedNetworks, PrivateNodes}

// MovedFrom has the fields that a rule or a fix may move an author's value to, each with where the author wrote it.
var MovedFrom = map[Field]Field{PodRange: RoutesPodRange, AutoNodesPort: NodeDefaultsPort}

// Choosable lists the places where the function may put a value of its own.
func (r *Resource) Choosable() []Slot {
	slots := append(r.Slots(), Zones.Slot())
	for _, field := range AddedFields {
		slots = append(slots, field.Slot())
	}
	return slots
}

// Choices are the paths of the fields that the function chose, with commas, as AnnotationAllocated stores them.
type Choices string

// Has reports whether a path is among them.
func (c Choices) Has(path string) bool {
	for chosen := range strings.SplitSeq(string(c), ",") {
		if path != "" && strings.TrimSpace(chosen) == path {
			return true
		}
	}
	return false
}

// With adds a path, or takes it out.
func (c Choices) With(path string, isChosen bool) Choices {
	paths := strings.FieldsFunc(string(c), func(r rune) bool { return r == ',' })
	paths = slices.DeleteFunc(paths, func(other string) bool { return strings.TrimSpace(other) == path })
	if isChosen {
		paths = append(paths, path)
	}
	slices.Sort(paths)
	return Choices(strings.Join(paths, ","))
}

// Choices returns what the function chose for the resource.
func (r *Resource) Choices() Choices { return Choices(r.Annotation(AnnotationAllocated)) }

// HasChosen reports whether the function chose any of the resource's fields.
func (r *Resource) HasChosen() bool { return r.Choices() != "" }

// WasChosen reports whether the function chose the value in a slot.
func (r *Resource) WasChosen(slot Slot) bool { return r.Choices().Has(r.SlotPath(slot)) }

// ChosenSlots lists the choices that the spec still has.
func (r *Resource) ChosenSlots() []Slot {
	return slices.DeleteFunc(r.Choosable(), func(slot Slot) bool { return !r.WasChosen(slot) || !r.SpecHas(slot.Field) })
}

// ChosenFields lists the fields of forProvider that hold a choice.
func (r *Resource) ChosenFields() (fields []Field) {
	for _, slot := range r.ChosenSlots() {
		if r.Has(ForProvider, slot.Field) {
			fields = append(fields, slot.Field)
		}
	}
	return slices.Compact(fields)
}
