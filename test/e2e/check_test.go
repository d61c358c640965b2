//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
)

const rangesAllocated = "RangesAllocated"

var allZones = []string{"us-central1-a", "us-central1-b", "us-central1-c", "us-central1-f"}

func isCluster(r provider.Resource) bool { return r.Kind.Kind == "Cluster" }

// awaitProvider waits until the provider has seen every write so far.
func (s *scenario) awaitProvider() {
	s.t.Helper()
	s.await(func() error { return s.provider.Behind(s.Context(), scenarioLabel, s.name) })
}

// awaitKind waits until discovery has learnt of a new kind.
func (s *scenario) awaitKind(m managedKind) {
	s.t.Helper()
	s.await(func() error { return s.Client.List(s.Context(), m.List()) })
}

// awaitResources waits until at least n resources pass a test.
func (s *scenario) awaitResources(n int, what string, test func(provider.Resource) bool) provider.Resources {
	s.t.Helper()
	var found provider.Resources
	s.await(func() error {
		if found = s.resources().Where(test); len(found) < n {
			return fmt.Errorf("%d resources are %s, want %d", len(found), what, n)
		}
		return nil
	})
	return found
}

// awaitClusterOf waits until a composite's cluster is running, and returns it.
func (s *scenario) awaitClusterOf(composite *unstructured.Unstructured) provider.Resource {
	s.t.Helper()
	return s.awaitResources(1, "the running cluster of "+composite.GetName(), func(r provider.Resource) bool {
		return r.Composite() == composite.GetName() && isCluster(r) && r.Running()
	})[0]
}

// awaitReason waits until the condition of a composite or claim has a status
// and a reason, and returns its message.
func (s *scenario) awaitReason(o *unstructured.Unstructured, status metav1.ConditionStatus, reason string) string {
	s.t.Helper()
	return s.awaitCondition(o, rangesAllocated, status, reason)
}

// awaitTrue waits until a composite has its ranges, whether or not the function
// chose any, and returns the message.
func (s *scenario) awaitTrue(composite *unstructured.Unstructured) string {
	s.t.Helper()
	s.must(s.AwaitCondition(composite, rangesAllocated))
	return controlplane.Condition(composite, rangesAllocated).Message
}

// awaitCondition waits until a condition has a status and a reason, and mentions
// every fact. It returns the message.
func (s *scenario) awaitCondition(o *unstructured.Unstructured, conditionType string, status metav1.ConditionStatus, reason string, facts ...string) string {
	s.t.Helper()
	var c metav1.Condition
	s.await(func() error {
		s.must(s.Client.Get(s.Context(), client.ObjectKeyFromObject(o), o))
		if c = controlplane.Condition(o, conditionType); c.Status != status || c.Reason != reason {
			return fmt.Errorf("%s has %s, want %s=%s %s", o.GetName(), describe(c), conditionType, status, reason)
		}
		for _, fact := range facts {
			if !strings.Contains(c.Message, fact) {
				return fmt.Errorf("%s has %s, which doesn't mention %q", o.GetName(), describe(c), fact)
			}
		}
		return nil
	})
	return c.Message
}

// awaitAllocated waits until n resources run and each composite lists its
// ranges. After one more reconcile of each, it checks the promises.
func (s *scenario) awaitAllocated(n int) provider.Resources {
	s.t.Helper()
	s.awaitResources(n, "running", provider.Resource.Running)
	for _, composite := range s.composites() {
		message := s.awaitReason(&composite, metav1.ConditionTrue, "Allocated")
		for _, r := range s.resourcesOf(&composite) {
			for _, cidr := range r.Ranges() {
				s.checkMentions(message, cidr)
			}
		}
	}
	s.reconcileAll()
	s.checkPromises()

	created := s.resources().Where(provider.Resource.Created)
	if len(created) != n {
		s.t.Errorf("the provider created %d resources, want %d", len(created), n)
	}
	return created
}

// checkPromises checks every version so far: no created range overlapped
// another, and none changed.
func (s *scenario) checkPromises() {
	s.t.Helper()
	s.awaitProvider()
	if broken := append(s.resources().Overlaps(), s.resources().Changes()...); len(broken) > 0 {
		s.t.Errorf("%d broken promises:\n%s", len(broken), firstLines(broken))
	}
}

// checkHeld checks that resources have never been anything but paused, in one state.
func (s *scenario) checkHeld(resources provider.Resources, state string) {
	s.t.Helper()
	for _, r := range resources {
		if slices.ContainsFunc(r.Versions, func(v provider.Version) bool { return !v.Paused || v.State != state }) {
			s.t.Errorf("%s went through %v, want it %s", r, history(r), state)
		}
	}
}

// checkClusters checks that the clusters have n distinct master ranges, and
// every zone of their region.
func (s *scenario) checkClusters(created provider.Resources, n int) {
	s.t.Helper()
	if got := distinct(created, "master"); len(got) != n {
		s.t.Errorf("got %d distinct master ranges, want %d: %v", len(got), n, got)
	}
	for _, r := range created.Where(isCluster) {
		if diff := cmp.Diff(allZones, r.SinceCreation()[0].Zones); diff != "" {
			s.t.Errorf("zones of %s: -want, +got:\n%s", r, diff)
		}
	}
}

func (s *scenario) checkMentions(message string, facts ...string) {
	s.t.Helper()
	for _, fact := range facts {
		if !strings.Contains(message, fact) {
			s.t.Errorf("the message doesn't mention %q: %s", fact, message)
		}
	}
}

// distinct returns the different values, sorted, of the created ranges of one name.
func distinct(resources provider.Resources, name string) []string {
	var cidrs []string
	for _, r := range resources {
		if cidr, ok := r.Ranges()[name]; ok {
			cidrs = append(cidrs, cidr)
		}
	}
	slices.Sort(cidrs)
	return slices.Compact(cidrs)
}

// diagnosis says where the scenario stands, unfinished composites first.
func (s *scenario) diagnosis() string {
	composites, err := s.list(compositeAPIVersion, s.kind.kind, client.MatchingLabels{scenarioLabel: s.name})
	var unfinished, finished, resources []string
	if err != nil {
		unfinished = append(unfinished, err.Error())
	}
	for _, c := range composites {
		allocated, synced := controlplane.Condition(&c, rangesAllocated), controlplane.Condition(&c, "Synced")
		line := fmt.Sprintf("%s: %s; %s", c.GetName(), describe(allocated), describe(synced))
		if allocated.Status == metav1.ConditionTrue && synced.Status == metav1.ConditionTrue {
			finished = append(finished, line)
		} else {
			unfinished = append(unfinished, line)
		}
	}
	stuck := s.resources().Where(func(r provider.Resource) bool { return !r.Running() })
	for _, r := range append(stuck, s.resources().Where(provider.Resource.Running)...) {
		line := fmt.Sprintf("%s: %s", r, strings.Join(history(r), ", then "))
		if r.LastError != nil {
			line += "; the provider's last error: " + r.LastError.Error()
		} else if !r.Gone() {
			for _, c := range controlplane.Conditions(r.Object) {
				line += "; " + describe(c)
			}
		}
		resources = append(resources, line)
	}
	return fmt.Sprintf("\n==> composites <==\n%s\n==> resources <==\n%s\n%s",
		firstLines(append(unfinished, finished...)), firstLines(resources), s.LogTails())
}

// history returns the states and ranges that a resource went through.
func history(r provider.Resource) []string {
	var steps []string
	for _, v := range r.Versions {
		steps = append(steps, fmt.Sprint(state(v), " ", v.Ranges))
	}
	return slices.Compact(steps)
}

func state(v provider.Version) string {
	if v.State == "" && !v.Paused {
		return "Bound"
	}
	if v.Paused {
		return v.State + " and paused"
	}
	return v.State
}

func describe(c metav1.Condition) string {
	if c.Type == "" {
		return "no condition"
	}
	return fmt.Sprintf("%s=%s %s %q", c.Type, c.Status, c.Reason, c.Message)
}

func firstLines(lines []string) string {
	const limit = 12
	if len(lines) > limit {
		lines = append(lines[:limit:limit], fmt.Sprintf("and %d more", len(lines)-limit))
	}
	return strings.Join(lines, "\n")
}
