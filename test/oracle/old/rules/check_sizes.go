package rules

import (
	"cmp"
	"slices"

	"function-gke/internal/ipam"
	"function-gke/test/oracle/old/gke"
)

const (
	smallestPodRange       = 21
	smallestRoutesPodRange = 19
	standardPodsPerNode    = 110
)

var sizeChecks = []check{
	{
		Description: Description{
			Name: "first-nodes-fit", Severity: Refuses, IsOfAbsence: true,
			Fault:    "A cluster's first nodes, in all its zones, don't fit its pod range or its subnet",
			Evidence: "Docs, and source: GKE's API. Reported: terraform-google-gke 62",
		},
		roles: clusters,
		find: func(e *exam) string {
			if e.exists() && e.isOn(gke.RemoveDefaultNodePool) {
				return "" // They are gone.
			}
			return e.loadOf(e.facts, nil).overflow(nil)
		},
		remedy: "make the range larger, or lower initialNodeCount, which is per zone, or the pods on each node",
	},
	{
		Description: Description{
			Name: "pool-nodes-fit", Severity: Warns,
			Fault:    "The fixed and minimum counts of a cluster's NodePools don't fit. The autoscaler's maximum doesn't count",
			Evidence: "Docs, as for `first-nodes-fit`",
		},
		roles: nodePools,
		find: func(e *exam) string {
			if e.number(gke.NodeCount)+e.number(gke.InitialNodeCount)+e.number(gke.MinNodeCount)+e.number(gke.TotalMinNodeCount) == 0 {
				return ""
			}
			cluster := e.target(gke.Cluster)
			if cluster == nil {
				return ""
			}
			return e.loadOf(*cluster, append(e.ownPools(*cluster), e.facts)).overflow(&e.facts)
		},
		remedy: "add a pod range or grow the subnet, or ask for fewer nodes or fewer pods on each",
	},
	{
		Description: Description{
			Name: "pod-range-size", Severity: Refuses, IsForNew: true,
			Fault:    "GKE is to make a pod range of /22 or smaller for a Standard cluster at 110 pods a node, whether it is pinned or drawn",
			Evidence: "Reported, from 2022 to 2026: rancher 36254",
		},
		roles: clusters,
		find: func(e *exam) string {
			size, described := e.sized(gke.PodRange)
			isStandard := !e.isAutopilot() && !e.isRoutesBased() && cmp.Or(e.number(gke.PodsPerNode), standardPodsPerNode) == standardPodsPerNode && !e.isOn(gke.NoOverprovision)
			return when(size > smallestPodRange && isStandard && e.actual(gke.PodRangeName) == "", "%s, but GKE makes no pod range smaller than a /21 at 110 pods a node", described)
		},
		remedy: "use a /21 or larger, or name a secondary range of the Subnetwork",
	},
	{
		Description: Description{
			Name: "routes-range-size", Severity: Refuses,
			Fault:    "A routes-based cluster's `clusterIpv4Cidr` is smaller than a /19",
			Evidence: "Docs: routes-based clusters",
		},
		roles: clusters,
		find: func(e *exam) string {
			size, described := e.sized(gke.RoutesPodRange)
			return when(size > smallestRoutesPodRange && e.isRoutesBased(), "%s, but a routes-based cluster needs at least a /19", described)
		},
		remedy: "use a larger range, or add ipAllocationPolicy to make the cluster VPC-native",
	},
}

// Overflow describes a range whose size is settled, and that can't hold the nodes that the
// composite puts in it. It returns "" if there is none, and says whether the Subnetwork was in sight.
func Overflow(around Surroundings, cluster Candidate) (overflow string, isInSight bool) {
	e := newExam(around, cluster)
	load := e.loadOf(e.facts, e.ownPools(e.facts))
	if load.Nodes() == 0 {
		return "", true
	}
	subnetwork := e.target(gke.Subnetwork)
	for r, own := range e.Own {
		if r != e.Record && r.Kind.Role == gke.Cluster && subnetwork != nil && e.Ledger.Target(r, gke.Subnetwork) == subnetwork.record {
			load.beside = append(load.beside, e.loadOf(e.factsOf(own), e.ownPools(e.factsOf(own))).Load)
		}
	}
	overflow = load.overflow(nil)
	return overflow, overflow != "" || subnetwork != nil || !e.Record.LinkTo(gke.Subnetwork).IsSet()
}

// ownPools lists the composite's NodePools in a cluster, but for the resource itself.
func (e *exam) ownPools(cluster facts) (pools []facts) {
	for r, own := range e.Own {
		if r != e.Record && r.Kind.Role == gke.NodePool && e.Ledger.ClusterOf(r) == cluster.record {
			pools = append(pools, e.factsOf(own))
		}
	}
	return pools
}

// A load is a cluster's nodes, and the ways to the ranges that they are in.
type load struct {
	gke.Load
	cluster facts
	// makers has the resource whose own fields show each pod range.
	makers map[gke.PodSource]facts
	// beside has the other clusters in its subnet.
	beside []gke.Load
}

// overflow looks at the last pool's pod range only, if that pool is given.
func (l load) overflow(last *facts) string {
	cluster := l.cluster
	if l.Nodes() == 0 || cluster.isAutopilot() || cluster.asks(gke.MoreSubnetworks) || cluster.asks(gke.AutoIPAM) || last != nil && last.asks(gke.PoolSubnetwork) {
		return ""
	}
	var overflows []string
	for _, source := range l.PodSources() {
		// GKE spreads the pools over a cluster's additional ranges.
		isSpread := source == l.Default.Pods && cluster.asks(gke.MorePodRangeNames)
		if !isSpread && (last == nil || source == l.Pools[len(l.Pools)-1].Pods) {
			overflows = append(overflows, l.podOverflow(source))
		}
	}
	nodes := l.Nodes()
	for _, other := range l.beside {
		nodes += other.Nodes() + other.EndpointAddresses()
	}
	in := cmp.Or(cluster.space(gke.Slot{Field: gke.NodeRange}), l.inSubnetwork(gke.Slot{Field: gke.NodeRange}))
	room := max(in.Addresses-l.SubnetOverhead(), 0)
	// The pools come in no order.
	return cmp.Or(slices.Max(append(overflows, "")), when(in.Addresses > 0 && nodes > room, "there are %d nodes, and %s has room for %d", nodes, in.Text, room))
}

func (l load) podOverflow(source gke.PodSource) string {
	var in ipam.Space
	if maker, isShown := l.makers[source]; isShown {
		in = maker.asked.ForPods(cmp.Or(maker.space(gke.Slot{Field: gke.PodRange}), maker.space(gke.Slot{Field: gke.RoutesPodRange})))
	}
	if in.Addresses == 0 && source.Maker == nil {
		in = l.inSubnetwork(source.Slot())
	}
	needed := l.PodAddresses(source)
	for _, other := range l.beside {
		needed += other.PodAddresses(source)
	}
	return when(in.Addresses > 0 && needed > in.Addresses, "the nodes of all zones need %d pod addresses, and the pod range %s has %d", needed, in.Text, in.Addresses)
}

func (l load) inSubnetwork(slot gke.Slot) ipam.Space {
	if subnetwork := l.cluster.target(gke.Subnetwork); subnetwork != nil {
		return subnetwork.space(slot)
	}
	return ipam.Space{}
}

func (e *exam) loadOf(cluster facts, pools []facts) load {
	counted := func(f facts) *gke.Resource {
		f.read(gke.InitialNodeCount, gke.NodeCount, gke.MinNodeCount, gke.TotalMinNodeCount, gke.PodsPerNode, gke.NoOverprovision, gke.Zones, gke.PoolZones,
			gke.PodRangeName, gke.CreatePodRange, gke.RemoveDefaultNodePool, gke.Location, gke.PrivateNodes, gke.MasterRange, gke.EndpointSubnetwork)
		return f.asked.WithStatusOf(f.copies[max(slices.IndexFunc(f.copies, (*gke.Resource).HasStatus), 0)])
	}
	makers := map[gke.PodSource]facts{}
	var groups []*gke.Resource
	for _, pool := range pools {
		groups = append(groups, counted(pool))
		makers[gke.PodSource{Maker: groups[len(groups)-1]}] = pool
	}
	planned := e.Own[cluster.record]
	if cluster.record == e.Record {
		planned = e.Candidate
	}
	spec := counted(cluster)
	l := load{Load: gke.NewLoad(spec, groups, spec.ZoneCount(planned.Zones)), cluster: cluster, makers: makers}
	l.HasOwnEndpoint = l.HasOwnEndpoint || planned.HasMasterRange
	makers[l.Default.Pods] = cluster
	return l
}
