package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"function-gke/internal/gke"
	"function-gke/internal/words"
	"function-gke/internal/zones"
)

// A link is all that decides where a resource points. A paused resource's references aren't resolved by its provider, so they are resolved
// here, once for all who have the same link.
type link struct {
	role gke.Role
	// kind is set for a reference, and named for a name, path or URL.
	kind  *gke.Kind
	named place

	namespace, ref, labels string
	isSelector, isOptional bool
	controller             string
	// project is the one that the target must be in, if there is one.
	project     string
	fromDesired bool
}

// A resolution is where a link leads. More than one target means that it could be any of them.
type resolution struct {
	targets []*Record
	network Network
}

// A place is a name in a project and a location. It borrows vpc's idea of equal names and projects.
type place struct {
	vpc
	location string
}

func placeOf(r *Record) place {
	found := place{vpc: inProjectOf(r, gke.Name{Name: r.InGCP.Name}), location: r.InGCP.Location}
	found.project = cmp.Or(r.InGCP.Project, found.project)
	return found
}

// inProjectOf completes a bare name with the project of the resource that has it.
func inProjectOf(r *Record, name gke.Name) vpc {
	found := vpc{name: name.Name, project: cmp.Or(name.Project, r.project)}
	if found.project == r.configProject {
		found.config = r.config
	}
	return found
}

// usesReference reports whether the provider is yet to resolve the link.
func usesReference(r *Record, spec gke.Link) bool {
	return spec.IsReference() && (spec.Value == "" || spec.Always && !r.HasFullStatus())
}

func linkOf(r *Record, role gke.Role, spec gke.Link) link {
	found := link{role: role, fromDesired: r.Source == Desired}
	if r.Kind.Family.Namespaced {
		found.namespace = cmp.Or(spec.Namespace, r.Namespace)
	}
	if !usesReference(r, spec) {
		if name, ok := gke.ParseName(role, spec.Value); ok {
			found.named = place{inProjectOf(r, name), cmp.Or(name.Location, r.KnownText(gke.Location))}
		}
		if role == gke.Subnetwork {
			found.named.location = zones.Region(found.named.location)
		}
		return found
	}

	found.kind, _ = r.Kind.Sibling(role)
	found.ref, found.isSelector, found.labels = spec.Ref, spec.IsSelector, fmt.Sprintf("%q", spec.Labels)
	found.isOptional = spec.IsOptional
	if spec.SameController {
		found.controller = cmp.Or(r.Controller.Key(), "none")
	}
	// Only a cluster can point into another project, on a Shared VPC.
	if r.Kind.Role != gke.Cluster {
		found.project = r.SpecText(gke.Project)
	}
	return found
}

// Targets returns the records of a role that r's spec points at. Don't change the slice.
func (l *Ledger) Targets(r *Record, role gke.Role) []*Record { return l.follow(r, role).targets }

// target returns the one resource of a role that r's spec points at, or nil.
func (l *Ledger) target(r *Record, role gke.Role) *Holder {
	targets := l.Targets(r, role)
	if len(targets) == 0 || slices.ContainsFunc(targets, func(t *Record) bool { return l.HolderOf(t) != l.HolderOf(targets[0]) }) {
		return nil
	}
	return l.HolderOf(targets[0])
}

func (l *Ledger) follow(r *Record, role gke.Role) resolution {
	spec := r.LinkTo(role)
	to := linkOf(r, role, spec)
	if l.followed != nil {
		l.followed(r, l.probes(to, spec))
	}
	found, known := l.links[to]
	if !known {
		found.targets = to.narrow(l.believed(l.candidates(to, spec)))
		found.network = l.networkBehind(to, spec, found.targets)
		l.links[to] = found
	}
	return found
}

// probes lists keys under which all of a link's targets are filed.
func (l *Ledger) probes(to link, spec gke.Link) []key {
	switch {
	case to.kind == nil:
		return placeKeys(to.role, to.named)
	case !to.isSelector:
		return []key{nameKey(byName, to.kind, to.namespace, to.ref)}
	case to.controller != "":
		return []key{{by: byController, kind: to.kind, name: to.controller}}
	}
	rarest := key{by: byKind, kind: to.kind}
	for label, value := range spec.Labels {
		if k := nameKey(byLabel, to.kind, to.namespace, label+"="+value); l.count(k) < l.count(rarest) {
			rarest = k
		}
	}
	return []key{rarest}
}

func (l *Ledger) candidates(to link, spec gke.Link) []*Record {
	if to.kind == nil {
		return l.placed(to.role, to.named)
	}
	found := l.lookUp(l.probes(to, spec)...)
	if !to.isSelector {
		return found
	}
	selector := labels.ValidatedSetSelector(spec.Labels)
	return filter(found, func(r *Record) bool {
		return r.Source != GCP && (!to.kind.Family.Namespaced || r.Namespace == to.namespace) && selector.Matches(labels.Set(r.Labels))
	})
}

func placeKeys(role gke.Role, want place) []key {
	keys := []key{{by: byConfig, role: role, scope: want.config, name: want.name}}
	if want.project != "" {
		keys = append(keys, key{by: byProject, role: role, scope: want.project, name: want.name})
	}
	return keys
}

// placed finds the records at a place in GCP. One that only may be in the right
// project doesn't count: taking its network for a fact could hide an overlap.
func (l *Ledger) placed(role gke.Role, want place) []*Record {
	found := filter(l.lookUp(placeKeys(role, want)...), func(r *Record) bool {
		have := placeOf(r)
		return want.relate(have.vpc) == Same && !differ(want.location, have.location)
	})
	slices.SortFunc(found, func(a, b *Record) int { return l.entryOf(a).order - l.entryOf(b).order })
	return slices.Compact(found)
}

// narrow keeps the matches that the provider may pick.
func (to link) narrow(matches []*Record) []*Record {
	if !to.fromDesired {
		// No one else can point at what has no name yet.
		matches = filter(matches, func(r *Record) bool { return r.Source != Desired || r.InGCP.Name != "" })
	}
	// A selector may pick any match. A name has several only in the files of several environments, and then means the nearest.
	if to.isSelector {
		return matches
	}
	if own := filter(matches, func(r *Record) bool { return r.Source == Desired }); to.fromDesired && len(own) > 0 {
		return own
	}
	if near := filter(matches, func(r *Record) bool { return relateProjects(to.project, r.InGCP.Project) != Different }); len(near) > 0 {
		return near
	}
	return matches
}

// describe names a link in a message about the resource that has it.
func (to link) describe(spec gke.Link) string {
	switch {
	case to.isSelector:
		return strings.TrimSuffix(fmt.Sprintf("its %s selector %s", to.role, words.Quote(labels.Set(spec.Labels).String())), ` ""`)
	case to.ref != "":
		return fmt.Sprintf("its reference to %s %s", to.role, words.Quote(to.ref))
	}
	return fmt.Sprintf("its %s %s", to.role, words.Quote(spec.Value))
}
