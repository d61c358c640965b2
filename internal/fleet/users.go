package fleet

import (
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/zones"
)

// Users lists the clusters and NodePools that name one of a Subnetwork's secondary ranges.
// One that only may be in that subnet counts too.
func (l *Ledger) Users(subnetwork *Record, rangeName string) []*Record {
	network := l.NetworkOf(subnetwork)
	users := filter(slices.Concat(l.ofRole(gke.Cluster), l.ofRole(gke.NodePool)), func(r *Record) bool {
		if !slices.Contains(r.NamedRanges(), rangeName) || l.NetworkOf(r).relate(network) == Different {
			return false
		}
		s := l.sight(&Holding{Range: gke.Range{Subnetwork: r.KnownText(gke.PoolSubnetwork)}, Record: r, Holder: l.HolderOf(r)})
		region := zones.Region(s.cluster.First.InGCP.Location)
		return !differ(s.subnet, subnetwork.InGCP.Name) && !differ(region, subnetwork.InGCP.Location)
	})
	slices.SortFunc(users, CompareAge)
	return users
}
