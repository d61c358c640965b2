//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/gcptest"
	"function-gke/test/support/manifest"
)

// Helpers for the stories in which GCP refuses a range.

const (
	pendingAnnotation = "gke.fn.crossplane.io/pending"
	refusedAnnotation = "gke.fn.crossplane.io/refused"
	formerAnnotation  = "gke.fn.crossplane.io/former"
)

// asReady is for a story that awaits an event. Crossplane drops nearly all of a composite's
// events after the first 25, and spends one in each reconcile on a resource that isn't ready.
func (r resource) asReady() resource {
	r["metadata"].(map[string]any)["annotations"] = map[string]any{"gotemplating.fn.crossplane.io/ready": "True"}
	return r
}

// obstruct gives the story's network a subnet that no object shows.
func (s *story) obstruct(cidr string) (remove func()) {
	name := "unseen-" + strings.NewReplacer(".", "-", "/", "-").Replace(cidr)
	if s.gcp != nil {
		s.gcp.Add(s.name, gcptest.Subnet(s.name, region, name, cidr))
		return func() { s.gcp.Remove(s.name, name) }
	}
	id := provider.ID("Subnetwork", s.name, region, name)
	s.provider.Cloud.Seed(id, map[string]any{"network": provider.ID("Network", s.name, "", s.name), "ipCidrRange": cidr})
	return func() { s.provider.Cloud.Seed(id, nil) }
}

// shutGate keeps the writes to the story's project waiting.
func (s *story) shutGate() *gcptest.Gate {
	gates := &s.provider.Cloud.Gates
	if s.gcp != nil {
		gates = &s.gcp.Gates
	}
	gate := gates.Shut(s.name)
	s.t.Cleanup(gate.Open)
	return gate
}

func (s *story) awaitWriteAt(gate *gcptest.Gate) {
	s.t.Helper()
	s.await(func() error {
		if gate.Waiting() == 0 {
			return errors.New("no write has reached GCP")
		}
		return nil
	})
}

// admitUntilRefused lets GCP judge one more try unless a refusal shows, as a provider may lose its report of one.
func (s *story) admitUntilRefused(gate *gcptest.Gate, composite *unstructured.Unstructured) error {
	// A try that waits now began after the last one's report was stored.
	isWaiting := gate.Waiting() > 0
	s.awaitProvider()
	if hasFailure(s.resourcesOf(composite)[0].Object) {
		return nil
	}
	if isWaiting {
		gate.Admit()
	}
	return errors.New("the provider reports no refusal")
}

func hasFailure(o *unstructured.Unstructured) bool {
	return controlplane.Condition(o, "LastAsyncOperation").Status == metav1.ConditionFalse
}

// awaitSpecOfGCP waits, with no nudge, until a composite's resource runs with its author's policies and
// nothing is left of a move. It then checks that the spec has what GCP has, and that no pause came on the way.
func (s *story) awaitSpecOfGCP(composite *unstructured.Unstructured, policies []string) provider.Resource {
	s.t.Helper()
	s.awaitOne(composite, fmt.Sprintf("running with the policies %v, and no former or pending range", policies), func(r provider.Resource) bool {
		annotations := r.Object.GetAnnotations()
		isMoving := annotations[formerAnnotation] != "" || annotations[pendingAnnotation] != ""
		return r.Running() && !isMoving && slices.Equal(r.Latest().Policies.Management, policies)
	})
	s.awaitTrue(composite)
	r := s.settle(composite)
	if controlplane.Condition(r.Object, provider.UpToDate).Status != metav1.ConditionTrue {
		s.t.Errorf("the provider can't bring %s up to date", r)
	}
	for slot, cidr := range r.Latest().Ranges {
		if got := inGCP(r)[slot]; got != cidr {
			s.t.Errorf("the %s range of %s is %s, but GCP has %q", slot, r, cidr, got)
		}
	}
	if slices.ContainsFunc(r.SinceCreation(), func(v provider.Version) bool { return v.Paused }) {
		s.t.Errorf("%s was paused after its provider's touch: %v", r, history(r))
	}
	return r
}

// awaitRecovery is awaitSpecOfGCP for a composite that must end with both conditions True.
func (s *story) awaitRecovery(composite *unstructured.Unstructured, policies []string) provider.Resource {
	s.t.Helper()
	r := s.awaitSpecOfGCP(composite, policies)
	s.awaitCondition(composite, rangesAllocated, metav1.ConditionTrue, "Allocated", slices.Collect(maps.Values(r.Latest().Ranges))...)
	s.awaitAccepted(composite)
	return r
}

// inGCP returns the ranges in a resource's status.
func inGCP(r provider.Resource) map[string]string {
	return provider.RangesIn(manifest.Field(r.Object, "status.atProvider"))
}

// valuesOf returns the CIDRs that a provider could see in one slot, in their order.
func valuesOf(r provider.Resource, slot string) []string {
	var cidrs []string
	for _, v := range r.SinceCreation() {
		if v.Ranges[slot] != "" {
			cidrs = append(cidrs, v.Ranges[slot])
		}
	}
	return slices.Compact(cidrs)
}

func refusedOf(r provider.Resource) []string {
	return strings.FieldsFunc(r.Object.GetAnnotations()[refusedAnnotation], func(c rune) bool { return c == ',' })
}

func overlap(a, b string) bool { return netip.MustParsePrefix(a).Overlaps(netip.MustParsePrefix(b)) }

// checkMoved checks that a slot went from a refused range to one other, and that users are told so.
func (s *story) checkMoved(composite *unstructured.Unstructured, r provider.Resource, slot, old string) {
	s.t.Helper()
	now := r.Latest().Ranges[slot]
	if got := valuesOf(r, slot); !slices.Equal(got, []string{old, now}) || overlap(old, now) {
		s.t.Errorf("the %s range of %s went through %v, want %s and then one outside it", slot, r, got, old)
	}
	if !slices.Contains(refusedOf(r), old) {
		s.t.Errorf("%s lists %v as refused, and not %s", r, refusedOf(r), old)
	}
	s.await(func() error {
		events, err := s.list("v1", "Event", client.MatchingFields{"involvedObject.uid": string(composite.GetUID())})
		s.must(err)
		var messages []string
		for _, event := range events {
			message := fmt.Sprint(manifest.Field(&event, "message"))
			if strings.Contains(message, "GCP refused "+old) && strings.Contains(message, now) {
				return nil
			}
			messages = append(messages, message)
		}
		return fmt.Errorf("no event says that GCP refused %s and names %s: %q", old, now, messages)
	})
}

// checkGuarded checks each write that replaced a range before the first status. The new range was announced
// first, the old one stayed held, and no update was allowed from then until there was a status.
func (s *story) checkGuarded(r provider.Resource) {
	s.t.Helper()
	var left []string
	versions := r.SinceCreation()
	for i := 1; i < len(versions) && manifest.Field(versions[i].Object, "status.atProvider.id") == nil; i++ {
		was, is := versions[i-1], versions[i]
		for slot, cidr := range is.Ranges {
			if cidr == was.Ranges[slot] {
				continue
			}
			left = append(left, was.Ranges[slot])
			// An address has its length in a field of its own.
			s.checkMentions(was.Object.GetAnnotations()[pendingAnnotation], netip.MustParsePrefix(cidr).Addr().String())
		}
		s.checkMentions(is.Object.GetAnnotations()[formerAnnotation], left...)
		if len(left) > 0 && is.Policies.Allow(provider.Update) {
			s.t.Errorf("version %s of %s allows an update, though a request with %v may be under way", is.ID, r, left)
		}
	}
	if len(left) == 0 {
		s.t.Errorf("no range of %s moved before its status: %v", r, history(r))
	}
}

// updates returns what each write to an existing resource asked for, whether or not GCP granted it.
func (s *story) updates(r provider.Resource) []string {
	if s.gcp != nil {
		// The path of a create doesn't name the resource, but an address gets its labels in a second call.
		return slices.DeleteFunc(s.writes(r), func(write string) bool { return strings.HasPrefix(write, "POST/setLabels") })
	}
	var updates []string
	for _, request := range s.provider.Cloud.Requests(r.CloudID()) {
		if request.Verb == provider.Create {
			continue
		}
		asked := string(request.Verb)
		for _, change := range request.Changes {
			asked += fmt.Sprintf(" %s=%q", change.Path, change.To)
		}
		updates = append(updates, asked)
	}
	return updates
}

func (s *story) checkNoUpdate(r provider.Resource) {
	s.t.Helper()
	if updates := s.updates(r); len(updates) > 0 {
		s.t.Errorf("%s got the updates %q", r, updates)
	}
}

// checkApart checks that no range that a provider could ever see in one resource overlaps one in another.
// The ledger's own check looks only at the first range in each slot.
func (s *story) checkApart(resources provider.Resources) {
	s.t.Helper()
	holders := map[string]string{}
	for _, r := range resources {
		for slot := range r.Latest().Ranges {
			for _, cidr := range valuesOf(r, slot) {
				for other, holder := range holders {
					if overlap(cidr, other) {
						s.t.Errorf("%s of %s overlaps %s of %s", cidr, r, other, holder)
					}
				}
				holders[cidr] = r.String()
			}
		}
	}
}

// A healthLog has every version of a story's composites since it began.
type healthLog struct {
	story    *story
	mu       sync.Mutex
	versions []*unstructured.Unstructured
}

func (s *story) watchHealth() *healthLog {
	s.t.Helper()
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(schema.FromAPIVersionAndKind(compositeAPIVersion, s.kind.kind+"List"))
	fromCache := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}}
	events, err := s.Client.Watch(s.Context(), list, fromCache, client.MatchingLabels{scenarioLabel: s.name})
	s.must(err)
	s.t.Cleanup(events.Stop)
	log := &healthLog{story: s}
	go func() {
		for event := range events.ResultChan() {
			composite, isComposite := event.Object.(*unstructured.Unstructured)
			if isComposite {
				log.mu.Lock()
				log.versions = append(log.versions, composite)
				log.mu.Unlock()
			}
		}
	}()
	return log
}

// between returns the versions in which a composite got a new verdict, between two versions of any objects.
// One etcd numbers them all.
//
// In the middle of a reconcile Crossplane writes back the conditions that it read from its cache, which may be
// stale. So a condition that an earlier version had, down to its time, is not the function's word.
func (l *healthLog) between(composite, first, last *unstructured.Unstructured) (found []*unstructured.Unstructured) {
	l.story.t.Helper()
	number := func(o *unstructured.Unstructured) int {
		n, err := strconv.Atoi(o.GetResourceVersion())
		l.story.must(err)
		return n
	}
	l.story.await(func() error {
		l.mu.Lock()
		defer l.mu.Unlock()
		found = nil
		given := map[string]bool{}
		for _, v := range l.versions {
			verdict := fmt.Sprint(controlplane.Condition(v, rangesAllocated), controlplane.Condition(v, specAccepted))
			switch {
			case v.GetUID() != composite.GetUID():
				continue
			case number(v) > number(last):
				return nil
			case number(v) > number(first) && !given[verdict]:
				found = append(found, v)
			}
			given[verdict] = true
		}
		return fmt.Errorf("the watch has no version of %s after %s", composite.GetName(), last.GetResourceVersion())
	})
	return found
}

// checkShowsRefusal checks that a composite stopped looking healthy after GCP's first refusal, and
// didn't look so again until its resource had its last ranges and the provider reported no failure.
func (l *healthLog) checkShowsRefusal(composite *unstructured.Unstructured, r provider.Resource) {
	t := l.story.t
	t.Helper()
	// The reconcile that writes this annotation is the first that is sure to have seen the refusal.
	first := slices.IndexFunc(r.Versions, func(v provider.Version) bool { return v.Object.GetAnnotations()[refusedAnnotation] != "" })
	if first < 0 {
		t.Fatalf("%s never recorded a refusal", r)
	}
	later := r.Versions[first:]
	last := slices.IndexFunc(later, func(v provider.Version) bool {
		return !hasFailure(v.Object) && maps.Equal(v.Ranges, r.Latest().Ranges)
	})
	if last < 0 {
		t.Fatalf("the provider still reports a failure of %s", r)
	}

	hasSeen := false
	for _, v := range l.between(composite, later[0].Object, later[last].Object) {
		allocated := controlplane.Condition(v, rangesAllocated)
		isHealthy := allocated.Status == metav1.ConditionTrue && controlplane.Condition(v, specAccepted).Status == metav1.ConditionTrue
		if isHealthy && hasSeen {
			t.Errorf("%s looked healthy in version %s, before %s recovered in %s: %s", v.GetName(), v.GetResourceVersion(), r, later[last].ID, describe(allocated))
		}
		hasSeen = hasSeen || !isHealthy
	}
	if !hasSeen {
		t.Errorf("%s looked healthy all the while that GCP refused %s", composite.GetName(), r)
	}
}
