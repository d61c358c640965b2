// Package gcp makes records of what GCP lists. Its API and gcloud's JSON have one shape.
package gcp

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// Read takes a cluster, a subnet, or the API's list of either. unread is the kind
// of any other answer of Compute's. ok is false for what isn't GCP's at all.
func Read(answer map[string]any) (records []*fleet.Record, unread string, ok bool) {
	e := entry(answer)
	link, kind := e.text("selfLink"), e.text("kind")
	add := func(entries []entry, convert func(entry) *gke.Resource) {
		for _, listed := range entries {
			records = append(records, fleet.NewRecord(fleet.GCP, convert(listed)))
		}
	}
	switch {
	case kind == "compute#subnetwork", kind == "" && e.has("ipCidrRange") && e.has("network") && e.has("region"):
		add([]entry{e}, subnet)
	case kind == "compute#subnetworkAggregatedList":
		for _, region := range slices.Sorted(maps.Keys(e.child("items"))) {
			add(e.child("items").child(region).children("subnetworks"), subnet)
		}
	case strings.HasPrefix(kind, "compute#"):
		return nil, kind, true
	case kind != "", strings.Contains(link, "/nodePools/"):
		return nil, "", false
	case strings.Contains(link, "/clusters/"), e.has("name") && slices.ContainsFunc(clusterKeys, e.has):
		add([]entry{e}, cluster)
	default:
		add(e.children("clusters"), cluster)
		return records, "", len(records) > 0
	}
	return records, "", true
}

// clusterKeys tell a cluster whose selfLink a --format projection has left out.
var clusterKeys = []string{"clusterIpv4Cidr", "ipAllocationPolicy", "privateClusterConfig", "currentMasterVersion"}

// cluster reads the Cluster of the GKE API, v1.
func cluster(e entry) *gke.Resource {
	b := newBuilder(gke.Cluster, e, cmp.Or(e.text("location"), e.text("zone")))
	policy := e.child("ipAllocationPolicy")
	private := e.child("privateClusterConfig")
	endpoints := e.child("controlPlaneEndpointsConfig").child("ipEndpointsConfig")

	// On a Shared VPC only networkConfig names the host project.
	b.set(gke.NetworkName, e.child("networkConfig").text("network"), e.text("network"))
	b.set(gke.SubnetworkName, e.child("networkConfig").text("subnetwork"), e.text("subnetwork"))
	b.set(gke.MasterRange, private.text("masterIpv4CidrBlock"))
	b.set(gke.EndpointSubnetwork, endpoints.text("privateEndpointSubnetwork"), private.text("privateEndpointSubnetwork"))
	b.set(gke.PodRange, e.text("clusterIpv4Cidr"), policy.text("clusterIpv4CidrBlock"), policy.text("clusterIpv4Cidr"))
	b.set(gke.PodRangeName, policy.text("clusterSecondaryRangeName"))
	b.set(gke.ServicesRange, e.text("servicesIpv4Cidr"), policy.text("servicesIpv4CidrBlock"), policy.text("servicesIpv4Cidr"))
	b.set(gke.ServicesRangeName, policy.text("servicesSecondaryRangeName"))
	b.set(gke.TPURange, e.text("tpuIpv4CidrBlock"), policy.text("tpuIpv4CidrBlock"))
	b.set(gke.NetworkingMode, map[bool]string{true: "VPC_NATIVE", false: "ROUTES"}[policy["useIpAliases"] == true])
	if e.child("autopilot")["enabled"] == true {
		b.SetTrue(gke.ForProvider, gke.Autopilot)
	}

	if zones, ok := e["locations"].([]any); ok {
		b.SetList(gke.AtProvider, gke.Zones, zones)
	}

	var pools []any
	for _, pool := range e.children("nodePools") {
		config := pool.child("networkConfig")
		pools = append(pools, map[string]any{gke.NodePoolNetworkKey: map[string]any{
			gke.NodePoolRangeKey:     config.text("podIpv4CidrBlock"),
			gke.NodePoolRangeNameKey: config.text("podRange"),
			gke.NodePoolSubnetKey:    config.text("subnetwork"),
		}})
	}
	b.SetList(gke.AtProvider, gke.ReportedNodePools, pools)
	return b.Resource
}

// subnet reads the Subnetwork of the Compute Engine API, v1.
func subnet(e entry) *gke.Resource {
	region := e.text("region")
	b := newBuilder(gke.Subnetwork, e, region[strings.LastIndex(region, "/")+1:])
	b.set(gke.NetworkName, e.text("network"))
	b.set(gke.NodeRange, e.text("ipCidrRange"))
	b.set(gke.ReservedInternalRange, e.text("reservedInternalRange"))

	var ranges []any
	for _, secondary := range e.children("secondaryIpRanges") {
		ranges = append(ranges, map[string]any{
			gke.SecondaryNameKey:     secondary.text("rangeName"),
			gke.SecondaryRangeKey:    secondary.text("ipCidrRange"),
			gke.SecondaryInternalKey: secondary.text("reservedInternalRange"),
		})
	}
	b.SetList(gke.ForProvider, gke.SecondaryRanges, ranges)
	b.SetList(gke.AtProvider, gke.SecondaryRanges, ranges)
	return b.Resource
}

// A builder writes a managed resource through the table of kinds, so that the rest
// of the program reads one shape. It is named by its path in GCP.
type builder struct{ *gke.Resource }

func newBuilder(role gke.Role, e entry, location string) builder {
	linked, _ := gke.ParseName(role, e.text("selfLink"))
	name, location := cmp.Or(e.text("name"), linked.Name), cmp.Or(location, linked.Location)
	path := "projects/" + cmp.Or(linked.Project, "-") + "/locations/" + cmp.Or(location, "-") + "/" + strings.ToLower(string(role)) + "s/" + name

	// The first kind of each role has the most fields.
	kind := gke.Kinds[slices.IndexFunc(gke.Kinds, func(k *gke.Kind) bool { return k.Role == role })]
	resource, _ := gke.View(map[string]any{
		"apiVersion": kind.APIVersion(),
		"kind":       kind.Name,
		"metadata":   map[string]any{"name": path, "annotations": map[string]any{"crossplane.io/external-name": name}},
	})
	b := builder{resource}
	b.set(gke.SelfLink, e.text("selfLink"))
	b.set(gke.Project, linked.Project)
	b.set(gke.Location, location)
	return b
}

// set writes the first value that isn't empty, to the spec and to the status.
func (b builder) set(field gke.Field, values ...string) {
	if value := cmp.Or(values...); value != "" {
		b.SetText(gke.ForProvider, field, value)
		b.SetText(gke.AtProvider, field, value)
	}
}

// An entry is an object of GCP's. A value of the wrong type is absent.
type entry map[string]any

func (e entry) has(key string) bool { return e[key] != nil }

func (e entry) text(key string) string {
	text, _ := e[key].(string)
	return text
}

func (e entry) child(key string) entry {
	object, _ := e[key].(map[string]any)
	return object
}

func (e entry) children(key string) []entry {
	items, _ := e[key].([]any)
	var list []entry
	for _, item := range items {
		if object, ok := item.(map[string]any); ok {
			list = append(list, object)
		}
	}
	return list
}
