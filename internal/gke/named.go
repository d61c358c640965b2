package gke

// A NamedRange is a secondary range that a cluster or a NodePool uses.
type NamedRange struct {
	Name string
	// Subnetwork is empty for the one that the resource itself is in.
	Subnetwork string
}

// NamedRanges lists those that the spec or the status names. One may be there twice.
func (r *Resource) NamedRanges() []NamedRange {
	var named []NamedRange
	add := func(subnetwork string, names ...string) {
		for _, name := range names {
			if name != "" {
				named = append(named, NamedRange{Name: name, Subnetwork: subnetwork})
			}
		}
	}
	for _, section := range allSections {
		add("", r.Text(section, PodRangeName), r.Text(section, ServicesRangeName))
		add("", r.Texts(section, MorePodRangeNames)...)
		for _, entry := range objects(r.get(section, MoreSubnetworks)) {
			add(text(entry[NodePoolSubnetKey]), texts(entry[SubnetworkRangesKey])...)
		}
		for _, entry := range objects(r.get(section, MorePodNetworks)) {
			add(text(entry[NodePoolSubnetKey]), text(entry[PodNetworkRangeKey]))
		}
	}
	for _, pool := range objects(r.get(AtProvider, ReportedNodePools)) {
		config := block(pool[NodePoolNetworkKey])
		add(text(config[NodePoolSubnetKey]), text(config[NodePoolRangeNameKey]))
	}
	return named
}
