package gcp

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/internal/gke"
)

// These are where GKE says how full a cluster's pod ranges are, and which others it may go on with.
const (
	ownShare    = "ipAllocationPolicy.defaultPodIpv4RangeUtilization"
	poolShare   = "networkConfig.podIpv4RangeUtilization"
	moreRanges  = "ipAllocationPolicy.additionalPodRangesConfig"
	moreSubnets = "ipAllocationPolicy.additionalIpRangesConfigs"
	autoIPAM    = "ipAllocationPolicy.autoIpamConfig.enabled"
)

func clusterUtilization(cluster entry) (found gke.Utilization) {
	addShare := func(e entry, path string, named gke.NamedRange, cidr string) {
		ratio, isNumber := e.number(path)
		if isNumber && ratio >= 0 && ratio <= 1 {
			found.Shares = append(found.Shares, gke.Share{NamedRange: named, CIDR: cidr, Ratio: ratio})
		}
	}
	addShare(cluster, ownShare, gke.NamedRange{}, "")
	for _, pool := range cluster.list("nodePools") {
		named := gke.NamedRange{Name: pool.text("networkConfig.podRange"), Subnetwork: pool.text("networkConfig.subnetwork")}
		addShare(pool, poolShare, named, pool.text("networkConfig.podIpv4CidrBlock"))
	}
	for _, info := range cluster.list(moreRanges + ".podRangeInfo") {
		if info.text("rangeName") != "" {
			addShare(info, "utilization", gke.NamedRange{Name: info.text("rangeName")}, "")
		}
	}

	for _, name := range cluster.texts(moreRanges + ".podRangeNames") {
		found.Additional = append(found.Additional, gke.NamedRange{Name: name})
	}
	for _, subnet := range cluster.list(moreSubnets) {
		found.Additional = append(found.Additional, gke.RangesOfFurtherSubnet(subnet)...)
	}
	return found
}

// subnetUtilization has nothing unless the list was asked for with the view WITH_UTILIZATION.
func subnetUtilization(subnet entry) (found gke.Utilization) {
	for _, e := range subnet.list("utilizationDetails.ipv4Utilizations") {
		used, isUsedKnown := e.count("totalAllocatedIp")
		free, isFreeKnown := e.count("totalFreeIp")
		if isUsedKnown && isFreeKnown && used+free > 0 {
			found.Shares = append(found.Shares, gke.Share{NamedRange: gke.NamedRange{Name: e.text("rangeName")}, Ratio: used / (used + free)})
		}
	}
	return found
}

func (e entry) texts(dottedPath string) []string {
	texts, _, _ := unstructured.NestedStringSlice(e, strings.Split(dottedPath, ".")...)
	return texts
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

// count reads a 64-bit number, which GCP spells as a string, and may leave out if it is zero.
func (e entry) count(key string) (float64, bool) {
	n, err := strconv.ParseUint(e.text(key), 10, 64)
	return float64(n), err == nil || !e.has(key)
}
