//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"function-gke/test/support/controlplane/provider"
)

const (
	// needsFixes lacks initialNodeCount and authorized networks.
	needsFixes = threeZones + `
removeDefaultNodePool: true
privateClusterConfig: {enablePrivateNodes: true, enablePrivateEndpoint: true, masterIpv4CidrBlock: 10.9.0.0/28}`
	officeOnly = "\nmasterAuthorizedNetworksConfig: {cidrBlocks: [{cidrBlock: 10.50.0.0/16}]}"
)

// checkFields checks some fields of the latest spec, given in YAML.
func (s *scenario) checkFields(r provider.Resource, fields string) {
	s.t.Helper()
	for name, want := range s.parse(fields) {
		if got := r.Latest().ForProvider[name]; fmt.Sprint(got) != fmt.Sprint(want) {
			s.t.Errorf("%s has the %s %v, want %v", r, name, got, want)
		}
	}
}

func TestAddedFieldsReachGCPAndStay(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.compose("")

	composite := s.create(composed{"cluster": s.resource(namespacedCluster, needsFixes)}.parameters())[0]

	created := s.awaitSettled(1, nil)[0]
	s.checkRequests(created.CloudID(), provider.Create)
	s.checkFields(created, "{initialNodeCount: 1, masterAuthorizedNetworksConfig: {}}")
	s.awaitAccepted(composite)
	checkUnchanged := s.freeze()
	s.compose("checks: {mode: Ignore}")
	checkUnchanged()
}

func TestAddedFieldsNeverReachAnImport(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.compose("")
	id := s.seed(namespacedCluster, s.name, needsFixes+"\ninitialNodeCount: 3"+officeOnly)

	s.create(composed{"cluster": s.resource(namespacedCluster, needsFixes).withExternalName(s.name)}.parameters())

	s.checkFields(s.awaitSettled(1, nil)[0], "initialNodeCount: 3")
	s.checkRequests(id)
}

func TestAddingTheStepFixesNothingThatRuns(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.composeWith()
	composite := s.createRunning(composed{"cluster": s.resource(namespacedCluster, needsFixes)}.parameters())
	checkUnchanged := s.freeze()

	s.compose("")

	s.awaitAttention(composite, "[authorized-networks]")
	checkUnchanged()
}

func TestARefusalEndsWhenAnotherCompositeAddsTheRange(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	s.compose(subnetworkPools)
	network := s.createIn(namespaces[0], composed{"subnetwork": s.resource(namespacedSubnetwork, "").named(s.name)})
	s.awaitSettled(1, nil)
	const namedRange = "initialNodeCount: 1\nipAllocationPolicy: {clusterSecondaryRangeName: pods}"

	composite := s.createIn(namespaces[0], composed{"cluster": s.resource(namespacedCluster, namedRange+"\nsubnetworkRef: {name: "+s.name+"}")})

	s.awaitWarning(composite, "[range-name]")
	if created := s.resourcesOf(composite); len(created) > 0 {
		t.Fatalf("it created %v", created)
	}
	s.edit(network, "subnetwork", s.resource(namespacedSubnetwork, "secondaryIpRange: [{rangeName: pods}]"))
	s.awaitOne(composite, "running", provider.Resource.Running)
}
