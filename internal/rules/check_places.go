package rules

import (
	"fmt"
	"path"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

var placeChecks = []Row{{
	Name: "subnet-region", Severity: Refuses, roles: clusters,
	find:   findSubnetElsewhere,
	remedy: "use a subnet in the cluster's region",
}, {
	Name: "subnet-network", Severity: Refuses, IsForNew: true, roles: clusters,
	find:   findSubnetOfAnotherNetwork,
	remedy: "name the subnet's own network, or use a subnet of this one",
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
}, {
	Name: "shared-vpc-pool-range", Severity: Refuses, IsForNew: true, roles: nodePools,
	find: func(c *checker) string {
		if !c.isOn(gke.CreatePodRange) {
			return ""
		}
		cluster := c.target(gke.Cluster)
		if cluster == nil {
			return ""
		}
		hosts := cluster.hostProjects()
		return when(hosts != "", "%s is true, but GKE can't make a range in the Shared VPC of %s", c.path(gke.CreatePodRange), hosts)
	},
	remedy: "give the Subnetwork a secondary range, and name it in podRange alone",
}, {
	Name: "shared-vpc-auto-ipam", Severity: Refuses, roles: clusters,
	find: func(c *checker) string {
		if !c.isOn(gke.AutoIPAM) || c.isAccepted(gke.AutoIPAM) {
			return ""
		}
		hosts := c.hostProjects()
		return when(hosts != "", "%s is true, but GKE can't make ranges in the Shared VPC of %s", c.path(gke.AutoIPAM), hosts)
	},
	remedy: "switch it off, and add ranges to the host's Subnetwork when they are needed",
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

func findSubnetOfAnotherNetwork(c *checker) string {
	if c.exists() || !c.namesNetwork() {
		return ""
	}
	subnetwork := c.target(gke.Subnetwork)
	if subnetwork == nil || !subnetwork.isWhole() || !subnetwork.namesNetwork() {
		return ""
	}
	own, theirs := c.network().InGCP(), subnetwork.network()
	if c.asks(gke.NetworkName) && !strings.Contains(c.text(gke.NetworkName), "projects/") {
		own.Project = "" // A bare name is no sure sign of a project, as the subnet may be a Shared VPC's.
	}
	switch name := theirs.InGCP().Name; {
	case own.Name == "", name == "":
		return ""
	case own.Name != name:
		return fmt.Sprintf("its network is %s, but %s is in %s", words.Quote(own.Name), subnetwork, words.Quote(name))
	}
	return when(!theirs.MayBeIn(own.Project), "its network is %s of the project %s, but %s is in that of %s",
		words.Quote(own.Name), words.Quote(own.Project), subnetwork, words.QuoteAll(theirs.Projects()))
}

// namesNetwork is false for a resource that may have its network patched in later, and for one that is on its way to another.
func (f facts) namesNetwork() bool {
	isLinked := f.read(gke.NetworkName, gke.NetworkRef, gke.NetworkSelector).LinkTo(gke.Network).IsSet()
	return f.of.MovesTo == nil && (isLinked || f.has(gke.NetworkName))
}

// network returns the one that a resource is in. It has the fleet read if the Network is another composite's.
func (f facts) network() fleet.Network {
	if f.read(gke.NetworkName).LinkTo(gke.Network).Value == "" {
		f.ownNetwork()
	}
	return f.checker.Ledger.NetworkOf(f.of.Record)
}

// hostProjects names the projects that a cluster's network may be in, if that is certainly a Shared VPC.
func (f facts) hostProjects() string {
	project := f.actual(gke.Project)
	if project == "" {
		return ""
	}
	network := f.network()
	if network.MayBeIn(project) {
		return ""
	}
	return words.QuoteAll(network.Projects())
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
	if c.has(gke.PodRangeName) {
		return ""
	}
	hosts := c.hostProjects()
	if hosts == "" {
		return ""
	}
	asks := "leaves its pod range to GKE"
	if c.asks(gke.PodRange) {
		asks = "asks for its pod range in " + c.path(gke.PodRange)
	}
	return fmt.Sprintf("it %s, but GKE can't make one in the Shared VPC of %s", asks, hosts)
}
