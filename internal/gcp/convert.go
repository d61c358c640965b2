package gcp

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"function-gke/internal/gke"
)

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
	gke.Purpose: {"purpose"}, gke.ProxyRole: {"role"},
}

// internalRangeFields are in the InternalRange of the Network Connectivity API, v1.
var internalRangeFields = map[gke.Field][]string{
	gke.NetworkName: {"network"}, gke.InternalRangeCIDR: {"ipCidrRange"}, gke.Usage: {"usage"}, gke.Sharing: {"peering"},
	gke.MigrationSource: {"migration.source"}, gke.MigrationTarget: {"migration.target"},
}

func cluster(e entry) []*gke.Resource {
	r := convert(gke.Cluster, e, clusterFields)
	r.Deleting = e.text("status") == "STOPPING"
	r.Set(gke.AtProvider, gke.NetworkingMode, map[bool]string{true: "VPC_NATIVE", false: "ROUTES"}[e.at("ipAllocationPolicy.useIpAliases") == true])
	if e.at("autopilot.enabled") == true {
		r.Set(gke.ForProvider, gke.Autopilot, true)
	}
	if e.at("networkConfig.defaultEnablePrivateNodes") == true || e.at("privateClusterConfig.enablePrivateNodes") == true {
		r.Set(gke.AtProvider, gke.PrivateNodes, true)
	}
	if e.at(autoIPAM) == true {
		r.Set(gke.AtProvider, gke.AutoIPAM, true)
	}
	r.Set(gke.AtProvider, gke.Zones, e["locations"])
	// The provider spells the entries of this list, and of a subnet's ranges, as the API does.
	r.Set(gke.AtProvider, gke.ReportedNodePools, e["nodePools"])
	r.Utilization = clusterUtilization(e)
	return []*gke.Resource{r}
}

func subnet(e entry) []*gke.Resource {
	r := convert(gke.Subnetwork, e, subnetFields)
	report(r, gke.SecondaryRanges, e["secondaryIpRanges"])
	r.Utilization = subnetUtilization(e)
	return []*gke.Resource{r}
}

// address skips one that names no network: it is public, or lies in a subnet.
func address(e entry) []*gke.Resource {
	if e.text("network") == "" {
		return nil
	}
	r := convert(gke.GlobalAddress, e, map[gke.Field][]string{gke.NetworkName: {"network"}, gke.Address: {"address"}})
	report(r, gke.PrefixLength, e["prefixLength"])
	return []*gke.Resource{r}
}

// internalRange skips one whose network has been deleted.
func internalRange(e entry) []*gke.Resource {
	if e.text("rangeStatus") == "OBSOLETE" {
		return nil
	}
	r := convert(gke.InternalRange, namedByPath(e), internalRangeFields)
	report(r, gke.AllowedOverlaps, e["overlaps"])
	return []*gke.Resource{r}
}

// spoke skips one whose hub has been deleted.
func spoke(e entry) []*gke.Resource {
	if e.text("state") == "OBSOLETE" {
		return nil
	}
	r := convert(gke.Spoke, namedByPath(e), map[gke.Field][]string{gke.NetworkName: {"linkedVpcNetwork.uri"}, gke.HubName: {"hub"}, gke.SpokeState: {"state"}})
	report(r, gke.IncludedExports, e.at("linkedVpcNetwork.includeExportRanges"))
	report(r, gke.ExcludedExports, e.at("linkedVpcNetwork.excludeExportRanges"))
	return []*gke.Resource{r}
}

// namedByPath gives an entry the selfLink that it would have in Compute. In the other APIs, a name is a whole path.
func namedByPath(e entry) entry {
	named := maps.Clone(e)
	named["selfLink"], named["name"] = e["name"], nil
	return named
}

// route tells those to subnets from the rest. A custom route that a peer or a hub passes on has a type.
func route(e entry) []*gke.Resource {
	role := gke.Route
	switch {
	case e.text("destRange") == "0.0.0.0/0", !slices.Contains([]string{"", "SUBNET"}, e.text("routeType")):
	case e.has("nextHopPeering"), e.has("nextHopHub"):
		role = gke.PeerSubnet
	case e.has("nextHopNetwork"):
		role = gke.SubnetRoute
	}
	in, _ := gke.ParseName(gke.Network, e.text("network"))
	name := cmp.Or(e.text("name"), "learned-"+e.text("destRange"))
	r := gke.NewListed(role, pathOf(in.Project, "global", "routes", name), name)
	report(r, gke.Project, in.Project)
	report(r, gke.NetworkName, e.text("network"))
	report(r, gke.Destination, e.text("destRange"))
	return []*gke.Resource{r}
}

// A destination is all that counts of a learned route, which has no name. GCP repeats it for each
// next hop, in both of a router's lists, and for each router of the network.
type destination struct{ network, cidr string }

func destinationsIn(status entry) (listed []destination) {
	for _, e := range slices.Concat(status.list("result.bestRoutes"), status.list("result.bestRoutesForRouter")) {
		listed = append(listed, destination{cmp.Or(e.text("network"), status.text("result.network")), e.text("destRange")})
	}
	return listed
}

// routesTo gives one route for each destination, however often and in whatever order they are listed.
func routesTo(listed []destination) (routes []*gke.Resource) {
	slices.SortFunc(listed, func(a, b destination) int {
		return cmp.Or(cmp.Compare(a.network, b.network), cmp.Compare(a.cidr, b.cidr))
	})
	for _, to := range slices.Compact(listed) {
		routes = append(routes, route(entry{"network": to.network, "destRange": to.cidr})...)
	}
	return routes
}

func learnedRoutes(status entry) []*gke.Resource { return routesTo(destinationsIn(status)) }

// network gives its peerings too.
func network(e entry) []*gke.Resource {
	r := convert(gke.Network, e, nil)
	report(r, gke.AutoSubnetworks, e["autoCreateSubnetworks"] == true) // Left out, it would have the provider's default.
	listed := []*gke.Resource{r}
	own, _ := r.NameInGCP()
	for _, p := range e.list("peerings") {
		peering := gke.NewListed(gke.NetworkPeering, pathOf(own.Project, "global", "networks", own.Name+"/peerings/"+p.text("name")), p.text("name"))
		report(peering, gke.NetworkName, cmp.Or(e.text("selfLink"), own.Name))
		report(peering, gke.PeerName, p.text("network"))
		listed = append(listed, peering)
	}
	return listed
}

// convert writes an entry as a managed resource, so that the rest of the program
// reads one shape. It is named by its path in GCP. Each field is at the first of
// some paths that has a value.
func convert(role gke.Role, e entry, fields map[gke.Field][]string) *gke.Resource {
	link := e.text("selfLink")
	linked, _ := gke.ParseName(role, link)
	values := map[gke.Field]string{gke.SelfLink: link, gke.ID: link, gke.Project: linked.Project}
	for field, paths := range fields {
		for _, path := range paths {
			values[field] = cmp.Or(values[field], e.text(path))
		}
	}
	location := "global"
	if _, isLocal := fields[gke.Location]; isLocal {
		location = values[gke.Location] // A region may be a URL.
		location = cmp.Or(location[strings.LastIndex(location, "/")+1:], linked.Location)
		values[gke.Location] = location
	}
	name := cmp.Or(e.text("name"), linked.Name)
	r := gke.NewListed(role, pathOf(linked.Project, location, role.Collection(), name), name)
	for field, value := range values {
		report(r, field, value)
	}
	return r
}

func pathOf(project, location, collection, name string) string {
	return path.Join("projects", cmp.Or(project, "-"), "locations", cmp.Or(location, "-"), collection) + "/" + name
}

// report puts a value in the spec and the status, if there is one.
func report(r *gke.Resource, field gke.Field, value any) {
	if value != nil && value != "" {
		r.Set(gke.ForProvider, field, value)
		r.Set(gke.AtProvider, field, value)
	}
}
