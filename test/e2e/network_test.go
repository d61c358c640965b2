//go:build e2e

package e2e

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/manifest"
)

// In these the right network arrives after the bind. They wait for what has
// happened by then, rather than for a time.

const (
	firstMaster  = "172.16.0.0/28"
	secondMaster = "172.16.0.16/28"
	masterField  = "privateClusterConfig.masterIpv4CidrBlock"

	pinnedFirstMaster = "privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: " + firstMaster + "}"
)

// lateNetworkScenario has a network that exists in the cloud.
func lateNetworkScenario(t *testing.T) *scenario {
	t.Helper()
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.compose("")
	s.seed(namespacedNetwork, s.name, "")
	return s
}

// holdFirstMaster runs a cluster that has the pool's first range.
func (s *scenario) holdFirstMaster(forProvider string) provider.Resource {
	s.t.Helper()
	composite := s.createRunning(composed{"cluster": s.resource(namespacedCluster, privateNodes+"\n"+forProvider)}.parameters())
	holder := s.awaitClusterOf(composite)
	s.awaitCacheOf(holder, composite)
	return holder
}

// checkCreatedWith waits until a composite's cluster runs, and checks that it
// was created once, in the scenario's network and with this range.
func (s *scenario) checkCreatedWith(composite *unstructured.Unstructured, master string) provider.Resource {
	s.t.Helper()
	created := s.awaitClusterOf(composite)
	if network, got := s.inCloud(created, "network"), s.inCloud(created, masterField); network != s.networkID() || got != master {
		s.t.Errorf("it was created with %v in %v, want %s in %s", got, network, master, s.networkID())
	}
	s.checkMentions(s.awaitReason(composite, metav1.ConditionTrue, "Allocated"), master)
	s.awaitAccepted(composite)
	s.checkRequests(created.CloudID(), provider.Create)
	s.checkPromises()
	return created
}

func hasFailedCreate(r provider.Resource) bool {
	return r.Object.GetAnnotations()["crossplane.io/external-create-failed"] != ""
}

func TestLateNetworkBeforeAnyTouch(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		reason string
		taken  bool
		want   string
	}{
		"Free":  {reason: "The cluster is proposed anew, and binds.", want: firstMaster},
		"Taken": {reason: "Its range can still move.", taken: true, want: secondMaster},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			s := lateNetworkScenario(t)
			if tc.taken {
				s.holdFirstMaster("")
			}
			s.behave(provider.Behaviour{Stopped: true})
			composite := s.create(composed{"cluster": s.resource(namespacedCluster, privateNodes+"\nnetwork: "+s.name+"-early")}.parameters())[0]
			s.awaitOne(composite, "let go", isLetGo)

			s.edit(composite, "cluster", s.resource(namespacedCluster, privateNodes))

			moved := s.awaitOne(composite, "in the new network", func(r provider.Resource) bool { return r.Latest().Network == s.name })
			if first := slices.IndexFunc(moved.Versions, func(v provider.Version) bool { return v.Network == s.name }); !moved.Versions[first].Paused {
				t.Error("it entered the new network without a pause")
			}
			s.behave(provider.Behaviour{})
			s.checkCreatedWith(composite, tc.want)
		})
	}
}

func TestLateNetworkWhereThePinIsTaken(t *testing.T) {
	t.Parallel()
	s := lateNetworkScenario(t)
	holder := s.holdFirstMaster("")
	s.behave(provider.Behaviour{Stopped: true})
	composite := s.create(composed{"cluster": s.resource(namespacedCluster, pinnedFirstMaster+"\nnetwork: "+s.name+"-early")}.parameters())[0]
	s.awaitOne(composite, "let go", isLetGo)

	s.edit(composite, "cluster", s.resource(namespacedCluster, pinnedFirstMaster))

	s.checkMentions(s.awaitReason(composite, metav1.ConditionFalse, "RangeConflict"), firstMaster, holder.Object.GetName())
	s.checkPromises()
}

func TestLateNetworkAfterAFailedCreate(t *testing.T) {
	t.Parallel()
	s := lateNetworkScenario(t)
	s.behave(provider.Behaviour{NeedsNetwork: true})
	// With no network it is in "default", which the cloud doesn't have.
	composite := s.create(composed{"cluster": s.resource(namespacedCluster, privateNodes+"\nnetwork: null")}.parameters())[0]
	bound := s.awaitOne(composite, "failing to be created", hasFailedCreate).Ranges()["master"]

	s.edit(composite, "cluster", s.resource(namespacedCluster, privateNodes))

	versions := s.checkCreatedWith(composite, bound).Versions
	moved := slices.IndexFunc(versions, func(v provider.Version) bool { return v.Network == s.name })
	if versions[moved-1].Object.GetAnnotations()[pendingAnnotation] == "" {
		t.Error("the edit went into the spec without being announced")
	}
}

func TestLateNetworkWhereTheDrawnRangeIsTaken(t *testing.T) {
	t.Parallel()
	s := lateNetworkScenario(t)
	s.holdFirstMaster("")
	s.behave(provider.Behaviour{NeedsNetwork: true})
	composite := s.create(composed{"cluster": s.resource(namespacedCluster, privateNodes+"\nnetwork: "+s.name+"-early")}.parameters())[0]
	s.awaitCacheOf(s.awaitOne(composite, "failing to be created", hasFailedCreate), composite)

	s.edit(composite, "cluster", s.resource(namespacedCluster, privateNodes))

	s.awaitSettled(2, nil)
	created := s.awaitClusterOf(composite)
	if network, got := s.inCloud(created, "network"), s.inCloud(created, masterField); network != s.networkID() || got != secondMaster {
		t.Errorf("it was created with %v in %v, want %s in %s", got, network, secondMaster, s.networkID())
	}
	s.awaitCondition(composite, rangesAllocated, metav1.ConditionTrue, "Allocated", secondMaster)
	s.awaitAccepted(composite)
	s.checkRequests(created.CloudID(), provider.Create)
	if overlaps := s.resources().Overlaps(); len(overlaps) > 0 {
		t.Errorf("%d overlaps:\n%s", len(overlaps), firstLines(overlaps))
	}
}

// A drawn range would move here, but a pin can't.
func TestNetworkEditBeforeTheStatus(t *testing.T) {
	t.Parallel()
	s := lateNetworkScenario(t)
	const elsewhere = "project: other"
	holder := s.holdFirstMaster(elsewhere)
	s.behave(provider.Behaviour{NeedsNetwork: true})
	early := s.name + "-early"
	composite := s.create(composed{"cluster": s.resource(namespacedCluster, pinnedFirstMaster+"\nnetwork: "+early)}.parameters())[0]
	s.awaitCacheOf(s.awaitOne(composite, "failing to be created", hasFailedCreate), composite)

	s.edit(composite, "cluster", s.resource(namespacedCluster, pinnedFirstMaster+"\n"+elsewhere))

	s.awaitWarning(composite, "the old network stays")
	s.awaitAttention(composite, "the old network stays", holder.Object.GetName())
	s.reconcileAll()
	s.checkPromises()
	for _, v := range s.resourcesOf(composite)[0].Versions {
		if project := manifest.Field(v.Object, "spec.forProvider.project"); v.Network != early || project != nil {
			t.Fatalf("the cluster moved to the network %v in the project %v", v.Network, project)
		}
	}
}

// The cluster's own spec doesn't change here: only where its selector leads.
// It runs alone, as other networks avoid a range whose reference is unresolved.
func TestTypoInTheOwnNetwork(t *testing.T) {
	s := lateNetworkScenario(t)
	s.holdFirstMaster("")
	network := func(name string) resource {
		return s.resource(namespacedNetwork, "").withExternalName(name).withPolicies([]string{"Observe"})
	}
	composite := s.create(composed{
		"network": network(s.name + "-typo"),
		"cluster": s.resource(namespacedCluster, privateNodes+"\nnetwork: null\nnetworkSelector: {matchControllerRef: true}"),
	}.parameters())[0]
	waiting := s.awaitOne(composite, "waiting for its network", func(r provider.Resource) bool { return isCluster(r) && isAnswered(r) })
	if got := waiting.Ranges()["master"]; got != firstMaster {
		t.Fatalf("it was bound to %s, want %s like the cluster in the right network", got, firstMaster)
	}
	// A provider that resolves the reference in the instant of the edit can't be stopped.
	s.behave(provider.Behaviour{Stopped: true})

	s.edit(composite, "network", network(s.name))

	s.reconcileAll()
	s.behave(provider.Behaviour{})
	s.checkCreatedWith(composite, secondMaster)
}
