//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/bigcluster"
	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/manifest"
)

const megabyte = 1e6

var shrink = flag.Int("shrink", 1, "divide the benchmarks' sizes by this, to try them out. They then have no targets")

// A load is a burst of new clusters.
type load struct {
	clusters int
	mode     mode
	release  string // a commit to run in place of the checkout
}

// A cost is what a load took, until its last cluster was created.
type cost struct {
	seconds, reads           float64
	functionMB, crossplaneMB float64
}

func BenchmarkScale(b *testing.B) {
	b.Cleanup(stopLastFleet)
	b.Run("Small", func(b *testing.B) {
		c := runningFleet(b, 200).measure(b, load{clusters: 20, mode: byDefault})
		checkTarget(b, "the function's peak in MB", c.functionMB, 100)
		checkTarget(b, "Crossplane's peak in MB", c.crossplaneMB, 512)
	})
	b.Run("AtOnce", func(b *testing.B) {
		// Crossplane's peak differs widely from run to run.
		for run := range 5 {
			b.Run(fmt.Sprint("run=", run+1), func(b *testing.B) {
				c := runningFleet(b, 0).measure(b, load{clusters: 200, mode: byDefault})
				checkTarget(b, "the number of reads", c.reads, 60)
				checkTarget(b, "Crossplane's peak in MB", c.crossplaneMB, 512)
			})
		}
	})

	b.Run("Broken", benchmarkBroken)
	b.Run("Replicas", benchmarkReplicas)
	b.Run("Mistyped", benchmarkMistyped)

	var thousand *fleet // It takes long to make, so two benchmarks share it.
	besideAThousand := func(b *testing.B, l load) cost {
		if thousand == nil {
			thousand = runningFleet(b, 1000)
		}
		return thousand.measure(b, l)
	}
	b.Run("Large", func(b *testing.B) {
		var before cost
		b.Run(firstRelease, func(b *testing.B) {
			before = besideAThousand(b, load{clusters: 10, mode: byDefault, release: firstRelease})
		})
		b.Run("checkout", func(b *testing.B) {
			c := besideAThousand(b, load{clusters: 10, mode: byDefault})
			if before.seconds > 0 { // -bench may have left it out.
				b.ReportMetric(c.seconds/before.seconds, "time/"+firstRelease)
				checkTarget(b, "the ratio of the times", c.seconds/before.seconds, 1.0/3)
			}
		})
	})
	b.Run("Watching", func(b *testing.B) {
		c := besideAThousand(b, load{clusters: 50, mode: watching})
		checkTarget(b, "the function's peak in MB", c.functionMB, 100)
		checkTarget(b, "Crossplane's peak in MB", c.crossplaneMB, 512)
	})
	b.Run("TenThousand", func(b *testing.B) {
		c := storedFleet(b, 10000).measure(b, load{clusters: 50, mode: watching})
		checkTarget(b, "the function's peak in MB", c.functionMB, 300)
	})
}

// A fleet is a control plane whose lowest ranges are taken, by clusters that have no composite.
type fleet struct {
	*plane
	size int
	kind managedKind // of a load's clusters
	kb   float64     // of one of its own, as JSON
}

const fleetNetwork = "fleet"

// lastFleet is the only one that runs, as another would take CPU from it.
var lastFleet *fleet

func stopLastFleet() {
	if lastFleet != nil {
		lastFleet.Stop()
		lastFleet = nil
	}
}

func newFleet(b *testing.B, size int, kind managedKind) *fleet {
	b.Helper()
	if b.N != 1 {
		b.Fatal("run this benchmark with -benchtime 1x")
	}
	stopLastFleet()
	p, err := startPlane(setup{
		crossplane: "crossplane",
		composites: []compositeKind{clusterScopedComposite, namespacedComposite},
		managed:    []managedKind{kind},
		atProvider: fullStatus,
	})
	if err != nil {
		b.Fatal(err)
	}
	lastFleet = &fleet{plane: p, size: size / *shrink, kind: kind}
	return lastFleet
}

// runningFleet has clusters that the provider has created.
func runningFleet(b *testing.B, size int) *fleet {
	b.Helper()
	f := newFleet(b, size, objectCluster)
	s := f.scenario(b, clusterScopedComposite, "")
	f.fill(s, "spec")
	if running := s.awaitResources(f.size, "running", provider.Resource.Running); len(running) > 0 {
		f.weigh(s, running[0].Object)
	}
	return f
}

// storedFleet is quicker to make: each cluster takes one write, with its status,
// and no provider serves their kind. So a load's clusters are of another.
func storedFleet(b *testing.B, size int) *fleet {
	b.Helper()
	f := newFleet(b, size, namespacedCluster)
	s := f.scenario(b, clusterScopedComposite, "")
	crd, err := controlplane.ReadObject(objectCluster.file())
	s.must(err)
	delete(manifest.Field(crd, "spec.versions").([]any)[0].(map[string]any), "subresources")
	s.must(s.Client.Create(s.Context(), crd))
	s.awaitKind(objectCluster)
	f.weigh(s, f.fill(s, "spec", "status"))
	return f
}

// fill creates the fleet's clusters with these fields, and returns the last.
func (f *fleet) fill(s *scenario, fields ...string) (last *unstructured.Unstructured) {
	s.t.Helper()
	var creating errgroup.Group
	creating.SetLimit(4)
	for i := range f.size {
		o := object(objectCluster.GroupVersion().String(), "Cluster", fmt.Sprintf("running-%05d", i))
		o.SetLabels(map[string]string{scenarioLabel: s.name})
		whole := bigcluster.New(o.GetName(), "", fleetNetwork, bigcluster.MasterRange(i))
		for _, field := range fields {
			o.Object[field] = whole[field]
		}
		creating.Go(func() error { return s.Client.Create(s.Context(), o) })
		last = o
	}
	s.must(creating.Wait())
	return last
}

func (f *fleet) weigh(s *scenario, cluster *unstructured.Unstructured) {
	s.t.Helper()
	stored, err := cluster.MarshalJSON()
	s.must(err)
	f.kb = float64(len(stored)) / 1e3
}

// measure runs a load and reports its cost. Crossplane and the function are new
// processes, so their peaks are this load's, and include their first lists.
func (f *fleet) measure(b *testing.B, l load) cost {
	b.Helper()
	n := max(l.clusters / *shrink, 1)
	composite := map[managedKind]compositeKind{objectCluster: clusterScopedComposite, namespacedCluster: namespacedComposite}[f.kind]
	s := f.scenario(b, composite, "cluster.tmpl")
	s.restartCrossplane()
	start := time.Now()
	function := s.startReplica(l.mode, controlplane.Replica{Release: l.release})
	untilReady := time.Since(start)
	s.sendTo(function.Address)
	s.compose("")

	b.ResetTimer()
	s.create(times(n, cluster(f.kind, privateNodes+"\nnetwork: "+fleetNetwork))...)
	s.awaitResources(n, "created", provider.Resource.Created)
	b.StopTimer()

	created := s.awaitAllocated(n)
	s.checkClusters(created, n)
	got := distinct(created, "master")
	for i := range f.size {
		if taken := bigcluster.MasterRange(i); slices.Contains(got, taken) {
			b.Errorf("a new cluster got %s, which one of the fleet has", taken)
		}
	}
	function.checkMode()
	crossplane, err := s.Counts(s.Crossplane)
	s.must(err)
	metrics := function.metrics()
	c := cost{
		seconds:      b.Elapsed().Seconds(),
		reads:        reads(metrics),
		functionMB:   s.peakMB(function.Process),
		crossplaneMB: s.peakMB(s.Crossplane),
	}
	if f.size > 0 {
		s.removeAll() // Another load may follow.
	}

	// A benchmark that misses a target prints its log, but no metrics.
	b.Logf("%d new beside %d: %.1f s, %.0f reads, the function %.0f MB, Crossplane %.0f MB", n, f.size, c.seconds, c.reads, c.functionMB, c.crossplaneMB)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(c.seconds, "s/burst")
	b.ReportMetric(c.reads, "reads")
	b.ReportMetric(c.functionMB, "function-peak-MB")
	b.ReportMetric(c.crossplaneMB, "crossplane-peak-MB")
	b.ReportMetric(crossplane[breakersOpened], "breakers-opened")
	if f.size > 0 {
		b.ReportMetric(f.kb, "KB/cluster")
	}
	if l.mode == watching {
		b.ReportMetric(untilReady.Seconds(), "s/start")
	} else {
		b.ReportMetric(metrics[turnWaits+"{outcome=shared}"], "shared")
		b.ReportMetric(metrics[turnWaits+"{outcome=held}"], "held")
	}
	return c
}

// restartCrossplane returns when a new Crossplane is ready for composites.
func (s *scenario) restartCrossplane() {
	s.t.Helper()
	s.Crossplane.Kill()
	s.must(s.Crossplane.Start())
	workers := fmt.Sprintf("controller_runtime_max_concurrent_reconciles{controller=composite/%ss.e2e.example.com}", strings.ToLower(s.kind.kind))
	s.await(func() error {
		counts, err := s.Counts(s.Crossplane)
		if err == nil && counts[workers] == 0 {
			err = fmt.Errorf("cannot find %s in Crossplane's metrics", workers)
		}
		return err
	})
}

func checkTarget(b *testing.B, what string, got, most float64) {
	b.Helper()
	if *shrink == 1 && got > most {
		b.Errorf("%s is %.4g, want at most %.4g", what, got, most)
	}
}

func (s *scenario) peakMB(process *controlplane.Process) float64 {
	s.t.Helper()
	bytes, err := process.PeakRSS()
	s.must(err)
	return float64(bytes) / megabyte
}

// fullStatus makes each cluster as large as a real one, once it runs.
func fullStatus(r provider.Resource) map[string]any {
	network, _ := r.Latest().ForProvider["network"].(string)
	master, ok := r.Ranges()["master"]
	if !ok {
		return nil // The benchmark's checks report this cluster.
	}
	status, _, _ := unstructured.NestedMap(bigcluster.New(r.Object.GetName(), "", network, master), "status", "atProvider")
	return status
}
