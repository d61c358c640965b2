package plan

import (
	"cmp"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// keep completes a resource that exists. Crossplane removes a field that is left
// out, so what the function once set is repeated from the live spec, and the
// input plays no part.
func (p planner) keep(from draft) draft {
	d := from.next()
	d.state = gke.Bound
	if d.desired.Kind.Patched() {
		p.keepNetwork(d)
		d.keepRanges()
		d.keepZones()
		d.warnOfContradictions()
		d.desired.RepeatChosen(d.live)
		p.keepEarlierChoices(d)
		d.desired.SetState(gke.Bound)
		p.noteMissingMaster(d)
	}

	// Without its pause, a provider could start on a resource that is on its way out.
	if state := d.live.AnnotatedState(); d.live.Deleting && state != gke.Bound {
		d.state = state
		d.say(progress, ReasonWaiting, "it is being deleted")
		d.desired.SetState(state)
		d.desired.FillRequiredSlots()
	}
	if d.state != gke.Bound || d.imported != nil {
		p.guard(d)
	}
	return *d
}

// keepNetwork stops an edit from carrying bound ranges, unchecked, into another
// network before the provider has created the resource. From then on the status
// names the network, and the provider refuses the edit itself. Proposing again
// won't do: a late write for the bound resource has no version, and would unpause it.
//
// A new provider config passes, as it may be the only way to reach GCP. Ranges
// drawn without a project avoided that network's name in every project.
func (p planner) keepNetwork(d *draft) {
	live := d.live
	if !live.MayCreate() || live.HasStatus() || len(live.Ranges()) == 0 {
		return
	}
	if !live.IsApplied() && !live.HasChosen() && !live.LinkTo(gke.Network).IsSet() {
		return // A sketch of an observed resource, which says nothing of its network.
	}
	edited := fleet.NewDesired(p.inComposite(d.desired.AsApplied(live), d.desired, live), nil)
	if edited.SpellsSameNetwork(d.record.Resource) || p.Spaces.Relate(p.ledger.NetworkOf(edited), p.ledger.NetworkOf(d.record)) == fleet.Same {
		return
	}
	d.desired.RepeatNetwork(live)
	d.warn("its network or project has changed, but its ranges were bound for the old one, which stays. Set it back. Only if it doesn't exist in GCP, delete %s instead, and Crossplane makes it anew", live)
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
func (d *draft) warnOfContradictions() {
	cluster := d.desired
	for _, f := range rivalFields {
		isChosen := cluster.SpecHas(f.kept) && d.live.WasChosen(cluster.Kind.PathOf(f.kept))
		if isChosen && cluster.SpecHas(f.added) && !d.live.Has(gke.AtProvider, f.added) {
			d.warn("%s can't stand beside %s, which is bound to %s and stays. Remove it, or make a new resource",
				cluster.FullPath(cluster.SpecSection(f.added), f.added), cluster.Kind.PathOf(f.kept), words.Quote(cluster.SpecText(f.kept)))
		}
	}
}

func (p planner) noteMissingMaster(d *draft) {
	if d.desired.Kind.Role == gke.Cluster && !d.desired.SpecHas(gke.MasterRange) && !d.live.Has(gke.AtProvider, gke.MasterRange) {
		d.note(cmp.Or(p.whyNoMaster(d.desired, false), "it exists without a master range, and one can't be added"))
	}
}
