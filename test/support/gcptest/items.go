package gcptest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/netip"
	"path"
	"slices"
	"strings"
)

// An Item is one entry of a list, as the API's JSON has it. Its kind says which
// list, and one without a kind is an internal range. A router's learned routes
// are under "bestRoutes", which only its status shows.
type Item map[string]any

// ownProject stands for the project that an item is added to.
const ownProject = "projects/{project}"

const computeURL = "https://www.googleapis.com/compute/v1/"

// Add puts items in a project.
func (s *Server) Add(project string, items ...Item) {
	for _, item := range items {
		encoded, err := json.Marshal(item)
		if err != nil {
			s.report(fmt.Errorf("cannot encode an item: %w", err))
			return
		}
		s.AddJSON(project, strings.ReplaceAll(string(encoded), ownProject, "projects/"+project))
	}
}

// AddJSON puts one item in a project, as it is written.
func (s *Server) AddJSON(project, text string) {
	var item Item
	if err := json.Unmarshal([]byte(text), &item); err != nil {
		s.report(fmt.Errorf("cannot parse an item: %w", err))
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.items[project] = append(s.items[project], item)
}

// Remove takes the items of one name out of a project.
func (s *Server) Remove(project, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.items[project] = slices.DeleteFunc(s.items[project], func(i Item) bool { return i.name() == name })
}

// With returns the item with one more field.
func (i Item) With(field string, value any) Item {
	changed := maps.Clone(i)
	changed[field] = value
	return changed
}

// Secondary returns a subnet with one more secondary range.
func (i Item) Secondary(name, cidr string) Item {
	ranges, _ := i["secondaryIpRanges"].([]any)
	return i.With("secondaryIpRanges", append(slices.Clone(ranges), map[string]any{"rangeName": name, "ipCidrRange": cidr}))
}

func (i Item) text(field string) string {
	text, _ := i[field].(string)
	return text
}

func (i Item) name() string   { return path.Base(i.text("name")) }
func (i Item) region() string { return path.Base(i.text("region")) }

// Subnet returns a subnet. Here and below, network is a bare name in the item's project.
func Subnet(network, region, name, cidr string) Item {
	return regional("subnetwork", network, region, name).With("ipCidrRange", cidr).With("purpose", "PRIVATE")
}

// SubnetRoute returns the route that GCP adds for each range of a subnet.
func SubnetRoute(network, name, cidr string) Item {
	return route(network, name, cidr).With("nextHopNetwork", networkURL(network))
}

// PeerRoute returns the route to a subnet of a peered network.
func PeerRoute(network, name, cidr string) Item {
	return route(network, name, cidr).With("nextHopPeering", "peering-of-"+name)
}

// StaticRoute returns a route that someone has added.
func StaticRoute(network, name, cidr string) Item {
	return route(network, name, cidr).With("nextHopGateway", computeURL+ownProject+"/global/gateways/default-internet-gateway").With("priority", 1000)
}

// Address returns a global address for private service access.
func Address(network, name, cidr string) Item {
	block := netip.MustParsePrefix(cidr)
	return computeItem("address", network, "global/addresses", name).
		With("address", block.Addr().String()).With("prefixLength", block.Bits()).
		With("addressType", "INTERNAL").With("purpose", "VPC_PEERING").With("status", "RESERVED")
}

// InternalRange returns an internal range of the Network Connectivity API.
func InternalRange(network, name, cidr string) Item {
	return Item{
		"name":    ownProject + "/locations/global/internalRanges/" + name,
		"network": networkURL(network), "ipCidrRange": cidr, "usage": "FOR_VPC", "peering": "FOR_SELF",
	}
}

// clusterKind tells a cluster from an internal range. GKE's API has no kinds, so no list shows it.
const clusterKind = "container#cluster"

// Cluster returns a running routes-based cluster. Its network may also be a path.
func Cluster(network, location, name, pods string) Item {
	return Item{
		"kind": clusterKind, "name": name, "location": location, "status": "RUNNING", "clusterIpv4Cidr": pods,
		"selfLink": "https://container.googleapis.com/v1/" + ownProject + "/locations/" + location + "/clusters/" + name,
		"network":  path.Base(network), "networkConfig": map[string]any{"network": pathIn(ownProject+"/global/networks", network)},
		"masterAuth": map[string]any{"clientKey": "a2V5"},
	}
}

// Private returns a cluster that is VPC-native, with private nodes and a master range.
func (i Item) Private(master string) Item {
	return i.With("privateClusterConfig", map[string]any{"enablePrivateNodes": true, "masterIpv4CidrBlock": master}).
		With("ipAllocationPolicy", map[string]any{"useIpAliases": true, "clusterIpv4CidrBlock": i["clusterIpv4Cidr"], "clusterSecondaryRangeName": "pods"})
}

// Router returns a router that has learned some routes by BGP. A destination that is given again has another next hop.
func Router(network, region, name string, learned ...string) Item {
	var routes []any
	hops := map[string]int{}
	for _, cidr := range learned {
		hops[cidr]++
		routes = append(routes, map[string]any{
			"kind": "compute#route", "network": networkURL(network), "destRange": cidr, "priority": 100, "routeType": "BGP", "routeStatus": "ACTIVE",
			"creationTimestamp": "2026-01-02T03:04:05.678-08:00", "nextHopIp": fmt.Sprint("192.0.2.", hops[cidr]),
			"nextHopVpnTunnel": fmt.Sprintf("%s%s/regions/%s/vpnTunnels/%s-%d", computeURL, ownProject, region, name, hops[cidr]),
			"asPaths":          []any{map[string]any{"pathSegmentType": "AS_SEQUENCE", "asLists": []any{64500, 64501}}},
		})
	}
	return regional("router", network, region, name).With("bestRoutes", routes).
		With("bgp", map[string]any{"asn": 64512}).
		With("bgpPeers", []any{map[string]any{"name": "on-premises", "peerAsn": 64500, "peerIpAddress": "192.0.2.1"}})
}

func route(network, name, cidr string) Item {
	return computeItem("route", network, "global/routes", name).With("destRange", cidr).With("priority", 0)
}

func regional(kind, network, region, name string) Item {
	return computeItem(kind, network, "regions/"+region+"/"+kind+"s", name).With("region", computeURL+ownProject+"/regions/"+region)
}

func computeItem(kind, network, collection, name string) Item {
	return Item{"kind": "compute#" + kind, "name": name, "network": networkURL(network), "selfLink": computeURL + ownProject + "/" + collection + "/" + name}
}

func networkURL(name string) string { return computeURL + ownProject + "/global/networks/" + name }
