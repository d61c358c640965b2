// Package gcp makes records of what GCP lists. Its API and gcloud's JSON have one shape.
package gcp

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// Read takes a cluster, a subnet, or the API's list of either. unread is the kind
// of any other answer of Compute's. ok is false for what isn't GCP's at all.
func Read(answer map[string]any) (records []*fleet.Record, unread string, ok bool) {
	e := entry(answer)
	link, kind := e.text("selfLink"), e.text("kind")
	add := func(convert func(entry) *gke.Resource, list any) {
		items, _ := list.([]any)
		for _, item := range items {
			if listed, ok := item.(map[string]any); ok {
				records = append(records, fleet.NewRecord(fleet.GCP, convert(listed)))
			}
		}
	}
	switch {
	case kind == "compute#subnetwork", kind == "" && e.has("ipCidrRange") && e.has("network") && e.has("region"):
		add(subnet, []any{answer})
	case kind == "compute#subnetworkAggregatedList":
		regions, _ := e["items"].(map[string]any)
		for region := range regions {
			list, _, _ := unstructured.NestedFieldNoCopy(regions, region, "subnetworks")
			add(subnet, list)
		}
	case strings.HasPrefix(kind, "compute#"):
		return nil, kind, true
	case kind != "", strings.Contains(link, "/nodePools/"):
		return nil, "", false
	case strings.Contains(link, "/clusters/"), e.has("name") && slices.ContainsFunc(clusterKeys, e.has):
		add(cluster, []any{answer})
	default:
		add(cluster, e["clusters"])
		return records, "", len(records) > 0
	}
	return records, "", true
}

// clusterKeys tell a cluster whose selfLink a --format projection has left out.
var clusterKeys = []string{"clusterIpv4Cidr", "ipAllocationPolicy", "privateClusterConfig", "currentMasterVersion"}

// clusterFields are in the Cluster of the GKE API, v1.
var clusterFields = map[gke.Field][]string{
	gke.Location: {"location", "zone"},
	// On a Shared VPC only networkConfig names the host project.
	gke.NetworkName:        {"networkConfig.network", "network"},
	gke.SubnetworkName:     {"networkConfig.subnetwork", "subnetwork"},
	gke.MasterRange:        {"privateClusterConfig.masterIpv4CidrBlock"},
	gke.EndpointSubnetwork: {"controlPlaneEndpointsConfig.ipEndpointsConfig.privateEndpointSubnetwork", "privateClusterConfig.privateEndpointSubnetwork"},
	gke.PodRange:           {"clusterIpv4Cidr", "ipAllocationPolicy.clusterIpv4CidrBlock", "ipAllocationPolicy.clusterIpv4Cidr"},
	gke.PodRangeName:       {"ipAllocationPolicy.clusterSecondaryRangeName"},
	gke.ServicesRange:      {"servicesIpv4Cidr", "ipAllocationPolicy.servicesIpv4CidrBlock", "ipAllocationPolicy.servicesIpv4Cidr"},
	gke.ServicesRangeName:  {"ipAllocationPolicy.servicesSecondaryRangeName"},
	gke.TPURange:           {"tpuIpv4CidrBlock", "ipAllocationPolicy.tpuIpv4CidrBlock"},
}

// subnetFields are in the Subnetwork of the Compute Engine API, v1.
var subnetFields = map[gke.Field][]string{
	gke.Location: {"region"}, gke.NetworkName: {"network"}, gke.NodeRange: {"ipCidrRange"}, gke.ReservedInternalRange: {"reservedInternalRange"},
}

func cluster(e entry) *gke.Resource {
	r := convert(gke.Cluster, e, clusterFields)
	r.Set(gke.AtProvider, gke.NetworkingMode, map[bool]string{true: "VPC_NATIVE", false: "ROUTES"}[e.at("ipAllocationPolicy.useIpAliases") == true])
	if e.at("autopilot.enabled") == true {
		r.Set(gke.ForProvider, gke.Autopilot, true)
	}
	r.Set(gke.AtProvider, gke.Zones, e["locations"])
	// The provider spells the entries of this list, and of a subnet's ranges, as the API does.
	r.Set(gke.AtProvider, gke.ReportedNodePools, e["nodePools"])
	return r
}

func subnet(e entry) *gke.Resource {
	r := convert(gke.Subnetwork, e, subnetFields)
	r.Set(gke.ForProvider, gke.SecondaryRanges, e["secondaryIpRanges"])
	r.Set(gke.AtProvider, gke.SecondaryRanges, e["secondaryIpRanges"])
	return r
}

// convert writes an entry as a managed resource, so that the rest of the program
// reads one shape. It is named by its path in GCP. Each field is at the first of
// some paths that has a value.
func convert(role gke.Role, e entry, fields map[gke.Field][]string) *gke.Resource {
	linked, _ := gke.ParseName(role, e.text("selfLink"))
	values := map[gke.Field]string{gke.SelfLink: e.text("selfLink"), gke.Project: linked.Project}
	for field, paths := range fields {
		for _, path := range paths {
			values[field] = cmp.Or(values[field], e.text(path))
		}
	}
	location := values[gke.Location] // A region may be a URL.
	values[gke.Location] = cmp.Or(location[strings.LastIndex(location, "/")+1:], linked.Location)
	name := cmp.Or(e.text("name"), linked.Name)
	path := "projects/" + cmp.Or(linked.Project, "-") + "/locations/" + cmp.Or(values[gke.Location], "-") + "/" + strings.ToLower(string(role)) + "s/" + name

	// The first kind of each role has the most fields.
	kind := gke.Kinds[slices.IndexFunc(gke.Kinds, func(k *gke.Kind) bool { return k.Role == role })]
	r, _ := gke.View(map[string]any{
		"apiVersion": kind.APIVersion(),
		"kind":       kind.Name,
		"metadata":   map[string]any{"name": path, "annotations": map[string]any{"crossplane.io/external-name": name}},
	})
	for field, value := range values {
		if value != "" {
			r.Set(gke.ForProvider, field, value)
			r.Set(gke.AtProvider, field, value)
		}
	}
	return r
}

// An entry is an object of GCP's. A value of the wrong type is absent.
type entry map[string]any

func (e entry) has(key string) bool { return e[key] != nil }

func (e entry) at(dottedPath string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(e, strings.Split(dottedPath, ".")...)
	return value
}

func (e entry) text(dottedPath string) string {
	text, _ := e.at(dottedPath).(string)
	return text
}
