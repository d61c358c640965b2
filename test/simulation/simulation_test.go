package simulation

import (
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
const quickSeeds = 400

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

func TestASeedRepeats(t *testing.T) {
	for seed := range uint64(10) {
		if diff := cmp.Diff(simulate(seed, noFlaw, true).story, simulate(seed, noFlaw, true).story); diff != "" {
			t.Errorf("seed %d tells two stories:\n%s", seed, diff)
		}
	}
}
