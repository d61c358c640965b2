package plan

import (
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"time"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/reserve"
)

// patience is how long a proposal waits for a younger one to move.
const patience = 30 * time.Second

// decide writes each member that isn't final.
func (p *planner) decide() {
	open := p.writeTheUncontested()
	if len(open) == 0 {
		return
	}
	holders := p.holders()
	for _, m := range open {
		p.reserve(m, holders)
		holders = withWrite(holders, m)
	}
}

// hold writes what is safe while the fleet is unknown, as even a response that
// asks for it may be applied.
func (p *planner) hold() {
	for _, m := range p.writeTheUncontested() {
		m.reason, m.progress = ReasonProposed, "paused until the fleet has been read"
		if proposal := m.proposal(); proposal != nil {
			p.write(m, gke.Proposed, proposal)
		} else {
			p.write(m, gke.Blocked, nil)
		}
	}
}

// writeTheUncontested writes the members whose fate the fleet can't change, and
// returns the others.
func (p *planner) writeTheUncontested() []*member {
	var open []*member
	for _, m := range p.members {
		switch {
		case m.state != "":
		case len(m.problems) > 0:
			p.write(m, gke.Blocked, nil)
		case len(m.demands) == 0:
			p.write(m, gke.Bound, nil)
		default:
			open = append(open, m)
		}
	}
	return open
}

func (p *planner) reserve(m *member, holders []holder) {
	situation := reserve.Situation{
		Demands:    m.bareDemands(),
		Proposal:   m.proposal(),
		Unresolved: p.index.NetworkOf(m.located).Unresolved != "",
		Immediate:  p.isImmediate(m),
	}
	switch {
	case situation.Proposal != nil:
		situation.Stage = reserve.Proposed
		// A twin may be the cache's memory of a deleted proposal, whose ranges have
		// gone to others. Binding would create it, so it is proposed again first.
		situation.Seen = !m.isTwin && p.others.Shows(m.stored)
	case m.stored != nil && m.stored.State() == gke.Blocked:
		situation.Stage = reserve.Blocked
	}
	against := p.claimsAgainst(m, situation.Proposal, holders)
	situation.Holdings = against.list

	decision := reserve.Decide(situation)
	if len(decision.Awaited) > 0 && p.hasWaitedOut(m, p.describeWait(m, against, decision)) {
		situation.WaitedOut = true
		decision = reserve.Decide(situation)
	}

	p.explain(m, against, decision)
	switch decision.Action {
	case reserve.Block:
		p.write(m, gke.Blocked, nil)
	case reserve.Bind:
		p.write(m, gke.Bound, decision.Ranges)
	case reserve.Propose, reserve.Repeat:
		p.write(m, gke.Proposed, decision.Ranges)
	}
}

// hasWaitedOut goes by the condition's last transition, which Crossplane moves
// whenever the message changes. Time that the message shows to have been spent
// on something else doesn't count: in a slow burst every contender would move.
func (p *planner) hasWaitedOut(m *member, wait string) bool {
	condition, since := p.Composite.Condition, p.Composite.ConditionSince
	if condition.True || since.IsZero() || p.Now.Sub(since) < patience {
		return false
	}
	heading := m.String() + ": "
	return strings.Contains(condition.Message, heading+wait) || !strings.Contains(condition.Message, heading)
}

// proposal returns the stored range for each demand, or nil if the member isn't
// Proposed, or its network, pins or sizes have changed since.
func (m *member) proposal() []netip.Prefix {
	stored := m.stored
	if stored == nil || stored.State() != gke.Proposed {
		return nil
	}
	placed := *stored
	placed.Namespace = m.located.Namespace
	if !m.located.SpellsSameNetwork(&placed) || m.located.ProviderConfig() != placed.ProviderConfig() ||
		m.located.SpecText(gke.Location) != stored.SpecText(gke.Location) || slices.ContainsFunc(stored.Ranges(), m.hasGivenUp) {
		return nil
	}

	proposal := make([]netip.Prefix, len(m.demands))
	for i, d := range m.demands {
		prefix, err := ipam.Parse(stored.SpecSlotText(d.slot))
		fits := prefix == d.Pin
		if !d.IsPin() {
			fits = prefix.Bits() == d.Size && (stored.WasChosen(stored.SlotPath(d.slot)) || d.Pool.Contains(prefix))
		}
		if err != nil || !fits || slices.ContainsFunc(proposal[:i], prefix.Overlaps) {
			return nil
		}
		proposal[i] = prefix
	}
	return proposal
}

// hasGivenUp reports whether a stored range is no longer asked for.
func (m *member) hasGivenUp(r gke.Range) bool {
	isDemanded := slices.ContainsFunc(m.demands, func(d demand) bool { return d.slot == r.Slot })
	return r.Section == gke.ForProvider && !isDemanded && m.desired.SpecSlotText(r.Slot) == "" && !m.stored.IsSetByOthers(r.Slot.Field)
}

// write completes a member that isn't final. ranges has one for each demand.
func (p *planner) write(m *member, state gke.State, ranges []netip.Prefix) {
	m.state = state
	resource := m.desired
	if !resource.Kind.Patched() && m.stored == nil && state == gke.Bound {
		return
	}

	var chosen []string
	for i, prefix := range ranges {
		if d := m.demands[i]; !d.IsPin() {
			resource.Fill(d.slot, prefix.String())
			chosen = append(chosen, resource.SlotPath(d.slot))
			m.changed("set %s to %s, from pools.%s", m.path(d.slot), prefix, d.use)
		}
	}
	if state == gke.Blocked {
		resource.FillRequiredSlots()
	} else if len(m.zones) > 0 {
		resource.SetTexts(gke.ForProvider, gke.Zones, m.zones)
		chosen = append(chosen, resource.Kind.PathOf(gke.Zones))
		m.changed("set %s to %s", resource.FullPath(gke.ForProvider, gke.Zones), strings.Join(m.zones, ", "))
		if m.stored == nil || !slices.Equal(m.zones, m.stored.SpecTexts(gke.Zones)) {
			m.announce(ReasonPatched, m.changes[len(m.changes)-1])
		}
	}
	resource.SetChosen(chosen)
	resource.SetState(state)

	// Without a version, a stale reconcile could move a range that is bound by now.
	// Immediate output is applied as it is, by tools that would stumble over "1".
	switch {
	case m.stored != nil:
		resource.RequireVersion(m.stored.ResourceVersion)
	case state != gke.Bound || p.Input.Reservation == v1beta1.ReservationConfirmed && (m.isChanged() || m.isImport()):
		resource.RequireNew()
	}
}

// isImport reports whether a new member may well be in Kubernetes already, with
// ranges that a write without them would remove.
func (m *member) isImport() bool {
	return m.desired.Name != "" && !m.desired.MayCreate()
}

func (m *member) isChanged() bool {
	return !reflect.DeepEqual(m.desired.Object(), m.authored.Object())
}
