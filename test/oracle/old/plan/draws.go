package plan

import (
	"cmp"
	"slices"

	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
	"function-gke/internal/zones"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// poolsOf lists the pools that a member may have for a use. Some uses have none.
func (p planner) poolsOf(m member, use gke.Use) []*fleet.Pool {
	if !slices.Contains(gke.PoolUses, use) {
		return nil
	}
	pools, _ := p.ledger.PoolsIn(p.ledger.NetworkOf(m.record), use)
	return pools
}

// poolFor returns the pool that a slot draws from. A range is for good, so where that
// isn't known the member waits or is refused, and poolFor returns nil.
func (p planner) poolFor(d *draft, a ask) *fleet.Pool {
	network := p.ledger.NetworkOf(d.record)
	pools, isSure := p.ledger.PoolsIn(network, a.Use)
	lacksRegion := len(pools[0].Regions) > 0 && p.regionOf(d.member) == "" && d.desired.Kind.Role == gke.NodePool
	awaited, remedy := p.ledger.Awaited(d.record), "spell out the project and the network"
	if d.desired.Kind.Role == gke.NodePool {
		if remedy = "refer to a Cluster that spells out its project and network"; !d.record.LinkTo(gke.Cluster).IsSet() {
			awaited = "its link to a Cluster" // It may be patched in once the cluster is there.
		}
	}
	switch {
	case isSure && !lacksRegion:
	case !p.hasFleet:
		d.isUndecided = true
		return nil
	case awaited != "" && !p.isImmediate(d.member):
		d.isUndecided = true
		d.say(progress, ReasonWaiting, awaited+" leads nowhere yet; waiting for that resource, as it tells which pool to draw from")
		return nil
	case len(pools) > 1:
		d.refuse(ReasonInvalidResource, "%s may draw from %s, as %s; %s, or write a full CIDR", d.path(a.slot),
			words.List(each(pools, func(pool *fleet.Pool) string { return pool.Path }), holdersShown, " or "), cmp.Or(network.Unknown, "its project is unknown"), remedy)
		return nil
	case !isSure && pools[0] != p.Pools(a.Use)[0]:
		d.warn("%s goes by %s, though its network is known only by name; to be sure of that, spell out the project", d.path(a.slot), pools[0].Path)
	}
	return pools[0]
}

// regionOf returns "" for a member that is in none, or in one that isn't known.
func (p planner) regionOf(m member) string {
	location := m.record.SpecText(gke.Location)
	// A NodePool's reference, or the path of its cluster, overrules its own location.
	if named, _ := gke.ParseName(gke.Cluster, m.record.SpecText(gke.ClusterName)); named.Location != "" {
		location = named.Location
	} else if clusters := p.ledger.Targets(m.record, gke.Cluster); len(clusters) > 0 {
		location = clusters[0].KnownText(gke.Location)
	}
	return zones.Region(location)
}

func (p planner) drawIfPrivate(d *draft, a ask) {
	why := p.whyNoMaster(d.member, d.desired, a.hasSize)
	if _, isSure := p.ledger.PoolsIn(p.ledger.NetworkOf(d.record), a.Use); why == "" || !isSure && d.desired.SpecIsTrue(gke.PrivateNodes) {
		pool := p.poolFor(d, a)
		if pool == nil {
			return
		}
		if why == "" {
			p.draw(d, a, pool)
			return
		}
	}
	switch {
	case a.hasSize && !d.desired.HasEndpointSubnetwork():
		d.refuse(ReasonInvalidResource, "%s asks for a /%d, but %s.disabled is set and GKE takes no bare size there; write a full CIDR", d.path(a.slot), a.size, p.poolsOf(d.member, a.Use)[0].Path)
	case a.hasSize:
		d.warn("%s is left out, as GKE takes no master range beside a privateEndpointSubnetwork", d.path(a.slot))
		d.clear(a.slot)
		fallthrough
	default:
		d.note(why)
	}
}

// whyNoMaster returns "" for a cluster that is due a master range, from any pool that it may have.
func (p planner) whyNoMaster(m member, cluster *gke.Resource, asks bool) string {
	pools := p.poolsOf(m, gke.Master)
	switch {
	case cluster.HasEndpointSubnetwork():
		return "its private endpoint subnetwork takes the place of a master range"
	case !slices.ContainsFunc(pools, (*fleet.Pool).IsSet):
		return "needs no master range, as " + pools[0].Path + ".disabled is set"
	case !asks && !cluster.SpecIsTrue(gke.PrivateNodes) && !slices.ContainsFunc(pools, func(pool *fleet.Pool) bool { return pool.PublicClusters }):
		return "needs no master range, as it has no private nodes (" + pools[0].Path + ".publicClusters would give a new cluster one)"
	}
	return ""
}

// noteMissingPodPool names the pool that would give a cluster its pod range.
func (p planner) noteMissingPodPool(d *draft) {
	if d.desired.Kind.Role != gke.Cluster || slices.ContainsFunc(p.Pools(gke.Pods), (*fleet.Pool).IsSet) {
		return
	}
	_, isLeft := p.whyLeftToGCP(*d, ask{RangeRule: gke.RangeRule{Use: gke.Pods}})
	if _, hasCIDR := ipam.ParseLoosely(d.desired.SpecText(gke.PodRange)); !isLeft && !hasCIDR {
		d.note("leaves the pod range to GKE, as pools.pods isn't set")
	}
}

func (p planner) drawIfPooled(d *draft, a ask) {
	switch why, isLeft := p.whyLeftToGCP(*d, a); {
	case !slices.ContainsFunc(p.Pools(a.Use), (*fleet.Pool).IsSet):
		p.noteMissingPodPool(d)
	case isLeft:
		if why != "" && slices.ContainsFunc(p.poolsOf(d.member, a.Use), (*fleet.Pool).IsSet) {
			d.note(why)
		}
	default:
		switch pool, region := p.poolFor(d, a), p.regionOf(d.member); {
		case pool == nil:
			return
		case !pool.IsSet():
		case len(pool.In(region)) == 0:
			d.warn("%s has no CIDRs for the region %s, so GKE chooses that range; add the region, or set cidrs", pool.Path, words.Quote(region))
		default:
			p.draw(d, a, pool)
			return
		}
	}
	if a.hasSize {
		d.checkSize(a, nil) // It stays for GCP.
	}
}

// whyLeftToGCP says whether a slot stays open even where there is a pool.
func (p planner) whyLeftToGCP(d draft, a ask) (why string, isLeft bool) {
	switch r := d.desired; {
	case r.Kind.Role == gke.GlobalAddress:
		return "", false
	case !r.CreatesPodRange() && (r.SpecHas(gke.PodRangeName) || r.SpecHas(gke.ServicesRangeName)):
		return "its pods and services use the subnetwork's secondary ranges", true
	case r.IsRoutesBased():
		return "it is routes-based, so it draws no pod or services range", true
	case !p.ledger.NetworkOf(d.record).MayBeIn(d.record.SpecText(gke.Project)):
		return "it is on a Shared VPC, where pod and services ranges belong to the Subnetwork", true
	default:
		return "", a.Use == gke.Pods && r.SpecHas(gke.RoutesPodRange)
	}
}

func (p planner) drawAlways(d *draft, a ask) {
	switch {
	case d.desired.InternalRangeOf(a.slot) != "", !a.hasSize && !a.slot.IsSecondary() && d.desired.SpecText(gke.StackType) == "IPV6_ONLY":
		return
	case a.Use == gke.Secondary:
		d.refuse(ReasonInvalidResource, "%s has no range, and it isn't clear which pool it draws from; call it pods or services, "+
			"match it in the rangeNames of just one of those pools, name it as one of them in a cluster of this composite, or write a full CIDR", d.path(a.slot))
		return
	}
	switch pool, region := p.poolFor(d, a), p.regionOf(d.member); {
	case pool == nil:
	case !pool.IsSet():
		d.refuse(ReasonInvalidResource, "%s has no range, and GCP won't choose one; set %s, or write a full CIDR", d.path(a.slot), pool.Path)
	case len(pool.In(region)) == 0:
		d.refuse(ReasonInvalidResource, "%s has no range, and %s has no CIDRs for the region %s; add the region, or set cidrs", d.path(a.slot), pool.Path, words.Quote(region))
	default:
		p.draw(d, a, pool)
	}
}

func (p planner) draw(d *draft, a ask, pool *fleet.Pool) {
	if !a.hasSize {
		var isSized bool
		if a.size, isSized = p.sizeFor(d, a, pool.Size); !isSized {
			return
		}
	}
	if d.checkSize(a, pool) {
		d.demands = append(d.demands, demand{Demand: reserve.Demand{Pool: pool.In(p.regionOf(d.member)), Size: a.size}, slot: a.slot, use: a.Use, poolPath: pool.Path, isForNodes: !a.hasSize && a.size < pool.Size})
	}
}

// checkSize needs the pool only for a size that isn't the author's.
func (d *draft) checkSize(a ask, pool *fleet.Pool) bool {
	err := a.Sizes.Check(a.size)
	switch {
	case err != nil && a.hasSize:
		d.refuse(ReasonInvalidResource, "%s asks for a /%d, but %v", d.path(a.slot), a.size, err)
	case err != nil:
		d.refuse(ReasonInvalidResource, "%s.size is %d, but %s %v", pool.Path, a.size, d.path(a.slot), err)
	}
	return err == nil
}
