//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"testing"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
)

// These change what a function can watch, so each has a plane of its own.

func TestBurstSurvivesARestartOfTheAPIServer(t *testing.T) {
	t.Parallel()
	s, function := watchingScenario(t, "cluster.tmpl", "")
	private := cluster(objectCluster, privateNodes)

	s.create(times(burst, private)...)
	s.awaitResources(burst/5, "written", isCluster)
	s.must(s.RestartAPIServer(func() {
		created := len(s.resources().Where(provider.Resource.Created))
		t.Logf("killed with %d clusters written, of which %d are created", len(s.resources()), created)
		if created == burst {
			t.Error("the burst was over before the restart")
		}
		function.awaitProblem("unreachable")
	}))

	// An API server that is starting may refuse a watch, and the function then asks Crossplane.
	s.awaitResources(burst, "created", provider.Resource.Created)
	function.awaitMetric(watchedResources, burst)
	function.awaitMode()
	s.create(private)
	s.checkClusters(s.awaitAllocated(burst+1), burst+1)
	function.checkMode()
	if function.metrics()[problems("removed")] > 0 {
		t.Error("the function took a kind for removed, which frees its ranges")
	}
}

func TestRightsTakenAwayAndGivenBack(t *testing.T) {
	t.Parallel()
	const n = 10
	s, function := watchingScenario(t, "cluster.tmpl", "")
	total := 0
	runBurst := func() {
		t.Helper()
		total += n
		s.create(times(n, cluster(objectCluster, privateNodes))...)
		s.checkClusters(s.awaitAllocated(total), total)
	}
	runBurst()
	function.checkMode()

	s.must(s.Client.Delete(s.Context(), s.applyWatchManifest()["ClusterRoleBinding"]))
	// Kubernetes checks the rights only when a watch begins.
	s.must(s.RestartAPIServer(func() {}))
	function.awaitProblem("forbidden")
	function.awaitMetric(watchReady, 0)
	runBurst()
	if now := function.metrics(); now[watchReady] != 0 || now[turnsTaken] == 0 {
		t.Errorf("without rights, %s is %v and %v turns were taken, want it to ask Crossplane", watchReady, now[watchReady], now[turnsTaken])
	}

	s.applyWatchManifest()
	function.awaitMode()
	runBurst()
	function.checkMode()
	function.checkReportedOnce("forbidden")
}

func TestKindInstalledAndRemovedWhileWatching(t *testing.T) {
	t.Parallel()
	s, function := watchingScenario(t, "resources.tmpl", "pools: {master: {cidrs: [172.16.0.0/24]}}")
	private := s.resource(objectCluster, privateNodes)
	s.checkNextMaster(private, firstMaster)
	function.awaitGauges(gauges{resources: 1, poolUse: 1.0 / 16})

	// No composite observes this kind, and no provider serves it.
	s.must(s.InstallCRDs(listSubnetwork.file()))
	s.awaitKind(listSubnetwork)
	s.createAlone("", s.resource(listSubnetwork, "ipCidrRange: 172.16.0.0/27").named("overlapping"))
	blocked := s.createAlone("", s.resource(listSubnetwork, "ipCidrRange: 172.16.0.32/28").named("blocked"))
	s.patch(blocked, `{"metadata": {"annotations": {"crossplane.io/paused": "true", "gke.fn.crossplane.io/state": "Blocked"}}}`)
	function.awaitGauges(gauges{resources: 3, overlaps: 1, blocked: 1, poolUse: 2.0 / 16})
	s.checkNextMaster(private, "172.16.0.32/28")

	crd, err := controlplane.ReadObject(listSubnetwork.file())
	s.must(err)
	s.must(s.Client.Delete(s.Context(), crd))
	function.awaitProblem("removed")
	function.awaitGauges(gauges{resources: 2, poolUse: 2.0 / 16})
	s.checkNextMaster(private, secondMaster)

	s.awaitAllocated(3)
	function.checkMode()
	function.checkReportedOnce("removed")
}

func watchingScenario(t *testing.T, template, input string) (*scenario, *replica) {
	t.Helper()
	p := ownPlane(t, setup{crossplane: "crossplane", composites: []compositeKind{clusterScopedComposite}, managed: []managedKind{objectCluster}, restarts: true})
	s := p.scenario(t, clusterScopedComposite, template)
	function := s.serve(watching)
	s.compose(input)
	return s, function
}

// awaitProblem waits until the replica has counted a new problem with its watches.
func (r *replica) awaitProblem(cause string) {
	r.s.t.Helper()
	name := problems(cause)
	r.s.await(func() error {
		if r.metrics()[name] == r.before[name] {
			return fmt.Errorf("%s of %s has not risen", name, r.Name)
		}
		return nil
	})
}

func problems(cause string) string { return fmt.Sprintf("%s{cause=%s}", watchProblems, cause) }

// checkReportedOnce checks that a problem has one count and one log line, however often it was met.
func (r *replica) checkReportedOnce(cause string) {
	r.s.t.Helper()
	log, err := r.Log()
	r.s.must(err)
	lines := regexp.MustCompile(`"cause": ?"`+cause+`"`).FindAllString(log, -1)
	if count := r.metrics()[problems(cause)]; count != 1 || len(lines) != 1 {
		r.s.t.Errorf("the cause %s has the count %v and %d log lines, want one of each:\n%s", cause, count, len(lines), log)
	}
}

// gauges are what a replica that watches says of a fleet in one network.
type gauges struct{ resources, overlaps, blocked, poolUse float64 }

func (r *replica) awaitGauges(want gauges) {
	r.s.t.Helper()
	r.awaitMetric(watchedResources, want.resources)
	r.awaitMetric("function_gke_overlaps", want.overlaps)
	r.awaitMetric("function_gke_held_resources{state=Proposed}", 0)
	r.awaitMetric("function_gke_held_resources{state=Blocked}", want.blocked)
	r.awaitMetric("function_gke_network_pool_use_ratio{pool=master}", want.poolUse)
}
