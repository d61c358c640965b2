package plan

import (
	"cmp"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/reserve"
	"function-gke/internal/words"
	"function-gke/internal/zones"
)

// poolsOf lists the pools that a resource may have for a use. Some uses have none.
func (p *Planner) poolsOf(r *fleet.Record, use gke.Use) []*fleet.Pool {
	if !slices.Contains(gke.PoolUses, use) {
		return nil
	}
	pools, _ := p.ledger.PoolsIn(p.ledger.NetworkOf(r), use)
	return pools
}

func isAnySet(pools []*fleet.Pool) bool { return slices.ContainsFunc(pools, (*fleet.Pool).IsSet) }

// poolFor returns the pool that a slot draws from. A range is for good, so where that
// isn't known the resource waits or is refused, and poolFor returns nil.
func (a *asker) poolFor(o opening) *fleet.Pool {
	network := a.ledger.NetworkOf(a.place)
	pools, isSure := a.ledger.PoolsIn(network, o.Use)
	remedy, lacksRegion, lacksCluster := "spell out the project and the network", false, false
	if a.Role() == gke.NodePool {
		remedy, lacksRegion = "refer to a Cluster that spells out its project and network", len(pools[0].Regions) > 0 && a.regionOf(a.place) == ""
		lacksCluster = !a.place.LinkTo(gke.Cluster).IsSet()
	}
	switch {
	case isSure && !lacksRegion:
		return pools[0]
	case !a.hasFleet, a.willAwaitTarget():
		a.Wait(life.ForUnseen, "")
		return nil
	case lacksCluster && a.CanWait(): // The link may be patched in once the cluster is there.
		a.Wait(life.ForUnseen, "its link to a Cluster leads nowhere yet; waiting for that resource, as it tells which pool to draw from")
		return nil
	case len(pools) > 1:
		paths := each(pools, func(pool *fleet.Pool) string { return pool.Path })
		a.refuse("%s may draw from %s, as %s; %s, or write a full CIDR", o.path, words.List(paths, holdersShown, " or "), cmp.Or(network.Unknown, "its project is unknown"), remedy)
		return nil
	case !isSure && pools[0] != a.Pools(o.Use)[0]:
		a.Warn("%s goes by %s, though its network is known only by name; to be sure of that, spell out the project", o.path, pools[0].Path)
	}
	return pools[0]
}

// regionOf returns "" for a resource that is in none, or in one that isn't known.
func (p *Planner) regionOf(r *fleet.Record) string {
	location := r.SpecText(gke.Location)
	// A NodePool's reference, or the path of its cluster, overrules its own location.
	if named, _ := gke.ParseName(gke.Cluster, r.SpecText(gke.ClusterName)); named.Location != "" {
		location = named.Location
	} else if clusters := p.ledger.Targets(r, gke.Cluster); len(clusters) > 0 {
		location = clusters[0].KnownText(gke.Location)
	}
	return zones.Region(location)
}

func (a *asker) drawIfPrivate(o opening) {
	why := a.whyNoMaster(a.place, a.spec, o.hasSize)
	_, isSure := a.ledger.PoolsIn(a.ledger.NetworkOf(a.place), o.Use)
	// A private cluster whose pool is in doubt must wait to learn it, as it can't get a master range later.
	if why == "" || !isSure && a.spec.SpecIsTrue(gke.PrivateNodes) && !a.spec.HasIPEndpointsOff() {
		switch pool := a.poolFor(o); {
		case pool == nil:
			return
		case why == "":
			a.draw(o, pool)
			return
		}
	}
	switch {
	case !o.hasSize:
		a.Note(why)
	case a.spec.HasEndpointSubnetwork():
		a.Warn("%s is left out, as GKE takes no master range beside a privateEndpointSubnetwork", o.path)
		a.omitted = append(a.omitted, o.slot)
		a.Note(why)
	default:
		a.refuse("%s asks for a /%d, but %s.disabled is set and GKE takes no bare size there; write a full CIDR", o.path, o.size, a.poolsOf(a.place, o.Use)[0].Path)
	}
}

func (p *Planner) isDueMaster(r *fleet.Record, spec *gke.Resource) bool {
	return r.Kind.Role == gke.Cluster && p.whyNoMaster(r, spec, false) == ""
}

// whyNoMaster returns "" for a cluster that is due a master range, from any pool that it may have.
func (p *Planner) whyNoMaster(r *fleet.Record, cluster *gke.Resource, asks bool) string {
	pools := p.poolsOf(r, gke.Master)
	switch {
	case cluster.HasEndpointSubnetwork():
		return "its private endpoint subnetwork takes the place of a master range"
	case !isAnySet(pools):
		return "needs no master range, as " + pools[0].Path + ".disabled is set"
	case asks:
		return ""
	case cluster.HasIPEndpointsOff():
		return "needs no master range, as its IP endpoints are off"
	case cluster.SpecIsTrue(gke.PrivateNodes), slices.ContainsFunc(pools, func(pool *fleet.Pool) bool { return pool.PublicClusters }):
		return ""
	}
	return "needs no master range, as it has no private nodes (" + pools[0].Path + ".publicClusters would give a new cluster one)"
}

// noteMissingPodPool names the pool that would give a cluster its pod range.
func (p *Planner) noteMissingPodPool(r *fleet.Record, spec *gke.Resource, report *life.Report) {
	_, isLeft := p.whyLeftToGCP(r, spec, gke.Pods)
	_, hasCIDR := ipam.ParseLoosely(spec.SpecText(gke.PodRange))
	switch {
	case r.Kind.Role != gke.Cluster, isAnySet(p.Pools(gke.Pods)), isLeft, hasCIDR:
	default:
		report.Note("leaves the pod range to GKE, as pools.pods isn't set")
	}
}

func (a *asker) drawIfPooled(o opening) {
	switch why, isLeft := a.whyLeftToGCP(a.place, a.spec, o.Use); {
	case !isAnySet(a.Pools(o.Use)):
		a.noteMissingPodPool(a.place, a.spec, a.Report)
	case isLeft:
		if why != "" && isAnySet(a.poolsOf(a.place, o.Use)) {
			a.Note(why)
		}
	default:
		switch pool, region := a.poolFor(o), a.regionOf(a.place); {
		case pool == nil:
			return
		case !pool.IsSet():
		case len(pool.In(region)) == 0:
			a.Warn("%s has no CIDRs for the region %s, so GKE chooses that range; add the region, or set cidrs", pool.Path, words.Quote(region))
		default:
			a.draw(o, pool)
			return
		}
	}
	if o.hasSize {
		a.checkSize(o, nil) // The size stays in the spec, for GCP to choose a range of.
	}
}

// whyLeftToGCP says whether a range stays open even where there is a pool.
func (p *Planner) whyLeftToGCP(r *fleet.Record, spec *gke.Resource, use gke.Use) (why string, isLeft bool) {
	switch {
	case r.Kind.Role == gke.GlobalAddress:
		return "", false
	case !spec.CreatesPodRange() && (spec.SpecHas(gke.PodRangeName) || spec.SpecHas(gke.ServicesRangeName)):
		return "its pods and services use the subnetwork's secondary ranges", true
	case spec.IsRoutesBased():
		return "it is routes-based, so it draws no pod or services range", true
	case !p.ledger.NetworkOf(r).MayBeIn(r.SpecText(gke.Project)):
		return "it is on a Shared VPC, where pod and services ranges belong to the Subnetwork", true
	}
	return "", use == gke.Pods && spec.SpecHas(gke.RoutesPodRange)
}

func (a *asker) drawAlways(o opening) {
	needsNoIPv4 := !o.hasSize && !o.slot.IsSecondary() && a.spec.SpecText(gke.StackType) == "IPV6_ONLY"
	switch {
	case needsNoIPv4, a.spec.InternalRangeOf(o.slot) != "":
		return
	case o.Use == gke.Secondary:
		a.refuse("%s has no range, and it isn't clear which pool it draws from; call it pods or services, "+
			"match it in the rangeNames of just one of those pools, name it as one of them in a cluster of this composite, or write a full CIDR", o.path)
		return
	}
	switch pool, region := a.poolFor(o), a.regionOf(a.place); {
	case pool == nil:
	case !pool.IsSet():
		a.refuse("%s has no range, and GCP won't choose one; set %s, or write a full CIDR", o.path, pool.Path)
	case len(pool.In(region)) == 0:
		a.refuse("%s has no range, and %s has no CIDRs for the region %s; add the region, or set cidrs", o.path, pool.Path, words.Quote(region))
	default:
		a.draw(o, pool)
	}
}

func (a *asker) draw(o opening, pool *fleet.Pool) {
	dm := demand{slot: o.slot, use: o.Use, poolPath: pool.Path, poolSize: pool.Size}
	if !o.hasSize {
		o.size = a.sizeFor(o, pool.Size)
		if o.size == 0 {
			return
		}
		dm.isForNodes = o.size < pool.Size
	}
	switch {
	case !a.checkSize(o, pool):
	case o.size >= pool.Largest:
		dm.Demand = reserve.Demand{Pool: pool.In(a.regionOf(a.place)), Size: o.size}
		if pool.Order == v1beta1.PoolOrderByName {
			// With its own name in the hash, a secondary range gets the same block in a growth as in a new Subnetwork.
			dm.ByName, dm.Start = true, ipam.StartFor(a.Composite.Owner, a.Name, o.slot.Name)
		}
		a.demands = append(a.demands, dm)
	case o.hasSize:
		a.refuse("%s asks for a /%d, but %s.largest allows a /%d at most; ask for a smaller range", o.path, o.size, pool.Path, pool.Largest)
	default:
		a.refuse("%s would need a /%d for its nodes, but %s.largest allows a /%d at most; ask for less, or change that limit", o.path, o.size, pool.Path, pool.Largest)
	}
}

// checkSize needs the pool only for a size that isn't the author's.
func (a *asker) checkSize(o opening, pool *fleet.Pool) bool {
	err := o.Sizes.Check(o.size)
	switch {
	case err == nil:
	case o.hasSize:
		a.refuse("%s asks for a /%d, but %v", o.path, o.size, err)
	default:
		a.refuse("%s.size is %d, but %s %v", pool.Path, o.size, o.path, err)
	}
	return err == nil
}
