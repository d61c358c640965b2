package fleet

import (
	"fmt"
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// taken is the ledger's holdings, by the networks that they stand against.
type taken struct {
	// everywhere has those that count in every network.
	everywhere ipam.Index[*Holding]
	groups     networkMap[struct{}, *group]
	// addresses is filled by the first search for an address.
	addresses addresses

	near map[Network][]*group
	free map[freeKey]ipam.Pool
	// freeBeside remembers what some groups leave of a pool.
	freeBeside map[string]ipam.Pool
}

// A group is what is held in one network.
type group struct {
	id       int
	network  Network
	prefixes []netip.Prefix
	// autoMode says that a Network there makes its own subnets.
	autoMode bool
}

type freeKey struct {
	space    Network
	pool     string
	autoMode bool
}

func (l *Ledger) indexTaken() *taken {
	t := &taken{
		groups: newNetworkMap[struct{}, *group](l.settings.Spaces),
		near:   map[Network][]*group{}, free: map[freeKey]ipam.Pool{}, freeBeside: map[string]ipam.Pool{},
	}
	for _, prefix := range slices.SortedFunc(slices.Values(l.settings.Reserved), ipam.Compare) {
		t.everywhere.Add(prefix, &Holding{Range: gke.Range{Prefix: prefix}, Label: "the input's reserved list", State: gke.Bound})
	}
	t.everywhere.Add(ipam.Broadcast, &Holding{Range: gke.Range{Prefix: ipam.Broadcast}, Label: "the addresses that GCP forbids", State: gke.Bound})

	groups := map[Network]*group{}
	groupOf := func(network Network) *group {
		space := network.space()
		if groups[space] == nil {
			groups[space] = &group{id: len(groups), network: space}
			t.groups.add(space, struct{}{}, groups[space])
		}
		return groups[space]
	}
	for _, h := range l.holdings() {
		g := groupOf(h.Network)
		g.prefixes = append(g.prefixes, h.Prefix)
	}
	for _, r := range l.believed(filter(l.allRecords(), func(r *Record) bool { return r.Kind.Role == gke.Network })) {
		if r.IsAutoMode() {
			groupOf(l.NetworkOf(r)).autoMode = true
		}
	}
	return t
}

// spaceOf is equal for networks that avoid the same holdings.
func (l *Ledger) spaceOf(network Network) Network {
	if l.settings.Spaces.all {
		return Network{}
	}
	return network.space()
}

// groupsNear lists the groups that are, or may be, in a network's address space.
func (l *Ledger) groupsNear(network Network) []*group {
	t, space := l.taken(), l.spaceOf(network)
	if _, known := t.near[space]; !known {
		near := slices.SortedFunc(t.groups.near(space, struct{}{}), func(a, b *group) int { return a.id - b.id })
		t.near[space] = filter(slices.Compact(near), func(g *group) bool { return l.settings.Spaces.Relate(space, g.network) != Different })
	}
	return t.near[space]
}

// Free returns what is left of a pool for a new range in a network.
func (l *Ledger) Free(network Network, pool ipam.Pool) ipam.Pool {
	t, key := l.taken(), l.freeKeyOf(network, pool)
	if free, known := t.free[key]; known {
		return free
	}
	// Many networks have the same neighbours, so the network's own ranges go last.
	var own []netip.Prefix
	var neighbours []*group
	var ids []int
	for _, g := range l.groupsNear(network) {
		if g.network == key.space {
			own = filter(g.prefixes, func(prefix netip.Prefix) bool { return pool.Shared(prefix) > 0 })
		} else if len(g.prefixes) > 0 {
			neighbours, ids = append(neighbours, g), append(ids, g.id)
		}
	}
	beside := fmt.Sprint(key.pool, ids)
	if _, known := t.freeBeside[beside]; !known {
		var held []netip.Prefix
		for _, cidr := range pool {
			held = append(held, prefixesOf(t.everywhere.Overlapping(cidr))...)
		}
		for _, g := range neighbours {
			held = append(held, g.prefixes...)
		}
		t.freeBeside[beside] = pool.Without(held...)
	}
	if key.autoMode {
		own = append(own, ipam.AutoMode)
	}
	t.free[key] = t.freeBeside[beside].Without(own...)
	return t.free[key]
}

func (l *Ledger) freeKeyOf(network Network, pool ipam.Pool) freeKey {
	return freeKey{l.spaceOf(network), pool.String(), pool.Shared(ipam.AutoMode) > 0 && l.IsAutoMode(network)}
}

// IsAutoMode reports whether the network, or one in its address space, is known
// to make its own subnets. A network called default does, unless its Network
// says otherwise.
func (l *Ledger) IsAutoMode(network Network) bool {
	if !network.isUnknown() && slices.ContainsFunc(l.groupsNear(network), func(g *group) bool { return g.autoMode }) {
		return true
	}
	defaults := filter(append(network.options(), network.likely), func(v vpc) bool { return v.name == defaultNetwork })
	lists := l.settings.Spaces.lists(network)
	for _, p := range l.settings.Spaces.peers[defaultNetwork] {
		if len(defaults) == 0 && lists[p.list] != Different {
			defaults = append(defaults, vpc{name: defaultNetwork, project: p.project})
		}
	}
	return slices.ContainsFunc(defaults, func(v vpc) bool {
		return !slices.ContainsFunc(l.believed(l.placed(gke.Network, place{vpc: v})), func(r *Record) bool { return !r.IsAutoMode() })
	})
}

// addresses finds holdings by their network and their address.
type addresses map[bucket]*ipam.Index[*Holding]

func (a addresses) add(spaces Spaces, h *Holding) {
	put, _ := spaces.buckets(h.Network)
	for _, b := range put {
		if a[b] == nil {
			a[b] = &ipam.Index[*Holding]{}
		}
		a[b].Add(h.Prefix, h)
	}
}

// overlapping may return a holding more than once.
func (a addresses) overlapping(spaces Spaces, network Network, prefix netip.Prefix) []*Holding {
	var found []*Holding
	_, look := spaces.buckets(network)
	for _, b := range look {
		if a[b] != nil {
			found = append(found, a[b].Overlapping(prefix)...)
		}
	}
	return slices.DeleteFunc(found, func(h *Holding) bool { return spaces.Relate(network, h.Network) == Different })
}

// overlapping lists all that stands against a range in a network. A holding may
// come more than once.
func (l *Ledger) overlapping(network Network, prefix netip.Prefix) []*Holding {
	t := l.taken()
	if t.addresses == nil {
		t.addresses = addresses{}
		for _, h := range slices.SortedStableFunc(slices.Values(l.holdings()), func(a, b *Holding) int { return ipam.Compare(a.Prefix, b.Prefix) }) {
			t.addresses.add(l.settings.Spaces, h)
		}
	}
	found := t.everywhere.Overlapping(prefix)
	if prefix.Overlaps(ipam.AutoMode) && l.IsAutoMode(network) {
		found = append(found, autoModeSubnets)
	}
	return append(found, t.addresses.overlapping(l.settings.Spaces, network, prefix)...)
}

var autoModeSubnets = &Holding{Range: gke.Range{Prefix: ipam.AutoMode}, Label: "an auto-mode network", State: gke.Bound, Avoided: true}

func prefixesOf(holdings []*Holding) []netip.Prefix {
	prefixes := make([]netip.Prefix, len(holdings))
	for i, h := range holdings {
		prefixes[i] = h.Prefix
	}
	return prefixes
}
