package plan

import (
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
	"function-gke/internal/zones"
)

// A need is what a resource is yet to get.
type need struct {
	demands []demand
	zones   []string
	// wantsRanges is also set where a demand was refused.
	wantsRanges bool
	// isWaiting says that it must hold nothing for now, and mustRepeat that its proposal must not bind.
	isWaiting, mustRepeat bool
	// hasDrawn says that each demand's Free is what the draw has left.
	hasDrawn bool
	// edit is a bound resource's, or nil. isPending says that it is announced.
	edit      *edit
	isPending bool
}

// A demand is one range to reserve, and the slot that it is for.
type demand struct {
	reserve.Demand
	slot gke.Slot
	use  gke.Use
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
	case !d.desired.Kind.Patched():
		return from
	case !d.desired.MayCreate():
		d.note("its management policies lack Create")
		return *d
	}
	d.zones = p.chooseZones(d)

	refusals := len(d.said(refusal))
	if d.checkSecondaryNames() {
		for _, slot := range d.desired.Slots() {
			p.demandFor(d, slot)
		}
	}
	d.wantsRanges = d.wantsRanges || len(d.demands) > 0 || len(d.said(refusal)) > refusals
	return *d
}

func (p planner) demandFor(d *draft, slot gke.Slot) {
	a := ask{RangeRule: d.desired.Kind.RuleFor(slot, p.uses.of(d.member, slot)), slot: slot}
	text := d.desired.SpecSlotText(slot)
	a.size, a.hasSize = ipam.ParseSize(text)
	switch {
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

func (p planner) drawIfPrivate(d *draft, a ask) {
	switch why := p.whyNoMaster(d.desired, a.hasSize); {
	case why == "":
		p.draw(d, a)
	case a.hasSize && !d.desired.HasEndpointSubnetwork():
		d.refuse(ReasonInvalidResource, "%s asks for a /%d, but pools.master.disabled is set and GKE takes no bare size there; write a full CIDR", d.path(a.slot), a.size)
	case a.hasSize:
		d.warn("%s is left out, as GKE takes no master range beside a privateEndpointSubnetwork", d.path(a.slot))
		d.clear(a.slot)
		fallthrough
	default:
		d.note(why)
	}
}

// whyNoMaster returns "" for a cluster that is due a master range.
func (p planner) whyNoMaster(cluster *gke.Resource, asks bool) string {
	switch pool := p.Input.Pools.Master; {
	case cluster.HasEndpointSubnetwork():
		return "its private endpoint subnetwork takes the place of a master range"
	case pool.Disabled:
		return "no master range, as pools.master.disabled is set"
	case !asks && !cluster.SpecIsTrue(gke.PrivateNodes) && !pool.PublicClusters:
		return "no master range (no private nodes; set pools.master.publicClusters to give new clusters one)"
	}
	return ""
}

func (p planner) drawIfPooled(d *draft, a ask) {
	cluster := d.desired
	pool, hasPool := p.Pools[a.Use]
	switch {
	case !hasPool:
	case cluster.SpecHas(gke.PodRangeName) || cluster.SpecHas(gke.ServicesRangeName):
		d.note("its pods and services use the subnetwork's secondary ranges")
	case cluster.IsRoutesBased():
		d.note("it is routes-based, so it draws no pod or services range")
	case !p.ledger.NetworkOf(d.record).MayBeIn(d.record.SpecText(gke.Project)):
		d.note("it is on a Shared VPC, where pod and services ranges belong to the Subnetwork")
	case a.Use == gke.Pods && cluster.SpecHas(gke.RoutesPodRange):
	case len(pool.In(d.region())) == 0:
		d.warn("pools.%s has no CIDRs for the region %s, so GKE chooses that range; add the region, or set cidrs", a.Use, words.Quote(d.region()))
	default:
		p.draw(d, a)
		return
	}
	if a.hasSize {
		d.checkSize(a) // It stays for GKE.
	}
}

func (p planner) drawAlways(d *draft, a ask) {
	pool, hasPool := p.Pools[a.Use]
	switch {
	case d.desired.InternalRangeOf(a.slot) != "":
	case !a.hasSize && !a.slot.IsSecondary() && d.desired.SpecText(gke.StackType) == "IPV6_ONLY":
	case a.Use == gke.Secondary:
		d.refuse(ReasonInvalidResource, "%s has no range, and it isn't clear which pool it draws from; call it pods or services, name it as one of them in a cluster of this composite, or write a full CIDR", d.path(a.slot))
	case !hasPool:
		d.refuse(ReasonInvalidResource, "%s has no range, and GCP won't choose one; set pools.%s, or write a full CIDR", d.path(a.slot), a.Use)
	case len(pool.In(d.region())) == 0:
		d.refuse(ReasonInvalidResource, "%s has no range, and pools.%s has no CIDRs for the region %s; add the region, or set cidrs", d.path(a.slot), a.Use, words.Quote(d.region()))
	default:
		p.draw(d, a)
	}
}

func (p planner) draw(d *draft, a ask) {
	pool := p.Pools[a.Use]
	if !a.hasSize {
		a.size = pool.Size
	}
	if d.checkSize(a) {
		d.demands = append(d.demands, demand{Demand: reserve.Demand{Pool: pool.In(d.region()), Size: a.size}, slot: a.slot, use: a.Use})
	}
}

func (d *draft) checkSize(a ask) bool {
	err := a.Sizes.Check(a.size)
	switch {
	case err != nil && a.hasSize:
		d.refuse(ReasonInvalidResource, "%s asks for a /%d, but %v", d.path(a.slot), a.size, err)
	case err != nil:
		d.refuse(ReasonInvalidResource, "pools.%s.size is %d, but %s %v", a.Use, a.size, d.path(a.slot), err)
	}
	return err == nil
}

func (m member) region() string {
	return zones.Region(m.record.SpecText(gke.Location))
}
