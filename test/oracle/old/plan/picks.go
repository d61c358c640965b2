package plan

import (
	"net/netip"
	"slices"

	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// concludeAmongRivals keeps off the rivals' picks, so that a burst doesn't start with
// everyone on the same range. A pick may never be written, so it refuses no proposal.
func (p planner) concludeAmongRivals(drafts []draft) (result Result) {
	if p.Rivals == nil || !p.hasFleet {
		result, _ = p.conclude(drafts)
		return result
	}
	p.Rivals.Draw(func(others []Pick) []Pick {
		var decided []draft
		p.picks = others
		result, decided = p.conclude(drafts)
		if p.isShort = len(others) > 0 && slices.Contains(result.Refused, ReasonPoolExhausted); p.isShort {
			result, decided = p.conclude(drafts)
		}
		if result.Fatal {
			return nil
		}
		return slices.Concat(each(decided, p.picksOf)...)
	})
	return result
}

// picksOf leaves out the ranges that rivals can read in the fleet.
func (p planner) picksOf(d draft) (picks []Pick) {
	var shown []gke.Range
	if d.object != nil && p.ledger.Shows(d.object) {
		if shown = d.object.Ranges(); d.object.HasPending() {
			shown = slices.Concat(shown, d.object.Pending().Ranges())
		}
	}
	for _, dm := range d.demands {
		if dm.drawn.IsValid() && !slices.ContainsFunc(shown, func(r gke.Range) bool { return r.Prefix == dm.drawn }) {
			picks = append(picks, Pick{Network: p.ledger.NetworkOf(d.record), Prefix: dm.drawn})
		}
	}
	return picks
}

// pickedNear lists the picks that a member keeps off. One that binds at once has no
// second look, so it would rather be refused than take one.
func (p planner) pickedNear(m member) (picked []netip.Prefix) {
	if p.isShort && !p.isImmediate(m) {
		return nil
	}
	spaces, network := p.ledger.Spaces(), p.ledger.NetworkOf(m.record)
	for _, pick := range p.picks {
		if spaces.Relate(network, pick.Network) != fleet.Different {
			picked = append(picked, pick.Prefix)
		}
	}
	return picked
}
