//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/controlplane/proxy"
	"function-gke/test/support/manifest"
)

// freeze notes the running clusters, and returns a check that no spec of
// theirs was written since, not even for a moment.
func (s *scenario) freeze() (checkUnchanged func()) {
	s.t.Helper()
	s.reconcileAll()
	frozen := s.resources().Where(provider.Resource.Running)
	return func() {
		s.t.Helper()
		s.reconcileAll()
		s.checkUnchanged(frozen)
		s.checkPromises()
	}
}

// checkUnchanged checks that resources still run, and that no spec of theirs was written since.
func (s *scenario) checkUnchanged(frozen provider.Resources) {
	s.t.Helper()
	for _, was := range frozen {
		is := s.resources().Successor(was)
		if !is.Running() || is.Object.GetGeneration() != was.Object.GetGeneration() {
			s.t.Errorf("%s was changed or deleted: -before, +now:\n%s", was, cmp.Diff(was.Object.Object["spec"], is.Object.Object["spec"]))
		}
	}
}

func TestAddingTheStepAndChangingThePool(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	checkNext := func(want string) {
		t.Helper()
		composite := s.createRunning(cluster(namespacedCluster, privateNodes))
		if got := s.awaitClusterOf(composite).Ranges()["master"]; got != want {
			t.Errorf("a new cluster got %s, want %s", got, want)
		}
	}
	s.composeWith()
	for _, forProvider := range []string{
		"privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 172.16.0.0/28}",
		privateNodes,
		"nodeLocations: [us-central1-b, us-central1-a]",
	} {
		s.createRunning(cluster(namespacedCluster, forProvider))
	}

	checkUnchanged := s.freeze()
	s.compose("")
	checkUnchanged()
	checkNext("172.16.0.16/28")

	checkUnchanged = s.freeze()
	s.compose(`
pools:
  master: {cidrs: [192.168.0.0/24], publicClusters: true}
  pods: {cidrs: [10.64.0.0/10], size: 18}
zones: {exclude: [us-central1-f]}`)
	checkUnchanged()
	checkNext("192.168.0.0/28")
}

func TestAddingTheStepToAutopilot(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	autopilot := cluster(namespacedCluster, `
enableAutopilot: true
enableShieldedNodes: true
defaultMaxPodsPerNode: 32
networkPolicy: {enabled: true}
clusterAutoscaling: {enabled: true}`)
	standardOnly := []string{"enableShieldedNodes", "defaultMaxPodsPerNode", "networkPolicy", "clusterAutoscaling"}
	s.composeWith()
	running := s.createRunning(autopilot)

	checkUnchanged := s.freeze()
	s.compose("")
	checkUnchanged()

	// A new cluster shows that the step would have removed these fields.
	kept, fixed := s.awaitClusterOf(running).Latest(), s.awaitClusterOf(s.createRunning(autopilot)).Versions[0]
	for _, field := range standardOnly {
		if kept.ForProvider[field] == nil {
			t.Errorf("the running cluster lost %s", field)
		}
		if fixed.ForProvider[field] != nil {
			t.Errorf("a new cluster has %s", field)
		}
	}
}

func TestComputeClassStays(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	s.compose("")
	composite := s.createRunning(cluster(namespacedCluster, privateNodes))
	inSpec := func() any {
		return manifest.Field(s.awaitClusterOf(composite).Object, "spec.forProvider.clusterAutoscaling.defaultComputeClassEnabled")
	}
	report := func(enabled bool) {
		status := fmt.Appendf(nil, `{"status": {"atProvider": {"clusterAutoscaling": {"defaultComputeClassEnabled": %t}}}}`, enabled)
		s.must(s.Client.Status().Patch(s.Context(), s.awaitClusterOf(composite).Object.DeepCopy(), client.RawPatch(types.MergePatchType, status)))
	}
	s.reconcileAll()
	if got := inSpec(); got != nil {
		t.Fatalf("the spec has the compute class %v before any status had it", got)
	}

	report(true)
	s.await(func() error {
		if inSpec() != true {
			return errors.New("the compute class has not reached the spec")
		}
		return nil
	})
	checkUnchanged := s.freeze()
	checkUnchanged()

	// The provider may revert the setting once, before it sees the new spec.
	report(false)
	s.awaitCacheOf(s.awaitClusterOf(composite), composite)
	checkUnchanged()
	if got := inSpec(); got != true {
		t.Errorf("the compute class is %v, want true", got)
	}
}

// A step is what one call did with required resources and schemas.
type step struct{ AsksForSchemas, LooksUp, Asks, Reads bool }

// A callLog groups calls by the reconcile that made them.
type callLog struct {
	mu         sync.Mutex
	reconciles map[string]*loggedReconcile
	order      []*loggedReconcile
}

type loggedReconcile struct {
	round float64
	steps []step
}

func (l *callLog) record(_ context.Context, call proxy.Call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	id := call.Request.GetContext().GetFields()["e2e.example.com/reconcile"].GetStructValue().GetFields()["id"].GetStringValue()
	if l.reconciles[id] == nil {
		composite := &unstructured.Unstructured{Object: call.Request.GetObserved().GetComposite().GetResource().AsMap()}
		round, _ := manifest.Field(composite, "spec.round").(float64)
		l.reconciles[id] = &loggedReconcile{round: round}
		l.order = append(l.order, l.reconciles[id])
	}
	l.reconciles[id].steps = append(l.reconciles[id].steps, step{AsksForSchemas: call.AsksForSchemas(), LooksUp: call.LooksUp(), Asks: call.Asks(), Reads: call.Reads()})
}

func TestBoundClusterCostsOneCall(t *testing.T) {
	t.Parallel()
	const rounds = 3
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	log := &callLog{reconciles: map[string]*loggedReconcile{}}
	s.through(log.record, s.Function.Address)
	s.compose("")

	composite := s.createRunning(cluster(namespacedCluster, privateNodes))
	s.awaitReason(composite, metav1.ConditionTrue, "Allocated")
	s.awaitCacheOf(s.awaitClusterOf(composite), composite)
	for range rounds {
		s.reconcileAll()
	}

	log.mu.Lock()
	defer log.mu.Unlock()
	if diff := cmp.Diff([]step{{AsksForSchemas: true}, {Asks: true}, {Reads: true}, {}}, log.order[0].steps); diff != "" {
		t.Errorf("A connection's first proposal is to find the kinds, to ask, to decide, and to finish without subscribing.\n-want, +got:\n%s", diff)
	}
	binding := []step{{LooksUp: true}, {Asks: true}, {Reads: true}, {}}
	if !slices.ContainsFunc(log.order, func(r *loggedReconcile) bool { return slices.Equal(r.steps, binding) }) {
		t.Errorf("No reconcile looked its proposal up before it read the fleet, as in %+v.", binding)
	}
	bound := 0
	for _, r := range log.order {
		if r.round == 0 {
			continue
		}
		bound++
		if diff := cmp.Diff([]step{{}}, r.steps); diff != "" {
			t.Errorf("A bound cluster costs one call, which neither asks nor reads.\n-want, +got:\n%s", diff)
		}
	}
	if bound < rounds {
		t.Errorf("saw %d reconciles of the bound cluster, want at least %d", bound, rounds)
	}
}
