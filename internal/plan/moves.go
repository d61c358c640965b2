package plan

import (
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// mayMove reports whether an edit could carry the member's bound ranges into
// another network. Once there is a status, the provider refuses that itself.
func (m member) mayMove() bool {
	live := m.live
	if !m.isFinal() || !live.Kind.Patched() || !live.MayCreate() || live.HasStatus() || len(live.Ranges()) == 0 {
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
	isLed := d.record.LinkTo(gke.Network).Value == "" && len(p.ownTargets(d.record, gke.Network))+len(p.ownTargets(d.record, gke.Subnetwork)) > 0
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
		d.edit, d.wantsRanges = &edit{resource: edited, record: d.moved, demands: d.boundDemands()}, true
	} else {
		d.warn("its network or project has changed, but its ranges were bound for the old one, which stays. %s", d.howToMove())
	}
	d.desired.RepeatNetwork(d.live)
}

func (m member) howToMove() string {
	return "Set it back. Only if it doesn't exist in GCP, delete " + m.live.String() + " instead, and Crossplane makes it anew"
}
