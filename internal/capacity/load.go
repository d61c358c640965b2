// Package capacity sets a cluster's nodes against its ranges: how large a new range must be,
// how many nodes the ranges have room for, and which range is too small.
package capacity

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/zones"
)

const (
	// DefaultZones is how many zones GKE gives a regional cluster.
	DefaultZones = 3
	// DefaultPodsPerNode is GKE's for a Standard cluster.
	DefaultPodsPerNode = 110
	// autoIPAMPodsPerNode takes its place under auto IPAM.
	autoIPAMPodsPerNode = 48
	// hugeCount is past any real count, and keeps products from overflowing.
	hugeCount = 1 << 20
)

// A Part is one resource that bears on a load: a cluster, a NodePool or a Subnetwork.
type Part struct {
	Record *fleet.Record
	// CountFrom is the spec that its nodes are counted from, with its status if it has one.
	CountFrom *gke.Resource
	// Zones are what the function gives a cluster or a NodePool, and HasMasterRange is a cluster's. Slots are a Subnetwork's.
	Zones          []string
	HasMasterRange bool
	Slots          []gke.Slot
	// Subnetworks are those of the composite that a NodePool names for itself.
	Subnetworks []*fleet.Record
}

// A Load is the nodes of one cluster, as its spec and those of some NodePools give them.
type Load struct {
	// Cluster is nil if that isn't in view.
	Cluster *fleet.Record
	// Subnetworks are the composite's own that the nodes are in.
	Subnetworks []*fleet.Record
	// MaxNodes is the cluster's annotation, or 0.
	MaxNodes int64

	spec *gke.Resource
	// first is the cluster's default pool.
	first group
	// pools has its NodePools, added up once, and poolsAtMost the same at their autoscalers' maxima.
	// edits has those that With and Without have added or taken away since.
	pools, poolsAtMost Sum
	edits              []group
	// poolMaxNodes has the annotation of each pool that creates its pod range, by that range.
	poolMaxNodes map[source]int64
	// makers has the pool that creates a range of each name, as others may name that range too.
	makers map[string]*fleet.Record
	// sources lists the cluster's pod ranges, its own first. blocks has the most that one node takes from each.
	sources   []source
	blocks    map[source]int64
	zoneCount int
	// endpoint is how many addresses of the nodes' subnet the control plane takes.
	endpoint int64
}

// A group is nodes that are alike.
type group struct {
	// nodes is how many there are at least, in all zones, and most how many an autoscaler may make of them.
	nodes, most int64
	// block is how many pod addresses each takes.
	block int64
	pods  source
}

// A source is a pod range: a secondary range by its name, or else the one that its maker has GKE make.
type source struct {
	name  string
	maker *fleet.Record
}

// A Sum is a number of addresses of a subnet, and of each of its pod ranges. The zero Sum is empty.
type Sum struct {
	nodes int64
	pods  map[source]int64
}

// NewLoad counts the nodes of a cluster and its pools.
func NewLoad(cluster Part, pools []Part) Load {
	spec, zoneCount := cluster.CountFrom, countZones(cluster.CountFrom, cluster.Zones)
	if cluster.Record == nil {
		zoneCount = countZones(pools[0].CountFrom, nil) // Only the pool's location tells of a cluster that isn't in view.
	}
	l := Load{Cluster: cluster.Record, spec: spec, zoneCount: zoneCount, first: group{block: podBlock(spec, spec), pods: source{name: spec.KnownText(gke.PodRangeName)}}}
	l.MaxNodes, _ = MaxNodes(spec)
	if !cluster.HasMasterRange && !spec.HasEndpointSubnetwork() && spec.KnownText(gke.MasterRange) == "" {
		l.endpoint = 1
	}
	if l.first.pods.name == "" {
		l.first.pods.maker = cluster.Record
	}
	l.pools.pods, l.poolsAtMost.pods = map[source]int64{}, map[source]int64{}
	l.blocks, l.poolMaxNodes = map[source]int64{}, map[source]int64{}
	l.addSource(l.first.pods, l.first.block)
	for _, name := range spec.MorePodRanges() {
		l.addSource(source{name: name}, 0)
	}
	if spec.IsAutopilot() {
		return l
	}
	l.first.nodes = count(spec, gke.InitialNodeCount) * int64(zoneCount)
	l.makers = map[string]*fleet.Record{}
	for _, part := range pools {
		if part.CountFrom.CreatesPodRange() {
			l.makers[part.CountFrom.SpecText(gke.PodRangeName)] = part.Record
		}
	}
	for _, part := range pools {
		g := l.groupOf(part)
		l.addSource(g.pods, g.block)
		l.pools.add(g, g.nodes)
		l.poolsAtMost.add(g, g.most)
		if part.CountFrom.CreatesPodRange() {
			l.poolMaxNodes[g.pods], _ = MaxNodes(part.CountFrom)
		}
	}
	return l
}

func (s *Sum) add(like group, nodes int64) {
	s.nodes += nodes
	s.pods[like.pods] += nodes * like.block
}

func (l *Load) addSource(pods source, block int64) {
	if !l.uses(pods) {
		l.sources = append(l.sources, pods)
	}
	l.blocks[pods] = max(l.blocks[pods], block)
}

func (l Load) uses(pods source) bool {
	_, isListed := l.blocks[pods]
	return isListed
}

func (l Load) groupOf(part Part) group {
	pool := part.CountFrom
	g := group{block: podBlock(pool, l.spec), pods: l.first.pods}
	perZone := max(count(pool, gke.NodeCount), count(pool, gke.InitialNodeCount), count(pool, gke.MinNodeCount))
	zoneCount := int64(cmp.Or(len(part.Zones), len(pool.SpecTexts(gke.Zones)), l.zoneCount))
	g.nodes = max(perZone*zoneCount, count(pool, gke.TotalMinNodeCount))
	g.most = max(g.nodes, ceilingOf(pool, zoneCount))
	name := pool.SpecText(gke.PodRangeName)
	switch {
	case pool.CreatesPodRange():
		g.pods = source{maker: part.Record}
	case name == "":
	case l.makers[name] != nil:
		g.pods = source{maker: l.makers[name]}
	default:
		g.pods = source{name: name}
	}
	return g
}

// ceilingOf is how many nodes a pool's autoscaler may reach in all zones. Where its max-nodes counts, that says how many are meant.
func ceilingOf(pool *gke.Resource, zoneCount int64) int64 {
	if !pool.HeedsLimits() {
		return 0
	}
	ceiling := cmp.Or(count(pool, gke.TotalMaxNodeCount), count(pool, gke.MaxNodeCount)*zoneCount)
	meant, _ := MaxNodes(pool)
	if meant > 0 && pool.CreatesPodRange() {
		return min(ceiling, meant)
	}
	return ceiling
}

// With returns the load with one more pool's nodes, at a cost that doesn't grow with the others. It is for Nodes and PoolOverflow.
func (l Load) With(pool Part) Load { return l.edited(pool, 1) }

// Without is the reverse of With, for a pool that the load has.
func (l Load) Without(pool Part) Load { return l.edited(pool, -1) }

func (l Load) edited(pool Part, times int64) Load {
	if l.spec.IsAutopilot() {
		return l
	}
	g := l.groupOf(pool)
	g.nodes, g.most = g.nodes*times, g.most*times
	l.edits = append(slices.Clip(l.edits), g)
	return l
}

func bounded(number float64) int64 { return int64(min(max(number, 0), hugeCount)) }

func count(r *gke.Resource, field gke.Field) int64 { return bounded(r.SpecNumber(field)) }

// PodsPerNode is the most pods on a node of a NodePool, or of a Standard cluster's default pool.
func PodsPerNode(nodes, cluster *gke.Resource) int64 {
	perNode := func(r *gke.Resource) int64 {
		return cmp.Or(count(r, gke.PodsPerNode), bounded(r.Number(gke.AtProvider, gke.PodsPerNode)))
	}
	if cluster.HasAutoIPAM() {
		return cmp.Or(perNode(nodes), perNode(cluster), autoIPAMPodsPerNode)
	}
	return cmp.Or(perNode(nodes), perNode(cluster), DefaultPodsPerNode)
}

// podBlock is twice the most pods on a node, rounded up to a power of two. GKE doesn't double it if overprovisioning is off.
func podBlock(nodes, cluster *gke.Resource) int64 {
	pods := PodsPerNode(nodes, cluster)
	switch {
	case cluster.IsAutopilot():
		pods = 2 * DefaultPodsPerNode
	case overprovisions(nodes) && overprovisions(cluster):
		pods *= 2
	}
	return ipam.Addresses(ipam.SizeFor(pods))
}

func overprovisions(r *gke.Resource) bool {
	return !r.SpecIsTrue(gke.NoOverprovision) && !r.IsTrue(gke.AtProvider, gke.NoOverprovision)
}

// countZones goes by the zones that are chosen for a cluster, else by its spec, else by its status.
func countZones(cluster *gke.Resource, chosen []string) int {
	lists := [][]string{chosen, cluster.SpecTexts(gke.Zones), cluster.Texts(gke.AtProvider, gke.Zones)}
	listed := lists[max(slices.IndexFunc(lists, func(list []string) bool { return len(list) > 0 }), 0)]
	if location := cluster.KnownText(gke.Location); zones.IsZone(location) {
		return len(slices.Compact(slices.Sorted(slices.Values(append([]string{location}, listed...)))))
	}
	return cmp.Or(len(listed), DefaultZones)
}

// MaxNodes returns the number in a resource's annotation, or 0 if there is none.
func MaxNodes(r *gke.Resource) (int64, error) {
	spelled := strings.TrimSpace(r.Annotation(gke.AnnotationMaxNodes))
	if spelled == "" {
		return 0, nil
	}
	nodes, _ := strconv.ParseInt(spelled, 10, 64) // It is 0 for no number, and the largest for one too large.
	if nodes <= 0 {
		return 0, errors.New("must be a positive whole number, such as \"200\"")
	}
	largest := ipam.ClusterPodSizes.Largest
	if most := ipam.Addresses(largest) / podBlock(r, r); nodes > most {
		return 0, fmt.Errorf("is more than the %d that the largest pod range, a /%d, holds; ask for fewer nodes, or fewer pods on each", most, largest)
	}
	return nodes, nil
}

// peak adds a measure of the other groups to that of the pools. A default pool that is removed needs its room too, but gives it back.
func (l Load) peak(pools int64, measure func(group) int64) int64 {
	for _, g := range l.edits {
		pools += measure(g)
	}
	if l.spec.SpecIsTrue(gke.RemoveDefaultNodePool) {
		return max(pools, measure(l.first))
	}
	return pools + measure(l.first)
}

// atMost returns the load as it is once every autoscaler has reached its maximum. A default pool that is removed has gone by then.
func (l Load) atMost() Load {
	l.pools, l.edits = l.poolsAtMost, slices.Clone(l.edits)
	for i := range l.edits {
		l.edits[i].nodes = l.edits[i].most
	}
	if l.spec.SpecIsTrue(gke.RemoveDefaultNodePool) {
		l.first.nodes = 0
	}
	return l
}

// Nodes is how many the fixed and minimum counts come to.
func (l Load) Nodes() int64 { return l.peak(l.pools.nodes, func(g group) int64 { return g.nodes }) }

// podAddresses is how many those nodes take from a pod range.
func (l Load) podAddresses(from source) int64 {
	return l.peak(l.pools.pods[from], func(g group) int64 {
		if g.pods != from {
			return 0
		}
		return g.nodes * g.block
	})
}

// block is the most that one node takes from a pod range.
func (l Load) block(from source) int64 { return cmp.Or(l.blocks[from], l.first.block) }
