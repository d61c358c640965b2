//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/controlplane/proxy"
)

// oldRelease is a commit whose resources every later release must carry on.
const oldRelease = "357edb6"

func TestUpgradeInABurst(t *testing.T) {
	const n = 16
	const total = 2 * n
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	function := s.startReplica(byDefault, controlplane.Replica{Release: oldRelease})
	upgraded := make(chan struct{})
	s.through(holdProposals(n/4, upgraded), function.Address)
	s.compose(subnetworkPools)
	each := make([]parameters, n)
	for i := range each {
		cluster := s.resource(namespacedCluster, privateNodes)
		subnetwork := s.resource(namespacedSubnetwork, "secondaryIpRange: [{rangeName: pods}, {rangeName: services}]")
		if i%4 > 0 { // The old release guards no resource that has a name.
			name := fmt.Sprintf("%s-%d", s.name, i)
			cluster, subnetwork = cluster.withExternalName(name), subnetwork.withExternalName(name)
		}
		each[i] = composed{"cluster": cluster, "subnetwork": subnetwork}.parameters()
	}

	s.create(each...)
	s.awaitResources(total/4, "running", provider.Resource.Running)
	function.Kill()
	s.awaitProvider()
	running := s.resources().Where(provider.Resource.Running)
	proposed := s.resources().Where(func(r provider.Resource) bool { return r.Latest().Paused })
	s.must(s.StartUpgraded(function.Function))
	close(upgraded)

	t.Logf("upgraded with %d resources running and %d proposed", len(running), len(proposed))
	if len(proposed) == 0 {
		t.Error("the burst was over before the upgrade")
	}
	s.awaitSettled(total, nil)
	created := s.awaitAllocated(total)
	s.checkClusters(created, n)
	s.checkUnchanged(running)
	for _, r := range created {
		s.checkRequests(r.CloudID(), provider.Create)
	}
	// Only the new release sets this condition.
	for _, composite := range s.composites() {
		s.awaitAccepted(&composite)
	}
}

// holdProposals stalls some composites that observe their proposals, so that the
// burst can't end until they are released. Each is stalled within its step: one
// before its read, for which all others then wait a while, and the rest after it.
func holdProposals(n int, release <-chan struct{}) proxy.Hook {
	var mu sync.Mutex
	held := 0
	return func(ctx context.Context, call proxy.Call) {
		mu.Lock()
		isDue := held == 0 && call.Asks() || held > 0 && held < n && call.Reads()
		isHeld := isDue && len(call.Request.GetObserved().GetResources()) > 0
		if isHeld {
			held++
		}
		mu.Unlock()
		if isHeld {
			select {
			case <-release:
			case <-ctx.Done():
			}
		}
	}
}
