//go:build e2e && old

package e2e

import (
	"strings"
	"testing"

	"function-gke/test/internal/controlplane/provider"
)

func TestOldCrossplane(t *testing.T) {
	p := ownPlane(t, setup{crossplane: "crossplane-1.20", composites: []compositeKind{clusterScopedComposite}, managed: []managedKind{objectCluster, listSubnetwork}})
	s := p.scenario(t, clusterScopedComposite, "cluster.tmpl")
	s.compose("")

	s.create(times(burst, cluster(objectCluster, privateNodes))...)

	s.checkClusters(s.awaitAllocated(burst), burst)
	// This Crossplane can name a resource twice. The twin must stay paused.
	twins := s.resources().Where(func(r provider.Resource) bool { return !r.Created() })
	t.Logf("%d twins were left behind as proposals", len(twins))
	for _, composite := range s.composites() {
		s.checkMentions(s.awaitTrue(&composite), "doesn't read", "Subnetwork", "NodePool", "NetworkPeering", "fleet.kinds")
	}

	// The remedy that the condition names.
	listing := p.scenario(t, clusterScopedComposite, "resources.tmpl")
	listing.compose("fleet: {kinds: [{apiVersion: compute.gcp.upbound.io/v1beta1, kind: Subnetwork}]}")
	listing.createAlone("", listing.resource(listSubnetwork, "ipCidrRange: "+firstMaster).named("alone"))
	listing.checkNextMaster(listing.resource(objectCluster, privateNodes), secondMaster)
	if message := listing.awaitTrue(&listing.composites()[0]); strings.Contains(message, "Subnetwork") {
		t.Errorf("the condition names a kind that is read: %s", message)
	}
}
