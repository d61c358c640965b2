package fleet

import (
	"maps"
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// isSummary reports whether a static or learned route holds a whole private block or a whole CIDR of a pool, as
// 0.0.0.0/0 does. Such a route stands for a whole address plan, and not for addresses in use.
func (s Settings) isSummary(h *Holding) bool {
	if h.Use != gke.Routed {
		return false
	}
	holdsAny := func(cidrs ipam.Pool) bool {
		return slices.ContainsFunc(cidrs, func(cidr netip.Prefix) bool { return ipam.Contains(h.Prefix, cidr) })
	}
	holdsOneOf := func(pools map[gke.Use]*Pool) bool {
		for _, pool := range pools {
			isPartOfDefault := pool.IsDefault && pool.CIDRs.Shared(h.Prefix) < pool.CIDRs.Blocks(32)
			if holdsAny(pool.CIDRs) && !isPartOfDefault || slices.ContainsFunc(slices.Collect(maps.Values(pool.Regions)), holdsAny) {
				return true
			}
		}
		return false
	}
	return holdsAny(ipam.Private) || holdsOneOf(s.pools) || slices.ContainsFunc(s.networks, func(entry networkEntry) bool { return holdsOneOf(entry.pools) })
}

// Summaries lists the routes that only stand for an address plan, and that no draw avoids. It leaves out the default route, which every network has.
func (t *Taken) Summaries() []*Allocation {
	return oncePerDestination(filter(t.changes.summaries, func(h *Holding) bool { return h.Prefix.Bits() > 0 }))
}

// Routes lists the routes that draws avoid and that are no allocation.
func (t *Taken) Routes() []*Allocation {
	return oncePerDestination(filter(t.ledger.holdings(), func(h *Holding) bool { return h.Avoided && h.isRoute() }))
}

// oncePerDestination keeps each network's first route to a range, as if it were an allocation.
func oncePerDestination(routes []*Holding) (kept []*Allocation) {
	type ofNetwork struct {
		Network
		netip.Prefix
	}
	listed := map[ofNetwork]bool{}
	for _, h := range routes {
		key := ofNetwork{h.Network, h.Prefix}
		if !listed[key] {
			listed[key], kept = true, append(kept, Alone(h))
		}
	}
	return kept
}

// LeadsToKnownRange reports whether a holding is a route into a range that something else shows in its address space,
// as to a subnet or to a node of a routes-based cluster.
func (t *Taken) LeadsToKnownRange(route *Holding) bool {
	return route.isRoute() && slices.ContainsFunc(t.In(route.Network, route.Prefix), func(h *Holding) bool {
		return h.Record != nil && !h.isRoute() && !h.Avoided && h.isInGCP() && ipam.Contains(h.Prefix, route.Prefix)
	})
}

// RoutesUnder lists the routes in a pin's way. GCP refuses a range that equals or contains a static route, or that overlaps
// a subnet which only its route shows, and it removes such a learned route. A summary counts like any other here.
//
// Each of barring is a copy that is no longer only avoided. The others are in networks that may never see the pin's subnet.
func (t *Taken) RoutesUnder(pin *Holding) (barring, others []*Holding) {
	for _, h := range slices.Concat(t.Against(pin.Record, pin.Prefix), t.changes.summaries) {
		isCovered := h.Use == gke.Routed && ipam.Contains(pin.Prefix, h.Prefix)
		isHiddenSubnet := h.Use == gke.Subnet && !t.LeadsToKnownRange(h)
		switch {
		case !isCovered && !isHiddenSubnet, !t.spaces.Collide(pin.Network, h.Network):
		case t.spaces.areNeighbours(pin.Network, h.Network):
			route := *h
			route.Avoided = false
			barring = append(barring, &route)
		default:
			others = append(others, h)
		}
	}
	return barring, others
}
