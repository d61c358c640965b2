//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"function-gke/test/support/controlplane/provider"
)

func TestOldCrossplane(t *testing.T) {
	t.Parallel()
	p := ownPlane(t, setup{crossplane: "crossplane-1.20", composites: []compositeKind{clusterScopedComposite}, managed: []managedKind{objectCluster, listSubnetwork}})
	inBothModes(t, func(t *testing.T, m mode) {
		s := p.scenario(t, clusterScopedComposite, "cluster.tmpl")
		function := s.serve(m)
		s.compose("")

		s.create(times(burst, cluster(objectCluster, privateNodes))...)

		s.checkClusters(s.awaitAllocated(burst), burst)
		function.checkMode()
		// This Crossplane can name a resource twice. The twin must stay paused.
		twins := s.resources().Where(func(r provider.Resource) bool { return !r.Created() })
		t.Logf("%d twins were left behind as proposals", len(twins))
		// It can't tell which kinds are installed, but a function that watches finds them.
		for _, composite := range s.composites() {
			if message := s.awaitTrue(&composite); m == byDefault {
				s.checkMentions(message, "doesn't read", "Subnetwork", "NodePool", "NetworkPeering", "Instance (redis)", "fleet.kinds")
			} else if strings.Contains(message, "doesn't read") {
				t.Errorf("the condition says that a kind isn't read: %s", message)
			}
		}
		s.removeAll()
	})

	// The remedy that the condition names.
	listing := p.scenario(t, clusterScopedComposite, "resources.tmpl")
	listing.compose("fleet: {kinds: [{apiVersion: compute.gcp.upbound.io/v1beta1, kind: Subnetwork}]}")
	listing.createAlone("", listing.resource(listSubnetwork, "ipCidrRange: "+firstMaster).named("alone"))
	listing.checkNextMaster(listing.resource(objectCluster, privateNodes), secondMaster)
	if message := listing.awaitTrue(&listing.composites()[0]); strings.Contains(message, "Subnetwork") {
		t.Errorf("the condition names a kind that is read: %s", message)
	}
}
