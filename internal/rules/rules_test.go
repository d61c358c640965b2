package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// A shape is an API version, and how it wraps a block.
type shape struct{ apiVersion, open, close string }

var shapes = []shape{
	{"container.gcp.upbound.io/v1beta2", "{", "}"},
	{"container.gcp.upbound.io/v1beta1", "[{", "}]"},
	{"container.gcp.m.upbound.io/v1beta1", "{", "}"},
	{"container.gcp-beta.upbound.io/v1beta1", "[{", "}]"},
}

// cluster reads a spec in which < and > enclose a block.
func (s shape) cluster(t *testing.T, spec string) *gke.Resource {
	t.Helper()
	spec = strings.NewReplacer("<", s.open, ">", s.close).Replace(spec)
	var object map[string]any
	if err := yaml.Unmarshal(fmt.Appendf(nil, "{apiVersion: %s, kind: Cluster, spec: {%s}}", s.apiVersion, spec), &object); err != nil {
		t.Fatal(err)
	}
	r, _ := gke.View(object)
	return r
}

func input(mode v1beta1.RuleMode) *v1beta1.Input {
	return &v1beta1.Input{Autopilot: mode, PodRange: mode, DefaultComputeClass: v1beta1.ComputeClassModeKeep}
}

// run runs a stage on a spec, which it changes. live is the resource as it exists, or nil.
func run(stage Stage, in *v1beta1.Input, spec, live *gke.Resource) life.Report {
	record := fleet.NewDesired(spec.Copy(), nil, "")
	d := &life.Draft{Subject: &life.Subject{For: &life.Request{Input: in}, Authored: record.Resource, Record: record, Existing: live}, Spec: spec}
	if live != nil {
		d.Phase = life.Running
	}
	Run(stage, Surroundings{Ledger: fleet.New(record), HasFleet: true, Memo: NewMemo()}, Candidate{Draft: d})
	return d.Report
}

func texts(findings ...life.Finding) (all []string) {
	for _, finding := range findings {
		all = append(all, finding.Text)
	}
	return all
}

var modes = []v1beta1.RuleMode{v1beta1.RuleModeFix, v1beta1.RuleModeReject, v1beta1.RuleModeIgnore}

func TestEachAutopilotFieldInEachMode(t *testing.T) {
	for _, tc := range []struct{ path, before, fixed string }{
		{"enableShieldedNodes", "enableShieldedNodes: false", ""},
		{"enableIntranodeVisibility", "enableIntranodeVisibility: true", ""},
		{"networkPolicy", "networkPolicy: <enabled: true>", ""},
		{"addonsConfig.networkPolicyConfig", "addonsConfig: <networkPolicyConfig: <disabled: false>>", ""},
		{"addonsConfig.dnsCacheConfig", "addonsConfig: <dnsCacheConfig: <>, httpLoadBalancing: <>>", "addonsConfig: <httpLoadBalancing: <>>"},
		{"addonsConfig.statefulHaConfig", "addonsConfig: <statefulHaConfig: <enabled: true>>", ""},
		{"removeDefaultNodePool", "removeDefaultNodePool: true", ""},
		{"defaultMaxPodsPerNode", "defaultMaxPodsPerNode: 32", ""},
		{"clusterAutoscaling.enabled", "clusterAutoscaling: <enabled: true, autoscalingProfile: BALANCED>", "clusterAutoscaling: <autoscalingProfile: BALANCED>"},
		{"clusterAutoscaling.resourceLimits", "clusterAutoscaling: <resourceLimits: [{resourceType: cpu}]>", ""},
		{"binaryAuthorization.enabled", "binaryAuthorization: <enabled: false>", ""},
		{"binaryAuthorization.enabled", "binaryAuthorization: <enabled: true>", "binaryAuthorization: <evaluationMode: PROJECT_SINGLETON_POLICY_ENFORCE>"},
		{"binaryAuthorization.enabled", "binaryAuthorization: <enabled: false, evaluationMode: DISABLED>", "binaryAuthorization: <evaluationMode: DISABLED>"},
		{"binaryAuthorization.enabled", "binaryAuthorization: <enabled: true, evaluationMode: PROJECT_SINGLETON_POLICY_ENFORCE>", "binaryAuthorization: <evaluationMode: PROJECT_SINGLETON_POLICY_ENFORCE>"},
	} {
		for _, s := range shapes {
			for section, spec := range map[string]string{
				"forProvider":  "forProvider: {enableAutopilot: true, %s}",
				"initProvider": "forProvider: {enableAutopilot: true}, initProvider: {%s}",
			} {
				before, fixed := s.cluster(t, fmt.Sprintf(spec, tc.before)), s.cluster(t, fmt.Sprintf(spec, tc.fixed))
				checkModes(t, "spec."+section+"."+tc.path, before, fixed)
			}
		}
	}
}

func checkModes(t *testing.T, path string, before, fixed *gke.Resource) {
	t.Helper()
	type counts struct{ News, Refusals, Warnings int }
	for _, tc := range []struct {
		mode       v1beta1.RuleMode
		live, want *gke.Resource
		counts     counts
	}{
		{v1beta1.RuleModeFix, nil, fixed, counts{News: 1}},
		{v1beta1.RuleModeReject, nil, before, counts{Refusals: 1}},
		{v1beta1.RuleModeIgnore, nil, before, counts{}},
		{v1beta1.RuleModeFix, before, before, counts{Warnings: 1}},
		{v1beta1.RuleModeReject, before, before, counts{Warnings: 1}},
		{v1beta1.RuleModeFix, fixed, fixed, counts{}},
		{v1beta1.RuleModeReject, fixed, fixed, counts{Warnings: 1}},
	} {
		got := before.Copy()
		report := run(Rules, input(tc.mode), got, tc.live)
		where := fmt.Sprintf("%s, %s, %s, live: %t", path, before.APIVersion, tc.mode, tc.live != nil)
		if diff := cmp.Diff(tc.want.Object(), got.Object()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", where, diff)
		}
		if (counts{len(report.News), len(report.Refusals), len(report.Warnings)}) != tc.counts {
			t.Errorf("%s: the report is %+v, want %+v", where, report, tc.counts)
		}
		for _, message := range slices.Concat(texts(report.News...), texts(report.Refusals...), report.Warnings) {
			if !strings.Contains(message, path) {
				t.Errorf("%s: %q doesn't name the field", where, message)
			}
		}
	}
}

func TestBinaryAuthorizationThatContradictsAMode(t *testing.T) {
	for _, spec := range []string{
		"forProvider: {enableAutopilot: true, binaryAuthorization: <enabled: true, evaluationMode: DISABLED>}",
		"forProvider: {enableAutopilot: true, binaryAuthorization: <enabled: false, evaluationMode: PROJECT_SINGLETON_POLICY_ENFORCE>}",
		"forProvider: {enableAutopilot: true, binaryAuthorization: <enabled: true>}, initProvider: {binaryAuthorization: <evaluationMode: DISABLED>}",
	} {
		report := run(Rules, input(v1beta1.RuleModeFix), shapes[0].cluster(t, spec), nil)
		if len(report.Refusals) != 1 || !strings.Contains(report.Refusals[0].Text, "contradicts") {
			t.Errorf("%s: the report is %+v", spec, report)
		}
	}
}

// A field that the list lacks would never be kept, guarded or given up at a first status.
func TestEveryAddedFieldIsAChoice(t *testing.T) {
	var added []gke.Field
	for _, row := range Table {
		if row.adds != 0 {
			added = append(added, row.adds)
		}
	}
	if diff := cmp.Diff(gke.AddedFields, added); diff != "" {
		t.Errorf("(-gke.AddedFields +the checks'):\n%s", diff)
	}
}
