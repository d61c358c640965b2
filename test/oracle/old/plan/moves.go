package plan

import (
	"slices"

	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// mayMove reports whether an edit could carry the member's bound ranges into
// another network. Once there is a status, the provider refuses that itself.
func (m member) mayMove() bool {
	live := m.live
	if !m.isFinal() || !m.isPatched || !live.MayCreate() || live.HasStatus() || len(live.Ranges()) == 0 {
		return false
	}
	// A sketch of an observed resource says nothing of its network.
	return live.IsApplied() || live.HasChosen() || live.LinkTo(gke.Network).IsSet()
}

// canReserveAgain reports whether a bound member's ranges can be checked in a new network.
func (p planner) canReserveAgain(m member) bool {
	return m.mayMove() && !p.isImmediate(m) && !m.isAnonymous() && !m.isForeign && !m.live.Deleting && m.imported == nil
}

// mayReopen reports whether a bound member can be paused again.
func (p planner) mayReopen(m member) bool { return p.canReserveAgain(m) && !m.live.IsTouched() }

// placed returns the record of a member in the network that it is about to be in.
func (p planner) placed(d draft) *fleet.Record {
	switch {
	case d.live == nil:
		return p.recordOf(d, d.desired)
	case !d.isFinal() || p.mayReopen(d.member):
		return p.recordOf(d, d.desired.AsApplied(d.live))
	case d.live.Kind.Role == gke.Network && !d.live.HasStatus():
		renamed := d.desired.AsApplied(d.live)
		renamed.RepeatExternalName(d.live)
		return p.recordOf(d, renamed)
	case p.inGCP[d.name].assumed != "" && d.desired.AsApplied(d.live).SpellsSameNetwork(d.live):
		return p.recordOf(d, d.live) // It grows where it is.
	}
	return p.liveRecord(d)
}

// liveRecord assumes no project, as GCP is read only for where a member is going.
func (p planner) liveRecord(d draft) *fleet.Record { return p.recordOf(d, d.live).Assuming("") }

func (p planner) recordOf(d draft, r *gke.Resource) *fleet.Record {
	return fleet.NewDesired(p.inComposite(r, d.desired, d.live), d.object).Assuming(p.inGCP[d.name].assumed)
}

// findMoves is the stage that finds the bound members whose network changes. One
// that no provider has touched is proposed anew. before has no Desired records.
func (p planner) findMoves(from []draft, before *fleet.Ledger) []draft {
	if !slices.ContainsFunc(from, draft.mayMove) {
		return from
	}
	drafts := slices.Clone(from)
	old := each(drafts, func(d draft) *fleet.Record {
		if d.live == nil {
			return d.record
		}
		return p.liveRecord(d)
	})
	before = before.With(old...)
	for i, d := range drafts {
		if !d.mayMove() {
			continue
		}
		edited := p.recordOf(d, d.desired.AsApplied(d.live))
		was, is := before.NetworkOf(old[i]), p.ledger.NetworkOf(edited)
		relation := p.Spaces.Relate(was, is)
		isEdited := !edited.SpellsSameNetwork(old[i].Resource) && relation != fleet.Same && !p.onlyGainsProject(old[i], edited)
		// The composite's own Network may be what has changed.
		isLedAway := was.InGCP().Name != "" && relation == fleet.Different || p.hasLeft(d.live, is)
		switch {
		case p.mayReopen(d.member):
			drafts[i].isReopened = isEdited || isLedAway
		case isEdited:
			drafts[i].moved = edited
		}
	}
	return drafts
}

// onlyGainsProject reports whether an edit can't make an overlap, as ranges that
// were drawn without a project avoided that network's name in every project.
func (p planner) onlyGainsProject(old, edited *fleet.Record) bool {
	if p.Input.GCP.Read {
		return false // GCP was read in one project only.
	}
	if !old.LinkTo(gke.Network).IsSet() && old.LinkTo(gke.Subnetwork).Value != "" {
		return false // That name may be another subnetwork's there, in another network.
	}
	without := edited.Copy()
	without.DropFromSpec(gke.Project)
	return without.SpellsSameNetwork(old.Resource) && !slices.ContainsFunc(old.Ranges(), func(r gke.Range) bool {
		return !old.WasChosen(old.SlotPath(r.Slot)) && !r.IsSharedServices()
	})
}

// hasLeft reports whether a network is none of those that live's ranges were checked in.
func (p planner) hasLeft(live *gke.Resource, network fleet.Network) bool {
	checked := live.HeldIn()
	return len(checked) > 0 && !slices.ContainsFunc(checked, func(name gke.Name) bool {
		return p.Spaces.Relate(fleet.NetworkNamed(name), network) != fleet.Different
	})
}

// noteNetwork records where the composite's own resources lead a member. An edit
// of theirs can land without the member's write, and would then leave no trace.
func (p planner) noteNetwork(d *draft) {
	d.desired.SetHeldIn()
	isLed := d.record.LinkTo(gke.Network).Value == "" && slices.ContainsFunc([]gke.Role{gke.Network, gke.Subnetwork, gke.Cluster}, func(role gke.Role) bool {
		return len(p.ownTargets(d.record, role)) > 0
	})
	if isLed && d.state != gke.Blocked && !p.isImmediate(d.member) && len(d.desired.Ranges()) > 0 {
		d.desired.SetHeldIn(p.ledger.NetworkOf(d.record).InGCP())
	}
}

// keepNetwork holds a move back until the ranges are known to be free in the new
// network. A new provider config passes, as it may be the only way to reach GCP.
func (p planner) keepNetwork(d *draft) {
	d.desired.SetHeldIn(d.live.HeldIn()...)
	if p.mayReopen(d.member) {
		p.noteNetwork(d)
	} else if d.mayMove() && p.hasLeft(d.live, p.ledger.NetworkOf(d.record)) {
		d.warn("its provider started on it just as its network changed, %s", unchecked)
	}
	if d.moved == nil {
		if d.mayMove() && d.live.IsTouched() && !d.live.SpecHas(gke.Project) && d.desired.SpecHas(gke.Project) && p.isConfirmed() {
			d.desired.SetHeldIn(append(d.live.HeldIn(), p.ledger.NetworkOf(d.record).InGCP())...) // A create may be under way there.
		}
		return
	}
	if p.canReserveAgain(d.member) {
		edited := d.desired.Copy()
		// A create may be under way in the old network.
		edited.SetHeldIn(append(d.live.HeldIn(), p.ledger.NetworkOf(d.record).InGCP(), p.ledger.NetworkOf(d.moved).InGCP())...)
		d.edit, d.wantsRanges = &edit{resource: edited, record: d.moved, demands: d.boundDemands(), isMove: true}, true
	} else {
		d.warn("its network or project has changed, but its ranges were bound for the old one, which stays. %s", d.howToMove())
	}
	d.desired.RepeatNetwork(d.live)
}

// boundDemands asks for the very ranges that the member is about to be written with.
func (d draft) boundDemands() []demand {
	var demands []demand
	for _, slot := range d.desired.Slots() {
		prefix, ok := ipam.ParseLoosely(d.desired.SpecSlotText(slot))
		// A pod range may be spelled twice.
		isRepeated := slices.ContainsFunc(demands, func(other demand) bool { return other.Pin.Overlaps(prefix) })
		if use := d.ruleFor(slot).Use; ok && !isRepeated && !(gke.Range{Prefix: prefix, Use: use, Slot: slot}).IsSharedServices() {
			demands = append(demands, demand{Demand: reserve.Demand{Pin: prefix, Strict: d.live.WasChosen(d.live.SlotPath(slot))}, slot: slot, use: use})
		}
	}
	return demands
}

// takeMove decides a member's move.
func (t turn) takeMove(from draft) draft {
	d := from.next()
	c, decision, _ := t.contestEdit(d, d.edit.demands)
	switch decision.Action {
	case reserve.Block:
		lost := decision.Conflicts[0].Demand
		d.warn("its network or project has changed, but there %s (%s) overlaps %s, so the old network stays. %s", d.path(d.edit.demands[lost].slot),
			d.edit.demands[lost].Pin, t.describeAll(c.holdingsIn(decision.Conflicts, lost)), d.howToMove())
	case reserve.Bind:
		d.desired = d.edit.resource.Copy()
		d.announceChange("moved to its new network, where its ranges are free")
		t.warnOfOtherPools(d)
	default:
		d.announce(d.edit.demands, decision.Ranges)
	}
	if decision.Action != reserve.Block {
		t.taken.Add(t.ledger.HoldingsOf(d.edit.record, d.edit.resource))
	}
	t.seal(d)
	return *d
}

// warnOfOtherPools is for a member that has moved, and has had to keep its ranges.
func (p planner) warnOfOtherPools(d *draft) {
	for _, dm := range d.edit.demands {
		if use := p.useOf(d.member, dm.slot); dm.Strict && slices.Contains(gke.PoolUses, use) {
			if pools, isSure := p.ledger.PoolsIn(p.ledger.NetworkOf(d.edit.record), use); isSure && len(p.Pools(use)) > 1 && !pools[0].In(p.regionOf(d.member)).Contains(dm.Pin) {
				d.warn("%s keeps %s, which isn't from %s, as its provider had started on it; to draw again, delete %s while GCP doesn't have it", d.path(dm.slot), dm.Pin, pools[0].Path, d.live)
			}
		}
	}
}

func (m member) howToMove() string {
	return "Set it back. Only if it doesn't exist in GCP, delete " + m.live.String() + " instead, and Crossplane makes it anew"
}
