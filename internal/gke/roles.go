package gke

import (
	"function-gke/internal/ipam"
)

// A Role is what a kind stands for in GCP.
type Role string

// The roles. Their rules say which are patched; the others are read.
const (
	Cluster           Role = "Cluster"
	Subnetwork        Role = "Subnetwork"
	Network           Role = "Network"
	NodePool          Role = "NodePool"
	GlobalAddress     Role = "GlobalAddress"
	InternalRange     Role = "InternalRange"
	NetworkPeering    Role = "NetworkPeering"
	Spoke             Role = "Spoke"
	RedisInstance     Role = "RedisInstance"
	FilestoreInstance Role = "FilestoreInstance"
	Connector         Role = "Connector"

	// Hub is only ever named, by a Spoke.
	Hub Role = "Hub"

	// Only GCP lists these routes. A PeerSubnet leads to a subnet of a peered network or of another spoke,
	// and a SubnetRoute to one of the network's own. A Route is static or learned.
	PeerSubnet  Role = "PeerSubnet"
	SubnetRoute Role = "SubnetRoute"
	Route       Role = "Route"
)

// A roleRow is all that sets a role apart, whichever provider spells it.
type roleRow struct {
	role Role
	// collection is what a path in GCP calls its resources.
	collection string
	// ranges has the field that GKE goes by first, where two have one use.
	ranges []RangeRule

	isNamedByParent, joinsNetworks, needsLink, isRoute bool
}

// roleRows has each role before those that use its ranges.
var roleRows = []roleRow{
	{role: Network, collection: "networks"},
	{role: NetworkPeering, isNamedByParent: true, joinsNetworks: true, needsLink: true},
	{role: Hub, collection: "hubs"},
	{role: Spoke, collection: "spokes", joinsNetworks: true, needsLink: true},
	{role: InternalRange, collection: "internalRanges", ranges: []RangeRule{{Field: InternalRangeCIDR, Use: Reserved}}},
	{role: GlobalAddress, collection: "addresses", ranges: []RangeRule{
		{Field: Address, Use: PrivateServices, Draw: IfPooled, Sizes: ipam.AddressSizes, Only: (*Resource).isForPeering},
	}},
	{role: Subnetwork, collection: "subnetworks", ranges: []RangeRule{
		{Field: NodeRange, Use: Nodes, Draw: Always, Sizes: ipam.SubnetSizes},
		{Field: SecondaryRanges, Use: Secondary, Draw: Always, Sizes: ipam.SubnetSizes},
		{Field: SecondaryRanges, Use: Pods, Draw: Always, Sizes: ipam.SecondaryPodSizes},
		{Field: SecondaryRanges, Use: Services, Draw: Always, Sizes: ipam.SecondaryServicesSizes},
	}},
	{role: Cluster, collection: "clusters", ranges: []RangeRule{
		{Field: MasterRange, Use: Master, Draw: IfPrivate, Sizes: ipam.MasterSizes},
		{Field: NodeRange, Use: Nodes, Sizes: ipam.SubnetSizes},
		{Field: PodRange, Use: Pods, Draw: IfPooled, Sizes: ipam.ClusterPodSizes, NamedBy: PodRangeName},
		{Field: RoutesPodRange, Use: Pods, Sizes: ipam.ClusterPodSizes, NamedBy: PodRangeName},
		{Field: ServicesRange, Use: Services, Draw: IfPooled, Sizes: ipam.ClusterServicesSizes, NamedBy: ServicesRangeName},
		{Field: ReportedServicesRange, Use: Services, NamedBy: ServicesRangeName},
		{Field: TPURange, Use: TPUs, Sizes: ipam.SubnetSizes},
	}},
	{role: NodePool, isNamedByParent: true, ranges: []RangeRule{
		{Field: PodRange, Use: Pods, Draw: IfPooled, Sizes: ipam.ClusterPodSizes, NamedBy: PodRangeName, Only: (*Resource).CreatesPodRange},
	}},
	{role: RedisInstance, collection: "instances", ranges: []RangeRule{
		{Field: ServiceRange, Use: Redis, MayBeName: true},
		{Field: ReportedServiceRange, Use: Redis},
		{Field: ReplicaRange, Use: RedisReplicas, MayBeName: true},
	}},
	{role: FilestoreInstance, collection: "instances", ranges: []RangeRule{
		{Field: ServiceRange, Use: Filestore, MayBeName: true},
		{Field: ServiceAddresses, Use: Filestore, read: (*Resource).blockOfFileShare},
	}},
	{role: Connector, collection: "connectors", ranges: []RangeRule{{Field: ServiceRange, Use: Serverless}}},
	{role: PeerSubnet, isRoute: true, ranges: []RangeRule{{Field: Destination, Use: Peered}}},
	{role: SubnetRoute, isRoute: true, ranges: []RangeRule{{Field: Destination, Use: Subnet}}},
	{role: Route, isRoute: true, isNamedByParent: true, ranges: []RangeRule{{Field: Destination, Use: Routed}}},
}

// roleOrders saves a search of the rows, as the ledger asks for each record and in each sort.
var roleOrders = func() map[Role]int {
	orders := map[Role]int{}
	for i, row := range roleRows {
		orders[row.role] = i
	}
	return orders
}()

// Order is lower for a role that makes a range than for those that use it.
func (r Role) Order() int { return roleOrders[r] }

func (r Role) row() *roleRow { return &roleRows[r.Order()] }

// Collection is what a path in GCP calls a role's resources.
func (r Role) Collection() string { return r.row().collection }

// HoldsRanges is false for the roles that only say where others' ranges count.
func (r Role) HoldsRanges() bool { return len(r.row().ranges) > 0 }

// IsNamedByParent is true for the roles whose names are unique only in a cluster, a network or a router.
func (r Role) IsNamedByParent() bool { return r.row().isNamedByParent }

// JoinsNetworks is true for the roles that make networks share an address space.
func (r Role) JoinsNetworks() bool { return r.row().joinsNetworks }

// IsRoute is true for the roles that lead to a range, and don't make it.
func (r Role) IsRoute() bool { return r.row().isRoute }

// IsInNoNetwork reports whether a resource names no network, and doesn't get the default one for that. A load balancer's address and a VPN's Spoke are such.
func (r *Resource) IsInNoNetwork() bool {
	isPublicAddress := r.Kind.Role == GlobalAddress && !r.SpecHas(PrefixLength)
	return (isPublicAddress || r.Kind.Role.row().needsLink) && !r.LinkTo(Network).IsSet() && !r.Has(AtProvider, NetworkName)
}
