package rules

import (
	"cmp"
	"slices"

	"function-gke/internal/capacity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

const (
	smallestPodRange       = 21
	smallestRoutesPodRange = 19
)

var sizeChecks = []Row{{
	Name: "first-nodes-fit", Severity: Refuses, IsOfAbsence: true, roles: clusters,
	find: func(c *checker) string {
		if c.exists() && c.isOn(gke.RemoveDefaultNodePool) {
			return "" // The provider has removed the default pool by now.
		}
		if load := c.loadOf(c.facts, nil); c.isConfined(load) {
			return load.Overflow(c.ranges())
		}
		return ""
	},
	remedy: "make the range larger, or lower initialNodeCount, which is per zone, or the pods on each node",
}, {
	Name: "pool-nodes-fit", Severity: Warns, roles: nodePools,
	find: func(c *checker) string {
		if c.number(gke.NodeCount)+c.number(gke.InitialNodeCount)+c.number(gke.MinNodeCount)+c.number(gke.TotalMinNodeCount) == 0 {
			return ""
		}
		cluster := c.target(gke.Cluster)
		if cluster == nil {
			return ""
		}
		if load := c.loadOf(*cluster, append(c.ownPools(*cluster), c.facts)); cluster.isConfined(load) && !c.asks(gke.PoolSubnetwork) {
			return load.LastPoolsOverflow(cluster.ranges())
		}
		return ""
	},
	remedy: "add a pod range or grow the subnet, or ask for fewer nodes or fewer pods on each",
}, {
	Name: "pod-range-size", Severity: Refuses, IsForNew: true, roles: clusters,
	find: func(c *checker) string {
		size, described := c.sized(gke.PodRange)
		isStandard := !c.isKnownOn(gke.Autopilot) && !c.isRoutesBased() && cmp.Or(c.number(gke.PodsPerNode), capacity.DefaultPodsPerNode) == capacity.DefaultPodsPerNode && !c.isOn(gke.NoOverprovision)
		return when(size > smallestPodRange && isStandard && c.actual(gke.PodRangeName) == "", "%s, but GKE makes no pod range smaller than a /21 at 110 pods a node", described)
	},
	remedy: "use a /21 or larger, or name a secondary range of the Subnetwork",
}, {
	Name: "routes-range-size", Severity: Refuses, roles: clusters,
	find: func(c *checker) string {
		size, described := c.sized(gke.RoutesPodRange)
		return when(size > smallestRoutesPodRange && c.isRoutesBased(), "%s, but a routes-based cluster needs at least a /19", described)
	},
	remedy: "use a larger range, or add ipAllocationPolicy to make the cluster VPC-native",
}}

// Overflow describes a range whose size is settled, and that can't hold the nodes that the
// composite puts in it. It returns "" if there is none, and says whether the Subnetwork was in view.
func Overflow(around Surroundings, cluster Candidate) (overflow string, isInView bool) {
	c := newChecker(around, cluster)
	load := c.loadOf(c.facts, c.ownPools(c.facts))
	if load.Nodes() == 0 {
		return "", true
	}
	subnetwork := c.target(gke.Subnetwork)
	var beside []capacity.Load
	for r, own := range c.Own {
		if r != c.Record && r.Kind.Role == gke.Cluster && subnetwork != nil && c.Ledger.Target(r, gke.Subnetwork) == subnetwork.of.Record {
			beside = append(beside, c.loadOf(c.factsOf(own.Draft), c.ownPools(c.factsOf(own.Draft))))
		}
	}
	if c.isConfined(load) {
		overflow = load.Overflow(c.ranges(), beside...)
	}
	return overflow, overflow != "" || subnetwork != nil || !c.Record.LinkTo(gke.Subnetwork).IsSet()
}

// ownPools lists the composite's NodePools that are sure to be in a cluster, but for the resource itself.
func (c *checker) ownPools(cluster facts) (pools []facts) {
	for r, own := range c.Own {
		if r != c.Record && r.Kind.Role == gke.NodePool && c.Ledger.ClusterOf(r) == cluster.of.Record {
			pools = append(pools, c.factsOf(own.Draft))
		}
	}
	return pools
}

func (c *checker) loadOf(cluster facts, pools []facts) capacity.Load {
	var parts []capacity.Part
	for _, f := range append([]facts{cluster}, pools...) {
		f.read(gke.InitialNodeCount, gke.NodeCount, gke.MinNodeCount, gke.TotalMinNodeCount, gke.PodsPerNode, gke.NoOverprovision, gke.Zones, gke.PoolZones,
			gke.PodRangeName, gke.CreatePodRange, gke.RemoveDefaultNodePool, gke.Location, gke.PrivateNodes, gke.MasterRange, gke.EndpointSubnetwork)
		withStatus, planned := f.copies[max(slices.IndexFunc(f.copies, (*gke.Resource).HasStatus), 0)], c.Own[f.of.Record]
		if f.of.Record == c.Record {
			planned = c.Candidate
		}
		parts = append(parts, capacity.Part{Record: f.of.Record, CountFrom: f.of.Spec.WithStatusOf(withStatus), Zones: planned.Zones, HasMasterRange: planned.HasMasterRange})
	}
	return capacity.NewLoad(parts[0], parts[1:])
}

// isConfined reports whether a cluster has nodes, and only the ranges that are in view to put them in.
func (f facts) isConfined(load capacity.Load) bool {
	f.read(gke.MorePodRangeNames)
	return load.Nodes() > 0 && !f.isKnownOn(gke.Autopilot) && !f.asks(gke.MoreSubnetworks) && !f.asks(gke.AutoIPAM)
}

// ranges finds those of a cluster and its pools.
func (f facts) ranges() capacity.Ranges {
	c, subnetwork := f.checker, f.target(gke.Subnetwork)
	return capacity.Ranges{
		IsRoutesBased: f.of.Spec.IsRoutesBased(),
		Own: func(r *fleet.Record, slot gke.Slot) ipam.Space {
			switch r {
			case f.of.Record:
				return f.space(slot)
			case c.Record:
				return c.space(slot)
			}
			return c.factsOf(c.draftOf(r)).space(slot)
		},
		Subnet: func(slot gke.Slot) ipam.Space {
			if subnetwork == nil {
				return ipam.Space{}
			}
			return subnetwork.space(slot)
		},
	}
}
