//go:build e2e

package e2e

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// This rests on metadata.managedFields, as the API server writes it and
// Crossplane passes it on.

func TestPinBesideALateInitializedProject(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	s.compose("")
	pinned := cluster(namespacedCluster, "privateClusterConfig: {masterIpv4CidrBlock: 10.9.0.0/28}")
	first := s.createRunning(pinned)
	s.awaitCacheOf(s.awaitClusterOf(first), first)

	second := s.create(pinned)[0]

	s.checkMentions(s.awaitReason(second, metav1.ConditionFalse, "RangeConflict"), s.awaitClusterOf(first).Object.GetName())
	s.checkPromises()
}
