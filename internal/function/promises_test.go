package function

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"function-gke/internal/gke"
	"function-gke/internal/wire"
	"function-gke/test/support/prototest"
)

func (c testCase) run(t *testing.T) {
	w := c.world()
	if c.Waited > 0 {
		condition := runStep(t, w.request(t), w.fleet()).last().GetConditions()[0]
		if c.Since != "" {
			condition = &fnv1.Condition{Reason: c.Since, Message: new("Something else")}
		}
		w = w.withCondition(condition, c.Waited)
	}
	s := runStep(t, w.request(t), w.fleet())
	t.Logf("condition: %s", s.last().GetConditions()[0].GetMessage())

	c.checkNullsNameFields(t, w)
	c.checkResources(t, w, s.last())
	c.checkPlan(t, s.last())
	c.checkMessages(t, s.last())
	if c.Reads != nil {
		undiscovered := runStep(t, w.on(withoutSchemas).request(t), w.fleet())
		reads := undiscovered.lists()
		if len(reads) == 0 && len(s.lists()) > 0 || len(undiscovered.responses) == 1 && s.asksForSchemas() {
			t.Error("it reads only because it can discover")
		}
		if diff := cmp.Diff(*c.Reads, reads, cmpopts.EquateEmpty(), cmpopts.SortSlices(strings.Compare)); diff != "" {
			t.Errorf("reads (-want +got):\n%s", diff)
		}
	}

	checkValues(t, c.First, s.responses[0])
	for _, rsp := range s.responses {
		checkValues(t, c.Always, rsp)
	}
	checkTellsOfRefusals(t, w, s.last())
	checkEveryResponseIsSafe(t, w, s)
	checkSameAnswerByOtherRoads(t, w, s)
	if !isFatal(s.last()) {
		last, events := checkSettles(t, w, s.last())
		checkValues(t, c.Finally, last)
		for _, word := range c.Later {
			if !strings.Contains(events, word) {
				t.Errorf("the later events lack %q:\n%s", word, events)
			}
		}
	}
}

func checkValues(t *testing.T, wanted map[string]object, rsp *fnv1.RunFunctionResponse) {
	for name, values := range wanted {
		if view(rsp, name) == nil {
			t.Fatalf("there is no resource %s", name)
		}
		written := rsp.GetDesired().GetResources()[name].GetResource().AsMap()
		for path, want := range values {
			full := fullPath(path)
			got, err := valueAt(written, full)
			if err != nil && !errors.Is(err, errAbsent) {
				t.Errorf("%s: %v", name, err)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s: %s (-want +got):\n%s", name, full, diff)
			}
		}
	}
}

func (c testCase) checkResources(t *testing.T, w world, rsp *fnv1.RunFunctionResponse) {
	checkValues(t, c.Want, rsp)
	for name, policies := range c.Policies {
		checkValues(t, map[string]object{name: {"/spec.managementPolicies": policies}}, rsp)
	}
	for name, annotations := range c.Annotations {
		for key, value := range annotations {
			checkValues(t, map[string]object{name: {"/metadata.annotations[" + key + "]": value}}, rsp)
		}
	}
	for _, name := range c.Unchanged {
		want, got := runtime.DeepCopyJSON(w.desired[name]), rsp.GetDesired().GetResources()[name].GetResource().AsMap()
		if observed, known := gke.View(w.observed[name]); known && !observed.HasStatus() && view(rsp, name).ResourceVersion != "" {
			(&unstructured.Unstructured{Object: want}).SetResourceVersion(observed.ResourceVersion)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s changed (-want +got):\n%s", name, diff)
		}
	}
}

func (c testCase) checkPlan(t *testing.T, rsp *fnv1.RunFunctionResponse) {
	plan := rsp.GetContext().GetFields()[wire.PlanKey].GetStructValue().GetFields()
	for name, want := range c.State {
		inPlan := plan[name].GetStructValue().GetFields()["state"].GetStringValue()
		if written := string(view(rsp, name).AnnotatedState()); inPlan != want || written != want {
			t.Errorf("%s is %s in the plan and %s by its annotation, want %s", name, inPlan, written, want)
		}
	}
	for name, want := range c.Ranges {
		got := map[string]string{}
		for pool, cidr := range plan[name].GetStructValue().GetFields()["ranges"].GetStructValue().GetFields() {
			got[pool] = cidr.GetStringValue()
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: the plan's ranges (-want +got):\n%s", name, diff)
		}
	}
	for name, want := range c.PodRanges {
		got, _ := plan[name].GetStructValue().AsMap()["podRanges"].([]any)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: the plan's podRanges (-want +got):\n%s", name, diff)
		}
	}
}

func (c testCase) checkMessages(t *testing.T, rsp *fnv1.RunFunctionResponse) {
	condition := rsp.GetConditions()[0]
	warnings := strings.Join(messages(rsp, fnv1.Severity_SEVERITY_WARNING), "\n")
	holds := func(what, text string, words []string) {
		for _, word := range words {
			if !strings.Contains(text, word) {
				t.Errorf("%s lacks %q:\n%s", what, word, text)
			}
		}
	}
	holds("the condition", condition.GetMessage(), slices.Concat(c.Says, c.Refused))
	holds("the warnings", warnings, slices.Concat(c.Warns, c.Refused))
	holds("the normal events", strings.Join(messages(rsp, fnv1.Severity_SEVERITY_NORMAL), "\n"), c.Announces)

	for _, word := range c.Lacks {
		if strings.Contains(condition.GetMessage(), word) {
			t.Errorf("the condition has %q", word)
		}
	}
	if accepted := rsp.GetConditions()[len(rsp.GetConditions())-1]; accepted.GetType() == "SpecAccepted" {
		holds("SpecAccepted", accepted.GetMessage(), c.Warns)
		if isTrue := accepted.GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE; isTrue != (c.Warns == nil) && c.Refused == nil {
			t.Errorf("SpecAccepted is %v", accepted)
		}
	} else if !isFatal(rsp) {
		t.Error("there is no SpecAccepted")
	}

	refusals := []string{"PoolExhausted", "RangeConflict", "InvalidResource", "InvalidInput", "RefusedByGCP"}
	if refused := slices.Contains(refusals, condition.GetReason()); refused != (c.Refused != nil) {
		t.Errorf("refused is %t, with the reason %s", refused, condition.GetReason())
	}
	if c.Reason == "UnreadableGCP" {
		holds("the warnings", warnings, c.Says)
	} else if c.Warns == nil && c.Refused == nil && warnings != "" {
		t.Errorf("unexpected warnings:\n%s", warnings)
	}
	if c.Reason != "" && condition.GetReason() != c.Reason {
		t.Errorf("the reason is %s, want %s", condition.GetReason(), c.Reason)
	}
	wantFatal := c.Refused != nil && len(c.Observed) == 0
	if c.Fatal != nil {
		wantFatal = *c.Fatal
	}
	if isFatal(rsp) != wantFatal {
		t.Errorf("Fatal is %t, want %t", isFatal(rsp), wantFatal)
	}
}

func view(rsp *fnv1.RunFunctionResponse, name string) *gke.Resource {
	r, _ := gke.View(rsp.GetDesired().GetResources()[name].GetResource().AsMap())
	return r
}

// checkEveryResponseIsSafe holds for the responses before the last too, as
// Crossplane may cache and apply any of them.
func checkEveryResponseIsSafe(t *testing.T, w world, s step) {
	for i, rsp := range s.responses {
		isLast := i == len(s.responses)-1
		if diff := cmp.Diff(slices.Sorted(maps.Keys(w.desired)), slices.Sorted(maps.Keys(rsp.GetDesired().GetResources()))); diff != "" {
			t.Errorf("call %d lost or added a resource:\n%s", i, diff)
		}
		if cached := rsp.GetMeta().GetTtl().AsDuration() > 0; cached != (isLast && !isFatal(rsp)) {
			t.Errorf("call %d has the TTL %v", i, rsp.GetMeta().GetTtl().AsDuration())
		}
		if isFatal(rsp) && !isLast {
			t.Errorf("call %d is Fatal, and not the last", i)
		}
		for name := range w.desired {
			checkWriteIsGuarded(t, w, rsp, name)
		}
	}
	last := s.last()
	if last.GetRequirements() != nil || len(last.GetContext().GetFields()) > 1+len(w.request(t).GetContext().GetFields()) {
		t.Errorf("the last response requires %v, and leaves the context %v", last.GetRequirements(), last.GetContext())
	}
	if last.GetConditions()[0].GetTarget() != fnv1.Target_TARGET_COMPOSITE_AND_CLAIM {
		t.Error("the condition doesn't reach the claim")
	}
}

func checkWriteIsGuarded(t *testing.T, w world, rsp *fnv1.RunFunctionResponse, name string) {
	written := view(rsp, name)
	if written == nil || isFatal(rsp) {
		return
	}
	held := written.AnnotatedState() != gke.Bound
	if notReady := rsp.GetDesired().GetResources()[name].GetReady() == fnv1.Ready_READY_FALSE; notReady != held || held && !written.IsHeld() {
		t.Errorf("%s: held is %t, not ready is %t, paused is %t", name, held, notReady, written.IsHeld())
	}
	if observed, known := gke.View(w.observed[name]); known && observed.Kind == written.Kind && observed.State() != gke.Bound {
		if written.ResourceVersion != observed.ResourceVersion {
			t.Errorf("%s is written with the version %q, want the observed %q", name, written.ResourceVersion, observed.ResourceVersion)
		}
	} else if held && written.ResourceVersion == "" {
		t.Errorf("%s is held without a version", name)
	}
}

func checkSameAnswerByOtherRoads(t *testing.T, w world, s step) {
	reversed := w.fleet()
	slices.Reverse(reversed)
	var decoded []object
	for _, o := range w.fleet() {
		decoded = append(decoded, pruned(o, gke.ReadPaths()).(object))
	}
	roads := map[string]step{
		"the fleet reversed":  runStep(t, w.request(t), reversed),
		"the fleet twice":     runStep(t, w.request(t), slices.Concat(w.fleet(), reversed)),
		"only the paths read": runStep(t, w.request(t), decoded),
	}
	if slices.Equal(w.capabilities, withSchemas) {
		roads["only its own kinds installed"] = plane{fleet: w.fleet(), served: w.served()}.run(t, w.request(t))
	}
	// How long a condition has stood goes by its words, and a render has more of those.
	if slices.Equal(w.capabilities, withSchemas) && w.composite["status"] == nil {
		roads["crossplane render"] = plane{fleet: w.fleet(), isRender: true}.run(t, w.request(t)).withoutEmptyFleetNote()
		// crossplane-diff fetches each kind in one version, and only an API server can convert to that. Its fleet never lags.
		if w.served() != nil && !w.unseen {
			roads["crossplane-diff"] = differ{fleet: w.fleet(), served: w.served()}.mustRun(t, w.request(t)).withoutEmptyFleetNote()
		}
	}
	older, oldest := runStep(t, w.on(withoutSchemas).request(t), w.fleet()), runStep(t, w.on(nil).request(t), w.fleet())
	if diff := prototest.Diff(older.last(), oldest.last()); diff != "" {
		t.Errorf("with Crossplane 1's request (-first +then):\n%s", diff)
	}
	for road, other := range roads {
		if diff := prototest.Diff(s.last(), other.last()); diff != "" {
			t.Errorf("with %s (-first +then):\n%s", road, diff)
		}
	}
}

func checkTellsOfRefusals(t *testing.T, w world, rsp *fnv1.RunFunctionResponse) {
	isFalse := func(c *fnv1.Condition) bool { return c.GetStatus() == fnv1.Status_STATUS_CONDITION_FALSE }
	for name, o := range w.observed {
		if observed, known := gke.View(o); known && len(observed.Refusals()) > 0 && !slices.ContainsFunc(rsp.GetConditions(), isFalse) {
			t.Errorf("GCP refuses a range of %s, and both conditions are True", name)
		}
	}
}

var editKeptOut = regexp.MustCompile("the old network stays|that change is left out|stays while it is named|until its cluster shows")

// checkSettles reconciles on. With no one else moving, the writes must come to
// rest, and what is bound must keep its spec and stop reading the fleet, unless it
// has an edit to reserve. It returns the last response, and all the events.
func checkSettles(t *testing.T, w world, rsp *fnv1.RunFunctionResponse) (last *fnv1.RunFunctionResponse, events string) {
	spec := func(rsp *fnv1.RunFunctionResponse, name string) any {
		written := rsp.GetDesired().GetResources()[name].GetResource().AsMap()
		unstructured.RemoveNestedField(written, "spec", "managementPolicies") // The guard comes and goes.
		for _, section := range []string{"forProvider", "initProvider"} {
			if list, _, _ := unstructured.NestedSlice(written, "spec", section, "secondaryIpRange"); list != nil && len(list) == 0 {
				unstructured.RemoveNestedField(written, "spec", section, "secondaryIpRange") // So does a list that only replaces a hold's.
			}
		}
		return written["spec"]
	}
	const rounds = 4
	for round := range rounds {
		w = w.applied(rsp)
		s := runStep(t, w.request(t), w.fleet())
		allBound := !editKeptOut.MatchString(s.last().GetConditions()[1].GetMessage()) && s.last().GetConditions()[0].GetReason() != "Waiting" && !strings.Contains(s.last().GetConditions()[0].GetMessage(), "can't move yet")
		for name := range w.desired {
			before := view(rsp, name)
			isBound := before == nil || before.AnnotatedState() == gke.Bound && !before.HasPending()
			allBound = allBound && isBound && (before == nil || !view(s.last(), name).HasPending())
			if diff := cmp.Diff(spec(rsp, name), spec(s.last(), name)); diff != "" && (isBound || round == rounds-1) && !isFatal(s.last()) {
				t.Errorf("%s changed in reconcile %d (-before +after):\n%s", name, round+2, diff)
			}
		}
		if allBound && len(s.responses) != 1 {
			t.Errorf("a bound composite took %d calls", len(s.responses))
		}
		checkTellsOfRefusals(t, w, s.last())
		rsp = s.last()
		events += strings.Join(messages(rsp, fnv1.Severity_SEVERITY_NORMAL), "\n") + "\n"
	}
	return rsp, events
}
