package function

import (
	"context"
	"path"
	"slices"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"function-gke/internal/gcp"
	"function-gke/test/support/prototest"
)

var testNow = time.Date(2026, time.June, 1, 12, 0, 0, 0, time.UTC)

type object = map[string]any

// A step is one reconcile's calls, made the way Crossplane makes them.
type step struct {
	requests  []*fnv1.RunFunctionRequest
	responses []*fnv1.RunFunctionResponse
}

func (s step) last() *fnv1.RunFunctionResponse { return s.responses[len(s.responses)-1] }

func testFunction() *Function {
	f := New(logging.NewNopLogger(), gcp.Endpoint{}, nil)
	f.now = func() time.Time { return testNow }
	return f
}

var unreadMetrics = testFunction().metrics

// newReplica is for a single call. Metrics of its own would cost more than most calls do.
func newReplica() *Function {
	return &Function{log: logging.NewNopLogger(), metrics: unreadMetrics, now: func() time.Time { return testNow }}
}

// A plane stands for Crossplane.
type plane struct {
	fleet []object
	// served has "apiVersion kind" for each kind that is installed. Without any it serves them all. It can't
	// convert, so it then sends each object as it is, for any version of its kind.
	served []string
	// isRender makes it crossplane render, which has at most the composite's schema and takes any selector.
	isRender bool
	// function gets every call. If it is nil, each goes to a new replica.
	function func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)
}

const mostCalls = 6

func runStep(t *testing.T, req *fnv1.RunFunctionRequest, fleet []object) step {
	t.Helper()
	return plane{fleet: fleet}.run(t, req)
}

// run calls until two responses in a row require the same. Like the oldest
// render, it doesn't stop at a Fatal result.
func (p plane) run(t *testing.T, req *fnv1.RunFunctionRequest) step {
	t.Helper()
	var s step
	var required *fnv1.Requirements
	for range mostCalls {
		before, call := proto.CloneOf(req), p.function
		if call == nil {
			call = newReplica().RunFunction
		}
		rsp, err := call(t.Context(), req)
		if err != nil {
			t.Fatalf("RunFunction: %v", err)
		}
		if diff := prototest.Diff(before, req); diff != "" {
			t.Fatalf("RunFunction changed its request:\n%s", diff)
		}
		s.requests, s.responses = append(s.requests, req), append(s.responses, rsp)
		if proto.Equal(rsp.GetRequirements(), required) {
			return s
		}
		required = rsp.GetRequirements()
		req = proto.CloneOf(req)
		req.Context = rsp.GetContext()
		req.RequiredResources = p.fetch(t, required.GetResources())
		req.ExtraResources = p.fetch(t, required.GetExtraResources()) //nolint:staticcheck // Crossplane 1's protocol.
		req.RequiredSchemas = p.schemas(required.GetSchemas())
	}
	t.Fatal("the requirements didn't settle in six calls")
	return s
}

// lists has "apiVersion kind" for each kind that the step reads whole.
func (s step) lists() (kinds []string) {
	for _, rsp := range s.responses {
		for _, selector := range rsp.GetRequirements().GetResources() {
			if selector.GetMatchName() == "" {
				kinds = append(kinds, selector.GetApiVersion()+" "+selector.GetKind())
			}
		}
	}
	slices.Sort(kinds)
	return kinds
}

func (s step) asksForSchemas() bool {
	return slices.ContainsFunc(s.responses, func(rsp *fnv1.RunFunctionResponse) bool { return len(rsp.GetRequirements().GetSchemas()) > 0 })
}

func (p plane) schemas(selectors map[string]*fnv1.SchemaSelector) map[string]*fnv1.Schema {
	schemas := map[string]*fnv1.Schema{}
	for key, selector := range selectors {
		schemas[key] = &fnv1.Schema{}
		isServed := p.served == nil || selector.GetKind() == "Lease" || slices.Contains(p.served, selector.GetApiVersion()+" "+selector.GetKind())
		if isServed && !p.isRender || selector.GetKind() == "XCluster" {
			schemas[key].OpenapiV3 = &structpb.Struct{}
		}
	}
	return schemas
}

func (p plane) fetch(t *testing.T, selectors map[string]*fnv1.ResourceSelector) map[string]*fnv1.Resources {
	t.Helper()
	fetched := map[string]*fnv1.Resources{}
	for key, selector := range selectors {
		if kind := selector.GetApiVersion() + " " + selector.GetKind(); p.served != nil && !slices.Contains(p.served, kind) {
			t.Errorf("the step fails, as %s isn't served", kind)
		}
		fetched[key] = &fnv1.Resources{}
		for _, o := range p.fleet {
			u := unstructured.Unstructured{Object: o}
			sameGroup := path.Dir(u.GetAPIVersion()) == path.Dir(selector.GetApiVersion())
			isInVersion := u.GetAPIVersion() == selector.GetApiVersion() || sameGroup && p.served == nil && !p.isRender
			if isInVersion && u.GetKind() == selector.GetKind() &&
				(selector.GetMatchName() == "" || u.GetName() == selector.GetMatchName() && u.GetNamespace() == selector.GetNamespace()) &&
				labels.SelectorFromSet(selector.GetMatchLabels().GetLabels()).Matches(labels.Set(u.GetLabels())) {
				fetched[key].Items = append(fetched[key].Items, &fnv1.Resource{Resource: prototest.Struct(t, o)})
			}
		}
	}
	return fetched
}

func toResources(t *testing.T, objects map[string]object) map[string]*fnv1.Resource {
	t.Helper()
	resources := map[string]*fnv1.Resource{}
	for name, o := range objects {
		resources[name] = &fnv1.Resource{Resource: prototest.Struct(t, o)}
	}
	return resources
}

func messages(rsp *fnv1.RunFunctionResponse, severity fnv1.Severity) []string {
	var found []string
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == severity {
			found = append(found, result.GetMessage())
		}
	}
	return found
}

func isFatal(rsp *fnv1.RunFunctionResponse) bool {
	return len(messages(rsp, fnv1.Severity_SEVERITY_FATAL)) > 0
}

// pruned keeps what lies on or below the paths, as the server's codec does.
func pruned(value any, paths [][]string) any {
	if slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 }) {
		return value
	}
	switch v := value.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = pruned(item, paths)
		}
		return items
	case object:
		below := map[string][][]string{}
		for _, path := range paths {
			below[path[0]] = append(below[path[0]], path[1:])
		}
		kept := object{}
		for key, inner := range v {
			if below[key] != nil {
				kept[key] = pruned(inner, below[key])
			}
		}
		return kept
	}
	return value
}
