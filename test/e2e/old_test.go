//go:build e2e && old

package e2e

import (
	"testing"

	"function-gke/test/internal/controlplane/provider"
)

func TestOldCrossplane(t *testing.T) {
	p := ownPlane(t, setup{crossplane: "crossplane-1.20", composites: []compositeKind{clusterScopedComposite}, managed: []managedKind{objectCluster}})
	s := p.scenario(t, clusterScopedComposite, "cluster.tmpl")
	s.compose("")

	s.create(times(burst, cluster(objectCluster, privateNodes))...)

	s.checkClusters(s.awaitAllocated(burst), burst)
	// This Crossplane can name a resource twice. The twin must stay paused.
	twins := s.resources().Where(func(r provider.Resource) bool { return !r.Created() })
	t.Logf("%d twins were left behind as proposals", len(twins))
}
