package audit

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// An Address is what the report was narrowed to, and where the input has it.
type Address struct {
	CIDR netip.Prefix `json:"cidr"`
	Held bool         `json:"held"`
	// Pools and Reserved have the input's CIDRs that overlap it.
	Pools    []Listed `json:"pools"`
	Reserved []Listed `json:"reserved"`
	// Summaries has the routes over it that only stand for an address plan.
	Summaries []Party `json:"summaries"`

	// network is the one that was asked about, if any.
	network string
}

// A Listed is a CIDR, and its field in the input.
type Listed struct {
	Field string       `json:"field"`
	CIDR  netip.Prefix `json:"cidr"`
}

// withPeers adds the networks that may share addresses with those chosen. An
// address that one of them holds must not look free.
func (a auditor) withPeers(chosen []*section) []*section {
	if a.Network == "" {
		return chosen
	}
	all, _ := a.sections.choose("")
	return slices.DeleteFunc(all, func(s *section) bool {
		return !slices.ContainsFunc(chosen, func(c *section) bool { return a.Ledger.Spaces().Collide(c.network, s.network) })
	})
}

// narrow keeps the ranges and pools that overlap an address, and what is said of their holders.
func (a auditor) narrow(shown []*section) (narrowed []*section) {
	for _, s := range shown {
		s.Ranges = slices.DeleteFunc(s.Ranges, func(r Range) bool { return !a.isAsked(r.CIDR) })
		s.Pools = slices.DeleteFunc(s.Pools, func(p Pool) bool { return !a.isAsked(p.CIDRs...) })
		holders := map[*fleet.Holder]bool{}
		for _, r := range s.Ranges {
			for _, h := range append(slices.Clip(r.SharedWith), r.Holder) {
				holders[h.of] = true
			}
		}
		s.Findings = slices.DeleteFunc(s.Findings, func(f Finding) bool { return !holders[f.Holder.of] })
		s.RoomInUse = slices.DeleteFunc(s.RoomInUse, func(u Usage) bool { return !holders[u.Holder.of] })
		s.Unresolved = slices.DeleteFunc(s.Unresolved, func(u Unresolved) bool { return !holders[u.Holder.of] })
		s.clusters = slices.DeleteFunc(s.clusters, func(h *fleet.Holder) bool { return !holders[h] })
		if len(s.Ranges) > 0 {
			narrowed = append(narrowed, s)
		}
	}
	return narrowed
}

func (a auditor) isAsked(cidrs ...netip.Prefix) bool {
	return !a.Address.IsValid() || slices.ContainsFunc(cidrs, a.Address.Overlaps)
}

// locate looks in the whole input, as an address that nobody holds is in no one network.
func (a auditor) locate(isHeld bool, summaries []outsider) *Address {
	found := &Address{CIDR: a.Address, Held: isHeld, Pools: []Listed{}, Reserved: []Listed{}, Summaries: []Party{}, network: a.Network}
	for _, route := range summaries {
		found.Summaries = append(found.Summaries, route.Party)
	}
	list := func(into *[]Listed, field string, cidrs []netip.Prefix) {
		for _, cidr := range cidrs {
			if cidr.Overlaps(a.Address) {
				*into = append(*into, Listed{field, cidr})
			}
		}
	}
	for _, use := range gke.PoolUses {
		for _, pool := range a.Pools(use) {
			for region, cidrs := range pool.ByRegion() {
				field := pool.Path
				if region != "" {
					field += ".regions." + words.Word(region)
				}
				list(&found.Pools, field, cidrs)
			}
		}
	}
	for field, cidrs := range a.ReservedLists() {
		list(&found.Reserved, field, cidrs)
	}
	return found
}

// String says what the ranges can't: that nobody holds it, and where it lies.
func (a Address) String() string {
	spelled, verb := a.CIDR.String(), "lies in"
	if a.CIDR.IsSingleIP() {
		spelled = a.CIDR.Addr().String()
	}
	var places []string
	for _, listed := range slices.Concat(a.Pools, a.Reserved) {
		if places = append(places, fmt.Sprintf("%s (%s)", listed.Field, listed.CIDR)); !ipam.Contains(listed.CIDR, a.CIDR) {
			verb = "overlaps"
		}
	}
	var sentences []string
	if !a.Held {
		if a.network != "" {
			spelled += " in the network " + words.Word(a.network) + " or its peers"
		}
		sentences, spelled = []string{"Nobody holds " + spelled + "."}, "It"
	}
	const mostShown = 10
	switch {
	case len(places) > 0:
		sentences = append(sentences, fmt.Sprintf("%s %s %s.", spelled, verb, words.List(places, mostShown, ", ")))
	case ipam.IsSharedServices(a.CIDR):
		sentences = append(sentences, spelled+" lies in the range that GKE gives the Services of every cluster.")
	default:
		sentences = append(sentences, spelled+" lies in no pool.")
	}
	var routes []string
	for _, route := range a.Summaries {
		routes = append(routes, fmt.Sprintf("%s (%s in %s)", route.CIDR, route.Holder, words.Word(route.Network)))
	}
	if len(routes) > 0 {
		sentences = append(sentences, "It is under the summary route "+words.List(routes, mostShown, ", ")+", which no draw avoids.")
	}
	return strings.Join(sentences, " ")
}
