package plan

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// secondaryUses has what the composite's clusters name each secondary range as.
type secondaryUses map[secondaryUse]bool

type secondaryUse struct {
	// subnetwork is nil for a cluster that points at none of the composite's, and
	// so may use any.
	subnetwork *fleet.Record
	name       string
	use        gke.Use
}

func (p planner) findSecondaryUses(drafts []draft) secondaryUses {
	uses := secondaryUses{}
	for _, d := range drafts {
		if d.desired.Kind.Role != gke.Cluster {
			continue
		}
		subnetworks := p.ownTargets(d.record, gke.Subnetwork)
		if len(subnetworks) == 0 {
			subnetworks = []*fleet.Record{nil}
		}
		for _, subnetwork := range subnetworks {
			for _, name := range append(d.desired.SpecTexts(gke.MorePodRangeNames), d.desired.SpecText(gke.PodRangeName)) {
				uses[secondaryUse{subnetwork, name, gke.Pods}] = true
			}
			uses[secondaryUse{subnetwork, d.desired.SpecText(gke.ServicesRangeName), gke.Services}] = true
		}
	}
	return uses
}

// of says what a slot is for. A secondary range is for what a cluster of the
// composite names it as, else for what it is called.
func (uses secondaryUses) of(m member, slot gke.Slot) gke.Use {
	if !slot.IsSecondary() || slot.Name == "" {
		return m.ruleFor(slot).Use
	}
	named := slices.DeleteFunc([]gke.Use{gke.Pods, gke.Services}, func(use gke.Use) bool {
		return !uses[secondaryUse{m.record, slot.Name, use}] && !uses[secondaryUse{nil, slot.Name, use}]
	})
	switch called := gke.Use(slot.Name); {
	case len(named) == 1:
		return named[0]
	case len(named) == 0 && (called == gke.Pods || called == gke.Services):
		return called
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
