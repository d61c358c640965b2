package input

import (
	"cmp"
	"maps"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// A poolRule says what one of the pools may have.
type poolRule struct {
	defaultSize             int
	sizes                   ipam.Sizes
	hasRangeNames, isGlobal bool
}

var poolRules = map[gke.Use]poolRule{
	gke.Master:          {defaultSize: 28, sizes: ipam.MasterSizes},
	gke.Nodes:           {defaultSize: 22, sizes: ipam.NodeSizes},
	gke.Pods:            {defaultSize: 18, sizes: ipam.SecondaryPodSizes, hasRangeNames: true},
	gke.Services:        {defaultSize: 22, sizes: ipam.SecondaryServicesSizes, hasRangeNames: true},
	gke.PrivateServices: {defaultSize: 20, sizes: ipam.PrivateServicesSizes, isGlobal: true},
}

// DefaultMasterCIDRs is 172.16.0.0/12 without Docker's bridge, 172.17.0.0/16.
func DefaultMasterCIDRs() []string {
	return []string{"172.16.0.0/16", "172.18.0.0/15", "172.20.0.0/14", "172.24.0.0/13"}
}

// OwnPools returns the input's pools in a network's form. They are shared, not copied.
func OwnPools(in *v1beta1.Input) v1beta1.NetworkPools {
	p := &in.Pools
	return v1beta1.NetworkPools{Master: &p.Master, Nodes: p.Nodes, Pods: p.Pods, Services: p.Services, PrivateServices: p.PrivateServices}
}

// ByName returns the pools that are set, by their fields' names. The master pool is a copy.
func ByName(p v1beta1.NetworkPools) map[string]*v1beta1.Pool {
	pools := map[string]*v1beta1.Pool{string(gke.Nodes): p.Nodes, string(gke.Pods): p.Pods, string(gke.Services): p.Services, string(gke.PrivateServices): p.PrivateServices}
	if p.Master != nil {
		pools[string(gke.Master)] = &v1beta1.Pool{CIDRs: p.Master.CIDRs, Regions: p.Master.Regions, Order: p.Master.Order, Size: new(poolRules[gke.Master].defaultSize)}
	}
	maps.DeleteFunc(pools, func(_ string, pool *v1beta1.Pool) bool { return pool == nil })
	return pools
}

func setPoolDefaults(p v1beta1.NetworkPools) {
	if p.Master != nil && p.Master.CIDRs == nil {
		p.Master.CIDRs = DefaultMasterCIDRs()
	}
	if p.Master != nil {
		p.Master.Order = cmp.Or(p.Master.Order, v1beta1.PoolOrderLowest)
	}
	for name, pool := range ByName(p) {
		pool.Order = cmp.Or(pool.Order, v1beta1.PoolOrderLowest)
		if pool.Size == nil {
			pool.Size = new(poolRules[gke.Use(name)].defaultSize)
		}
	}
}
