package rules

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
)

// These are all that the rules and the checks' fixes may change.
var (
	rulesFields = []string{
		"enableShieldedNodes", "enableIntranodeVisibility", "networkPolicy", "removeDefaultNodePool", "defaultMaxPodsPerNode",
		"addonsConfig.networkPolicyConfig", "addonsConfig.dnsCacheConfig", "addonsConfig.statefulHaConfig",
		"clusterAutoscaling.enabled", "clusterAutoscaling.resourceLimits", "clusterAutoscaling.defaultComputeClassEnabled",
		"binaryAuthorization.enabled", "binaryAuthorization.evaluationMode", "clusterIpv4Cidr", "ipAllocationPolicy.clusterIpv4CidrBlock",
	}
	// The block of authorized networks isn't here, as no value inside it may come or go.
	fixesFields = []string{
		"initialNodeCount", "networkPolicy", "nodeVersion", "nodeLocations", "verticalPodAutoscaling.enabled",
		"addonsConfig.httpLoadBalancing.disabled", "addonsConfig.horizontalPodAutoscaling.disabled", "addonsConfig.gcePersistentDiskCsiDriverConfig.enabled",
		"nodePoolDefaults.nodeConfigDefaults.insecureKubeletReadonlyPortEnabled", "nodePoolAutoConfig.nodeKubeletConfig.insecureKubeletReadonlyPortEnabled",
	}
)

func randomSection(random *rand.Rand) string {
	const ports = "insecureKubeletReadonlyPortEnabled: 'TRUE'|insecureKubeletReadonlyPortEnabled: 'FALSE'"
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
		"enableShieldedNodes: true", "enableIntranodeVisibility: false", "networkPolicy: <enabled: true>|networkPolicy: <enabled: false>", "removeDefaultNodePool: true",
		"defaultMaxPodsPerNode: 8", "description: other", "nodeConfig: <machineType: e2>",
		"initialNodeCount: 0|initialNodeCount: 3", "nodeVersion: latest", "nodeLocations: [us-east1-b, us-east1-c]|nodeLocations: [us-east1-c]",
		"datapathProvider: ADVANCED_DATAPATH|datapathProvider: LEGACY_DATAPATH", "verticalPodAutoscaling: <enabled: false>|verticalPodAutoscaling: <enabled: true>",
		"privateClusterConfig: <enablePrivateEndpoint: true>", "masterAuthorizedNetworksConfig: <cidrBlocks: [{cidrBlock: 10.0.0.0/8}]>",
		"addonsConfig: <"+some("networkPolicyConfig: <disabled: true>", "dnsCacheConfig: <enabled: true>", "httpLoadBalancing: <disabled: true>",
			"horizontalPodAutoscaling: <disabled: true>", "gcePersistentDiskCsiDriverConfig: <enabled: false>", "gcsFuseCsiDriverConfig: <enabled: false>")+">",
		"clusterAutoscaling: <"+some("enabled: true", "resourceLimits: [{minimum: 1}]", "autoscalingProfile: BALANCED", "defaultComputeClassEnabled: true")+">",
		"binaryAuthorization: <"+some("enabled: true|enabled: false", "evaluationMode: DISABLED|evaluationMode: PROJECT_SINGLETON_POLICY_ENFORCE")+">",
		"ipAllocationPolicy: <"+some("clusterIpv4CidrBlock: 10.4.0.0/14|clusterIpv4CidrBlock: 10.8.0.0/14", "stackType: IPV4")+">",
		"nodePoolDefaults: <nodeConfigDefaults: <"+some(ports, "loggingVariant: DEFAULT")+">>",
		"nodePoolAutoConfig: <"+some("nodeKubeletConfig: <"+some(ports)+">", "networkTags: <tags: [web]>")+">",
	)
}

// leaves flattens a resource to its values by path, but for some fields.
func leaves(r *gke.Resource, except ...string) map[string][]any {
	found := map[string][]any{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		if slices.ContainsFunc(except, func(own string) bool { return strings.HasSuffix(path, "Provider."+own) }) {
			return
		}
		switch v := value.(type) {
		case map[string]any:
			for key, inner := range v {
				walk(path+"."+key, inner)
			}
		case []any:
			for _, inner := range v {
				walk(path, inner)
			}
		default:
			found[path] = append(found[path], value)
		}
	}
	walk("", r.Object())
	return found
}

// A trial is one random cluster, before and after it was corrected. live may be nil.
type trial struct {
	seed                uint64
	before, after, live *gke.Resource
}

// tryRandomClusters checks what goes for any correction, and returns the trials with a change, and how each was described.
func tryRandomClusters(t *testing.T, stage Stage, own []string) (trials []trial, changes []string) {
	t.Helper()
	const seeds = 2500
	checkModes := []v1beta1.CheckMode{v1beta1.CheckModeFix, v1beta1.CheckModeFix, v1beta1.CheckModeReject, v1beta1.CheckModeWarn}
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		s, in := shapes[random.IntN(2)], input(modes[random.IntN(len(modes))])
		in.Checks.Mode = checkModes[random.IntN(len(checkModes))]
		randomCluster := func() *gke.Resource {
			return s.cluster(t, "forProvider: {"+randomSection(random)+"}, initProvider: {"+randomSection(random)+"}")
		}
		before := randomCluster()
		live := []*gke.Resource{nil, nil, before, randomCluster()}[random.IntN(4)]

		once := before.Copy()
		if report := run(stage, in, once, live); !cmp.Equal(before.Object(), once.Object()) {
			trials, changes = append(trials, trial{seed, before, once, live}), append(changes, report.Changes...)
		}
		twice := once.Copy()
		again := run(stage, in, twice, live)
		if diff := cmp.Diff(once.Object(), twice.Object()); diff != "" || len(again.Changes) > 0 {
			t.Fatalf("seed %d: a second pass reports %v (-once +twice):\n%s", seed, again.Changes, diff)
		}
		if diff := cmp.Diff(leaves(before, own...), leaves(once, own...)); diff != "" {
			t.Fatalf("seed %d: other fields changed (-before +after):\n%s", seed, diff)
		}
	}
	if len(trials) < seeds/10 {
		t.Errorf("only %d of %d clusters changed", len(trials), seeds)
	}
	return trials, changes
}

func TestRulesAreIdempotentAndKeepToTheirFields(t *testing.T) {
	tryRandomClusters(t, Rules, rulesFields)
}

func TestFixesAreIdempotentSafeAndKeepToTheirFields(t *testing.T) {
	trials, changes := tryRandomClusters(t, Checks, fixesFields)

	for _, check := range checkRows() {
		if isTried := slices.ContainsFunc(changes, func(change string) bool { return strings.HasSuffix(change, "["+check.Name+"]") }); isTried != (check.Severity == Fixes && check.Name != "private-nodes") {
			t.Errorf("%s has changed a cluster: %t", check.Name, isTried)
		}
	}
	for _, tr := range trials {
		enforcesPolicy := func(r *gke.Resource) bool {
			return r.SpecIsTrue(gke.NetworkPolicyOn) || r.SpecText(gke.Datapath) == dataplaneV2
		}
		if enforcesPolicy(tr.before) && !enforcesPolicy(tr.after) && (tr.live == nil || !enforcesPolicy(tr.live)) {
			t.Errorf("seed %d: network policy is no longer enforced", tr.seed)
		}
		if tr.before.SpecHas(gke.AuthorizedNetworks) && !tr.after.SpecHas(gke.AuthorizedNetworks) {
			t.Errorf("seed %d: the authorized networks are gone", tr.seed)
		}
		if tr.live != nil {
			tr.checkLiveFieldsStay(t)
		}
	}
}

// checkLiveFieldsStay leaves a field of the live spec two values: the live one, and the author's.
func (tr trial) checkLiveFieldsStay(t *testing.T) {
	t.Helper()
	before, after, live := leaves(tr.before), leaves(tr.after), leaves(tr.live)
	// The author's value of the kubelet's port is also the author's where the fix moves it.
	section := tr.before.SpecSection(gke.NodeDefaultsPort)
	if !tr.before.Has(section, gke.AutoNodesPort) && !tr.after.Has(section, gke.NodeDefaultsPort) {
		before["."+tr.before.FullPath(section, gke.AutoNodesPort)] = before["."+tr.before.FullPath(section, gke.NodeDefaultsPort)]
	}
	for _, path := range slices.Sorted(maps.Keys(live)) {
		if !cmp.Equal(after[path], live[path]) && !cmp.Equal(after[path], before[path]) {
			t.Errorf("seed %d: %s is %v, though it is live as %v and was asked for as %v", tr.seed, path, after[path], live[path], before[path])
		}
	}
}

// checkRows leaves out the rules, which have no names.
func checkRows() []Row {
	return slices.DeleteFunc(slices.Clone(Table), func(row Row) bool { return row.Name == "" })
}
