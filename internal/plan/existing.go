package plan

import (
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// keep completes a resource that exists. Crossplane removes a field that is left
// out, so what the function once set is repeated from the stored spec, and the
// input plays no part.
func (p *planner) keep(m *member) {
	m.state = gke.Bound
	if m.desired.Kind.Patched() {
		p.keepNetwork(m)
		m.keepRanges()
		m.keepZones()
		m.warnOfContradictions()
		m.desired.RepeatChosen(m.stored)
		m.desired.SetState(gke.Bound)
		p.explainMissingMaster(m)
	}

	// Without its pause, a provider could start on a resource that is on its way out.
	if stored := m.stored.StoredState(); m.stored.Deleting && stored != gke.Bound {
		m.state = stored
		m.reason, m.progress = ReasonWaiting, "it is being deleted"
		m.desired.SetState(stored)
		m.desired.FillRequiredSlots()
		m.desired.RequireVersion(m.stored.ResourceVersion)
	}
}

// keepNetwork stops an edit from carrying bound ranges, unchecked, into another
// network before the provider has created the resource. From then on the status
// names the network, and the provider refuses the edit itself. Proposing again
// won't do: a late write for the bound resource has no version, and would unpause it.
//
// A new provider config passes, as it may be the only way to reach GCP. Ranges
// drawn without a project avoided that network's name in every project.
func (p *planner) keepNetwork(m *member) {
	live := m.stored
	if !live.MayCreate() || live.HasStatus() || len(live.Ranges()) == 0 {
		return
	}
	if !live.IsApplied() && !live.HasChosen() && !live.LinkTo(gke.Network).IsSet() {
		return // A sketch of an observed resource, which says nothing of its network.
	}
	edited := p.asOwn(m.desired.AsApplied(live), m)
	if edited.SpellsSameNetwork(m.located) || p.Spaces.Relate(p.index.NetworkOf(edited), p.index.NetworkOf(m.located)) == fleet.Same {
		return
	}
	m.desired.RepeatNetwork(live)
	m.warn("its network or project has changed, but its ranges were bound for the old one, which stays. Set it back. Only if it doesn't exist in GCP, delete %s instead, and Crossplane makes it anew", live)
}

// rivalFields are the fields that GKE doesn't take beside a range.
var rivalFields = []struct{ kept, added gke.Field }{
	{gke.MasterRange, gke.EndpointSubnetwork},
	{gke.MasterRange, gke.EndpointSubnetworkRef},
	{gke.MasterRange, gke.EndpointSubnetworkSelector},
	{gke.PodRange, gke.PodRangeName},
	{gke.ServicesRange, gke.ServicesRangeName},
}

// warnOfContradictions speaks up where an edit is at odds with a range that the
// function chose, and that the author therefore can't see in the Composition.
func (m *member) warnOfContradictions() {
	cluster := m.desired
	for _, f := range rivalFields {
		isChosen := cluster.SpecHas(f.kept) && m.stored.WasChosen(cluster.Kind.PathOf(f.kept))
		if isChosen && cluster.SpecHas(f.added) && !m.stored.Has(gke.AtProvider, f.added) {
			m.warn("%s can't stand beside %s, which is bound to %s and stays. Remove it, or make a new resource",
				cluster.FullPath(cluster.SpecSection(f.added), f.added), cluster.Kind.PathOf(f.kept), gke.Quote(cluster.SpecText(f.kept)))
		}
	}
}

func (p *planner) explainMissingMaster(m *member) {
	switch cluster := m.desired; {
	case cluster.Kind.Role != gke.Cluster || cluster.SpecHas(gke.MasterRange) || m.stored.Has(gke.AtProvider, gke.MasterRange):
	case cluster.HasEndpointSubnetwork():
		m.note(noteEndpointSubnetwork)
	case p.Input.Pools.Master.Disabled:
		m.note(noteMasterDisabled)
	case !cluster.SpecIsTrue(gke.PrivateNodes) && !p.Input.Pools.Master.PublicClusters:
		m.note(notePublic)
	default:
		m.note("it exists without a master range, and one can't be added")
	}
}
