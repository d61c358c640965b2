//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/internal/bigcluster"
	"function-gke/test/internal/controlplane"
	"function-gke/test/internal/controlplane/provider"
)

const megabyte = 1e6

// BenchmarkScale times a burst until its last cluster is created. Each case has
// a control plane of its own, so that the peaks of memory are that case's.
func BenchmarkScale(b *testing.B) {
	cases := []struct {
		fresh, running int
		// The most memory that each may use, in MB, where there is a target.
		functionTarget, crossplaneTarget float64
	}{
		{fresh: 20, running: 200, functionTarget: 100, crossplaneTarget: 512},
		{fresh: 10, running: 1000},
		{fresh: 200},
	}
	for _, tc := range cases {
		b.Run(fmt.Sprintf("new=%d/running=%d", tc.fresh, tc.running), func(b *testing.B) {
			if b.N != 1 {
				b.Fatal("run this benchmark with -benchtime 1x")
			}
			p := ownPlane(b, setup{
				crossplane: "crossplane",
				composites: []compositeKind{clusterScopedComposite},
				managed:    []managedKind{objectCluster},
				atProvider: fullStatus,
			})
			s := p.scenario(b, clusterScopedComposite, "cluster.tmpl")
			s.compose("")
			s.addRunningClusters(tc.running)
			total := tc.running + tc.fresh

			b.ResetTimer()
			s.create(times(tc.fresh, cluster(objectCluster, privateNodes))...)
			s.awaitResources(total, "created", provider.Resource.Created)
			b.StopTimer()

			created := s.awaitAllocated(total)
			s.checkClusters(created, total)
			crossplane, err := s.Counts(s.Crossplane)
			s.must(err)
			function, err := s.Counts(s.Function.Process)
			s.must(err)
			stored, err := created[0].Object.MarshalJSON()
			s.must(err)

			b.ReportMetric(0, "ns/op")
			b.ReportMetric(b.Elapsed().Seconds(), "s/burst")
			b.ReportMetric(float64(len(distinct(created, "master"))), "distinct-ranges")
			b.ReportMetric(crossplane[breakersOpened], "breakers-opened")
			b.ReportMetric(function["function_gke_turn_wait_seconds"], "reads")
			b.ReportMetric(function["function_gke_turn_wait_seconds{outcome=went_ahead}"], "reads-out-of-turn")
			b.ReportMetric(float64(len(stored))/1e3, "KB/cluster")
			reportPeak(b, p.Function.Process, tc.functionTarget)
			reportPeak(b, p.Crossplane, tc.crossplaneTarget)
		})
	}
}

func reportPeak(b *testing.B, process *controlplane.Process, target float64) {
	b.Helper()
	bytes, err := process.PeakRSS()
	if err != nil {
		b.Fatal(err)
	}
	peak := float64(bytes) / megabyte
	b.ReportMetric(peak, process.Name+"-peak-MB")
	if target > 0 && peak >= target {
		b.Errorf("%s peaked at %.0f MB, want under %.0f MB", process.Name, peak, target)
	}
}

// addRunningClusters fills the lowest ranges with clusters that have no composite.
func (s *scenario) addRunningClusters(n int) {
	s.t.Helper()
	for i := range n {
		running := object(objectCluster.GroupVersion().String(), "Cluster", fmt.Sprintf("running-%04d", i))
		running.SetLabels(map[string]string{scenarioLabel: s.name})
		running.Object["spec"] = bigcluster.New(running.GetName(), "", s.name, bigcluster.MasterRange(i))["spec"]
		s.must(s.Client.Create(s.Context(), running))
	}
	s.awaitResources(n, "running", provider.Resource.Running)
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
