package gke

import (
	"maps"
	"slices"
	"strings"
)

// The columns of the table of kinds: how each provider spells each field.

const (
	everywhere = ForProvider | InitProvider | AtProvider
	inSpec     = ForProvider | InitProvider
	notInInit  = ForProvider | AtProvider
)

var upjetCluster = merge(merge(upjetInNetwork, upjetClusterSettings), map[Field]Spelling{
	Location:           spell("location", Text, notInInit),
	SelfLink:           spell("selfLink", Text, AtProvider),
	SubnetworkName:     spell("subnetwork", Text, everywhere),
	SubnetworkRef:      spell("subnetworkRef", Object, inSpec),
	SubnetworkSelector: spell("subnetworkSelector", Object, inSpec),
	Zones:              spell("nodeLocations", TextList, everywhere),

	PrivateCluster:             spell("privateClusterConfig", Block, inSpec),
	MasterRange:                spell("privateClusterConfig.masterIpv4CidrBlock", Text, everywhere),
	EndpointAddress:            spell("privateClusterConfig.privateEndpoint", Text, AtProvider),
	PrivateNodes:               spell("privateClusterConfig.enablePrivateNodes", Flag, everywhere),
	EndpointSubnetwork:         spell("privateClusterConfig.privateEndpointSubnetwork", Text, everywhere),
	EndpointSubnetworkRef:      spell("privateClusterConfig.privateEndpointSubnetworkRef", Object, inSpec),
	EndpointSubnetworkSelector: spell("privateClusterConfig.privateEndpointSubnetworkSelector", Object, inSpec),

	NetworkingMode:        spell("networkingMode", Text, everywhere),
	RoutesPodRange:        spell("clusterIpv4Cidr", Text, everywhere),
	IPAllocationPolicy:    spell("ipAllocationPolicy", Block, inSpec),
	PodRange:              spell("ipAllocationPolicy.clusterIpv4CidrBlock", Text, everywhere),
	PodRangeName:          spell("ipAllocationPolicy.clusterSecondaryRangeName", Text, everywhere),
	MorePodRangeNames:     spell("ipAllocationPolicy.additionalPodRangesConfig.podRangeNames", TextList, everywhere),
	ServicesRange:         spell("ipAllocationPolicy.servicesIpv4CidrBlock", Text, everywhere),
	ServicesRangeName:     spell("ipAllocationPolicy.servicesSecondaryRangeName", Text, everywhere),
	ReportedServicesRange: spell("servicesIpv4Cidr", Text, AtProvider),
	TPURange:              spell("tpuIpv4CidrBlock", Text, AtProvider),
	ReportedNodePools:     spell("nodePool", ObjectList, AtProvider),

	InitialNodeCount: spell("initialNodeCount", Number, everywhere),
	PodsPerNode:      spell("defaultMaxPodsPerNode", Number, everywhere),
	NoOverprovision:  spell("ipAllocationPolicy.podCidrOverprovisionConfig.disabled", Flag, everywhere),

	Autopilot:               spell("enableAutopilot", Flag, everywhere),
	ShieldedNodes:           spell("enableShieldedNodes", Flag, inSpec),
	IntranodeVisibility:     spell("enableIntranodeVisibility", Flag, inSpec),
	NetworkPolicy:           spell("networkPolicy", Block, inSpec),
	NetworkPolicyAddon:      spell("addonsConfig.networkPolicyConfig", Block, inSpec),
	DNSCacheAddon:           spell("addonsConfig.dnsCacheConfig", Block, inSpec),
	StatefulHAAddon:         spell("addonsConfig.statefulHaConfig", Block, inSpec),
	RemoveDefaultNodePool:   spell("removeDefaultNodePool", Flag, inSpec),
	MaxPodsPerNode:          spell("defaultMaxPodsPerNode", Number, inSpec),
	NodeAutoprovisioning:    spell("clusterAutoscaling.enabled", Flag, inSpec),
	ResourceLimits:          spell("clusterAutoscaling.resourceLimits", ObjectList, everywhere),
	AutoscalingProfile:      spell("clusterAutoscaling.autoscalingProfile", Text, AtProvider),
	BinaryAuthorization:     spell("binaryAuthorization.enabled", Flag, inSpec),
	BinaryAuthorizationMode: spell("binaryAuthorization.evaluationMode", Text, inSpec),
	// Older CRDs lack this one, so it is written only once it has been observed.
	DefaultComputeClass: spell("clusterAutoscaling.defaultComputeClassEnabled", Flag, everywhere),
})

// The beta provider ships no Network or Subnetwork to refer to.
var betaCluster = without(upjetCluster,
	NetworkRef, NetworkSelector, SubnetworkRef, SubnetworkSelector, EndpointSubnetworkRef, EndpointSubnetworkSelector)

var upjetNodePool = merge(upjetPoolSettings, map[Field]Spelling{
	Project:         spell("project", Text, everywhere),
	Location:        spell("location", Text, notInInit),
	ClusterName:     spell("cluster", Text, notInInit),
	ClusterRef:      spell("clusterRef", Object, ForProvider),
	ClusterSelector: spell("clusterSelector", Object, ForProvider),
	PoolNetwork:     spell("networkConfig", Block, inSpec),
	PrivateNodes:    spell("networkConfig.enablePrivateNodes", Flag, everywhere),
	MorePodNetworks: spell("networkConfig.additionalPodNetworkConfigs", ObjectList, everywhere),
	EgressTier:      spell("networkConfig.networkPerformanceConfig.totalEgressBandwidthTier", Text, everywhere),
	PodRange:        spell("networkConfig.podIpv4CidrBlock", Text, everywhere),
	PodRangeName:    spell("networkConfig.podRange", Text, everywhere),
	CreatePodRange:  spell("networkConfig.createPodRange", Flag, everywhere),
	// Older CRDs lack this one. It is only read.
	PoolSubnetwork: spell("networkConfig.subnetwork", Text, notInInit),

	InitialNodeCount:  spell("initialNodeCount", Number, inSpec),
	NodeCount:         spell("nodeCount", Number, inSpec),
	MinNodeCount:      spell("autoscaling.minNodeCount", Number, inSpec),
	TotalMinNodeCount: spell("autoscaling.totalMinNodeCount", Number, inSpec),
	MaxNodeCount:      spell("autoscaling.maxNodeCount", Number, inSpec),
	TotalMaxNodeCount: spell("autoscaling.totalMaxNodeCount", Number, inSpec),
	Zones:             spell("nodeLocations", TextList, everywhere),
	PodsPerNode:       spell("maxPodsPerNode", Number, everywhere),
	NoOverprovision:   spell("networkConfig.podCidrOverprovisionConfig.disabled", Flag, everywhere),
})

var upjetSubnetwork = merge(merge(upjetInNetwork, upjetSubnetworkSettings), map[Field]Spelling{
	Location:              spell("region", Text, notInInit),
	SelfLink:              spell("selfLink", Text, AtProvider),
	NodeRange:             spell("ipCidrRange", Text, everywhere),
	SecondaryRanges:       spell("secondaryIpRange", ObjectList, everywhere),
	SendEmptyList:         spell("sendSecondaryIpRangeIfEmpty", Flag, inSpec),
	ReservedInternalRange: spell("reservedInternalRange", Text, everywhere),
	StackType:             spell("stackType", Text, inSpec),
	// Older CRDs lack this one. It is only read.
	AllowRouteOverlap: spell("allowSubnetCidrRoutesOverlap", Flag, inSpec),
})

var upjetNetwork = map[Field]Spelling{
	Project:         spell("project", Text, everywhere),
	ID:              spell("id", Text, AtProvider),
	SelfLink:        spell("selfLink", Text, AtProvider),
	AutoSubnetworks: spell("autoCreateSubnetworks", Flag, everywhere),
}

var upjetPeering = map[Field]Spelling{
	NetworkName:     spell("network", Text, notInInit),
	NetworkRef:      spell("networkRef", Object, ForProvider),
	NetworkSelector: spell("networkSelector", Object, ForProvider),
	PeerName:        spell("peerNetwork", Text, everywhere),
	PeerRef:         spell("peerNetworkRef", Object, inSpec),
	PeerSelector:    spell("peerNetworkSelector", Object, inSpec),
}

var upjetGlobalAddress = merge(upjetInNetwork, map[Field]Spelling{
	Address:      spell("address", Text, everywhere),
	PrefixLength: spell("prefixLength", Number, everywhere),
	Purpose:      spell("purpose", Text, inSpec),
})

var upjetInternalRange = merge(upjetInNetwork, map[Field]Spelling{
	InternalRangeCIDR:  spell("ipCidrRange", Text, everywhere),
	AllowedOverlaps:    spell("overlaps", TextList, everywhere),
	Usage:              spell("usage", Text, everywhere),
	Sharing:            spell("peering", Text, everywhere),
	MigrationSource:    spell("migration.source", Text, everywhere),
	MigrationSourceRef: spell("migration.sourceRef.name", Text, inSpec),
	MigrationTarget:    spell("migration.target", Text, everywhere),
})

var upjetSpoke = map[Field]Spelling{
	Project:         spell("project", Text, everywhere),
	ID:              spell("id", Text, AtProvider),
	NetworkName:     spell("linkedVpcNetwork.uri", Text, everywhere),
	NetworkRef:      spell("linkedVpcNetwork.uriRef", Object, inSpec),
	NetworkSelector: spell("linkedVpcNetwork.uriSelector", Object, inSpec),
	IncludedExports: spell("linkedVpcNetwork.includeExportRanges", TextList, everywhere),
	ExcludedExports: spell("linkedVpcNetwork.excludeExportRanges", TextList, everywhere),
	SpokeState:      spell("state", Text, AtProvider),
	HubName:         spell("hub", Text, everywhere),
}

var upjetRedis = map[Field]Spelling{
	Project:         spell("project", Text, everywhere),
	Location:        spell("region", Text, notInInit),
	ID:              spell("id", Text, AtProvider),
	NetworkName:     spell("authorizedNetwork", Text, everywhere),
	NetworkRef:      spell("authorizedNetworkRef", Object, inSpec),
	NetworkSelector: spell("authorizedNetworkSelector", Object, inSpec),
	ConnectMode:     spell("connectMode", Text, everywhere),
	ServiceRange:    spell("reservedIpRange", Text, everywhere),
	ReplicaRange:    spell("secondaryIpRange", Text, everywhere),
	// Older CRDs lack this one.
	ReportedServiceRange: spell("effectiveReservedIpRange", Text, AtProvider),
}

var upjetFilestore = map[Field]Spelling{
	Project:          spell("project", Text, everywhere),
	Location:         spell("location", Text, notInInit),
	ID:               spell("id", Text, AtProvider),
	Tier:             spell("tier", Text, everywhere),
	NetworkName:      spell("networks[].network", Text, everywhere),
	ConnectMode:      spell("networks[].connectMode", Text, everywhere),
	ServiceRange:     spell("networks[].reservedIpRange", Text, everywhere),
	ServiceAddresses: spell("networks[].ipAddresses", TextList, AtProvider),
}

var upjetConnector = merge(upjetInNetwork, map[Field]Spelling{
	Location:           spell("region", Text, notInInit),
	ServiceRange:       spell("ipCidrRange", Text, everywhere),
	SubnetworkName:     spell("subnet.name", Text, everywhere),
	SubnetworkRef:      spell("subnet.nameRef", Object, inSpec),
	SubnetworkSelector: spell("subnet.nameSelector", Object, inSpec),
})

var upjetInNetwork = map[Field]Spelling{
	Project:         spell("project", Text, everywhere),
	ID:              spell("id", Text, AtProvider),
	NetworkName:     spell("network", Text, everywhere),
	NetworkRef:      spell("networkRef", Object, inSpec),
	NetworkSelector: spell("networkSelector", Object, inSpec),
}

var legacyGKECluster = merge(merge(legacyInNetwork, legacyGKEClusterSettings), map[Field]Spelling{
	Location:           spell("location", Text, ForProvider),
	NetworkName:        {Path: []string{"network"}, StatusPath: []string{"networkConfig", "network"}, Type: Text, In: notInInit},
	SubnetworkName:     {Path: []string{"subnetwork"}, StatusPath: []string{"networkConfig", "subnetwork"}, Type: Text, In: notInInit},
	SubnetworkRef:      spell("subnetworkRef", Object, ForProvider),
	SubnetworkSelector: spell("subnetworkSelector", Object, ForProvider),
	Zones:              spell("locations", TextList, ForProvider),
	PodsPerNode:        spell("defaultMaxPodsConstraint.maxPodsPerNode", Number, ForProvider),

	PrivateCluster: spell("privateClusterConfig", Block, ForProvider),
	MasterRange:    spell("privateClusterConfig.masterIpv4CidrBlock", Text, ForProvider),
	PrivateNodes:   spell("privateClusterConfig.enablePrivateNodes", Flag, ForProvider),

	RoutesPodRange:        spell("clusterIpv4Cidr", Text, ForProvider),
	IPAllocationPolicy:    spell("ipAllocationPolicy", Block, ForProvider),
	UseIPAliases:          spell("ipAllocationPolicy.useIpAliases", Flag, ForProvider),
	PodRange:              spell("ipAllocationPolicy.clusterIpv4CidrBlock", Text, ForProvider),
	PodRangeName:          spell("ipAllocationPolicy.clusterSecondaryRangeName", Text, ForProvider),
	ServicesRange:         spell("ipAllocationPolicy.servicesIpv4CidrBlock", Text, ForProvider),
	ServicesRangeName:     spell("ipAllocationPolicy.servicesSecondaryRangeName", Text, ForProvider),
	ReportedServicesRange: spell("servicesIpv4Cidr", Text, AtProvider),
	NodeRange:             spell("ipAllocationPolicy.nodeIpv4CidrBlock", Text, ForProvider),
	TPURange:              {Path: []string{"ipAllocationPolicy", "tpuIpv4CidrBlock"}, StatusPath: []string{"tpuIpv4CidrBlock"}, Type: Text, In: notInInit},
})

// The legacy Cluster has binaryAuthorization.enabled but no evaluation mode to
// turn it into. It is left out, as dropping it would weaken security.
var legacyCluster = merge(merge(legacyGKECluster, legacyClusterSettings), map[Field]Spelling{
	UseRoutes:           spell("ipAllocationPolicy.useRoutes", Flag, ForProvider),
	Autopilot:           spell("autopilot.enabled", Flag, ForProvider),
	IntranodeVisibility: spell("networkConfig.enableIntraNodeVisibility", Flag, ForProvider),
	NetworkPolicy:       spell("networkPolicy", Block, ForProvider),
	NetworkPolicyAddon:  spell("addonsConfig.networkPolicyConfig", Block, ForProvider),
	DNSCacheAddon:       spell("addonsConfig.dnsCacheConfig", Block, ForProvider),
	MaxPodsPerNode:      spell("defaultMaxPodsConstraint", Block, ForProvider),
})

var legacyNodePool = merge(legacyPoolSettings, map[Field]Spelling{
	ClusterName:     spell("cluster", Text, ForProvider),
	ClusterRef:      spell("clusterRef", Object, ForProvider),
	ClusterSelector: spell("clusterSelector", Object, ForProvider),

	InitialNodeCount: spell("initialNodeCount", Number, ForProvider),
	MinNodeCount:     spell("autoscaling.minNodeCount", Number, ForProvider),
	MaxNodeCount:     spell("autoscaling.maxNodeCount", Number, ForProvider),
	AutoscalingOn:    spell("autoscaling.enabled", Flag, ForProvider),
	Zones:            spell("locations", TextList, ForProvider),
	PodsPerNode:      spell("maxPodsConstraint.maxPodsPerNode", Number, ForProvider),
})

var legacySubnetwork = merge(legacyInNetwork, map[Field]Spelling{
	Location:        spell("region", Text, ForProvider),
	NodeRange:       spell("ipCidrRange", Text, ForProvider),
	SecondaryRanges: spell("secondaryIpRanges", ObjectList, ForProvider),
})

var legacyNetwork = map[Field]Spelling{
	SelfLink:        spell("selfLink", Text, AtProvider),
	AutoSubnetworks: spell("autoCreateSubnetworks", Flag, ForProvider),
}

var legacyGlobalAddress = merge(legacyInNetwork, map[Field]Spelling{
	Address:      spell("address", Text, ForProvider),
	PrefixLength: spell("prefixLength", Number, ForProvider),
	Purpose:      spell("purpose", Text, ForProvider),
})

var legacyInNetwork = map[Field]Spelling{
	SelfLink:        spell("selfLink", Text, AtProvider),
	NetworkName:     spell("network", Text, ForProvider),
	NetworkRef:      spell("networkRef", Object, ForProvider),
	NetworkSelector: spell("networkSelector", Object, ForProvider),
}

var listedRoute = map[Field]Spelling{
	Project:     spell("project", Text, notInInit),
	NetworkName: spell("network", Text, notInInit),
	Destination: spell("destRange", Text, AtProvider),
}

func spell(path string, valueType Type, in Section) Spelling {
	keys := strings.Split(path, ".")
	first, isInList := strings.CutSuffix(keys[0], "[]")
	keys[0] = first
	return Spelling{Path: keys, IsInList: isInList, Type: valueType, In: in}
}

func merge(base, more map[Field]Spelling) map[Field]Spelling {
	fields := maps.Clone(base)
	maps.Copy(fields, more)
	return fields
}

func without(base map[Field]Spelling, absent ...Field) map[Field]Spelling {
	fields := maps.Clone(base)
	maps.DeleteFunc(fields, func(field Field, _ Spelling) bool { return slices.Contains(absent, field) })
	return fields
}
