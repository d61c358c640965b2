//go:build e2e

package provider

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/internal/zones"
)

// Project is that of the provider config, for a resource that names none.
const Project = "example-project"

const computeAPI = "https://www.googleapis.com/compute/v1/"

// neverLateInitialized are the fields that the real provider's config excludes.
var neverLateInitialized = []string{
	"clusterIpv4Cidr", "ipAllocationPolicy", "nodeConfig", "nodeVersion", "enableAutopilot", "workloadIdentityConfig",
	"defaultMaxPodsPerNode", "enableIntranodeVisibility", "networkPolicy", "enableShieldedNodes",
	"loggingConfig", "monitoringConfig", "loggingService", "monitoringService",
}

// ID returns the name under which the cloud has a resource of a kind.
func ID(kind, project, location, name string) string {
	switch kind {
	case "Network":
		return fmt.Sprintf("projects/%s/global/networks/%s", project, name)
	case "NetworkPeering":
		return fmt.Sprintf("projects/%s/global/peerings/%s", project, name)
	case "GlobalAddress":
		return fmt.Sprintf("projects/%s/global/addresses/%s", project, name)
	case "NodePool":
		return fmt.Sprintf("projects/%s/nodePools/%s", project, name)
	case "Subnetwork":
		return fmt.Sprintf("projects/%s/regions/%s/subnetworks/%s", project, location, name)
	default:
		return fmt.Sprintf("projects/%s/locations/%s/clusters/%s", project, location, name)
	}
}

func idOf(object *unstructured.Unstructured) string {
	spec := forProvider(object)
	location := cmp.Or(text(spec["location"]), text(spec["region"]))
	return ID(object.GetKind(), projectOf(spec), location, cmp.Or(meta.GetExternalName(object), object.GetName()))
}

func projectOf(spec map[string]any) string { return cmp.Or(text(spec["project"]), Project) }

// networkOf returns the ID of a spec's network, however it is spelled.
func networkOf(spec map[string]any) string {
	network := strings.TrimPrefix(cmp.Or(text(spec["network"]), "default"), computeAPI)
	if strings.Contains(network, "/") {
		return network
	}
	return ID("Network", projectOf(spec), "", network)
}

// wanted returns what a spec asks of the cloud, in the cloud's shape.
func (k Kind) wanted(object *unstructured.Unstructured) map[string]any {
	fields := forProvider(object.DeepCopy())
	maps.DeleteFunc(fields, func(name string, _ any) bool {
		return strings.HasSuffix(name, "Ref") || strings.HasSuffix(name, "Selector")
	})
	for name, value := range fields {
		if b := block(value); b != nil && k.ListBlocks {
			fields[name] = b
		}
	}
	if fields["network"] != nil {
		fields["network"] = networkOf(fields)
	}
	return fields
}

// created is wanted for a create, which also sends the fields that only initProvider has.
func (k Kind) created(object *unstructured.Unstructured) map[string]any {
	merged := object.DeepCopy()
	spec := forProvider(merged)
	for name, value := range block(block(merged.Object["spec"])["initProvider"]) {
		if spec[name] == nil {
			spec[name] = value
		}
	}
	return k.wanted(merged)
}

// withDefaults adds what GCP chooses on a create, such as three zones of four.
func (k Kind) withDefaults(fields map[string]any) map[string]any {
	fields["project"] = projectOf(fields)
	if k.Kind != "Network" && k.Kind != "NodePool" {
		fields["network"] = networkOf(fields)
	}
	if k.ZonesField == "" || fields[k.ZonesField] != nil {
		return fields
	}
	// The provider leaves a zonal cluster's own zone out of its list.
	location := text(fields["location"])
	if zones.Region(location) == location {
		fields[k.ZonesField] = []any{location + "-c", location + "-f", location + "-a"}
	}
	return fields
}

// shaped returns a value of the cloud's as the kind spells it.
func (k Kind) shaped(value any) any {
	if _, isBlock := value.(map[string]any); isBlock && k.ListBlocks {
		return []any{value}
	}
	return value
}

// lateInitialize copies each field that the spec lacks, and tells whether there
// was one. Like upjet it copies a block whole, and never looks into one that is there.
func (k Kind) lateInitialize(object *unstructured.Unstructured, actual map[string]any) bool {
	spec, changed := forProvider(object), false
	for name, value := range actual {
		if spec[name] == nil && !isZero(value) && !slices.Contains(neverLateInitialized, name) {
			spec[name], changed = k.shaped(withoutZeros(value)), true
		}
	}
	return changed
}

// withoutZeros leaves out a block's empty fields, as upjet does. The block itself stays.
func withoutZeros(value any) any {
	fields, isBlock := value.(map[string]any)
	if !isBlock {
		return value
	}
	fields = maps.Clone(fields)
	maps.DeleteFunc(fields, func(_ string, field any) bool { return isZero(field) })
	return fields
}

// status reports a resource of the cloud. The API server drops the fields that
// a kind's status doesn't have.
func (k Kind) status(id string, actual map[string]any) map[string]any {
	status := map[string]any{"id": id}
	for name, value := range actual {
		status[name] = k.shaped(value)
	}
	switch network := text(actual["network"]); k.Kind {
	case "Network":
		status["selfLink"] = computeAPI + id
	case "Subnetwork", "GlobalAddress":
		status["selfLink"], status["network"] = computeAPI+id, computeAPI+network
	case "NodePool":
	default:
		status["networkConfig"] = map[string]any{"network": network}
	}
	return status
}

func isZero(value any) bool { return value == nil || value == false || value == "" }

func text(value any) string {
	s, _ := value.(string)
	return s
}
