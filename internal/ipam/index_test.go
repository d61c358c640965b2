package ipam

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"
)

type numbered struct {
	prefix netip.Prefix
	number int
}

func (n numbered) CIDR() netip.Prefix { return n.prefix }

func TestIndexFindsWhatAScanFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anyRange := func() netip.Prefix {
		return netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, 0, byte(random.IntN(256))}), 23+random.IntN(10)).Masked()
	}
	for range 200 {
		var index Index[numbered]
		var want []numbered
		asked := anyRange()
		for i := range random.IntN(40) {
			added := anyRange()
			if index.Add(numbered{added, i}); added.Overlaps(asked) {
				want = append(want, numbered{added, i})
			}
		}
		if got := slices.SortedFunc(slices.Values(index.Overlapping(asked)), func(a, b numbered) int { return a.number - b.number }); !slices.Equal(got, want) {
			t.Fatalf("%s overlaps %v of %v, want %v", asked, got, index, want)
		}
	}
}
