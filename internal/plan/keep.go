package plan

import (
	"cmp"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/rules"
	"function-gke/internal/words"
)

// A keeper completes one resource whose ranges are final.
type keeper struct {
	*Planner
	*draft
	// added lists the slots that the author has added or grown. They stay out of the write until they are reserved.
	added []gke.Slot
	// leavers lists the slots that are to get other ranges after a failed create. They too stay as they are until those are reserved.
	leavers []gke.Slot
}

// keep is the handler for every such resource, and ofPhase the part that depends on its phase. Crossplane removes a
// field that is left out, so what the function once set is repeated from the existing spec, and the input plays no part.
func (p *Planner) keep(d *draft, around rules.Surroundings, ofPhase func(*keeper)) {
	fixed := rules.Run(rules.Checks, around, p.candidate(d))
	d.State = gke.Bound
	d.holdBackPoolNetwork()
	authors := d.Spec
	if d.Phase == life.Failed {
		authors = d.Spec.Copy()
	}
	if d.IsPatched {
		k := &keeper{Planner: p, draft: d}
		d.Chosen = d.Existing.Choices()
		for _, field := range fixed {
			d.Choose(field.Slot(), true)
		}
		k.noteRefusals()
		k.keepFormer()
		withEdits := k.keepRanges()
		d.FearsStaleWrite = p.Confirms() && (d.MayMove() || k.mayGrow())
		k.keepZones(around)
		ofPhase(k)
		k.warnOfContradictions()
		k.warnOfOthersEdits()
		k.keepNetwork()
		k.tellOfRefusals()
		if len(k.leavers) > 0 {
			k.findRedraw(k.reopened(authors, withEdits))
		}
		if len(k.added) > 0 {
			k.findGrowth(withEdits)
		}
		k.warnOfDeletions()
		k.noteMissingRanges()
	} else if d.Custody == life.Observed {
		d.warnOfRefusals()
	}
	// It is Abandoned. Without its pause, a provider could create a resource that is on its way out.
	if d.StateNow() != gke.Bound {
		d.State = d.Existing.State()
		d.Wait(life.ForOthers, "it is being deleted")
	}
}

// holdBackPoolNetwork keeps a NodePool's new block out while it would ask for public nodes in a cluster that may be private.
func (d *draft) holdBackPoolNetwork() {
	if !d.GainsPoolNetwork() || !d.Awaits(life.ForUnseen) && !d.Awaits(life.ForCluster) {
		return
	}
	d.HoldBack(gke.PoolNetwork)
	if d.Awaits(life.ForCluster) {
		d.Warn("%s is left as it is until its cluster shows whether its nodes must be private; to end that, set enablePrivateNodes there", d.Spec.FullPath(gke.ForProvider, gke.PoolNetwork))
	}
}

// askToReserve notes the ranges of a bound resource's edit, for Decide to reserve.
func (k *keeper) askToReserve(r reservation) {
	k.reservation, k.wantsRanges, k.FearsStaleWrite = r, true, true
}

const unchecked = "so its ranges are unchecked; run function-gke audit to see whether they overlap"

func (k *keeper) warnOfOthersEdits() {
	if k.Existing.AnnotatedState() != gke.Bound && !k.Existing.Deleting {
		k.Warn("its hold was lifted before it was bound, and its provider has started on it, %s", unchecked)
	}
	for _, key := range gke.HoldAnnotations {
		if err := k.Existing.Unreadable(key); err != nil {
			k.Warn("its annotation %s holds nothing, as %v; remove it from %s", key, err, k.Existing)
		}
	}
}

// rivalFields are the fields that GKE doesn't take beside a cluster's range.
var rivalFields = []struct{ kept, added gke.Field }{
	{gke.MasterRange, gke.EndpointSubnetwork},
	{gke.MasterRange, gke.EndpointSubnetworkRef},
	{gke.MasterRange, gke.EndpointSubnetworkSelector},
	{gke.PodRange, gke.PodRangeName},
	{gke.ServicesRange, gke.ServicesRangeName},
}

// rivalsOf lists the fields that the author has added, and that can't stand beside a cluster's drawn range.
func (k *keeper) rivalsOf(slot gke.Slot) (added []gke.Field) {
	for _, f := range rivalFields {
		switch {
		case k.Role() != gke.Cluster, f.kept != slot.Field, !k.Existing.WasChosen(slot):
		case k.Spec.SpecHas(f.added) && !k.Existing.Has(gke.AtProvider, f.added):
			added = append(added, f.added)
		}
	}
	return added
}

// warnOfContradictions speaks up where an edit is at odds with a range that the
// function chose, and that the author therefore can't see in the Composition.
func (k *keeper) warnOfContradictions() {
	cluster := k.Spec
	for _, slot := range cluster.Slots() {
		if !cluster.SpecHas(slot.Field) || slices.Contains(k.leavers, slot) {
			continue
		}
		for _, added := range k.rivalsOf(slot) {
			k.Warn("%s can't stand beside %s, which is bound to %s and stays. Remove it, or make a new resource",
				cluster.FullPath(cluster.SpecSection(added), added), cluster.Kind.PathOf(slot.Field), words.Quote(cluster.SpecText(slot.Field)))
		}
	}
}

func (k *keeper) noteMissingRanges() {
	if k.Role() != gke.Cluster {
		return
	}
	why := "it exists without a master range, and one can't be added"
	if k.Phase == life.Failed && k.whyFixed() == "" {
		why = "it was bound without a master range; to have one drawn, write /28 there"
	}
	if !k.Spec.SpecHas(gke.MasterRange) && !k.Existing.Has(gke.AtProvider, gke.MasterRange) {
		k.Note(cmp.Or(k.whyNoMaster(k.Record, k.Spec, false), why))
	}
	k.noteMissingPodPool(k.Record, k.Spec, &k.Report)
}
