package gke

import (
	"math"
	"slices"
)

// What a running cluster tells of its nodes: its provider counts them, and GCP says how full they make a range.

// countedFields say how many nodes a pool has, and how many pod addresses each takes. An entry of
// ReportedNodePools spells them as a NodePool does.
var countedFields = []Field{NodeCount, Zones, PodsPerNode, NoOverprovision}

// countPaths lists what CountedPools and AsReported read from a cluster's status, beside the table's fields.
func countPaths() [][]string {
	outer, inner := AtProvider.keys()
	status, pools := []string{outer, inner}, upjetCluster[ReportedNodePools].Path
	paths := [][]string{slices.Concat(status, upjetCluster[NoOverprovision].Path), slices.Concat(status, upjetNodePool[IgnoreNodeCount].Path)}
	for _, field := range countedFields {
		paths = append(paths, slices.Concat(status, pools, upjetNodePool[field].Path))
	}
	return paths
}

// AsReported returns a view, for reading only, whose spec is the status. What that lacks comes from forProvider.
func (r *Resource) AsReported() *Resource {
	view := *r
	view.object = withSpec(r.section(AtProvider), r.section(ForProvider))
	view.object["status"] = r.object["status"]
	return &view
}

func withSpec(forProvider, initProvider map[string]any) map[string]any {
	return map[string]any{"spec": map[string]any{"forProvider": forProvider, "initProvider": initProvider}}
}

// CountedPools returns the node pools whose nodes a cluster's status counts, each as the spec of a NodePool. isAll is false if
// it has left one out. A provider divides a pool's nodes by its zones and rounds down, so NodeCount never makes too many.
func (r *Resource) CountedPools() (pools []*Resource, isAll bool) {
	// Told to ignore the counts, a provider stops reading them, and reports those that the pools began with.
	if r.section(AtProvider)[upjetNodePool[IgnoreNodeCount].Path[0]] == true {
		return nil, false
	}
	entries := objects(r.get(AtProvider, ReportedNodePools))
	for _, entry := range entries {
		pool := &Resource{Kind: listedKinds[NodePool], object: withSpec(entry, nil)}
		// With the default in place of a number of pods that can't be read, a range might look fuller than it is.
		if pool.hasCount(NodeCount) && (pool.hasCount(PodsPerNode) || !pool.SpecHas(PodsPerNode)) {
			pools = append(pools, pool)
		}
	}
	return pools, len(pools) == len(entries)
}

func (r *Resource) hasCount(field Field) bool {
	n, isNumber := number(r.get(ForProvider, field))
	return isNumber && n >= 0 && n == math.Trunc(n)
}

// A Utilization is how full GCP says that a range is.
type Utilization struct {
	// The name is empty for a subnet's primary range.
	NamedRange
	// CIDR is empty where GCP gives only the name.
	CIDR string
	// Share is from 0 to 1.
	Share float64
}
