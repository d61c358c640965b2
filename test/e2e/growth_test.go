//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"function-gke/test/support/controlplane/provider"
)

const growthPools = `
pools:
  nodes: {cidrs: [10.0.0.0/16], size: 24}
  pods: {cidrs: [10.64.0.0/10], rangeNames: ["pods-*"]}
  privateServices: {cidrs: [10.32.0.0/13]}`

func TestCoreGrowthInABurst(t *testing.T) { inBothModes(t, testGrowthInABurst) }

func testGrowthInABurst(t *testing.T, m mode) {
	const n = 10
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	function := s.serve(m)
	s.compose(growthPools)
	one := composed{"subnetwork": s.resource(namespacedSubnetwork, "secondaryIpRange: [{rangeName: pods}]")}
	live := s.create(times(n, one.parameters())...)
	s.awaitAllocated(n)
	hasAnnounced := func(r provider.Resource) bool {
		return slices.ContainsFunc(r.Versions, func(v provider.Version) bool { return v.Object.GetAnnotations()[pendingAnnotation] != "" })
	}
	hasGrown := func(r provider.Resource) bool { return r.Latest().Ranges["pods-2"] != "" }
	// With Crossplane stopped, it finds all twenty at once.
	s.Crossplane.Kill()
	for _, composite := range live {
		s.edit(composite, "subnetwork", s.resource(namespacedSubnetwork, "secondaryIpRange: [{rangeName: pods}, {rangeName: pods-2}]"))
	}
	s.create(times(n, one.parameters())...)
	s.must(s.Crossplane.Start())

	s.awaitResources(n/3, "announcing a range", hasAnnounced)
	s.Crossplane.Kill()
	done := len(s.resources().Where(hasGrown))
	t.Logf("killed with %d ranges announced, of which %d are added, and %d new Subnetworks written", len(s.resources().Where(hasAnnounced)), done, len(s.resources())-n)
	if done == n {
		t.Error("the growth was over before the crash")
	}
	s.must(s.Crossplane.Start())

	s.awaitResources(n, "grown", hasGrown)
	// This finds any overlap, any pause of a live resource and any change of a range that it had.
	s.awaitAllocated(2 * n)
	function.checkMode()
	for _, r := range s.awaitSettled(2*n, nil).Where(hasGrown) {
		s.checkRequests(r.CloudID(), provider.Create, provider.Update)
		if got := s.inCloud(r, "secondaryIpRange").([]any); len(got) != 2 || !hasAnnounced(r) {
			t.Errorf("the cloud has %v for %s, which went through %v", got, r, history(r))
		}
	}
}

func TestNodePoolsAndAddressesInABurst(t *testing.T) {
	inBothModes(t, testNodePoolsAndAddressesInABurst)
}

func testNodePoolsAndAddressesInABurst(t *testing.T, m mode) {
	const n = racers
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	function := s.lockStep(m)
	s.compose(growthPools)

	s.create(times(n, composed{
		"cluster":  s.resource(namespacedCluster, ""),
		"pool":     s.resource(namespacedNodePool, "{clusterSelector: {matchControllerRef: true}, networkConfig: {createPodRange: true, podRange: more}}"),
		"database": s.resource(namespacedAddress, "{purpose: VPC_PEERING, addressType: INTERNAL, prefixLength: 20}"),
	}.parameters())...)

	created := s.awaitAllocated(3 * n)
	function.checkMode()
	if pods, addresses := distinct(created, "pods"), distinct(created, "address"); len(pods) != 2*n || len(addresses) != n {
		t.Errorf("got the pod ranges %v and the addresses %v, want %d and %d", pods, addresses, 2*n, n)
	}
	for _, r := range created {
		s.checkRequests(r.CloudID(), provider.Create)
	}
}
