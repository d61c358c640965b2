package reserve

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"

	"function-gke/internal/ipam"
)

// A contender is one resource of a burst. Its place in the list is its age.
type contender struct {
	demands []Demand
	// last is its latest decision, and ranges what it holds.
	last   Action
	ranges []netip.Prefix
}

// round has all contenders decide on the same view, and none knows another's picks. That is a burst at its worst.
func round(view []contender) []contender {
	next := slices.Clone(view)
	for i, c := range view {
		if c.last == Bind {
			continue
		}
		s := newcomer(c.demands...)
		if c.ranges != nil {
			s = seen(c.ranges, c.demands...)
		}
		for j, rival := range view {
			for _, prefix := range rival.ranges {
				held := older(j+1, prefix)
				switch {
				case j == i:
					continue
				case rival.last == Bind:
					held.Standing, held.Drawn = Firm, false
				case j > i:
					held.Standing = Younger
				}
				s.Holdings = append(s.Holdings, held)
			}
		}
		decision := Decide(s)
		next[i].last, next[i].ranges = decision.Action, decision.Ranges
	}
	return next
}

func TestBurstsSettle(t *testing.T) {
	wide := ipam.Pool{cidr("10.0.4.0/23"), cidr("10.0.0.0/24"), cidr("10.0.9.0/24")}
	const blocks = 64
	anywhere := func(random *rand.Rand) Demand { return Demand{Size: 28, Start: random.Uint64(), ByName: true} }
	// Three rounds are a proposal, one move and the bind. It takes more where a loser can't tell in which order a
	// rival's ranges draw, or where rivals search in another order, as it then guesses some of their moves wrongly.
	for name, tc := range map[string]struct {
		demand               func(*rand.Rand) Demand
		most, ranges, rounds int
	}{
		"Lowest":        {func(*rand.Rand) Demand { return Demand{Size: 28} }, blocks, 1, 3},
		"ByName":        {anywhere, blocks, 1, 3},
		"FewStarts":     {func(r *rand.Rand) Demand { return Demand{Size: 28, Start: 31 * r.Uint64N(3), ByName: true} }, blocks, 1, 3},
		"MixedSizes":    {func(r *rand.Rand) Demand { return Demand{Size: 27 + r.IntN(3), Start: r.Uint64(), ByName: true} }, blocks / 4, 1, 3},
		"SeveralRanges": {anywhere, blocks / 3, 3, 8},
		"MixedOrders":   {func(r *rand.Rand) Demand { return []Demand{{Size: 28}, anywhere(r)}[r.IntN(2)] }, blocks, 1, 8},
	} {
		t.Run(name, func(t *testing.T) {
			slowest := 0
			for seed := range uint64(100) {
				random := rand.New(rand.NewPCG(seed, 0))
				burst := make([]contender, 1+random.IntN(tc.most))
				for i := range burst {
					for range tc.ranges {
						demand := tc.demand(random)
						demand.Pool, demand.Free = wide, wide
						burst[i].demands = append(burst[i].demands, demand)
					}
				}

				rounds := 0
				for ; slices.ContainsFunc(burst, func(c contender) bool { return c.last != Bind }); rounds++ {
					if rounds == tc.rounds {
						t.Fatalf("seed %d: %d contenders aren't all bound after %d rounds", seed, len(burst), rounds)
					}
					burst = round(burst)
				}

				slowest = max(slowest, rounds)
				checkBound(t, seed, burst)
			}
			t.Logf("the slowest burst took %d rounds", slowest)
		})
	}
}

func checkBound(t *testing.T, seed uint64, burst []contender) {
	t.Helper()
	var bound []netip.Prefix
	for _, c := range burst {
		for i, prefix := range c.ranges {
			if prefix.Bits() != c.demands[i].Size || prefix != prefix.Masked() || !c.demands[i].Pool.Contains(prefix) || slices.ContainsFunc(bound, prefix.Overlaps) {
				t.Fatalf("seed %d: %s isn't a free /%d of the pool, beside %v", seed, prefix, c.demands[i].Size, bound)
			}
			bound = append(bound, prefix)
		}
	}
}
