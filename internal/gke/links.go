package gke

import "cmp"

// A Link is how a spec points at another resource: by value, Ref or Selector.
type Link struct {
	Value    string
	Ref      *Ref
	Selector *Selector
	// Always says that the provider resolves it even though it has a value.
	Always bool
}

// A Ref names a Kubernetes object.
type Ref struct{ Namespace, Name string }

// A Selector picks a Kubernetes object by its labels or its controller.
type Selector struct {
	Namespace      string
	Labels         map[string]string
	SameController bool
}

// IsSet reports whether the spec points anywhere.
func (l Link) IsSet() bool { return l.Value != "" || l.IsReference() }

// IsReference reports whether the link has a Ref or a Selector.
func (l Link) IsReference() bool { return l.Ref != nil || l.Selector != nil }

var linkFields = map[Role]struct{ value, ref, selector Field }{
	Network:    {NetworkName, NetworkRef, NetworkSelector},
	Subnetwork: {SubnetworkName, SubnetworkRef, SubnetworkSelector},
	Cluster:    {ClusterName, ClusterRef, ClusterSelector},
}

// LinkTo returns the spec's link to its Network, Subnetwork or Cluster.
func (r *Resource) LinkTo(role Role) Link {
	if link := r.linkIn(ForProvider, role); link.IsSet() {
		return link
	}
	return r.linkIn(InitProvider, role)
}

func (r *Resource) linkIn(section Section, role Role) Link {
	fields := linkFields[role]
	link := Link{Value: r.Text(section, fields.value)}
	always := func(object map[string]any) bool { return text(child(object, "policy")["resolve"]) == "Always" }

	// A Ref wins over a Selector, unless that is resolved every time.
	ref, selector := block(r.get(section, fields.ref)), block(r.get(section, fields.selector))
	switch {
	case text(ref["name"]) != "" && !always(selector):
		link.Ref = &Ref{Namespace: text(ref["namespace"]), Name: text(ref["name"])}
		link.Always = always(ref)
	case selector != nil:
		link.Selector = &Selector{
			Namespace:      text(selector["namespace"]),
			Labels:         textMap(selector["matchLabels"]),
			SameController: selector["matchControllerRef"] == true,
		}
		link.Always = always(selector)
	}
	return link
}

// ProviderConfig identifies the provider config, which supplies the project
// where the resource names none.
func (r *Resource) ProviderConfig() string {
	spec := child(r.object, "spec")
	ref := child(spec, "providerConfigRef")
	name := cmp.Or(text(ref["name"]), "default")
	if old := text(child(spec, "providerRef")["name"]); old != "" {
		name = "Provider/" + old + "/" + name
	}
	if r.Kind.Family.Namespaced && text(ref["kind"]) == "ProviderConfig" {
		name = r.Namespace + "/" + name
	}
	return r.Kind.Family.Suffix + "/" + name
}
