//go:build e2e

package e2e

import (
	"fmt"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
)

func TestRestoredProposalBinds(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	composite, proposal := s.backUpProposal()

	s.restore(composite, proposal.Object)

	restored := s.awaitClusterOf(composite)
	if got := state(restored.Versions[0]); got != "Proposed and paused" {
		t.Errorf("it was restored as %s, want a proposal", got)
	}
	s.checkMentions(s.awaitReason(composite, metav1.ConditionTrue, "Allocated"), proposal.Ranges["master"])
	// The values that took the annotations over go again.
	s.awaitOne(composite, "without a pause and a state", func(r provider.Resource) bool {
		_, hasPause := r.Object.GetAnnotations()["crossplane.io/paused"]
		_, hasState := r.Object.GetAnnotations()["gke.fn.crossplane.io/state"]
		return r.Running() && !hasPause && !hasState
	})
	s.checkRequests(restored.CloudID(), provider.Create)
	s.checkPromises()
}

// The restore owns the drawn range, so leaving it out would keep it in the spec, where it looks like a pin.
func TestRestoredProposalWithoutRoomDropsItsRange(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	composite, proposal := s.backUpProposal()
	s.compose(fmt.Sprintf("pools: {master: {cidrs: [%s]}}\nreserved: [%[1]s]", proposal.Ranges["master"]))

	s.restore(composite, proposal.Object)

	s.awaitReason(composite, metav1.ConditionFalse, "PoolExhausted")
	s.awaitOne(composite, "paused without a range", func(r provider.Resource) bool {
		return !r.Gone() && r.Latest().Paused && r.Latest().Ranges["master"] == ""
	})

	s.compose("")

	s.checkRequests(s.awaitClusterOf(composite).CloudID(), provider.Create)
	s.checkPromises()
}

// backUpProposal makes a cluster that no provider touches, and returns the version in which it was proposed.
func (s *scenario) backUpProposal() (composite *unstructured.Unstructured, proposal provider.Version) {
	s.t.Helper()
	s.compose("")
	s.behave(provider.Behaviour{Stopped: true})
	composite = s.create(cluster(namespacedCluster, privateNodes))[0]
	return composite, s.awaitOne(composite, "let go", isLetGo).Versions[0]
}

func latest(resources provider.Resources) []*unstructured.Unstructured {
	var objects []*unstructured.Unstructured
	for _, r := range resources {
		objects = append(objects, r.Object)
	}
	return objects
}

// restore loses a composite's resources, and makes them anew as a backup tool
// does: with no status, no owner, and every field managed by the tool. It leaves
// the provider healthy.
func (s *scenario) restore(composite *unstructured.Unstructured, backup ...*unstructured.Unstructured) {
	s.t.Helper()
	s.behave(provider.Behaviour{Stopped: true})
	s.patch(composite, `{"metadata": {"annotations": {"crossplane.io/paused": "true"}}}`)
	s.awaitCondition(composite, "Synced", metav1.ConditionFalse, "ReconcilePaused")

	for _, saved := range backup {
		s.lose(saved)
		restored := object(saved.GetAPIVersion(), saved.GetKind(), saved.GetName())
		restored.SetNamespace(saved.GetNamespace())
		restored.SetLabels(saved.GetLabels())
		restored.SetAnnotations(saved.GetAnnotations())
		restored.SetFinalizers(saved.GetFinalizers())
		restored.Object["spec"] = saved.DeepCopy().Object["spec"]
		s.must(s.Client.Create(s.Context(), restored, client.FieldOwner("restore")))
	}
	s.awaitProvider()
	s.awaitResources(len(backup), "gone", provider.Resource.Gone)

	// The worst order: the provider is there before Crossplane has taken any field over.
	s.behave(provider.Behaviour{})
	s.awaitResources(len(backup), "running or paused", func(r provider.Resource) bool { return r.Running() || !r.Gone() && r.Latest().Paused })
	s.resume(composite)
}

// lose removes an object behind its provider's back. The pause keeps a real provider from putting its finalizer back.
func (s *scenario) lose(o *unstructured.Unstructured) {
	s.t.Helper()
	release := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null, "annotations": {"crossplane.io/paused": "true"}}}`))
	s.must(client.IgnoreNotFound(s.Client.Patch(s.Context(), o.DeepCopy(), release)))
	s.must(client.IgnoreNotFound(s.Client.Delete(s.Context(), o)))
}

// resume lifts a composite's pause. An open circuit breaker drops all but one event
// in 30 s, and Crossplane never polls what it has seen paused, so this keeps knocking.
func (s *scenario) resume(composite *unstructured.Unstructured) {
	s.t.Helper()
	var knocked time.Time
	s.await(func() error {
		if time.Since(knocked) > 2*time.Second {
			knocked = time.Now()
			s.patch(composite, fmt.Sprintf(`{"metadata": {"annotations": {"crossplane.io/paused": null, "e2e.example.com/knocked": "%d"}}}`, knocked.Unix()))
		}
		s.must(s.Client.Get(s.Context(), client.ObjectKeyFromObject(composite), composite))
		if controlplane.Condition(composite, "Synced").Reason == "ReconcilePaused" {
			return fmt.Errorf("%s is still paused", composite.GetName())
		}
		return nil
	})
}
