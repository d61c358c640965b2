package wire

import (
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/life"
	"function-gke/internal/plan"
	"function-gke/test/support/prototest"
)

type object = map[string]any

func managed(kind, name string) object {
	return object{"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": kind, "metadata": object{"name": name}}
}

func TestMatch(t *testing.T) {
	resources, live := Match(
		map[string]object{"c": managed("Cluster", ""), "b": managed("Cluster", ""), "a": managed("Cluster", ""), "bucket": managed("Bucket", "")},
		map[string]object{"a": managed("Cluster", "live-a"), "b": managed("NodePool", "replaced"), "gone": managed("Cluster", "leaving")},
	)
	var got []string
	for _, r := range resources {
		if got = append(got, r.Name); r.Live != nil {
			got = append(got, r.Live.Name)
		}
	}
	if diff := cmp.Diff([]string{"a", "live-a", "b", "c"}, got); diff != "" || len(live) != 3 {
		t.Errorf("%d are live, and (-want +got):\n%s", len(live), diff)
	}
}

func TestObserveReadsTheConditionAndOnlyItsOwnAnswers(t *testing.T) {
	query := fleet.Query{APIVersion: "container.gcp.upbound.io/v1beta2", Kind: "Cluster"}
	answer := func(name string) *fnv1.Resources {
		return &fnv1.Resources{Items: []*fnv1.Resource{{Resource: prototest.Struct(t, managed("Cluster", name))}}}
	}
	request, reads, err := NewCall(&fnv1.RunFunctionRequest{
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: prototest.Struct(t, object{"status": object{"conditions": []any{
			object{"type": "RangesAllocated", "status": "False", "reason": "Waiting", "lastTransitionTime": "2026-01-01T00:00:00Z"},
			object{"type": "Ready", "status": "True", "reason": "Available"},
		}}})}},
		RequiredResources: map[string]*fnv1.Resources{query.Key(): answer("ours"), "the-compositions": answer("theirs")},
	}).Observe(t.Context(), &v1beta1.Input{}, Memory{Discovery: NewDiscovery(), Sharing: NewSharing(nil, func(Outcome, time.Duration) {})})
	if err != nil {
		t.Fatal(err)
	}
	if request.Condition != (plan.Condition{Reason: life.ReasonWaiting}) || !request.ConditionSince.Equal(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)) {
		t.Errorf("the condition is %v since %s", request.Condition, request.ConditionSince)
	}
	if ledger, fetched := reads.Read([]fleet.Query{query}); !fetched || len(ledger.Holders()) != 1 || ledger.Holders()[0].First.Name != "ours" {
		t.Errorf("fetched is %t, with %v", fetched, ledger)
	}
	if _, fetched := reads.Read([]fleet.Query{query, {APIVersion: query.APIVersion, Kind: "NodePool"}}); fetched {
		t.Error("half an answer passes for a whole one")
	}
}

// carried is a decision as the first release put it in the context.
const carried = `{"Resources":{"c":{"Object":{"kind":"Cluster"},"Changed":true,"Held":true}},"Entries":{"c":{"state":"Proposed","ranges":{},"zones":["us-east1-b"]}},` +
	`"Condition":{"True":false,"Reason":"Proposed","Message":"paused"},"Events":[{"Warning":true,"Reason":"NeedsAttention","Message":"mind"}],"Fatal":false,"Open":true}`

func TestADecisionIsHandedOverWhicheverReleaseMadeIt(t *testing.T) {
	call := NewCall(&fnv1.RunFunctionRequest{
		Context: prototest.Struct(t, object{roundKey: carried}),
		Desired: &fnv1.State{Resources: map[string]*fnv1.Resource{"c": {}}},
	})
	phase, decided := call.Phase()
	if phase != Decided {
		t.Fatal("it isn't read")
	}
	again, err := call.Carry(&v1beta1.Input{}, decided)
	if _, got := NewCall(&fnv1.RunFunctionRequest{Context: again.GetContext()}).Phase(); err != nil || !cmp.Equal(decided, got) || again.GetMeta().GetTtl().AsDuration() != 0 {
		t.Errorf("carried again, it is %+v, %v", got, err)
	}

	rsp, err := call.Finish(&v1beta1.Input{}, decided)
	want := []any{
		&fnv1.Resource{Resource: prototest.Struct(t, object{"kind": "Cluster"}), Ready: fnv1.Ready_READY_FALSE},
		object{PlanKey: object{"c": object{"state": "Proposed", "ranges": object{}, "zones": []any{"us-east1-b"}}}},
		"paused", []*fnv1.Result{result(fnv1.Severity_SEVERITY_WARNING, life.ReasonNeedsAttention, "mind")}, openTTL, nil,
	}
	got := []any{rsp.GetDesired().GetResources()["c"], rsp.GetContext().AsMap(), rsp.GetConditions()[0].GetMessage(), rsp.GetResults(), rsp.GetMeta().GetTtl().AsDuration(), err}
	if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
