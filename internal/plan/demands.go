package plan

import (
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
	"function-gke/internal/zones"
)

const (
	notePublic             = "no master range (no private nodes; set pools.master.publicClusters to give new clusters one)"
	noteMasterDisabled     = "no master range, as pools.master.disabled is set"
	noteEndpointSubnetwork = "its private endpoint subnetwork takes the place of a master range"
)

// A demand is one range to reserve, and the slot that it is for.
type demand struct {
	reserve.Demand
	slot gke.Slot
	use  gke.Use
}

func (m *member) bareDemands() []reserve.Demand {
	bare := make([]reserve.Demand, len(m.demands))
	for i, d := range m.demands {
		bare[i] = d.Demand
	}
	return bare
}

// An ask is a slot as the author left it: empty, or with a bare size.
type ask struct {
	slot    gke.Slot
	use     gke.Use
	size    int
	hasSize bool
}

// isDrawn reports whether the function ever chooses a range for the slot.
func isDrawn(kind *gke.Kind, slot gke.Slot) bool {
	return kind.Role == gke.Subnetwork || slot.Field == gke.MasterRange || slot.Field == gke.PodRange || slot.Field == gke.ServicesRange
}

// findDemands lists the ranges that a new resource must reserve, and refuses
// those that are wrong whatever the fleet holds.
func (p *planner) findDemands(m *member) {
	problems := len(m.problems)
	defer func() { m.wantsRanges = m.wantsRanges || len(m.demands) > 0 || len(m.problems) > problems }()

	if !m.checkSecondaryNames() {
		return
	}
	for _, slot := range m.desired.Slots() {
		a := ask{slot: slot, use: p.useOf(m, slot)}
		text := m.desired.SpecSlotText(slot)
		a.size, a.hasSize = ipam.ParseSize(text)
		switch {
		case text != "" && !a.hasSize:
			m.demandPin(a, text)
		case m.desired.Kind.Role == gke.Subnetwork:
			p.demandForSubnetwork(m, a)
		case slot.Field == gke.MasterRange:
			p.demandMaster(m, a)
		case isDrawn(m.desired.Kind, slot):
			p.demandForCluster(m, a)
		}
	}
}

func (m *member) demandPin(a ask, text string) {
	pin, err := ipam.ParseUsable(text)
	if err == nil {
		err = m.sizesFor(a).Check(pin.Bits())
	}
	switch {
	case err != nil:
		m.refuse(ReasonInvalidResource, "%s is %s, which %v", m.path(a.slot), gke.Quote(text), err)
		return
	case a.use == gke.Master && m.desired.HasEndpointSubnetwork():
		m.refuse(ReasonInvalidResource, "%s is %s, but GKE takes no master range beside a privateEndpointSubnetwork; remove one of them", m.path(a.slot), pin)
		return
	case ipam.IsSharedServices(pin):
		return
	}

	for _, other := range m.demands {
		switch {
		case !other.Pin.Overlaps(pin):
		case other.slot.Field == gke.PodRange && a.slot.Field == gke.RoutesPodRange:
			return // Two spellings of one range, which is for the pod range rule to judge.
		default:
			m.refuse(ReasonRangeConflict, "%s is %s, which overlaps its own %s in %s; change one of them", m.path(a.slot), pin, other.Pin, m.path(other.slot))
		}
	}
	m.demands = append(m.demands, demand{Demand: reserve.Demand{Pin: pin}, slot: a.slot, use: a.use})
}

func (p *planner) demandMaster(m *member, a ask) {
	_, hasPool := p.Pools[gke.Master]
	switch {
	case m.desired.HasEndpointSubnetwork():
		if a.hasSize {
			m.warn("%s is left out, as GKE takes no master range beside a privateEndpointSubnetwork", m.path(a.slot))
			m.clear(a.slot)
		}
		m.note(noteEndpointSubnetwork)
	case !hasPool && a.hasSize:
		m.refuse(ReasonInvalidResource, "%s asks for a /%d, but pools.master.disabled is set and GKE takes no bare size there; write a full CIDR", m.path(a.slot), a.size)
	case !hasPool:
		m.note(noteMasterDisabled)
	case a.hasSize || m.desired.SpecIsTrue(gke.PrivateNodes) || p.Input.Pools.Master.PublicClusters:
		p.draw(m, a)
	default:
		m.note(notePublic)
	}
}

// demandForCluster draws a pod or services range that GKE will create.
func (p *planner) demandForCluster(m *member, a ask) {
	cluster := m.desired
	pool, hasPool := p.Pools[a.use]
	whyNot := ""
	switch {
	case !hasPool:
	case cluster.SpecHas(gke.PodRangeName) || cluster.SpecHas(gke.ServicesRangeName):
		whyNot = "its pods and services use the subnetwork's secondary ranges"
	case cluster.IsRoutesBased():
		whyNot = "it is routes-based, so it draws no pod or services range"
	case p.index.NetworkOf(m.located).IsOutside(m.located.SpecText(gke.Project)):
		whyNot = "it is on a Shared VPC, where pod and services ranges belong to the Subnetwork"
	case a.use == gke.Pods && cluster.SpecHas(gke.RoutesPodRange):
	case len(pool.In(m.region())) == 0:
		m.warn("pools.%s has no CIDRs for the region %s, so GKE chooses that range; add the region, or set cidrs", a.use, gke.Quote(m.region()))
	default:
		p.draw(m, a)
		return
	}

	if whyNot != "" && !slices.Contains(m.notes, whyNot) {
		m.note(whyNot)
	}
	if a.hasSize {
		m.checkSize(a) // It stays for GKE.
	}
}

func (p *planner) demandForSubnetwork(m *member, a ask) {
	pool, hasPool := p.Pools[a.use]
	switch {
	case m.desired.UsesInternalRange(a.slot):
	case !a.hasSize && !a.slot.IsSecondary() && m.desired.SpecText(gke.StackType) == "IPV6_ONLY":
	case a.use == gke.Secondary:
		m.refuse(ReasonInvalidResource, "%s has no range, and it isn't clear which pool it draws from; call it pods or services, name it as one of them in a cluster of this composite, or write a full CIDR", m.path(a.slot))
	case !hasPool:
		m.refuse(ReasonInvalidResource, "%s has no range, and GCP won't choose one; set pools.%s, or write a full CIDR", m.path(a.slot), a.use)
	case len(pool.In(m.region())) == 0:
		m.refuse(ReasonInvalidResource, "%s has no range, and pools.%s has no CIDRs for the region %s; add the region, or set cidrs", m.path(a.slot), a.use, gke.Quote(m.region()))
	default:
		p.draw(m, a)
	}
}

func (p *planner) draw(m *member, a ask) {
	pool := p.Pools[a.use]
	if !a.hasSize {
		a.size = pool.Size
	}
	if m.checkSize(a) {
		m.demands = append(m.demands, demand{Demand: reserve.Demand{Pool: pool.In(m.region()), Free: pool.In(m.region()), Size: a.size}, slot: a.slot, use: a.use})
	}
}

func (m *member) checkSize(a ask) bool {
	err := m.sizesFor(a).Check(a.size)
	switch {
	case err != nil && a.hasSize:
		m.refuse(ReasonInvalidResource, "%s asks for a /%d, but %v", m.path(a.slot), a.size, err)
	case err != nil:
		m.refuse(ReasonInvalidResource, "pools.%s.size is %d, but %s %v", a.use, a.size, m.path(a.slot), err)
	}
	return err == nil
}

// sizesFor returns the sizes that GCP accepts in a slot.
func (m *member) sizesFor(a ask) ipam.Sizes {
	onCluster := m.desired.Kind.Role == gke.Cluster
	switch {
	case a.use == gke.Master:
		return ipam.MasterSizes
	case a.use == gke.Pods && onCluster:
		return ipam.ClusterPodSizes
	case a.use == gke.Pods:
		return ipam.SecondaryPodSizes
	case a.use == gke.Services && onCluster:
		return ipam.ClusterServicesSizes
	case a.use == gke.Services:
		return ipam.SecondaryServicesSizes
	}
	return ipam.SubnetSizes
}

func (m *member) region() string {
	return zones.Region(m.located.SpecText(gke.Location))
}
