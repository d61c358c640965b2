package gcp

import (
	"strconv"

	"function-gke/internal/gke"
)

// These are where GKE says how full a cluster's pod ranges are. A range on a further subnet shows only in the node pools that use it.
const (
	ownUtilization   = "ipAllocationPolicy.defaultPodIpv4RangeUtilization"
	moreUtilizations = "ipAllocationPolicy.additionalPodRangesConfig.podRangeInfo"
	poolUtilization  = "networkConfig.podIpv4RangeUtilization"
)

func podUtilizations(cluster entry) (found []gke.Utilization) {
	add := func(e entry, path string, of gke.Utilization) {
		share, isNumber := e.number(path)
		if isNumber && share >= 0 && share <= 1 {
			of.Share = share
			found = append(found, of)
		}
	}
	add(cluster, ownUtilization, gke.Utilization{})
	for _, pool := range cluster.list("nodePools") {
		named := gke.NamedRange{Name: pool.text("networkConfig.podRange"), Subnetwork: pool.text("networkConfig.subnetwork")}
		add(pool, poolUtilization, gke.Utilization{NamedRange: named, CIDR: pool.text("networkConfig.podIpv4CidrBlock")})
	}
	for _, info := range cluster.list(moreUtilizations) {
		more := gke.Utilization{NamedRange: gke.NamedRange{Name: info.text("rangeName")}}
		switch {
		case more.Name == "":
		case info.has("utilization"):
			add(info, "utilization", more)
		default:
			found = append(found, more) // GCP leaves out a zero.
		}
	}
	return found
}

// subnetUtilizations has nothing unless the list was asked for with the view WITH_UTILIZATION.
func subnetUtilizations(subnet entry) (found []gke.Utilization) {
	for _, e := range subnet.list("utilizationDetails.ipv4Utilizations") {
		used, isUsedKnown := e.count("totalAllocatedIp")
		free, isFreeKnown := e.count("totalFreeIp")
		if isUsedKnown && isFreeKnown && used+free > 0 {
			found = append(found, gke.Utilization{NamedRange: gke.NamedRange{Name: e.text("rangeName")}, Share: used / (used + free)})
		}
	}
	return found
}

func (e entry) number(dottedPath string) (float64, bool) {
	switch n := e.at(dottedPath).(type) {
	case float64:
		return n, true
	case int64:
		return float64(n), true
	}
	return 0, false
}

// count reads a 64-bit number, which GCP spells as a string, and leaves out if it is zero.
func (e entry) count(key string) (float64, bool) {
	n, err := strconv.ParseUint(e.text(key), 10, 64)
	return float64(n), err == nil || !e.has(key)
}
