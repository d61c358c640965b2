package audit

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// A poolList is one list of CIDRs in the input: a pool's cidrs, or those of one of its regions.
type poolList struct {
	pool   *fleet.Pool
	use    gke.Use
	region string
}

func (l poolList) cidrs() ipam.Pool { return l.pool.In(l.region) }

func (l poolList) path() *field.Path {
	if l.region == "" {
		return l.pool.Field.Child("cidrs")
	}
	return l.pool.Field.Child("regions").Key(l.region)
}

func (l poolList) isDefault() bool { return l.pool.IsDefault && l.region == "" }

// listCIDRs stays short, as a pool may have a thousand CIDRs and be in thousands of findings.
func listCIDRs(cidrs ipam.Pool) string {
	const mostShown = 4
	var texts []string
	for _, cidr := range cidrs {
		texts = append(texts, cidr.String())
	}
	return words.List(texts, mostShown, ", ")
}

// about returns a finding about a list that lacks only its message, and the list's name for that.
func (a auditor) about(findingType FindingType, list poolList) (finding Finding, name string) {
	finding = Finding{Type: findingType, Field: a.Locate(list.path().String()), Value: listCIDRs(list.cidrs())}
	name = fmt.Sprintf("%s (%s)", finding.Field, finding.Value)
	if list.isDefault() {
		name = "the default of " + name
	}
	return finding, name
}

// poolLists lists all of the input's, or in the report of one network those that it draws from.
func (a auditor) poolLists(shown []*section) (lists []poolList) {
	isShown := map[poolList]bool{}
	for _, s := range shown {
		for _, pool := range s.Pools {
			isShown[pool.list] = true
		}
	}
	for _, use := range gke.PoolUses {
		for _, pool := range a.Pools(use) {
			for region, cidrs := range pool.ByRegion() {
				list := poolList{pool, use, region}
				if len(cidrs) > 0 && (a.Network == "" || isShown[list]) {
					lists = append(lists, list)
				}
			}
		}
	}
	return lists
}

func (a auditor) measurePools(shown []*section) {
	for _, s := range shown {
		s.Pools = []Pool{}
		for _, left := range a.taken.Pools(s.network) {
			pool, isMeasured := a.pools[left.PoolID]
			if !isMeasured {
				pool = Pool{
					id: left.PoolID, free: left.Free, Name: string(left.Use), Region: left.Region, CIDRs: left.CIDRs, Size: left.Size,
					Addresses: left.CIDRs.Blocks(32), UsedAddresses: left.CIDRs.Blocks(32) - left.Free.Blocks(32), ClustersThatFit: left.Free.Blocks(left.Size),
				}
				a.pools[left.PoolID] = pool
			}
			// Two entries of networks may have equal pools.
			pool.list = poolList{left.Of, left.Use, left.Region}
			s.Pools = append(s.Pools, pool)
		}
	}
}

// A sharedPool is a pool, and the networks that have the same part of it left, as a hub's spokes do.
type sharedPool struct {
	Pool
	networks []*section
}

// sharePools has each pool of some sections once for each address space.
func sharePools(shown []*section) (pools []*sharedPool) {
	type key struct {
		id   fleet.PoolID
		list poolList
	}
	byKey := map[key]*sharedPool{}
	for _, s := range shown {
		for _, pool := range s.Pools {
			k := key{pool.id, pool.list}
			if byKey[k] == nil {
				byKey[k] = &sharedPool{Pool: pool}
				pools = append(pools, byKey[k])
			}
			byKey[k].networks = append(byKey[k].networks, s)
		}
	}
	return pools
}
