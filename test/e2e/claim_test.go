//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/manifest"
)

func TestRefusalReachesTheClaim(t *testing.T) {
	t.Parallel()
	const pin = "172.16.0.32/28"
	pinned := cluster(listCluster, "privateClusterConfig: [{enablePrivateNodes: true, masterIpv4CidrBlock: "+pin+"}]")
	type args struct {
		input string
		claim parameters
	}
	type want struct {
		reason      string
		mentions    []string
		namesHolder bool
	}
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"TakenPin": {
			reason: "The claim's author learns which field overlaps, and who holds the range.",
			args:   args{claim: pinned},
			want:   want{reason: "RangeConflict", mentions: []string{"masterIpv4CidrBlock", pin}, namesHolder: true},
		},
		"InvalidInput": {
			reason: "A mistake in the Composition shows on the claim, with its field and value.",
			args:   args{input: "reserved: [10.0.0.1/8]", claim: cluster(listCluster, "privateClusterConfig: [{enablePrivateNodes: true}]")},
			want:   want{reason: "InvalidInput", mentions: []string{"reserved[0]", "10.0.0.1/8"}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Log(tc.reason)
			s := sharedPlane(t).scenario(t, clusterScopedComposite, "cluster.tmpl")
			s.compose("")
			s.checkMentions(s.awaitReason(s.claim(pinned), metav1.ConditionTrue, "Allocated"), pin)
			holder := s.awaitResources(1, "running", provider.Resource.Running)[0]
			mentions := tc.want.mentions
			if tc.want.namesHolder {
				mentions = append(mentions, holder.Object.GetName())
			}
			s.compose(tc.args.input)

			refused := s.claim(tc.args.claim)

			s.checkMentions(s.awaitReason(refused, metav1.ConditionFalse, tc.want.reason), mentions...)
			s.awaitWarning(refused, mentions[0])
			s.checkPromises()
			if got := s.resources(); len(got) != 1 {
				t.Errorf("the resources are %v, want only %s", got, holder)
			}
		})
	}
}

func (s *scenario) claim(p parameters) *unstructured.Unstructured {
	s.t.Helper()
	claim := s.draft(claimKind, p)
	// The claim's kind is served a moment after its composite's.
	s.await(func() error { return s.Client.Create(s.Context(), claim) })
	return claim
}

func (s *scenario) awaitWarning(claim *unstructured.Unstructured, text string) {
	s.t.Helper()
	s.await(func() error {
		events, err := s.list("v1", "Event", client.MatchingFields{"involvedObject.uid": string(claim.GetUID()), "type": "Warning"})
		s.must(err)
		var messages []string
		for _, event := range events {
			messages = append(messages, fmt.Sprint(manifest.Field(&event, "message")))
		}
		if !strings.Contains(strings.Join(messages, "\n"), text) {
			return fmt.Errorf("no warning on the claim mentions %q: %q", text, messages)
		}
		return nil
	})
}
