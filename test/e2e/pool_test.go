//go:build e2e

package e2e

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/manifest"
)

func TestFullPoolRecovers(t *testing.T) {
	t.Parallel()
	const pool = "172.16.0.0/27"
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	s.compose("pools: {master: {cidrs: [" + pool + "]}}")
	private := cluster(namespacedCluster, privateNodes)
	s.createRunning(private)
	leaving := s.createRunning(private)
	freed := s.awaitClusterOf(leaving).Ranges()

	waiting := s.create(private)[0]
	s.checkMentions(s.awaitReason(waiting, metav1.ConditionFalse, "PoolExhausted"), "master", pool, "/28")
	s.awaitProvider()
	if got := s.resourcesOf(waiting); len(got) > 0 {
		t.Errorf("a refused composite composed %v", got)
	}

	// Nothing wakes the waiting composite: it must come back by itself.
	s.remove(leaving)
	s.awaitReason(waiting, metav1.ConditionTrue, "Allocated")
	if diff := cmp.Diff(freed, s.awaitClusterOf(waiting).Ranges()); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
	s.checkPromises()
}

func TestDeletedRangeIsUsedAgain(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	s.compose("")
	next := func(reason, want string) *unstructured.Unstructured {
		t.Helper()
		composite := s.createRunning(cluster(namespacedCluster, privateNodes))
		if got := s.awaitClusterOf(composite).Ranges()["master"]; got != want {
			t.Errorf("%s\ngot %s, want %s", reason, got, want)
		}
		return composite
	}
	leaving := next("The first cluster gets the lowest range.", "172.16.0.0/28")
	staying := next("The second gets the next.", "172.16.0.16/28")

	// GKE takes minutes to delete a cluster. A second finalizer stands for them.
	slow := s.awaitClusterOf(leaving).Object
	s.patch(slow, `{"metadata": {"finalizers": ["finalizer.managedresource.crossplane.io", "e2e.example.com/slow"]}}`)
	s.remove(leaving)
	next("A cluster that is being deleted still holds its range.", "172.16.0.32/28")

	s.patch(slow, `{"metadata": {"finalizers": null}}`)
	s.awaitResources(1, "gone", provider.Resource.Gone)
	s.awaitCacheOf(s.awaitClusterOf(staying), staying)
	next("A cluster that is gone holds nothing.", "172.16.0.0/28")
	s.checkPromises()
}

// awaitCacheOf waits until Crossplane's cache has every write so far to a
// cluster's kind. It applies them in order, so one more write shows when.
func (s *scenario) awaitCacheOf(r provider.Resource, composite *unstructured.Unstructured) {
	s.t.Helper()
	s.patch(r.Object, `{"metadata": {"annotations": {"e2e.example.com/marked": "true"}}}`)
	s.await(func() error {
		for _, c := range s.composites() {
			if c.GetUID() == composite.GetUID() && manifest.Field(&c, "status.marked") == true {
				return nil
			}
		}
		return fmt.Errorf("%s has not observed the mark on %s", composite.GetName(), r)
	})
}

const addressPlan = `
statusField: status.gke
pools:
  nodes:    {cidrs: [10.0.0.0/16], size: 24}
  pods:     {cidrs: [%s], size: 18}
  services: {cidrs: [10.8.0.0/14], size: 22}`

func TestSharedVPCBurst(t *testing.T) { inBothModes(t, testSharedVPCBurst) }

func testSharedVPCBurst(t *testing.T, m mode) {
	const n = 30
	s := sharedPlane(t).scenario(t, namespacedComposite, "shared-vpc.tmpl")
	function := s.serve(m)
	s.compose(fmt.Sprintf(addressPlan, "10.64.0.0/10"))
	breakers := s.watchBreakers()
	pools := map[string]struct {
		cidr        string
		defaultSize string
		sizes       []string // Their numbers differ, so that composites mix them.
	}{
		"master":   {"172.16.0.0/12", "/28", []string{""}},
		"nodes":    {"10.0.0.0/16", "/24", []string{"", "/22", "/26"}},
		"pods":     {"10.64.0.0/10", "/18", []string{"", "/16", "/20", "/17"}},
		"services": {"10.8.0.0/14", "/22", []string{"", "/20", "/24", "/21", "/25"}},
	}
	each := make([]parameters, n)
	for i := range each {
		each[i] = parameters{}
		for name, pool := range pools {
			each[i][name] = pool.sizes[i%len(pool.sizes)]
		}
	}

	s.create(each...)

	s.checkClusters(s.awaitAllocated(2*n), n)
	breakers.checkNoneOpened()
	function.checkMode()
	for _, composite := range s.composites() {
		created := map[string]string{}
		for _, r := range s.resourcesOf(&composite) {
			for name, cidr := range r.Ranges() {
				created[name] = cidr
				if planned := manifest.Field(&composite, "status.gke."+strings.ToLower(r.Kind.Kind)+".ranges."+name); planned != cidr {
					t.Errorf("%s has the %s range %s, but its composite's status says %v", r, name, cidr, planned)
				}
			}
		}
		for name, pool := range pools {
			size := manifest.Field(&composite, "spec.parameters."+name).(string)
			if size == "" {
				size = pool.defaultSize
			}
			got, _ := netip.ParsePrefix(created[name])
			if !strings.HasSuffix(created[name], size) || got != got.Masked() || !netip.MustParsePrefix(pool.cidr).Contains(got.Addr()) {
				t.Errorf("%s has the %s range %q, want a %s of %s", composite.GetName(), name, created[name], size, pool.cidr)
			}
		}
	}
}

func TestMoreCompositesThanBlocks(t *testing.T) {
	t.Parallel()
	const n, blocks, pool = 12, 8, "10.64.0.0/15"
	s := sharedPlane(t).scenario(t, namespacedComposite, "shared-vpc.tmpl")
	s.compose(fmt.Sprintf(addressPlan, pool))

	s.create(times(n, parameters{"nodes": ""})...)

	runningSubnetwork := func(r provider.Resource) bool { return !isCluster(r) && r.Running() }
	holders := s.awaitResources(blocks, "running Subnetworks", runningSubnetwork)
	allocated, refused := s.awaitSplit(blocks, n-blocks)
	for _, composite := range refused {
		s.checkMentions(controlplane.Condition(&composite, rangesAllocated).Message, "subnetwork", "pods", pool, "/18")
	}
	s.checkPromises()
	everyBlock := []string{
		"10.64.0.0/18", "10.64.128.0/18", "10.64.192.0/18", "10.64.64.0/18",
		"10.65.0.0/18", "10.65.128.0/18", "10.65.192.0/18", "10.65.64.0/18",
	}
	if diff := cmp.Diff(everyBlock, distinct(holders, "pods")); diff != "" {
		t.Errorf("pod ranges: -want, +got:\n%s", diff)
	}
	if got := distinct(s.resources(), "nodes"); len(got) != blocks {
		t.Errorf("a Subnetwork binds all its ranges or none, but the node ranges are %v", got)
	}

	// One of those that wait takes a freed block, without being woken.
	s.remove(&allocated[0])
	s.awaitResources(2, "gone", provider.Resource.Gone)
	holders = s.awaitResources(blocks, "running Subnetworks", runningSubnetwork)
	s.awaitSplit(blocks, n-blocks-1)
	s.checkPromises()
	if diff := cmp.Diff(everyBlock, distinct(holders, "pods")); diff != "" {
		t.Errorf("pod ranges after a deletion: -want, +got:\n%s", diff)
	}
}

// awaitSplit waits until so many composites have their ranges, and so many say
// that the pool is full.
func (s *scenario) awaitSplit(wantAllocated, wantRefused int) (allocated, refused []unstructured.Unstructured) {
	s.t.Helper()
	s.await(func() error {
		byReason := map[string][]unstructured.Unstructured{}
		for _, composite := range s.composites() {
			reason := controlplane.Condition(&composite, rangesAllocated).Reason
			byReason[reason] = append(byReason[reason], composite)
		}
		if allocated, refused = byReason["Allocated"], byReason["PoolExhausted"]; len(allocated) != wantAllocated || len(refused) != wantRefused {
			return fmt.Errorf("%d composites are Allocated and %d PoolExhausted, want %d and %d", len(allocated), len(refused), wantAllocated, wantRefused)
		}
		return nil
	})
	return allocated, refused
}
