package plan

import (
	"slices"

	"function-gke/internal/gke"
)

// useOf says what a slot is for. A secondary range is for what a cluster of the
// composite names it as, else for what it is called.
func (p *planner) useOf(m *member, slot gke.Slot) gke.Use {
	if !slot.IsSecondary() {
		return slot.Use()
	}
	asPods, asServices := false, false
	for _, other := range p.members {
		if cluster := other.desired; cluster.Kind.Role == gke.Cluster && p.mayUse(other, m) {
			asPods = asPods || cluster.SpecText(gke.PodRangeName) == slot.Name || slices.Contains(cluster.SpecTexts(gke.MorePodRangeNames), slot.Name)
			asServices = asServices || cluster.SpecText(gke.ServicesRangeName) == slot.Name
		}
	}
	switch {
	case slot.Name == "" || asPods && asServices:
		return gke.Secondary
	case asPods:
		return gke.Pods
	case asServices:
		return gke.Services
	case slot.Name == string(gke.Pods) || slot.Name == string(gke.Services):
		return gke.Use(slot.Name)
	}
	return gke.Secondary
}

// mayUse is false only for a cluster that points at another of the composite's
// Subnetworks.
func (p *planner) mayUse(cluster, subnetwork *member) bool {
	targets := p.index.Targets(cluster.located, gke.Subnetwork)
	return slices.Contains(targets, subnetwork.located) ||
		!slices.ContainsFunc(p.members, func(m *member) bool { return slices.Contains(targets, m.located) })
}

// checkSecondaryNames refuses names that don't tell the ranges apart.
func (m *member) checkSecondaryNames() bool {
	for _, section := range gke.SpecSections {
		seen := map[string]bool{}
		for i, name := range m.desired.SecondaryNames(section) {
			path := m.desired.FullPath(section, gke.SecondaryRanges)
			if name == "" {
				m.refuse(ReasonInvalidResource, "%s[%d] has no %s; give it one", path, i, gke.SecondaryNameKey)
				return false
			}
			if seen[name] {
				m.refuse(ReasonInvalidResource, "%s has the %s %s twice; rename one", path, gke.SecondaryNameKey, gke.Quote(name))
				return false
			}
			seen[name] = true
		}
	}
	return true
}
