package capacity

import (
	"fmt"
	"math"
	"net/netip"

	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// A Usage is how much is in use of one of a running cluster's pod ranges, or of one of its subnets.
type Usage struct {
	// Use is Pods or Nodes.
	Use gke.Use
	// Name is the secondary range's or the subnet's. It may be unknown, and so may the Prefix.
	Name   string
	Prefix netip.Prefix
	// Share is from 0 to 1.
	Share float64
	// IsLowerBound says that more may be in use than the cluster tells of, as where others share the range, or a count is rounded down.
	IsLowerBound bool
	// IsNearlyFull says that it calls for a warning.
	IsNearlyFull bool

	// used and total count addresses. used is 0 if GCP has given the share.
	used, total int64
	// block is how many addresses each node takes, or 0 if they differ.
	block int64
	// isRoutesBased is for a pod range, whose cluster then can't have another.
	isRoutesBased bool
}

// Figures says how much is in use, in blocks where each node takes as much as the next.
func (u Usage) Figures() string {
	percent := int(math.Round(u.Share * 100))
	figures := fmt.Sprintf("%d%% is in use", percent)
	if u.Use == gke.Pods && u.block > 0 {
		figures = fmt.Sprintf("nodes take %d of its %d blocks of /%d (%d%%)", u.used/u.block, u.total/u.block, ipam.SizeFor(u.block), percent)
	} else if u.used > 0 {
		figures = fmt.Sprintf("nodes take %d of its %d addresses (%d%%)", u.used, u.total, percent)
	}
	if u.IsLowerBound {
		return figures + ", which is a lower bound"
	}
	return figures
}

// Warning has the figures and the remedy, for a range that is nearly full.
func (u Usage) Warning() string {
	// GKE never moves a node pool, so more addresses help only a new one.
	title, remedy := "pod range", "add a pod range, and move nodes to a new node pool in it"
	if u.Use == gke.Nodes {
		title, remedy = "subnet", "grow the subnet, or add a second one and move nodes to a new node pool in it"
	} else if u.isRoutesBased {
		remedy = "a routes-based cluster can't have another, so use fewer nodes, or move to a VPC-native cluster"
	}
	if u.Name != "" {
		title += " " + words.Quote(u.Name)
	}
	if u.Prefix.IsValid() {
		title += " " + u.Prefix.String()
	}
	return fmt.Sprintf("its %s is nearly full: %s; %s", title, u.Figures(), remedy)
}
