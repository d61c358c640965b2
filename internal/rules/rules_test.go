package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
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
	type counts struct{ News, Problems, Warnings int }
	for _, tc := range []struct {
		mode       v1beta1.RuleMode
		live, want *gke.Resource
		counts     counts
	}{
		{v1beta1.RuleModeFix, nil, fixed, counts{News: 1}},
		{v1beta1.RuleModeReject, nil, before, counts{Problems: 1}},
		{v1beta1.RuleModeIgnore, nil, before, counts{}},
		{v1beta1.RuleModeFix, before, before, counts{Warnings: 1}},
		{v1beta1.RuleModeReject, before, before, counts{Warnings: 1}},
		{v1beta1.RuleModeFix, fixed, fixed, counts{}},
		{v1beta1.RuleModeReject, fixed, fixed, counts{Warnings: 1}},
	} {
		got := before.Copy()
		report := Apply(input(tc.mode), Subject{Desired: got, Live: tc.live})
		where := fmt.Sprintf("%s, %s, %s, live: %t", path, before.APIVersion, tc.mode, tc.live != nil)
		if diff := cmp.Diff(tc.want.Object(), got.Object()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", where, diff)
		}
		if (counts{len(report.News), len(report.Problems), len(report.Warnings)}) != tc.counts {
			t.Errorf("%s: the report is %+v, want %+v", where, report, tc.counts)
		}
		for _, message := range slices.Concat(report.News, report.Problems, report.Warnings) {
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
		report := Apply(input(v1beta1.RuleModeFix), Subject{Desired: shapes[0].cluster(t, spec)})
		if len(report.Problems) != 1 || !strings.Contains(report.Problems[0], "contradicts") {
			t.Errorf("%s: the report is %+v", spec, report)
		}
	}
}

// ownFields is all that the rules may change.
var ownFields = []string{
	"enableShieldedNodes", "enableIntranodeVisibility", "networkPolicy", "removeDefaultNodePool", "defaultMaxPodsPerNode",
	"addonsConfig.networkPolicyConfig", "addonsConfig.dnsCacheConfig", "addonsConfig.statefulHaConfig",
	"clusterAutoscaling.enabled", "clusterAutoscaling.resourceLimits", "clusterAutoscaling.defaultComputeClassEnabled",
	"binaryAuthorization.enabled", "binaryAuthorization.evaluationMode", "clusterIpv4Cidr", "ipAllocationPolicy.clusterIpv4CidrBlock",
}

func randomSection(random *rand.Rand) string {
	some := func(choices ...string) string {
		var picked []string
		for _, choice := range choices {
			if variants := strings.Split(choice, "|"); random.IntN(2) == 0 {
				picked = append(picked, variants[random.IntN(len(variants))])
			}
		}
		return strings.Join(picked, ", ")
	}
	return some(
		"enableAutopilot: true|enableAutopilot: true|enableAutopilot: false", "location: us-east1|location: us-east1-b",
		"networkingMode: VPC_NATIVE|networkingMode: ROUTES", "clusterIpv4Cidr: 10.4.0.0/14|clusterIpv4Cidr: /14",
		"enableShieldedNodes: true", "enableIntranodeVisibility: false", "networkPolicy: <enabled: true>", "removeDefaultNodePool: true",
		"defaultMaxPodsPerNode: 8", "description: other", "nodeConfig: <machineType: e2>",
		"addonsConfig: <"+some("networkPolicyConfig: <disabled: true>", "dnsCacheConfig: <enabled: true>", "httpLoadBalancing: <disabled: true>")+">",
		"clusterAutoscaling: <"+some("enabled: true", "resourceLimits: [{minimum: 1}]", "autoscalingProfile: BALANCED", "defaultComputeClassEnabled: true")+">",
		"binaryAuthorization: <"+some("enabled: true|enabled: false", "evaluationMode: DISABLED|evaluationMode: PROJECT_SINGLETON_POLICY_ENFORCE")+">",
		"ipAllocationPolicy: <"+some("clusterIpv4CidrBlock: 10.4.0.0/14|clusterIpv4CidrBlock: 10.8.0.0/14", "stackType: IPV4")+">",
	)
}

// otherLeaves flattens a spec to the values that no rule owns.
func otherLeaves(path string, value any, leaves map[string]any) {
	if slices.ContainsFunc(ownFields, func(own string) bool { return strings.HasSuffix(path, "Provider."+own) }) {
		return
	}
	switch v := value.(type) {
	case map[string]any:
		for key, inner := range v {
			otherLeaves(path+"."+key, inner, leaves)
		}
	case []any:
		for _, inner := range v {
			otherLeaves(path, inner, leaves)
		}
	default:
		leaves[path] = value
	}
}

func TestRulesAreIdempotentAndKeepToTheirFields(t *testing.T) {
	changed := 0
	const seeds = 1500
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		s, in := shapes[random.IntN(2)], input(modes[random.IntN(len(modes))])
		randomCluster := func() *gke.Resource {
			return s.cluster(t, "forProvider: {"+randomSection(random)+"}, initProvider: {"+randomSection(random)+"}")
		}
		before := randomCluster()
		var live *gke.Resource
		if random.IntN(2) == 0 {
			live = randomCluster()
		}

		once := before.Copy()
		if len(Apply(in, Subject{Desired: once, Live: live}).Changes) > 0 {
			changed++
		}
		twice := once.Copy()
		again := Apply(in, Subject{Desired: twice, Live: live})
		if diff := cmp.Diff(once.Object(), twice.Object()); diff != "" || len(again.Changes) > 0 {
			t.Fatalf("seed %d: a second pass reports %v (-once +twice):\n%s", seed, again.Changes, diff)
		}
		want, got := map[string]any{}, map[string]any{}
		otherLeaves("", before.Object(), want)
		otherLeaves("", once.Object(), got)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("seed %d: other fields changed (-before +after):\n%s", seed, diff)
		}
	}
	if changed < seeds/10 {
		t.Errorf("the rules changed only %d of %d clusters", changed, seeds)
	}
}
