package ipam

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"
)

// The model's world is 10.0.0.0/22, small enough to try every block.
const worldBits = 22

func blockAt(offset, size int) netip.Prefix {
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(offset >> 8), byte(offset)}), size).Masked()
}

func randomBlocks(random *rand.Rand, count, largest int) []netip.Prefix {
	blocks := make([]netip.Prefix, count)
	for i := range blocks {
		blocks[i] = blockAt(random.IntN(1<<(32-worldBits)), largest+random.IntN(33-largest))
	}
	return blocks
}

func randomPool(random *rand.Rand) (pool Pool) {
	for range 1 + random.IntN(4) {
		cidr := blockAt(random.IntN(1024), worldBits+random.IntN(6))
		if !slices.ContainsFunc(pool, cidr.Overlaps) {
			pool = append(pool, cidr)
		}
	}
	return pool
}

// freeBlocks is the naive model: every free aligned block, in the pool's order.
func freeBlocks(pool Pool, size int, taken []netip.Prefix) []netip.Prefix {
	var free []netip.Prefix
	for _, cidr := range pool {
		for offset := 0; offset < 1<<(32-worldBits); offset += 1 << (32 - size) {
			block := blockAt(offset, size)
			if cidr.Bits() <= size && cidr.Contains(block.Addr()) && !slices.ContainsFunc(taken, block.Overlaps) {
				free = append(free, block)
			}
		}
	}
	return free
}

func TestPoolAgainstNaiveModel(t *testing.T) {
	found := 0
	const seeds = 2000
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		pool := randomPool(random)
		taken, size := randomBlocks(random, random.IntN(12), 23), 23+random.IntN(7)
		want := freeBlocks(pool, size, taken)
		free := pool.Without(taken...)

		got, ok := free.Lowest(size)
		if ok != (len(want) > 0) || ok && got != want[0] {
			t.Fatalf("seed %d: the lowest /%d of %v without %v is %v, want the first of %v", seed, size, pool, taken, got, want)
		}
		if count := free.Blocks(size); count != uint64(len(want)) {
			t.Fatalf("seed %d: %d blocks are free, want %d", seed, count, len(want))
		}
		if largest, ok := free.Largest(); ok && (len(freeBlocks(pool, largest.Bits()-1, taken)) > 0 || freeBlocks(pool, largest.Bits(), taken)[0] != largest) {
			t.Fatalf("seed %d: %v isn't the first largest free block", seed, largest)
		}
		total := len(freeBlocks(pool, 32, nil))
		if used, want := pool.Used(pool.Without(taken...)), float64(total-len(freeBlocks(pool, 32, taken)))/float64(total); used != want {
			t.Fatalf("seed %d: %v is used, want %v", seed, used, want)
		}
		if ok {
			found++
		}
	}
	if found < seeds/10 || found > seeds*9/10 {
		t.Errorf("%d of %d pools had room, so one outcome is hardly tested", found, seeds)
	}
}
