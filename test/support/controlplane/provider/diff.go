//go:build e2e

package provider

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// immutable are the fields, and blocks, that only a replacement could change.
var immutable = []string{
	"network", "subnetwork", "enableAutopilot", "clusterIpv4Cidr", "defaultMaxPodsPerNode", "initialNodeCount",
	"ipAllocationPolicy.clusterIpv4CidrBlock", "ipAllocationPolicy.clusterSecondaryRangeName",
	"ipAllocationPolicy.servicesIpv4CidrBlock", "ipAllocationPolicy.servicesSecondaryRangeName", "privateClusterConfig.masterIpv4CidrBlock",
	"networkConfig.podIpv4CidrBlock", "address", "prefixLength",
}

// blockDefaults has the fields that go back to a default if the spec has their block and lacks them.
var blockDefaults = map[string]map[string]any{
	"ipAllocationPolicy":             {"stackType": "IPV4", "additionalPodRangesConfig": map[string]any{"podRangeNames": []any{}}},
	"privateClusterConfig":           {"enablePrivateNodes": false, "enablePrivateEndpoint": false},
	"masterAuthorizedNetworksConfig": {"cidrBlocks": []any{}},
}

// withResets makes each block that is wanted the whole truth.
func withResets(wanted, actual map[string]any) map[string]any {
	for name, defaults := range blockDefaults {
		fields := block(wanted[name])
		for field, value := range defaults {
			if fields != nil && fields[field] == nil && block(actual[name])[field] != nil {
				fields[field] = runtime.DeepCopyJSONValue(value)
			}
		}
	}
	return wanted
}

// A Change is a field that differs between the cloud and a spec.
type Change struct{ Path, From, To string }

func (c Change) String() string { return fmt.Sprintf("%q from %q to %q", c.Path, c.From, c.To) }

func (c Change) needsReplacement() bool {
	if c.Path == "ipCidrRange" { // A subnet's range may grow.
		from, _ := netip.ParsePrefix(c.From)
		to, _ := netip.ParsePrefix(c.To)
		return !to.Overlaps(from) || to.Bits() > from.Bits()
	}
	return slices.ContainsFunc(immutable, func(path string) bool { return strings.HasPrefix(c.Path+".", path+".") })
}

// merge writes the wanted fields over the actual ones, and returns the changes.
// A field that isn't wanted stays, and a list is replaced whole.
func merge(actual, wanted map[string]any, prefix string) []Change {
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if want, isBlock := wanted[name].(map[string]any); isBlock {
			if actual[name] == nil {
				actual[name] = map[string]any{}
			}
			changes = append(changes, merge(block(actual[name]), want, prefix+name+".")...)
		} else if from, to := spell(actual[name]), spell(wanted[name]); from != to {
			changes = append(changes, Change{Path: prefix + name, From: from, To: to})
			actual[name] = wanted[name]
		}
	}
	return changes
}

// spell gives equal values the same text. The order of a list means nothing.
func spell(value any) string {
	if list, ok := value.([]any); ok {
		items := make([]string, len(list))
		for i, item := range list {
			items[i] = spell(item)
		}
		slices.Sort(items)
		return strings.Join(items, ", ")
	}
	if isZero(value) {
		return ""
	}
	return fmt.Sprint(value)
}
