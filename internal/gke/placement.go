package gke

import (
	"reflect"
	"strings"
)

// networkFields say, with the provider config, which network a resource goes in.
var networkFields = []Field{Project, NetworkName, NetworkRef, NetworkSelector, SubnetworkName, SubnetworkRef, SubnetworkSelector}

const providerConfigKey = "providerConfigRef"

// SpellsSameNetwork reports whether two specs say the same about their network.
func (r *Resource) SpellsSameNetwork(other *Resource) bool {
	return r.SpecText(Project) == other.SpecText(Project) &&
		r.ProviderConfig() == other.ProviderConfig() &&
		reflect.DeepEqual(r.LinkTo(Network), other.LinkTo(Network)) &&
		reflect.DeepEqual(r.LinkTo(Subnetwork), other.LinkTo(Subnetwork))
}

// AsApplied returns a copy with the network that the object will have once it is
// applied over the stored one. What a provider or a webhook has set, such as a
// tenant's provider config, outlives the write.
func (r *Resource) AsApplied(stored *Resource) *Resource {
	applied := r.Copy()
	for _, field := range networkFields {
		if !r.Has(ForProvider, field) && stored.IsSetByOthers(field) {
			applied.Repeat(stored, ForProvider, field)
		}
	}
	if child(r.object, "spec")[providerConfigKey] == nil && stored.setByOthers("spec", providerConfigKey) {
		applied.repeatProviderConfig(stored)
	}
	return applied
}

// RepeatNetwork undoes the author's edits to the network.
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
	if r.ProviderConfig() != live.ProviderConfig() {
		r.repeatProviderConfig(live)
	}
}

func (r *Resource) repeatProviderConfig(from *Resource) {
	spec := ensureChild(r.object, "spec")
	delete(spec, providerConfigKey)
	if config := child(from.object, "spec")[providerConfigKey]; config != nil {
		spec[providerConfigKey] = deepCopy(config)
	}
}

// IsSetByOthers reports whether a field of forProvider doesn't come from the Composition.
func (r *Resource) IsSetByOthers(field Field) bool {
	return r.setByOthers(append([]string{"spec", "forProvider"}, r.Kind.Fields[field].Path...)...)
}

// IsApplied reports whether the object has Crossplane's record of what it wrote.
// A file written for render doesn't, and nor does a resource of the fleet.
func (r *Resource) IsApplied() bool { return r.appliedFields() != nil }

// setByOthers goes by Crossplane's record. Without one, a provider may have set
// the field unless the resource is paused.
func (r *Resource) setByOthers(path ...string) bool {
	owned := r.appliedFields()
	if owned == nil {
		return r.State() == Bound
	}
	for _, key := range path {
		if owned = child(owned, "f:"+key); owned == nil {
			return true
		}
		if len(owned) == 0 {
			break // Owned whole, as a list is.
		}
	}
	return false
}

func (r *Resource) appliedFields() map[string]any {
	for _, entry := range objects(child(r.object, "metadata")["managedFields"]) {
		if strings.HasPrefix(text(entry["manager"]), "apiextensions.crossplane.io/composed") {
			return child(entry, "fieldsV1")
		}
	}
	return nil
}
