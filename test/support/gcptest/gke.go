package gcptest

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"path"
	"slices"
	"strings"

	"google.golang.org/api/container/v1"

	"function-gke/internal/zones"
)

// clusterDefaults is what GKE fills in for a Standard cluster.
//
//go:embed cluster.json
var clusterDefaults []byte

var gkeOperation = container.Operation{Name: "operation-1", Status: "DONE"}

func (s *Server) serveGKE(mux *http.ServeMux) {
	s.estate.clusters = map[string]*container.Cluster{}
	const location = "/v1/projects/{project}/locations/{location}"
	const cluster = location + "/clusters/{cluster}"
	mux.Handle("GET "+location+"/operations/{name}", s.door(func(request) (any, *failure) { return gkeOperation, nil }))
	mux.Handle("POST "+location+"/clusters", s.door(s.createCluster))
	mux.Handle("GET "+cluster, s.inCluster(func(_ request, c *container.Cluster) (any, *failure) { return c, nil }))
	mux.Handle("PUT "+cluster, s.inCluster(s.updateCluster))
	mux.Handle("DELETE "+cluster, s.inCluster(s.deleteCluster))
	mux.Handle("GET "+cluster+"/nodePools", s.inCluster(func(_ request, c *container.Cluster) (any, *failure) {
		return container.ListNodePoolsResponse{NodePools: c.NodePools}, nil
	}))
	mux.Handle("POST "+cluster+"/nodePools", s.inCluster(s.createPool))
	mux.Handle(cluster+"/nodePools/{pool}", s.inCluster(s.servePool))
	// The verbs after a colon set what no test here looks at, so they are only logged.
	mux.Handle("POST "+cluster, s.inCluster(func(request, *container.Cluster) (any, *failure) { return gkeOperation, nil }))
}

func (s *Server) createdClusters(project string) (items []Item) {
	s.estate.Lock()
	defer s.estate.Unlock()
	for _, at := range slices.Sorted(maps.Keys(s.estate.clusters)) {
		if projectOf(at) != project {
			continue
		}
		var item Item
		encoded, err := json.Marshal(s.estate.clusters[at])
		if err := cmp.Or(err, json.Unmarshal(encoded, &item)); err != nil {
			s.report(fmt.Errorf("cannot encode a cluster: %w", err))
		}
		items = append(items, item)
	}
	return items
}

func (s *Server) inCluster(answer func(request, *container.Cluster) (any, *failure)) http.Handler {
	return s.door(func(r request) (any, *failure) {
		name, _, _ := strings.Cut(r.PathValue("cluster"), ":")
		at := fmt.Sprintf("projects/%s/locations/%s/clusters/%s", r.project(), r.PathValue("location"), name)
		if s.estate.clusters[at] == nil {
			return nil, notFound(at)
		}
		return answer(r, s.estate.clusters[at])
	})
}

func (s *Server) createCluster(r request) (any, *failure) {
	c := &container.Cluster{}
	_ = json.Unmarshal(clusterDefaults, c) // Every test that creates a cluster would show a fault in that file.
	if failed := r.decode(&container.CreateClusterRequest{Cluster: c}); failed != nil {
		return nil, failed
	}
	at, location := r.path+"/"+c.Name, r.PathValue("location")
	region := zones.Region(location)
	network := pathIn("projects/"+r.project()+"/global/networks", c.Network)
	subnet := pathIn("projects/"+r.project()+"/regions/"+region+"/subnetworks", cmp.Or(c.Subnetwork, c.Network))
	switch {
	case s.estate.clusters[at] != nil:
		return nil, exists(at)
	case s.item(network) == nil || s.item(subnet) == nil:
		return nil, invalid("The network %q or its subnetwork %q does not exist.", network, subnet)
	case c.InitialNodeCount == 0:
		return nil, invalid("Cluster.initial_node_count must be greater than zero.")
	}
	c.Location, c.SelfLink, c.Id = location, "https://container.googleapis.com/v1/"+at, fmt.Sprintf("%x", sha256.Sum256([]byte(at)))
	c.Zone = location // The provider tells a zonal cluster's own zone by it.
	c.Network, c.Subnetwork = path.Base(network), path.Base(subnet)
	c.NetworkConfig.Network, c.NetworkConfig.Subnetwork = network, subnet
	if len(c.Locations) == 0 && location == region {
		c.Locations = []string{region + "-c", region + "-b", region + "-f"}
	} else if len(c.Locations) == 0 {
		c.Locations = []string{location}
	}
	if failed := setEndpoints(c, c.ControlPlaneEndpointsConfig); failed != nil {
		return nil, failed
	}
	if failed := s.giveRanges(at, c); failed != nil {
		return nil, failed
	}
	s.estate.clusters[at] = c
	return gkeOperation, nil
}

// giveRanges judges all of a cluster's ranges first, so that one that is refused leaves nothing behind.
func (s *Server) giveRanges(at string, c *container.Cluster) *failure {
	policy := c.IpAllocationPolicy
	policy.UseIpAliases, policy.StackType = true, cmp.Or(policy.StackType, "IPV4")
	var names, cidrs []string
	if policy.ClusterSecondaryRangeName == "" {
		policy.ClusterSecondaryRangeName = rangeNameOf(c, "pods")
		names, cidrs = append(names, policy.ClusterSecondaryRangeName), append(cidrs, cmp.Or(policy.ClusterIpv4CidrBlock, "10.248.0.0/14"))
	} else if s.item(c.NetworkConfig.Subnetwork).secondaries()[policy.ClusterSecondaryRangeName] == "" {
		return invalid("The secondary range %q was not found.", policy.ClusterSecondaryRangeName)
	}
	if policy.ServicesIpv4CidrBlock != "" {
		policy.ServicesSecondaryRangeName = rangeNameOf(c, "services")
		names, cidrs = append(names, policy.ServicesSecondaryRangeName), append(cidrs, policy.ServicesIpv4CidrBlock)
	}
	wanted, failed := parseRanges(ForGKE, cidrs...)
	if failed != nil {
		return failed
	}
	if master, err := netip.ParsePrefix(c.PrivateClusterConfig.MasterIpv4CidrBlock); err == nil {
		wanted = slices.Insert(wanted, 0, Wanted{Use: ForMaster, CIDR: master})
	}
	if failed := s.checkRanges(c.NetworkConfig.Network, at, wanted); failed != nil {
		return failed
	}

	for i, name := range names {
		s.addRange(c, name, cidrs[i])
	}
	ranges := s.item(c.NetworkConfig.Subnetwork).secondaries()
	policy.ClusterIpv4CidrBlock = ranges[policy.ClusterSecondaryRangeName]
	policy.ServicesIpv4CidrBlock = cmp.Or(ranges[policy.ServicesSecondaryRangeName], "34.118.224.0/20")
	c.ClusterIpv4Cidr, c.ServicesIpv4Cidr = policy.ClusterIpv4CidrBlock, policy.ServicesIpv4CidrBlock
	return nil
}

func rangeNameOf(c *container.Cluster, use string) string {
	return fmt.Sprintf("gke-%s-%s-%s", c.Name, use, c.Id[:8])
}

// addRange adds a secondary range to a cluster's subnet, as GKE does by itself.
func (s *Server) addRange(c *container.Cluster, name, cidr string) {
	at := c.NetworkConfig.Subnetwork
	s.put(at, s.item(at).Secondary(name, cidr))
}

func setEndpoints(c *container.Cluster, config *container.ControlPlaneEndpointsConfig) *failure {
	ip := config.IpEndpointsConfig
	isAuthorized := ip.AuthorizedNetworksConfig != nil && ip.AuthorizedNetworksConfig.Enabled
	if ip.Enabled && !ip.EnablePublicEndpoint && !isAuthorized {
		return invalid("Authorized networks must be enabled for a private endpoint.")
	}
	ip.PrivateEndpoint = "10.200.0.2"
	if master, err := netip.ParsePrefix(c.PrivateClusterConfig.MasterIpv4CidrBlock); err == nil {
		ip.PrivateEndpoint = master.Addr().Next().Next().String()
	}
	c.ControlPlaneEndpointsConfig, c.MasterAuthorizedNetworksConfig = config, ip.AuthorizedNetworksConfig
	return nil
}

// updateCluster applies the changes to ranges, zones and endpoints. The others are only logged.
func (s *Server) updateCluster(r request, c *container.Cluster) (any, *failure) {
	var body container.UpdateClusterRequest
	var flags struct {
		Update struct{ DesiredDefaultEnablePrivateNodes *bool }
	}
	if failed := cmp.Or(r.decode(&body), r.decode(&flags)); failed != nil {
		return nil, failed
	}
	update, policy := body.Update, c.IpAllocationPolicy
	policy.StackType = cmp.Or(update.DesiredStackType, policy.StackType)
	if len(update.DesiredLocations) > 0 {
		c.Locations = update.DesiredLocations
	}
	if isPrivate := flags.Update.DesiredDefaultEnablePrivateNodes; isPrivate != nil {
		c.NetworkConfig.DefaultEnablePrivateNodes = *isPrivate
	}
	removed := podRangeNames(update.RemovedAdditionalPodRangesConfig)
	more := slices.Concat(podRangeNames(policy.AdditionalPodRangesConfig), podRangeNames(update.AdditionalPodRangesConfig))
	more = slices.DeleteFunc(more, func(name string) bool { return slices.Contains(removed, name) })
	policy.AdditionalPodRangesConfig = nil
	if len(more) > 0 {
		policy.AdditionalPodRangesConfig = &container.AdditionalPodRangesConfig{PodRangeNames: slices.Compact(more)}
	}
	if update.DesiredControlPlaneEndpointsConfig != nil {
		return gkeOperation, setEndpoints(c, update.DesiredControlPlaneEndpointsConfig)
	}
	return gkeOperation, nil
}

func podRangeNames(config *container.AdditionalPodRangesConfig) []string {
	if config == nil {
		return nil
	}
	return config.PodRangeNames
}

// deleteCluster also removes the ranges that GKE made for it.
func (s *Server) deleteCluster(r request, c *container.Cluster) (any, *failure) {
	delete(s.estate.clusters, r.path)
	before := s.item(c.NetworkConfig.Subnetwork)
	if before == nil {
		return gkeOperation, nil
	}
	after := before.With("secondaryIpRanges", nil)
	for name, cidr := range before.secondaries() {
		if name != rangeNameOf(c, "pods") && name != rangeNameOf(c, "services") {
			after = after.Secondary(name, cidr)
		}
	}
	s.put(c.NetworkConfig.Subnetwork, after)
	return gkeOperation, nil
}

// userOf names a cluster that uses a subnet's secondary range, or returns "".
func (s *Server) userOf(subnet, rangeName string) string {
	for at, c := range s.estate.clusters {
		policy := c.IpAllocationPolicy
		used := append([]string{policy.ClusterSecondaryRangeName, policy.ServicesSecondaryRangeName}, podRangeNames(policy.AdditionalPodRangesConfig)...)
		for _, pool := range c.NodePools {
			used = append(used, pool.NetworkConfig.PodRange)
		}
		if c.NetworkConfig.Subnetwork == subnet && slices.Contains(used, rangeName) {
			return at
		}
	}
	return ""
}
