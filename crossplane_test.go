package main

import (
	"slices"
	"testing"
	"time"

	"function-gke/test/prototest"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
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
	f := NewFunction(logging.NewNopLogger())
	f.now = func() time.Time { return testNow }
	return f
}

// runStep calls until two responses in a row require the same. Like the oldest
// render, it doesn't stop at a Fatal result.
func runStep(t *testing.T, req *fnv1.RunFunctionRequest, fleet []object) step {
	t.Helper()
	var s step
	var required *fnv1.Requirements
	for range 5 {
		before := proto.CloneOf(req)
		rsp, err := testFunction().RunFunction(t.Context(), req)
		if err != nil {
			t.Fatalf("RunFunction: %v", err)
		}
		if diff := cmp.Diff(before, req, protocmp.Transform()); diff != "" {
			t.Fatalf("RunFunction changed its request:\n%s", diff)
		}
		s.requests, s.responses = append(s.requests, req), append(s.responses, rsp)
		if proto.Equal(rsp.GetRequirements(), required) {
			return s
		}
		required = rsp.GetRequirements()
		req = proto.CloneOf(req)
		req.Context = rsp.GetContext()
		req.RequiredResources = fetch(t, required.GetResources(), fleet)
		req.ExtraResources = fetch(t, required.GetExtraResources(), fleet) //nolint:staticcheck // Crossplane 1's protocol.
	}
	t.Fatal("the requirements didn't settle in five calls")
	return s
}

func fetch(t *testing.T, selectors map[string]*fnv1.ResourceSelector, fleet []object) map[string]*fnv1.Resources {
	t.Helper()
	fetched := map[string]*fnv1.Resources{}
	for key, selector := range selectors {
		fetched[key] = &fnv1.Resources{}
		for _, o := range fleet {
			u := unstructured.Unstructured{Object: o}
			if u.GetAPIVersion() == selector.GetApiVersion() && u.GetKind() == selector.GetKind() &&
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
