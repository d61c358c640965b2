package gke

import (
	"math"
	"slices"
)

// A running cluster tells of its nodes in two ways: its provider counts them, and GCP lists how full they make each range.

// countedFields say how many nodes a pool has, and how many pod addresses each takes. An entry of
// ReportedNodePools spells them as a NodePool does.
var countedFields = []Field{NodeCount, IgnoreNodeCount, Autoscaling, Zones, PodsPerNode, NoOverprovision}

// staleCountKeys are a cluster's switches that stop its provider from reading the counts, so that its status has old ones.
var staleCountKeys = []string{"ignoreNodeCountChanges", "skipNodePoolRefresh"}

// ReadPathsWithCounts adds to ReadPaths what measuring a cluster reads. The function measures only a
// composite's own clusters, which come whole, so its reads of the fleet do without these.
func ReadPathsWithCounts() [][]string {
	outer, inner := AtProvider.keys()
	status, pools := []string{outer, inner}, upjetCluster[ReportedNodePools].Path
	paths := ReadPaths()
	for _, key := range staleCountKeys {
		paths = append(paths, []string{outer, inner, key})
	}
	for _, field := range countedFields {
		paths = append(paths, slices.Concat(status, pools, upjetNodePool[field].Path))
	}
	return paths
}

// AsReported returns a view, for reading only, whose spec is the status. What that lacks comes from forProvider.
func (r *Resource) AsReported() *Resource {
	view := *r
	view.object = withSpec(r.section(AtProvider), r.section(ForProvider))
	return &view
}

func withSpec(forProvider, initProvider map[string]any) map[string]any {
	return map[string]any{"spec": map[string]any{"forProvider": forProvider, "initProvider": initProvider}}
}

// CountedPools returns the node pools whose nodes a cluster's status counts, each as the spec of a NodePool. isAll is false if
// it has left one out. A provider divides a pool's nodes by its zones and rounds down, so NodeCount never makes too many.
func (r *Resource) CountedPools() (pools []*Resource, isAll bool) {
	status := r.section(AtProvider)
	if slices.ContainsFunc(staleCountKeys, func(key string) bool { return status[key] == true }) {
		return nil, false
	}
	entries := objects(r.get(AtProvider, ReportedNodePools))
	for _, entry := range entries {
		pool := &Resource{Kind: listedKinds[NodePool], object: withSpec(entry, nil)}
		if pool.isCounted() {
			pools = append(pools, pool)
		}
	}
	return pools, len(pools) == len(entries)
}

// ReportsPool reports whether a cluster's status has a node pool of some name.
func (r *Resource) ReportsPool(name string) bool {
	return name != "" && slices.ContainsFunc(objects(r.get(AtProvider, ReportedNodePools)), func(pool map[string]any) bool { return pool[NodePoolNameKey] == name })
}

func (r *Resource) isCounted() bool {
	// With a default in place of a value that can't be read, a range might look fuller than it is.
	if r.SpecHas(PodsPerNode) && !r.hasCount(PodsPerNode) {
		return false
	}
	return r.hasCount(NodeCount) && !r.SpecIsTrue(IgnoreNodeCount)
}

func (r *Resource) hasCount(field Field) bool {
	n, isNumber := number(r.get(ForProvider, field))
	return isNumber && n >= 0 && n == math.Trunc(n)
}

// A Utilization is how full GCP says that the ranges of a cluster or of a subnet are.
type Utilization struct {
	Shares []Share
	// Additional has a cluster's additional pod ranges, whether or not they have a share.
	Additional []NamedRange
}

// A Share is how much of one range is in use.
type Share struct {
	// The name is empty for a cluster's own pod range, and for a subnet's primary range.
	NamedRange
	// CIDR is empty where GCP gives only the name.
	CIDR string
	// Ratio is from 0 to 1.
	Ratio float64
}
