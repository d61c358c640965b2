package capacity

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// fewestBlocks is the least that GKE makes a cluster's pod range for: a /21 at 110 pods.
const fewestBlocks = 8

// unknownCluster says nothing, so that a pool whose cluster isn't in view gets GKE's defaults.
var unknownCluster = gke.NewListed(gke.Cluster, "", "")

// Loads are all the nodes that one composite asks for.
type Loads []Load

// Of returns the loads of a composite's clusters, and of its NodePools in other clusters.
func Of(ledger *fleet.Ledger, parts []Part) (loads Loads) {
	// A selector may pick any of its matches, so a pool counts in each.
	mayBeIn := func(pool, cluster Part) bool {
		return pool.Record.Kind.Role == gke.NodePool && slices.Contains(append(ledger.OwnTargets(pool.Record, gke.Cluster), ledger.ClusterOf(pool.Record)), cluster.Record)
	}
	for _, part := range parts {
		switch role := part.Record.Kind.Role; {
		case role == gke.Cluster:
			loads = append(loads, NewLoad(part, slices.DeleteFunc(slices.Clone(parts), func(pool Part) bool { return !mayBeIn(pool, part) })))
		case role == gke.NodePool && !slices.ContainsFunc(parts, func(cluster Part) bool { return mayBeIn(part, cluster) }):
			loads = append(loads, loadElsewhere(ledger, part))
		}
	}
	for i, l := range loads {
		loads[i].Subnetworks = l.subnetworksAmong(ledger, parts)
	}
	return loads
}

// loadElsewhere has only the one pool, as its cluster's other nodes are another composite's to make room for.
func loadElsewhere(ledger *fleet.Ledger, pool Part) Load {
	cluster := Part{CountFrom: unknownCluster}
	if clusters := ledger.Targets(pool.Record, gke.Cluster); len(clusters) > 0 {
		cluster = Part{Record: clusters[0], CountFrom: clusters[0].Resource}
	}
	l := NewLoad(cluster, []Part{pool})
	l.first.nodes, l.MaxNodes = 0, 0
	return l
}

// subnetworksAmong goes by the names of the pod ranges where the cluster points at no
// Subnetwork in view, as its link may be yet to be patched in.
func (l Load) subnetworksAmong(ledger *fleet.Ledger, parts []Part) (found []*fleet.Record) {
	if l.Cluster != nil && len(ledger.Targets(l.Cluster, gke.Subnetwork)) > 0 {
		return ledger.OwnTargets(l.Cluster, gke.Subnetwork)
	}
	for _, part := range parts {
		if slices.ContainsFunc(l.sources(), func(s source) bool { return s.name != "" && slices.Contains(part.Slots, gke.SecondarySlot(s.name)) }) {
			found = append(found, part.Record)
		}
	}
	return found
}

// A Need is what a composite's nodes ask of one range that is yet to be drawn.
type Need struct {
	Addresses int64
	// AllHaveMaxNodes says that every cluster that uses the range has said how many nodes it will ever have.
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
	for _, l := range loads {
		switch {
		case r.Kind.Role == gke.Subnetwork && !slices.Contains(l.Subnetworks, r):
			continue
		case use == gke.Nodes:
			need.Addresses += max(l.Nodes(), l.MaxNodes)
			overhead = max(overhead, unusableInSubnet) + l.endpoint
		case use != gke.Pods, !slices.Contains(l.sources(), pods):
			continue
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
