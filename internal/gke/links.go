package gke

import (
	"cmp"
	"maps"
)

// A Link is how a spec points at another resource: by value, Ref or Selector.
type Link struct {
	Value string
	// Ref is the name of a Kubernetes object. A selector picks one by its Labels, or
	// by having the SameController. Either may give a Namespace.
	Ref, Namespace             string
	IsSelector, SameController bool
	Labels                     map[string]string
	// Always says that the provider resolves it even though it has a value.
	Always bool
	// IsOptional says that the provider goes on if it leads nowhere.
	IsOptional bool
}

// IsSet reports whether the spec points anywhere.
func (l Link) IsSet() bool { return l.Value != "" || l.IsReference() }

// IsReference reports whether the link has a Ref or a Selector.
func (l Link) IsReference() bool { return l.Ref != "" || l.IsSelector }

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
	optional := func(object map[string]any) bool { return text(child(object, "policy")["resolution"]) == "Optional" }

	// A Ref wins over a Selector, unless that is resolved every time.
	ref, selector := block(r.get(section, fields.ref)), block(r.get(section, fields.selector))
	switch {
	case text(ref["name"]) != "" && !always(selector):
		link.Ref, link.Namespace, link.Always = text(ref["name"]), text(ref["namespace"]), always(ref)
		link.IsOptional = optional(ref)
	case selector != nil:
		link.IsSelector, link.Namespace, link.Always = true, text(selector["namespace"]), always(selector)
		link.Labels, link.SameController, link.IsOptional = textMap(selector["matchLabels"]), selector["matchControllerRef"] == true, optional(selector)
	}
	return link
}

// FarEnd returns a view of a NetworkPeering whose network is its peer network.
func (r *Resource) FarEnd() *Resource {
	kind := *r.Kind
	kind.Fields = maps.Clone(kind.Fields)
	kind.Fields[NetworkName], kind.Fields[NetworkRef], kind.Fields[NetworkSelector] = kind.Fields[PeerName], kind.Fields[PeerRef], kind.Fields[PeerSelector]
	far := *r
	far.Kind = &kind
	return &far
}

// InSubnetwork returns a view of a cluster that says only where it is, and whose link leads to a subnet of some name or path.
func (r *Resource) InSubnetwork(spelled string) *Resource {
	view := *r
	view.object = map[string]any{}
	view.Set(ForProvider, Location, r.KnownText(Location))
	view.Set(ForProvider, SubnetworkName, spelled)
	return &view
}

// ProviderConfig identifies the provider config, which supplies the project where the resource names none.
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

// A NamedRange is a secondary range that a cluster or a NodePool uses.
type NamedRange struct {
	Name string
	// Subnetwork is empty for the one that the resource itself is in.
	Subnetwork string
	// IsDraining says that GKE puts no new node pool in that subnet.
	IsDraining bool
}

// NamedRanges lists those that the spec or the status names. One may be there twice.
func (r *Resource) NamedRanges() (named []NamedRange) {
	for _, section := range allSections {
		named = append(named, r.NamedPodRanges(section)...)
		named = appendNamed(named, "", r.Text(section, ServicesRangeName))
		for _, entry := range objects(r.get(section, MorePodNetworks)) {
			named = appendNamed(named, text(entry[NodePoolSubnetKey]), text(entry[PodNetworkRangeKey]))
		}
	}
	return named
}

// NamedPodRanges lists those that some sections name for pods in the cluster's own network. One may be there twice.
func (r *Resource) NamedPodRanges(sections ...Section) (named []NamedRange) {
	for _, section := range sections {
		named = appendNamed(named, "", r.Text(section, PodRangeName))
		named = append(named, r.RangesForNewPools(section)...)
		for _, pool := range objects(r.get(section, ReportedNodePools)) {
			config := block(pool[NodePoolNetworkKey])
			named = appendNamed(named, text(config[NodePoolSubnetKey]), text(config[NodePoolRangeNameKey]))
		}
	}
	return named
}

// RangesForNewPools lists the pod ranges that a cluster has beside its own, in its subnet or in further ones.
func (r *Resource) RangesForNewPools(section Section) []NamedRange {
	named := appendNamed(nil, "", r.Texts(section, MorePodRangeNames)...)
	for _, entry := range objects(r.get(section, MoreSubnetworks)) {
		named = append(named, RangesOfFurtherSubnet(entry)...)
	}
	return named
}

// RangesOfFurtherSubnet reads an entry of MoreSubnetworks, which GKE's API and the providers spell alike.
func RangesOfFurtherSubnet(entry map[string]any) []NamedRange {
	named := appendNamed(nil, text(entry[NodePoolSubnetKey]), texts(entry[SubnetworkRangesKey])...)
	for i := range named {
		named[i].IsDraining = entry["status"] == "DRAINING"
	}
	return named
}

func appendNamed(named []NamedRange, subnetwork string, names ...string) []NamedRange {
	for _, name := range names {
		if name != "" {
			named = append(named, NamedRange{Name: name, Subnetwork: subnetwork})
		}
	}
	return named
}
