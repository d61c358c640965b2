//go:build e2e

package e2e

import (
	"fmt"
	"slices"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/manifest"
)

// Helpers that look at what reaches the provider and its cloud.

const threeZones = "nodeLocations: [us-central1-a, us-central1-b, us-central1-c]"

var defaultPolicies = []string{"*"}

func isLetGo(r provider.Resource) bool { return !r.Gone() && !r.Latest().Paused }

// isAnswered tells whether the provider has reconciled the latest spec.
func isAnswered(r provider.Resource) bool {
	synced := controlplane.Condition(r.Object, "Synced")
	return !r.Gone() && synced.ObservedGeneration == r.Object.GetGeneration() && synced.Reason != "ReconcilePaused"
}

// awaitOne waits until a resource of a composite passes a test.
func (s *scenario) awaitOne(composite *unstructured.Unstructured, what string, test func(provider.Resource) bool) provider.Resource {
	s.t.Helper()
	return s.awaitResources(1, what, func(r provider.Resource) bool { return r.Composite() == composite.GetName() && test(r) })[0]
}

// awaitSettled waits until n resources run with these policies, nil being the
// default, and the provider has acted on all that one more reconcile wrote.
func (s *scenario) awaitSettled(n int, policies []string) provider.Resources {
	s.t.Helper()
	if policies == nil {
		policies = defaultPolicies
	}
	what := fmt.Sprintf("running with the policies %v", policies)
	settled := func(r provider.Resource) bool {
		return r.Running() && isAnswered(r) && slices.Equal(r.Latest().Policies.Management, slices.Sorted(slices.Values(policies)))
	}
	s.awaitResources(n, what, settled)
	s.reconcileAll()
	return s.awaitResources(n, what, settled)
}

// checkRequests checks all that the provider has done to a resource of the cloud.
func (s *scenario) checkRequests(id string, want ...provider.Verb) {
	s.t.Helper()
	requests := s.provider.Cloud.Requests(id)
	var got []provider.Verb
	for _, r := range requests {
		got = append(got, r.Verb)
	}
	if !cmp.Equal(want, got, cmpopts.EquateEmpty()) {
		s.t.Errorf("%s got the requests %v, want %v", id, requests, want)
	}
}

// inCloud returns a field of a resource as the cloud has it.
func (s *scenario) inCloud(r provider.Resource, path string) any {
	return manifest.Field(&unstructured.Unstructured{Object: s.provider.Cloud.Get(r.CloudID())}, path)
}
