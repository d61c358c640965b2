package plan

import (
	"cmp"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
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
		case role == gke.NodePool && len(p.ownTargets(d.record, gke.Cluster)) == 0:
			loads = append(loads, p.loadElsewhere(d, drafts))
		}
	}
	return loads
}

func (d draft) zonesToBe() []string {
	lists := [][]string{d.zones, d.desired.SpecTexts(gke.Zones)}
	if d.isFinal() {
		lists = append(lists, d.live.Texts(gke.AtProvider, gke.Zones), d.live.SpecTexts(gke.Zones))
	}
	return firstList(lists...)
}

func firstList(lists ...[]string) []string {
	return lists[max(slices.IndexFunc(lists, func(list []string) bool { return len(list) > 0 }), 0)]
}

func (p planner) loadOf(record *fleet.Record, cluster *gke.Resource, zoneCount int, drafts []draft) load {
	var pools []*gke.Resource
	for _, d := range drafts {
		if d.desired.Kind.Role == gke.NodePool && slices.Contains(p.ledger.Targets(d.record, gke.Cluster), record) {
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
		zoneCount = cluster.ZoneCount(firstList(cluster.Texts(gke.AtProvider, gke.Zones), cluster.SpecTexts(gke.Zones)))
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
		if slices.ContainsFunc(l.PodSources(), func(source gke.PodSource) bool { return source.Name != "" && d.hasSlot(secondarySlot(source)) }) {
			found = append(found, d.record)
		}
	}
	return found
}

func secondarySlot(source gke.PodSource) gke.Slot {
	return gke.Slot{Field: gke.SecondaryRanges, Name: source.Name}
}

func (d draft) hasSlot(slot gke.Slot) bool {
	return d.desired.Kind.Role == gke.Subnetwork && slices.Contains(d.knownSlots(), slot)
}

// A space is a range whose size is settled, as a CIDR or a bare size.
type space struct {
	text      string
	addresses int64
}

// spaceOf takes the first text that is set. The space has no addresses if that is no range.
func spaceOf(texts ...string) space {
	text := cmp.Or(texts...)
	size, isKnown := ipam.ParseSize(text)
	if prefix, isCIDR := ipam.ParseLoosely(text); isCIDR {
		size, isKnown, text = prefix.Bits(), true, prefix.String()
	}
	if !isKnown {
		return space{}
	}
	return space{text, ipam.Addresses(size)}
}

// spaceIn returns what a slot has, or is to have.
func (d draft) spaceIn(slot gke.Slot) space {
	if d.isFinal() {
		return spaceOf(d.reported(slot), d.live.SpecSlotText(slot), d.desired.SpecSlotText(slot))
	}
	return spaceOf(d.desired.SpecSlotText(slot))
}

// subnetSpace returns a range of the load's Subnetwork, if that is one of the composite's.
func (l load) subnetSpace(slot gke.Slot, drafts []draft) space {
	for _, d := range drafts {
		if len(l.subnetworks) == 1 && d.record == l.subnetworks[0] {
			return d.spaceIn(slot)
		}
	}
	return space{}
}

// routesServices is the end of a routes-based cluster's pod range, which its services take.
const routesServices = 1 << 12

// podSpace returns a pod range, as far as the composite's own resources show it.
func (l load) podSpace(source gke.PodSource, drafts []draft) space {
	if found := l.subnetSpace(secondarySlot(source), drafts); source.Maker == nil && found.addresses > 0 {
		return found
	}
	for _, d := range drafts {
		// A cluster's status has its own range, wherever that is from.
		if d.counted != source.Maker && (d.counted != l.Cluster || source != l.Default.Pods) {
			continue
		}
		found := cmp.Or(d.spaceIn(gke.Slot{Field: gke.PodRange}), d.spaceIn(gke.Slot{Field: gke.RoutesPodRange}))
		if d.desired.IsRoutesBased() && found.addresses > routesServices {
			found.addresses -= routesServices
		}
		return found
	}
	return space{}
}
