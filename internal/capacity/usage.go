package capacity

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// nearlyFull is the share of a range past which its cluster is warned.
const nearlyFull = 0.8

// A Usage is how much is in use of one of a running cluster's pod ranges, or of one of its subnets.
type Usage struct {
	// Use is Pods or Nodes.
	Use gke.Use
	// Name is the secondary range's or the subnet's. Either that or the Prefix may be unknown.
	Name   string
	Prefix netip.Prefix
	// Used and Total count addresses, and are 0 without a Prefix. Share is from 0 to 1.
	Used, Total int64
	Share       float64
	// IsLowerBound says that more may be in use than the cluster tells of, as where others share the range.
	IsLowerBound bool

	// subnet is the name of the subnet that it is, or is in. subnetwork is that one's record, or nil.
	subnet     string
	subnetwork *fleet.Record
	// block is how many addresses each node takes, or 0 if they differ or GCP has given the share.
	block int64
	// isMeasured is false for a range that the cluster may use, and has no figure for.
	isMeasured bool
}

// Usages are those of one cluster.
type Usages struct {
	ranges []*Usage
	// isAutopilot says that GKE makes the node pools, and decides how much of a range each node takes.
	isAutopilot bool
}

// Measured lists those that there is a figure for.
func (all Usages) Measured() (measured []*Usage) {
	for _, u := range all.ranges {
		if u.isMeasured {
			measured = append(measured, u)
		}
	}
	return measured
}

// IsNearlyFull reports whether one of the ranges calls for a warning.
func (all Usages) IsNearlyFull(u *Usage) bool { return u.Share > nearlyFull && !all.isAutopilot }

// Warnings has the figures and the remedy for each range that is nearly full.
func (all Usages) Warnings() (warnings []string) {
	for _, u := range all.ranges {
		if all.IsNearlyFull(u) {
			warnings = append(warnings, fmt.Sprintf("its %s is nearly full: %s; %s", u.title(), u.Figures(), all.remedy(u)))
		}
	}
	return warnings
}

// remedy doesn't ask for another range where there is one. The warning stands even then, as GKE
// never moves a node pool, and one in a full range can neither grow nor add a node to upgrade.
func (all Usages) remedy(full *Usage) string {
	roomy := slices.IndexFunc(all.ranges, func(u *Usage) bool {
		return u.Use == full.Use && u.Share <= nearlyFull && (u.Name != "" || u.Prefix.IsValid())
	})
	switch {
	case roomy >= 0:
		return fmt.Sprintf("a node pool can't leave its range, so move nodes to a node pool in the %s, which has room", all.ranges[roomy].title())
	case full.Use == gke.Nodes:
		return "grow the subnet, or add a second subnet and a node pool in it"
	}
	return "add a pod range and a node pool in it"
}

func (u *Usage) title() string {
	title := "pod range"
	if u.Use == gke.Nodes {
		title = "subnet"
	}
	switch {
	case !u.Prefix.IsValid():
		return title + " " + words.Quote(u.Name)
	case u.Name == "":
		return title + " " + u.Prefix.String()
	}
	return fmt.Sprintf("%s %s (%s)", title, words.Quote(u.Name), u.Prefix)
}

// Figures says how much is in use, in nodes where each takes as much as the next.
func (u *Usage) Figures() string {
	var figures string
	switch percent := int(u.Share*100 + 0.5); {
	case u.Total == 0:
		figures = fmt.Sprintf("%d%% is in use", percent)
	case u.Use == gke.Pods && u.block > 0 && u.block <= u.Total:
		figures = fmt.Sprintf("%d of %d blocks of /%d are in use, one for each node (%d%%)", u.Used/u.block, u.Total/u.block, ipam.SizeFor(u.block), percent)
	default:
		figures = fmt.Sprintf("%d of %d addresses are in use (%d%%)", u.Used, u.Total, percent)
	}
	if u.IsLowerBound {
		return "at least " + figures + ", which is a lower bound, as the range may be shared"
	}
	return figures
}

// is goes by the CIDR, which is unique among a cluster's ranges, and else by the names.
func (u *Usage) is(other Usage) bool {
	if u.Prefix.IsValid() && other.Prefix.IsValid() {
		return u.Prefix == other.Prefix
	}
	return u.Use == other.Use && u.Name == other.Name && u.subnet == other.subnet
}

// add returns the cluster's entry for a range, and starts it if need be.
func (all *Usages) add(found Usage) *Usage {
	for _, u := range all.ranges {
		if u.is(found) {
			u.Name, u.subnetwork = cmp.Or(u.Name, found.Name), cmp.Or(u.subnetwork, found.subnetwork)
			if !u.Prefix.IsValid() {
				u.Prefix, u.Total = found.Prefix, found.Total
			}
			return u
		}
	}
	all.ranges = append(all.ranges, &found)
	return &found
}
