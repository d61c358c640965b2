package audit

import (
	"maps"
	"net/netip"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
)

// A poolMeter measures the input's pools in one network after another.
type poolMeter struct {
	*auditor
	files    filer
	sections neighbours[struct{}, *section]
	// free has what the reserved list leaves of each row's pool.
	rows            []Pool
	free            []ipam.Pool
	reachesAutoMode bool
	// everywhere is the one answer under fleet.scope: All, once it is known.
	everywhere *space
}

func (a *auditor) newPoolMeter() *poolMeter {
	m := &poolMeter{auditor: a, files: newFiler(a.Input.Fleet), sections: neighbours[struct{}, *section]{}}
	for _, s := range a.sections {
		m.sections.add(m.files.file(s.label, ""), struct{}{}, s)
	}
	for _, use := range []gke.Use{gke.Master, gke.Nodes, gke.Pods, gke.Services} {
		pool := a.Pools[use]
		for _, region := range append([]string{""}, slices.Sorted(maps.Keys(pool.Regions))...) {
			if cidrs := pool.In(region); len(cidrs) > 0 {
				m.rows = append(m.rows, Pool{Name: string(use), Region: region, CIDRs: cidrs, Size: pool.Size, Addresses: cidrs.Blocks(32)})
				m.free = append(m.free, cidrs.Without(a.Reserved...))
				m.reachesAutoMode = m.reachesAutoMode || cidrs.Shared(ipam.AutoMode) > 0
			}
		}
	}
	return m
}

// measure counts as taken what an automatic range in the network would avoid.
func (m *poolMeter) measure(s *section) []Pool {
	pools := []Pool{}
	if s.name == "" {
		return pools
	}
	around := m.everywhere
	if around == nil {
		around = m.spaceAround(s)
	}
	if m.Input.Fleet.Scope == v1beta1.ScopeAll {
		m.everywhere = around
	}

	isAutoMode := m.reachesAutoMode && around.networks.IsAutoMode(s.network, m.Spaces)
	for i, row := range m.rows {
		free := around.left[i]
		if isAutoMode {
			free = free.Without(ipam.AutoMode)
		}
		row.UsedAddresses, row.ClustersThatFit = row.Addresses-free.Blocks(32), free.Blocks(row.Size)
		pools = append(pools, row)
	}
	return pools
}

// A space is the networks that may share one network's addresses.
type space struct {
	// left has what their ranges leave of each row's pool.
	left     []ipam.Pool
	networks *fleet.Index
}

func (m *poolMeter) spaceAround(s *section) *space {
	var taken []netip.Prefix
	var described []*gke.Resource
	counted := map[*section]bool{}
	for other := range m.sections.near(m.files.file(s.label, ""), struct{}{}) {
		if !counted[other] && m.Spaces.Relate(s.network, other.network) != fleet.Different {
			counted[other], other.bearsOnShown = true, true
			taken, described = append(taken, other.taken...), append(described, other.described...)
		}
	}
	left := make([]ipam.Pool, len(m.free))
	for i, free := range m.free {
		left[i] = free.Without(taken...)
	}
	return &space{left: left, networks: fleet.NewIndex(nil, described)}
}
