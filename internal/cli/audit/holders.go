package audit

import (
	"cmp"
	"slices"

	"function-gke/internal/cli/identity"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// A holder is one resource in GCP, or one on its way there.
type holder struct {
	// managed and listed are its copies, from Crossplane and from gcloud.
	managed, listed []*gke.Resource
	role            gke.Role
	// name is what GCP calls it, as far as that is known.
	name gke.Name
	// network comes from its first copy, as those that GCP has confirmed go first.
	first   *gke.Resource
	network fleet.Network
	// placedBy is the copy that names the network: first, or that of a holder
	// that it points at.
	placedBy *gke.Resource
	// hasNamesake says that another holder's object has the same kind and name.
	hasNamesake bool

	section *section
	// found has the message of each finding, as two copies may give the same one.
	found []string
}

func (h *holder) copies() []*gke.Resource { return slices.Concat(h.managed, h.listed) }

func (h *holder) describe() Holder {
	described := Holder{Kind: string(h.role), Name: h.name.Name, Project: h.name.Project, Location: h.name.Location}
	if len(h.managed) > 0 {
		r := h.managed[0]
		described.APIVersion, described.Kind, described.Deleting = r.APIVersion, r.Kind.Name, r.Deleting
		described.Namespace, described.Name = r.Namespace, cmp.Or(r.Name, r.ExternalName(), r.CompositionName())
		described.Sources = append(described.Sources, "crossplane")
		described.hasNamesake = h.hasNamesake
	}
	if len(h.listed) > 0 {
		described.Sources = append(described.Sources, "gcloud")
	}
	return described
}

// vpcs relates networks without the input: being peered doesn't make two
// resources or two ranges one.
var vpcs = fleet.NewSpaces(false, nil)

// findHolders gathers the copies of each resource.
func (a *auditor) findHolders(managed, listed fleet.Fleet) {
	slices.SortStableFunc(managed, compareCopies)
	a.index = fleet.NewIndex(nil, slices.Concat(managed, listed))
	known := register{byObject: map[gke.Identity][]*holder{}, byName: map[roleName][]*holder{}}
	add := func(r *gke.Resource, isListed bool) {
		name, confirmed := identity.InGCP(r)
		fresh := &holder{role: r.Kind.Role, name: name, first: r, placedBy: r, network: a.index.NetworkOf(r)}
		h := known.find(fresh, confirmed || isListed)
		if h == nil {
			h = fresh
			a.holders = append(a.holders, h)
			known.add(h)
		}
		if id, named := r.Identity(); named && !slices.Contains(known.byObject[id], h) {
			known.byObject[id] = append(known.byObject[id], h)
		}
		if a.holderOf[r] = h; isListed {
			h.listed = append(h.listed, r)
		} else {
			h.managed = append(h.managed, r)
		}
	}

	for _, r := range listed {
		add(r, true)
	}
	for _, wanted := range []bool{true, false} {
		for _, r := range managed {
			if _, confirmed := identity.InGCP(r); confirmed == wanted {
				add(r, false)
			}
		}
	}

	for _, holders := range known.byObject {
		for _, h := range holders {
			h.hasNamesake = h.hasNamesake || len(holders) > 1
		}
	}
	a.followLinks()
}

// compareCopies keeps the order of the files from deciding that of namesakes.
func compareCopies(a, b *gke.Resource) int {
	if order := fleet.CompareAge(a, b); order != 0 {
		return order
	}
	nameA, _ := identity.InGCP(a)
	nameB, _ := identity.InGCP(b)
	return cmp.Or(
		cmp.Compare(b.ResourceVersion, a.ResourceVersion), cmp.Compare(nameA.Project, nameB.Project), cmp.Compare(nameA.Location, nameB.Location),
		cmp.Compare(a.ProviderConfig(), b.ProviderConfig()), cmp.Compare(identity.UID(a), identity.UID(b)),
	)
}

// followLinks gives a holder that names no network that of its subnet or cluster.
// The index would go by one copy, which may know less than gcloud's.
func (a *auditor) followLinks() {
	for _, role := range []gke.Role{gke.Subnetwork, gke.Cluster} {
		for _, h := range a.holders {
			if h.first.LinkTo(gke.Network).IsSet() || h.first.Has(gke.AtProvider, gke.NetworkName) {
				continue
			}
			if target := a.target(h, role); target != nil {
				h.network, h.placedBy = target.network, target.placedBy
			}
		}
	}
}

// target returns the one Subnetwork or Cluster that a holder points at, or nil.
func (a *auditor) target(h *holder, role gke.Role) *holder {
	targets := a.index.Targets(h.first, role)
	if len(targets) > 1 && h.role == gke.NodePool {
		// Of several environments' clusters, a node pool is in its own project's.
		targets = slices.DeleteFunc(targets, func(r *gke.Resource) bool {
			return identity.RelateProjects(h.name.Project, a.holderOf[r].name.Project) == fleet.Different
		})
	}
	var found *holder
	for _, r := range targets {
		if found != nil && found != a.holderOf[r] {
			return nil
		}
		found = a.holderOf[r]
	}
	return found
}

// A register finds the holder that a resource is another copy of.
type register struct {
	byObject map[gke.Identity][]*holder
	// byName has each holder under its full name, and under that without a project.
	byName map[roleName][]*holder
}

type roleName struct {
	role gke.Role
	gke.Name
}

func (h *holder) nameIn(project string) roleName {
	return roleName{h.role, gke.Name{Project: project, Location: h.name.Location, Name: h.name.Name}}
}

// anyProject and vagueProject file a holder by what its project may be.
const anyProject, vagueProject = "*", "?"

func (g register) add(h *holder) {
	if !isInGCPByName(h.first) {
		return
	}
	project := h.name.Project
	if !identity.IsProjectID(project) {
		project = vagueProject
	}
	for _, key := range []roleName{h.nameIn(project), h.nameIn(anyProject)} {
		g.byName[key] = append(g.byName[key], h)
	}
}

func (g register) find(fresh *holder, confirmed bool) *holder {
	r := fresh.first
	id, _ := r.Identity()
	if i := slices.IndexFunc(g.byObject[id], fresh.isCopyOf); i >= 0 {
		return g.byObject[id][i]
	}
	if !isInGCPByName(r) {
		return nil
	}
	candidates := g.byName[fresh.nameIn(anyProject)]
	if identity.IsProjectID(fresh.name.Project) {
		candidates = slices.Concat(g.byName[fresh.nameIn(fresh.name.Project)], g.byName[fresh.nameIn(vagueProject)])
	}

	var found []*holder
	for _, h := range candidates {
		// Two objects that would each create the resource are rivals, not copies.
		isRival := !confirmed && r.MayCreate() && slices.ContainsFunc(h.managed, (*gke.Resource).MayCreate)
		switch {
		case isRival:
		case h.name.Project != "" && h.name.Project == fresh.name.Project:
			return h
		case vpcs.Relate(h.network, fresh.network) != fleet.Different:
			found = append(found, h)
		}
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(h *holder) bool { return !haveRangeInCommon(h.first, r) })
	}
	if len(found) == 1 {
		return found[0]
	}
	return nil
}

// isCopyOf is false for objects of one name from two control planes or
// environments, if that shows. In doubt they are two, which hides no overlap.
func (h *holder) isCopyOf(other *holder) bool {
	if identity.RelateProjects(h.name.Project, other.name.Project) == fleet.Different || vpcs.Relate(h.network, other.network) == fleet.Different {
		return false
	}
	return !slices.ContainsFunc(other.managed, func(r *gke.Resource) bool {
		return fleet.IsSameObject(r, h.first) && identity.RelateNamesakes(r, h.first) != fleet.Same
	})
}

// isInGCPByName reports whether gcloud could list the resource. A NodePool's
// name is unique only in its cluster, and a paused resource isn't there yet.
func isInGCPByName(r *gke.Resource) bool {
	return r.Kind.Role != gke.NodePool && r.State() == gke.Bound && r.ExternalName() != ""
}

func haveRangeInCommon(a, b *gke.Resource) bool {
	theirs := b.Ranges()
	return slices.ContainsFunc(a.Ranges(), func(mine gke.Range) bool {
		return slices.ContainsFunc(theirs, func(other gke.Range) bool { return other.Prefix == mine.Prefix })
	})
}
