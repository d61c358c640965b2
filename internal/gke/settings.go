package gke

// More columns of the table of kinds: the settings that only the checks read.

var upjetClusterSettings = map[Field]Spelling{
	Description:        spell("description", Text, everywhere),
	PrivateEndpoint:    spell("privateClusterConfig.enablePrivateEndpoint", Flag, everywhere),
	IPEndpoints:        spell("controlPlaneEndpointsConfig.ipEndpointsConfig.enabled", Flag, everywhere),
	AuthorizedNetworks: spell("masterAuthorizedNetworksConfig", Block, everywhere),
	AuthorizedBlocks:   spell("masterAuthorizedNetworksConfig.cidrBlocks", ObjectList, everywhere),
	Datapath:           spell("datapathProvider", Text, everywhere),
	NetworkPolicyOn:    spell("networkPolicy.enabled", Flag, inSpec),
	ReleaseChannel:     spell("releaseChannel.channel", Text, everywhere),
	NodeConfig:         spell("nodeConfig", Block, inSpec),
	MachineType:        spell("nodeConfig.machineType", Text, inSpec),
	Accelerators:       spell("nodeConfig.guestAccelerator", ObjectList, inSpec),
	NodeVersion:        spell("nodeVersion", Text, inSpec),
	MasterVersion:      spell("minMasterVersion", Text, inSpec),
	WorkloadIdentity:   spell("workloadIdentityConfig", Block, everywhere),
	StackType:          spell("ipAllocationPolicy.stackType", Text, everywhere),
	MoreSubnetworks:    spell("ipAllocationPolicy.additionalIpRangesConfig", ObjectList, everywhere),
	DNSScope:           spell("dnsConfig.clusterDnsScope", Text, everywhere),
	ConfidentialNodes:  spell("confidentialNodes.enabled", Flag, everywhere),
	AlphaFeatures:      spell("enableKubernetesAlpha", Flag, everywhere),
	TPUsOn:             spell("enableTpu", Flag, everywhere),
	// Older CRDs lack this one. It is only read.
	AutoIPAM: spell("ipAllocationPolicy.autoIpamConfig.enabled", Flag, everywhere),

	VerticalAutoscaling:      spell("verticalPodAutoscaling.enabled", Flag, inSpec),
	LoadBalancingOff:         spell("addonsConfig.httpLoadBalancing.disabled", Flag, inSpec),
	HorizontalAutoscalingOff: spell("addonsConfig.horizontalPodAutoscaling.disabled", Flag, inSpec),
	DiskDriver:               spell("addonsConfig.gcePersistentDiskCsiDriverConfig.enabled", Flag, inSpec),
}

var upjetPoolSettings = map[Field]Spelling{
	Autoscaling:     spell("autoscaling", Block, inSpec),
	IgnoreNodeCount: spell("ignoreNodeCountChanges", Flag, inSpec),
	AutoUpgrade:     spell("management.autoUpgrade", Flag, everywhere),
	AutoRepair:      spell("management.autoRepair", Flag, everywhere),
	MetadataMode:    spell("nodeConfig.workloadMetadataConfig.mode", Text, inSpec),

	Scopes:              spell("nodeConfig.oauthScopes", TextList, notInInit),
	ServiceAccount:      spell("nodeConfig.serviceAccount", Text, notInInit),
	Spot:                spell("nodeConfig.spot", Flag, notInInit),
	Preemptible:         spell("nodeConfig.preemptible", Flag, notInInit),
	NodeMetadata:        spell("nodeConfig.metadata", Object, notInInit),
	MachineType:         spell("nodeConfig.machineType", Text, everywhere),
	Accelerators:        spell("nodeConfig.guestAccelerator", ObjectList, everywhere),
	LocalSSDs:           spell("nodeConfig.localSsdCount", Number, notInInit),
	SecureBoot:          spell("nodeConfig.shieldedInstanceConfig.enableSecureBoot", Flag, notInInit),
	IntegrityMonitoring: spell("nodeConfig.shieldedInstanceConfig.enableIntegrityMonitoring", Flag, notInInit),
}

var upjetSubnetworkSettings = map[Field]Spelling{
	Description: spell("description", Text, everywhere),
	Purpose:     spell("purpose", Text, everywhere),
	ProxyRole:   spell("role", Text, everywhere),
	FlowLogs:    spell("logConfig", Block, inSpec),
}

var legacyGKEClusterSettings = map[Field]Spelling{
	PrivateEndpoint:      spell("privateClusterConfig.enablePrivateEndpoint", Flag, ForProvider),
	AuthorizedNetworks:   spell("masterAuthorizedNetworksConfig", Block, ForProvider),
	AuthorizedNetworksOn: spell("masterAuthorizedNetworksConfig.enabled", Flag, ForProvider),
	AuthorizedBlocks:     spell("masterAuthorizedNetworksConfig.cidrBlocks", ObjectList, ForProvider),
	WorkloadIdentity:     spell("workloadIdentityConfig", Block, ForProvider),
	CreateSubnetwork:     spell("ipAllocationPolicy.createSubnetwork", Flag, ForProvider),
	NodeAutoprovisioning: spell("autoscaling.enableNodeAutoprovisioning", Flag, ForProvider),
	ResourceLimits:       spell("autoscaling.resourceLimits", ObjectList, ForProvider),
}

var legacyClusterSettings = map[Field]Spelling{
	Datapath:        spell("networkConfig.datapathProvider", Text, ForProvider),
	NetworkPolicyOn: spell("networkPolicy.enabled", Flag, ForProvider),
	ReleaseChannel:  spell("releaseChannel.channel", Text, ForProvider),

	VerticalAutoscaling:      spell("verticalPodAutoscaling.enabled", Flag, ForProvider),
	LoadBalancingOff:         spell("addonsConfig.httpLoadBalancing.disabled", Flag, ForProvider),
	HorizontalAutoscalingOff: spell("addonsConfig.horizontalPodAutoscaling.disabled", Flag, ForProvider),
	DiskDriver:               spell("addonsConfig.gcePersistentDiskCsiDriverConfig.enabled", Flag, ForProvider),
}

var legacyPoolSettings = map[Field]Spelling{
	AutoUpgrade:  spell("management.autoUpgrade", Flag, ForProvider),
	AutoRepair:   spell("management.autoRepair", Flag, ForProvider),
	MetadataMode: spell("config.workloadMetadataConfig.mode", Text, ForProvider),
	MachineType:  spell("config.machineType", Text, ForProvider),
	Accelerators: spell("config.accelerators", ObjectList, ForProvider),
}
