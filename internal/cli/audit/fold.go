package audit

import (
	"net/netip"
	"regexp"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/zones"
)

// A folder collects holdings, and folds each into an earlier one that is the
// same allocation. Subnets come first, then clusters, then node pools.
type folder struct {
	holdings []*holding
	byPart   neighbours[part, *holding]
	// byCluster has what became of each of a cluster's pod ranges.
	byCluster map[clusterRange]clusterHolding
}

// A part is a range of a subnet, by one of the ways to find it.
type part struct {
	prefix            netip.Prefix
	subnet, rangeName string
	// madeFor is the cluster that GKE made it for.
	madeFor string
}

// anySubnet finds a named range for a user whose subnet isn't known.
const anySubnet = "*"

type clusterRange struct {
	cluster *holder
	prefix  netip.Prefix
}

type clusterHolding struct {
	*holding
	// isMain is false for a range that only a node pool has.
	isMain bool
}

func newFolder() *folder {
	return &folder{byPart: neighbours[part, *holding]{}, byCluster: map[clusterRange]clusterHolding{}}
}

func (f *folder) add(h *holding, cluster *holder) {
	filed := filer{}.file(h.section().label, h.holder.network.Unresolved)
	into := f.earlier(h, cluster, filed)
	if into != nil {
		into.absorb(h)
	} else {
		into, f.holdings = h, append(f.holdings, h)
		for _, key := range partsOf(h) {
			f.byPart.add(filed, key, h)
		}
	}
	if h.holder.role == gke.Cluster && h.use == gke.Pods {
		f.byCluster[clusterRange{cluster, h.prefix}] = clusterHolding{into, h.slot.Field != gke.ReportedNodePools}
	}
}

// madeByGKE matches GKE's names for what it makes: gke-CLUSTER-pods-HASH and the
// like for a secondary range, gke-CLUSTER-subnet-HASH for a subnet of nodes, and
// gke-CLUSTER-HASH-pe-subnet for a control plane's.
var madeByGKE = regexp.MustCompile(`^gke-(.+)-(?:(?:pods|services|tpus?|subnet)-[0-9a-z]+|[0-9a-z]+-pe-subnet)$`)

// madeFor names the cluster that GKE made a subnet's range for, or "".
func (h *holding) madeFor() string {
	name := h.subnet
	if h.slot.IsSecondary() {
		name = h.rangeName
	}
	if match := madeByGKE.FindStringSubmatch(name); match != nil && h.holder.role == gke.Subnetwork {
		return match[1]
	}
	return ""
}

// isInSubnet reports whether the holding is known to be a range of a subnet.
func (h *holding) isInSubnet() bool {
	return h.rangeName != "" || h.subnet != "" && (h.use == gke.Nodes || h.use == gke.Master)
}

func partsOf(h *holding) []part {
	var parts []part
	if h.isInSubnet() {
		parts = append(parts, part{prefix: h.prefix, subnet: h.subnet, rangeName: h.rangeName})
	}
	if h.rangeName != "" {
		parts = append(parts, part{prefix: h.prefix, subnet: anySubnet, rangeName: h.rangeName})
	}
	if cluster := h.madeFor(); cluster != "" {
		parts = append(parts, part{prefix: h.prefix, madeFor: cluster})
	}
	return parts
}

// earlier returns the holding that a cluster's or a node pool's shows again, or nil.
func (f *folder) earlier(h *holding, cluster *holder, filed filing) *holding {
	if h.holder.role != gke.Cluster && h.holder.role != gke.NodePool {
		return nil
	}
	if own, found := f.byCluster[clusterRange{cluster, h.prefix}]; found && h.holder.role == gke.NodePool {
		// A node pool can't create a range that its cluster has already.
		if h.reported || !own.isMain || !h.holder.first.SpecIsTrue(gke.CreatePodRange) {
			return own.holding
		}
	}

	var parts []part
	switch {
	case !h.isInSubnet():
	case h.subnet == "":
		parts = append(parts, part{prefix: h.prefix, subnet: anySubnet, rangeName: h.rangeName})
	case h.rangeName == "" && h.use == gke.Master && !h.reported:
		// A pin beside an endpoint subnetwork would be made as well as that.
	default:
		parts = append(parts, part{prefix: h.prefix, subnet: h.subnet, rangeName: h.rangeName}, part{prefix: h.prefix, rangeName: h.rangeName})
	}
	if h.state == gke.Bound && cluster.name.Name != "" {
		parts = append(parts, part{prefix: h.prefix, madeFor: cluster.name.Name})
	}
	for other := range f.byPart.near(filed, parts...) {
		// What GKE made for a cluster is that cluster's alone, but for those who name it.
		isOffered := other.madeFor() != "" || h.isInSubnet() && other.rangeName == h.rangeName
		if isOffered && other.holder != h.holder && inOneRegion(other.holder, cluster) && vpcs.Relate(other.holder.network, h.holder.network) != fleet.Different {
			return other
		}
	}
	return nil
}

func inOneRegion(a, b *holder) bool {
	return a.name.Location == "" || b.name.Location == "" || zones.Region(a.name.Location) == zones.Region(b.name.Location)
}

// absorb records that a cluster or a node pool shows the holding again.
func (h *holding) absorb(user *holding) {
	if h.use == gke.Secondary {
		h.use = user.use
	}
	switch {
	case user.holder.role == gke.Cluster && h.madeFor() == user.holder.name.Name && h.madeFor() != "":
		// It comes and goes with the cluster, so the cluster owns it.
		h.others = append(h.others, h.holder)
		h.holder, h.use, h.slot = user.holder, user.use, user.slot
		h.inCrossplane = h.inCrossplane || user.inCrossplane
	case h.holder.role == gke.Subnetwork && h.use != gke.Master && user.use != gke.Master:
		// A subnet's own range outlives its users, so only the subnet accounts for it.
		h.others = append(h.others, user.holder)
	default:
		h.others = append(h.others, user.holder)
		h.inCrossplane = h.inCrossplane || user.inCrossplane
	}
}
