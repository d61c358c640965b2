package rules

import (
	"fmt"
	"path"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

var placeChecks = []Row{{
	Name: "subnet-region", Severity: Refuses, roles: clusters,
	find:   findSubnetElsewhere,
	remedy: "use a subnet in the cluster's region",
}, {
	Name: "no-subnet", Severity: Refuses, IsOfAbsence: true, roles: clusters,
	find: func(c *checker) string {
		if c.has(gke.SubnetworkName) || c.asks(gke.SubnetworkRef) || c.asks(gke.SubnetworkSelector) || c.isOn(gke.CreateSubnetwork) || c.isKnownOn(gke.AutoIPAM) {
			return ""
		}
		network := c.target(gke.Network)
		return when(isKnownMode(network, false), "it has no subnetwork, and %s has autoCreateSubnetworks: false", network)
	},
	remedy: "set subnetwork, subnetworkRef or subnetworkSelector, or ignore this check if one is patched in later",
}, {
	Name: "shared-vpc-range", Severity: Refuses, IsOfAbsence: true, roles: clusters,
	find:   findUnnamedRangeOnSharedVPC,
	remedy: "give the Subnetwork a secondary range, and name it in clusterSecondaryRangeName",
}}

func findSubnetElsewhere(c *checker) string {
	link, region := c.read(gke.SubnetworkName, gke.Location).LinkTo(gke.Subnetwork), c.region()
	named, _ := gke.ParseName(gke.Subnetwork, link.Value)
	subnet, theirs := c.path(gke.SubnetworkName), named.Location
	if link.Value == "" && link.IsReference() && region != "" {
		if subnetwork := c.target(gke.Subnetwork); subnetwork != nil {
			subnet, theirs = subnetwork.String(), subnetwork.actual(gke.Location)
		}
	}
	return when(region != "" && theirs != "" && path.Base(theirs) != region, "it is in the region %s, but %s is in %s", words.Quote(region), subnet, words.Quote(theirs))
}

// isKnownMode is false where a Network doesn't say, as it may be an import. network may be nil.
func isKnownMode(network *facts, isAuto bool) bool {
	if network == nil {
		return false
	}
	for _, r := range network.copies {
		if r.Has(gke.AtProvider, gke.AutoSubnetworks) {
			return r.IsTrue(gke.AtProvider, gke.AutoSubnetworks) == isAuto
		}
	}
	value, isSet := network.flag(gke.AutoSubnetworks)
	return isSet && value == isAuto
}

func findUnnamedRangeOnSharedVPC(c *checker) string {
	project := c.text(gke.Project)
	if project == "" || c.has(gke.PodRangeName) {
		return ""
	}
	link := c.read(gke.NetworkName).LinkTo(gke.Network)
	if link.Value == "" {
		c.ownNetwork() // This has the fleet read if the Network is another composite's.
	}
	network := c.Ledger.NetworkOf(c.Record)
	if network.MayBeIn(project) {
		return ""
	}
	asks := "leaves its pod range to GKE"
	if c.asks(gke.PodRange) {
		asks = "asks for its pod range in " + c.path(gke.PodRange)
	}
	return fmt.Sprintf("it %s, but GKE can't make one in the Shared VPC of %s", asks, words.QuoteAll(network.Projects()))
}
