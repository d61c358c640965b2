package plan

import (
	"net/netip"
	"slices"
	"strings"

	"function-gke/internal/gke"
	"function-gke/internal/life"
	"function-gke/internal/rules"
)

// propose is the handler for a resource whose ranges may still move. It lists what that must reserve, and
// refuses what is wrong whatever the fleet holds. The reservation then ends in complete.
func (p *Planner) propose(d *draft, around rules.Surroundings) {
	refusals := len(d.Refusals)
	d.waitToOwnZones()
	d.reservation = reservation{purpose: toCreate, record: d.Record, spec: d.Spec, demands: p.findDemands(d)}
	for _, field := range rules.Run(rules.Checks, around, p.candidate(d)) {
		d.Choose(field.Slot(), true)
	}
	// A NodePool without a range of its own is patched only once there is something to add, or may be.
	if d.Chosen != "" || len(d.zones) > 0 || d.Awaits(life.ForCluster) {
		d.IsPatched = true
	}
	if len(d.reservation.demands) > 0 || len(d.Refusals) > refusals {
		d.wantsRanges = true
	}
	d.waitForBlanking()
}

func (p *Planner) findDemands(d *draft) []demand {
	if !d.HasRanges {
		return nil
	}
	if !d.Spec.MayCreate() {
		d.Note("its management policies lack Create")
		return nil
	}
	a := p.newAsker(d.Subject, &d.Report, d.Spec)
	if a.checkSecondaryNames() {
		for _, slot := range d.Spec.Slots() {
			a.ask(slot)
		}
	}
	for _, slot := range a.omitted {
		d.PutRange(slot, "")
	}
	// A cluster with a range to reserve waits for its references anyway, but any other would bind with all of its zones.
	if d.hasUnsureZones && len(a.demands) == 0 && a.willAwaitTarget() {
		a.Wait(life.ForUnseen, "")
	}
	return a.demands
}

// uncontestedState returns the state of a resource whose fate no other range can change, or "" if it must reserve.
func (d *draft) uncontestedState() gke.State {
	hasRanges := len(d.reservation.demands) > 0
	switch {
	case d.IsRefused(), d.StopsAt(gke.Blocked, hasRanges):
		return gke.Blocked
	case hasRanges:
		return ""
	case d.StopsAt(gke.Proposed, hasRanges):
		return gke.Proposed
	}
	return gke.Bound
}

// complete gives a resource that isn't bound its state, and a range for each demand if it has any.
func (p *Planner) complete(d *draft, state gke.State, ranges []netip.Prefix) {
	d.State = state
	for i, prefix := range ranges {
		if dm := d.reservation.demands[i]; !dm.IsPin() {
			d.putDrawn(dm, prefix)
		}
	}
	if state == gke.Blocked {
		d.giveUpDraws()
	}
	if state == gke.Blocked && ranges == nil && !d.Awaits(life.ForCluster) && !d.Awaits(life.ForOwnership) {
		return
	}
	if len(d.zones) > 0 {
		d.PutZones(d.zones)
		d.Choose(gke.Zones.Slot(), true)
		isNews := d.Live == nil || !slices.Equal(d.zones, d.Live.SpecTexts(gke.Zones))
		d.Change(isNews, "set %s to %s", d.Spec.FullPath(gke.ForProvider, gke.Zones), strings.Join(d.zones, ", "))
	}
	if state == gke.Blocked {
		return // It only shows what it would get.
	}
	if d.Phase == life.Yielding {
		d.giveUpLeftovers()
	}
	d.HeldIn = p.networkViaSiblings(d)
}

func (d *draft) putDrawn(dm demand, prefix netip.Prefix) {
	d.PutRange(dm.slot, prefix.String())
	d.Choose(dm.slot, true)
	d.Change(false, "set %s to %s, from %s", d.Spec.FullSlotPath(dm.slot), prefix, dm.poolPath)
}

// giveUpDraws is for a resource that is now Blocked. The ranges that it no longer shows aren't among its
// choices, so if they stayed in its spec, a step that repeats the spec would make pins of them.
func (d *draft) giveUpDraws() {
	for _, field := range d.drawsLeftOut() {
		d.Remove(gke.ForProvider, field)
	}
}

// drawsLeftOut lists the live object's drawn ranges that the write lacks so far.
func (d *draft) drawsLeftOut() []gke.Field {
	if d.Live == nil {
		return nil
	}
	return slices.DeleteFunc(d.Live.ChosenFields(), func(field gke.Field) bool {
		holdsRanges := field == gke.SecondaryRanges || d.Spec.Kind.Fields[field].Type == gke.Text
		return !holdsRanges || d.Spec.Has(gke.ForProvider, field)
	})
}

// waitForBlanking keeps a range that nothing reserves from reaching a provider, as it could after a restore.
func (d *draft) waitForBlanking() {
	if !d.For.Caller.Reconciles || d.Phase == life.Yielding {
		return
	}
	for _, field := range d.drawsLeftOut() {
		isDrawnAgain := slices.ContainsFunc(d.reservation.demands, func(dm demand) bool { return dm.slot.Field == field && !dm.IsPin() })
		if !isDrawnAgain && d.Live.FieldLingers(gke.ForProvider, field) {
			d.Wait(life.ForBlanking, "waiting to give up what was chosen for %s", d.Live.FullPath(gke.ForProvider, field))
		}
	}
}

// giveUpLeftovers removes a Yielding resource's choices. One that needs another write stays in the annotation allocated, or the next reconcile would take it for another writer's.
func (d *draft) giveUpLeftovers() {
	for _, field := range d.Leftovers() {
		// The author's value replaces a choice, but the author's zones only join the chosen ones.
		if field == gke.Zones || !d.Spec.Has(gke.ForProvider, field) {
			isGone := d.Remove(gke.ForProvider, field)
			d.Choose(field.Slot(), !isGone)
		}
	}
}

// networkViaSiblings names the network that the composite's other resources lead a draft to. An edit of
// theirs can land without this one's write, and would then leave no trace of where its ranges were checked.
func (p *Planner) networkViaSiblings(d *draft) []gke.Name {
	isOwn := func(role gke.Role) bool { return len(p.ledger.OwnTargets(d.Record, role)) > 0 }
	switch {
	case !d.CanWait(), d.Record.LinkTo(gke.Network).Value != "", len(d.Spec.Ranges()) == 0:
		return nil
	case slices.ContainsFunc([]gke.Role{gke.Network, gke.Subnetwork, gke.Cluster}, isOwn):
		return []gke.Name{p.ledger.NetworkOf(d.Record).InGCP()}
	}
	return nil
}
