package fleet

import (
	"slices"

	"function-gke/internal/gke"
)

// An Index finds the resources that links point at. A paused resource's
// references aren't resolved by its provider, so they are resolved here.
type Index struct {
	// own maps the composite's resources to their composition names.
	own        map[*gke.Resource]string
	byKind     map[*gke.Kind][]*gke.Resource
	byName     map[nameKey][]*gke.Resource
	byExternal map[externalKey][]*gke.Resource
	networks   map[*gke.Resource]Network
}

type nameKey struct {
	kind *gke.Kind
	name string
}

type externalKey struct {
	role gke.Role
	name string
}

// NewIndex indexes a composite's own resources, by composition name, and
// everyone else's. An own resource stands in for its copy among the others.
func NewIndex(own map[string]*gke.Resource, others []*gke.Resource) *Index {
	x := &Index{
		own:        make(map[*gke.Resource]string, len(own)),
		byKind:     map[*gke.Kind][]*gke.Resource{},
		byName:     map[nameKey][]*gke.Resource{},
		byExternal: map[externalKey][]*gke.Resource{},
		networks:   map[*gke.Resource]Network{},
	}
	shadowed := map[gke.Identity]bool{}
	for name, r := range own {
		x.own[r] = name
		x.add(r)
		if id, ok := r.Identity(); ok {
			shadowed[id] = true
		}
	}
	for _, r := range others {
		if id, _ := r.Identity(); !shadowed[id] {
			x.add(r)
		}
	}
	return x
}

func (x *Index) add(r *gke.Resource) {
	x.byKind[r.Kind] = append(x.byKind[r.Kind], r)
	name := nameKey{r.Kind, r.Name}
	x.byName[name] = append(x.byName[name], r)
	external := externalKey{r.Kind.Role, r.ExternalName()}
	x.byExternal[external] = append(x.byExternal[external], r)
}

// Targets returns the resources of a role that r's spec points at, in no
// particular order. More than one means that it could be any of them.
func (x *Index) Targets(r *gke.Resource, role gke.Role) []*gke.Resource {
	link := r.LinkTo(role)
	if usesReference(r, link) {
		return x.referred(r, role, link)
	}
	return x.named(r, role, link.Value)
}

// usesReference reports whether the provider is yet to resolve the link.
func usesReference(r *gke.Resource, link gke.Link) bool {
	return link.IsReference() && (link.Value == "" || link.Always && !r.HasFullStatus())
}

func (x *Index) referred(r *gke.Resource, role gke.Role, link gke.Link) []*gke.Resource {
	kind, ok := r.Kind.Sibling(role)
	if !ok {
		return nil
	}
	candidates := x.byKind[kind]
	if link.Ref != nil {
		candidates = x.byName[nameKey{kind, link.Ref.Name}]
	}
	namespace := linkNamespace(r, link)
	return x.pick(r, candidates, func(target *gke.Resource) bool {
		if kind.Family.Namespaced && target.Namespace != namespace {
			return false
		}
		return link.Ref != nil || selects(link.Selector, r, target)
	})
}

func linkNamespace(r *gke.Resource, link gke.Link) string {
	switch {
	case !r.Kind.Family.Namespaced:
		return ""
	case link.Ref != nil && link.Ref.Namespace != "":
		return link.Ref.Namespace
	case link.Selector != nil && link.Selector.Namespace != "":
		return link.Selector.Namespace
	}
	return r.Namespace
}

func selects(selector *gke.Selector, from, target *gke.Resource) bool {
	if selector.SameController && !from.Controller.Is(target.Controller) {
		return false
	}
	for key, want := range selector.Labels {
		if value, ok := target.Labels[key]; !ok || value != want {
			return false
		}
	}
	return true
}

// named finds the Subnetworks or Clusters that a name, path or URL spells. One
// that only may be in the right project doesn't count: taking its network for
// a fact could hide an overlap.
func (x *Index) named(r *gke.Resource, role gke.Role, spelled string) []*gke.Resource {
	want, ok := placeOf(r, role, spelled)
	if !ok {
		return nil
	}
	return x.pick(r, x.byExternal[externalKey{role, want.name}], func(target *gke.Resource) bool {
		have := ownPlace(target)
		return want.compare(have.vpc) == Same && (want.location == "" || have.location == "" || want.location == have.location)
	})
}

// pick filters candidates. An own resource prefers its composite's.
func (x *Index) pick(from *gke.Resource, candidates []*gke.Resource, matches func(*gke.Resource) bool) []*gke.Resource {
	var own, others []*gke.Resource
	for _, candidate := range candidates {
		if !matches(candidate) {
			continue
		}
		if _, isOwn := x.own[candidate]; isOwn {
			own = append(own, candidate)
		} else {
			others = append(others, candidate)
		}
	}
	if _, isOwn := x.own[from]; isOwn && len(own) > 0 {
		return own
	}
	// No one else can point at what has no name yet.
	return append(others, slices.DeleteFunc(own, func(r *gke.Resource) bool { return r.ExternalName() == "" })...)
}

// IsAutoMode reports whether the network, or one in its address space, is known
// to make its own subnets. A network called default does, unless its Network
// says otherwise.
func (x *Index) IsAutoMode(network Network, spaces Spaces) bool {
	defaults := spaces.defaults(network)
	for kind, resources := range x.byKind {
		if kind.Role != gke.Network {
			continue
		}
		for _, r := range resources {
			described := x.NetworkOf(r)
			if !r.IsAutoMode() {
				defaults = slices.DeleteFunc(defaults, func(d Network) bool { return d.compare(described) == Same })
			} else if len(network.options) > 0 && spaces.Relate(network, described) != Different {
				return true
			}
		}
	}
	return len(defaults) > 0
}
