package function

import (
	"bytes"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"

	"function-gke/internal/codec"
	"function-gke/internal/gke"
	"function-gke/internal/wire"
	"function-gke/test/support/prototest"
)

func privateCluster() map[string]shorthand {
	return map[string]shorthand{"c": {Master: "auto", For: object{"location": "us-east1"}}}
}

func observedCluster(state string) map[string]shorthand {
	return map[string]shorthand{"c": {Master: "172.16.0.0/28", State: state, For: object{"location": "us-east1"}}}
}

func TestCallsAndTTL(t *testing.T) {
	for name, tc := range map[string]struct {
		reason    string
		c         testCase
		wantCalls int
		wantTTL   time.Duration
	}{
		"New":   {"Creating the proposal wakes the composite.", testCase{}, 4, time.Minute},
		"Open":  {"Nothing else would prompt another look.", testCase{Observed: observedCluster("Proposed"), Unseen: true}, 5, 5 * time.Second},
		"Binds": {"The proposal is no longer open.", testCase{Observed: observedCluster("Proposed")}, 5, time.Minute},
		"Bound": {"A bound composite reads nothing.", testCase{Observed: observedCluster("Running")}, 1, time.Minute},
		"Fatal": {"A Fatal response must not be cached.", testCase{Input: object{"reserved": []any{"172.16.0.0/12"}}}, 4, 0},
	} {
		t.Run(name, func(t *testing.T) {
			tc.c.Desired = privateCluster()
			w := tc.c.world()
			s := runStep(t, w.request(t), w.fleet())
			if ttl := s.last().GetMeta().GetTtl().AsDuration(); len(s.responses) != tc.wantCalls || ttl != tc.wantTTL {
				t.Errorf("%s\ngot %d calls and the TTL %v, want %d and %v", tc.reason, len(s.responses), ttl, tc.wantCalls, tc.wantTTL)
			}
			if s.last().GetMeta().GetTag() != "tag" {
				t.Error("the tag is lost")
			}
		})
	}
}

func TestRequirements(t *testing.T) {
	all := map[string]*fnv1.ResourceSelector{"gke.fn.crossplane.io/container.gcp.upbound.io/v1beta2/Cluster": {
		ApiVersion: "container.gcp.upbound.io/v1beta2", Kind: "Cluster", Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{}},
	}}
	labelled := map[string]*fnv1.ResourceSelector{"gke.fn.crossplane.io/container.gcp.upbound.io/v1beta2/Cluster?a=1,b=2": {
		ApiVersion: "container.gcp.upbound.io/v1beta2", Kind: "Cluster",
		Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: map[string]string{"a": "1", "b": "2"}}},
	}}
	for name, tc := range map[string]struct {
		input object
		isOld bool
		want  *fnv1.Requirements
	}{
		"Crossplane2": {want: &fnv1.Requirements{Resources: all}},
		"Crossplane1": {isOld: true, want: &fnv1.Requirements{ExtraResources: all}},
		"Labels":      {input: object{"fleet": object{"matchLabels": object{"b": "2", "a": "1"}}}, want: &fnv1.Requirements{Resources: labelled}},
	} {
		t.Run(name, func(t *testing.T) {
			req := testCase{Input: tc.input, Older: true, Desired: privateCluster()}.world().request(t)
			if tc.isOld {
				req.Meta.Capabilities = nil
			}
			if diff := prototest.Diff(tc.want, runStep(t, req, nil).responses[0].GetRequirements()); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestTheResponseThatAsksIsSafeToApply(t *testing.T) {
	w := testCase{
		Desired: map[string]shorthand{"bound": {Master: "auto"}, "proposed": {Master: "auto"}, "new": {Master: "auto"}, "pinned": {Master: "10.9.0.0/28"}},
		Observed: map[string]shorthand{
			"bound":    {Master: "172.16.0.0/28", State: "Running"},
			"proposed": {Master: "172.16.0.16/28", State: "Proposed"},
		},
	}.world()
	asking := runStep(t, w.request(t), w.fleet()).responses[0]
	testCase{
		State: map[string]string{"bound": "Bound", "proposed": "Proposed", "new": "Blocked", "pinned": "Blocked"},
	}.checkPlan(t, asking)
	testCase{
		Want: map[string]object{"bound": {"$master": "172.16.0.0/28"}, "proposed": {"$master": "172.16.0.16/28"}, "new": {"$master": nil}},
	}.checkResources(t, w, asking)
}

func TestNotFetchedIsNotEmpty(t *testing.T) {
	req := testCase{Desired: privateCluster(), Older: true}.world().request(t)
	req.RequiredResources = map[string]*fnv1.Resources{"someone-elses": {}}
	first, _ := testFunction().RunFunction(t.Context(), req)
	req.Context = first.GetContext()
	second, _ := testFunction().RunFunction(t.Context(), req)
	if len(second.GetRequirements().GetResources()) != 1 || view(second, "c").AnnotatedState() != "Blocked" {
		t.Errorf("it didn't ask again, and hold the cluster: %v", second)
	}
}

func TestTheDecisionIsCarriedWithoutTheFleet(t *testing.T) {
	c := testCase{Desired: privateCluster(), Fleet: []shorthand{{Name: "a-neighbour", Master: "172.16.0.0/28"}}}
	w := c.world()
	last := runStep(t, w.request(t), w.fleet()).requests[3]
	if len(last.GetRequiredResources()) > 0 || strings.Contains(last.String(), "a-neighbour") {
		t.Errorf("the last request has the fleet: %v", last)
	}
}

func TestNothingOfEarlierStepsIsLost(t *testing.T) {
	for name, input := range map[string]object{
		"Allocating": {"statusField": "status.net.gke"},
		"Refused":    {"reserved": []any{"172.16.0.0/12"}},
		"Invalid":    {"nonsense": true},
	} {
		t.Run(name, func(t *testing.T) {
			secret := map[string][]byte{"password": []byte("p")}
			bucket := &fnv1.Resource{Resource: prototest.Struct(t, object{"kind": "Bucket", "size": 1e15}), Ready: fnv1.Ready_READY_TRUE, ConnectionDetails: secret}
			req := testCase{Input: input, Desired: privateCluster()}.world().request(t)
			req.Context = prototest.Struct(t, object{"earlier": object{"key": "value"}})
			req.Desired.Resources["bucket"] = bucket
			req.Desired.Resources["empty"] = &fnv1.Resource{}
			req.Desired.Resources["c"].ConnectionDetails = secret
			req.Desired.Composite = &fnv1.Resource{Resource: prototest.Struct(t, object{"status": object{"net": object{"kept": true}}}), ConnectionDetails: secret}

			for _, rsp := range runStep(t, req, nil).responses {
				desired := rsp.GetDesired()
				net := desired.GetComposite().GetResource().GetFields()["status"].GetStructValue().GetFields()["net"].GetStructValue()
				got := []any{
					desired.GetResources()["bucket"], len(desired.GetResources()), desired.GetResources()["c"].GetConnectionDetails(),
					desired.GetComposite().GetConnectionDetails(), net.AsMap()["kept"], rsp.GetContext().AsMap()["earlier"],
				}
				if diff := cmp.Diff([]any{bucket, 3, secret, secret, true, object{"key": "value"}}, got, protocmp.Transform()); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			}
		})
	}
}

func TestPlanInContextAndStatus(t *testing.T) {
	w := testCase{Input: object{"statusField": "status.gke"}, Desired: privateCluster(), Observed: observedCluster("Proposed")}.world()
	rsp := runStep(t, w.request(t), w.fleet()).last()
	plan := object{"c": object{"state": "Bound", "ranges": object{"master": "172.16.0.0/28"}, "podRanges": []any{}, "zones": []any{"us-east1-b", "us-east1-c", "us-east1-d"}}}
	if diff := cmp.Diff(object{wire.PlanKey: plan}, rsp.GetContext().AsMap()); diff != "" {
		t.Errorf("the context (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(object{"status": object{"gke": plan}}, rsp.GetDesired().GetComposite().GetResource().AsMap()); diff != "" {
		t.Errorf("the composite (-want +got):\n%s", diff)
	}
}

func TestFatalReachesTheClaim(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*fnv1.RunFunctionRequest)
		want   string
	}{
		"InvalidInput": {
			func(req *fnv1.RunFunctionRequest) {
				req.Input = prototest.Struct(t, object{"reserved": []any{"10.0.0.1/8"}})
			},
			`reserved[0]: Invalid value: "10.0.0.1/8"`,
		},
		"SecondUse": {
			func(req *fnv1.RunFunctionRequest) { req.Context = runStep(t, req, nil).last().GetContext() },
			"already run in this pipeline",
		},
		"SecondUseAfterNothingToDo": {
			func(req *fnv1.RunFunctionRequest) {
				req.Context = runStep(t, &fnv1.RunFunctionRequest{}, nil).last().GetContext()
			},
			"already run in this pipeline",
		},
		"StatusFieldUnderAString": {
			func(req *fnv1.RunFunctionRequest) {
				req.Input = prototest.Struct(t, object{"statusField": "status.a.b"})
				req.Desired.Composite = &fnv1.Resource{Resource: prototest.Struct(t, object{"status": object{"a": "text"}})}
			},
			"cannot set status.a.b",
		},
		"InputThatIsNoJSON": {
			func(req *fnv1.RunFunctionRequest) {
				req.Input = &structpb.Struct{Fields: map[string]*structpb.Value{"pools": structpb.NewBoolValue(true)}}
			},
			"pools: Invalid value: true: must be an object",
		},
	} {
		t.Run(name, func(t *testing.T) {
			req := testCase{Desired: privateCluster(), Observed: observedCluster("Running")}.world().request(t)
			tc.change(req)
			rsp := runStep(t, req, nil).last()
			testCase{Refused: []string{tc.want}, Reason: "InvalidInput"}.checkMessages(t, rsp)
			if warning := rsp.GetResults()[0]; warning.GetSeverity() != fnv1.Severity_SEVERITY_WARNING || warning.GetTarget() != fnv1.Target_TARGET_COMPOSITE_AND_CLAIM {
				t.Errorf("the first result is %v, want a warning for the claim", warning)
			}
		})
	}
}

func TestRenderedFilesWithoutNamesOrVersionsBind(t *testing.T) {
	w := testCase{Desired: privateCluster()}.world()
	proposal := view(runStep(t, w.request(t), nil).last(), "c").Object()
	metadata := proposal["metadata"].(object)
	delete(metadata, "resourceVersion")
	metadata["generateName"] = "xr-"
	metadata["annotations"].(object)["crossplane.io/composition-resource-name"] = "c"
	w.observed["c"] = proposal

	rsp := runStep(t, w.request(t), w.fleet()).last()
	testCase{Ranges: map[string]map[string]string{"c": {"master": "172.16.0.0/28"}}}.checkPlan(t, rsp)
	testCase{Want: map[string]object{"c": {"/metadata.resourceVersion": nil}}}.checkResources(t, w, rsp)
}

func TestNormalEventsMarkOnlyTransitions(t *testing.T) {
	w := testCase{Desired: map[string]shorthand{"c": {Master: "auto", For: object{"location": "us-east1", "enableAutopilot": true, "enableShieldedNodes": true}}}}.world()
	var counts []int
	for range 3 {
		rsp := runStep(t, w.request(t), w.fleet()).last()
		counts = append(counts, len(messages(rsp, fnv1.Severity_SEVERITY_NORMAL)))
		w = w.applied(rsp)
	}
	// The fix, the proposal and the zones; then the bind; then nothing.
	if diff := cmp.Diff([]int{3, 1, 0}, counts); diff != "" {
		t.Errorf("events in each reconcile (-want +got):\n%s", diff)
	}
}

func TestMetricsCountEachDecisionOnce(t *testing.T) {
	f := testFunction()
	pool := func(cidr string) object { return object{"cidrs": []any{cidr}} }
	services := object{"secondaryIpRange": []any{object{"rangeName": "services"}}}
	for _, c := range []testCase{
		{Input: object{"reserved": []any{"172.16.0.0/12"}}},
		{Input: object{"nonsense": true}},
		{Input: object{"statusField": "status.a.b"}},
		{Input: object{"pools": object{"master": object{"cidrs": []any{"172.16.0.0/26"}}}}, Observed: observedCluster("Proposed")},
		{Input: object{"reservation": "Immediate", "pools": object{"privateServices": pool("10.8.0.0/19"), "services": pool("10.9.0.0/22")}}, Desired: map[string]shorthand{
			"address": {Kind: "GlobalAddress", For: object{"purpose": "VPC_PEERING"}},
			"grows":   {Kind: "Subnetwork", For: services},
			"is full": {Kind: "Subnetwork", For: services},
		}, Observed: map[string]shorthand{"grows": {Kind: "Subnetwork"}, "is full": {Kind: "Subnetwork"}}},
	} {
		if c.Desired == nil {
			c.Desired = privateCluster()
		}
		w := c.world()
		first := w.request(t)
		first.Desired.Composite = &fnv1.Resource{Resource: prototest.Struct(t, object{"status": object{"a": "text"}})}
		for _, req := range runStep(t, first, w.fleet()).requests {
			if _, err := f.RunFunction(t.Context(), req); err != nil {
				t.Fatal(err)
			}
		}
	}
	page := pageOf(t, f.Metrics().Handler())
	for _, want := range []string{
		`allocations_total{pool="master"} 1`, `allocations_total{pool="pods"} 0`, `network_pool_use_ratio{cidr="172.16.0.0/26",network="default@gcp.upbound.io/default",pool="master"} 0.25`,
		`network_pool_use_ratio{cidr="10.8.0.0/19",network="default@gcp.upbound.io/default",pool="privateServices"} 0.5`,
		`allocations_total{pool="privateServices"} 1`, `allocations_total{pool="services"} 1`,
		`refusals_total{reason="PoolExhausted"} 2`, `refusals_total{reason="RangeConflict"} 0`, `refusals_total{reason="InvalidInput"} 2`,
	} {
		if !strings.Contains(page, "function_gke_"+want+"\n") {
			t.Errorf("the metrics lack %s", want)
		}
	}
}

func TestAFleetThatCantBeDecodedIsNoInvalidInput(t *testing.T) {
	req := runStep(t, testCase{Desired: privateCluster()}.world().request(t), nil).requests[2]
	req.RequiredResources["gke.fn.crossplane.io/container.gcp.upbound.io/v1beta2/Cluster"].Items = []*fnv1.Resource{{Resource: prototest.Struct(t, object{"kind": "not UTF-8"})}}
	encoded, err := proto.Marshal(req)
	if err != nil {
		t.Fatal(err)
	}
	encoded, req = bytes.Replace(encoded, []byte("UTF-8"), []byte("UTF\xff8"), 1), &fnv1.RunFunctionRequest{}
	if err := codec.New(gke.ReadPaths()).Unmarshal(mem.BufferSlice{mem.SliceBuffer(encoded)}, req); err != nil {
		t.Fatal(err)
	}
	rsp, _ := testFunction().RunFunction(t.Context(), req)
	if condition := rsp.GetConditions()[0]; condition.GetReason() != "UnreadableFleet" || !strings.Contains(condition.GetMessage(), "v1beta2/Cluster") || !isFatal(rsp) {
		t.Errorf("got %v", rsp)
	}
}
