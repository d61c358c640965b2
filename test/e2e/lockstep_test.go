//go:build e2e

package e2e

import (
	"context"
	"sync"
	"testing"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/controlplane/proxy"
)

// racers is how many composites a lock step needs.
const racers = 10

// TestLockStep is the worst case: all decide before any of them writes.
func TestLockStep(t *testing.T) { inBothModes(t, testLockStep) }

func testLockStep(t *testing.T, m mode) {
	const n = racers
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	function := s.lockStep(m)
	s.compose("")

	s.create(times(n, cluster(namespacedCluster, privateNodes))...)

	created := s.awaitAllocated(n)
	s.checkClusters(created, n)
	function.checkMode()
	for _, r := range created {
		if got, want := r.Versions[0].Ranges["master"], firstMaster; got != want {
			t.Errorf("%s first proposed %s, want %s like all the others", r, got, want)
		}
	}
}

// If what it repeats counted as pins, only one of the ten could have the range.
func TestLockStepWithRepeatedValues(t *testing.T) {
	const n = racers
	s := sharedPlane(t).scenario(t, namespacedComposite, "repeating.tmpl")
	s.lockStep(byDefault)
	s.compose("")

	s.create(times(n, parameters{})...)

	s.checkClusters(s.awaitAllocated(n), n)
}

// TestLockStepRacesUnderImmediate shows that the checks of the bursts can fail.
func TestLockStepRacesUnderImmediate(t *testing.T) {
	const n = racers
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	s.lockStep(byDefault)
	s.compose("reservation: Immediate")

	s.create(times(n, cluster(namespacedCluster, privateNodes))...)

	// GCP refuses the range to all but one.
	created := s.awaitResources(n, "answered by GCP", func(r provider.Resource) bool { return r.Running() || hasFailure(r.Object) })
	if ranges := distinct(created, "master"); len(ranges) != 1 {
		t.Errorf("want one range for all, got %v", ranges)
	}
	if len(created.Overlaps()) == 0 {
		t.Error("the provider's ledger shows no overlap")
	}
}

// lockStep sends the scenario's calls to a new replica, and holds back every decision until
// all racers have made one. On one connection they would keep off each other's picks.
func (s *scenario) lockStep(m mode) *replica {
	s.t.Helper()
	var mu sync.Mutex
	decided := map[string]bool{}
	enough := make(chan struct{})
	release := sync.OnceFunc(func() { close(enough) })
	hold := func(ctx context.Context, call proxy.Call) {
		if !call.Finishes() {
			return
		}
		mu.Lock()
		if decided[call.Composite()] = true; len(decided) == racers {
			release()
		}
		mu.Unlock()
		select {
		case <-enough:
		case <-ctx.Done():
		}
	}

	function := s.startReplica(m, controlplane.Replica{})
	p, err := proxy.StartApart(s.TLS, hold, function.Address, racers)
	s.must(err)
	s.stopServers = append(s.stopServers, p.Stop)
	s.sendTo(p.Address)
	return function
}
