package compat

import (
	"io"
	"net/http"
	"regexp"
	"slices"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// everyReason has a step for each reason of the condition.
func everyReason(t *testing.T) map[string]step {
	t.Helper()
	input, automatic := fromComposite(t, "input"), fromComposite(t, "automatic")
	proposed, pinned := stored(t, "Proposed"), fromComposite(t, "pinned")
	rivals := ofAnother(t, stored(t, "Blocked"))
	for _, rival := range rivals {
		view(rival).SetAnnotations(nil)
	}
	return map[string]step{
		"Proposed":          {input: input, desired: automatic},
		"Allocated":         {input: input, desired: automatic, observed: proposed},
		"Waiting":           {input: input, desired: automatic, observed: proposed, others: ofAnother(t, proposed)},
		"RangeConflict":     {input: input, desired: pinned, observed: stored(t, "Blocked"), others: rivals},
		"PoolExhausted":     {input: fromComposite(t, "fullPools"), desired: object{"cluster": automatic["cluster"]}},
		"NothingToAllocate": {input: input, desired: fromComposite(t, "public")},
		"InvalidResource":   {input: input, desired: fromComposite(t, "invalid")},
		"InvalidInput":      {input: readYAML(t, given+"invalid-input.yaml"), desired: automatic},
	}
}

func TestConditionAndPlan(t *testing.T) {
	f, responses := start(t), object{}
	for reason, s := range everyReason(t) {
		rsp := f.reconcile(t, s)
		if !slices.ContainsFunc(rsp.GetConditions(), func(c *fnv1.Condition) bool { return c.GetReason() == reason }) {
			t.Errorf("want the reason %s, got %v", reason, rsp.GetConditions())
		}
		conditions := object{}
		for _, c := range rsp.GetConditions() {
			conditions[c.GetType()] = object{"status": c.GetStatus().String(), "reason": c.GetReason(), "target": c.GetTarget().String()}
		}
		response := object{"conditions": conditions, "context": rsp.GetContext().AsMap()}
		// The status field repeats the plan, so once is enough.
		if reason == "Allocated" {
			response["composite"] = rsp.GetDesired().GetComposite().GetResource().AsMap()
		}
		responses[reason] = response
	}

	// A secondary range that no cluster uses has a key of another form.
	s := step{input: fromComposite(t, "input"), desired: object{"subnetwork": fromComposite(t, "pinned")["subnetwork"]}}
	s.observed = applied(t, f.reconcile(t, s), "7")
	responses["UnusedSecondaryRange"] = object{"context": f.reconcile(t, s).GetContext().AsMap()}

	keepsValues(t, "responses.yaml", responses)
}

var (
	metricType  = regexp.MustCompile(`(?m)^# TYPE (function_gke_\w+) (\w+)$`)
	metricLine  = regexp.MustCompile(`(?m)^(function_gke_\w+)\{(.*)\}`)
	metricLabel = regexp.MustCompile(`(\w+)="[^"]*"`)
)

func TestMetrics(t *testing.T) {
	f := start(t)
	for _, s := range everyReason(t) {
		f.reconcile(t, s)
	}
	rsp, err := http.Get("http://" + f.metricsAddress + "/metrics")
	check(t, err)
	defer rsp.Body.Close()
	page, err := io.ReadAll(rsp.Body)
	check(t, err)

	var facts []string
	for _, match := range metricType.FindAllStringSubmatch(string(page), -1) {
		facts = append(facts, match[1]+" is a "+match[2])
	}
	for _, series := range metricLine.FindAllStringSubmatch(string(page), -1) {
		for _, label := range metricLabel.FindAllStringSubmatch(series[2], -1) {
			// A histogram's buckets may be tuned.
			if label[1] != "le" {
				facts = append(facts, series[1]+" has "+label[0])
			}
		}
	}
	keepsFacts(t, "metrics.txt", facts)
}
