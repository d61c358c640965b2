package ipam

import (
	"net/netip"
	"slices"
	"sort"
)

// An Index finds values by the ranges that they overlap. The zero Index is empty.
type Index[V any] struct {
	// prefixes are in order, each before those that it contains, and values beside them.
	prefixes []netip.Prefix
	values   []V
}

// Add is cheapest for ranges that come in order.
func (x *Index[V]) Add(prefix netip.Prefix, value V) {
	at := sort.Search(len(x.prefixes), func(i int) bool { return x.prefixes[i].Compare(prefix) > 0 })
	x.prefixes, x.values = slices.Insert(x.prefixes, at, prefix), slices.Insert(x.values, at, value)
}

// Overlapping returns the values of the ranges around each range, and of those in it.
func (x Index[V]) Overlapping(prefixes ...netip.Prefix) []V {
	var found []V
	for _, prefix := range prefixes {
		for bits := range prefix.Bits() + 1 {
			block := netip.PrefixFrom(prefix.Addr(), bits).Masked()
			at, _ := slices.BinarySearchFunc(x.prefixes, block, netip.Prefix.Compare)
			for ; at < len(x.prefixes) && (x.prefixes[at] == block || block == prefix && Contains(prefix, x.prefixes[at])); at++ {
				found = append(found, x.values[at])
			}
		}
	}
	return found
}
