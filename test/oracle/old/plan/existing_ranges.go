package plan

import (
	"cmp"
	"net/netip"

	"function-gke/internal/ipam"
	"function-gke/internal/words"
	"function-gke/test/oracle/old/gke"
)

// keepRanges leaves out what the author has added, and returns the resource with that in.
func (d *draft) keepRanges() (withAdded *gke.Resource) {
	resource, live := d.desired, d.live
	asked := map[gke.Slot]string{}
	for _, slot := range resource.Slots() {
		asked[slot] = resource.SpecSlotText(slot)
	}
	if d.repeatsList() {
		for _, section := range gke.SpecSections {
			resource.Repeat(live, section, gke.SecondaryRanges)
		}
	}
	d.keepChosenSecondaries()
	d.keepReplacedSecondaries()
	for _, slot := range resource.Slots() {
		d.keepSlot(slot, asked[slot])
	}
	if !resource.SpecHas(gke.UseIPAliases) && (resource.SpecHas(gke.PodRange) || resource.SpecHas(gke.ServicesRange)) {
		resource.Repeat(live, gke.ForProvider, gke.UseIPAliases)
	}
	if len(d.added) > 0 {
		withAdded = resource.Copy()
	}
	for _, slot := range d.added {
		d.putBack(slot)
	}
	return withAdded
}

func (d *draft) keepSlot(slot gke.Slot, asked string) {
	inSpec, reported := d.live.SpecSlotText(slot), d.reported(slot)
	_, isSize := ipam.ParseSize(asked)
	isOpen := asked == "" || isSize

	// A provider would grow a secondary range by deleting it and adding it again.
	live := cmp.Or(inSpec, reported)
	isAdded := live == "" || d.wasRejected(slot) || !slot.IsSecondary() && isGrown(asked, live)

	switch {
	case d.yields(slot) && (isOpen || reported != "" && asked != reported && !slot.IsSecondary()), isOpen && d.awaitsStatus(slot, inSpec, reported):
		d.followStatus(slot)
	case asked == "":
		d.keepUnasked(slot, inSpec)
	case slot.IsSecondary() && reported != "" && asked != reported && d.wasGuarded():
		d.warn("%s asks for %s, but it was imported with %s, which can't change and stays. Pin that", d.path(slot), words.Quote(asked), words.Quote(reported))
		d.desired.Fill(slot, reported)
	case asked == inSpec && (!isSize || !d.wasRejected(slot)):
		d.keepUnchanged(slot, asked, reported)
	case isSize:
		d.keepSize(slot, asked, inSpec, reported)
	case asked == reported:
	case d.ruleFor(slot).Draw == gke.Always && isAdded:
		d.added = append(d.added, slot)
	default:
		d.refuseChange(slot, asked, live)
	}
}

// reported returns what the status has for a slot.
func (m member) reported(slot gke.Slot) string {
	if slot.Field == gke.ServicesRange {
		return cmp.Or(m.live.SlotText(gke.AtProvider, slot), m.live.Text(gke.AtProvider, gke.ReportedServicesRange))
	}
	return m.live.SlotText(gke.AtProvider, slot)
}

// awaitsStatus reports whether the live spec still has what only this function
// can fill in, as after an import with Observe, and the status has the answer.
func (d *draft) awaitsStatus(slot gke.Slot, inSpec, reported string) bool {
	_, isSize := ipam.ParseSize(inSpec)
	switch {
	case slot.Field == gke.MasterRange:
		return isSize && (reported != "" || d.live.HasStatus() && d.live.Kind.Declares(gke.AtProvider, slot.Field))
	case d.ruleFor(slot).Draw != gke.Always || reported == "":
		return false
	}
	return isSize || inSpec == "" && slot.IsSecondary() && d.desired.InternalRangeOf(slot) == ""
}

// wasRejected reports whether GCP lacks a secondary range of the live spec,
// so that it may still be corrected.
func (m member) wasRejected(slot gke.Slot) bool {
	live := m.live
	return slot.IsSecondary() && live.Has(gke.AtProvider, gke.NodeRange) && !live.HasSecondary(gke.AtProvider, slot)
}

func (d *draft) followStatus(slot gke.Slot) {
	reported := d.live.SlotText(gke.AtProvider, slot)
	if reported != d.live.SpecSlotText(slot) {
		d.announceChange("took %s from the status, as GCP has settled it", d.path(slot))
	}
	switch {
	case reported != "":
		d.desired.RepeatBlock(d.live, gke.ForProvider, slot.Field)
		d.desired.Fill(slot, reported)
	case slot.IsSecondary():
		d.warn("%s is left out for now, as the Subnetwork was imported without it; it is drawn again next", d.path(slot))
		fallthrough
	default:
		d.clear(slot)
	}
}

func (d *draft) keepUnasked(slot gke.Slot, inSpec string) {
	isListed := d.live.HasSecondary(gke.ForProvider, slot) || d.live.HasSecondary(gke.InitProvider, slot)
	switch {
	case slot.Field == gke.RoutesPodRange && d.live.IsRoutesBased() && !d.desired.IsVPCNative():
		d.restore(slot)
	case !d.isDrawn(slot):
	case inSpec != "":
		d.restore(slot)
	case slot.IsSecondary() && (!isListed || d.wasRejected(slot)) && d.desired.InternalRangeOf(slot) == "":
		d.added = append(d.added, slot)
	}
}

func (d *draft) keepUnchanged(slot gke.Slot, asked, reported string) {
	if !slot.IsSecondary() && d.isDrawn(slot) {
		d.desired.Repeat(d.live, gke.ForProvider, slot.Field) // The pin may be in initProvider.
	}
	pin, isPin := ipam.ParseLoosely(asked)
	actual, isReported := ipam.ParseLoosely(reported)
	if isPin && isReported && !ipam.Contains(pin, actual) && slot.Field != gke.RoutesPodRange {
		outcome := "refuses every update until they agree"
		if slot.IsSecondary() {
			outcome = "tries to delete the secondary ranges and add them again"
		}
		d.warn("%s is %s, but GCP reports %s; the provider %s", d.path(slot), pin, actual, outcome)
	}
}

func (d *draft) keepSize(slot gke.Slot, asked, inSpec, reported string) {
	size, _ := ipam.ParseSize(asked)
	live, isKnown := ipam.ParseLoosely(inSpec)
	if !isKnown {
		live, isKnown = ipam.ParseLoosely(reported)
	}
	switch {
	case isKnown && live.Bits() == size:
		d.restore(slot)
	case !isKnown && slot.IsSecondary():
		d.added = append(d.added, slot)
	case !isKnown && slot.Field == gke.Address: // GCP is yet to choose one, and may have refused the last size.
	case isKnown && size < live.Bits() && d.ruleFor(slot).Use == gke.Nodes && d.isDrawn(slot):
		// A size that is meant for new Subnetworks must not grow the old ones, as that is for good.
		d.warn("%s asks for %s, but the resource exists with %s, which stays. To grow it, write %s",
			d.path(slot), words.Quote(asked), words.Quote(live.String()), netip.PrefixFrom(live.Addr(), size).Masked())
		d.restore(slot)
	default:
		d.refuseChange(slot, asked, cmp.Or(inSpec, reported))
	}
}

// refuseChange keeps an edit of an immutable range from the provider, which
// would refuse this update and every later one.
func (d *draft) refuseChange(slot gke.Slot, asked, live string) {
	if live == "" {
		d.warn("%s asks for %s, which can't be added to a resource that exists; it is left out. Remove it, or make a new resource", d.path(slot), words.Quote(asked))
	} else {
		remedy := "Set it back, or make a new resource"
		if !d.live.HasStatus() && d.object != nil && d.live.IsTouched() {
			remedy = d.howToMove() // Its create may have failed, or be under way.
		}
		d.warn("%s asks for %s, but the resource exists with %s, which can't change and stays. %s", d.path(slot), words.Quote(asked), words.Quote(live), remedy)
	}
	d.restore(slot)
	if slot.Field == gke.PodRange && !d.desired.SpecHas(gke.RoutesPodRange) {
		d.restore(gke.Slot{Field: gke.RoutesPodRange}) // The author may have moved it from there.
	}
}

// restore is putBack, and says so.
func (d *draft) restore(slot gke.Slot) {
	before := d.desired.SpecSlotText(slot)
	d.putBack(slot)
	if after := d.desired.SpecSlotText(slot); after != before && after != "" {
		d.changed("kept %s at %s", d.path(slot), words.Quote(after))
	}
}

// putBack gives a slot what the live spec has. An entry in the list of secondary
// ranges needs a value, so there the status will do.
func (d *draft) putBack(slot gke.Slot) {
	switch live := cmp.Or(d.live.SpecSlotText(slot), d.reported(slot)); {
	case !slot.IsSecondary():
		for _, section := range gke.SpecSections {
			if !d.live.Has(section, slot.Field) && d.desired.Has(section, slot.Field) {
				d.desired.Drop(section, slot.Field)
			}
			for _, field := range slot.Fields() {
				d.desired.Repeat(d.live, section, field)
			}
		}
	case live != "":
		d.desired.Fill(slot, live)
	default:
		d.clear(slot)
	}
}

func (d *draft) clear(slot gke.Slot) {
	if slot.IsSecondary() {
		d.desired.RemoveSecondary(slot)
	} else {
		d.desired.DropFromSpec(slot.Field)
	}
}

func isGrown(asked, live string) bool {
	pin, isPin := ipam.ParseLoosely(asked)
	before, exists := ipam.ParseLoosely(live)
	return isPin && (!exists || ipam.Contains(pin, before))
}
