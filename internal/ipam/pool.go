package ipam

import (
	"net/netip"
	"slices"
	"strings"

	"go4.org/netipx"
)

// A Pool is a list of CIDRs that don't overlap, in order of preference.
type Pool []netip.Prefix

func (p Pool) String() string {
	cidrs := make([]string, len(p))
	for i, cidr := range p {
		cidrs[i] = cidr.String()
	}
	return strings.Join(cidrs, ", ")
}

// Contains reports whether block lies inside one of the pool's CIDRs.
func (p Pool) Contains(block netip.Prefix) bool {
	return slices.ContainsFunc(p, func(cidr netip.Prefix) bool { return Contains(cidr, block) })
}

// Shared counts the pool's addresses that block covers.
func (p Pool) Shared(block netip.Prefix) uint64 {
	var count uint64
	for _, cidr := range p {
		if cidr.Overlaps(block) {
			count += 1 << (32 - max(cidr.Bits(), block.Bits()))
		}
	}
	return count
}

// Without returns what is left of the pool beside the taken ranges.
func (p Pool) Without(taken ...netip.Prefix) Pool {
	if len(p) == 0 || len(taken) == 0 {
		return p
	}
	spans := SetOf(taken).Ranges()
	var left Pool
	for _, cidr := range p {
		inside := clip(spans, cidr)
		if len(inside) == 0 {
			left = append(left, cidr)
			continue
		}
		var builder netipx.IPSetBuilder
		builder.AddPrefix(cidr)
		for _, span := range inside {
			builder.RemoveRange(span)
		}
		set, _ := builder.IPSet()
		left = append(left, set.Prefixes()...)
	}
	return left
}

// Only returns the part of the pool that some ranges cover, in the form that Without gives.
func (p Pool) Only(ranges ...netip.Prefix) Pool {
	spans := SetOf(ranges).Ranges()
	var part Pool
	for _, cidr := range p {
		for _, span := range clip(spans, cidr) {
			part = span.AppendPrefixes(part)
		}
	}
	return part
}

// clip returns the parts of a set's spans that lie in a CIDR. It searches, as a fragmented pool has thousands of each.
func clip(spans []netipx.IPRange, cidr netip.Prefix) (inside []netipx.IPRange) {
	whole := netipx.RangeOfPrefix(cidr)
	at, _ := slices.BinarySearchFunc(spans, whole.From(), func(span netipx.IPRange, first netip.Addr) int { return span.To().Compare(first) })
	for ; at < len(spans) && spans[at].Overlaps(whole); at++ {
		from, to := spans[at].From(), spans[at].To()
		if from.Less(whole.From()) {
			from = whole.From()
		}
		if whole.To().Less(to) {
			to = whole.To()
		}
		inside = append(inside, netipx.IPRangeFrom(from, to))
	}
	return inside
}

// Lowest returns the lowest block of this size in the first CIDR that has one.
// Without splits a CIDR into its largest aligned parts, in ascending order, so
// every aligned block that is left lies inside one of them.
func (p Pool) Lowest(size int) (netip.Prefix, bool) {
	for _, cidr := range p {
		if cidr.Bits() <= size {
			return netip.PrefixFrom(cidr.Addr(), size), true
		}
	}
	return netip.Prefix{}, false
}

// Largest returns the first of the pool's largest CIDRs.
func (p Pool) Largest() (netip.Prefix, bool) {
	if len(p) == 0 {
		return netip.Prefix{}, false
	}
	return slices.MinFunc(p, func(a, b netip.Prefix) int { return a.Bits() - b.Bits() }), true
}

// Blocks counts the blocks of this size that the pool holds.
func (p Pool) Blocks(size int) uint64 {
	var count uint64
	for _, cidr := range p {
		if cidr.Bits() <= size {
			count += 1 << (size - cidr.Bits())
		}
	}
	return count
}

// Used returns the fraction of the pool's addresses that aren't in its free part.
func (p Pool) Used(free Pool) float64 {
	total := p.Blocks(32)
	if total == 0 {
		return 0
	}
	return float64(total-free.Blocks(32)) / float64(total)
}

// SetOf returns the addresses of some ranges.
func SetOf(prefixes []netip.Prefix) *netipx.IPSet {
	var builder netipx.IPSetBuilder
	for _, prefix := range prefixes {
		builder.AddPrefix(prefix)
	}
	set, _ := builder.IPSet() // The only error is an invalid prefix, which holds no address.
	return set
}
