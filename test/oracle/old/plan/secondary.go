package plan

import (
	"slices"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// secondaryUses has what the composite's clusters and NodePools name each secondary range as.
type secondaryUses map[secondaryUse]bool

type secondaryUse struct {
	// subnetwork is nil for a cluster that points at none of the composite's, and
	// so may use any.
	subnetwork *fleet.Record
	name       string
	use        gke.Use
	by         gke.Role
}

func (p planner) findSecondaryUses(drafts []draft) secondaryUses {
	uses := secondaryUses{}
	for _, d := range drafts {
		role := d.desired.Kind.Role
		if role != gke.Cluster && role != gke.NodePool || d.desired.CreatesPodRange() {
			continue
		}
		subnetworks := p.ownTargets(d.record, gke.Subnetwork)
		for _, cluster := range p.ownTargets(d.record, gke.Cluster) {
			subnetworks = append(subnetworks, p.ownTargets(cluster, gke.Subnetwork)...)
		}
		if len(subnetworks) == 0 || d.desired.SpecHas(gke.PoolSubnetwork) {
			subnetworks = []*fleet.Record{nil}
		}
		for _, subnetwork := range subnetworks {
			for _, name := range append(d.desired.SpecTexts(gke.MorePodRangeNames), d.desired.SpecText(gke.PodRangeName)) {
				uses[secondaryUse{subnetwork, name, gke.Pods, role}] = true
			}
			uses[secondaryUse{subnetwork, d.desired.SpecText(gke.ServicesRangeName), gke.Services, role}] = true
		}
	}
	return uses
}

// useOf says what a slot is for. A secondary range is for what the composite's resources
// name it as, else for what it is called, else for the pool whose rangeNames match it.
func (p planner) useOf(m member, slot gke.Slot) gke.Use {
	if use, isKnown := p.uses.of(m, slot, gke.Cluster, gke.NodePool); isKnown {
		return use
	}
	return onlyUse(usesWhere(func(use gke.Use) bool {
		return slices.ContainsFunc(p.poolsOf(m, use), func(pool *fleet.Pool) bool { return pool.Serves(slot.Name) })
	}))
}

// keyOf is the use in a range's key in the plan. Later steps read those keys, so they
// don't change with the input or with a NodePool.
func (uses secondaryUses) keyOf(m member, slot gke.Slot) gke.Use {
	use, _ := uses.of(m, slot, gke.Cluster)
	return use
}

// of goes by the range's name, and by what the resources of some roles name it as.
func (uses secondaryUses) of(m member, slot gke.Slot, roles ...gke.Role) (use gke.Use, isKnown bool) {
	if !slot.IsSecondary() || slot.Name == "" {
		return m.ruleFor(slot).Use, true
	}
	found := usesWhere(func(use gke.Use) bool {
		return slices.ContainsFunc(roles, func(by gke.Role) bool {
			return uses[secondaryUse{m.record, slot.Name, use, by}] || uses[secondaryUse{nil, slot.Name, use, by}]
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

// checkSecondaryNames refuses names that don't tell the ranges apart.
func (d *draft) checkSecondaryNames() bool {
	for _, section := range gke.SpecSections {
		seen := map[string]bool{}
		for i, name := range d.desired.SecondaryNames(section) {
			path := d.desired.FullPath(section, gke.SecondaryRanges)
			if name == "" {
				d.refuse(ReasonInvalidResource, "%s[%d] has no %s; give it one", path, i, gke.SecondaryNameKey)
				return false
			}
			if seen[name] {
				d.refuse(ReasonInvalidResource, "%s has the %s %s twice; rename one", path, gke.SecondaryNameKey, words.Quote(name))
				return false
			}
			seen[name] = true
		}
	}
	return true
}
