package gke

import (
	"cmp"
	"fmt"
	"slices"

	"function-gke/internal/ipam"
)

// CutFrom returns the role of the resource that a service takes its addresses from. It returns "" for one that has ranges of its own.
func (r *Resource) CutFrom() Role {
	switch mode := r.KnownText(ConnectMode); {
	case mode == "PRIVATE_SERVICE_ACCESS":
		return GlobalAddress
	case r.Kind.Role == Connector && (r.LinkTo(Subnetwork).IsSet() || r.Has(AtProvider, SubnetworkName)):
		return Subnetwork
	}
	return ""
}

// fileShareSizes has the size of a file share's range, for the tiers where it isn't a /26.
var fileShareSizes = map[string]int{"BASIC_HDD": 29, "BASIC_SSD": 29, "STANDARD": 29, "PREMIUM": 29, "HIGH_SCALE_SSD": 24}

// blockOfFileShare works out the range that GCP chose for a file share. The provider's status only repeats the spec's
// reservedIpRange, so the share's address is all that shows it. With Private Service Connect, that address is a subnet's.
func (r *Resource) blockOfFileShare(section Section) string {
	addresses := r.Texts(section, ServiceAddresses)
	_, isKnown := ipam.ParseLoosely(r.KnownText(ServiceRange))
	if isKnown || len(addresses) == 0 || r.KnownText(ConnectMode) == "PRIVATE_SERVICE_CONNECT" {
		return ""
	}
	return fmt.Sprintf("%s/%d", addresses[0], cmp.Or(fileShareSizes[r.KnownText(Tier)], 26))
}

// FiltersExports reports whether a Spoke keeps some of its private ranges from its hub. GCP fills in a list that includes them all.
func (r *Resource) FiltersExports() bool {
	included := r.KnownTexts(IncludedExports)
	includesAll := len(included) == 0 || slices.Contains(included, "ALL_PRIVATE_IPV4_RANGES") || slices.Contains(included, "ALL_IPV4_RANGES")
	return !includesAll || len(r.KnownTexts(ExcludedExports)) > 0
}
