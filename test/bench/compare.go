package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

//go:embed allocate.tmpl
var allocateTemplate string

// 10,000 clusters don't fit either function's default.
const anySize = "--max-recv-message-size=2047"

func gkeInput() map[string]any {
	return map[string]any{"apiVersion": "gke.fn.crossplane.io/v1beta1", "kind": "Input"}
}

func templateInput() map[string]any {
	return map[string]any{
		"apiVersion": "gotemplating.fn.crossplane.io/v1beta1",
		"kind":       "GoTemplate",
		"source":     "Inline",
		"inline":     map[string]any{"template": allocateTemplate},
	}
}

func (b *bench) compare(table io.Writer) error {
	peer, err := output("tools/build", "function-go-templating")
	if err != nil {
		return err
	}
	fmt.Fprintln(table, "Clusters\tFleet\tRange\tfunction-gke CPU\tPeak memory\tgo-templating CPU\tPeak memory\tCPU ratio\tMemory ratio")
	for _, clusters := range b.Clusters {
		fmt.Fprintf(os.Stderr, "Allocating beside %d clusters\n", clusters)
		f, err := newFleet(clusters)
		if err != nil {
			return fmt.Errorf("cannot build the fleet: %w", err)
		}
		ours, err := b.allocations(f, gkeInput(), b.Binary, anySize, "--metrics-address=127.0.0.1:0")
		if err != nil {
			return fmt.Errorf("cannot allocate with function-gke: %w", err)
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t", clusters, megabytes(int64(len(f.encoded))), f.lowestFree, milliseconds(ours.cpu), megabytes(ours.memory))

		theirs, err := b.allocations(f, templateInput(), peer, anySize)
		switch {
		case errors.Is(err, errOverCap):
			fmt.Fprintf(table, "%s\t\t\t\n", err)
		case err != nil:
			return fmt.Errorf("cannot allocate with function-go-templating: %w", err)
		default:
			fmt.Fprintf(table, "%s\t%s\t1/%.1f\t1/%.1f\n", milliseconds(theirs.cpu), megabytes(theirs.memory),
				float64(theirs.cpu)/float64(ours.cpu), float64(theirs.memory)/float64(ours.memory))
		}
	}
	return nil
}

// allocations returns the mean CPU time of an allocation by a fresh process, and
// its peak memory over all of them. A wrong answer is an error.
func (b *bench) allocations(f fleet, input map[string]any, program string, args ...string) (cost, error) {
	p, err := b.start(program, args...)
	if err != nil {
		return cost{}, err
	}
	defer p.stop()

	total, err := p.measure(func() error {
		for range b.Rounds {
			got, err := p.allocate(input, f)
			if err != nil {
				return err
			}
			if got != f.lowestFree {
				return fmt.Errorf("got the range %q, want %s", got, f.lowestFree)
			}
		}
		return nil
	})
	total.cpu /= time.Duration(max(b.Rounds, 1))
	return total, err
}
