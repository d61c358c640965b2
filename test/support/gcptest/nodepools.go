package gcptest

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"google.golang.org/api/container/v1"
)

// A poolNetwork tells an enablePrivateNodes that is false from one that is left out.
type poolNetwork struct{ EnablePrivateNodes *bool }

func (s *Server) createPool(r request, c *container.Cluster) (any, *failure) {
	var body container.CreateNodePoolRequest
	var flags struct {
		NodePool struct{ NetworkConfig poolNetwork }
	}
	if failed := cmp.Or(r.decode(&body), r.decode(&flags)); failed != nil {
		return nil, failed
	}
	pool := body.NodePool
	if slices.ContainsFunc(c.NodePools, func(other *container.NodePool) bool { return other.Name == pool.Name }) {
		return nil, exists(r.path + "/" + pool.Name)
	}
	network := cmp.Or(pool.NetworkConfig, &container.NodeNetworkConfig{})
	network.EnablePrivateNodes = *cmp.Or(flags.NodePool.NetworkConfig.EnablePrivateNodes, &c.NetworkConfig.DefaultEnablePrivateNodes)
	if network.CreatePodRange {
		cidr := cmp.Or(network.PodIpv4CidrBlock, "10.244.0.0/14")
		wanted, failed := parseRanges(ForGKE, cidr)
		if failed == nil {
			failed = s.checkRanges(c.NetworkConfig.Network, r.path+"/"+pool.Name, wanted)
		}
		if failed != nil {
			return nil, failed
		}
		s.addRange(c, network.PodRange, cidr)
	}
	network.CreatePodRange, network.PodRange = false, cmp.Or(network.PodRange, c.IpAllocationPolicy.ClusterSecondaryRangeName)
	network.PodIpv4CidrBlock = s.item(c.NetworkConfig.Subnetwork).secondaries()[network.PodRange]
	if network.PodIpv4CidrBlock == "" {
		return nil, invalid("The secondary range %q was not found.", network.PodRange)
	}
	config := *c.NodeConfig
	if pool.Config != nil && pool.Config.MachineType != "" {
		config.MachineType, config.Accelerators, config.KubeletConfig = pool.Config.MachineType, pool.Config.Accelerators, pool.Config.KubeletConfig
	}
	pool.NetworkConfig, pool.Config, pool.Status, pool.Version = network, &config, "RUNNING", c.CurrentMasterVersion
	pool.MaxPodsConstraint, pool.Management = c.DefaultMaxPodsConstraint, &container.NodeManagement{AutoRepair: true, AutoUpgrade: true}
	pool.UpgradeSettings, pool.NodeDrainConfig = &container.UpgradeSettings{MaxSurge: 1, Strategy: "SURGE"}, &container.NodeDrainConfig{}
	if len(pool.Locations) == 0 {
		pool.Locations = c.Locations
	}
	if strings.HasPrefix(config.MachineType, "g2-") && slices.Contains(pool.Locations, "us-central1-f") {
		return nil, invalid(`Accelerator type "nvidia-l4" does not exist in zone us-central1-f.`)
	}
	c.NodePools = append(c.NodePools, pool)
	return gkeOperation, nil
}

// servePool applies a deletion, and a change of private nodes. Other writes are only logged.
func (s *Server) servePool(r request, c *container.Cluster) (any, *failure) {
	name, _, _ := strings.Cut(r.PathValue("pool"), ":")
	at := slices.IndexFunc(c.NodePools, func(pool *container.NodePool) bool { return pool.Name == name })
	switch {
	case at < 0:
		return nil, notFound(r.path)
	case r.Method == http.MethodGet:
		return c.NodePools[at], nil
	case r.Method == http.MethodDelete:
		c.NodePools = slices.Delete(c.NodePools, at, at+1)
		return gkeOperation, nil
	}
	var update struct{ NodeNetworkConfig poolNetwork }
	failed := r.decode(&update)
	network := c.NodePools[at].NetworkConfig
	network.EnablePrivateNodes = *cmp.Or(update.NodeNetworkConfig.EnablePrivateNodes, &network.EnablePrivateNodes)
	return gkeOperation, failed
}
