package simulation

import (
	"errors"
	"flag"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// quickSeeds are enough to bring about every event.
const quickSeeds = 200

var (
	seeds = flag.Uint64("seeds", quickSeeds, "how many seeds to run")
	first = flag.Uint64("first", 1, "the first seed")
)

func TestMain(m *testing.M) {
	// A seed leaves much garbage and keeps little, so the default would collect all the time.
	debug.SetGCPercent(1600)
	m.Run()
}

// eachSeed runs seeds on all cores, until done returns true. It has then run
// every seed before that one too. The calls of done don't overlap.
func eachSeed(from, count uint64, run func(seed uint64) *world, done func(seed uint64, w *world) bool) {
	var (
		taken   atomic.Uint64
		turn    sync.Mutex
		workers sync.WaitGroup
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := taken.Add(1); n <= count; n = taken.Add(1) {
				w := run(from + n - 1)
				turn.Lock()
				if done(from+n-1, w) {
					taken.Store(count)
				}
				turn.Unlock()
			}
		})
	}
	workers.Wait()
}

func TestSeeds(t *testing.T) {
	const failuresShown = 10
	reached := map[event]int{}
	failures, mostRounds := 0, 0
	eachSeed(*first, *seeds, func(seed uint64) *world { return simulate(seed, noFlaw, *seeds == 1) }, func(seed uint64, w *world) bool {
		if *seeds == 1 {
			t.Log(strings.Join(w.story, "\n"))
		}
		if w.err != nil {
			t.Errorf("seed %d (run it with -first %[1]d -seeds 1): %v", seed, w.err)
			failures++
		}
		for e := range w.counts {
			reached[e]++
		}
		mostRounds = max(mostRounds, w.rounds)
		return failures >= failuresShown
	})
	if *seeds < quickSeeds || failures >= failuresShown {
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
		"UpdateBeforeStatus": {
			reason: "With Update, an import gets the function's zones or ranges before there is a status to follow.",
			flaw:   updatesAtOnce,
			want:   errCloudChanged,
		},
		"DeleteForAnOrphan": {
			reason: "Delete in a list of policies overrides Orphan.",
			flaw:   listsDelete,
			want:   errDeletable,
		},
		"PoliciesLeftOut": {
			reason: "After a restore, leaving the policies out doesn't bring the default back.",
			flaw:   leavesPoliciesOut,
			want:   errPolicies,
		},
		"NoLookUpByName": {
			reason: "An object that is taken for new never gets its composition name.",
			flaw:   findsNoName,
			want:   errStuck,
		},
		"NoVersionOnceBound": {
			reason: "A late write for a bound resource unpauses one that has been proposed anew, or pauses one that is touched by now.",
			flaw:   boundWithoutVersion,
			want:   errChanged,
		},
		"PendingUnseen": {
			reason: "A rival that doesn't see a pending edit binds its ranges.",
			flaw:   hidesPending,
			want:   errOverlap,
		},
		"OldNetworkLetGo": {
			reason: "A create may be under way in the network that a resource has left.",
			flaw:   hidesHeldIn,
			want:   errOverlap,
		},
		"AnnotationsLeftOut": {
			reason: "After a restore, leaving the pause out doesn't lift it.",
			flaw:   leavesAnnotationsOut,
			want:   errStarved,
		},
		"RepeatsTakenForPins": {
			reason: "A repeated proposal that counts as a pin can't move out of the way.",
			flaw:   takesRepeatsForPins,
			want:   errStarved,
		},
		"ObservedTakenForCached": {
			reason: "What is observed may be ahead of the cache that rivals list, so two kinds can miss each other.",
			flaw:   echoesVersions,
			want:   errAcrossKinds,
		},
		"ListsBeforeNames": {
			reason: "If the lists begin before a proposal is cached, two kinds can miss each other.",
			flaw:   listsBeforeNames,
			want:   errAcrossKinds,
		},
		"NoWaitForTarget": {
			reason: "A cluster that doesn't wait binds before it can know of its Subnetwork's pin.",
			flaw:   waitsForNoTarget,
			want:   errNoTarget,
		},
		"NoYieldingToPins": {
			reason: "If age alone decides, a pin loses to a range that could have moved.",
			flaw:   takesRivalsForPins,
			want:   errPinLost,
		},
		"OutageTakenForEmpty": {
			reason: "A read that fails says nothing of what the cloud has.",
			flaw:   outageReadsEmpty,
			want:   errBoundBlind,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var caughtAt uint64
			var caught error
			eachSeed(1, mostSeeds, func(seed uint64) *world { return simulate(seed, tc.flaw, false) }, func(seed uint64, w *world) bool {
				// The flaw must be the cause.
				if errors.Is(w.err, tc.want) && (caught == nil || seed < caughtAt) && simulate(seed, noFlaw, false).err == nil {
					caughtAt, caught = seed, w.err
				}
				return caught != nil
			})
			if caught == nil {
				t.Fatalf("%s\nNo seed of %d failed with %q.", tc.reason, mostSeeds, tc.want)
			}
			t.Logf("fails after %d seeds: %v", caughtAt, caught)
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
