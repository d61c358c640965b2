package fleet

import (
	"maps"
	"net/netip"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/zones"
)

// Settings is a valid input, in the terms of the ledger and the planner.
type Settings struct {
	Reserved []netip.Prefix
	// Spaces has only what the input says. The ledger adds the peerings.
	Spaces  Spaces
	Catalog zones.Catalog
	Pools   map[gke.Use]Pool
}

// A Pool is one of the input's pools.
type Pool struct {
	CIDRs   ipam.Pool
	Regions map[string]ipam.Pool
	Size    int
}

// In returns the pool's CIDRs for a region. There may be none.
func (p Pool) In(region string) ipam.Pool {
	if cidrs, ok := p.Regions[region]; ok {
		return cidrs
	}
	return p.CIDRs
}

// isSummary reports whether a route holds a whole CIDR of a pool, as 0.0.0.0/0 does.
// Such a route stands for a whole address plan, and not for addresses in use.
func (s Settings) isSummary(route netip.Prefix) bool {
	holdsAny := func(cidrs ipam.Pool) bool {
		return slices.ContainsFunc(cidrs, func(cidr netip.Prefix) bool { return ipam.Contains(route, cidr) })
	}
	for _, pool := range s.Pools {
		if holdsAny(pool.CIDRs) || slices.ContainsFunc(slices.Collect(maps.Values(pool.Regions)), holdsAny) {
			return true
		}
	}
	return false
}

// NewSettings converts an input that v1beta1.Parse has accepted.
func NewSettings(in *v1beta1.Input) Settings {
	s := Settings{
		Reserved: prefixes(in.Reserved),
		Spaces:   NewSpaces(in.Fleet.Scope == v1beta1.ScopeAll, in.Fleet.Peered),
		Catalog:  zones.NewCatalog(in.Zones.Catalog),
		Pools:    map[gke.Use]Pool{},
	}
	if master := in.Pools.Master; !master.Disabled {
		s.Pools[gke.Master] = newPool(master.CIDRs, master.Regions, ipam.MasterSizes.Smallest)
	}
	for use, pool := range map[gke.Use]*v1beta1.Pool{gke.Nodes: in.Pools.Nodes, gke.Pods: in.Pools.Pods, gke.Services: in.Pools.Services} {
		if pool != nil {
			s.Pools[use] = newPool(pool.CIDRs, pool.Regions, *pool.Size)
		}
	}
	return s
}

func newPool(cidrs []string, regions map[string][]string, size int) Pool {
	pool := Pool{CIDRs: prefixes(cidrs), Regions: map[string]ipam.Pool{}, Size: size}
	for region, list := range regions {
		pool.Regions[region] = prefixes(list)
	}
	return pool
}

func prefixes(cidrs []string) []netip.Prefix {
	parsed := make([]netip.Prefix, len(cidrs))
	for i, cidr := range cidrs {
		parsed[i] = netip.MustParsePrefix(cidr)
	}
	return parsed
}
