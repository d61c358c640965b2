package fleet

import (
	"cmp"
	"slices"

	"function-gke/internal/zones"
	"function-gke/test/oracle/old/gke"
)

// Users lists the clusters and NodePools that name one of a Subnetwork's secondary ranges.
// One that only may be in that subnet counts too.
func (l *Ledger) Users(subnetwork *Record, rangeName string) []*Record {
	users := filter(slices.Concat(l.ofRole(gke.Cluster), l.ofRole(gke.NodePool)), func(r *Record) bool {
		return slices.ContainsFunc(r.NamedRanges(), func(named gke.NamedRange) bool {
			return named.Name == rangeName && l.mayBeIn(subnetwork, r, named)
		})
	})
	slices.SortFunc(users, CompareAge)
	return users
}

// mayBeIn reports whether a range that a user names may be one of a Subnetwork's.
func (l *Ledger) mayBeIn(subnetwork, user *Record, named gke.NamedRange) bool {
	s := l.sight(&Holding{Range: gke.Range{Subnetwork: cmp.Or(named.Subnetwork, user.KnownText(gke.PoolSubnetwork))}, Record: user, Holder: l.HolderOf(user)})
	if differ(s.subnet, subnetwork.InGCP.Name) || differ(zones.Region(s.cluster.First.InGCP.Location), subnetwork.InGCP.Location) {
		return false
	}
	// A NodePool's further pod networks are in other networks than its cluster.
	if elsewhere, isNamed := gke.ParseName(gke.Subnetwork, named.Subnetwork); isNamed {
		return relateProjects(elsewhere.Project, subnetwork.InGCP.Project) != Different
	}
	return l.NetworkOf(user).relate(l.NetworkOf(subnetwork)) != Different
}
