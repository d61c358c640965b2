//go:build e2e

package e2e

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/internal/manifest"
)

// These rest on metadata.managedFields, as the API server writes it and
// Crossplane passes it on.

func TestPinBesideALateInitializedProject(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	s.compose("")
	pinned := cluster(namespacedCluster, "privateClusterConfig: {masterIpv4CidrBlock: 10.9.0.0/28}")
	first := s.createRunning(pinned)
	project := client.RawPatch(types.MergePatchType, []byte(`{"spec": {"forProvider": {"project": "example-project"}}}`))
	s.must(s.Client.Patch(s.Context(), s.awaitClusterOf(first).Object.DeepCopy(), project, client.FieldOwner("provider")))
	s.awaitCacheOf(s.awaitClusterOf(first), first)

	second := s.create(pinned)[0]

	s.checkMentions(s.awaitReason(second, metav1.ConditionFalse, "RangeConflict"), s.awaitClusterOf(first).Object.GetName())
	s.checkPromises()
}

func TestNetworkEditBeforeTheStatus(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	s.compose("")
	composite := s.createRunning(cluster(namespacedCluster, privateNodes))
	running := s.awaitClusterOf(composite)
	// As if the create had failed: the provider stops, and there is no status.
	s.patch(running.Object, `{"metadata": {"annotations": {"crossplane.io/paused": "true"}}}`)
	defer s.patch(running.Object, `{"metadata": {"annotations": {"crossplane.io/paused": null}}}`)
	s.awaitProvider()
	s.must(s.Client.Status().Patch(s.Context(), running.Object.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(`{"status": {"atProvider": null}}`))))
	s.awaitCacheOf(running, composite)

	s.patch(composite, `{"spec": {"parameters": {"forProvider": "{network: elsewhere, project: other, privateClusterConfig: {enablePrivateNodes: true}}"}}}`)
	s.reconcileAll()

	s.awaitWarning(composite, "bound for the old one")
	now := s.resourcesOf(composite)[0].Object
	if network, project := manifest.Field(now, "spec.forProvider.network"), manifest.Field(now, "spec.forProvider.project"); network != s.name || project != nil {
		t.Errorf("the cluster moved to the network %v in the project %v", network, project)
	}
}
