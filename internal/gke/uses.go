package gke

import "function-gke/internal/ipam"

// A Use is what a range is for. The first four are also the pools' names.
type Use string

// The uses.
const (
	Master    Use = "master"
	Nodes     Use = "nodes"
	Pods      Use = "pods"
	Services  Use = "services"
	TPUs      Use = "tpu"
	Secondary Use = "secondary"
	Reserved  Use = "reserved"
)

// PoolUses are the uses that may have a pool.
var PoolUses = []Use{Master, Nodes, Pods, Services}

// A Draw says when a slot that the author left open draws from its use's pool.
type Draw int

// The draws.
const (
	Never Draw = iota
	// IfPrivate is for a range that only a private control plane needs.
	IfPrivate
	// IfPooled is for a range that GKE chooses where there is no pool.
	IfPooled
	// Always is for a range that GCP won't choose.
	Always
)

// A RangeRule says how a field's range is treated, when it has a certain use.
type RangeRule struct {
	Field Field
	Use   Use
	Draw  Draw
	// Sizes are those that GCP accepts.
	Sizes ipam.Sizes
	// NamedBy is the field that names the secondary range behind it, if any.
	NamedBy Field
}

// Where two fields have one use, the first is the one that GKE goes by.
var rangeRules = map[Role][]RangeRule{
	Cluster: {
		{Field: MasterRange, Use: Master, Draw: IfPrivate, Sizes: ipam.MasterSizes},
		{Field: NodeRange, Use: Nodes, Sizes: ipam.SubnetSizes},
		{Field: PodRange, Use: Pods, Draw: IfPooled, Sizes: ipam.ClusterPodSizes, NamedBy: PodRangeName},
		{Field: RoutesPodRange, Use: Pods, Sizes: ipam.ClusterPodSizes, NamedBy: PodRangeName},
		{Field: ServicesRange, Use: Services, Draw: IfPooled, Sizes: ipam.ClusterServicesSizes, NamedBy: ServicesRangeName},
		{Field: ReportedServicesRange, Use: Services, NamedBy: ServicesRangeName},
		{Field: TPURange, Use: TPUs, Sizes: ipam.SubnetSizes},
	},
	Subnetwork: {
		{Field: NodeRange, Use: Nodes, Draw: Always, Sizes: ipam.SubnetSizes},
		{Field: SecondaryRanges, Use: Secondary, Draw: Always, Sizes: ipam.SubnetSizes},
		{Field: SecondaryRanges, Use: Pods, Draw: Always, Sizes: ipam.SecondaryPodSizes},
		{Field: SecondaryRanges, Use: Services, Draw: Always, Sizes: ipam.SecondaryServicesSizes},
	},
	NodePool:      {{Field: PodRange, Use: Pods, NamedBy: PodRangeName}},
	InternalRange: {{Field: InternalRangeCIDR, Use: Reserved}},
}

// RuleFor returns a slot's rule. Only a secondary range has one for each of
// several uses. Any other use gives the slot's first.
func (k *Kind) RuleFor(slot Slot, use Use) RangeRule {
	var found RangeRule
	for _, rule := range k.Ranges {
		if rule.Field == slot.Field && (found.Field == 0 || rule.Use == use) {
			found = rule
		}
	}
	return found
}

// IsSharedServices reports whether a range is a cluster's part of the services
// range that GKE gives to all. It takes nothing from the network.
func (r Range) IsSharedServices() bool {
	return r.Use == Services && !r.Slot.IsSecondary() && ipam.IsSharedServices(r.Prefix)
}
