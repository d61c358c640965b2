//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const specAccepted = "SpecAccepted"

func TestSecondWarningShowsBesideTheFirst(t *testing.T) {
	t.Parallel()
	const (
		master, pods  = "10.9.0.0/28", "10.64.0.0/18"
		changedMaster = "privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: " + master + "}"
		addedPods     = "ipAllocationPolicy: {clusterIpv4CidrBlock: " + pods + "}"
	)
	s := sharedPlane(t).scenario(t, namespacedComposite, "cluster.tmpl")
	s.compose("")
	composite := s.createRunning(cluster(namespacedCluster, privateNodes))
	author := func(forProvider string) {
		s.patch(composite, fmt.Sprintf(`{"spec": {"parameters": {"forProvider": %q}}}`, forProvider))
		s.reconcileAll()
	}
	checkUnchanged := s.freeze()

	author(changedMaster)
	s.awaitAttention(composite, master)
	author(changedMaster + "\n" + addedPods)
	s.awaitAttention(composite, master, pods)

	author(privateNodes + "\n" + addedPods)
	// The message from before the edit mentions the pods too.
	s.await(func() error {
		if message := s.awaitAttention(composite, pods); strings.Contains(message, master) {
			return fmt.Errorf("a warning outlived its cause: %s", message)
		}
		return nil
	})
	author(privateNodes)
	s.awaitAccepted(composite)
	checkUnchanged()
}

// awaitAttention waits until the standing warnings mention every fact, and returns them.
func (s *scenario) awaitAttention(composite *unstructured.Unstructured, facts ...string) string {
	s.t.Helper()
	return s.awaitCondition(composite, specAccepted, metav1.ConditionFalse, "NeedsAttention", facts...)
}

// awaitAccepted waits until no warning stands.
func (s *scenario) awaitAccepted(composite *unstructured.Unstructured) {
	s.t.Helper()
	s.must(s.AwaitCondition(composite, specAccepted))
}
