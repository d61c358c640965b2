package plan

import (
	"net/netip"
	"slices"
	"time"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
)

// patience is how long a proposal waits for a younger one to move.
const patience = 30 * time.Second

// An outcome is a written draft, and what the metrics want to know of its draw.
type outcome struct {
	draft
	allocated []gke.Use
	poolUse   map[gke.Use]float64
}

// decide is the stage that reserves ranges. The members draw in turn.
func (p planner) decide(drafts []draft) []outcome {
	outcomes := each(drafts, p.writeIfUncontested)
	if !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.state == "" }) {
		return outcomes
	}
	turn := turn{planner: p, drawing: p.ledger.NewDrawing(), members: map[*fleet.Holder]member{}, decided: map[*fleet.Holder]bool{}}
	for _, o := range outcomes {
		turn.members[p.ledger.HolderOf(o.record)] = o.member
		if o.state != "" {
			turn.add(o.draft, nil)
		}
	}

	// Automatic ranges keep off the pins of those that draw later.
	pins := each(outcomes, turn.pinsToKeepClear)
	for _, own := range pins {
		turn.drawing.Add(own)
	}
	for i, o := range outcomes {
		if o.state == "" {
			outcomes[i] = turn.take(o.draft)
			turn.add(outcomes[i].draft, pins[i])
		}
	}
	return outcomes
}

// hold stands in for decide while the fleet is unknown, as even a response that
// asks for it may be applied.
func (p planner) hold(drafts []draft) []outcome {
	return each(drafts, func(from draft) outcome {
		if o := p.writeIfUncontested(from); o.state != "" {
			return o
		}
		d := from.next()
		d.say(progress, ReasonProposed, "paused until the fleet has been read")
		if proposal := d.proposal(); proposal != nil {
			return outcome{draft: p.write(*d, gke.Proposed, proposal)}
		}
		return outcome{draft: p.write(*d, gke.Blocked, nil)}
	})
}

// writeIfUncontested writes a member whose fate no other range can change.
func (p planner) writeIfUncontested(d draft) outcome {
	switch {
	case d.state != "":
	case d.isRefused() || d.isWaiting && len(d.demands) > 0:
		d = p.write(d, gke.Blocked, nil)
	case len(d.demands) == 0:
		d = p.write(d, gke.Bound, nil)
	}
	return outcome{draft: d}
}

// A turn is what the next member to draw is up against.
type turn struct {
	planner
	drawing *fleet.Drawing
	members map[*fleet.Holder]member
	decided map[*fleet.Holder]bool
}

// add takes what is about to be written for a member, in place of its pins. What
// its object holds stays taken, as the write may fail.
func (t turn) add(d draft, pins []*fleet.Holding) {
	t.decided[t.ledger.HolderOf(d.record)] = true
	t.drawing.Replace(pins, t.ledger.HoldingsOf(d.record, d.desired))
}

// pinsToKeepClear leaves out a Blocked member that has no room whatever its
// siblings draw. Its pins must not starve them.
func (t turn) pinsToKeepClear(o outcome) []*fleet.Holding {
	if o.state != "" || o.isIn(gke.Blocked) && reserve.Decide(t.contestOf(o.draft).Situation).Action == reserve.Block {
		return nil
	}
	var pins []*fleet.Holding
	for _, dm := range o.demands {
		if dm.IsPin() {
			pin := t.pinOf(o.draft, dm)
			pin.State, pin.Avoided = gke.Proposed, true
			pins = append(pins, pin)
		}
	}
	return pins
}

func (t turn) take(d draft) outcome {
	c := t.contestOf(d)
	decision := reserve.Decide(c.Situation)
	state := map[reserve.Action]gke.State{reserve.Propose: gke.Proposed, reserve.Repeat: gke.Proposed, reserve.Bind: gke.Bound, reserve.Block: gke.Blocked}[decision.Action]

	o := outcome{poolUse: map[gke.Use]float64{}}
	for i, dm := range d.demands {
		if !dm.IsPin() {
			o.poolUse[dm.use] = dm.Pool.Used(c.Demands[i].Free.Without(decision.Ranges...))
		}
		if !dm.IsPin() && state == gke.Bound {
			o.allocated = append(o.allocated, dm.use)
		}
	}
	o.draft = t.write(t.explain(d, c, decision), state, decision.Ranges)
	return o
}

// hasWaitedOut goes by the condition's last transition, which Crossplane moves
// whenever the condition changes. Time spent as a fresh proposal doesn't count:
// in a slow burst every contender would move.
func (p planner) hasWaitedOut() bool {
	condition, since := p.Composite.Condition, p.Composite.ConditionSince
	return !condition.True && condition.Reason != ReasonProposed && !since.IsZero() && p.Now.Sub(since) >= patience
}

// proposal returns the live range for each demand, or nil if the member isn't
// Proposed, or its network, pins or sizes have changed since.
func (d draft) proposal() []netip.Prefix {
	if !d.isIn(gke.Proposed) {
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
			fits = prefix.Bits() == dm.Size && (live.WasChosen(live.SlotPath(dm.slot)) || dm.Pool.Contains(prefix))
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
