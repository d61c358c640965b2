package fleet

import (
	"cmp"
	"net/netip"
	"slices"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// A Drawing is a ledger, and the ranges that one composite's resources take as
// they draw in turn. It keeps the free part of each pool up to date, so that a
// draw doesn't cost more for each one before it.
type Drawing struct {
	ledger    *Ledger
	added     addresses
	withdrawn map[*Holding]bool
	free      map[freeKey]*freePool
	freeNear  networkMap[struct{}, *freePool]
}

type freePool struct {
	space Network
	left  ipam.Pool
}

// NewDrawing starts with nothing drawn.
func (l *Ledger) NewDrawing() *Drawing {
	d := &Drawing{ledger: l, added: addresses{}, withdrawn: map[*Holding]bool{}}
	d.forgetFree()
	return d
}

func (d *Drawing) forgetFree() {
	d.free, d.freeNear = map[freeKey]*freePool{}, newNetworkMap[struct{}, *freePool](d.ledger.settings.Spaces)
}

// Add takes ranges.
func (d *Drawing) Add(holdings []*Holding) {
	spaces := d.ledger.settings.Spaces
	for _, h := range holdings {
		d.added.add(spaces, h)
		for pool := range d.freeNear.near(h.Network.space(), struct{}{}) {
			if pool.left.Shared(h.Prefix) > 0 && spaces.Relate(pool.space, h.Network) != Different {
				pool.left = pool.left.Without(h.Prefix)
			}
		}
	}
}

// Replace gives back ranges that were added, and takes others.
func (d *Drawing) Replace(added, others []*Holding) {
	for _, h := range added {
		if d.withdrawn[h] = true; !slices.Contains(prefixesOf(others), h.Prefix) {
			d.forgetFree()
		}
	}
	d.Add(others)
}

// Against lists what stands against these ranges for one of the composite's
// resources, in a fixed order. Its own proposal doesn't.
func (d *Drawing) Against(r *Record, prefixes ...netip.Prefix) []*Holding {
	network, own := d.ledger.NetworkOf(r), d.ledger.HolderOf(r)
	var found []*Holding
	seen := map[*Holding]bool{}
	for _, prefix := range prefixes {
		for _, h := range append(d.ledger.overlapping(network, prefix), d.added.overlapping(d.ledger.settings.Spaces, network, prefix)...) {
			if !seen[h] && !d.withdrawn[h] && (h.Holder != own || h.State == gke.Bound) {
				seen[h], found = true, append(found, h)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *Holding) int {
		return cmp.Or(trueFirst(a.Record == nil, b.Record == nil), a.order-b.order)
	})
	return found
}

// Free returns what is left of a pool for one of the composite's resources.
func (d *Drawing) Free(r *Record, pool ipam.Pool) ipam.Pool {
	// What it has proposed is free for it alone.
	if slices.ContainsFunc(d.ledger.HolderOf(r).Records(), func(own *Record) bool { return own.state == gke.Proposed }) {
		return pool.Without(prefixesOf(d.Against(r, pool...))...)
	}
	network := d.ledger.NetworkOf(r)
	key := d.ledger.freeKeyOf(network, pool)
	if d.free[key] == nil {
		var drawn []*Holding
		for _, cidr := range pool {
			drawn = append(drawn, d.added.overlapping(d.ledger.settings.Spaces, network, cidr)...)
		}
		drawn = filter(drawn, func(h *Holding) bool { return !d.withdrawn[h] })
		d.free[key] = &freePool{space: key.space, left: d.ledger.Free(network, pool).Without(prefixesOf(drawn)...)}
		d.freeNear.add(key.space, struct{}{}, d.free[key])
	}
	return d.free[key].left
}

// Conflicts says how surely a pin collides with each holding that it overlaps.
// It leaves out those that it may overlap.
func (d *Drawing) Conflicts(pin *Holding) map[*Holding]Relation {
	conflicts := map[*Holding]Relation{}
	others := filter(d.Against(pin.Record, pin.Prefix), func(h *Holding) bool { return h.Holder != pin.Holder })
	for _, h := range others {
		if h.Record == nil && !h.Avoided {
			conflicts[h] = Same
		}
	}
	if len(others) == len(conflicts) {
		return conflicts
	}

	allocations := d.ledger.allocationsOf(append(others, pin))
	// A pin that only repeats someone else's allocation makes no new range.
	at := slices.IndexFunc(allocations, func(a *Allocation) bool { return a.Holding == pin })
	if at < 0 {
		return conflicts
	}
	for i, other := range allocations {
		if relation := d.ledger.collide(allocations[at], other); i != at && relation != Different {
			for _, h := range other.Holdings {
				conflicts[h] = relation
			}
		}
	}
	return conflicts
}
