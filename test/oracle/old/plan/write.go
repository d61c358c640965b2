package plan

import (
	"net/netip"
	"slices"
	"strings"

	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/rules"
)

// write is the stage that completes a member that isn't final. ranges has one
// for each demand.
func (p planner) write(from draft, state gke.State, ranges []netip.Prefix) draft {
	d := from.next()
	d.state = state
	resource := d.desired
	if !d.isPatched && d.live == nil && state == gke.Bound {
		return *d
	}

	if d.isReopened {
		resource.ForgetProvider() // It was bound when it was matched.
	}
	chosen := slices.Clone(d.fixed)
	for i, prefix := range ranges {
		if dm := d.demands[i]; !dm.IsPin() {
			resource.Fill(dm.slot, prefix.String())
			chosen = append(chosen, resource.SlotPath(dm.slot))
			d.changed("set %s to %s, from %s", d.path(dm.slot), prefix, dm.poolPath)
		}
	}
	if state == gke.Blocked {
		d.blankLingeringDraws()
		resource.FillRequiredSlots()
	} else if len(d.zones) > 0 {
		resource.SetTexts(gke.ForProvider, gke.Zones, d.zones)
		chosen = append(chosen, resource.Kind.PathOf(gke.Zones))
		say := d.changed
		if d.live == nil || !slices.Equal(d.zones, d.live.SpecTexts(gke.Zones)) {
			say = d.announceChange
		}
		say("set %s to %s", resource.FullPath(gke.ForProvider, gke.Zones), strings.Join(d.zones, ", "))
	}
	resource.SetChosen(chosen)
	if state == gke.Proposed {
		d.repeatLeftovers()
	}
	p.keepEarlierChoices(d)
	resource.SetState(state)
	p.noteNetwork(d)
	p.seal(d)
	return *d
}

// blankLingeringDraws overwrites the drawn ranges that would stay in a restored object's spec though
// they are left out. They are no longer on record, so a step that repeats the spec would make pins of them.
func (d *draft) blankLingeringDraws() {
	for _, field := range d.lingeringChoices() {
		if d.desired.Kind.Fields[field].Type == gke.Text && !d.desired.Has(gke.ForProvider, field) {
			d.desired.Set(gke.ForProvider, field, "")
		}
	}
}

// keepEarlierChoices keeps an earlier plan's record of what it chose. To this plan
// those values are the author's own, and it would erase the record.
func (p planner) keepEarlierChoices(d *draft) {
	if !p.Standalone {
		return
	}
	paths := append(each(d.desired.Slots(), d.desired.SlotPath), each(append(rules.AddedFields(), gke.Zones), d.desired.Kind.PathOf)...)
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return path == "" || !d.authored.WasChosen(path) && !d.desired.WasChosen(path)
	})
	if slices.ContainsFunc(paths, d.authored.WasChosen) {
		d.desired.SetChosen(paths)
	}
}
