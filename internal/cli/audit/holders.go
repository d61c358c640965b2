package audit

import (
	"cmp"
	"slices"
	"strings"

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
	a.index = fleet.NewIndex(nil, slices.Concat(managed, listed))
	known := register{byObject: map[gke.Identity]*holder{}, byName: map[roleName][]*holder{}}
	add := func(r *gke.Resource, isListed bool) {
		name, confirmed := nameOf(r)
		fresh := &holder{role: r.Kind.Role, name: name, first: r, network: a.index.NetworkOf(r)}
		h := known.find(fresh, confirmed || isListed)
		if h == nil {
			h = fresh
			a.holders = append(a.holders, h)
			known.add(h)
		}
		if id, named := r.Identity(); named {
			known.byObject[id] = h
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
			if _, confirmed := nameOf(r); confirmed == wanted {
				add(r, false)
			}
		}
	}

	// A link that finds two copies of one resource isn't in doubt.
	for _, role := range []gke.Role{gke.Subnetwork, gke.Cluster} {
		for _, h := range a.holders {
			if _, name := h.network.Name(); name == "" && !h.first.LinkTo(gke.Network).IsSet() {
				if target := a.target(h, role); target != nil {
					h.network = target.network
				}
			}
		}
	}
}

// target returns the one Subnetwork or Cluster that a holder points at, or nil.
func (a *auditor) target(h *holder, role gke.Role) *holder {
	var found *holder
	for _, r := range a.index.Targets(h.first, role) {
		if found != nil && found != a.holderOf[r] {
			return nil
		}
		found = a.holderOf[r]
	}
	return found
}

// nameOf returns a resource's name in GCP, and whether GCP has confirmed it.
func nameOf(r *gke.Resource) (gke.Name, bool) {
	reported, ok := gke.ParseName(r.Kind.Role, cmp.Or(r.Text(gke.AtProvider, gke.SelfLink), r.Text(gke.AtProvider, gke.ID)))
	if ok && reported.Project != "" {
		return reported, true
	}
	return gke.Name{Project: r.KnownText(gke.Project), Location: r.KnownText(gke.Location), Name: r.ExternalName()}, false
}

// A register finds the holder that a resource is another copy of.
type register struct {
	byObject map[gke.Identity]*holder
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
	if !isProjectID(project) {
		project = vagueProject
	}
	for _, key := range []roleName{h.nameIn(project), h.nameIn(anyProject)} {
		g.byName[key] = append(g.byName[key], h)
	}
}

func (g register) find(fresh *holder, confirmed bool) *holder {
	r := fresh.first
	id, _ := r.Identity()
	if h := g.byObject[id]; h != nil && h.mayBe(fresh) {
		return h
	}
	if !isInGCPByName(r) {
		return nil
	}
	candidates := g.byName[fresh.nameIn(anyProject)]
	if isProjectID(fresh.name.Project) {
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

// mayBe is false for objects of one name from two control planes, if that shows.
func (h *holder) mayBe(other *holder) bool {
	mine, theirs := h.name.Project, other.name.Project
	inOneProject := mine == theirs || !isProjectID(mine) || !isProjectID(theirs)
	return inOneProject && inOneRegion(h, other) && vpcs.Relate(h.network, other.network) != fleet.Different
}

// isInGCPByName reports whether gcloud could list the resource. A NodePool's
// name is unique only in its cluster, and a paused resource isn't there yet.
func isInGCPByName(r *gke.Resource) bool {
	return r.Kind.Role != gke.NodePool && r.State() == gke.Bound && r.ExternalName() != ""
}

// isProjectID is false for no project, and for a project's number, which may be
// that of any ID.
func isProjectID(project string) bool {
	return strings.Trim(project, "0123456789") != ""
}

func haveRangeInCommon(a, b *gke.Resource) bool {
	theirs := b.Ranges()
	return slices.ContainsFunc(a.Ranges(), func(mine gke.Range) bool {
		return slices.ContainsFunc(theirs, func(other gke.Range) bool { return other.Prefix == mine.Prefix })
	})
}
