//go:build render || old || providercrds

package render_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/manifest"
)

// values are what some fields hold, by render and resource name. A nil value
// says that the field is absent, and nil fields that the resource is.
type values map[string]map[string]fields

// fields are keyed by a path below spec.forProvider, or by one of the constants.
type fields map[string]any

const (
	state  = "gke.fn.crossplane.io/state"
	paused = "crossplane.io/paused"
	// reason is that of the condition RangesAllocated, on the composite.
	reason    = "RangesAllocated"
	composite = ""

	master = "privateClusterConfig.masterIpv4CidrBlock"
	pods   = "ipAllocationPolicy.clusterIpv4CidrBlock"
	zones  = "nodeLocations"
)

var (
	usCentral1  = []any{"us-central1-a", "us-central1-b", "us-central1-c", "us-central1-f"}
	europeWest1 = []any{"europe-west1-b", "europe-west1-c", "europe-west1-d"}

	prodPods = map[string]any{"rangeName": "pods", "ipCidrRange": "10.97.0.0/16"}

	sharedSecondaries = []any{
		map[string]any{"rangeName": "pods", "ipCidrRange": "10.64.64.0/18"},
		map[string]any{"rangeName": "services", "ipCidrRange": "10.8.4.0/22"},
	}
)

// keyValues is worked out from the examples' inputs, and not from their output.
var keyValues = map[string]values{
	"example": {
		"first": {
			composite: {reason: "Proposed"},
			"cluster": {master: "172.16.0.32/28", zones: usCentral1, state: "Proposed", paused: "true"},
		},
		"second": {
			composite: {reason: "Allocated"},
			"cluster": {master: "172.16.0.32/28", zones: usCentral1, state: nil, paused: nil},
		},
		"immediate": {
			composite: {reason: "Allocated"},
			"cluster": {master: "172.16.0.32/28", zones: usCentral1, state: nil, paused: nil},
		},
	},
	"example/master-range": {
		"first": {
			"europe-west1": {master: "172.20.0.32/28", paused: "true"},
			"us-east1":     {master: "172.20.0.64/28", paused: "true"},
		},
		"second": {
			composite:      {reason: "Allocated"},
			"europe-west1": {master: "172.20.0.32/28", paused: nil},
			"us-east1":     {master: "172.20.0.64/28", paused: nil},
		},
	},
	"example/zones": {
		"first": {
			composite: {reason: "NothingToAllocate"},
			"new":     {zones: usCentral1, paused: nil},
			"running": {zones: []any{"us-central1-f", "us-central1-a", "us-central1-c"}, paused: nil},
		},
	},
	"example/pod-range": {
		"first":  {"cluster": {pods: "10.64.0.0/18", "clusterIpv4Cidr": nil, paused: "true"}},
		"second": {"cluster": {pods: "10.64.0.0/18", "clusterIpv4Cidr": nil, "ipAllocationPolicy.stackType": "IPV4", paused: nil}},
	},
	"example/autopilot": {
		"first": {"cluster": {
			"enableAutopilot":       true,
			"enableShieldedNodes":   nil,
			"removeDefaultNodePool": nil,
			"networkPolicy":         nil,
			"binaryAuthorization":   map[string]any{"evaluationMode": "PROJECT_SINGLETON_POLICY_ENFORCE"},
			"addonsConfig":          map[string]any{"httpLoadBalancing": map[string]any{"disabled": false}},
			paused:                  nil,
		}},
	},
	"example/compute-class": {
		"first": {"cluster": {
			"clusterAutoscaling": map[string]any{"autoscalingProfile": "OPTIMIZE_UTILIZATION", "defaultComputeClassEnabled": true},
			zones:                nil,
			paused:               nil,
		}},
	},
	"example/platform": {
		"1-prod-network":    {"network": {"autoCreateSubnetworks": false}},
		"2-staging-network": {"network": {"autoCreateSubnetworks": false}},
		"3-prod-cluster": {
			composite:    {reason: "Allocated"},
			"subnetwork": {"ipCidrRange": "10.1.0.0/22", "secondaryIpRange": []any{prodPods}, paused: nil},
			"cluster":    {master: "172.20.0.0/28", paused: nil},
		},
		"4-staging-cluster": {
			"subnetwork": {"ipCidrRange": "10.0.4.0/24", "secondaryIpRange": []any{map[string]any{"rangeName": "pods", "ipCidrRange": "10.64.0.0/20"}}, paused: nil},
			"cluster":    {master: "172.16.0.0/28", paused: nil},
		},
		"5-prod-database": {"range": {"address": "10.12.0.0", paused: nil}},
		"6-second-pod-range": {
			composite:    {reason: "Allocated"},
			"subnetwork": {"ipCidrRange": "10.1.0.0/22", "secondaryIpRange": []any{prodPods, map[string]any{"rangeName": "pods-2", "ipCidrRange": "10.98.0.0/18"}}, paused: nil},
			"cluster":    {master: "172.20.0.0/28", paused: nil},
		},
	},
	"example/shared-vpc": {
		"first": {
			"subnetwork": {"ipCidrRange": "10.0.20.0/22", "secondaryIpRange": sharedSecondaries, paused: "true"},
			"cluster":    {master: "172.16.0.16/28", paused: "true"},
			"firewall":   nil,
		},
		"second": {
			composite:    {reason: "Allocated"},
			"subnetwork": {"ipCidrRange": "10.0.20.0/22", "secondaryIpRange": sharedSecondaries, paused: nil},
			"cluster":    {master: "172.16.0.16/28", pods: nil, zones: europeWest1, paused: nil},
			"firewall":   {"sourceRanges": []any{"172.16.0.16/28"}, "destinationRanges": []any{"10.0.20.0/22", "10.64.64.0/18"}},
		},
	},
}

func checkValues(t *testing.T, rendered outputs, want values) {
	t.Helper()
	if diff := cmp.Diff(want, pick(t, rendered, want)); diff != "" {
		t.Errorf("key values (-want +got):\n%s", diff)
	}
}

// pick reads the fields that like has, from every render.
func pick(t *testing.T, rendered outputs, like values) values {
	t.Helper()
	picked := values{}
	for render, yaml := range rendered {
		picked[render] = map[string]fields{}
		objects := byResourceName(t, yaml)
		for name, keys := range like[render] {
			picked[render][name] = nil
			if object, ok := objects[name]; ok {
				picked[render][name] = fields{}
				for key := range keys {
					picked[render][name][key] = value(object, key)
				}
			}
		}
	}
	return picked
}

// byResourceName leaves out the results. The composite comes first in an output.
func byResourceName(t *testing.T, yaml string) map[string]*unstructured.Unstructured {
	t.Helper()
	objects := map[string]*unstructured.Unstructured{}
	for i, object := range manifest.Parse(t, []byte(yaml)) {
		if name := object.GetAnnotations()["crossplane.io/composition-resource-name"]; name != composite || i == 0 {
			objects[name] = object
		}
	}
	return objects
}

func value(object *unstructured.Unstructured, key string) any {
	switch key {
	case state, paused:
		annotations, _ := manifest.Field(object, "metadata.annotations").(map[string]any)
		return annotations[key]
	case reason:
		conditions, _ := manifest.Field(object, "status.conditions").([]any)
		for _, condition := range conditions {
			if condition, _ := condition.(map[string]any); condition["type"] == key {
				return condition["reason"]
			}
		}
		return nil
	}
	return manifest.Field(object, "spec.forProvider."+key)
}
