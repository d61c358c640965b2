package audit

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"

	"go4.org/netipx"

	"function-gke/internal/ipam"
)

const (
	// A range is legible in a row that has at most 2^legibleBits of its size, and a row with
	// few ranges is enlarged down to 2^roomyBits.
	legibleBits, finestBits, roomyBits = 7, 9, 3
	// mostRows bounds the enlargements of one lane.
	mostRows = 40
)

// A lane is one block of an address space, whole and then enlarged where its ranges are too small to see.
type lane struct {
	block netip.Prefix
	// pool is nil for ranges that lie in none.
	pool   *Pool
	free   finder[netip.Prefix]
	ranges finder[Range]
	// details are the blocks that are enlarged. tooSmall counts the ranges that none shows legibly.
	details  []netip.Prefix
	tooSmall int
}

// lanesOf has a lane for each pool's first CIDR and for each other that is in use, and
// then one for each group of the remaining ranges.
func lanesOf(n Network) (lanes []lane) {
	all, isInPool := findRanges(n.Ranges), map[netip.Prefix]bool{}
	for i := range n.Pools {
		pool := &n.Pools[i]
		free := newFinder(slices.SortedFunc(slices.Values(pool.free), netip.Prefix.Compare), func(cidr netip.Prefix) netip.Prefix { return cidr })
		for j, cidr := range pool.CIDRs {
			inside := all.overlapping(cidr)
			if j == 0 || len(inside) > 0 {
				lanes = append(lanes, lane{block: cidr, pool: pool, free: free, ranges: all}.enlarged())
			}
			for _, r := range inside {
				isInPool[r.CIDR] = isInPool[r.CIDR] || ipam.Contains(cidr, r.CIDR)
			}
		}
	}
	// Ranges come in the order of their addresses, and each before those that it contains.
	rest := slices.DeleteFunc(slices.Clone(n.Ranges), func(r Range) bool { return isInPool[r.CIDR] })
	for outside := findRanges(rest); len(rest) > 0; {
		group := outside.overlapping(around(rest[0].CIDR, 8))
		lanes, rest = append(lanes, lane{block: enclosing(group), ranges: outside}.enlarged()), rest[len(group):]
	}
	return lanes
}

// A finder finds what overlaps a block, in the order of the addresses.
type finder[V any] struct{ index ipam.Index[filed[V]] }

type filed[V any] struct {
	cidr  netip.Prefix
	value *V
}

func (f filed[V]) CIDR() netip.Prefix { return f.cidr }

func newFinder[V any](sorted []V, cidrOf func(V) netip.Prefix) (f finder[V]) {
	for i, value := range sorted {
		f.index.Add(filed[V]{cidrOf(value), &sorted[i]})
	}
	return f
}

func findRanges(sorted []Range) finder[Range] {
	return newFinder(sorted, func(r Range) netip.Prefix { return r.CIDR })
}

func (f finder[V]) overlapping(block netip.Prefix) []V {
	found := f.index.Overlapping(block)
	values := make([]V, len(found))
	for i, entry := range found {
		values[i] = *entry.value
	}
	return values
}

// around returns the block of a size that a range lies in, or the range if that is larger.
func around(cidr netip.Prefix, size int) netip.Prefix {
	return netip.PrefixFrom(cidr.Addr(), max(min(size, cidr.Bits()), 0)).Masked()
}

// enclosing returns the smallest block that has all the ranges.
func enclosing(ranges []Range) netip.Prefix {
	block := ranges[0].CIDR
	for _, r := range ranges {
		for !ipam.Contains(block, r.CIDR) {
			block = around(block, block.Bits()-1)
		}
	}
	return block
}

// enlarged returns the lane with its details.
func (l lane) enlarged() lane {
	// Where ranges are scattered, narrower ones in fewer rows read better.
	for bits := legibleBits; bits <= finestBits; bits++ {
		if l.details = l.enlargements(bits); len(l.details) <= mostRows {
			break
		}
	}
	if len(l.details) > mostRows {
		for _, left := range l.details[mostRows:] {
			l.tooSmall += len(l.smallIn(left, finestBits))
		}
		l.details = l.details[:mostRows]
	}
	l.details = l.tightened()
	return l
}

// tightened enlarges each detail further, to what it has. Those in a run keep one scale, so that they can be compared.
func (l lane) tightened() []netip.Prefix {
	follows := func(i int) bool {
		return i > 0 && i < len(l.details) && netipx.PrefixLastIP(l.details[i-1]).Next() == l.details[i].Addr() && l.details[i-1].Bits() == l.details[i].Bits()
	}
	details := slices.Clone(l.details)
	for i, detail := range l.details {
		if small := l.smallIn(detail, legibleBits); !follows(i) && !follows(i+1) {
			if roomy := around(enclosing(small), slices.MinFunc(small, compareSizes).CIDR.Bits()-roomyBits); roomy.Bits() > detail.Bits() {
				details[i] = roomy
			}
		}
	}
	return slices.Compact(details)
}

// compareSizes puts larger ranges first.
func compareSizes(a, b Range) int { return cmp.Compare(a.CIDR.Bits(), b.CIDR.Bits()) }

// smallIn lists the ranges in a block that are too small for the whole lane's row.
func (l lane) smallIn(block netip.Prefix, bits int) []Range {
	return slices.DeleteFunc(l.ranges.overlapping(block), func(r Range) bool { return r.CIDR.Bits()-l.block.Bits() <= bits || !ipam.Contains(block, r.CIDR) })
}

// enlargements gives the smallest ranges their rows first, as those show larger ones too.
func (l lane) enlargements(bits int) []netip.Prefix {
	small := l.smallIn(l.block, bits)
	slices.SortStableFunc(small, func(a, b Range) int { return compareSizes(b, a) })
	rows := map[netip.Prefix]bool{}
	for _, r := range small {
		isShown := false
		for size := r.CIDR.Bits() - bits; size <= r.CIDR.Bits(); size++ {
			isShown = isShown || rows[around(r.CIDR, size)]
		}
		if !isShown {
			rows[around(r.CIDR, r.CIDR.Bits()-bits)] = true
		}
	}
	return slices.SortedFunc(maps.Keys(rows), netip.Prefix.Compare)
}
