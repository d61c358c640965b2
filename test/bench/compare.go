package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"function-gke/test/support/tool"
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
	fmt.Fprintln(table, "Clusters\tFleet\tRange\tfunction-gke CPU\tPeak memory\tgo-templating CPU\tPeak memory\tCPU ratio\tMemory ratio")
	for _, clusters := range b.Clusters {
		fmt.Fprintf(os.Stderr, "Allocating beside %d clusters\n", clusters)
		f, err := newFleet(clusters)
		if err != nil {
			return fmt.Errorf("cannot build the fleet: %w", err)
		}
		if err := b.compareBeside(table, clusters, f); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) compareBeside(table io.Writer, clusters int, f fleet) (err error) {
	ours := contender{input: gkeInput()}
	if ours.process, err = b.start(b.Binary, anySize, "--metrics-address=127.0.0.1:0"); err != nil {
		return err
	}
	defer ours.stop()
	theirs, err := b.startPeer()
	if err != nil {
		return err
	}
	defer theirs.stop()

	var peerErr error
	for range max(b.Rounds, 1) {
		if err := ours.takeTurn(f, b.Span); err != nil {
			return fmt.Errorf("cannot allocate with function-gke: %w", err)
		}
		if peerErr == nil {
			peerErr = theirs.takeTurn(f, b.Span)
		}
	}

	fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t", clusters, megabytes(int64(len(f.encoded))), f.lowestFree, milliseconds(ours.meanCPU()), megabytes(ours.memory))
	switch {
	case errors.Is(peerErr, errOverCap):
		fmt.Fprintf(table, "%s\t\t\t\n", peerErr)
	case peerErr != nil:
		return fmt.Errorf("cannot allocate with function-go-templating: %w", peerErr)
	default:
		fmt.Fprintf(table, "%s\t%s\t1/%.1f\t1/%.1f\n", milliseconds(theirs.meanCPU()), megabytes(theirs.memory),
			float64(theirs.meanCPU())/float64(ours.meanCPU()), float64(theirs.memory)/float64(ours.memory))
	}
	return nil
}

func (b *bench) startPeer() (*contender, error) {
	program, err := tool.Pinned(context.Background(), "function-go-templating")
	if err != nil {
		return nil, err
	}
	p, err := b.start(program, anySize)
	return &contender{process: p, input: templateInput()}, err
}

// A contender is a function's process, and what its allocations have cost so far.
type contender struct {
	*process
	cost
	input       map[string]any
	allocations int
}

// takeTurn allocates for at least span. A wrong answer is an error.
func (c *contender) takeTurn(f fleet, span time.Duration) error {
	turn, err := c.measure(func() error {
		for start := time.Now(); ; {
			got, err := c.allocate(c.input, f)
			if err != nil {
				return err
			}
			if got != f.lowestFree {
				return fmt.Errorf("got the range %q, want %s", got, f.lowestFree)
			}
			if c.allocations++; time.Since(start) >= span {
				return nil
			}
		}
	})
	c.cost = cost{cpu: c.cpu + turn.cpu, memory: turn.memory}
	return err
}

func (c *contender) meanCPU() time.Duration { return c.cpu / time.Duration(c.allocations) }
