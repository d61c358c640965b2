package fleet

import (
	"cmp"
	"iter"
	"maps"
	"net/netip"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/input"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
	"function-gke/internal/zones"
)

// Settings is a valid input, in the terms of the ledger and the planner.
type Settings struct {
	// Reserved counts in every network.
	Reserved []netip.Prefix
	// Spaces has only what the input says. The ledger adds the peerings.
	Spaces  Spaces
	Catalog zones.Catalog

	pools    map[gke.Use]*Pool
	networks []networkEntry
}

// A networkEntry is one of the input's networks.
type networkEntry struct {
	vpc
	path     string
	pools    map[gke.Use]*Pool
	reserved []netip.Prefix
}

// A Pool is one of the input's pools. One that isn't set has only its Path.
type Pool struct {
	// Path names it in messages.
	Path string
	// Field is where the input has it, as validation spells that.
	Field *field.Path
	// Network is what its entry in networks names. It is empty for a pool at the top of the input.
	Network gke.Name
	CIDRs   ipam.Pool
	Regions map[string]ipam.Pool
	// Size is that of a block, and Largest the shortest prefix that one range may draw, or 0.
	Size, Largest int
	// Order says where the search for a free block starts.
	Order v1beta1.PoolOrder
	// PublicClusters is for a master pool.
	PublicClusters bool
	// IsDefault says that the CIDRs are the parts of one, which the user never wrote.
	IsDefault bool

	rangeNames []string
}

// IsSet is also false for a master pool that is disabled.
func (p *Pool) IsSet() bool { return p.Size != 0 }

// In returns the pool's CIDRs for a region. There may be none.
func (p *Pool) In(region string) ipam.Pool {
	if cidrs, ok := p.Regions[region]; ok {
		return cidrs
	}
	return p.CIDRs
}

// ByRegion yields the pool's cidrs under "", and then those of each region in order.
func (p *Pool) ByRegion() iter.Seq2[string, ipam.Pool] {
	return func(yield func(string, ipam.Pool) bool) {
		for _, region := range append([]string{""}, slices.Sorted(maps.Keys(p.Regions))...) {
			if !yield(region, p.In(region)) {
				return
			}
		}
	}
}

// Contains reports whether a range lies inside one of the pool's CIDRs, for any region.
func (p *Pool) Contains(prefix netip.Prefix) bool {
	for _, cidrs := range p.ByRegion() {
		if cidrs.Contains(prefix) {
			return true
		}
	}
	return false
}

// Serves reports whether the pool's rangeNames match a secondary range's name.
func (p *Pool) Serves(name string) bool {
	return slices.ContainsFunc(p.rangeNames, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // The input's patterns are valid.
		return matches
	})
}

// NewSettings converts an input that input.Parse has accepted.
func NewSettings(in *v1beta1.Input) Settings {
	s := Settings{
		Reserved: prefixes(in.Reserved),
		Spaces:   NewSpaces(in.Fleet.Scope == v1beta1.ScopeAll, in.Fleet.Peered),
		Catalog:  zones.NewCatalog(in.Zones.Catalog),
		pools:    newPools("pools.", field.NewPath("pools"), gke.Name{}, input.OwnPools(in)),
	}
	for _, use := range gke.PoolUses {
		if s.pools[use] == nil {
			s.pools[use] = &Pool{Path: "pools." + string(use)}
		}
	}
	for i, network := range in.Networks {
		at := "networks[" + words.Word(network.Name) + "]"
		name, _ := gke.ParseName(gke.Network, network.Name)
		pools := newPools(at+".pools.", field.NewPath("networks").Index(i).Child("pools"), name, network.Pools)
		s.networks = append(s.networks, networkEntry{vpcInInput(network.Name), at, pools, prefixes(network.Reserved)})
	}
	return s
}

func newPools(at string, parent *field.Path, network gke.Name, from v1beta1.NetworkPools) map[gke.Use]*Pool {
	pools := map[gke.Use]*Pool{}
	for name, set := range input.ByName(from) {
		pool := &Pool{
			Path: at + name, Field: parent.Child(name), Network: network,
			CIDRs: prefixes(set.CIDRs), Regions: map[string]ipam.Pool{}, Size: *set.Size, Order: set.Order, rangeNames: set.RangeNames,
		}
		if set.Largest != nil {
			pool.Largest = *set.Largest
		}
		for region, list := range set.Regions {
			pool.Regions[region] = prefixes(list)
		}
		pools[gke.Use(name)] = pool
	}
	if master := pools[gke.Master]; master != nil {
		master.IsDefault = slices.Equal(from.Master.CIDRs, input.DefaultMasterCIDRs())
		if master.PublicClusters = from.Master.PublicClusters; from.Master.Disabled {
			*master = Pool{Path: master.Path}
		}
	}
	return pools
}

func prefixes(cidrs []string) []netip.Prefix {
	parsed := make([]netip.Prefix, len(cidrs))
	for i, cidr := range cidrs {
		parsed[i] = netip.MustParsePrefix(cidr)
	}
	return parsed
}

// Pools lists every pool of a use: the input's, then the networks'.
func (s Settings) Pools(use gke.Use) []*Pool {
	pools := []*Pool{s.pools[use]}
	for _, entry := range s.networks {
		if pool := entry.pools[use]; pool != nil {
			pools = append(pools, pool)
		}
	}
	return pools
}

// ReservedLists yields each reserved list, by its field in the input.
func (s Settings) ReservedLists() iter.Seq2[string, []netip.Prefix] {
	return func(yield func(string, []netip.Prefix) bool) {
		for i, goesOn := 0, yield("reserved", s.Reserved); goesOn && i < len(s.networks); i++ {
			goesOn = yield(s.networks[i].path+".reserved", s.networks[i].reserved)
		}
	}
}

// PoolsIn lists the pools of a use that may be a network's, in the input's order. It
// isn't sure of even a single one if that rests on a guess.
func (l *Ledger) PoolsIn(network Network, use gke.Use) (pools []*Pool, isSure bool) {
	options := network.options()
	if network.likely.name != "" {
		options = []vpc{network.likely}
	}
	all := l.settings.Pools(use)
	if len(all) == 1 || len(options) == 0 {
		return all, len(all) == 1
	}
	isSure = !network.isUnknown()
	for _, option := range options {
		option.project = cmp.Or(option.project, l.ConfigProject(option.config), option.assumed)
		for _, entry := range l.settings.entriesFor(option) {
			if pool := cmp.Or(entry.pools[use], all[0]); !slices.Contains(pools, pool) {
				pools = append(pools, pool)
			}
			isSure = isSure && (entry.pools[use] == nil || entry.relate(option) == Same)
		}
	}
	return pools, isSure && len(pools) == 1
}

// entriesFor lists the entries that may be a network's first. An entry of its name is taken
// to match where only its project is unknown, as that is what its author would mean.
func (s Settings) entriesFor(network vpc) (entries []networkEntry) {
	for _, entry := range s.networks {
		// One that only reserves, as audit prints them, must not hide another's pools.
		switch relation := entry.relate(network); {
		case len(entry.pools) == 0:
		case relation == Same:
			return append(entries, entry)
		case relation == Maybe:
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		return []networkEntry{{}}
	}
	return entries
}

// HasSubnetworkPools reports whether a Subnetwork of any network may draw a range.
func (s Settings) HasSubnetworkPools() bool {
	return slices.ContainsFunc([]gke.Use{gke.Nodes, gke.Pods, gke.Services}, func(use gke.Use) bool {
		return slices.ContainsFunc(s.Pools(use), (*Pool).IsSet)
	})
}
