//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/manifest"
)

// These hold the stand-in to what provider-upjet-gcp does. A gentler one would
// let the other tests pass for nothing.

func TestProviderOnAnImport(t *testing.T) {
	t.Parallel()
	const fourZones = "nodeLocations: [us-central1-a, us-central1-b, us-central1-c, us-central1-f]"
	type args struct {
		forProvider string
		policies    []string
	}
	type want struct {
		requests []provider.Verb
		zones    int
		synced   string
	}
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Update": {
			reason: "A field that differs is changed.",
			args:   args{forProvider: fourZones},
			want:   want{requests: []provider.Verb{provider.Update}, zones: 4},
		},
		"WithoutUpdate": {
			reason: "The policies can forbid that, and the status is stored all the same.",
			args:   args{forProvider: fourZones, policies: []string{"Observe", "Create", "Delete", "LateInitialize"}},
			want:   want{zones: 3},
		},
		"Immutable": {
			reason: "One immutable field stops the whole update.",
			args:   args{forProvider: fourZones + "\nprivateClusterConfig: {masterIpv4CidrBlock: 10.9.0.0/28}"},
			want:   want{requests: []provider.Verb{provider.Refuse}, zones: 3, synced: "requires replacing it"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			s := sharedPlane(t).scenario(t, namespacedComposite, "")
			id := s.seed(namespacedCluster, s.name, threeZones+"\nclusterAutoscaling: {autoscalingProfile: BALANCED}")
			s.behave(provider.Behaviour{WithoutStatus: true})

			s.createAlone(namespaces[0], s.resource(namespacedCluster, tc.args.forProvider).named(s.name).withPolicies(tc.args.policies))

			early := s.awaitResources(1, "reconciled", isAnswered)[0]
			if got := s.inCloud(early, "nodeLocations").([]any); len(got) != tc.want.zones {
				t.Errorf("before any status the cloud has the zones %v, want %d", got, tc.want.zones)
			}
			if got := manifest.Field(early.Object, "spec.forProvider.clusterAutoscaling.autoscalingProfile"); got != "BALANCED" {
				t.Errorf("the late-initialized block has %v, want BALANCED", got)
			}
			s.behave(provider.Behaviour{})
			running := s.awaitResources(1, "running", provider.Resource.Running)[0]
			s.checkMentions(controlplane.Condition(running.Object, "Synced").Message, tc.want.synced)
			s.checkRequests(id, tc.want.requests...)
			if got := manifest.Field(running.Object, "status.atProvider.id"); got != id {
				t.Errorf("the status has the ID %v, want %s", got, id)
			}
		})
	}
}

func TestProviderOnADeletion(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		reason         string
		deletionPolicy string
		policies       []string
		want           []provider.Verb
	}{
		"Delete":     {reason: "By default the cluster goes.", deletionPolicy: "Delete", want: []provider.Verb{provider.Delete}},
		"Orphan":     {reason: "Orphan holds beside the default policies.", deletionPolicy: "Orphan"},
		"Overridden": {reason: "A list with Delete overrides it.", deletionPolicy: "Orphan", policies: []string{"Observe", "Delete"}, want: []provider.Verb{provider.Delete}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			s := sharedPlane(t).scenario(t, clusterScopedComposite, "")
			id := s.seed(listCluster, s.name, threeZones)
			o := s.createAlone("", s.resource(listCluster, "").named(s.name).withSpec("deletionPolicy", tc.deletionPolicy).withPolicies(tc.policies))
			s.awaitResources(1, "running", provider.Resource.Running)

			s.must(s.Client.Delete(s.Context(), o))

			s.awaitResources(1, "gone", provider.Resource.Gone)
			s.checkRequests(id, tc.want...)
		})
	}
}

func TestProviderPausesForNoPolicies(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "")

	s.createAlone(namespaces[0], s.resource(namespacedCluster, "").named(s.name).withPolicies([]string{}))

	paused := s.awaitResources(1, "reported as paused", func(r provider.Resource) bool {
		return controlplane.Condition(r.Object, "Synced").Reason == "ReconcilePaused"
	})[0]
	s.checkRequests(paused.CloudID())
	if slices.ContainsFunc(paused.Versions, func(v provider.Version) bool { return v.Touched }) {
		t.Error("the provider touched it")
	}
}

func TestProviderTakesTheFirstMatch(t *testing.T) {
	t.Parallel()
	s := sharedPlane(t).scenario(t, namespacedComposite, "")
	for _, name := range []string{s.name + "-b", s.name + "-a"} {
		s.createAlone(namespaces[0], s.resource(namespacedNetwork, "").named(name))
	}
	selects := "{network: null, networkSelector: {matchLabels: {" + scenarioLabel + ": " + s.name + "}}}"

	s.createAlone(namespaces[0], s.resource(namespacedCluster, selects).named(s.name))
	s.createAlone(namespaces[0], s.resource(namespacedSubnetwork, selects).named(s.name))

	got := map[string]any{}
	for _, r := range s.awaitResources(4, "running", provider.Resource.Running) {
		got[r.Kind.Kind] = r.Latest().ForProvider["network"]
	}
	want := map[string]any{"Network": nil, "Subnetwork": s.name + "-a", "Cluster": "https://www.googleapis.com/compute/v1/" + s.networkID() + "-a"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("networks: -want, +got:\n%s", diff)
	}
}
