package fleet

import (
	"net/netip"
	"slices"
	"sync"

	"function-gke/internal/cache"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// Taken is what stands against each network: a ledger's holdings, and the ranges that one composite's resources add as they draw in turn.
type Taken struct {
	ledger *Ledger
	spaces Spaces
	// everywhere has the holdings that count in every network, and inNetworks those that the input reserves in some.
	everywhere, inNetworks ipam.Index[*Holding]
	// baseline has the bottom ledger's holdings. returned has those of them that no longer count, as their
	// records have changed since, and added has all that neither it nor listed has, which is for the reads of GCP.
	changes         changes
	baseline        *cache.Shared[Network, *Holding]
	listed          []*cache.Shared[Network, *Holding]
	returned, added cache.Index[Network, *Holding]
	addedBy         map[*Holder][]netip.Prefix

	autoMode   func() networkMap[struct{}, Network]
	isAutoMode map[Network]bool

	// free has each pool that has been asked for, kept up to date so that a draw doesn't cost more for each one before it.
	free     map[freeKey]ipam.Pool
	freeKeys networkMap[struct{}, freeKey]
}

// A freeKey is equal for all who have the same part of a pool left.
type freeKey struct {
	space    Network
	pool     string
	autoMode bool
}

// Taken starts with nothing drawn.
func (l *Ledger) Taken() *Taken {
	spaces, changes := l.Spaces(), l.changes()
	t := &Taken{
		ledger: l, spaces: spaces, changes: changes, baseline: changes.baseline.Under(spaces), added: cache.NewIndex[Network, *Holding](spaces, nil),
		addedBy: map[*Holder][]netip.Prefix{}, autoMode: sync.OnceValue(l.autoModeNetworks), isAutoMode: map[Network]bool{},
		free: map[freeKey]ipam.Pool{}, freeKeys: newNetworkMap[struct{}, freeKey](spaces),
	}
	for _, listing := range l.listings() {
		t.listed = append(t.listed, listing.baseline().Under(spaces))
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
	t.Add(changes.fresh)

	var returned []*Holding
	for r := range changes.stale {
		returned = append(returned, changes.baseline.heldBy[r]...)
	}
	slices.SortFunc(returned, comparePrefixes)
	t.returned = cache.NewIndex(spaces, returned)
	return t
}

func (l *Ledger) autoModeNetworks() networkMap[struct{}, Network] {
	found := newNetworkMap[struct{}, Network](l.Spaces())
	for _, r := range l.ofRole(gke.Network) {
		if r.IsAutoMode() {
			found.add(l.NetworkOf(r), struct{}{}, l.NetworkOf(r))
		}
	}
	return found
}

func reservedHoldings(prefixes []netip.Prefix, label string, network Network) []*Holding {
	holdings := make([]*Holding, len(prefixes))
	for i, prefix := range slices.SortedFunc(slices.Values(prefixes), netip.Prefix.Compare) {
		holdings[i] = &Holding{Range: gke.Range{Prefix: prefix, Use: gke.Reserved}, Label: label, Network: network}
	}
	return holdings
}

// ReservedIn lists the input's reserved ranges that overlap a range, in a network that is sure to share their address space.
func (t *Taken) ReservedIn(network Network, prefix netip.Prefix) []*Holding {
	return filter(append(t.everywhere.Overlapping(prefix), t.inNetworks.Overlapping(prefix)...), func(h *Holding) bool {
		return h.IsInputs() && t.relateListed(network, h) == Same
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
		t.added.Add(t.spaces, h)
		t.addedBy[h.Holder] = append(t.addedBy[h.Holder], h.Prefix)
		if len(t.free) == 0 {
			continue
		}
		for key := range t.freeKeys.near(h.Network.space(), struct{}{}) {
			if t.free[key].Shared(h.Prefix) > 0 && t.spaces.Collide(key.space, h.Network) {
				t.free[key] = t.free[key].Without(h.Prefix)
			}
		}
	}
}

// baselineIn lists what still stands of the baseline against these ranges in a network.
func (t *Taken) baselineIn(network Network, prefixes []netip.Prefix) []*Holding {
	return slices.DeleteFunc(t.baseline.Against(t.spaces, network, prefixes), func(h *Holding) bool { return !t.changes.stands(h) })
}

// addedIn lists what stands against these ranges in a network, beside the baseline.
func (t *Taken) addedIn(network Network, prefixes []netip.Prefix) (found []*Holding) {
	for _, listed := range t.listed {
		found = append(found, filter(listed.Against(t.spaces, network, prefixes), t.changes.stands)...)
	}
	return append(found, t.added.Against(t.spaces, network, prefixes)...)
}

// Against lists what stands against these ranges for one of the composite's
// resources, in a fixed order. Its own ranges don't, until a status has them, and nor do GKE's listing of them and the routes to that.
func (t *Taken) Against(r *Record, prefixes ...netip.Prefix) []*Holding {
	own, found := t.ledger.HolderOf(r), t.In(t.ledger.NetworkOf(r), prefixes...)
	listed := filter(found, func(h *Holding) bool { return t.ledger.isOwnListing(r, h) })
	return slices.DeleteFunc(found, func(h *Holding) bool {
		isListedAsOwn := slices.ContainsFunc(listed, func(mine *Holding) bool { return mine == h || h.isRoute() && ipam.Contains(mine.Prefix, h.Prefix) })
		return isListedAsOwn || h.Holder == own && (h.State != gke.Bound || !h.Record.Confirmed)
	})
}

// In lists what stands against these ranges in a network, in a fixed order.
func (t *Taken) In(network Network, prefixes ...netip.Prefix) []*Holding {
	found := t.everywhere.Overlapping(prefixes...)
	if slices.ContainsFunc(prefixes, ipam.AutoMode.Overlaps) && t.IsAutoMode(network) {
		found = append(found, &Holding{Range: gke.Range{Prefix: ipam.AutoMode}, Label: "an auto-mode network", Avoided: true})
	}
	seen := map[*Holding]bool{}
	found = slices.DeleteFunc(slices.Concat(found, t.baselineIn(network, prefixes), t.addedIn(network, prefixes)), func(h *Holding) bool {
		isRepeated := seen[h]
		seen[h] = true
		return isRepeated
	})
	slices.SortStableFunc(found, t.ledger.compareOrder)
	return found
}

// IsAutoMode reports whether the network, or one in its address space, is known to make its own subnets. A network called default does,
// unless its Network says otherwise.
func (t *Taken) IsAutoMode(network Network) bool {
	network = Network{one: network.one, several: network.several, likely: network.likely}
	if is, known := t.isAutoMode[network]; known {
		return is
	}
	defaults := filter(slices.Concat(network.options(), []vpc{network.likely}), func(v vpc) bool { return v.name == defaultNetwork })
	for _, m := range t.spaces.places(vpc{name: defaultNetwork}) {
		if t.spaces.lists(network)[m.list] != Different && !slices.Contains(defaults, m.vpc) {
			defaults = append(defaults, m.vpc)
		}
	}
	is := slices.ContainsFunc(defaults, func(v vpc) bool {
		return !slices.ContainsFunc(t.ledger.believed(t.ledger.placed(gke.Network, place{vpc: v})), func(r *Record) bool { return !r.IsAutoMode() })
	})
	for other := range t.autoMode().near(network, struct{}{}) {
		if is = is || !network.isUnknown() && t.spaces.Collide(network, other); is {
			break
		}
	}
	t.isAutoMode[network] = is
	return is
}

// SpaceOf returns a value that is equal for networks against which the same holdings stand, as a hub's spokes. It holds until the next Add.
func (t *Taken) SpaceOf(network Network) Network {
	if t.spaces.all {
		return Network{}
	}
	network = network.space()
	if network.one.name == "" || network.one.unborn != nil {
		return network
	}
	list, isListed := t.spaces.longestList(network)
	if !isListed || t.reachesPast(network, list) {
		return network
	}
	return standIn(list)
}

// reachesPast reports whether a holding stands against a network on a list that doesn't stand against all on it.
func (t *Taken) reachesPast(network Network, list int) bool {
	indexes := []cache.Index[Network, *Holding]{t.baseline.Index, t.added}
	for _, listed := range t.listed {
		indexes = append(indexes, listed.Index)
	}
	_, look := t.spaces.Buckets(network)
	for _, bucket := range look {
		if bucket == listBucket(list) {
			continue
		}
		for _, index := range indexes {
			for other := range index.NetworksIn(bucket) {
				if t.spaces.Collide(network, other) && !t.spaces.Collide(standIn(list), other) {
					return true
				}
			}
		}
	}
	return false
}

func (t *Taken) freeKeyOf(network Network, pool ipam.Pool) freeKey {
	return freeKey{space: t.SpaceOf(network), pool: pool.String(), autoMode: pool.Shared(ipam.AutoMode) > 0 && t.IsAutoMode(network)}
}

// Free returns what is left of a pool for a new range in a network.
func (t *Taken) Free(network Network, pool ipam.Pool) ipam.Pool {
	key := t.freeKeyOf(network, pool)
	if left, known := t.free[key]; known {
		return left
	}

	left := t.baseline.Free(t.spaces, key.space, pool)
	taken := cache.Prefixes(append(t.everywhere.Overlapping(pool...), t.addedIn(network, pool)...))
	if key.autoMode {
		taken = append(taken, ipam.AutoMode)
	}
	// Most stale holdings are back as fresh ones.
	returned := pool.Only(cache.Prefixes(t.returned.Against(t.spaces, network, pool))...).Without(taken...)
	if len(returned) > 0 {
		left, taken = pool.Only(slices.Concat(left, returned)...), append(taken, cache.Prefixes(t.baselineIn(network, returned))...)
	}
	t.free[key] = left.Without(taken...)
	t.freeKeys.add(key.space, struct{}{}, key)
	return t.free[key]
}

// FreeFor is Free for one of the composite's resources, which may take again what it has proposed.
func (t *Taken) FreeFor(r *Record, pool ipam.Pool) ipam.Pool {
	free, holder := t.Free(t.ledger.NetworkOf(r), pool), t.ledger.HolderOf(r)
	if !slices.ContainsFunc(holder.Records(), func(own *Record) bool { return own.Source != Desired && own.state != gke.Blocked }) {
		return free
	}
	own := t.addedBy[holder]
	return pool.Only(slices.Concat(free, own)...).Without(cache.Prefixes(t.Against(r, own...))...)
}

// A PoolLeft is a pool's CIDRs for one region, or for all others, and the part of them that is free.
type PoolLeft struct {
	PoolID
	Of          *Pool
	CIDRs, Free ipam.Pool
}

// A PoolID is equal for all networks that have the same part of the same pool left.
type PoolID struct {
	Use    gke.Use
	Region string
	Size   int
	free   freeKey
}

// Pools measures the pools that are sure to be a network's. It counts as used what an automatic range would avoid.
func (t *Taken) Pools(network Network) (left []PoolLeft) {
	for _, use := range gke.PoolUses {
		mayBe, _ := t.ledger.PoolsIn(network, use)
		if network.one.name == "" || len(mayBe) > 1 {
			continue
		}
		for region, cidrs := range mayBe[0].ByRegion() {
			if len(cidrs) > 0 {
				id := PoolID{Use: use, Region: region, Size: mayBe[0].Size, free: t.freeKeyOf(network, cidrs)}
				left = append(left, PoolLeft{PoolID: id, Of: mayBe[0], CIDRs: cidrs, Free: t.Free(network, cidrs)})
			}
		}
	}
	return left
}
