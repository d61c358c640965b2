//go:build e2e

package e2e

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
)

func TestClusterBeforeItsNetwork(t *testing.T) {
	const headStart = 10 * time.Second
	const pin = "172.16.0.0/16" // The default pool for masters starts here.
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.compose("")
	selector := "{matchLabels: {" + scenarioLabel + ": " + s.name + "}}"

	early := s.createIn(namespaces[0], composed{
		"cluster": s.resource(namespacedCluster, privateNodes+"\nnetwork: null\nnetworkSelector: "+selector+"\nsubnetworkSelector: "+selector),
	})
	s.awaitOne(early, "written", isCluster)
	s.reconcileAll()
	time.Sleep(headStart) // No state shows that it goes on waiting.

	waiting := controlplane.Condition(&s.composites()[0], rangesAllocated)
	if waiting.Status != metav1.ConditionFalse {
		t.Errorf("without its network the cluster has %s", describe(waiting))
	}
	s.checkMentions(waiting.Message, "selector", scenarioLabel+"="+s.name)
	s.checkHeld(s.resources(), "Blocked")

	s.createIn(namespaces[0], composed{
		"network":    s.resource(namespacedNetwork, "").withExternalName(s.name),
		"subnetwork": s.resource(namespacedSubnetwork, "{ipCidrRange: "+pin+", network: null, networkSelector: {matchControllerRef: true}}"),
	})

	// Nothing wakes the cluster's composite: it must come back by itself.
	arrived := time.Now()
	s.awaitResources(3, "running", provider.Resource.Running)
	t.Logf("all ran %.0f s after the network was created", time.Since(arrived).Seconds())
	created := s.awaitAllocated(3)
	s.checkClusters(created, 1)
	if got := distinct(created, "nodes"); len(got) != 1 || got[0] != pin {
		t.Errorf("the Subnetwork has %v, want %s", got, pin)
	}
	if got := s.inCloud(s.awaitClusterOf(early), "network"); got != s.networkID() {
		t.Errorf("the cluster is in %v, want %s", got, s.networkID())
	}
}
