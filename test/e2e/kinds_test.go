//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The API server rejects a field that a kind lacks, and a block of the wrong shape.
func TestOlderKinds(t *testing.T) {
	t.Parallel()
	const n = 3
	cases := map[string]struct {
		reason string
		args   parameters
	}{
		"ListShaped": {
			reason: "Each block of the v1beta1 Cluster is a list, which every apply replaces whole.",
			args:   cluster(listCluster, "{privateClusterConfig: [{enablePrivateNodes: true}], ipAllocationPolicy: [{}]}"),
		},
		"Legacy": {
			reason: "The Cluster of provider-gcp has other field names, and no range in its status.",
			args:   cluster(legacyCluster, "{privateClusterConfig: {enablePrivateNodes: true}, ipAllocationPolicy: {useIpAliases: true}}"),
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Log(tc.reason)
			s := sharedPlane(t).scenario(t, clusterScopedComposite, "cluster.tmpl")
			s.compose("pools: {pods: {cidrs: [10.64.0.0/10], size: 18}, services: {cidrs: [10.8.0.0/14], size: 22}}")

			s.create(times(n, tc.args)...)

			created := s.awaitAllocated(n)
			s.checkClusters(created, n)
			for _, name := range []string{"pods", "services"} {
				if got := distinct(created, name); len(got) != n {
					t.Errorf("the %s ranges are %v, want %d", name, got, n)
				}
			}
			for _, r := range created {
				var states []string
				for _, v := range r.Versions {
					states = append(states, state(v))
				}
				if diff := cmp.Diff([]string{"Proposed and paused", "Bound"}, slices.Compact(states)); diff != "" {
					t.Errorf("states of %s: -want, +got:\n%s", r, diff)
				}
			}
			checkUnchanged := s.freeze()
			checkUnchanged()
		})
	}
}
