// Package identity tells copies of one resource from namesakes. Files may come
// from several control planes or environments, so a name alone doesn't.
package identity

import (
	"cmp"
	"strings"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// UIDPath leads to the one field that is read here and not by the function.
var UIDPath = []string{"metadata", "uid"}

// UID returns the object's UID, or "" for one that isn't from a control plane.
func UID(r *gke.Resource) string {
	metadata, _ := r.Object()[UIDPath[0]].(map[string]any)
	uid, _ := metadata[UIDPath[1]].(string)
	return uid
}

// InGCP returns a resource's name in GCP, and whether GCP has confirmed it.
func InGCP(r *gke.Resource) (gke.Name, bool) {
	reported, ok := gke.ParseName(r.Kind.Role, cmp.Or(r.Text(gke.AtProvider, gke.SelfLink), r.Text(gke.AtProvider, gke.ID)))
	if ok && reported.Project != "" {
		return reported, true
	}
	name := gke.Name{Project: r.KnownText(gke.Project), Location: r.KnownText(gke.Location), Name: r.ExternalName()}
	// A Subnetwork can only be in its network's project.
	if network, _ := gke.ParseName(gke.Network, r.KnownText(gke.NetworkName)); r.Kind.Role == gke.Subnetwork {
		name.Project = cmp.Or(name.Project, network.Project)
	}
	return name, false
}

// IsProjectID is false for no project, and for a project's number, which may be
// that of any ID.
func IsProjectID(project string) bool {
	return strings.Trim(project, "0123456789") != ""
}

// RelateProjects says whether two projects, either perhaps unknown, are one.
func RelateProjects(a, b string) fleet.Relation {
	switch {
	case a == "" || b == "" || IsProjectID(a) != IsProjectID(b):
		return fleet.Maybe
	case a == b:
		return fleet.Same
	}
	return fleet.Different
}

// RelateNames says whether two names in GCP are of one resource.
func RelateNames(a, b gke.Name) fleet.Relation {
	relation := RelateProjects(a.Project, b.Project)
	switch {
	case a.Name != b.Name:
		return fleet.Different
	case a.Location == b.Location && a.Location != "":
		return relation
	case a.Location == "" || b.Location == "":
		return min(relation, fleet.Maybe)
	}
	return fleet.Different
}

// RelateNamesakes says whether two objects of one kind and name are copies of
// one. It is Maybe where they differ as two environments would, or as an edit.
func RelateNamesakes(a, b *gke.Resource) fleet.Relation {
	nameA, confirmedA := InGCP(a)
	nameB, confirmedB := InGCP(b)
	uidA, uidB := UID(a), UID(b)
	projects := RelateProjects(nameA.Project, nameB.Project)
	switch {
	case uidA != "" && uidA == uidB, confirmedA && confirmedB && RelateNames(nameA, nameB) == fleet.Same:
		return fleet.Same
	case projects == fleet.Different:
		return fleet.Different
	case differ(uidA, uidB), differ(nameA.Location, nameB.Location), differ(ownName(a), ownName(b)):
		return fleet.Maybe
	case projects == fleet.Maybe && (a.ProviderConfig() != b.ProviderConfig() || inDifferentNetworks(a, b)):
		return fleet.Maybe
	}
	return fleet.Same
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }

// ownName is the name in GCP, if that isn't just the object's.
func ownName(r *gke.Resource) string {
	if r.ExternalName() == r.Name {
		return ""
	}
	return r.ExternalName()
}

// inDifferentNetworks goes only by what both spell out.
func inDifferentNetworks(a, b *gke.Resource) bool {
	mine, _ := gke.ParseName(gke.Network, a.KnownText(gke.NetworkName))
	theirs, _ := gke.ParseName(gke.Network, b.KnownText(gke.NetworkName))
	return differ(mine.Name, theirs.Name) || RelateProjects(mine.Project, theirs.Project) == fleet.Different
}
