//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/controlplane/proxy"
	"function-gke/test/support/manifest"
)

// These are commits whose resources every later release must carry on.
const firstRelease, lastRelease = "357edb6", "1a88b8b"

func TestUpgradeInABurst(t *testing.T) {
	for _, release := range []string{firstRelease, lastRelease} {
		t.Run(release, func(t *testing.T) { upgradeInABurst(t, release) })
	}
}

func upgradeInABurst(t *testing.T, release string) {
	const n = 16
	const total = 2 * n
	s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
	function := s.startReplica(byDefault, controlplane.Replica{Release: release})
	upgraded := make(chan struct{})
	s.through(holdProposals(n/4, upgraded), function.Address)
	s.compose(subnetworkPools)
	each := make([]parameters, n)
	for i := range each {
		cluster := s.resource(namespacedCluster, privateNodes)
		subnetwork := s.resource(namespacedSubnetwork, "secondaryIpRange: [{rangeName: pods}, {rangeName: services}]")
		if i%4 > 0 { // The first release guards no resource that has a name.
			name := fmt.Sprintf("%s-%d", s.name, i)
			cluster, subnetwork = cluster.withExternalName(name), subnetwork.withExternalName(name)
		}
		each[i] = composed{"cluster": cluster, "subnetwork": subnetwork}.parameters()
	}

	s.create(each...)
	s.awaitResources(total/4, "finished", isFinished)
	function.Kill()
	s.awaitProvider()
	finished := s.resources().Where(isFinished)
	guarded := s.resources().Where(func(r provider.Resource) bool { return r.Running() && !isFinished(r) })
	proposed := s.resources().Where(func(r provider.Resource) bool { return r.Latest().Paused })
	s.must(s.StartUpgraded(function.Function))
	close(upgraded)

	t.Logf("upgraded with %d resources finished, %d still guarded and %d proposed", len(finished), len(guarded), len(proposed))
	if len(proposed) == 0 {
		t.Error("the burst was over before the upgrade")
	}
	s.awaitSettled(total, nil)
	created := s.awaitAllocated(total)
	s.checkClusters(created, n)
	s.checkUnchanged(finished)
	for _, was := range guarded {
		is := created.Successor(was)
		const path = "spec.forProvider"
		if diff := cmp.Diff(manifest.Field(was.Object, path), manifest.Field(is.Object, path)); diff != "" {
			t.Errorf("%s lost more than its guard: -before, +now:\n%s", was, diff)
		}
	}
	for _, r := range created {
		s.checkRequests(r.CloudID(), provider.Create)
	}
	// The first release didn't set this condition.
	for _, composite := range s.composites() {
		s.awaitAccepted(&composite)
	}
}

// isFinished tells whether a resource runs, and has no guard that is still to be lifted.
func isFinished(r provider.Resource) bool {
	return r.Running() && slices.Equal(r.Latest().Policies.Management, defaultPolicies)
}

func TestUpgradeInAnImport(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		reason    string
		hasStatus bool
	}{
		"BeforeTheStatus": {reason: "The upgrade adds the guards that the release lacked."},
		"AtTheStatus":     {reason: "The release has guarded them, and the upgrade takes their first status.", hasStatus: true},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
			function := s.startReplica(byDefault, controlplane.Replica{Release: lastRelease})
			s.sendTo(function.Address)
			s.compose(subnetworkPools)
			s.create(composed{
				"cluster":    s.resource(namespacedCluster, closedEndpoint+"\nremoveDefaultNodePool: true").named(s.name + "-made"),
				"subnetwork": s.resource(namespacedSubnetwork, "secondaryIpRange: [{rangeName: pods}]"),
			}.parameters())
			running := s.awaitSettled(2, nil)
			// The release guards a cluster only for its zones.
			zones := threeZones
			if tc.hasStatus {
				zones = ""
			}
			ids := []string{
				s.seed(namespacedCluster, s.name, threeZones+"\nipAllocationPolicy: {stackType: IPV4_IPV6, clusterIpv4CidrBlock: 10.220.0.0/14, servicesIpv4CidrBlock: 10.224.0.0/20}"),
				s.seed(namespacedSubnetwork, s.name, existingSubnetwork+"\n- {rangeName: unlisted, ipCidrRange: 10.212.0.0/20}"),
			}
			s.behave(provider.Behaviour{Stopped: true})
			s.create(
				composed{"cluster": s.resource(namespacedCluster, zones).withExternalName(s.name)}.parameters(),
				composed{"subnetwork": s.resource(namespacedSubnetwork, authoredSubnetwork).withExternalName(s.name)}.parameters(),
			)
			s.awaitResources(4, "let go", isLetGo)

			function.Kill()
			if tc.hasStatus {
				s.behave(provider.Behaviour{})
				s.awaitResources(4, "running", provider.Resource.Running)
			}
			s.must(s.StartUpgraded(function.Function))
			s.reconcileAll()
			s.behave(provider.Behaviour{})

			s.awaitSettled(4, nil)
			for _, id := range ids {
				s.checkRequests(id)
			}
			s.checkUnchanged(running)
		})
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
