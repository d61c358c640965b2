package gke

import "cmp"

// Importing translates another record of the same resource in GCP into this one's kind and version. The status has what GCP has. The spec
// has that too in each field that this resource writes or must write, so that to keep that spec is to change nothing in GCP.
func (r *Resource) Importing(actual *Resource) *Resource {
	imported := r.Copy()
	delete(imported.object, "spec")
	delete(imported.object, "status")
	imported.ForgetHold()
	imported.Repeat(actual, AtProvider, SecondaryRanges)

	for _, field := range []Field{SelfLink, Project, Location, NetworkName, SubnetworkName, PodRangeName, ServicesRangeName, Purpose} {
		if value := actual.KnownText(field); value != "" {
			imported.Set(ForProvider, field, value)
			imported.Set(AtProvider, field, value)
		}
	}
	for _, field := range AddedFields {
		if actual.WasChosen(field.Slot()) && !r.SpecHas(field) {
			imported.Repeat(actual, AtProvider, field)
			imported.RepeatStatus(actual, field)
			imported.SetAnnotation(AnnotationAllocated, string(imported.Choices().With(r.Kind.PathOf(field), imported.SpecHas(field))))
		}
	}
	if actual.IsAutopilot() {
		imported.Set(ForProvider, Autopilot, true)
	}
	if zones := actual.Texts(AtProvider, Zones); len(zones) > 0 {
		imported.SetTexts(AtProvider, Zones, zones)
		if r.SpecHas(Zones) {
			imported.SetTexts(ForProvider, Zones, zones)
		}
	} else {
		imported.Repeat(r, ForProvider, Zones)
	}

	for _, slot := range r.Slots() {
		cidr := actual.knownRange(slot)
		if slot.Field == NodeRange && r.Kind.Role == Cluster {
			cidr = r.SpecSlotText(slot) // Only the subnet shows it.
		}
		switch {
		case cidr == "":
		case slot.IsSecondary():
			imported.RepeatSecondary(r, slot)
			imported.Fill(slot, cidr)
		default:
			imported.SetSlot(AtProvider, slot, cidr)
			if r.writes(slot) {
				imported.SetSlot(ForProvider, slot, cidr)
			}
		}
	}
	return imported
}

func (r *Resource) knownRange(slot Slot) string {
	known := func(slot Slot) string { return cmp.Or(r.SlotText(AtProvider, slot), r.SpecSlotText(slot)) }
	if slot.IsPodRange() {
		return cmp.Or(known(PodRange.Slot()), known(RoutesPodRange.Slot()))
	}
	return known(slot)
}

// writes reports whether a slot will have a value once the function has completed the resource.
func (r *Resource) writes(slot Slot) bool {
	switch {
	case r.Kind.RuleFor(slot, "").Draw == Always:
		return r.SpecHas(slot.Field) || r.InternalRangeOf(slot) == ""
	case slot.IsPodRange() && r.SpecHas(RoutesPodRange) && r.IsVPCNative():
		return slot.Field == PodRange // The pod range rule moves it there.
	}
	return r.SpecHas(slot.Field)
}
