package rules

import (
	"fmt"
	"slices"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

const (
	proxyPurpose        = "REGIONAL_MANAGED_PROXY"
	smallestProxySubnet = 26
)

var subnetworkChecks = []Row{{
	Name: "gke-adds-range", Severity: Warns, IsForNew: true, roles: []gke.Role{gke.Cluster, gke.NodePool},
	find:   findRangeForGKEToAdd,
	remedy: "list a range there and name it here, or give the Subnetwork no list and management policies without LateInitialize",
}, {
	Name: "unlisted-gke-range", Severity: Warns, roles: subnetworks,
	find:   findListAtOddsWithGKE,
	remedy: "list the ranges as the status has them, and give each new cluster a named range; or remove the list, and take LateInitialize out of the management policies",
}, {
	Name: "add-and-remove", Severity: Warns, roles: subnetworks,
	find: func(c *checker) string {
		added, removed := changedRanges(c)
		return when(len(added) > 0 && len(removed) > 0, "%s adds %s and removes %s, which GCP refuses in one request", c.path(gke.SecondaryRanges), words.QuoteAll(added), words.QuoteAll(removed))
	},
	remedy: "the removal is held back until GCP has the new range, so to use its addresses again, remove the old one first",
}, {
	Name: "auto-mode-space", Severity: Refuses, IsForNew: true, roles: subnetworks,
	find:   findPinInAutoModeSpace,
	remedy: "choose a range outside it, or leave the range to a pool",
}, {
	Name: "proxy-subnet", Severity: Refuses, IsOfAbsence: true, roles: subnetworks,
	find:   findWrongProxySubnet,
	remedy: "a proxy-only subnet needs role ACTIVE or BACKUP, no flow logs, and a /26 or larger",
}, {
	Name: "second-proxy-subnet", Severity: Refuses, roles: subnetworks,
	find:   findSecondProxySubnet,
	remedy: "share that one, or make this one the BACKUP",
}}

func findRangeForGKEToAdd(c *checker) string {
	cluster, adds := &c.facts, c.isOn(gke.CreatePodRange)
	if c.Role() == gke.Cluster {
		services := ipam.SpaceOf(c.text(gke.ServicesRange))
		pin, isPin := ipam.ParseLoosely(services.Text)
		adds = !c.isRoutesBased() && !c.asks(gke.PodRangeName) || isPin && !ipam.IsSharedServices(pin)
	} else if adds {
		cluster = c.target(gke.Cluster)
	}
	if !adds || cluster == nil {
		return ""
	}
	subnetwork := cluster.target(gke.Subnetwork)
	if subnetwork == nil || !subnetwork.of.Spec.MayUpdate() || subnetwork.of.Record.Source == fleet.GCP {
		return ""
	}
	subnetwork.read(gke.SecondaryRanges)
	return when(slices.ContainsFunc(subnetwork.copies, (*gke.Resource).SetsSecondaries),
		"GKE is to add a range for it to %s, whose provider will try to remove any that its secondaryIpRange lacks", subnetwork)
}

// findListAtOddsWithGKE goes by the live list where the author has none. The planner speaks of
// a range that leaves the live list, as it may keep that.
func findListAtOddsWithGKE(c *checker) string {
	if c.Existing == nil || !c.Existing.HasStatus() || !c.Spec.MayUpdate() {
		return ""
	}
	isAuthors := c.read(gke.SecondaryRanges).SetsSecondaries()
	if !isAuthors && !c.Existing.SetsSecondaries() {
		return ""
	}
	live, reported := c.Existing.SecondaryNames(gke.ForProvider), c.Existing.SecondaryNames(gke.AtProvider)
	var faults []string
	if unlisted := gkesExcept(reported, slices.Concat(live, c.Spec.SecondaryNames(gke.ForProvider), namesOf(c.Unlisted))); len(unlisted) > 0 {
		faults = append(faults, "lacks GKE's "+words.QuoteAll(unlisted)+", which the provider will try to remove")
	}
	if gone := gkesExcept(live, reported); len(gone) > 0 && !isAuthors && c.Existing.Has(gke.AtProvider, gke.NodeRange) {
		faults = append(faults, "still has GKE's "+words.QuoteAll(gone)+", which the provider will add back")
	}
	return when(len(faults) > 0, "%s %s", c.path(gke.SecondaryRanges), strings.Join(faults, ", and "))
}

// gkesExcept lists those of some names that are GKE's, but for the exceptions.
func gkesExcept(names, exceptions []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return gke.MadeFor(name) == "" || slices.Contains(exceptions, name) })
}

// changedRanges compares a running Subnetwork's list with its status. A range that was drawn or kept is never removed.
func changedRanges(c *checker) (added, removed []string) {
	listed := c.read(gke.SecondaryRanges).SecondaryNames(gke.ForProvider)
	if c.Existing == nil || len(listed) == 0 || !c.Spec.MayUpdate() {
		return nil, nil
	}
	reported := c.Existing.SecondaryNames(gke.AtProvider)
	added = slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return slices.Contains(reported, name) })
	return added, slices.DeleteFunc(reported, func(name string) bool {
		return slices.Contains(listed, name) || slices.Contains(c.Unlisted, gke.SecondarySlot(name)) || c.Existing.WasChosen(gke.SecondarySlot(name))
	})
}

func findPinInAutoModeSpace(c *checker) string {
	var pins []string
	for _, r := range c.read(gke.NodeRange, gke.SecondaryRanges).SpecRanges() {
		if r.Prefix.Overlaps(ipam.AutoMode) {
			pins = append(pins, fmt.Sprintf("%s.%s is %s", r.Section, c.Spec.SlotPath(r.Slot), r.Prefix))
		}
	}
	if len(pins) == 0 || !c.isWhole() || c.Ledger.HasNetworksName(c.Record) {
		return ""
	}
	network := c.target(gke.Network)
	return when(isKnownMode(network, true), "%s, in %s, where %s makes its own subnets, as it is auto-mode", words.List(pins, namesShown, " and "), ipam.AutoMode, network)
}

func findWrongProxySubnet(c *checker) string {
	if c.text(gke.Purpose) != proxyPurpose {
		return ""
	}
	var faults []string
	if !c.has(gke.ProxyRole) {
		faults = append(faults, c.path(gke.ProxyRole)+" isn't set")
	}
	if c.asks(gke.FlowLogs) {
		faults = append(faults, c.path(gke.FlowLogs)+" is set")
	}
	if size, described := c.sized(gke.NodeRange); size > smallestProxySubnet {
		faults = append(faults, described)
	}
	return when(len(faults) > 0, "its purpose is %s, but %s", proxyPurpose, strings.Join(faults, ", and "))
}

func findSecondProxySubnet(c *checker) string {
	if c.text(gke.Purpose) != proxyPurpose || c.text(gke.ProxyRole) != "ACTIVE" || c.awaitsFleet() {
		return ""
	}
	for other := range c.before(c.withTrait(proxyPurpose)) {
		if other.latest(gke.ProxyRole) == "ACTIVE" && other.region() == c.region() && c.region() != "" {
			return fmt.Sprintf("%s is the ACTIVE %s subnet of its network in %s already", other, proxyPurpose, words.Quote(c.region()))
		}
	}
	return ""
}
