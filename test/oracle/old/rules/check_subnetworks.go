package rules

import (
	"fmt"
	"slices"
	"strings"

	"function-gke/internal/ipam"
	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

const (
	proxyPurpose        = "REGIONAL_MANAGED_PROXY"
	smallestProxySubnet = 26
)

var subnetworkChecks = []check{
	{
		Description: Description{
			Name: "gke-adds-range", Severity: Warns, IsForNew: true,
			Fault:    "A cluster or NodePool has GKE make a range on a Subnetwork that lists its secondary ranges, even if only late initialisation wrote the list",
			Evidence: "Source: a list is the whole truth to the provider. Reported with Terraform: magic-modules 13846",
		},
		roles:  []gke.Role{gke.Cluster, gke.NodePool},
		find:   findRangeForGKEToAdd,
		remedy: "list a range there and name it here, or give the Subnetwork no list and management policies without LateInitialize",
	},
	{
		Description: Description{
			Name: "unlisted-gke-range", Severity: Warns,
			Fault:    "A Subnetwork has a range that GKE made and its list of secondary ranges lacks, or a list from late initialisation has one that GKE has removed",
			Evidence: "Source, as for `gke-adds-range`. Seen with provider-upjet-gcp v3.0.0",
		},
		roles:  subnetworks,
		find:   findListAtOddsWithGKE,
		remedy: "list the ranges as the status has them, and give each new cluster a named range; or remove the list, and take LateInitialize out of the management policies",
	},
	{
		Description: Description{
			Name: "add-and-remove", Severity: Warns,
			Fault:    "One edit of a running Subnetwork adds a secondary range and removes another, as a rename does",
			Evidence: "Reported in 2020 and 2022: terraform-provider-google 2570",
		},
		roles: subnetworks,
		find: func(e *exam) string {
			added, removed := changedRanges(e)
			return when(len(added) > 0 && len(removed) > 0, "%s adds %s and removes %s, which GCP refuses in one request", e.path(gke.SecondaryRanges), quoted(added), quoted(removed))
		},
		remedy: "the removal is held back until GCP has the new range, so to use its addresses again, remove the old one first",
	},
	{
		Description: Description{
			Name: "auto-mode-space", Severity: Refuses, IsForNew: true,
			Fault:    "A Subnetwork overlaps 10.128.0.0/9, and its Network has `autoCreateSubnetworks: true`",
			Evidence: "Reported by many since 2018, often of proxy-only subnets",
		},
		roles:  subnetworks,
		find:   findPinInAutoModeSpace,
		remedy: "choose a range outside it, or leave the range to a pool",
	},
	{
		Description: Description{
			Name: "proxy-subnet", Severity: Refuses, IsOfAbsence: true,
			Fault:    "A proxy-only subnet has no `role`, has `logConfig`, or is smaller than a /26, whether it is pinned or drawn",
			Evidence: "Docs: proxy-only subnets. Reported: terraform-provider-google 13438",
		},
		roles:  subnetworks,
		find:   findWrongProxySubnet,
		remedy: "a proxy-only subnet needs role ACTIVE or BACKUP, no flow logs, and a /26 or larger",
	},
	{
		Description: Description{
			Name: "second-proxy-subnet", Severity: Refuses,
			Fault:    "A second proxy-only subnet is `ACTIVE` in one network and region",
			Evidence: "Docs: proxy-only subnets",
		},
		roles:  subnetworks,
		find:   findSecondProxySubnet,
		remedy: "share that one, or make this one the BACKUP",
	},
}

func findRangeForGKEToAdd(e *exam) string {
	cluster, adds := &e.facts, e.isOn(gke.CreatePodRange)
	if e.Desired.Kind.Role == gke.Cluster {
		services := ipam.SpaceOf(e.text(gke.ServicesRange))
		pin, isPin := ipam.ParseLoosely(services.Text)
		adds = !e.isRoutesBased() && !e.asks(gke.PodRangeName) || isPin && !ipam.IsSharedServices(pin)
	} else if adds {
		cluster = e.target(gke.Cluster)
	}
	if !adds || cluster == nil {
		return ""
	}
	subnetwork := cluster.target(gke.Subnetwork)
	if subnetwork == nil || !subnetwork.asked.Policies().Allow(gke.PolicyUpdate) || subnetwork.record.Source == fleet.GCP {
		return ""
	}
	subnetwork.read(gke.SecondaryRanges)
	return when(slices.ContainsFunc(subnetwork.copies, (*gke.Resource).SetsSecondaries),
		"GKE is to add a range for it to %s, whose provider will try to remove any that its secondaryIpRange lacks", subnetwork)
}

// findListAtOddsWithGKE goes by the live list where the author has none. The planner speaks of
// a range that leaves the live list, as it may keep that.
func findListAtOddsWithGKE(e *exam) string {
	if e.Live == nil || !e.Live.HasStatus() || !e.Desired.Policies().Allow(gke.PolicyUpdate) {
		return ""
	}
	isAuthors := e.read(gke.SecondaryRanges).SetsSecondaries()
	if !isAuthors && !e.Live.SetsSecondaries() {
		return ""
	}
	live, reported := e.Live.SecondaryNames(gke.ForProvider), e.Live.SecondaryNames(gke.AtProvider)
	var faults []string
	if unlisted := gkesExcept(reported, slices.Concat(live, e.Desired.SecondaryNames(gke.ForProvider))); len(unlisted) > 0 {
		faults = append(faults, "lacks GKE's "+quoted(unlisted)+", which the provider will try to remove")
	}
	if gone := gkesExcept(live, reported); len(gone) > 0 && !isAuthors && e.Live.Has(gke.AtProvider, gke.NodeRange) {
		faults = append(faults, "still has GKE's "+quoted(gone)+", which the provider will add back")
	}
	return when(len(faults) > 0, "%s %s", e.path(gke.SecondaryRanges), strings.Join(faults, ", and "))
}

// gkesExcept lists those of some names that are GKE's, but for the exceptions.
func gkesExcept(names, exceptions []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return gke.MadeFor(name) == "" || slices.Contains(exceptions, name) })
}

// changedRanges compares a running Subnetwork's list with its status. A range that was drawn is never removed.
func changedRanges(e *exam) (added, removed []string) {
	listed := e.read(gke.SecondaryRanges).SecondaryNames(gke.ForProvider)
	if e.Live == nil || len(listed) == 0 || !e.Desired.Policies().Allow(gke.PolicyUpdate) {
		return nil, nil
	}
	reported := e.Live.SecondaryNames(gke.AtProvider)
	added = slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return slices.Contains(reported, name) })
	return added, slices.DeleteFunc(reported, func(name string) bool {
		return slices.Contains(listed, name) || e.Live.WasChosen(e.Live.SlotPath(gke.Slot{Field: gke.SecondaryRanges, Name: name}))
	})
}

func findPinInAutoModeSpace(e *exam) string {
	var pins []string
	for _, r := range e.read(gke.NodeRange, gke.SecondaryRanges).Ranges() {
		if r.Prefix.Overlaps(ipam.AutoMode) && !r.IsReported() {
			pins = append(pins, fmt.Sprintf("%s.%s is %s", r.Section, e.Desired.SlotPath(r.Slot), r.Prefix))
		}
	}
	if len(pins) == 0 || !e.isWhole() {
		return ""
	}
	network := e.target(gke.Network)
	return when(isKnownMode(network, true), "%s, in %s, where %s makes its own subnets, as it is auto-mode", words.List(pins, namesShown, " and "), ipam.AutoMode, network)
}

func findWrongProxySubnet(e *exam) string {
	if e.text(gke.Purpose) != proxyPurpose {
		return ""
	}
	var faults []string
	if !e.has(gke.ProxyRole) {
		faults = append(faults, e.path(gke.ProxyRole)+" isn't set")
	}
	if e.asks(gke.FlowLogs) {
		faults = append(faults, e.path(gke.FlowLogs)+" is set")
	}
	if size, described := e.sized(gke.NodeRange); size > smallestProxySubnet {
		faults = append(faults, described)
	}
	return when(len(faults) > 0, "its purpose is %s, but %s", proxyPurpose, strings.Join(faults, ", and "))
}

func findSecondProxySubnet(e *exam) string {
	if e.text(gke.Purpose) != proxyPurpose || e.text(gke.ProxyRole) != "ACTIVE" || e.awaitsFleet() {
		return ""
	}
	for _, other := range e.others(proxyPurpose) {
		if other.latest(gke.ProxyRole) == "ACTIVE" && other.region() == e.region() && e.region() != "" {
			return fmt.Sprintf("%s is the ACTIVE %s subnet of its network in %s already", other, proxyPurpose, words.Quote(e.region()))
		}
	}
	return ""
}
