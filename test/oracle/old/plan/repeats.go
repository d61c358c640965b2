package plan

import (
	"strconv"

	"function-gke/internal/ipam"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/rules"
)

// forgetRepeats is the stage that takes out what an earlier step only copied from
// the observed resource. Such a range is no pin, and such a pause isn't the author's.
func (p planner) forgetRepeats(from draft) draft {
	if from.stored == nil || p.Standalone {
		return from
	}
	d := from.next()
	d.desired.ForgetHold()
	// A bound resource keeps its values whoever asks for them, unless it is to follow
	// its status. Past the guard, a value that can be updated is the author's to set.
	if d.isFinal() && d.imported == nil && !d.followsStatus {
		return *d
	}
	for _, slot := range d.desired.Slots() {
		asked := d.desired.SpecSlotText(slot)
		if prefix, err := ipam.Parse(asked); err == nil && asked == d.stored.SpecSlotText(slot) && d.stored.WasChosen(d.stored.SlotPath(slot)) && !d.isFollowed(slot) {
			d.desired.Fill(slot, "/"+strconv.Itoa(prefix.Bits()))
		}
	}
	for _, field := range rules.AddedFields() {
		if d.stored.WasChosen(d.stored.Kind.PathOf(field)) && d.desired.SameValue(d.stored, field) {
			d.desired.Unset(d.desired.SpecSection(field), field)
		}
	}
	if d.stored.HasChosenZones() && sameSet(d.desired.Texts(gke.ForProvider, gke.Zones), d.stored.Texts(gke.ForProvider, gke.Zones)) {
		d.desired.Unset(gke.ForProvider, gke.Zones)
	}
	return *d
}

// isFollowed reports whether the stored range is the one that GCP has.
func (d *draft) isFollowed(slot gke.Slot) bool {
	return d.isFinal() && d.reported(slot) == d.stored.SpecSlotText(slot)
}
