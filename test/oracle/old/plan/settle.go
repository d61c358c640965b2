package plan

import (
	"net/netip"
	"slices"

	"function-gke/internal/ipam"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/rules"
)

// updatableChoices are the fields that the function may choose, and that a provider would change in GCP.
// It refuses the whole update if any other choice differs.
var updatableChoices = []gke.Field{gke.Zones, gke.SecondaryRanges, gke.AuthorizedNetworks, gke.PrivateNodes}

// mustFollowStatus reports whether GCP's values now replace all that the function chose. That holds at the
// first status, when the guard is still on. Without a guard, it holds if the provider is sure to have refused
// every update. Later a status may show drift that the provider is undoing, and following it would never end.
func (m member) mustFollowStatus() bool {
	if !m.isFinal() || m.imported != nil || !m.live.HasStatus() {
		return false
	}
	return m.wasGuarded() || slices.ContainsFunc(m.choices(), func(slot gke.Slot) bool {
		return !slices.Contains(updatableChoices, slot.Field) && m.isContradicted(slot)
	})
}

// choosable lists the places where the function may put a value of its own.
func choosable(r *gke.Resource) []gke.Slot {
	fields := append(rules.AddedFields(), gke.Zones)
	return append(r.Slots(), each(fields, func(field gke.Field) gke.Slot { return gke.Slot{Field: field} })...)
}

// choices lists what the function chose, and the live spec still has.
func (m member) choices() []gke.Slot {
	return slices.DeleteFunc(choosable(m.live), func(slot gke.Slot) bool {
		return !m.live.WasChosen(m.live.SlotPath(slot)) || !m.live.SpecHas(slot.Field)
	})
}

// isContradicted reports whether the status shows that GCP doesn't have what the live spec has in a slot.
func (m member) isContradicted(slot gke.Slot) bool {
	live, field := m.live, slot.Field
	// A status may lack a field that GKE has. Losing a range for that is worse than a refused update.
	trustsAbsence := live.HasFullStatus() && (m.wasGuarded() || !live.HasTriedCreate())
	switch {
	case !live.SpecHas(field) || !live.Kind.Declares(gke.AtProvider, field):
		return false
	case field == gke.MasterRange && m.reported(slot) == "" && live.Has(gke.AtProvider, gke.EndpointAddress):
		// GKE may report no master range for a cluster that has one. Its private endpoint then lies in the range.
		endpoint, _ := netip.ParseAddr(live.Text(gke.AtProvider, gke.EndpointAddress))
		drawn, _ := ipam.ParseLoosely(live.SpecSlotText(slot))
		return !drawn.Contains(endpoint)
	case m.reported(slot) != "":
		return m.reported(slot) != live.SpecSlotText(slot)
	case slot.IsSecondary() || !live.Has(gke.AtProvider, field):
		return trustsAbsence
	case field == gke.Zones:
		return !sameSet(live.SpecTexts(field), live.Texts(gke.AtProvider, field))
	}
	return field != gke.AuthorizedNetworks && !live.StatusMatches(live, field)
}

// yields reports whether a choice gives way to the status now.
func (m member) yields(slot gke.Slot) bool {
	if !m.followsStatus || !m.live.WasChosen(m.live.SlotPath(slot)) {
		return false
	}
	return m.isContradicted(slot) || slot.IsSecondary() && m.wasRejected(slot)
}

// settle takes out of a write what the function chose and GCP turns out not to have.
func (p planner) settle(d *draft) {
	d.keepBlocksWhole()
	d.desired.RepeatChosen(d.live)
	if !d.followsStatus {
		return
	}
	if p.isConfirmed() {
		d.ownBeforeRemoving()
	}
	if !d.isUnsettled {
		d.forgetGivenUp()
	}
}

// ownBeforeRemoving repeats each choice that an import turns out not to have, if
// leaving it out wouldn't remove it, as after a restore. Once Crossplane alone owns
// it, the next write does. The zones are a set, so a shorter list is no way round.
func (d *draft) ownBeforeRemoving() {
	zones := d.desired.Texts(gke.ForProvider, gke.Zones)
	for _, field := range d.lingeringChoices() {
		isRemoved := !d.desired.Has(gke.ForProvider, field) && d.isContradicted(gke.Slot{Field: field})
		if field == gke.Zones {
			isRemoved = slices.ContainsFunc(d.stored.Texts(gke.ForProvider, field), func(zone string) bool { return !slices.Contains(zones, zone) })
		}
		switch {
		case !isRemoved:
		case field == gke.SecondaryRanges:
			// An empty list takes the field over. The same list would only share it.
			d.desired.SetTexts(gke.ForProvider, field, []string{})
		default:
			d.desired.Repeat(d.stored, gke.ForProvider, field)
			d.warn("%s follows the status once no other field manager owns it; if this stays, give it the status's value by hand on %s", d.desired.FullPath(gke.ForProvider, field), d.stored)
			d.isUnsettled = true
		}
	}
}

// forgetGivenUp takes off the record each choice that has left the spec.
func (d *draft) forgetGivenUp() {
	for _, slot := range choosable(d.live) {
		path := d.live.SlotPath(slot)
		isWritten := d.desired.SpecHas(slot.Field) && (!slot.IsSecondary() || slices.Contains(d.desired.Slots(), slot))
		if d.live.WasChosen(path) && !isWritten {
			d.desired.MarkChosen(path, false)
		}
	}
}

// lingeringChoices lists the ranges and zones that the function chose, and that leaving out wouldn't remove.
func (m member) lingeringChoices() []gke.Field {
	if m.stored == nil || !m.stored.HasChosen() {
		return nil
	}
	var fields []gke.Field
	for _, slot := range append(m.stored.Slots(), gke.Slot{Field: gke.Zones}) {
		if m.lingers(slot) {
			fields = append(fields, slot.Field)
		}
	}
	return slices.Compact(fields)
}

func (m member) lingers(slot gke.Slot) bool {
	return m.stored.WasChosen(m.stored.SlotPath(slot)) && m.stored.Has(gke.ForProvider, slot.Field) && m.stored.OutlivesOmission(gke.ForProvider, slot.Field)
}
