//go:build e2e

package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane/provider"
)

func TestByNameAClaimGetsItsRangesBack(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, clusterScopedComposite, "cluster.tmpl")
	s.compose(`
pools:
  master: {cidrs: [172.16.0.0/20], order: ByName}
  pods: {cidrs: [10.64.0.0/10], order: ByName}
  services: {cidrs: [10.8.0.0/14], order: ByName}`)
	// The claims have fixed names, so that their ranges don't depend on which tests ran before.
	create := func(name string) (*unstructured.Unstructured, provider.Resource) {
		t.Helper()
		claim := s.draft(claimKind, cluster(listCluster, "privateClusterConfig: [{enablePrivateNodes: true}]"))
		claim.SetNamespace("team-a")
		claim.SetName(name)
		start := time.Now()
		// The claim's kind is served a moment after its composite's.
		s.await(func() error { return s.Client.Create(s.Context(), claim) })
		running := s.awaitResources(1, "the running cluster of "+name, func(r provider.Resource) bool {
			return !r.Gone() && r.Running() && r.Object.GetLabels()["crossplane.io/claim-name"] == name
		})[0]
		t.Logf("%s got %v in %.1f s", name, running.Ranges(), time.Since(start).Seconds())
		return claim, running
	}
	claim, first := create("orders")

	// This control plane has no garbage collector, so the test deletes the cluster.
	s.must(s.Client.Delete(s.Context(), claim))
	s.await(func() error { return s.whatIsLeftOf(claim) })
	s.must(s.Client.Delete(s.Context(), first.Object))
	s.awaitResources(1, "gone", provider.Resource.Gone)
	// The pools are empty again, so with the order Lowest this one would get what the first had.
	_, between := create("search")
	s.awaitCacheOf(between, &s.composites()[0])
	_, second := create("orders")

	if first.Composite() == second.Composite() {
		t.Errorf("both composites are called %s, so this can't show that the claim's name counts", first.Composite())
	}
	if len(first.Ranges()) != 3 {
		t.Errorf("the first cluster got %v, want three ranges", first.Ranges())
	}
	if diff := cmp.Diff(first.Ranges(), second.Ranges()); diff != "" {
		t.Errorf("-before, +after:\n%s", diff)
	}
	s.checkPromises()
}

// whatIsLeftOf returns nil once the scenario's only claim is gone, along with its composite.
func (s *scenario) whatIsLeftOf(claim *unstructured.Unstructured) error {
	claims, err := s.list(compositeAPIVersion, claimKind, client.MatchingLabels{scenarioLabel: s.name})
	if len(claims)+len(s.composites()) > 0 {
		return fmt.Errorf("%s or its composite is still there", claim.GetName())
	}
	return err
}

// Fifty names in a pool of 64 blocks are all but sure to share starts, so many must search on.
func TestByNameBurst(t *testing.T) {
	inBothModes(t, func(t *testing.T, m mode) {
		s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
		function := s.serve(m)
		s.compose("pools: {master: {cidrs: [172.16.4.0/23, 172.16.0.0/23], order: ByName}}")
		breakers := s.watchBreakers()
		start := time.Now()

		s.create(times(burst, cluster(namespacedCluster, privateNodes))...)

		s.awaitResources(burst, "created", provider.Resource.Created)
		t.Logf("%d clusters took %.1f s", burst, time.Since(start).Seconds())
		s.checkClusters(s.awaitAllocated(burst), burst)
		breakers.checkNoneOpened()
		function.checkMode()
	})
}
