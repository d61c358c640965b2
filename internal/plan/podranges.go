package plan

import (
	"cmp"
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// A podRangeFinder looks only at the composite's own resources, so that a read of the fleet changes nothing that a later step writes.
type podRangeFinder struct {
	*Planner
	byRecord map[*fleet.Record]*draft
	subnets  subnets
}

// findPodRanges lists, for each bound cluster, the pod ranges that it and the composite's NodePools in it use. Each is there once, in order.
func (p *Planner) findPodRanges(drafts []*draft, byRecord map[*fleet.Record]*draft) map[*fleet.Record][]netip.Prefix {
	f, found := podRangeFinder{p, byRecord, findSubnets(drafts)}, map[*fleet.Record][]netip.Prefix{}
	for _, d := range drafts {
		for _, cluster := range f.clustersOf(d) {
			if d.hasBoundRanges() && cluster.hasBoundRanges() {
				found[cluster.Record] = append(found[cluster.Record], f.usedBy(d, cluster)...)
			}
		}
	}
	for cluster, ranges := range found {
		slices.SortFunc(ranges, netip.Prefix.Compare)
		found[cluster] = slices.Compact(ranges)
	}
	return found
}

// clustersOf has a cluster itself, and for a NodePool each of the composite's clusters that it may be in.
func (f podRangeFinder) clustersOf(d *draft) []*draft {
	switch {
	case d.Role() == gke.Cluster:
		return []*draft{d}
	case d.Role() != gke.NodePool:
		return nil
	case d.Record.LinkTo(gke.Cluster).IsSet():
		return f.draftsOf(f.ledger.OwnTargets(d.Record, gke.Cluster)...)
	}
	return f.draftsOf(f.ledger.ClusterOf(d.Record))
}

func (f podRangeFinder) draftsOf(records ...*fleet.Record) (drafts []*draft) {
	for _, r := range records {
		if f.byRecord[r] != nil {
			drafts = append(drafts, f.byRecord[r])
		}
	}
	return drafts
}

// usedBy lists the pod ranges of a cluster, or of one of its NodePools.
func (f podRangeFinder) usedBy(d, cluster *draft) (ranges []netip.Prefix) {
	// GKE reads a NodePool's CIDR only if the pool creates the range.
	if d == cluster || d.Spec.CreatesPodRange() {
		own, isKnown := f.boundRanges(d)[string(gke.Pods)]
		if isKnown {
			ranges = append(ranges, own.prefix)
		}
	}
	var named []gke.NamedRange
	live := f.alwaysInView(d)
	if live != nil && live.Has(gke.AtProvider, gke.PodRangeName) {
		// That name can't change, so one that the author has edited since will never be used.
		named = slices.Concat(d.Spec.RangesForNewPools(gke.ForProvider), d.Spec.RangesForNewPools(gke.InitProvider))
	} else if !d.Spec.CreatesPodRange() {
		named = d.Spec.NamedPodRanges(gke.SpecSections...)
	}
	if live != nil {
		named = append(named, live.NamedPodRanges(gke.AtProvider)...)
		for _, held := range live.Ranges() {
			if held.Use == gke.Pods && held.IsReported() {
				ranges = append(ranges, held.Prefix)
			}
		}
	}
	poolsSubnetwork := d.Spec.WithStatusOf(d.Current()).KnownText(gke.PoolSubnetwork)
	for _, n := range named {
		ranges = append(ranges, boundIn(f.subnetworksOf(cluster, cmp.Or(n.Subnetwork, poolsSubnetwork)), n.Name)...)
	}
	return ranges
}

// subnetworksOf lists those that a cluster may mean by a name or a path, or for "" by its own link.
func (f podRangeFinder) subnetworksOf(cluster *draft, spelled string) []*draft {
	if spelled != "" {
		return f.subnets.named(spelled, cluster)
	}
	linked := f.draftsOf(f.ledger.OwnTargets(cluster.Record, gke.Subnetwork)...)
	if len(linked) == 1 {
		return linked
	}
	// A selector that matches several has picked the one that the provider wrote down.
	resolved := cluster.Record.SpecText(gke.SubnetworkName)
	live := f.alwaysInView(cluster)
	if live != nil {
		resolved = cmp.Or(live.KnownText(gke.SubnetworkName), resolved)
	}
	if resolved == "" {
		return linked
	}
	return f.subnets.named(resolved, cluster)
}

// boundIn returns a secondary range, if just one of some Subnetworks has it.
func boundIn(subnetworks []*draft, name string) (ranges []netip.Prefix) {
	for _, d := range subnetworks {
		prefix, isKnown := ipam.ParseLoosely(d.actual(gke.SecondarySlot(name)))
		if isKnown && d.hasBoundRanges() {
			ranges = append(ranges, prefix)
		}
	}
	if len(ranges) > 1 {
		return nil
	}
	return ranges
}
