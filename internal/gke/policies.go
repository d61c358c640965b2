package gke

import "slices"

// Policies are management policies: what a provider may do with a resource.
type Policies []string

// The policies that this function tells apart.
const (
	PolicyAll    = "*"
	PolicyCreate = "Create"
	PolicyUpdate = "Update"
	PolicyDelete = "Delete"
)

const policiesKey = "managementPolicies"

// Allow reports whether the policies include an action.
func (p Policies) Allow(action string) bool {
	return slices.Contains(p, PolicyAll) || slices.Contains(p, action)
}

// WithoutUpdate returns policies that differ only in forbidding updates. The
// deletion policy Orphan counts only beside "*", so there Delete goes too.
func (p Policies) WithoutUpdate(isOrphan bool) Policies {
	switch {
	case !slices.Contains(p, PolicyAll):
		return slices.DeleteFunc(slices.Clone(p), func(action string) bool { return action == PolicyUpdate })
	case isOrphan:
		return Policies{"Observe", PolicyCreate, "LateInitialize"}
	}
	return Policies{"Observe", PolicyCreate, PolicyDelete, "LateInitialize"}
}

// Policies returns the management policies, which are "*" if the spec has none.
func (r *Resource) Policies() Policies {
	if list, isSet := child(r.object, "spec")[policiesKey].([]any); isSet {
		return texts(list)
	}
	return Policies{PolicyAll}
}

// ListsPolicies reports whether the spec has management policies of its own.
func (r *Resource) ListsPolicies() bool { return child(r.object, "spec")[policiesKey] != nil }

// MayUpdate reports whether a provider may change the resource in GCP.
func (r *Resource) MayUpdate() bool { return r.Policies().Allow(PolicyUpdate) }

// ForbidsUpdate reports whether a provider observes the resource and may not update it. An empty list of policies is a pause.
func (r *Resource) ForbidsUpdate() bool { return len(r.Policies()) > 0 && !r.MayUpdate() }

// SetPolicies writes the management policies.
func (r *Resource) SetPolicies(policies Policies) {
	ensureChild(r.object, "spec")[policiesKey] = untypedList(policies)
}

// HasOthersPolicies reports whether the policies are known not to come from the Composition.
func (r *Resource) HasOthersPolicies() bool {
	return r.IsApplied() && r.setByOthers("spec", policiesKey)
}

// MayCreate reports whether a provider may come to create the resource. An empty list of policies only pauses it.
func (r *Resource) MayCreate() bool {
	policies := r.Policies()
	return len(policies) == 0 || policies.Allow(PolicyCreate)
}

// DeletionPolicy returns the spec's, or "".
func (r *Resource) DeletionPolicy() string { return text(child(r.object, "spec")["deletionPolicy"]) }

// Orphan is the deletion policy that leaves a resource in GCP.
const Orphan = "Orphan"

// OutlivesObject reports whether GCP keeps the resource once its object is deleted.
func (r *Resource) OutlivesObject() bool {
	policies := r.Policies()
	return !slices.Contains(policies, PolicyDelete) && (r.DeletionPolicy() == Orphan || !policies.Allow(PolicyDelete))
}

// HasRejectedPolicies reports whether the provider says that it won't take the policies.
func (r *Resource) HasRejectedPolicies() bool { return r.hasFailed("spec." + policiesKey) }
