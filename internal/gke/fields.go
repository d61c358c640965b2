// Package gke has the table of kinds, and one typed view over all of them. Nothing else knows how a provider spells a field.
package gke

// A Field is what a value means, whatever a provider calls it.
type Field int

// The fields that this function reads or writes.
const (
	Project Field = iota + 1
	Location
	ID
	SelfLink

	NetworkName
	NetworkRef
	NetworkSelector
	SubnetworkName
	SubnetworkRef
	SubnetworkSelector
	ClusterName
	ClusterRef
	ClusterSelector
	PeerName
	PeerRef
	PeerSelector
	HubName

	PrivateCluster
	MasterRange
	PrivateNodes
	EndpointAddress
	EndpointSubnetwork
	EndpointSubnetworkRef
	EndpointSubnetworkSelector

	IPAllocationPolicy
	NetworkingMode
	UseIPAliases
	UseRoutes
	RoutesPodRange // The top-level field, which only a routes-based cluster reads.
	PodRange
	PodRangeName
	MorePodRangeNames
	CreatePodRange
	PoolNetwork
	EgressTier
	MorePodNetworks
	PoolSubnetwork // A node pool may use another subnetwork than its cluster.
	ServicesRange
	ServicesRangeName
	ReportedServicesRange
	NodeRange
	TPURange
	ReportedNodePools
	Zones

	InitialNodeCount
	NodeCount
	MinNodeCount
	TotalMinNodeCount
	MaxNodeCount
	TotalMaxNodeCount
	AutoscalingOn // Only the legacy provider has this switch.
	PodsPerNode
	NoOverprovision

	Autopilot
	ShieldedNodes
	IntranodeVisibility
	NetworkPolicy
	NetworkPolicyAddon
	DNSCacheAddon
	StatefulHAAddon
	RemoveDefaultNodePool
	MaxPodsPerNode
	NodeAutoprovisioning
	ResourceLimits
	BinaryAuthorization
	BinaryAuthorizationMode
	DefaultComputeClass
	AutoscalingProfile

	Description
	PrivateEndpoint
	IPEndpoints
	AuthorizedNetworks
	AuthorizedNetworksOn
	AuthorizedBlocks
	Datapath
	NetworkPolicyOn
	ReleaseChannel
	VerticalAutoscaling
	LoadBalancingOff
	HorizontalAutoscalingOff
	DiskDriver
	NodeConfig
	NodeVersion
	MasterVersion
	WorkloadIdentity
	AutoIPAM
	CreateSubnetwork
	MoreSubnetworks
	DNSScope
	ConfidentialNodes
	AlphaFeatures
	TPUsOn

	// NodeDefaults is for a Standard cluster's nodes, and AutoNodes for Autopilot's. Each has a setting for the kubelet's read-only port.
	NodeDefaults
	NodeDefaultsPort
	AutoNodes
	AutoNodesKubelet
	AutoNodesPort
	AutoNodesNetworkTags
	AutoNodesResourceTags
	AutoNodesLinux

	Autoscaling
	IgnoreNodeCount
	AutoUpgrade
	AutoRepair
	MetadataMode
	Scopes
	ServiceAccount
	Spot
	Preemptible
	NodeMetadata
	MachineType
	Accelerators
	LocalSSDs
	SecureBoot
	IntegrityMonitoring

	ProxyRole
	FlowLogs
	SecondaryRanges
	SendEmptyList
	ReservedInternalRange
	StackType
	AutoSubnetworks
	Address
	PrefixLength
	Purpose
	AllowRouteOverlap
	Destination

	InternalRangeCIDR
	AllowedOverlaps
	Usage
	Sharing
	MigrationSource
	MigrationSourceRef
	MigrationTarget

	IncludedExports
	ExcludedExports
	SpokeState

	// These are of a service that Google runs beside the network, such as Redis.
	ServiceRange
	ReportedServiceRange
	ReplicaRange
	ServiceAddresses
	ConnectMode
	Tier
)

// A Section is one of the places where a managed resource keeps its fields. Sections combine as a set.
type Section uint8

// The sections of a managed resource.
const (
	ForProvider Section = 1 << iota
	InitProvider
	AtProvider
)

// SpecSections are the sections that an author writes, the stronger one first.
var SpecSections = []Section{ForProvider, InitProvider}

var allSections = []Section{ForProvider, InitProvider, AtProvider}

func (s Section) keys() (outer, inner string) {
	switch s {
	case InitProvider:
		return "spec", "initProvider"
	case AtProvider:
		return "status", "atProvider"
	}
	return "spec", "forProvider"
}

func (s Section) String() string {
	outer, inner := s.keys()
	return outer + "." + inner
}

// A Type is the shape of a field's value.
type Type int

// The types of field.
const (
	Text Type = iota + 1
	Flag
	Number
	TextList
	Object     // An object in every version.
	Block      // An object, or a list of one object where the version has ListBlocks.
	ObjectList // A list in every version.
)

// A Spelling is how one kind spells a field.
type Spelling struct {
	// Path leads from a section to the value. All keys but the last are Blocks.
	Path []string
	// StatusPath replaces Path in AtProvider, if it is set.
	StatusPath []string
	// IsInList says that the path's first key is a list in every version. GCP takes only one entry there.
	IsInList bool
	Type     Type
	In       Section
}

// PathIn returns the field's path in a section, or nil if it isn't there.
func (s Spelling) PathIn(section Section) []string {
	switch {
	case s.In&section == 0:
		return nil
	case section == AtProvider && s.StatusPath != nil:
		return s.StatusPath
	}
	return s.Path
}

// The keys inside an entry of SecondaryRanges, and the path inside an entry of
// ReportedNodePools. Every provider that has the list spells them alike.
const (
	SecondaryNameKey     = "rangeName"
	SecondaryRangeKey    = "ipCidrRange"
	SecondaryInternalKey = "reservedInternalRange"

	NodePoolNameKey      = "name"
	NodePoolNetworkKey   = "networkConfig"
	NodePoolRangeKey     = "podIpv4CidrBlock"
	NodePoolRangeNameKey = "podRange"
	NodePoolSubnetKey    = "subnetwork"

	// These are in an entry of MoreSubnetworks and of MorePodNetworks, beside NodePoolSubnetKey.
	SubnetworkRangesKey = "podIpv4RangeNames"
	PodNetworkRangeKey  = "secondaryPodRange"

	// These are in an entry of AuthorizedBlocks, of ResourceLimits and of Accelerators.
	AuthorizedBlockKey  = "cidrBlock"
	LimitedResourceKey  = "resourceType"
	AcceleratorCountKey = "count"
)
