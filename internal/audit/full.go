package audit

import (
	"fmt"
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// findFullPools reports each list of CIDRs in which no block of its pool's size is free. One that reserved alone
// fills is reported once, even if the files have no network. Any other is reported for each address space.
func (a auditor) findFullPools(shown []*section) (findings []Finding) {
	isReserved := map[poolList]bool{}
	for _, list := range a.poolLists(shown) {
		reserved := a.reservedOver(list)
		if len(reserved) == 0 || list.cidrs().Without(reserved...).Blocks(list.pool.Size) > 0 {
			continue
		}
		isReserved[list] = true
		finding, name := a.about(PoolFull, list)
		finding.Message = fmt.Sprintf("%s has no free /%d, as the input reserves %s; reserve less, or %s", name, list.pool.Size, listCIDRs(reserved), a.adviseMoreCIDRs(list))
		findings = append(findings, finding)
	}

	isDrawnAnywhere := slices.ContainsFunc(a.holders(), a.showsDrawing)
	for _, pool := range sharePools(shown) {
		if pool.ClustersThatFit > 0 || isReserved[pool.list] {
			continue
		}
		var networks []string
		for _, s := range pool.networks {
			// gcloud also lists networks in which Crossplane draws nothing, such as default, whose own subnets fill 10.128.0.0/9.
			if s.isDrawnIn || !isDrawnAnywhere || pool.list.pool.Network.Name != "" {
				networks = append(networks, s.ID)
			}
		}
		if len(networks) > 0 {
			findings = append(findings, a.describeFull(pool.Pool, networks))
		}
	}
	return findings
}

// reservedOver lists the reserved ranges that overlap a list in every network that may draw from it.
func (a auditor) reservedOver(list poolList) (reserved ipam.Pool) {
	for _, cidr := range list.cidrs() {
		for _, h := range a.taken.ReservedIn(fleet.NetworkNamed(list.pool.Network), cidr) {
			reserved = append(reserved, h.Prefix)
		}
	}
	slices.SortFunc(reserved, netip.Prefix.Compare)
	return slices.Compact(reserved)
}

func (a auditor) describeFull(pool Pool, networks []string) Finding {
	const mostShown = 3
	var names []string
	for _, id := range networks {
		names = append(names, words.Word(id))
	}
	finding, name := a.about(PoolFull, pool.list)
	finding.Networks = networks
	finding.Message = fmt.Sprintf("%s has no free /%d in %s", name, pool.Size, words.List(names, mostShown, ", "))

	remedy := a.adviseMoreCIDRs(pool.list)
	largest, hasFree := ipam.Pool(pool.free).Largest()
	if hasFree {
		finding.Message += fmt.Sprintf(", where %s%% of it is used and the largest free block is a /%d", percent(pool.UsedAddresses, pool.Addresses), largest.Bits())
	}
	// A master range has only one size.
	if hasFree && pool.list.use != gke.Master {
		remedy += ", or draw smaller blocks with " + a.Locate(pool.list.pool.Field.Child("size").String())
	}
	finding.Message += "; " + remedy
	return finding
}

func (a auditor) adviseMoreCIDRs(list poolList) string {
	if list.isDefault() {
		return fmt.Sprintf("set other CIDRs, or set %s if no cluster needs a master range", a.Locate(list.pool.Field.Child("disabled").String()))
	}
	return "add a CIDR to it"
}
