//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/controlplane/proxy"
)

// Each of these benchmarks measures its control in the same run, on a plane of its own.

func isolatedPlane(b *testing.B, kinds ...managedKind) *plane {
	b.Helper()
	stopLastFleet()
	return ownPlane(b, setup{crossplane: "crossplane", composites: []compositeKind{namespacedComposite, clusterScopedComposite}, managed: kinds})
}

// secondsFor creates clusters in waves, and returns how long it took until the last was created.
func (s *scenario) secondsFor(waves, atOnce int) float64 {
	s.t.Helper()
	start, created := time.Now(), len(s.resources().Where(provider.Resource.Created))
	for range waves {
		s.create(times(atOnce, cluster(namespacedCluster, privateNodes))...)
		created += atOnce
		s.awaitResources(created, "created", provider.Resource.Created)
	}
	return time.Since(start).Seconds()
}

// eachOf returns how long each of some clusters took, when they come a second apart.
func (s *scenario) eachOf(count int) (seconds []float64) {
	s.t.Helper()
	for range count {
		seconds = append(seconds, s.secondsFor(1, 1))
		time.Sleep(time.Second)
	}
	return seconds
}

func benchmarkBroken(b *testing.B) {
	// Without discovery no schema tells that the kind is missing, so it is Crossplane's reads that fail.
	inputs := map[string]string{"Refused": "", "Failing": "fleet: {discovery: None}"}
	for _, m := range []mode{byDefault, watching} {
		for _, how := range []string{"Refused", "Failing"} {
			for _, count := range []int{20, 150} {
				b.Run(fmt.Sprintf("%s/%s/%d", m, how, count), func(b *testing.B) { measureBesideBroken(b, m, inputs[how], max(count / *shrink, 1)) })
			}
		}
	}
}

func measureBesideBroken(b *testing.B, m mode, input string, count int) {
	p := isolatedPlane(b, namespacedCluster)
	healthy, broken := p.scenario(b, namespacedComposite, "cluster.tmpl"), p.scenario(b, namespacedComposite, "cluster.tmpl")
	healthy.serve(m)
	broken.function = healthy.function
	healthy.compose("")
	broken.compose(input)
	healthy.eachOf(1) // The first has Crossplane fill its caches.
	alone := slices.Min(healthy.eachOf(3))

	composites := broken.create(times(count, cluster(objectCluster, privateNodes))...)
	// The first comes behind all of them, and the others meet their retries.
	beside := healthy.eachOf(15)

	for _, composite := range composites {
		broken.await(func() error {
			broken.must(p.Client.Get(p.Context(), client.ObjectKeyFromObject(composite), composite))
			synced := controlplane.Condition(composite, "Synced")
			if !strings.Contains(synced.Message, "Cluster") || !strings.Contains(synced.Message, objectCluster.GroupVersion().String()) {
				return fmt.Errorf("%s doesn't name its kind: %s", composite.GetName(), describe(synced))
			}
			return nil
		})
	}
	healthy.checkPromises()
	b.Logf("alone %.1f s, beside %d: %.1f s. One says %s", alone, count, beside, describe(controlplane.Condition(composites[0], "Synced")))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(alone, "s/alone")
	b.ReportMetric(slices.Max(beside), "s/slowest-beside")
	most := 5.0
	if m == watching && input != "" {
		most += 3 * 5 // A watching function has timed no read, so each of the first three turns may take its 5 s.
	}
	checkTarget(b, "the longest delay in seconds", slices.Max(beside)-alone, most)
}

func benchmarkReplicas(b *testing.B) {
	for _, l := range []struct {
		name          string
		waves, atOnce int
	}{{"InARow", 8, 1}, {"AtOnce", 1, 30}} {
		b.Run(l.name, func(b *testing.B) {
			p := isolatedPlane(b, namespacedCluster)
			// The two take turns, as a burst's time differs widely from run to run. The first run only fills Crossplane's caches.
			seconds := map[int][]float64{}
			for _, replicas := range []int{1, 1, 2, 1, 2, 1, 2, 1, 2} {
				seconds[replicas] = append(seconds[replicas], measureReplicas(p.scenario(b, namespacedComposite, "cluster.tmpl"), replicas, l.waves, l.atOnce))
			}
			one, two := seconds[1][1:], seconds[2]
			b.Logf("one replica %.1f s, two %.1f s", one, two)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(mean(one), "s/one")
			b.ReportMetric(mean(two), "s/two")
			checkTarget(b, "the ratio of the times", mean(two)/mean(one), 2)
		})
	}
}

// measureReplicas starts new ones, which have yet to learn the kinds and how long a read takes.
func measureReplicas(s *scenario, replicas, waves, atOnce int) float64 {
	s.t.Helper()
	var addresses []string
	for range replicas {
		addresses = append(addresses, s.startReplica(byDefault, controlplane.Replica{}).Address)
	}
	s.through(func(context.Context, proxy.Call) {}, addresses...)
	s.compose("")
	seconds := s.secondsFor(waves, atOnce)
	s.checkClusters(s.awaitAllocated(waves*atOnce), waves*atOnce)
	s.removeAll()
	return seconds
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value / float64(len(values))
	}
	return sum
}

func benchmarkMistyped(b *testing.B) {
	const count, settling, watched = 20, 2 * time.Minute, 2 * time.Minute
	s := isolatedPlane(b, namespacedCluster, namespacedNetwork).scenario(b, namespacedComposite, "resources.tmpl")
	function := s.startReplica(byDefault, controlplane.Replica{})
	var calls, lists atomic.Int64
	s.through(func(_ context.Context, call proxy.Call) {
		calls.Add(1)
		if call.Reads() {
			lists.Add(1)
		}
	}, function.Address)
	// Each network has room for one cluster, so a waiter that held a range would leave none for the control.
	s.compose("pools: {master: {cidrs: [172.16.0.0/28]}}")

	var each []parameters
	for i := range count {
		mistyped := s.resource(namespacedCluster, fmt.Sprintf("%s\nnetwork: null\nnetworkRef: {name: typo-%d}", privateNodes, i))
		each = append(each, composed{"cluster": mistyped}.parameters())
	}
	composites := s.create(each...)
	time.Sleep(settling)
	atFirst, callsAtFirst := lists.Load(), calls.Load()
	time.Sleep(watched)
	perMinute := float64(lists.Load()-atFirst) / watched.Minutes()
	callsPerMinute := float64(calls.Load()-callsAtFirst) / watched.Minutes()
	for i, composite := range composites {
		s.awaitCondition(composite, rangesAllocated, metav1.ConditionFalse, "Waiting", fmt.Sprintf(`Network "typo-%d"`, i))
	}
	s.checkHeld(s.resources(), "Blocked")

	start := time.Now()
	s.createRunning(composed{"cluster": s.resource(namespacedCluster, privateNodes)}.parameters())
	control := time.Since(start).Seconds()
	// Nothing wakes the composite, so it is at its worst just after a look.
	late := composites[0]
	s.reconcileAll()
	s.createAlone(late.GetNamespace(), s.resource(namespacedNetwork, "").named("typo-0"))
	arrived := time.Now()
	s.awaitClusterOf(late)
	untilRunning := time.Since(arrived).Seconds()
	s.checkPromises()

	b.Logf("%d reads at first, then %.1f reads and %.0f calls a minute. The control took %.1f s, and the late one %.0f s", atFirst, perMinute, callsPerMinute, control, untilRunning)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(perMinute, "reads/min")
	b.ReportMetric(untilRunning, "s/after-network")
	checkTarget(b, "the reads in a minute", perMinute, 1)
	checkTarget(b, "the seconds until it ran", untilRunning, 90)
}
