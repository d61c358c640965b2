package fleet

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// Taken is what stands against each network: a ledger's holdings, and the ranges
// that one composite's resources add as they draw in turn.
type Taken struct {
	ledger *Ledger
	spaces Spaces
	// everywhere has the holdings that count in every network, and inNetworks those
	// that the input reserves in some.
	everywhere, inNetworks ipam.Index[*Holding]
	byBucket               map[bucket]*addresses
	bySpace                map[Network][]*addresses
	autoMode               networkMap[struct{}, Network]
	isAutoMode             map[Network]bool

	// free has each pool that has been asked for, kept up to date so that a draw
	// doesn't cost more for each one before it.
	free     map[freeKey]ipam.Pool
	freeKeys networkMap[struct{}, freeKey]
	// freeBeside has what some neighbours leave of a pool. Many networks have the same.
	freeBeside map[string]ipam.Pool
}

// addresses is one bucket's holdings, and each space that they are in, by its number.
type addresses struct {
	ipam.Index[*Holding]
	spaces map[Network]int
}

// Taken starts with nothing drawn.
func (l *Ledger) Taken() *Taken {
	spaces := l.Spaces()
	t := &Taken{
		ledger: l, spaces: spaces, byBucket: map[bucket]*addresses{}, bySpace: map[Network][]*addresses{},
		autoMode: newNetworkMap[struct{}, Network](spaces), isAutoMode: map[Network]bool{},
		free: map[freeKey]ipam.Pool{}, freeKeys: newNetworkMap[struct{}, freeKey](spaces), freeBeside: map[string]ipam.Pool{},
	}
	for _, h := range reservedHoldings(l.settings.Reserved, "the input's reserved list", Network{}) {
		t.everywhere.Add(h)
	}
	for _, entry := range l.settings.networks {
		holdings := reservedHoldings(entry.reserved, "the input's "+entry.path+".reserved", Network{one: entry.vpc})
		t.Add(holdings)
		for _, h := range holdings {
			t.inNetworks.Add(h)
		}
	}
	t.everywhere.Add(&Holding{Range: gke.Range{Prefix: ipam.Broadcast}, Label: "the addresses that GCP forbids"})
	t.Add(slices.SortedStableFunc(slices.Values(l.holdings()), func(a, b *Holding) int { return a.Prefix.Compare(b.Prefix) }))
	for _, r := range l.believed(filter(l.allRecords(), func(r *Record) bool { return r.Kind.Role == gke.Network && r.IsAutoMode() })) {
		t.autoMode.add(l.NetworkOf(r), struct{}{}, l.NetworkOf(r))
	}
	return t
}

func reservedHoldings(prefixes []netip.Prefix, label string, network Network) []*Holding {
	holdings := make([]*Holding, len(prefixes))
	for i, prefix := range slices.SortedFunc(slices.Values(prefixes), netip.Prefix.Compare) {
		holdings[i] = &Holding{Range: gke.Range{Prefix: prefix, Use: gke.Reserved}, Label: label, Network: network}
	}
	return holdings
}

// ReservedIn lists the input's reserved ranges that overlap a range, in a network that
// is sure to share their address space.
func (t *Taken) ReservedIn(network Network, prefix netip.Prefix) []*Holding {
	return filter(append(t.everywhere.Overlapping(prefix), t.inNetworks.Overlapping(prefix)...), func(h *Holding) bool {
		return h.Use == gke.Reserved && t.relateListed(network, h) == Same
	})
}

// relateListed says how surely a range that no resource holds counts in a network.
func (t *Taken) relateListed(network Network, h *Holding) Relation {
	if h.Network.isUnknown() {
		return Same
	}
	return t.spaces.Relate(network, h.Network)
}

// Add takes ranges.
func (t *Taken) Add(holdings []*Holding) {
	for _, h := range holdings {
		for _, a := range t.bucketsOf(h.Network.space()) {
			a.Add(h)
		}
		if len(t.free) == 0 {
			continue
		}
		for key := range t.freeKeys.near(h.Network.space(), struct{}{}) {
			if t.free[key].Shared(h.Prefix) > 0 && t.spaces.Relate(key.space, h.Network) != Different {
				t.free[key] = t.free[key].Without(h.Prefix)
			}
		}
	}
	clear(t.freeBeside)
}

func (t *Taken) bucketsOf(space Network) []*addresses {
	if t.bySpace[space] == nil {
		put, _ := t.spaces.buckets(space)
		for _, b := range put {
			t.byBucket[b] = cmp.Or(t.byBucket[b], &addresses{spaces: map[Network]int{}})
			t.bySpace[space] = append(t.bySpace[space], t.byBucket[b])
			t.byBucket[b].spaces[space] = len(t.bySpace)
		}
	}
	return t.bySpace[space]
}

// in lists what some buckets have against these ranges in a network. A holding
// may come more than once.
func (t *Taken) in(buckets []bucket, network Network, prefixes []netip.Prefix) []*Holding {
	var found []*Holding
	for _, b := range buckets {
		if t.byBucket[b] != nil {
			found = append(found, t.byBucket[b].Overlapping(prefixes...)...)
		}
	}
	return slices.DeleteFunc(found, func(h *Holding) bool { return t.spaces.Relate(network, h.Network) == Different })
}

// Against lists what stands against these ranges for one of the composite's
// resources, in a fixed order. Its own ranges don't, until GCP has them.
func (t *Taken) Against(r *Record, prefixes ...netip.Prefix) []*Holding {
	network, own := t.ledger.NetworkOf(r), t.ledger.HolderOf(r)
	found := t.everywhere.Overlapping(prefixes...)
	if slices.ContainsFunc(prefixes, ipam.AutoMode.Overlaps) && t.IsAutoMode(network) {
		found = append(found, &Holding{Range: gke.Range{Prefix: ipam.AutoMode}, Label: "an auto-mode network", Avoided: true})
	}
	_, look := t.spaces.buckets(network)
	seen := map[*Holding]bool{}
	found = slices.DeleteFunc(append(found, t.in(look, network, prefixes)...), func(h *Holding) bool {
		isRepeated := seen[h]
		seen[h] = true
		return isRepeated || h.Holder == own && (h.State != gke.Bound || !h.Record.Confirmed)
	})
	slices.SortStableFunc(found, func(a, b *Holding) int { return cmp.Or(trueFirst(a.Record == nil, b.Record == nil), a.order-b.order) })
	return found
}

// IsAutoMode reports whether the network, or one in its address space, is known
// to make its own subnets. A network called default does, unless its Network
// says otherwise.
func (t *Taken) IsAutoMode(network Network) bool {
	network = Network{one: network.one, several: network.several, likely: network.likely}
	if is, known := t.isAutoMode[network]; known {
		return is
	}
	defaults := filter(slices.Concat(network.options(), []vpc{network.likely}), func(v vpc) bool { return v.name == defaultNetwork })
	for _, m := range t.spaces.members[vpc{name: defaultNetwork}] {
		if t.spaces.lists(network)[m.list] != Different && !slices.Contains(defaults, m.vpc) {
			defaults = append(defaults, m.vpc)
		}
	}
	is := slices.ContainsFunc(defaults, func(v vpc) bool {
		return !slices.ContainsFunc(t.ledger.believed(t.ledger.placed(gke.Network, place{vpc: v})), func(r *Record) bool { return !r.IsAutoMode() })
	})
	for other := range t.autoMode.near(network, struct{}{}) {
		if is = is || !network.isUnknown() && t.spaces.Relate(network, other) != Different; is {
			break
		}
	}
	t.isAutoMode[network] = is
	return is
}

func prefixesOf(holdings []*Holding) []netip.Prefix {
	prefixes := make([]netip.Prefix, len(holdings))
	for i, h := range holdings {
		prefixes[i] = h.Prefix
	}
	return prefixes
}

type freeKey struct {
	space    Network
	pool     string
	autoMode bool
}

// Free returns what is left of a pool for a new range in a network.
func (t *Taken) Free(network Network, pool ipam.Pool) ipam.Pool {
	key := freeKey{network.space(), pool.String(), pool.Shared(ipam.AutoMode) > 0 && t.IsAutoMode(network)}
	if t.spaces.all {
		key.space = Network{}
	}
	if left, known := t.free[key]; known {
		return left
	}

	_, look := t.spaces.buckets(network)
	var neighbours []int
	for _, b := range look[1:] {
		for space, number := range cmp.Or(t.byBucket[b], &addresses{}).spaces {
			if t.spaces.Relate(network, space) != Different {
				neighbours = append(neighbours, number)
			}
		}
	}
	slices.Sort(neighbours)
	beside := fmt.Sprint(pool, neighbours)
	if _, known := t.freeBeside[beside]; !known {
		t.freeBeside[beside] = pool.Without(prefixesOf(append(t.everywhere.Overlapping(pool...), t.in(look[1:], network, pool)...))...)
	}
	own := prefixesOf(t.in(look[:1], network, pool))
	if key.autoMode {
		own = append(own, ipam.AutoMode)
	}
	t.free[key] = t.freeBeside[beside].Without(own...)
	t.freeKeys.add(key.space, struct{}{}, key)
	return t.free[key]
}

// FreeFor is Free for one of the composite's resources, which may take again what
// it has proposed.
func (t *Taken) FreeFor(r *Record, pool ipam.Pool) ipam.Pool {
	if slices.ContainsFunc(t.ledger.HolderOf(r).Records(), func(own *Record) bool { return own.Source != Desired && own.state != gke.Blocked }) {
		return pool.Without(prefixesOf(t.Against(r, pool...))...)
	}
	return t.Free(t.ledger.NetworkOf(r), pool)
}
