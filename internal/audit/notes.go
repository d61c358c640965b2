package audit

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// privateBlocks are the private ranges that teams plan with.
var privateBlocks = ipam.Pool{
	netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("192.168.0.0/16"), netip.MustParsePrefix("100.64.0.0/10"),
}

// notes say where a new pool could go, and which routes the input leaves out.
func (a adopter) notes() []string {
	summaries := a.describeOutsiders(a.taken.Summaries(), nil)
	notes := []string{"The largest private blocks that are free in every network, and in no pool: " + a.describeFreeBlocks(summaries) + "."}
	for _, route := range summaries {
		note := route.asSummary()
		if a.isReserved(route.network, route.CIDR) {
			note = fmt.Sprintf("%s is only a summary, but this input reserves it: %s. Take that entry out to draw there.", route.CIDR, route.origin())
		}
		notes = append(notes, note)
	}
	return notes
}

// describeFreeBlocks puts those under a summary route last, as the files don't show what is in use behind that.
func (a adopter) describeFreeBlocks(summaries []outsider) string {
	var routes []netip.Prefix
	for _, route := range summaries {
		routes = append(routes, route.CIDR)
	}
	largestFirst := func(blocks ipam.Pool) []netip.Prefix {
		return slices.SortedStableFunc(slices.Values(blocks), func(x, y netip.Prefix) int { return x.Bits() - y.Bits() })
	}
	free := a.freeBlocks()
	var described []string
	for _, block := range largestFirst(free.Without(routes...)) {
		described = append(described, block.String())
	}
	for _, block := range largestFirst(free.Only(routes...)) {
		described = append(described, block.String()+" (under a summary)")
	}
	const blocksShown = 5
	return cmp.Or(strings.Join(described[:min(len(described), blocksShown)], ", "), "none")
}

func (a adopter) freeBlocks() ipam.Pool {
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
	return free
}
