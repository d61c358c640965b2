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
	own, withRange := map[*fleet.Record]Part{}, map[gke.Slot][]*fleet.Record{}
	for _, part := range parts {
		own[part.Record] = part
		for _, slot := range part.Slots {
			withRange[slot] = append(withRange[slot], part.Record)
		}
	}
	poolsIn, isInOwn := map[*fleet.Record][]Part{}, map[*fleet.Record]bool{}
	for _, part := range parts {
		if part.Record.Kind.Role != gke.NodePool {
			continue
		}
		// A selector may pick any of its matches, so a pool counts in each.
		for _, cluster := range distinct(append(ledger.OwnTargets(part.Record, gke.Cluster), ledger.ClusterOf(part.Record))) {
			if own[cluster].Record != nil {
				poolsIn[cluster], isInOwn[part.Record] = append(poolsIn[cluster], part), true
			}
		}
	}

	loads := Loads{byCluster: map[*fleet.Record]Load{}, inRangesOf: map[*fleet.Record][]Load{}}
	for _, part := range parts {
		var l Load
		switch role := part.Record.Kind.Role; {
		case role == gke.Cluster:
			l = NewLoad(part, poolsIn[part.Record])
		case role == gke.NodePool && !isInOwn[part.Record]:
			l = loadAlone(ledger, own, part)
		default:
			continue
		}
		l.Subnetworks = l.subnetworksAmong(ledger, withRange)
		loads.add(l)
	}
	for _, part := range parts {
		for _, subnetwork := range part.Subnetworks {
			l := loadAlone(ledger, own, part)
			if !slices.Contains(loads.byCluster[l.Cluster].Subnetworks, subnetwork) {
				loads.inRangesOf[subnetwork] = append(loads.inRangesOf[subnetwork], l)
			}
		}
	}
	return loads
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

// loadAlone has only the one pool, as its cluster's other nodes are another composite's to make room for, or are in another subnet.
func loadAlone(ledger *fleet.Ledger, own map[*fleet.Record]Part, pool Part) Load {
	cluster := Part{CountFrom: unknownCluster}
	if clusters := ledger.Targets(pool.Record, gke.Cluster); len(clusters) > 0 {
		cluster = Part{Record: clusters[0], CountFrom: clusters[0].Resource}
	}
	if own[cluster.Record].Record != nil {
		cluster = own[cluster.Record]
	}
	l := NewLoad(cluster, []Part{pool})
	l.first.nodes, l.MaxNodes = 0, 0
	return l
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
