package plan

import (
	"cmp"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/gke"
)

// keep completes a resource that exists. Crossplane removes a field that is left
// out, so what the function once set is repeated from the live spec, and the
// input plays no part.
func (p planner) keep(from draft) draft {
	d := from.next()
	d.state = gke.Bound
	if d.isPatched {
		asked := d.keepRanges()
		p.keepNamedSecondaries(d)
		p.replaceHeldList(d)
		d.keepZones()
		p.settle(d)
		d.warnOfContradictions()
		d.warnOfOthersEdits()
		p.keepEarlierChoices(d)
		d.desired.SetState(gke.Bound)
		p.keepNetwork(d)
		p.findGrowth(d, asked)
		d.warnOfDeletions()
		p.noteMissingRanges(d)
	}

	// Without its pause, a provider could start on a resource that is on its way out.
	if state := d.live.State(); state != gke.Bound {
		d.state = state
		d.say(progress, ReasonWaiting, "it is being deleted")
		d.desired.SetState(state)
		d.desired.FillRequiredSlots()
	}
	if d.edit == nil {
		p.seal(d)
	}
	return *d
}

const unchecked = "so its ranges are unchecked; run function-gke audit to see whether they overlap"

func (d *draft) warnOfOthersEdits() {
	if d.live.AnnotatedState() != gke.Bound && !d.live.Deleting {
		d.warn("its hold was lifted before it was bound, and its provider has started on it, %s", unchecked)
	}
	if err := d.live.CheckPending(); err != nil {
		d.warn("its annotation %s holds nothing, as %v; remove it from %s", gke.AnnotationPending, err, d.live)
	}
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
	if cluster.Kind.Role != gke.Cluster {
		return
	}
	for _, f := range rivalFields {
		isChosen := cluster.SpecHas(f.kept) && d.live.WasChosen(cluster.Kind.PathOf(f.kept))
		if isChosen && cluster.SpecHas(f.added) && !d.live.Has(gke.AtProvider, f.added) {
			d.warn("%s can't stand beside %s, which is bound to %s and stays. Remove it, or make a new resource",
				cluster.FullPath(cluster.SpecSection(f.added), f.added), cluster.Kind.PathOf(f.kept), words.Quote(cluster.SpecText(f.kept)))
		}
	}
}

func (p planner) noteMissingRanges(d *draft) {
	if d.desired.Kind.Role == gke.Cluster && !d.desired.SpecHas(gke.MasterRange) && !d.live.Has(gke.AtProvider, gke.MasterRange) {
		d.note(cmp.Or(p.whyNoMaster(d.member, d.desired, false), "it exists without a master range, and one can't be added"))
	}
	p.noteMissingPodPool(d)
}
