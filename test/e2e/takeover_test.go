//go:build e2e

package e2e

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"function-gke/test/support/controlplane/provider"
)

func TestTakeoverByName(t *testing.T) {
	t.Parallel()
	const private = "privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: 10.9.0.0/28}"
	observe := []string{"Observe"}
	type args struct {
		inCloud, existing, authored string // forProvider
		policies, authoredPolicies  []string
		input                       string
	}
	cases := map[string]struct {
		reason string
		args   args
	}{
		"Public": {
			reason: "A cluster that holds no range exists all the same.",
		},
		"ObserveOnly": {
			reason: "So does one that is only observed, and stays so.",
			args:   args{inCloud: private, policies: observe, authoredPolicies: observe},
		},
		"ObserveOnlyToManaged": {
			reason: "The composite may also go on to manage it.",
			args:   args{inCloud: private, authored: privateNodes, policies: observe},
		},
		"Unlabelled": {
			reason: "So does one that fleet.matchLabels hides.",
			args:   args{inCloud: private, existing: private, authored: privateNodes, input: "fleet: {matchLabels: {e2e.example.com/fleet: takeover}}"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			s := sharedPlane(t).scenario(t, namespacedComposite, "resources.tmpl")
			s.compose(tc.args.input)
			id := s.seed(namespacedCluster, s.name, threeZones+"\n"+tc.args.inCloud)
			existing := s.createAlone(namespaces[0], s.resource(namespacedCluster, tc.args.existing).named(s.name).withPolicies(tc.args.policies))
			s.awaitResources(1, "running", provider.Resource.Running)
			policies := tc.args.authoredPolicies
			if policies == nil {
				policies = defaultPolicies // Leaving them out would leave Observe.
			}
			authored := composed{"cluster": s.resource(namespacedCluster, tc.args.authored).named(s.name).withPolicies(policies)}

			owner := s.createIn(namespaces[0], authored)

			s.awaitClusterOf(owner)
			s.awaitTrue(owner)
			s.awaitCacheOf(s.awaitSettled(1, policies)[0], owner)

			second := s.createIn(namespaces[0], authored)

			s.checkMentions(s.awaitReason(second, metav1.ConditionFalse, "InvalidResource"), owner.GetName())
			s.checkPromises()
			s.checkRequests(id)
			taken := s.awaitClusterOf(owner)
			if taken.Object.GetUID() != existing.GetUID() || !metav1.IsControlledBy(taken.Object, owner) {
				t.Errorf("%s is a new object, or has the owners %v", taken, taken.Object.GetOwnerReferences())
			}
			if slices.ContainsFunc(taken.Versions, func(v provider.Version) bool { return v.Paused }) {
				t.Errorf("%s was paused: %v", taken, history(taken))
			}
		})
	}
}
