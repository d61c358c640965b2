package rules

import (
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
		load := c.loadOf(c.facts, nil)
		if load.Nodes() > 0 && c.isConfined(load) {
			return load.Overflow(c.ranges(facts.space), capacity.SumOf(load))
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
		pool := c.partOf(c.facts)
		load := c.loadBeside(*cluster).With(pool)
		if cluster.isConfined(load) && !c.asks(gke.PoolSubnetwork) {
			return load.PoolOverflow(cluster.ranges(facts.space), pool)
		}
		return ""
	},
	remedy: "add a pod range or grow the subnet, or ask for fewer nodes or fewer pods on each",
}, {
	Name: "pod-range-size", Severity: Refuses, IsForNew: true, roles: clusters,
	find: func(c *checker) string {
		size, described := c.sized(gke.PodRange)
		spec := c.read(gke.PodsPerNode, gke.AutoIPAM)
		isStandard := !c.isKnownOn(gke.Autopilot) && !c.isRoutesBased() && capacity.PodsPerNode(spec, spec) == capacity.DefaultPodsPerNode && !c.isOn(gke.NoOverprovision)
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
	load := c.loadOf(c.facts, c.membersOf(c.Record))
	if load.Nodes() == 0 {
		return "", true
	}
	subnetwork := c.target(gke.Subnetwork)
	all := capacity.SumOf(load)
	if subnetwork != nil {
		all = c.sumIn(subnetwork.of.Record)
	}
	if c.isConfined(load) {
		overflow = load.Overflow(c.ranges(facts.space), all)
	}
	return overflow, overflow != "" || subnetwork != nil || !c.Record.LinkTo(gke.Subnetwork).IsSet()
}

// sumIn adds up the composite's clusters in a Subnetwork.
func (c *checker) sumIn(subnetwork *fleet.Record) capacity.Sum {
	return remember(c.Memo.sums, subnetwork, func() capacity.Sum {
		var loads []capacity.Load
		for _, cluster := range c.membersOf(subnetwork) {
			loads = append(loads, c.loadOf(c.factsOf(c.draftOf(cluster)), c.membersOf(cluster)))
		}
		return capacity.SumOf(loads...)
	})
}

// An ownLoad is a cluster with the composite's NodePools in it. isUnsure says that one has a value of the wrong type.
type ownLoad struct {
	capacity.Load
	isUnsure bool
}

// loadBeside returns the load of a NodePool's cluster, with the composite's other pools.
func (c *checker) loadBeside(cluster facts) capacity.Load {
	r := cluster.of.Record
	all := remember(c.Memo.loads, seen[*fleet.Record]{r, c.seesFleet()}, func() ownLoad {
		probe := c.probe()
		load := probe.loadOf(*probe.factsAbout(r), c.membersOf(r))
		return ownLoad{load, probe.isUnsure}
	})
	c.isUnsure = c.isUnsure || all.isUnsure
	own, isOwn := c.Own[c.Record]
	if isOwn && c.parentOf(c.Record) == r {
		return all.Without(c.partOf(c.factsOf(own.Draft)))
	}
	return all.Load
}

// loadOf counts a cluster with some of the composite's NodePools.
func (c *checker) loadOf(cluster facts, pools []*fleet.Record) capacity.Load {
	var parts []capacity.Part
	for _, pool := range pools {
		parts = append(parts, c.partOf(c.factsOf(c.draftOf(pool))))
	}
	return capacity.NewLoad(c.partOf(cluster), parts)
}

func (c *checker) partOf(f facts) capacity.Part {
	f.read(gke.InitialNodeCount, gke.NodeCount, gke.MinNodeCount, gke.TotalMinNodeCount, gke.PodsPerNode, gke.NoOverprovision, gke.Zones,
		gke.PodRangeName, gke.CreatePodRange, gke.RemoveDefaultNodePool, gke.Location, gke.PrivateNodes, gke.MasterRange, gke.EndpointSubnetwork, gke.AutoIPAM)
	withStatus, planned := f.copies[max(slices.IndexFunc(f.copies, (*gke.Resource).HasStatus), 0)], f.candidate()
	return capacity.Part{Record: f.of.Record, CountFrom: f.of.Spec.WithStatusOf(withStatus), Zones: planned.Zones, HasMasterRange: planned.HasMasterRange}
}

// isConfined reports whether a cluster has only the ranges that are in view to put its nodes in.
func (f facts) isConfined(load capacity.Load) bool {
	f.read(gke.MorePodRangeNames, gke.MoreSubnetworks, gke.AutoIPAM)
	return load.IsConfined() && !f.isKnownOn(gke.Autopilot)
}

// ranges finds those of a cluster and its pools, each by space.
func (f facts) ranges(space func(facts, gke.Slot) ipam.Space) capacity.Ranges {
	c, subnetwork := f.checker, f.target(gke.Subnetwork)
	return capacity.Ranges{
		IsRoutesBased: f.of.Spec.IsRoutesBased(),
		Own: func(r *fleet.Record, slot gke.Slot) ipam.Space {
			switch r {
			case f.of.Record:
				return space(f, slot)
			case c.Record:
				return space(c.facts, slot)
			}
			return space(c.factsOf(c.draftOf(r)), slot)
		},
		Subnet: func(slot gke.Slot) ipam.Space {
			if subnetwork == nil {
				return ipam.Space{}
			}
			return space(*subnetwork, slot)
		},
	}
}
