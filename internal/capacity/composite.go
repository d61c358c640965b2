package capacity

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// fewestBlocks is the least that GKE makes a cluster's pod range for: a /21 at 110 pods.
const fewestBlocks = 8

// unknownCluster says nothing, so that a pool whose cluster isn't in view gets GKE's defaults.
var unknownCluster = gke.NewListed(gke.Cluster, "", "")

// Loads are all the nodes that one composite asks for.
type Loads struct {
	byCluster map[*fleet.Record]Load
	// inRangesOf has those in a Subnetwork, or in the pod range that a cluster or a NodePool has GKE make.
	inRangesOf map[*fleet.Record][]Load
}

// Of returns the loads of a composite's clusters, and of its NodePools in other clusters.
func Of(ledger *fleet.Ledger, parts []Part) Loads {
	isOwn, withRange := map[*fleet.Record]bool{}, map[gke.Slot][]*fleet.Record{}
	for _, part := range parts {
		isOwn[part.Record] = true
		for _, slot := range part.Slots {
			withRange[slot] = append(withRange[slot], part.Record)
		}
	}
	loads := Loads{byCluster: map[*fleet.Record]Load{}, inRangesOf: map[*fleet.Record][]Load{}}
	for _, m := range findMembers(ledger, parts, isOwn) {
		l := NewLoad(m.cluster, m.pools)
		if !isOwn[l.Cluster] {
			l = l.ofPoolsAlone() // The cluster's other nodes are another composite's to make room for.
		}
		l.Subnetworks = l.subnetworksAmong(ledger, withRange)
		loads.add(l)
		loads.addFurtherSubnets(m, l.Subnetworks)
	}
	return loads
}

// members are a cluster and the composite's NodePools in it.
type members struct {
	cluster Part
	pools   []Part
}

// findMembers lists the composite's clusters, and the others that its NodePools are in. A pool whose cluster isn't in view is by itself.
func findMembers(ledger *fleet.Ledger, parts []Part, isOwn map[*fleet.Record]bool) (all []*members) {
	byCluster := map[*fleet.Record]*members{}
	for _, part := range parts {
		if part.Record.Kind.Role == gke.Cluster {
			byCluster[part.Record] = &members{cluster: part}
			all = append(all, byCluster[part.Record])
		}
	}
	for _, pool := range parts {
		if pool.Record.Kind.Role != gke.NodePool {
			continue
		}
		// A selector may pick any of its matches, so a pool counts in each of the composite's.
		clusters := distinct(append(ledger.OwnTargets(pool.Record, gke.Cluster), ledger.ClusterOf(pool.Record)))
		clusters = slices.DeleteFunc(clusters, func(r *fleet.Record) bool { return !isOwn[r] })
		if len(clusters) == 0 {
			others := ledger.Targets(pool.Record, gke.Cluster)
			clusters = others[:min(len(others), 1)]
		}
		if len(clusters) == 0 {
			all = append(all, &members{cluster: Part{CountFrom: unknownCluster}, pools: []Part{pool}})
		}
		for _, r := range clusters {
			if byCluster[r] == nil {
				byCluster[r] = &members{cluster: Part{Record: r, CountFrom: r.Resource}}
				all = append(all, byCluster[r])
			}
			byCluster[r].pools = append(byCluster[r].pools, pool)
		}
	}
	return all
}

// addFurtherSubnets counts each pool in the subnet that it names, unless its whole cluster counts there.
func (loads Loads) addFurtherSubnets(m *members, counted []*fleet.Record) {
	for _, pool := range m.pools {
		for _, subnetwork := range pool.Subnetworks {
			if slices.Contains(counted, subnetwork) {
				continue
			}
			l := NewLoad(m.cluster, []Part{pool}).ofPoolsAlone()
			l.endpoint = 0 // The control plane is in the cluster's first subnet.
			loads.inRangesOf[subnetwork] = append(loads.inRangesOf[subnetwork], l)
		}
	}
}

// ofPoolsAlone leaves out the nodes that the cluster itself asks for.
func (l Load) ofPoolsAlone() Load {
	l.first.nodes, l.MaxNodes = 0, 0
	return l
}

func (loads Loads) add(l Load) {
	loads.byCluster[l.Cluster] = l
	for _, subnetwork := range distinct(l.Subnetworks) {
		loads.inRangesOf[subnetwork] = append(loads.inRangesOf[subnetwork], l)
	}
	for _, pods := range l.sources {
		if pods.maker != nil {
			loads.inRangesOf[pods.maker] = append(loads.inRangesOf[pods.maker], l)
		}
	}
}

// In returns the load of one of the composite's clusters. It reports false for any other of its resources.
func (loads Loads) In(cluster *fleet.Record) (Load, bool) {
	l, isCluster := loads.byCluster[cluster]
	return l, isCluster
}

// RoomOfPool returns how many of a NodePool's nodes fit in the range that it creates. It reports false for a pool that has no nodes to count.
func (loads Loads) RoomOfPool(pool *fleet.Record, created ipam.Space) (nodes int64, isKnown bool) {
	pods := source{maker: pool}
	for _, l := range loads.inRangesOf[pool] {
		nodes = max(nodes, created.Addresses/l.block(pods))
	}
	return nodes, len(loads.inRangesOf[pool]) > 0
}

func distinct(records []*fleet.Record) (found []*fleet.Record) {
	seen := map[*fleet.Record]bool{}
	for _, r := range records {
		if !seen[r] {
			seen[r], found = true, append(found, r)
		}
	}
	return found
}

// subnetworksAmong goes by the names of the pod ranges where the cluster points at no
// Subnetwork in view, as its link may be yet to be patched in.
func (l Load) subnetworksAmong(ledger *fleet.Ledger, withRange map[gke.Slot][]*fleet.Record) (found []*fleet.Record) {
	if l.Cluster != nil && len(ledger.Targets(l.Cluster, gke.Subnetwork)) > 0 {
		return ledger.OwnTargets(l.Cluster, gke.Subnetwork)
	}
	for _, pods := range l.sources {
		if pods.name != "" {
			found = append(found, withRange[gke.SecondarySlot(pods.name)]...)
		}
	}
	return distinct(found)
}

// A Need is what a composite's nodes ask of one range that is yet to be drawn.
type Need struct {
	Addresses int64
	// AllHaveMaxNodes says that the NodePool that creates the range, or every cluster that uses it, has said how many nodes it will ever have.
	AllHaveMaxNodes bool
	// IsUnknown says that one of the composite's other resources has a max-nodes that can't be read.
	IsUnknown bool
}

// Need returns what the loads ask of a slot of one of the composite's resources.
func (loads Loads) Need(r *fleet.Record, slot gke.Slot, use gke.Use) (need Need) {
	pods := source{maker: r}
	if slot.IsSecondary() {
		pods = source{name: slot.Name}
	}
	var overhead int64
	var hasMaxNodes, lacksMaxNodes bool
	for _, l := range loads.inRangesOf[r] {
		switch {
		case use == gke.Nodes:
			need.Addresses += max(l.Nodes(), l.MaxNodes)
			overhead = max(overhead, unusableInSubnet) + l.endpoint
		case use != gke.Pods, !l.uses(pods):
			continue
		case l.poolMaxNodes[pods] > 0:
			need.Addresses, hasMaxNodes = need.Addresses+max(l.podAddresses(pods), l.poolMaxNodes[pods]*l.block(pods)), true
		case pods != l.first.pods:
			need.Addresses += l.podAddresses(pods)
		case l.MaxNodes == 0:
			need.Addresses, lacksMaxNodes = need.Addresses+l.podAddresses(pods), true
		default:
			need.Addresses, hasMaxNodes = need.Addresses+max(l.podAddresses(pods), l.podAddressesAtMost()), true
		}
		if _, err := MaxNodes(l.spec); err != nil && l.Cluster != r && l.Cluster.Source == fleet.Desired {
			need.IsUnknown = true
		}
	}
	if need.Addresses > 0 {
		need.Addresses += overhead
	}
	need.AllHaveMaxNodes = hasMaxNodes && !lacksMaxNodes
	return need
}

// podAddressesAtMost is how many MaxNodes take from the cluster's own pod range.
func (l Load) podAddressesAtMost() int64 {
	addresses := l.MaxNodes * l.block(l.first.pods)
	if l.first.pods.maker != nil {
		return max(addresses, fewestBlocks*l.first.block)
	}
	return addresses
}
