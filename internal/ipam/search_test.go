package ipam

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

// These values were computed in Python, by the method in README.md. Never change one: users' firewalls depend on them.
func TestTheStartByNameNeverChanges(t *testing.T) {
	for _, tc := range []struct {
		owner, resource, rangeName string
		start                      uint64
		cidrs, block               string
	}{
		{"shop/orders", "cluster", "", 0xcf57c29e1d5bfe4a, "10.64.0.0/10", "10.82.128.0/18"},
		{"shop/orders", "cluster", "", 0xcf57c29e1d5bfe4a, "172.16.0.0/16 172.18.0.0/15 172.20.0.0/14 172.24.0.0/13", "172.18.228.160/28"},
		{"shop/orders", "subnet", "pods", 0x0ba837a0ba80ee9e, "10.64.0.0/10", "10.103.128.0/18"},
		{"shop/orders", "subnet", "pods-2", 0x8ef6d7cfc1d25c17, "10.64.0.0/10", "10.69.192.0/18"},
		{"shop/orders/blue", "cluster", "", 0x93d7edf02e4a462f, "10.64.0.0/10", "10.111.0.0/16"},
		{"/orders", "cluster", "", 0x918d8356ee9e3d93, "10.96.0.0/14 10.0.0.0/20 10.8.0.0/15", "10.96.192.0/18"},
		{"", "orders", "", 0xc6dc6d688f270db3, "240.0.0.0/4", "251.48.0.0/12"},
	} {
		var pool Pool
		for cidr := range strings.FieldsSeq(tc.cidrs) {
			pool = append(pool, netip.MustParsePrefix(cidr))
		}
		want := netip.MustParsePrefix(tc.block)

		start := StartFor(tc.owner, tc.resource, tc.rangeName)
		got, _ := pool.Search(pool, want.Bits(), start)

		if start != tc.start || got != want {
			t.Errorf("%s/%s/%s starts at %#x, which is %s; want %#x, which is %s", tc.owner, tc.resource, tc.rangeName, start, got, tc.start, want)
		}
	}
}

// The model tries every aligned block of the pool in turn, so the search finds a block just if one is free.
func TestSearchAgainstNaiveModel(t *testing.T) {
	const seeds = 4000
	outcomes := map[string]int{}
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		pool := randomPool(random)
		taken, size, start := randomBlocks(random, random.IntN(12), 23), 23+random.IntN(7), random.Uint64()
		if seed%10 == 0 {
			start = 0
		}
		all := freeBlocks(pool, size, nil)
		want, outcome := netip.Prefix{}, "none"
		for step := range uint64(len(all)) {
			first := start % uint64(len(all))
			block := all[(first+step)%uint64(len(all))]
			if slices.ContainsFunc(taken, block.Overlaps) {
				continue
			}
			switch {
			case step == 0:
				outcome = "at the start"
			case first+step < uint64(len(all)):
				outcome = "above it"
			default:
				outcome = "round the end"
			}
			want = block
			break
		}
		outcomes[outcome]++

		got, found := pool.Search(pool.Without(taken...), size, start)

		if got != want || found != want.IsValid() {
			t.Fatalf("seed %d: the first /%d of %v without %v from %d is %v, want %v", seed, size, pool, taken, start, got, want)
		}
		if found && all[pool.StartAt(got)] != got {
			t.Fatalf("seed %d: %v isn't block %d of %v", seed, got, pool.StartAt(got), pool)
		}
	}
	for _, outcome := range []string{"none", "at the start", "above it", "round the end"} {
		if outcomes[outcome] < seeds/50 {
			t.Errorf("the outcome %q is hardly tested: %v", outcome, outcomes)
		}
	}
}
