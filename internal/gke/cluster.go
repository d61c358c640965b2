package gke

// IsAutopilot reports whether the spec asks for an Autopilot cluster.
func (r *Resource) IsAutopilot() bool { return r.SpecIsTrue(Autopilot) }

// RunsAutopilot also goes by the status, as an import's spec may not say.
func (r *Resource) RunsAutopilot() bool { return r.IsAutopilot() || r.IsTrue(AtProvider, Autopilot) }

// IsVPCNative reports whether the spec makes a cluster VPC-native, so that GKE reads its pod range from the IP allocation policy.
func (r *Resource) IsVPCNative() bool {
	if r.IsAutopilot() {
		return true
	}
	return !r.asksForRoutes() && (r.SpecHas(IPAllocationPolicy) || r.SpecText(NetworkingMode) == "VPC_NATIVE")
}

// IsRoutesBased reports whether the spec makes a cluster routes-based. One that says nothing is neither this nor VPC-native yet.
func (r *Resource) IsRoutesBased() bool {
	return !r.IsVPCNative() && (r.asksForRoutes() || r.SpecHas(RoutesPodRange))
}

// IsKnownVPCNative reports whether anything says outright that a cluster is VPC-native. An IP allocation policy doesn't, as the legacy
// provider copies one into the spec of a routes-based cluster too.
func (r *Resource) IsKnownVPCNative() bool {
	if mode := r.KnownText(NetworkingMode); mode != "" {
		return mode == "VPC_NATIVE"
	}
	return r.IsAutopilot() || r.SpecIsTrue(UseIPAliases) || r.KnownText(PodRangeName) != "" || !r.Kind.Family.Legacy && r.IsVPCNative()
}

func (r *Resource) asksForRoutes() bool {
	return r.SpecText(NetworkingMode) == "ROUTES" ||
		r.SpecIsTrue(UseRoutes) ||
		r.SpecHas(UseIPAliases) && !r.SpecIsTrue(UseIPAliases)
}

// HasEndpointSubnetwork reports whether the control plane's address comes from a subnetwork, which rules out a master range.
func (r *Resource) HasEndpointSubnetwork() bool {
	return r.SpecHas(EndpointSubnetwork) || r.SpecHas(EndpointSubnetworkRef) || r.SpecHas(EndpointSubnetworkSelector)
}

// HasIPEndpointsOff reports whether the spec leaves a control plane only its DNS endpoint.
func (r *Resource) HasIPEndpointsOff() bool {
	return r.SpecHas(IPEndpoints) && !r.SpecIsTrue(IPEndpoints)
}

// HasAutoIPAM reports whether GKE adds subnets and pod ranges to a cluster as it grows. A provider leaves that alone if the spec doesn't say.
func (r *Resource) HasAutoIPAM() bool {
	if r.SpecHas(AutoIPAM) {
		return r.SpecIsTrue(AutoIPAM)
	}
	return r.IsTrue(AtProvider, AutoIPAM)
}

// HasOtherSubnets reports whether a cluster may put nodes in more subnets than the one that it names.
func (r *Resource) HasOtherSubnets() bool {
	return r.HasAutoIPAM() || r.SpecHas(MoreSubnetworks) || !r.isDefault(AtProvider, MoreSubnetworks)
}

// MorePodRanges names the additional pod ranges that a cluster is to have on its own subnet, or else those that it has.
func (r *Resource) MorePodRanges() []string {
	if r.SpecHas(MorePodRangeNames) {
		return r.SpecTexts(MorePodRangeNames)
	}
	return r.Texts(AtProvider, MorePodRangeNames)
}

// HeedsLimits reports whether the limits in a NodePool's autoscaling count. The legacy provider needs them switched on.
func (r *Resource) HeedsLimits() bool {
	return !r.Kind.Declares(ForProvider, AutoscalingOn) || r.SpecIsTrue(AutoscalingOn)
}

// IsAutoMode reports whether a Network makes its own subnets. Left unsaid, the upjet providers do, and the legacy one doesn't.
func (r *Resource) IsAutoMode() bool {
	for _, section := range []Section{AtProvider, ForProvider, InitProvider} {
		if r.Has(section, AutoSubnetworks) {
			return r.IsTrue(section, AutoSubnetworks)
		}
	}
	return !r.Kind.Family.Legacy
}
