package ipam

import (
	"net/netip"
	"slices"
	"sort"
)

// An Index finds values by the ranges that they overlap. The zero Index is empty.
type Index[V interface{ CIDR() netip.Prefix }] struct {
	// values are in order, each before those that its range contains.
	values []V
}

// Add is cheapest for ranges that come in order.
func (x *Index[V]) Add(value V) {
	at := len(x.values)
	if at > 0 && x.values[at-1].CIDR().Compare(value.CIDR()) > 0 {
		at = sort.Search(at, func(i int) bool { return x.values[i].CIDR().Compare(value.CIDR()) > 0 })
	}
	x.values = slices.Insert(x.values, at, value)
}

// Overlapping returns the values of the ranges around each range, and of those in it.
func (x Index[V]) Overlapping(prefixes ...netip.Prefix) []V {
	var found []V
	for _, prefix := range prefixes {
		for bits := range prefix.Bits() + 1 {
			block := netip.PrefixFrom(prefix.Addr(), bits).Masked()
			at := sort.Search(len(x.values), func(i int) bool { return x.values[i].CIDR().Compare(block) >= 0 })
			for ; at < len(x.values) && (x.values[at].CIDR() == block || block == prefix && Contains(prefix, x.values[at].CIDR())); at++ {
				found = append(found, x.values[at])
			}
		}
	}
	return found
}
