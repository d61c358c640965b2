//go:build e2e

package e2e

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/controlplane/proxy"
)

const burst = 50

func TestCoreBurst(t *testing.T) { inBothModes(t, testBurst) }

func testBurst(t *testing.T, m mode) {
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	function := s.startReplica(m, controlplane.Replica{})
	var calls, lists, schemaAsks atomic.Int64
	s.through(func(_ context.Context, call proxy.Call) {
		calls.Add(1)
		if call.Reads() {
			lists.Add(1)
		}
		if call.AsksForSchemas() {
			schemaAsks.Add(1)
		}
	}, function.Address)
	s.compose("")
	breakers := s.watchBreakers()
	start := time.Now()

	s.create(times(burst, cluster(namespacedCluster, privateNodes))...)

	s.awaitResources(burst, "created", provider.Resource.Created)
	t.Logf("%d clusters took %.0f s and %d calls, of which %d read the fleet", burst, time.Since(start).Seconds(), calls.Load(), lists.Load())
	s.checkClusters(s.awaitAllocated(burst), burst)
	breakers.checkNoneOpened()
	function.checkMode()
	// Unshared, each cluster would read at least twice: to propose and to bind.
	if got, most := lists.Load(), map[mode]int64{byDefault: 2*burst - 1, watching: 0}[m]; got > most {
		t.Errorf("Crossplane sent the fleet %d times, want at most %d", got, most)
	}
	if got, want := reads(function.metrics()), float64(lists.Load()); got != want {
		t.Errorf("the function's metrics count %v reads, want %v", got, want)
	}
	if got, want := schemaAsks.Load(), map[mode]int64{byDefault: 1, watching: 0}[m]; got != want {
		t.Errorf("the function asked for schemas %d times, want %d", got, want)
	}
}

// The function keeps nothing that safety rests on, so calls can end anywhere.
func TestCoreBurstSurvivesCrashesOfTheFunction(t *testing.T) {
	inBothModes(t, func(t *testing.T, m mode) {
		testCrashes(t, m, func(_ *scenario, r *replica) *controlplane.Process { return r.Process })
	})
}

// A new Crossplane finds all that it needs in the paused resources.
func TestBurstSurvivesCrashesOfCrossplane(t *testing.T) {
	inBothModes(t, func(t *testing.T, m mode) {
		testCrashes(t, m, func(s *scenario, _ *replica) *controlplane.Process { return s.Crossplane })
	})
}

func testCrashes(t *testing.T, m mode, victimOf func(*scenario, *replica) *controlplane.Process) {
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	function := s.serve(m)
	victim := victimOf(s, function)
	s.compose("")
	breakers := s.watchBreakers()
	crash := func() (created int) {
		victim.Kill()
		created = len(s.resources().Where(provider.Resource.Created))
		t.Logf("killed with %d clusters written, of which %d are created", len(s.resources()), created)
		s.must(victim.Start())
		if victim == s.Crossplane {
			breakers = s.watchBreakers()
		}
		return created
	}
	private := cluster(namespacedCluster, privateNodes)

	s.create(times(burst, private)...)
	// A burst is short, so nothing may come between this wait and the crash.
	s.awaitResources(burst/5, "written", isCluster)
	if crash() == burst {
		t.Error("the burst was over before the first crash")
	}
	s.awaitResources(burst/5, "created", provider.Resource.Created)
	breakers.checkNoneOpened()
	crash()

	// A new process rightly asks Crossplane until its watch has synced.
	s.awaitResources(burst, "created", provider.Resource.Created)
	if victim == function.Process {
		function.awaitMode()
	}
	s.create(private)
	s.checkClusters(s.awaitAllocated(burst+1), burst+1)
	breakers.checkNoneOpened()
	function.checkMode()
}

// Two watching replicas have two caches, so this holds only within one kind.
func TestTwoReplicas(t *testing.T) { inBothModes(t, testTwoReplicas) }

func testTwoReplicas(t *testing.T, m mode) {
	const n = 20
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	first, second := s.startReplica(m, controlplane.Replica{}), s.startReplica(m, controlplane.Replica{})
	s.through(func(context.Context, proxy.Call) {}, first.Address, second.Address)
	s.compose("")

	s.create(times(n, cluster(namespacedCluster, privateNodes))...)

	s.checkClusters(s.awaitAllocated(n), n)
	for _, r := range []*replica{first, second} {
		r.checkMode()
		if r.metrics()[allocations] == 0 {
			t.Errorf("%s allocated nothing", r.Name)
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
