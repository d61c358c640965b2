package plan

import (
	"net/netip"

	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
	"function-gke/test/oracle/old/gke"
)

// A need is what a resource is yet to get.
type need struct {
	demands []demand
	zones   []string
	// zonesAwaitSubnetwork says that the zones may be too many for a Subnetwork that isn't there.
	zonesAwaitSubnetwork bool
	// fixed has the paths of the fields that a check has added.
	fixed []string
	// wantsRanges is also set where a demand was refused.
	wantsRanges bool
	// isWaiting says that it must hold nothing for now, and mustRepeat that its proposal must not bind.
	isWaiting, mustRepeat bool
	// leftovers are the choices that a proposal must give up before it takes a resource over.
	leftovers []gke.Field
	// isUndecided says that what it needs depends on a resource that isn't in sight yet.
	isUndecided bool
	// awaitsCluster says that a NodePool must not bind before more is known of its cluster.
	awaitsCluster bool
	// seeksUsers says that a secondary range leaves the list unless something in the fleet names it.
	seeksUsers bool
	// hasDrawn says that each demand's Free is what the draw has left.
	hasDrawn bool
	// edit is a bound resource's, or nil. isPending says that it is announced.
	edit      *edit
	isPending bool
	// added lists the slots that a bound Subnetwork is to gain or grow, and lost has the
	// reason for each that it can't. kept has the ranges that they must keep off.
	added []gke.Slot
	lost  []Reason
	kept  []netip.Prefix
}

// A demand is one range to reserve, and the slot that it is for.
type demand struct {
	reserve.Demand
	slot gke.Slot
	use  gke.Use
	// poolPath names the pool of one that is drawn. grows is the live range that a pin replaces.
	poolPath string
	grows    netip.Prefix
	// drawn is what the draw gave it, if anything.
	drawn netip.Prefix
	// isForNodes says that it is larger than the pool's size, as its nodes need that.
	isForNodes bool
}

// An ask is a slot as the author left it: empty, or with a bare size.
type ask struct {
	gke.RangeRule
	slot    gke.Slot
	size    int
	hasSize bool
}

// findDemands is the stage that lists what a new resource must reserve, and
// refuses the ranges that are wrong whatever the fleet holds.
func (p planner) findDemands(from draft) draft {
	d := from.next()
	switch {
	case !d.isPatched:
		return from
	case !d.desired.MayCreate():
		d.note("its management policies lack Create")
		return *d
	}

	refusals := len(d.said(refusal))
	if d.checkSecondaryNames() {
		for _, slot := range d.desired.Slots() {
			p.demandFor(d, slot)
		}
	}
	// A proposal waits for its references anyway.
	if awaited := p.ledger.Awaited(d.record); d.zonesAwaitSubnetwork && awaited != "" && len(d.demands) == 0 && !p.isImmediate(d.member) {
		d.isUndecided = true
		d.say(progress, ReasonWaiting, awaited+" leads nowhere yet; waiting for that resource, as it tells how many zones fit")
	}
	d.wantsRanges = d.wantsRanges || len(d.demands) > 0 || len(d.said(refusal)) > refusals
	return *d
}

func (p planner) demandFor(d *draft, slot gke.Slot) {
	a := ask{RangeRule: d.desired.Kind.RuleFor(slot, p.useOf(d.member, slot)), slot: slot}
	text := d.desired.SpecSlotText(slot)
	a.size, a.hasSize = ipam.ParseSize(text)
	switch {
	case !a.AppliesTo(d.desired):
	case text != "" && !a.hasSize:
		d.demandPin(a, text)
	case a.Draw == gke.IfPrivate:
		p.drawIfPrivate(d, a)
	case a.Draw == gke.IfPooled:
		p.drawIfPooled(d, a)
	case a.Draw == gke.Always:
		p.drawAlways(d, a)
	}
}

func (d *draft) demandPin(a ask, text string) {
	pin, err := ipam.Parse(text)
	isShared := err == nil && gke.Range{Prefix: pin, Use: a.Use, Slot: a.slot}.IsSharedServices()
	if err == nil && !isShared {
		err = ipam.CheckUsable(pin)
	}
	if err == nil {
		err = a.Sizes.Check(pin.Bits())
	}
	switch {
	case err != nil:
		d.refuse(ReasonInvalidResource, "%s is %s, which %v", d.path(a.slot), words.Quote(text), err)
		return
	case a.Use == gke.Master && d.desired.HasEndpointSubnetwork():
		d.refuse(ReasonInvalidResource, "%s is %s, but GKE takes no master range beside a privateEndpointSubnetwork; remove one of them", d.path(a.slot), pin)
		return
	case isShared:
		return
	}

	for _, other := range d.demands {
		switch {
		case !other.Pin.Overlaps(pin):
		case isPodRange(other.slot) && isPodRange(a.slot):
			return // Two spellings of one range, which is for the pod range rule to judge.
		default:
			d.refuse(ReasonRangeConflict, "%s is %s, which overlaps its own %s in %s; change one of them", d.path(a.slot), pin, other.Pin, d.path(other.slot))
		}
	}
	d.demands = append(d.demands, demand{Demand: reserve.Demand{Pin: pin}, slot: a.slot, use: a.Use})
}
