//go:build e2e

package e2e

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"function-gke/test/internal/controlplane"
	"function-gke/test/internal/controlplane/provider"
	"function-gke/test/internal/controlplane/proxy"
)

const burst = 50

func TestBurst(t *testing.T) {
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	// The proxy's connection is new, so the function remembers no kinds for it.
	var calls, reads, schemaAsks atomic.Int64
	s.through(func(_ context.Context, call proxy.Call) {
		calls.Add(1)
		if call.Reads() {
			reads.Add(1)
		}
		if call.AsksForSchemas() {
			schemaAsks.Add(1)
		}
	}, s.Function.Address)
	s.compose("")
	breakers := s.watchBreakers()
	start := time.Now()

	s.create(times(burst, cluster(namespacedCluster, privateNodes))...)

	s.awaitResources(burst, "created", provider.Resource.Created)
	t.Logf("%d clusters took %.0f s and %d calls, of which %d read the fleet", burst, time.Since(start).Seconds(), calls.Load(), reads.Load())
	s.checkClusters(s.awaitAllocated(burst), burst)
	breakers.checkNoneOpened()
	if got := schemaAsks.Load(); got != 1 {
		t.Errorf("the function asked for schemas %d times, want once", got)
	}
}

func TestBurstSurvivesCrashes(t *testing.T) {
	p := sharedPlane(t)
	cases := map[string]struct {
		reason string
		victim *controlplane.Process
	}{
		"Crossplane": {
			reason: "A new Crossplane finds all that it needs in the paused resources.",
			victim: p.Crossplane,
		},
		"Function": {
			reason: "The function keeps nothing that safety rests on, so calls can end anywhere.",
			victim: p.Function.Process,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Log(tc.reason)
			s := p.scenario(t, namespacedComposite, "cluster.tmpl")
			s.compose("")
			breakers := s.watchBreakers()
			crash := func() (created int) {
				breakers.checkNoneOpened()
				tc.victim.Kill()
				created = len(s.resources().Where(provider.Resource.Created))
				t.Logf("killed with %d clusters written, of which %d are created", len(s.resources()), created)
				s.must(tc.victim.Start())
				breakers = s.watchBreakers()
				return created
			}

			s.create(times(burst, cluster(namespacedCluster, privateNodes))...)
			s.awaitResources(burst/5, "written", func(provider.Resource) bool { return true })
			if crash() == burst {
				t.Error("the burst was over before the first crash")
			}
			s.awaitResources(burst/5, "created", provider.Resource.Created)
			crash()

			s.checkClusters(s.awaitAllocated(burst), burst)
			breakers.checkNoneOpened()
		})
	}
}

// TestBurstRacesUnderImmediate shows that the checks of the other bursts can fail.
func TestBurstRacesUnderImmediate(t *testing.T) {
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	// The burst races by itself. Two reads before any write make that certain.
	s.through(holdUntilReadBy(2), s.Function.Address)
	s.compose("reservation: Immediate")

	s.create(times(burst, cluster(namespacedCluster, privateNodes))...)

	created := s.awaitResources(burst, "running", provider.Resource.Running)
	ranges := distinct(created, "master")
	t.Logf("%d clusters got %d distinct ranges", len(created), len(ranges))
	if len(ranges) == 0 || len(ranges) >= burst {
		t.Errorf("want duplicates, got %v", ranges)
	}
	if len(created.Overlaps()) == 0 {
		t.Error("the provider's ledger shows no overlap")
	}
}

// TestLockStep is the worst case: all read the fleet before any of them writes.
func TestLockStep(t *testing.T) {
	const n = 10
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	s.through(holdUntilReadBy(n), s.Function.Address)
	s.compose("")

	s.create(times(n, cluster(namespacedCluster, privateNodes))...)

	created := s.awaitAllocated(n)
	s.checkClusters(created, n)
	for _, r := range created {
		if got, want := r.Versions[0].Ranges["master"], "172.16.0.0/28"; got != want {
			t.Errorf("%s first proposed %s, want %s like all the others", r, got, want)
		}
	}
}

// If what it repeats counted as pins, only one of the ten could have the range.
func TestLockStepWithRepeatedValues(t *testing.T) {
	const n = 10
	s := sharedPlane(t).scenario(t, namespacedComposite, "repeating.tmpl")
	s.through(holdUntilReadBy(n), s.Function.Address)
	s.compose("")

	s.create(times(n, parameters{})...)

	s.checkClusters(s.awaitAllocated(n), n)
}

func TestTwoReplicas(t *testing.T) {
	const n = 20
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	second, err := s.StartReplica("replica-" + s.name)
	s.must(err)
	s.stopServers = append(s.stopServers, second.Kill)
	var reads [2]atomic.Int64
	s.through(func(_ context.Context, call proxy.Call) {
		if call.Reads() {
			reads[call.Replica].Add(1)
		}
	}, s.Function.Address, second.Address)
	s.compose("")

	s.create(times(n, cluster(namespacedCluster, privateNodes))...)

	s.checkClusters(s.awaitAllocated(n), n)
	for i := range reads {
		if reads[i].Load() == 0 {
			t.Errorf("replica %d never read the fleet", i)
		}
	}
}

// holdUntilReadBy holds back every decision until n composites have read the fleet.
func holdUntilReadBy(n int) proxy.Hook {
	var mu sync.Mutex
	readers := map[string]bool{}
	enough := make(chan struct{})
	release := sync.OnceFunc(func() { close(enough) })
	return func(ctx context.Context, call proxy.Call) {
		if !call.Reads() {
			return
		}
		mu.Lock()
		readers[call.Composite()] = true
		if len(readers) >= n {
			release()
		}
		mu.Unlock()
		select {
		case <-enough:
		case <-ctx.Done():
		}
	}
}

// breakers remembers Crossplane's count of opened circuit breakers. One opens
// when a composite is woken too often, and then delays it by minutes.
type breakers struct {
	s      *scenario
	opened float64
}

const (
	breakersOpened = "circuit_breaker_opens_total"
	breakerEvents  = "circuit_breaker_events_total"
)

func (s *scenario) watchBreakers() breakers {
	s.t.Helper()
	counts, err := s.Counts(s.Crossplane)
	s.must(err)
	return breakers{s: s, opened: counts[breakersOpened]}
}

func (b breakers) checkNoneOpened() {
	b.s.t.Helper()
	var counts map[string]float64
	// An absent count means zero only if the breakers' metrics are there at all.
	b.s.await(func() (err error) {
		if counts, err = b.s.Counts(b.s.Crossplane); err == nil && counts[breakerEvents] == 0 {
			err = errors.New("cannot find " + breakerEvents + " in Crossplane's metrics")
		}
		return err
	})
	if opened := counts[breakersOpened] - b.opened; opened > 0 {
		b.s.t.Errorf("%v circuit breakers opened", opened)
	}
}
