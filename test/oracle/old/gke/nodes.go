package gke

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"function-gke/internal/ipam"
	"function-gke/internal/zones"
)

const (
	// DefaultZones is how many zones GKE gives a regional cluster.
	DefaultZones = 3
	// UnusableInSubnet counts a subnet's first two and last two addresses.
	UnusableInSubnet = 4

	defaultPodsPerNode = 110
	// fewestBlocks is the least that GKE makes a cluster's pod range for: a /21 at 110 pods.
	fewestBlocks = 8
	// hugeCount is past any real count, and keeps products from overflowing.
	hugeCount = 1 << 20
)

// A NodeGroup is nodes that are alike: a cluster's default pool, or a NodePool.
type NodeGroup struct {
	// Nodes is how many there are at least, in all zones.
	Nodes int64
	// Block is how many pod addresses each one takes.
	Block int64
	// Pods is the resource and the name that say where those come from.
	Pods PodSource
}

// A PodSource is a pod range: a secondary range by its Name, or else the one that its Maker has GKE make.
type PodSource struct {
	Name  string
	Maker *Resource
}

// Slot is that of a named range in its Subnetwork.
func (s PodSource) Slot() Slot { return Slot{Field: SecondaryRanges, Name: s.Name} }

// ForPods returns the part of a cluster's pod range that pods can have. The services of a
// routes-based one take the last /20.
func (r *Resource) ForPods(space ipam.Space) ipam.Space {
	if services := ipam.Addresses(20); r.IsRoutesBased() && space.Addresses > services {
		space.Addresses -= services
	}
	return space
}

// A Load is the nodes of one cluster, as its spec and those of its NodePools give them.
type Load struct {
	Cluster *Resource
	Default NodeGroup
	Pools   []NodeGroup
	// MaxNodes is the annotation's, or 0.
	MaxNodes int64
	// HasOwnEndpoint says that the control plane's address isn't in the nodes' subnet.
	HasOwnEndpoint bool
}

// NewLoad takes the cluster to be in so many zones.
func NewLoad(cluster *Resource, pools []*Resource, zoneCount int) Load {
	load := Load{Cluster: cluster, Default: NodeGroup{Block: podBlock(cluster, cluster), Pods: PodSource{Name: cluster.KnownText(PodRangeName)}}}
	load.MaxNodes, _ = cluster.MaxNodes()
	load.HasOwnEndpoint = cluster.HasEndpointSubnetwork() || cluster.KnownText(MasterRange) != ""
	if load.Default.Pods.Name == "" {
		load.Default.Pods.Maker = cluster
	}
	if cluster.IsAutopilot() {
		return load
	}
	load.Default.Nodes = cluster.count(InitialNodeCount) * int64(zoneCount)
	for _, pool := range pools {
		group := NodeGroup{Block: podBlock(pool, cluster), Pods: load.Default.Pods}
		perZone := max(pool.count(NodeCount), pool.count(InitialNodeCount), pool.count(MinNodeCount))
		group.Nodes = max(perZone*int64(cmp.Or(len(pool.SpecTexts(PoolZones)), zoneCount)), pool.count(TotalMinNodeCount))
		if name := pool.SpecText(PodRangeName); pool.CreatesPodRange() {
			group.Pods = PodSource{Maker: pool}
		} else if name != "" {
			group.Pods = PodSource{Name: name}
		}
		load.Pools = append(load.Pools, group)
	}
	return load
}

func (r *Resource) count(field Field) int64 {
	return int64(min(max(r.SpecNumber(field), 0), hugeCount))
}

// podBlock is twice the most pods on a node, rounded up to a power of two. GKE doesn't
// double it if overprovisioning is off.
func podBlock(group, cluster *Resource) int64 {
	perNode := func(r *Resource) int64 {
		return cmp.Or(r.count(PodsPerNode), int64(min(max(r.Number(AtProvider, PodsPerNode), 0), hugeCount)))
	}
	pods := cmp.Or(perNode(group), perNode(cluster), defaultPodsPerNode)
	switch {
	case cluster.IsAutopilot():
		pods = 2 * defaultPodsPerNode
	case !group.SpecIsTrue(NoOverprovision) && !cluster.SpecIsTrue(NoOverprovision):
		pods *= 2
	}
	return ipam.Addresses(ipam.SizeFor(pods))
}

// ZoneCount is how many zones a cluster has: those that are chosen for it, else those of its
// spec, else those of its status, else what GKE gives it.
func (r *Resource) ZoneCount(chosen []string) int {
	lists := [][]string{chosen, r.SpecTexts(Zones), r.Texts(AtProvider, Zones)}
	listed := lists[max(slices.IndexFunc(lists, func(list []string) bool { return len(list) > 0 }), 0)]
	if location := r.KnownText(Location); zones.IsZone(location) {
		return len(slices.Compact(slices.Sorted(slices.Values(append([]string{location}, listed...)))))
	}
	return cmp.Or(len(listed), DefaultZones)
}

// MaxNodes returns the number in a cluster's annotation, or 0 if there is none.
func (r *Resource) MaxNodes() (int64, error) {
	spelled := strings.TrimSpace(r.MaxNodesText())
	if spelled == "" {
		return 0, nil
	}
	nodes, err := strconv.ParseInt(spelled, 10, 64)
	if nodes <= 0 || err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, errors.New("must be a positive whole number, such as \"200\"")
	}
	largest := ipam.ClusterPodSizes.Largest
	if most := ipam.Addresses(largest) / podBlock(r, r); nodes > most {
		return 0, fmt.Errorf("is more than the %d that the largest pod range, a /%d, holds; ask for fewer nodes, or fewer pods on each", most, largest)
	}
	return nodes, nil
}

// MaxNodesText returns that annotation as it is written.
func (r *Resource) MaxNodesText() string { return r.annotation(AnnotationMaxNodes) }

// atOnce adds up a measure of the groups. A default pool that is removed needs its
// room too, but gives it back.
func (l Load) atOnce(measure func(NodeGroup) int64) int64 {
	var pools int64
	for _, group := range l.Pools {
		pools += measure(group)
	}
	if l.Cluster.SpecIsTrue(RemoveDefaultNodePool) {
		return max(pools, measure(l.Default))
	}
	return pools + measure(l.Default)
}

// Nodes is how many the fixed and minimum counts come to.
func (l Load) Nodes() int64 { return l.atOnce(func(g NodeGroup) int64 { return g.Nodes }) }

// PodAddresses is how many those nodes take from a pod range.
func (l Load) PodAddresses(from PodSource) int64 {
	return l.atOnce(func(g NodeGroup) int64 {
		if g.Pods != from {
			return 0
		}
		return g.Nodes * g.Block
	})
}

// Block is the most that one node takes from a pod range.
func (l Load) Block(from PodSource) int64 {
	var block int64
	for _, group := range append([]NodeGroup{l.Default}, l.Pools...) {
		if group.Pods == from {
			block = max(block, group.Block)
		}
	}
	return cmp.Or(block, l.Default.Block)
}

// PodAddressesAtMost is how many MaxNodes take from a pod range. It is 0 for any but the cluster's own.
func (l Load) PodAddressesAtMost(from PodSource) int64 {
	switch {
	case from != l.Default.Pods || l.MaxNodes == 0:
		return 0
	case from.Maker != nil:
		return max(l.MaxNodes*l.Block(from), fewestBlocks*l.Default.Block)
	}
	return l.MaxNodes * l.Block(from)
}

// PodSources lists the cluster's pod ranges, its own first.
func (l Load) PodSources() []PodSource {
	sources := []PodSource{l.Default.Pods}
	add := func(source PodSource) {
		if !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	for _, name := range l.Cluster.SpecTexts(MorePodRangeNames) {
		add(PodSource{Name: name})
	}
	for _, group := range l.Pools {
		add(group.Pods)
	}
	return sources
}

// SubnetOverhead is how many addresses of the cluster's subnet no node can have.
func (l Load) SubnetOverhead() int64 { return UnusableInSubnet + l.EndpointAddresses() }

// EndpointAddresses is how many of them the control plane takes.
func (l Load) EndpointAddresses() int64 {
	if l.HasOwnEndpoint {
		return 0
	}
	return 1
}
