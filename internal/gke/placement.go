package gke

import (
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
)

// networkFields say, with the provider config, which network a resource goes in.
var networkFields = []Field{Project, NetworkName, NetworkRef, NetworkSelector, SubnetworkName, SubnetworkRef, SubnetworkSelector, ClusterName, ClusterRef, ClusterSelector}

const providerConfigKey = "providerConfigRef"

// SpellsSameNetwork reports whether two specs say the same about their network, but for their provider configs.
func (r *Resource) SpellsSameNetwork(other *Resource) bool {
	sameLink := func(role Role) bool {
		mine, theirs := r.LinkTo(role), other.LinkTo(role)
		mine.IsOptional = theirs.IsOptional // It doesn't change where the link leads.
		return reflect.DeepEqual(mine, theirs)
	}
	return r.SpecText(Project) == other.SpecText(Project) && sameLink(Network) && sameLink(Subnetwork) && sameLink(Cluster)
}

// SpellsSamePlace goes by the provider config and the location too.
func (r *Resource) SpellsSamePlace(other *Resource) bool {
	return r.SpellsSameNetwork(other) && r.ProviderConfig() == other.ProviderConfig() && r.SpecText(Location) == other.SpecText(Location)
}

// ClusterLocation returns a cluster's location, or that of a NodePool's cluster. It returns "" if only the target of a reference can tell.
func (r *Resource) ClusterLocation() string {
	named, _ := ParseName(Cluster, r.SpecText(ClusterName))
	if named.Location != "" || r.SpecHas(ClusterRef) || r.SpecHas(ClusterSelector) {
		return named.Location
	}
	return r.SpecText(Location) // The provider looks for a bare name there.
}

// AsApplied returns a copy with the network that the object will have once it is applied over the live one. What a provider or a webhook has
// set, such as a tenant's provider config, outlives the write.
func (r *Resource) AsApplied(live *Resource) *Resource {
	applied := r.Copy()
	for _, field := range networkFields {
		if !r.Has(ForProvider, field) && live.IsSetByOthers(field) {
			applied.Repeat(live, ForProvider, field)
		}
	}
	if child(r.object, "spec")[providerConfigKey] == nil && live.setByOthers("spec", providerConfigKey) {
		ensureChild(applied.object, "spec")[providerConfigKey] = runtime.DeepCopyJSONValue(child(live.object, "spec")[providerConfigKey])
	}
	return applied
}

// RepeatNetwork undoes the author's edits to the project, network, subnetwork and cluster.
func (r *Resource) RepeatNetwork(live *Resource) {
	for _, field := range networkFields {
		for _, section := range SpecSections {
			edited := r.Has(section, field)
			r.Unset(section, field)
			// Taking over what the provider resolved would look like an edit later.
			if edited || section == InitProvider || !live.IsApplied() || !live.IsSetByOthers(field) {
				r.Repeat(live, section, field)
			}
		}
	}
}
