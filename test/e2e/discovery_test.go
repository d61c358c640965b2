//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"testing"

	"function-gke/test/support/controlplane/provider"
)

// In these no composite mentions another's kind, and no input has fleet.kinds.

const listPrivateNodes = "privateClusterConfig: [{enablePrivateNodes: true}]"

func TestBurstAcrossKinds(t *testing.T) { inBothModes(t, testBurstAcrossKinds) }

func testBurstAcrossKinds(t *testing.T, m mode) {
	const each, pool = 10, "10.20.0.0/20"
	// One input may not have a CIDR in two pools, so each kind has its own Composition.
	groups := []struct {
		composite          compositeKind
		kind               managedKind
		input, forProvider string
	}{
		{clusterScopedComposite, listCluster, "pools: {master: {cidrs: [" + pool + "]}}", listPrivateNodes},
		{namespacedComposite, namespacedSubnetwork, "pools: {nodes: {cidrs: [" + pool + "], size: 28}}", ""},
		{namespacedComposite, namespacedCluster, "pools: {master: {cidrs: [" + pool + "]}}", privateNodes},
	}
	var all []*scenario
	var function *replica
	for i, g := range groups {
		s := sharedPlane(t).scenario(t, g.composite, "resources.tmpl")
		if i == 0 {
			function = s.serve(m)
		} else {
			s.function = all[0].function
		}
		s.compose(g.input)
		all = append(all, s)
	}
	breakers := all[0].watchBreakers()

	// In turns, so that no kind is ahead of the others.
	for range each {
		for i, g := range groups {
			all[i].create(composed{"resource": all[i].resource(g.kind, g.forProvider+"\nnetwork: "+all[0].name)}.parameters())
		}
	}

	var created provider.Resources
	for _, s := range all {
		created = append(created, s.awaitAllocated(each)...)
	}
	if overlaps := created.Overlaps(); len(overlaps) > 0 {
		t.Errorf("%d overlaps:\n%s", len(overlaps), firstLines(overlaps))
	}
	if got := slices.Concat(distinct(created, "master"), distinct(created, "nodes")); len(got) != len(created) {
		t.Errorf("%d resources have the ranges %v", len(created), got)
	}
	breakers.checkNoneOpened()
	function.checkMode()
}

func TestOnlyContainerKindsThenOneMore(t *testing.T) {
	t.Parallel()
	s := ownScenario(t, objectCluster, namespacedCluster)
	s.checkNextMaster(s.resource(objectCluster, privateNodes), firstMaster)
	s.checkNextMaster(s.resource(namespacedCluster, privateNodes).inNamespace(namespaces[0]), secondMaster)

	// The function still remembers that the kind is missing, until a composite observes it.
	s.must(s.install(listSubnetwork))
	s.runSubnetwork("172.16.0.32/27")

	s.checkNextMaster(s.resource(objectCluster, privateNodes), "172.16.0.64/28")
	s.awaitAllocated(4)
}

// The table of kinds has v1beta2 first for both kinds, and to ask for that would fail the step.
func TestOnlyV1beta1(t *testing.T) {
	t.Parallel()
	s := ownScenario(t, listCluster, listSubnetwork)
	// With no composite to observe it, only the schemas can tell of its kind.
	s.createAlone("", s.resource(listSubnetwork, "ipCidrRange: "+firstMaster).named("alone"))

	s.checkNextMaster(s.resource(listCluster, listPrivateNodes), secondMaster)
	s.runSubnetwork("172.16.0.32/27")
	s.checkNextMaster(s.resource(listCluster, listPrivateNodes), "172.16.0.64/28")
	s.awaitAllocated(4)
}

// ownScenario has a plane with only these kinds.
func ownScenario(t *testing.T, kinds ...managedKind) *scenario {
	t.Helper()
	p := ownPlane(t, setup{crossplane: "crossplane", composites: []compositeKind{clusterScopedComposite}, managed: kinds})
	s := p.scenario(t, clusterScopedComposite, "resources.tmpl")
	s.compose("")
	return s
}

// checkNextMaster runs a cluster in a composite of its own.
func (s *scenario) checkNextMaster(cluster resource, want string) {
	s.t.Helper()
	running := s.awaitClusterOf(s.createRunning(composed{"cluster": cluster}.parameters()))
	if got := running.Ranges()["master"]; got != want {
		s.t.Errorf("%s got %s, want %s", running, got, want)
	}
}

// runSubnetwork runs a Subnetwork in a composite of its own.
func (s *scenario) runSubnetwork(pin string) {
	s.t.Helper()
	composite := s.create(composed{"subnetwork": s.resource(listSubnetwork, "ipCidrRange: "+pin)}.parameters())[0]
	s.awaitOne(composite, fmt.Sprintf("running with %s", pin), provider.Resource.Running)
}
