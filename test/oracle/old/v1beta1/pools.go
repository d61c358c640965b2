package v1beta1

import (
	"maps"
	"slices"

	"function-gke/internal/ipam"
	"function-gke/test/oracle/old/gke"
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

// defaultMasterCIDRs is 172.16.0.0/12 without Docker's bridge, 172.17.0.0/16.
func defaultMasterCIDRs() []string {
	return []string{"172.16.0.0/16", "172.18.0.0/15", "172.20.0.0/14", "172.24.0.0/13"}
}

// HasDefaultCIDRs reports whether the pool has the CIDRs that it gets if none are given.
func (p *MasterPool) HasDefaultCIDRs() bool { return slices.Equal(p.CIDRs, defaultMasterCIDRs()) }

// AsNetworkPools returns the same pools in a network's form. They are shared, not copied.
func (p *Pools) AsNetworkPools() NetworkPools {
	return NetworkPools{Master: &p.Master, Nodes: p.Nodes, Pods: p.Pods, Services: p.Services, PrivateServices: p.PrivateServices}
}

// ByName returns the pools that are set, by their fields' names. The master pool is a copy.
func (p NetworkPools) ByName() map[string]*Pool {
	pools := map[string]*Pool{string(gke.Nodes): p.Nodes, string(gke.Pods): p.Pods, string(gke.Services): p.Services, string(gke.PrivateServices): p.PrivateServices}
	if p.Master != nil {
		pools[string(gke.Master)] = &Pool{CIDRs: p.Master.CIDRs, Regions: p.Master.Regions, Size: new(poolRules[gke.Master].defaultSize)}
	}
	maps.DeleteFunc(pools, func(_ string, pool *Pool) bool { return pool == nil })
	return pools
}

func (p NetworkPools) setDefaults() {
	if p.Master != nil && p.Master.CIDRs == nil {
		p.Master.CIDRs = defaultMasterCIDRs()
	}
	for name, pool := range p.ByName() {
		if pool.Size == nil {
			pool.Size = new(poolRules[gke.Use(name)].defaultSize)
		}
	}
}
