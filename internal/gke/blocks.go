package gke

import (
	"maps"
	"slices"
)

// A WholeBlock is a block that a provider takes for the whole truth. Once a spec has the block, each setting that it lacks goes back to its
// default in GCP. Without the block, the provider leaves them all alone.
type WholeBlock struct {
	Field Field
	// Choices are the fields for whose sake the function writes the block.
	Choices []Field
	// Settings are the fields that a provider resets. It keeps GCP's value for the others.
	Settings []Field
}

// The settings are those that Terraform's Google provider doesn't mark as computed.
var wholeBlocks = map[Role][]WholeBlock{
	Cluster: {
		{Field: IPAllocationPolicy, Choices: []Field{PodRange, ServicesRange}, Settings: []Field{StackType, MorePodRangeNames, MoreSubnetworks}},
		{Field: PrivateCluster, Choices: []Field{MasterRange}, Settings: []Field{PrivateNodes, PrivateEndpoint}},
		{Field: AuthorizedNetworks, Choices: []Field{AuthorizedNetworks}, Settings: []Field{AuthorizedBlocks}},
		{Field: AutoNodes, Choices: []Field{AutoNodesPort}, Settings: []Field{AutoNodesNetworkTags, AutoNodesResourceTags, AutoNodesLinux}},
		// This one is the function's even where the block around it is the author's, and so keeps the port from an import there too.
		{Field: AutoNodesKubelet, Choices: []Field{AutoNodesPort}},
	},
	NodePool: {
		{Field: PoolNetwork, Choices: []Field{PodRange, PrivateNodes}, Settings: []Field{CreatePodRange, EgressTier, MorePodNetworks}},
	},
}

var defaultTexts = map[Field]string{StackType: "IPV4", AutoscalingProfile: "BALANCED", EgressTier: "TIER_UNSPECIFIED"}

// HoldsPort reports whether the function writes the block only to move the kubelet's port there.
func (b WholeBlock) HoldsPort() bool { return slices.Contains(b.Choices, AutoNodesPort) }

// WholeBlocks lists the kind's.
func (k *Kind) WholeBlocks() []WholeBlock { return wholeBlocks[k.Role] }

// Reset lists the settings that a status shows, and that a spec with their block would reset.
func (r *Resource) Reset(settings []Field, spec *Resource) []Field {
	return slices.DeleteFunc(slices.Clone(settings), func(field Field) bool { return r.isDefault(AtProvider, field) || spec.SpecHas(field) })
}

// WouldReset reports whether a block of the resource's own spec lacks a setting that its status shows.
func (r *Resource) WouldReset(block WholeBlock) bool { return len(r.Reset(block.Settings, r)) > 0 }

func (r *Resource) isDefault(section Section, field Field) bool {
	value := r.get(section, field)
	return !hasNonZero(value) || value == defaultTexts[field]
}

// hasNonZero is false for a block with only empty texts and lists and flags that are off, which a provider reports, and doesn't copy into the spec.
func hasNonZero(value any) bool {
	switch value := value.(type) {
	case bool:
		return value
	case string:
		return value != ""
	case []any:
		return slices.ContainsFunc(value, hasNonZero)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(value)), hasNonZero)
	}
	return value != nil
}

// HasBlockOf reports whether the block that holds a field is there.
func (r *Resource) HasBlockOf(section Section, field Field) bool {
	object, _ := r.parent(section, field)
	return object != nil
}

// IsEmpty reports whether forProvider has a block with nothing in it.
func (r *Resource) IsEmpty(field Field) bool {
	return r.Has(ForProvider, field) && len(block(r.get(ForProvider, field))) == 0
}

// SpecFills reports whether a block of the spec has a value in it. A provider sends nothing for one that has none.
func (r *Resource) SpecFills(field Field) bool {
	for _, section := range SpecSections {
		for _, value := range block(r.get(section, field)) {
			if value != nil && value != "" {
				return true
			}
		}
	}
	return false
}

// SetsSecondaries reports whether a provider makes GCP's secondary ranges those of
// the spec. It takes an empty list for none, unless it is told to send that.
func (r *Resource) SetsSecondaries() bool {
	return len(r.SecondaryNames(ForProvider)) > 0 || r.SpecIsTrue(SendEmptyList)
}
