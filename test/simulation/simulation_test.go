package simulation

import (
	"errors"
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// quickSeeds are enough to bring about every event.
const quickSeeds = 200

var (
	seeds = flag.Uint64("seeds", quickSeeds, "how many seeds to run")
	first = flag.Uint64("first", 1, "the first seed")
)

func TestSeeds(t *testing.T) {
	const failuresShown = 10
	reached := map[event]int{}
	failures, mostRounds := 0, 0
	for seed := *first; seed < *first+*seeds; seed++ {
		w := simulate(seed, noFlaw, *seeds == 1)
		if *seeds == 1 {
			t.Log(strings.Join(w.story, "\n"))
		}
		if w.err != nil {
			t.Errorf("seed %d (run it with -first %[1]d -seeds 1): %v", seed, w.err)
			if failures++; failures == failuresShown {
				t.FailNow()
			}
		}
		for e := range w.counts {
			reached[e]++
		}
		mostRounds = max(mostRounds, w.rounds)
	}
	if *seeds < quickSeeds {
		return
	}

	t.Logf("%d seeds, each at rest within %d rounds of its last fault. Seeds by event:", *seeds, mostRounds)
	for _, e := range events {
		t.Logf("%7d  %s", reached[e], e)
		if reached[e] == 0 {
			t.Errorf("no seed brought about %q", e)
		}
	}
}

// The flaws are in the model, so the product needs no hooks.
func TestFlawsAreCaught(t *testing.T) {
	const mostSeeds = 2000
	cases := map[string]struct {
		reason string
		flaw   flaw
		want   error
	}{
		"NoResourceVersion": {
			reason: "Without the resourceVersion, a stale write moves or pauses a bound resource.",
			flaw:   writesNoVersion,
			want:   errChanged,
		},
		"BindsWithoutSeeingItself": {
			reason: "A view that lacks a proposal's own version may lack its rival too.",
			flaw:   seesItselfAlways,
			want:   errOverlap,
		},
		"NoPatience": {
			reason: "If the 30 s never pass, an abandoned proposal starves an older one.",
			flaw:   clockStands,
			want:   errStarved,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			for seed := uint64(1); seed <= mostSeeds; seed++ {
				// The flaw must be the cause.
				if err := simulate(seed, tc.flaw, false).err; errors.Is(err, tc.want) && simulate(seed, noFlaw, false).err == nil {
					t.Logf("fails after %d seeds: %v", seed, err)
					return
				}
			}
			t.Errorf("%s\nNo seed of %d failed with %q.", tc.reason, mostSeeds, tc.want)
		})
	}
}

func TestASeedRepeats(t *testing.T) {
	for seed := range uint64(10) {
		if diff := cmp.Diff(simulate(seed, noFlaw, true).story, simulate(seed, noFlaw, true).story); diff != "" {
			t.Errorf("seed %d tells two stories:\n%s", seed, diff)
		}
	}
}
