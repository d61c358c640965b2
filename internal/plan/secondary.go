package plan

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// secondaryUses has what the composite's clusters and NodePools name each secondary range as.
type secondaryUses map[secondaryUse]bool

type secondaryUse struct {
	// subnetwork is nil for a cluster that points at none of the composite's, and so may use any.
	subnetwork *fleet.Record
	name       string
	use        gke.Use
	by         gke.Role
}

var users = []gke.Role{gke.Cluster, gke.NodePool}

func (p *Planner) findSecondaryUses() secondaryUses {
	uses, own := secondaryUses{}, findSubnets(p.drafts)
	for _, d := range p.drafts {
		if !slices.Contains(users, d.Role()) || d.Spec.CreatesPodRange() {
			continue
		}
		subnetworks := p.ledger.OwnTargets(d.Record, gke.Subnetwork)
		for _, cluster := range p.ledger.OwnTargets(d.Record, gke.Cluster) {
			subnetworks = append(subnetworks, p.ledger.OwnTargets(cluster, gke.Subnetwork)...)
		}
		if len(subnetworks) == 0 || d.Spec.SpecHas(gke.PoolSubnetwork) {
			subnetworks = []*fleet.Record{nil}
		}
		for _, subnetwork := range subnetworks {
			for _, name := range append(d.Spec.SpecTexts(gke.MorePodRangeNames), d.Spec.SpecText(gke.PodRangeName)) {
				uses[secondaryUse{subnetwork, name, gke.Pods, d.Role()}] = true
			}
			uses[secondaryUse{subnetwork, d.Spec.SpecText(gke.ServicesRangeName), gke.Services, d.Role()}] = true
		}
		uses.addFurther(d, own)
	}
	return uses
}

// addFurther adds the pod ranges that a cluster names on its further subnets. They count as its node pools'
// and not as its own, so that each keeps the key secondary/NAME in the plan, which a later step may be reading.
func (uses secondaryUses) addFurther(cluster *draft, own subnets) {
	for _, section := range gke.SpecSections {
		for _, named := range cluster.Spec.RangesForNewPools(section) {
			for _, subnetwork := range own.named(named.Subnetwork, cluster) {
				uses[secondaryUse{subnetwork.Record, named.Name, gke.Pods, gke.NodePool}] = true
			}
		}
	}
}

// useOf says what a slot is for. A secondary range is for what the composite's resources
// name it as, else for what it is called, else for the pool whose rangeNames match it.
func (p *Planner) useOf(r *fleet.Record, slot gke.Slot) gke.Use {
	if use, isKnown := p.uses.of(r, slot, users...); isKnown {
		return use
	}
	return onlyUse(usesWhere(func(use gke.Use) bool {
		return slices.ContainsFunc(p.poolsOf(r, use), func(pool *fleet.Pool) bool { return pool.Serves(slot.Name) })
	}))
}

// of goes by the range's name, and by what the resources of some roles name it as.
func (uses secondaryUses) of(r *fleet.Record, slot gke.Slot, roles ...gke.Role) (use gke.Use, isKnown bool) {
	if slot.Name == "" {
		return r.Kind.RuleFor(slot, "").Use, true
	}
	found := usesWhere(func(use gke.Use) bool {
		return slices.ContainsFunc(roles, func(by gke.Role) bool {
			return uses[secondaryUse{r, slot.Name, use, by}] || uses[secondaryUse{nil, slot.Name, use, by}]
		})
	})
	if len(found) == 0 {
		found = usesWhere(func(use gke.Use) bool { return string(use) == slot.Name })
	}
	return onlyUse(found), len(found) > 0
}

func usesWhere(holds func(gke.Use) bool) []gke.Use {
	return slices.DeleteFunc([]gke.Use{gke.Pods, gke.Services}, func(use gke.Use) bool { return !holds(use) })
}

func onlyUse(uses []gke.Use) gke.Use {
	if len(uses) == 1 {
		return uses[0]
	}
	return gke.Secondary
}
