package audit

import (
	"cmp"
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// privateBlocks are the private ranges that teams plan with.
var privateBlocks = ipam.Pool{
	netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("192.168.0.0/16"), netip.MustParsePrefix("100.64.0.0/10"),
}

// notes say where a new pool could go, and which routes the input leaves out.
func (a adopter) notes() (notes []string) {
	// What may be in any network keeps off the ranges of all.
	free := a.taken.Free(fleet.Network{}, privateBlocks).Without(ipam.Docker)
	if slices.ContainsFunc(a.everyNetwork(), func(s *section) bool { return a.taken.IsAutoMode(s.network) }) {
		free = free.Without(ipam.AutoMode)
	}
	for _, use := range gke.PoolUses {
		for _, pool := range a.Pools(use) {
			for _, cidrs := range pool.ByRegion() {
				free = free.Without(cidrs...)
			}
		}
	}
	const blocksShown = 5
	free = slices.SortedStableFunc(slices.Values(free), func(x, y netip.Prefix) int { return x.Bits() - y.Bits() })
	notes = append(notes, "The largest private blocks that are free in every network, and in no pool: "+cmp.Or(free[:min(len(free), blocksShown)].String(), "none")+".")
	for _, route := range a.describeOutsiders(a.summaries(), nil) {
		notes = append(notes, route.asSummary())
	}
	return notes
}
