package plan

import (
	"net/netip"
	"slices"
	"time"

	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// patience is how long a proposal waits for a younger one to move.
const patience = 30 * time.Second

// decide is the stage that reserves ranges. The members draw in turn.
func (p planner) decide(from []draft) []draft {
	drafts := each(from, p.writeIfUncontested)
	if !slices.ContainsFunc(drafts, func(d draft) bool { return d.state == "" || d.edit != nil }) {
		return drafts
	}
	turn := turn{planner: p, taken: p.ledger.Taken(), siblings: map[*fleet.Holder]draft{}}
	for _, d := range drafts {
		turn.add(d)
	}
	for i, d := range drafts {
		if d.edit != nil && d.edit.isMove {
			drafts[i] = turn.takeMove(d)
		}
	}
	// Automatic ranges keep off the pins of those that draw later.
	turn.taken.Add(slices.Concat(each(drafts, turn.pinsToKeepClear)...))
	for i, d := range drafts {
		if d.edit != nil && !d.edit.isMove {
			drafts[i] = turn.takeGrowth(d)
		}
	}
	for i, d := range drafts {
		if d.state == "" {
			drafts[i] = turn.take(d)
			turn.add(drafts[i])
		}
	}
	return drafts
}

// hold stands in for decide while the fleet is unknown, as even a response that
// asks for it may be applied.
func (p planner) hold(from draft) draft {
	if from.edit != nil {
		return p.holdEdit(from)
	}
	if written := p.writeIfUncontested(from); written.state != "" && (!from.isUndecided || from.state != "") {
		return written
	}
	d := from.next()
	d.say(progress, ReasonProposed, "paused until the fleet has been read")
	if proposal := p.proposal(*d); proposal != nil {
		return p.write(*d, gke.Proposed, proposal)
	}
	return p.write(*d, gke.Blocked, nil)
}

// writeIfUncontested writes a member whose fate no other range can change.
func (p planner) writeIfUncontested(d draft) draft {
	switch {
	case d.state != "":
	case d.isRefused() || d.isUndecided || d.isWaiting && len(d.demands) > 0 || d.awaitsCluster && len(d.demands) == 0:
		return p.write(d, gke.Blocked, nil)
	case len(d.demands) == 0 && len(d.leftovers) > 0:
		return p.write(d, gke.Proposed, nil)
	case len(d.demands) == 0:
		return p.write(d, gke.Bound, nil)
	}
	return d
}

// A turn is what the next member to draw is up against.
type turn struct {
	planner
	taken    *fleet.Taken
	siblings map[*fleet.Holder]draft
}

// add takes what is about to be written for a member. What its object holds
// stays taken, as the write may fail.
func (t turn) add(d draft) {
	if t.siblings[t.ledger.HolderOf(d.record)] = d; d.state != "" {
		t.taken.Add(t.ledger.HoldingsOf(d.record, d.desired))
	}
}

// pinsToKeepClear leaves out a Blocked member that has no room whatever its
// siblings draw. Its pins must not starve them.
func (t turn) pinsToKeepClear(d draft) []*fleet.Holding {
	switch {
	case d.edit != nil && !d.edit.isMove:
		d = d.asProposal(d.edit.demands)
	case d.state != "" || d.isIn(gke.Blocked) && reserve.Decide(t.contestOf(d).Situation).Action == reserve.Block:
		return nil
	}
	var pins []*fleet.Holding
	for _, dm := range d.demands {
		if dm.IsPin() {
			pin := t.pinOf(d, dm)
			pin.Avoided = true
			pins = append(pins, pin)
		}
	}
	return pins
}

var stateAfter = map[reserve.Action]gke.State{reserve.Propose: gke.Proposed, reserve.Repeat: gke.Proposed, reserve.Bind: gke.Bound, reserve.Block: gke.Blocked}

func (t turn) take(d draft) draft {
	c := t.contestOf(d)
	decision := reserve.Decide(c.Situation)
	return t.write(t.explain(d, c, decision), stateAfter[decision.Action], decision.Ranges)
}

// hasWaitedOut reports whether the composite's condition has long said just what it
// would say now. Crossplane moves its last transition with every change, so time
// spent as a fresh proposal doesn't count. In a slow burst every contender would move.
func (p planner) hasWaitedOut(now Condition) bool {
	since := p.Composite.ConditionSince
	return !now.True && now == p.Composite.Condition && !since.IsZero() && p.Now.Sub(since) >= patience
}

// proposal returns the live range for each demand, or nil if the member isn't
// Proposed, or its network, pins or sizes have changed since.
func (p planner) proposal(d draft) []netip.Prefix {
	if !d.isIn(gke.Proposed) || p.hasLeft(d.live, p.ledger.NetworkOf(d.record)) {
		return nil
	}
	live := *d.live
	live.Namespace = d.record.Namespace
	if !d.record.SpellsSameNetwork(&live) || d.record.ProviderConfig() != live.ProviderConfig() ||
		d.record.SpecText(gke.Location) != live.SpecText(gke.Location) || slices.ContainsFunc(live.Ranges(), d.hasGivenUp) {
		return nil
	}

	proposal := make([]netip.Prefix, len(d.demands))
	for i, dm := range d.demands {
		prefix, err := ipam.Parse(live.SpecSlotText(dm.slot))
		fits := prefix == dm.Pin
		if !dm.IsPin() {
			// A proposal outlives an edit of its pool, but may not keep another network's range.
			isOurs := dm.Pool.Contains(prefix) || live.WasChosen(live.SlotPath(dm.slot)) && len(p.Pools(dm.use)) == 1
			fits = prefix.Bits() == dm.Size && isOurs && !slices.ContainsFunc(d.kept, prefix.Overlaps)
		}
		if err != nil || !fits || slices.ContainsFunc(proposal[:i], prefix.Overlaps) {
			return nil
		}
		proposal[i] = prefix
	}
	return proposal
}

// hasGivenUp reports whether a live range is no longer asked for.
func (d draft) hasGivenUp(r gke.Range) bool {
	isDemanded := slices.ContainsFunc(d.demands, func(dm demand) bool { return dm.slot == r.Slot })
	return r.Section == gke.ForProvider && !isDemanded && d.desired.SpecSlotText(r.Slot) == "" && !d.live.IsSetByOthers(r.Slot.Field)
}
