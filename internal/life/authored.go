package life

import (
	"strconv"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// forgetProvider takes a provider's marks off a resource that isn't bound. If a template
// has copied them, they would make its proposal count as bound, and go unchecked.
func (d *Draft) forgetProvider() {
	isBound := d.IsFinal() && d.Is(gke.Bound)
	if !isBound && !d.For.Caller.Replans {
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
	if d.IsFinal() && d.Phase != TakenOver && d.Phase != Settling {
		return
	}
	for _, slot := range spec.Slots() {
		asked := spec.SpecSlotText(slot)
		prefix, err := ipam.Parse(asked)
		if err != nil || asked != live.SpecSlotText(slot) || !live.WasChosen(slot) {
			continue
		}
		// A range that GCP has needn't give way, so it may as well stay as it is written.
		if !d.IsFinal() || d.Existing.Reported(slot) != asked {
			spec.Fill(slot, "/"+strconv.Itoa(prefix.Bits()))
		}
	}
	for _, field := range gke.AddedFields {
		if live.WasChosen(field.Slot()) && spec.SameValue(live, field) {
			spec.Unset(spec.SpecSection(field), field)
		}
	}
	if live.WasChosen(gke.Zones.Slot()) && gke.SameSet(spec.Texts(gke.ForProvider, gke.Zones), live.Texts(gke.ForProvider, gke.Zones)) {
		spec.Unset(gke.ForProvider, gke.Zones)
	}
}
