//go:build e2e

package e2e

import (
	"fmt"
	"net/netip"
	"testing"

	"function-gke/test/support/controlplane/provider"
)

func TestPeeredNetworks(t *testing.T) {
	t.Parallel()
	const networkLabel, each = "e2e.example.com/network", 2
	const bySelector = "{networkSelector: {matchLabels: {" + networkLabel + ": %s}}, peerNetworkSelector: {matchLabels: {" + networkLabel + ": %s}}}"
	const byRef = "{networkRef: {name: %s}, peerNetworkRef: {name: %s}}"
	cases := map[string]struct {
		reason   string
		peering  string
		resolved bool
		// Each case has its own, so that no other test's ranges are in it.
		pool string
	}{
		"Ref":      {reason: "The function follows a reference before the provider does.", peering: byRef, pool: "10.30.0.0"},
		"Selector": {reason: "It follows a selector too.", peering: bySelector, pool: "10.31.0.0"},
		"Resolved": {reason: "The provider writes URLs, where the Subnetworks have bare names.", peering: bySelector, resolved: true, pool: "10.32.0.0"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
			s.compose("pools: {nodes: {cidrs: [" + tc.pool + "/16], size: 24}}")
			left, right, apart := s.name+"-left", s.name+"-right", s.name+"-apart"
			network := func(name string) resource {
				return s.resource(namespacedNetwork, "").named(name).withLabel(networkLabel, name)
			}
			subnetworkIn := func(network string) parameters {
				return composed{"subnetwork": s.resource(namespacedSubnetwork, "network: "+network)}.parameters()
			}
			s.createIn(namespaces[0], composed{"left": network(left), "right": network(right)})
			s.awaitResources(2, "running", provider.Resource.Running)

			// A scenario of their own lets the provider leave only the peerings alone.
			peerings := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
			peerings.behave(provider.Behaviour{Stopped: !tc.resolved})
			peerings.compose("")
			peerings.createIn(namespaces[0], composed{
				"there": peerings.resource(namespacedPeering, fmt.Sprintf(tc.peering, left, right)),
				"back":  peerings.resource(namespacedPeering, fmt.Sprintf(tc.peering, right, left)),
			})
			peerings.awaitResources(2, "ready for the test", func(r provider.Resource) bool { return r.Running() == tc.resolved })

			s.create(append(times(each, subnetworkIn(left)), times(each, subnetworkIn(right))...)...)

			isSubnetwork := func(r provider.Resource) bool { return r.Kind == namespacedSubnetwork.Kind && r.Running() }
			peered := s.awaitResources(2*each, "running Subnetworks", isSubnetwork)
			got := distinct(peered, "nodes")
			if len(got) != 2*each {
				t.Errorf("%d Subnetworks in peered networks have the ranges %v", 2*each, got)
			}
			for _, cidr := range got {
				if netip.MustParsePrefix(cidr).Bits() != 24 {
					t.Errorf("%s is no /24, so it may overlap though it is distinct", cidr)
				}
			}

			// This shows that it was the peerings that kept them apart.
			unpeered := s.awaitOne(s.create(subnetworkIn(apart))[0], "running", provider.Resource.Running)
			if got, want := unpeered.Ranges()["nodes"], tc.pool+"/24"; got != want {
				t.Errorf("a network with no peering got %s, want %s", got, want)
			}
			s.checkPromises()
		})
	}
}
