package audit

import (
	"fmt"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// An outsider is a range or a route that only gcloud or a refusal shows, and its network as the input spells it.
type outsider struct {
	Party
	network string
}

// outsiders keeps the allocations that belong on a reserved list. A route to a known range doesn't: it would outlive that range there.
func (a auditor) outsiders(allocations []*fleet.Allocation) []*fleet.Allocation {
	return slices.DeleteFunc(slices.Clone(allocations), func(allocation *fleet.Allocation) bool {
		return inCrossplane(allocation) || a.taken.LeadsToKnownRange(allocation.Holding)
	})
}

// describeOutsiders keeps those that were asked for. A peer's are as much in the way as a network's own.
func (a auditor) describeOutsiders(allocations []*fleet.Allocation, shown []*section) (described []outsider) {
	for _, allocation := range allocations {
		bearsOn := func(s *section) bool { return a.Ledger.Spaces().Collide(s.network, allocation.Network) }
		if a.isAsked(allocation.Prefix) && (a.Network == "" || slices.ContainsFunc(shown, bearsOn)) {
			described = append(described, a.describeOutsider(allocation))
		}
	}
	return described
}

func (a auditor) describeOutsider(allocation *fleet.Allocation) outsider {
	return outsider{a.party(allocation), a.sections.of(allocation.Network).spelled()}
}

// origin says where an entry of a reserved list is from.
func (o outsider) origin() string {
	where := fmt.Sprintf("%s in %s", o.Holder, words.Word(o.Network))
	switch gke.Use(o.Use) {
	case gke.Refused:
		return "refused to " + where
	case gke.Routed, gke.Subnet:
		return where
	default:
		return o.Use + " of " + where
	}
}

func (o outsider) asSummary() string {
	return fmt.Sprintf("%s is only a summary, so it isn't reserved: %s. Reserve the parts of it that are in use.", o.CIDR, o.origin())
}
