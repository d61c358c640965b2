package capacity

import (
	"cmp"
	"fmt"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// unusableInSubnet counts a subnet's first two and last two addresses.
const unusableInSubnet = 4

// Ranges finds the ranges that a load is in. One whose size isn't known is the zero space.
type Ranges struct {
	// Own looks in the load's cluster or in one of its pools, and Subnet in the cluster's Subnetwork.
	Own    func(*fleet.Record, gke.Slot) ipam.Space
	Subnet func(gke.Slot) ipam.Space
	// IsRoutesBased says that the cluster's services take the last /20 of its pod range.
	IsRoutesBased bool
}

// podSpace goes by the cluster first, whose status has its own range wherever that is from.
func (l Load) podSpace(in Ranges, pods source) (space ipam.Space) {
	if pods == l.first.pods {
		space = cmp.Or(in.Own(l.Cluster, gke.PodRange.Slot()), in.Own(l.Cluster, gke.RoutesPodRange.Slot()))
		space.Addresses = forPods(space.Addresses, in.IsRoutesBased)
	} else if pods.maker != nil {
		space = in.Own(pods.maker, gke.PodRange.Slot())
	}
	return cmp.Or(space, in.named(pods))
}

// forPods is how many of a pod range's addresses are left once a routes-based cluster's services have the last /20.
func forPods(addresses int64, isRoutesBased bool) int64 {
	services := ipam.Addresses(20)
	if isRoutesBased && addresses > services {
		return addresses - services
	}
	return addresses
}

func (in Ranges) named(pods source) ipam.Space {
	if pods.name == "" {
		return ipam.Space{}
	}
	return in.Subnet(gke.SecondarySlot(pods.name))
}

func (l Load) subnetRoom(in Ranges) (subnet ipam.Space, nodes int64) {
	subnet = cmp.Or(in.Own(l.Cluster, gke.NodeRange.Slot()), in.Subnet(gke.NodeRange.Slot()))
	return subnet, max(subnet.Addresses-unusableInSubnet-l.endpoint, 0)
}

// Room is how many nodes all of the pod ranges hold, and no more than the subnet does. A range that is
// named counts as the Subnetwork has it, whatever size stands beside the name.
func (l Load) Room(in Ranges) (nodes int64, isKnown bool) {
	if l.podSpace(in, l.first.pods).Addresses == 0 {
		return 0, false
	}
	for _, pods := range l.sources {
		nodes += cmp.Or(in.named(pods), l.podSpace(in, pods)).Addresses / l.block(pods)
	}
	if subnet, room := l.subnetRoom(in); subnet.Addresses > 0 {
		return min(nodes, room), true
	}
	return nodes, true
}

// SumOf adds up what the clusters of one subnet take.
func SumOf(loads ...Load) Sum {
	sum := Sum{pods: map[source]int64{}}
	for _, l := range loads {
		sum.nodes += l.Nodes() + l.endpoint
		for _, pods := range l.sources {
			sum.pods[pods] += l.podAddresses(pods)
		}
	}
	return sum
}

// Overflow describes a range of the load that can't hold all that is in its subnet, the load included. It returns "" if all can.
func (l Load) Overflow(in Ranges, all Sum) string { return l.overflow(in, l.sources, all) }

// PoolOverflow is Overflow for the load alone, and only for the subnet and the pod range of one pool, which is not to blame for the others.
func (l Load) PoolOverflow(in Ranges, pool Part) string {
	pods := l.groupOf(pool).pods
	return l.overflow(in, []source{pods}, Sum{nodes: l.Nodes() + l.endpoint, pods: map[source]int64{pods: l.podAddresses(pods)}})
}

func (l Load) overflow(in Ranges, sources []source, all Sum) (overflow string) {
	for _, pods := range sources {
		if pods == l.first.pods && l.spec.SpecHas(gke.MorePodRangeNames) {
			continue // GKE spreads the pools over a cluster's additional ranges.
		}
		space, needed := l.podSpace(in, pods), all.pods[pods]
		if space.Addresses > 0 && needed > space.Addresses {
			// The pools come in no order, so max picks the same sentence in every reconcile.
			overflow = max(overflow, fmt.Sprintf("the nodes of all zones need %d pod addresses, and the pod range %s has %d", needed, space.Text, space.Addresses))
		}
	}
	nodes := all.nodes - l.endpoint // The room leaves out the load's own endpoint.
	if subnet, room := l.subnetRoom(in); subnet.Addresses > 0 && nodes > room {
		return cmp.Or(overflow, fmt.Sprintf("there are %d nodes, and %s has room for %d", nodes, subnet.Text, room))
	}
	return overflow
}
