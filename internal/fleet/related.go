package fleet

import (
	"cmp"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/zones"
)

// Target returns the record of the one resource of a role that r's spec points at, or nil.
func (l *Ledger) Target(r *Record, role gke.Role) *Record {
	if l.target(r, role) == nil {
		return nil
	}
	targets := l.Targets(r, role)
	return targets[max(slices.IndexFunc(targets, func(t *Record) bool { return t.Source == Desired }), 0)]
}

// ClusterOf is Target for a NodePool. One of the composite's own with no link at all is taken to
// be in the composite's only cluster, as the link may be yet to be patched in.
func (l *Ledger) ClusterOf(pool *Record) *Record {
	if pool.Source != Desired || pool.LinkTo(gke.Cluster).IsSet() {
		return l.Target(pool, gke.Cluster)
	}
	kind, _ := pool.Kind.Sibling(gke.Cluster)
	own := filter(l.believed(l.lookUp(key{by: byController, kind: kind, name: pool.Controller.Key()})), func(r *Record) bool { return r.Source == Desired })
	if len(own) != 1 {
		return nil
	}
	return own[0]
}

// IsSettled reports whether no record that is yet to be read could change where a link leads.
func (l *Ledger) IsSettled(r *Record, role gke.Role) bool {
	spec := r.LinkTo(role)
	if usesReference(r, spec) && spec.IsSelector {
		return spec.SameController
	}
	return !spec.IsSet() || slices.ContainsFunc(l.Targets(r, role), func(t *Record) bool { return t.Source == Desired })
}

// OwnTargets keeps Targets to the composite's own, so that the answer is the same with and without a read of the fleet.
func (l *Ledger) OwnTargets(r *Record, role gke.Role) []*Record {
	return filter(l.Targets(r, role), func(target *Record) bool { return target.Source == Desired })
}

// HasLeft reports whether a network is none of those that a resource's ranges were checked in.
func (l *Ledger) HasLeft(r *gke.Resource, network Network) bool {
	checked := r.HeldIn()
	return len(checked) > 0 && !slices.ContainsFunc(checked, func(name gke.Name) bool {
		return l.settings.Spaces.Collide(NetworkNamed(name), network)
	})
}

// HasNetworksName reports whether a resource is a Subnetwork with the name of its network. In an auto-mode network, GCP has made that subnet already.
func (l *Ledger) HasNetworksName(r *Record) bool {
	return r.Kind.Role == gke.Subnetwork && r.InGCP.Name != "" && r.InGCP.Name == l.NetworkOf(r).one.name
}

// Elsewhere lists the clusters with the bare name that a NodePool gives, in its project and in any location.
func (l *Ledger) Elsewhere(pool *Record) []*Record {
	return l.believed(l.placed(gke.Cluster, place{vpc: linkOf(pool, gke.Cluster, pool.LinkTo(gke.Cluster)).named.vpc}))
}

// WithTrait lists in order the resources of a role that have a trait: a range that a cluster names, or a Subnetwork's purpose.
func (l *Ledger) WithTrait(role gke.Role, trait string) []*Record {
	found := l.believed(l.lookUp(key{by: byTrait, role: role, name: trait}))
	slices.SortFunc(found, func(a, b *Record) int { return l.entryOf(a).order - l.entryOf(b).order })
	return found
}

// IsBefore reports whether another resource is surely in r's network, and has the better right.
func (l *Ledger) IsBefore(other, r *Record) bool {
	// A record with r's own name in GCP is what r imports, and no rival.
	isOther := l.HolderOf(other) != l.HolderOf(r) && relateInGCP(r, other) == Different
	return isOther && !other.Deleting && l.precedes(other, r) && l.NetworkOf(other).relate(l.NetworkOf(r)) == Same
}

// precedes never holds both ways for two new resources, or each would make way for the other.
func (l *Ledger) precedes(a, b *Record) bool {
	stored := func(r *Record) *Record {
		if r.Source == Desired {
			return r.live
		}
		return r
	}
	switch first, second := stored(a), stored(b); {
	case first != nil && first.state == gke.Bound:
		return true
	case first == nil || first.state == gke.Blocked:
		return a.Source == Desired && (second == nil || second.state == gke.Blocked) && l.entryOf(a).order < l.entryOf(b).order
	case second == nil || second.state == gke.Blocked:
		return true
	default:
		return second.state != gke.Bound && CompareAge(first, second) < 0
	}
}

// Users lists the clusters and NodePools that name one of a Subnetwork's secondary ranges. One that only may be in that subnet counts too.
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
	s := l.placementOf(&Holding{Range: gke.Range{Subnetwork: cmp.Or(named.Subnetwork, user.KnownText(gke.PoolSubnetwork))}, Record: user, Holder: l.HolderOf(user)})
	if differ(s.subnet, subnetwork.InGCP.Name) || differ(zones.Region(s.cluster.First.InGCP.Location), subnetwork.InGCP.Location) {
		return false
	}
	// A NodePool's further pod networks are in other networks than its cluster.
	if elsewhere, isNamed := gke.ParseName(gke.Subnetwork, named.Subnetwork); isNamed {
		return relateProjects(elsewhere.Project, subnetwork.InGCP.Project) != Different
	}
	return l.NetworkOf(user).relate(l.NetworkOf(subnetwork)) != Different
}
