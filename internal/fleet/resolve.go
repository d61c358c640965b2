package fleet

import (
	"cmp"
	"fmt"

	"function-gke/internal/gke"
	"function-gke/internal/zones"
)

const defaultNetwork = "default"

// NetworkOf returns the network that a resource is in, or that a Network is.
func (x *Index) NetworkOf(r *gke.Resource) Network {
	network, done := x.networks[r]
	if !done {
		network = x.resolve(r)
		x.networks[r] = network
	}
	return network
}

// resolve ends, as links lead one way: NodePool, Cluster, Subnetwork, Network.
func (x *Index) resolve(r *gke.Resource) Network {
	switch r.Kind.Role {
	case gke.Network:
		return x.describedBy(r)
	case gke.NodePool:
		return x.through(r, gke.Cluster)
	}

	asked := x.askedFor(r)
	reported, ok := gke.ParseName(gke.Network, r.Text(gke.AtProvider, gke.NetworkName))
	if !ok {
		return asked
	}
	actual := inProjectOf(r, reported)
	// The status knows best, but only the spec knows whose project that is.
	if len(asked.options) == 1 && asked.options[0].name == actual.name && asked.options[0].project == "" {
		actual.config = asked.options[0].config
	}
	return Network{options: []vpc{actual}, via: asked.via}
}

func (x *Index) askedFor(r *gke.Resource) Network {
	link := r.LinkTo(gke.Network)
	subnetwork := r.LinkTo(gke.Subnetwork)
	switch {
	case usesReference(r, link):
		return x.throughNetworkReference(r)
	case link.Value == "" && subnetwork.IsSet():
		return x.throughSubnetwork(r)
	}

	name, ok := gke.ParseName(gke.Network, cmp.Or(link.Value, defaultNetwork))
	if !ok {
		return Network{}
	}
	// A subnetwork is always in its network's project, Shared VPC or not.
	if inSubnetwork, ok := gke.ParseName(gke.Subnetwork, subnetwork.Value); ok && name.Project == "" {
		name.Project = inSubnetwork.Project
	}
	network := Network{options: []vpc{inProjectOf(r, name)}}
	if link.Ref != nil && r.HasFullStatus() {
		network.via = route(r, gke.Network, link) // The provider put the value there.
	}
	return network
}

// throughSubnetwork is for a cluster that spells no network.
func (x *Index) throughSubnetwork(r *gke.Resource) Network {
	network := x.through(r, gke.Subnetwork)
	if len(network.options) > 0 {
		return network
	}
	subnetwork, _ := gke.ParseName(gke.Subnetwork, r.LinkTo(gke.Subnetwork).Value)
	inDefault := inProjectOf(r, gke.Name{Project: subnetwork.Project, Name: defaultNetwork})
	if subnetwork.Name == defaultNetwork {
		network.add(inDefault) // An auto-mode network's subnets have its name.
	} else {
		network.fallback = &inDefault
	}
	return network
}

func (x *Index) throughNetworkReference(r *gke.Resource) Network {
	network := x.through(r, gke.Network)
	if r.Kind.Role != gke.Subnetwork || r.SpecText(gke.Project) == "" {
		return network
	}
	// A Subnetwork can only be in a network of its own project.
	placed := Network{via: network.via, Unresolved: network.Unresolved}
	for _, option := range network.options {
		if option.unborn == "" {
			option.project = cmp.Or(option.project, r.SpecText(gke.Project))
		}
		placed.add(option)
	}
	return placed
}

// through returns the network of whatever r's link to a role points at.
func (x *Index) through(r *gke.Resource, role gke.Role) Network {
	link := r.LinkTo(role)
	network := Network{via: route(r, role, link)}
	targets := x.Targets(r, role)
	if len(targets) == 0 && usesReference(r, link) {
		network.Unresolved = describe(role, link)
	}
	for _, target := range targets {
		found := x.NetworkOf(target)
		if len(found.options) == 0 {
			if len(targets) == 1 {
				return Network{via: cmp.Or(found.via, network.via), Unresolved: found.Unresolved}
			}
			return Network{via: network.via}
		}
		network.add(found.options...)
	}
	return network
}

// describedBy returns the network that a Network resource stands for.
func (x *Index) describedBy(r *gke.Resource) Network {
	place := ownPlace(r)
	if place.name != "" {
		return Network{options: []vpc{place.vpc}}
	}
	if name, isOwn := x.own[r]; isOwn {
		return Network{options: []vpc{{unborn: "/" + name}}}
	}
	return Network{}
}

// A place is a name in a project and a location. It borrows vpc's idea of equal
// names and projects.
type place struct {
	vpc
	location string
}

func ownPlace(r *gke.Resource) place {
	found := place{vpc: inProjectOf(r, gke.Name{Name: r.ExternalName()}), location: r.KnownText(gke.Location)}
	reported := cmp.Or(r.Text(gke.AtProvider, gke.SelfLink), r.Text(gke.AtProvider, gke.ID))
	if name, ok := gke.ParseName(r.Kind.Role, reported); ok && name.Project != "" {
		found.name, found.project = name.Name, name.Project
	}
	return found
}

// placeOf reads r's spelling of its Subnetwork or Cluster.
func placeOf(r *gke.Resource, role gke.Role, spelled string) (place, bool) {
	name, ok := gke.ParseName(role, spelled)
	location := cmp.Or(name.Location, r.KnownText(gke.Location))
	if role == gke.Subnetwork {
		location = zones.Region(location)
	}
	return place{vpc: inProjectOf(r, name), location: location}, ok
}

// inProjectOf completes a bare name with the project of the resource that has it.
func inProjectOf(r *gke.Resource, name gke.Name) vpc {
	ofConfig := r.ConfigProject()
	found := vpc{name: name.Name, project: cmp.Or(name.Project, r.SpecText(gke.Project), ofConfig)}
	if found.project == ofConfig {
		found.config = r.ProviderConfig()
	}
	return found
}

// route is equal for two links that are sure to end at the same resource.
func route(r *gke.Resource, role gke.Role, link gke.Link) string {
	prefix := fmt.Sprintf("%s %s %q", r.Kind.Family.Suffix, role, linkNamespace(r, link))
	switch {
	case link.Ref != nil && (usesReference(r, link) || r.HasFullStatus()):
		return fmt.Sprintf("%s ref %q", prefix, link.Ref.Name)
	case usesReference(r, link) && link.Selector.SameController:
		return fmt.Sprintf("%s selector %q of %q", prefix, link.Selector.Labels, r.Controller)
	case usesReference(r, link):
		return "" // A selector may match several, and need not pick the same one twice.
	}
	if found, ok := placeOf(r, role, link.Value); ok {
		return fmt.Sprintf("%s %q in %q, %q", role, found.name, found.location, cmp.Or(found.config, found.project))
	}
	return ""
}

func describe(role gke.Role, link gke.Link) string {
	if link.Ref != nil {
		return fmt.Sprintf("its reference to %s %s", role, gke.Quote(link.Ref.Name))
	}
	return fmt.Sprintf("its %s selector", role)
}
