package plan

import (
	"cmp"
	"slices"

	"function-gke/internal/ipam"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// A load is the nodes that the composite puts in one cluster, which may be someone else's.
type load struct {
	gke.Load
	// record is the cluster's, or nil if that isn't in sight.
	record *fleet.Record
	// subnetworks are the composite's own that the nodes are in.
	subnetworks []*fleet.Record
}

// findLoads lists those of the composite's clusters, and of its NodePools in other clusters.
func (p planner) findLoads(drafts []draft) []load {
	var loads []load
	for _, d := range drafts {
		switch role := d.desired.Kind.Role; {
		case role == gke.Cluster:
			loads = append(loads, p.loadOf(d.record, d.counted, d.counted.ZoneCount(d.zonesToBe()), drafts))
		case role == gke.NodePool && !slices.ContainsFunc(drafts, func(cluster draft) bool { return p.mayBeIn(d, cluster.record) }):
			loads = append(loads, p.loadElsewhere(d, drafts))
		}
	}
	return loads
}

// zonesToBe has those that the function gives a cluster, or gave it before it had a status.
func (d draft) zonesToBe() []string {
	if d.isFinal() && !d.desired.SpecHas(gke.Zones) {
		return d.live.SpecTexts(gke.Zones)
	}
	return d.zones
}

func (p planner) mayBeIn(pool draft, cluster *fleet.Record) bool {
	return cluster.Kind.Role == gke.Cluster && (slices.Contains(p.ledger.Targets(pool.record, gke.Cluster), cluster) || p.ledger.ClusterOf(pool.record) == cluster)
}

func (p planner) loadOf(record *fleet.Record, cluster *gke.Resource, zoneCount int, drafts []draft) load {
	var pools []*gke.Resource
	for _, d := range drafts {
		if d.desired.Kind.Role == gke.NodePool && p.mayBeIn(d, record) {
			pools = append(pools, d.counted)
		}
	}
	l := load{Load: gke.NewLoad(cluster, pools, zoneCount), record: record}
	l.HasOwnEndpoint = l.HasOwnEndpoint || p.whyNoMaster(member{record: record}, cluster, false) == ""
	l.subnetworks = p.subnetworksOf(l, drafts)
	return l
}

// loadElsewhere has only the one NodePool, as its cluster's other nodes are another composite's to make room for.
func (p planner) loadElsewhere(pool draft, drafts []draft) load {
	var l load
	cluster, zoneCount := pool.counted.WithOnlyMetadata(), pool.counted.ZoneCount(nil)
	if clusters := p.ledger.Targets(pool.record, gke.Cluster); len(clusters) > 0 {
		l.record, cluster = clusters[0], clusters[0].Resource
		zoneCount = cluster.ZoneCount(nil)
	}
	l.Load = gke.NewLoad(cluster, []*gke.Resource{pool.counted}, zoneCount)
	l.Default.Nodes, l.MaxNodes = 0, 0
	l.subnetworks = p.subnetworksOf(l, drafts)
	return l
}

// subnetworksOf goes by the names of the pod ranges where the cluster points at none of
// the composite's, as its link may be yet to be patched in.
func (p planner) subnetworksOf(l load, drafts []draft) []*fleet.Record {
	if l.record != nil && len(p.ledger.Targets(l.record, gke.Subnetwork)) > 0 {
		return p.ownTargets(l.record, gke.Subnetwork)
	}
	var found []*fleet.Record
	for _, d := range drafts {
		if slices.ContainsFunc(l.PodSources(), func(source gke.PodSource) bool { return source.Name != "" && d.hasSlot(source.Slot()) }) {
			found = append(found, d.record)
		}
	}
	return found
}

func (d draft) hasSlot(slot gke.Slot) bool {
	return d.desired.Kind.Role == gke.Subnetwork && slices.Contains(d.knownSlots(), slot)
}

// spaceIn returns what a slot has, or is to have.
func (d draft) spaceIn(slot gke.Slot) ipam.Space {
	if d.isFinal() {
		return ipam.SpaceOf(cmp.Or(d.reported(slot), d.live.SpecSlotText(slot), d.desired.SpecSlotText(slot)))
	}
	return ipam.SpaceOf(d.desired.SpecSlotText(slot))
}

// subnetSpace returns a range of the load's Subnetwork, if that is one of the composite's.
func (l load) subnetSpace(slot gke.Slot, drafts []draft) ipam.Space {
	for _, d := range drafts {
		if len(l.subnetworks) == 1 && d.record == l.subnetworks[0] {
			return d.spaceIn(slot)
		}
	}
	return ipam.Space{}
}

// podSpace returns a pod range, as far as the composite's own resources show it.
func (l load) podSpace(source gke.PodSource, drafts []draft) ipam.Space {
	if found := l.subnetSpace(source.Slot(), drafts); source.Maker == nil && found.Addresses > 0 {
		return found
	}
	for _, d := range drafts {
		// A cluster's status has its own range, wherever that is from.
		if d.counted != source.Maker && (d.counted != l.Cluster || source != l.Default.Pods) {
			continue
		}
		return d.desired.ForPods(cmp.Or(d.spaceIn(gke.Slot{Field: gke.PodRange}), d.spaceIn(gke.Slot{Field: gke.RoutesPodRange})))
	}
	return ipam.Space{}
}
