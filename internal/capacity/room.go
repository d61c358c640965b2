package capacity

import (
	"cmp"
	"fmt"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// unusableInSubnet counts a subnet's first two and last two addresses.
const unusableInSubnet = 4

const rangesShown = 4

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

// IsConfined reports whether Room is a true limit. Autopilot chooses each node's pods itself, and Room leaves out a cluster's other subnets.
func (l Load) IsConfined() bool { return !l.spec.RunsAutopilot() && !l.spec.HasOtherSubnets() }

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
		if pods == l.first.pods && len(l.spec.MorePodRanges()) > 0 {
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

// Outgrown describes a range that can't hold one more pool once all autoscalers have reached their maxima. It returns "" if there is none, or if that pool doesn't grow.
func (l Load) Outgrown(in Ranges, pool Part) string {
	g, others := l.groupOf(pool), l.atMost()
	if g.most == g.nodes {
		return ""
	}
	var names []string
	var addresses, taken int64
	for _, pods := range l.spreadOver(g.pods) {
		space := l.podSpace(in, pods)
		if space.Addresses == 0 {
			addresses = 0 // One of unknown size may hold them all.
			break
		}
		names, addresses, taken = append(names, space.Text), addresses+space.Addresses, taken+others.podAddresses(pods)
	}
	if addresses > 0 && g.most*g.block+taken > addresses {
		return describeShortage(g.most, "the pod range "+words.List(names, rangesShown, " with "), addresses/g.block, max(addresses-taken, 0)/g.block)
	}
	subnet, room := l.subnetRoom(in)
	if subnet.Addresses > 0 && g.most+others.Nodes() > room {
		return describeShortage(g.most, "the subnet "+subnet.Text, room, max(room-others.Nodes(), 0))
	}
	return ""
}

// spreadOver lists the ranges that GKE may take for a pool. One that names no range may be put in any of the cluster's additional ones.
func (l Load) spreadOver(pods source) []source {
	sources := []source{pods}
	for _, name := range l.spec.MorePodRanges() {
		if pods == l.first.pods && !slices.Contains(sources, source{name: name}) {
			sources = append(sources, source{name: name})
		}
	}
	return sources
}

func describeShortage(most int64, place string, room, left int64) string {
	text := fmt.Sprintf("its autoscaler may reach %s in all zones, but %s has room for %d", words.Count(int(most), "node"), place, room)
	if left < room {
		text += fmt.Sprintf(", and for %d once the cluster's other pools are at their largest", left)
	}
	return text
}
