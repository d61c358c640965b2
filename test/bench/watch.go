package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"
)

const (
	// Of each, there are enough for the occasional dear one to count in the mean.
	updates            = 500
	allocationsPerTurn = 50

	// The targets are for a small fleet's share of function-go-templating's CPU, and for a large one's cost beside that.
	smallFleet, largeFleet = 1000, 10000
	leastSaving            = 500
	mostGrowth             = 2
	mostMemoryWatching     = 300 << 20
)

const watchNotes = `An allocation is all of the process's CPU for the calls that propose and bind, and for the watch events of both writes.
It is the mean of %d in a row, whose clusters stay. The first list is from the process's start until a scrape shows it ready.
An update is one event with a 23 KB cluster, as the mean of %d. The scrape is the first after the allocations.
Peak memory is over all of that. The API server is a stand-in.
`

// watch measures function-gke with --watch.
func (b *bench) watch(table io.Writer) error {
	if len(b.Watched) == 0 || slices.Min(b.Watched) < 1 {
		return errors.New("--watched needs sizes of 1 or more")
	}
	var watchers []*watcher
	for _, clusters := range b.Watched {
		fmt.Fprintf(os.Stderr, "Watching %d clusters\n", clusters)
		w, err := b.startWatcher(layout(clusters))
		if err != nil {
			return err
		}
		defer w.stop()
		if err := w.measureUpdates(); err != nil {
			return fmt.Errorf("cannot measure updates: %w", err)
		}
		watchers = append(watchers, w)
	}
	theirs, err := b.alternate(watchers)
	if err != nil {
		return err
	}

	first := watchers[0]
	fmt.Fprintf(table, "Watching\tAllocation CPU\tCalls\tTo that beside %d\tFirst list CPU\tTime\tMemory\tUpdate CPU\tScrape CPU\tPeak memory\n", first.layout)
	for _, w := range watchers {
		scrape, err := w.measure(w.checkMetrics)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%d\t%s\t%.2f\t%.2f\t%s\t%.1f s\t%s\t%s\t%s\t%s\n", w.layout,
			fineMilliseconds(w.meanCPU()), float64(w.calls)/float64(w.allocations), float64(w.meanCPU())/float64(first.meanCPU()),
			milliseconds(w.firstList.cpu), w.listTime.Seconds(), megabytes(w.firstList.memory),
			fineMilliseconds(w.updateCPU), milliseconds(scrape.cpu), megabytes(scrape.memory))
	}
	fmt.Fprintf(table, "Beside %d clusters, an allocation takes 1/%.0f of function-go-templating's %s.\n",
		first.layout, float64(theirs)/float64(first.meanCPU()), milliseconds(theirs))
	fmt.Fprintf(table, watchNotes, first.allocations, updates)
	if !slices.Equal(b.Watched, []int{smallFleet, largeFleet}) {
		return nil
	}
	return checkWatchTargets(watchers[0], watchers[1], theirs)
}

func checkWatchTargets(small, large *watcher, theirs time.Duration) error {
	peak, err := large.peakMemory()
	if peak > mostMemoryWatching {
		err = fmt.Errorf("watching %d clusters took more than %s", largeFleet, megabytes(mostMemoryWatching))
	}
	if leastSaving*small.meanCPU() > theirs {
		err = errors.Join(err, fmt.Errorf("an allocation beside %d watched clusters took more than 1/%d of function-go-templating's CPU", smallFleet, leastSaving))
	}
	if large.meanCPU() > mostGrowth*small.meanCPU() {
		err = errors.Join(err, fmt.Errorf("an allocation beside %d watched clusters took more than %d times the CPU of one beside %d", largeFleet, mostGrowth, smallFleet))
	}
	return err
}

// alternate has the watchers and function-go-templating take turns to allocate. It
// returns the mean CPU of that function.
func (b *bench) alternate(watchers []*watcher) (time.Duration, error) {
	fmt.Fprintf(os.Stderr, "Allocating in turn with function-go-templating beside %d clusters\n", b.Watched[0])
	f, err := newFleet(b.Watched[0])
	if err != nil {
		return 0, fmt.Errorf("cannot build the fleet: %w", err)
	}
	theirs, err := b.startPeer()
	if err != nil {
		return 0, err
	}
	defer theirs.stop()

	for range max(b.Rounds, 1) {
		for _, w := range watchers {
			if err := w.takeTurn(); err != nil {
				return 0, fmt.Errorf("cannot allocate while watching %d clusters: %w", w.layout, err)
			}
		}
		if err := theirs.takeTurn(f, b.Span); err != nil {
			return 0, fmt.Errorf("cannot allocate with function-go-templating: %w", err)
		}
	}
	return theirs.meanCPU(), nil
}

func fineMilliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
