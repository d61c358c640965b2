package life

import (
	"slices"
	"strconv"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// forgetProvider takes a provider's marks off a resource that isn't bound. If a template
// has copied them, they would make its proposal count as bound, and go unchecked.
func (d *Draft) forgetProvider() {
	if !d.For.Caller.Replans {
		d.Spec.ForgetProvider()
	}
}

// mend deals with values of the wrong type, for which the API server would fail the whole composite.
func (d *Draft) mend() {
	if !d.HasRanges {
		return
	}
	for _, fault := range d.Spec.Mend(d.Existing) {
		if d.IsFinal() {
			d.Warn("%s; the live value stays until you correct it", fault)
		} else {
			d.Refuse(ReasonInvalidResource, "%s", fault)
		}
	}
}

// takeName points the write at an object that only the fleet has. Crossplane would otherwise make a second one.
func (d *Draft) takeName() {
	if d.Custody == Observed || d.Spec.Name == d.Live.Name {
		return
	}
	namespace := ""
	if d.For.Composite.Namespace == "" {
		namespace = d.Live.Namespace
	}
	d.Spec.SetName(namespace, d.Live.Name)
	d.Change(true, "took the name of %s, which the composite made before", d.Live)
}

// forgetRepeats takes out what an earlier step only copied from the live object. Such a
// range is no pin, and such a pause isn't the author's.
func (d *Draft) forgetRepeats() {
	if d.Live == nil || !d.For.Caller.Composes {
		return
	}
	spec, live := d.Spec, d.Live.Resource
	spec.ForgetHold()
	// In the other phases a resource keeps its values whoever asks for them.
	if d.IsFinal() && !d.Phase.Has(FollowsGCP) {
		return
	}
	for _, slot := range live.ChosenSlots() {
		prefix, err := ipam.Parse(spec.SpecSlotText(slot))
		switch field := slot.Field; {
		case field == gke.Zones:
			if gke.SameSet(spec.Texts(gke.ForProvider, field), live.Texts(gke.ForProvider, field)) {
				spec.Unset(gke.ForProvider, field)
			}
		case slices.Contains(gke.AddedFields, field):
			if spec.SameValue(live, field) {
				spec.Unset(spec.SpecSection(field), field)
			}
		case err != nil, spec.SpecSlotText(slot) != live.SpecSlotText(slot):
		case d.IsFinal() && d.Existing.Reported(slot) == live.SpecSlotText(slot): // GCP has it, so it needn't give way.
		default:
			spec.Fill(slot, "/"+strconv.Itoa(prefix.Bits()))
		}
	}
}
