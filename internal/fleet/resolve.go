package fleet

import (
	"cmp"
	"fmt"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

const defaultNetwork = "default"

// NetworkOf returns the network that a resource is in, or that a Network is.
func (l *Ledger) NetworkOf(r *Record) Network {
	network, known := l.networks[r]
	if !known {
		network = l.resolve(r)
		if h := l.HolderOf(r); h != nil && h.First != r && h.First.Confirmed {
			network = network.completedBy(l.NetworkOf(h.First))
		}
		if network.one.name != "" && network.one.project == "" {
			network.one.assumed = r.assumedProject
		}
		network.isBeyond = r.Kind.Role == gke.PeerSubnet
		l.networks[r] = network
	}
	return network
}

// Awaited names a reference that leads nowhere yet, and that the resource's provider would wait for. It returns "" if there is none.
func (l *Ledger) Awaited(r *Record) string {
	role, isWaiting := l.awaitedRole(r)
	if !isWaiting {
		return ""
	}
	return l.follow(r, role).network.Unresolved
}

// DeadEnd returns the resource whose own reference r waits for, and the role that it points at. That is r, one on the way to its network, or nil.
func (l *Ledger) DeadEnd(r *Record) (*Record, gke.Role) {
	role, isWaiting := l.awaitedRole(r)
	if !isWaiting {
		return nil, role
	}
	targets := l.Targets(r, role)
	if len(targets) == 0 {
		return r, role
	}
	return l.DeadEnd(targets[0])
}

// linkRoles are those that a resource's links to its network may point at.
var linkRoles = []gke.Role{gke.Network, gke.Subnetwork, gke.Cluster}

// awaitedRole finds the link that leads nowhere yet, at once or further on.
func (l *Ledger) awaitedRole(r *Record) (role gke.Role, isWaiting bool) {
	for _, role = range linkRoles {
		spec := r.LinkTo(role)
		if !usesReference(r, spec) || spec.IsOptional {
			continue
		}
		network := l.follow(r, role).network
		if network.Unresolved != "" && !network.isOptional {
			return role, true
		}
	}
	return role, false
}

// ConfigProject returns the project of a provider config, if a resource shows it.
func (l *Ledger) ConfigProject(config string) string {
	if r := l.first(key{by: byKnownConfig, scope: config}); r != nil {
		return r.configProject
	}
	return ""
}

// resolve goes by one record alone. It ends, as links lead one way: NodePool, Cluster, Subnetwork, Network.
func (l *Ledger) resolve(r *Record) Network {
	switch {
	case r.Kind.Role == gke.NodePool:
		return l.through(r, gke.Cluster)
	case r.Kind.Role != gke.Network:
	case r.InGCP.Name != "":
		return Network{one: placeOf(r).vpc}
	case r.Source == Desired:
		return Network{one: vpc{unborn: r}}
	default:
		return Network{Unknown: "it has no name"}
	}

	asked := l.askedFor(r)
	reported, ok := gke.ParseName(gke.Network, r.Text(gke.AtProvider, gke.NetworkName))
	if !ok {
		return asked
	}
	actual := inProjectOf(r, reported)
	// The status knows best, but only the spec knows whose project that is.
	if asked.one.name == actual.name && asked.one.project == "" {
		actual.config = asked.one.config
	}
	return Network{one: actual, via: asked.via}
}

func (l *Ledger) askedFor(r *Record) Network {
	spec, subnetwork := r.LinkTo(gke.Network), r.LinkTo(gke.Subnetwork)
	inSubnetwork, _ := gke.ParseName(gke.Subnetwork, subnetwork.Value)
	switch {
	case usesReference(r, spec):
		return l.through(r, gke.Network)
	case spec.Value == "" && subnetwork.IsSet():
		network := l.through(r, gke.Subnetwork)
		inDefault := inProjectOf(r, gke.Name{Project: inSubnetwork.Project, Name: defaultNetwork})
		if network.isUnknown() && inSubnetwork.Name == defaultNetwork {
			return Network{one: inDefault, via: network.via} // An auto-mode network's subnets have its name.
		}
		if network.isUnknown() {
			network.likely = inDefault
		}
		return network
	}

	name, ok := gke.ParseName(gke.Network, cmp.Or(spec.Value, defaultNetwork))
	if !ok {
		return Network{Unknown: words.Quote(spec.Value) + " is no network's name, path or URL"}
	}
	// A subnetwork is always in its network's project, Shared VPC or not.
	name.Project = cmp.Or(name.Project, inSubnetwork.Project)
	network := Network{one: inProjectOf(r, name)}
	if spec.Ref != "" && r.HasFullStatus() {
		network.via = route(r, gke.Network, spec) // The provider put the value there.
	}
	return network
}

// through returns the network of whatever r's link to a role points at.
func (l *Ledger) through(r *Record, role gke.Role) Network {
	network := l.follow(r, role).network
	network.via = cmp.Or(network.via, route(r, role, r.LinkTo(role)))
	return network
}

// networkBehind returns the network of a link's targets.
func (l *Ledger) networkBehind(to link, spec gke.Link, targets []*Record) Network {
	if len(targets) == 0 {
		network := Network{Unknown: to.describe(spec) + " leads nowhere"}
		if to.isSelector || to.ref != "" {
			network.Unresolved, network.isOptional = to.describe(spec), spec.IsOptional
		}
		return network
	}

	var options []vpc
	counted := map[*several]bool{}
	for _, target := range targets {
		found := l.NetworkOf(target)
		switch {
		case len(targets) == 1 && found.Unknown != "":
			found.likely, found.Unknown = vpc{}, fmt.Sprintf("it is in the network of %s, and %s", target, found.Unknown)
			return found
		case found.isUnknown():
			return Network{Unknown: to.describe(spec) + " matches several resources"}
		case to.role == gke.Network && found.one.unborn == nil:
			found.one.project = cmp.Or(found.one.project, to.project)
		case counted[found.several]:
			continue
		}
		counted[found.several] = found.several != nil
		options = append(options, found.options()...)
	}
	network := anyOf(options)
	if network.several != nil {
		network.Unknown = to.describe(spec) + " matches several resources"
	}
	return network
}

// route is equal for two links that are sure to end at the same resource.
func route(r *Record, role gke.Role, spec gke.Link) string {
	switch to := linkOf(r, role, spec); {
	case spec.Ref != "" && (to.ref != "" || r.HasFullStatus()):
		return fmt.Sprintf("%s %s %q ref %q", r.Kind.Family.Suffix, role, to.namespace, spec.Ref)
	case to.controller != "":
		return fmt.Sprintf("%s %s %q selector %s of %q", r.Kind.Family.Suffix, role, to.namespace, to.labels, to.controller)
	case to.named.name != "":
		return fmt.Sprintf("%s %q in %q, %q", role, to.named.name, to.named.location, cmp.Or(to.named.config, to.named.project))
	}
	return "" // A selector may match several, and need not pick the same one twice.
}
