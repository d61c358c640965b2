package fleet

import (
	"slices"
	"strings"

	"function-gke/internal/gke"
)

// A Relation says whether two things are one. A greater one is closer.
type Relation int

// The relations.
const (
	Different Relation = iota
	Maybe
	Same
)

func (r Relation) String() string {
	return [...]string{"different", "maybe", "same"}[r]
}

func sameIf(equal bool) Relation {
	if equal {
		return Same
	}
	return Different
}

// isProjectID is false for no project, and for a project's number, which may be
// that of any ID.
func isProjectID(project string) bool {
	return strings.Trim(project, "0123456789") != ""
}

func relateProjects(a, b string) Relation {
	if a == "" || b == "" || isProjectID(a) != isProjectID(b) {
		return Maybe
	}
	return sameIf(a == b)
}

// relateInGCP says whether two records have one name in GCP.
func relateInGCP(a, b *Record) Relation {
	relation := relateProjects(a.InGCP.Project, b.InGCP.Project)
	_, hasLocation := a.Kind.Fields[gke.Location]
	switch {
	// A NodePool's name is unique only in its cluster.
	case a.Kind.Role != b.Kind.Role || a.Kind.Role == gke.NodePool || a.InGCP.Name != b.InGCP.Name || a.InGCP.Name == "":
		return Different
	case !hasLocation:
		return relation
	case a.InGCP.Location == "" || b.InGCP.Location == "":
		return min(relation, Maybe)
	}
	return min(relation, sameIf(a.InGCP.Location == b.InGCP.Location))
}

// relateCopies says whether two records of one kind and name are copies of one
// object. Files may come from several control planes or environments, so it is
// Maybe where they differ as two environments would, or as an edit would.
func relateCopies(a, b *Record) Relation {
	projects := relateProjects(a.InGCP.Project, b.InGCP.Project)
	switch {
	case a.Source.isControlPlane() || b.Source.isControlPlane(), a.UID != "" && a.UID == b.UID:
		return Same
	case a.Confirmed && b.Confirmed && relateInGCP(a, b) == Same:
		return Same
	case projects == Different:
		return Different
	case differ(a.UID, b.UID), differ(a.InGCP.Location, b.InGCP.Location), differ(ownName(a), ownName(b)):
		return Maybe
	case projects == Maybe && (a.ProviderConfig() != b.ProviderConfig() || spellDifferentNetworks(a, b)):
		return Maybe
	}
	return Same
}

// relateToHolder says whether a record shows the resource that a holder's other
// objects show. Maybe is for a likely guess.
func relateToHolder(r *Record, h *Holder) Relation {
	relation := relateInGCP(r, h.First)
	switch {
	case !r.Confirmed && !h.First.Confirmed:
		// Two objects that would each create the resource are rivals.
		areRivals := r.MayCreate() && slices.ContainsFunc(h.Believed(), (*Record).MayCreate)
		return sameIf(relation == Same && !areRivals)
	case r.state != gke.Bound || h.First.state != gke.Bound:
		return Different // A paused resource isn't in GCP yet.
	case relation == Maybe && (spellDifferentNetworks(r, h.First) || h.First.Source != GCP && r.Confirmed != h.First.Confirmed):
		return Different // In doubt they are two, which hides no overlap.
	}
	return relation
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }

// ownName is the name in GCP, if that isn't just the object's.
func ownName(r *Record) string {
	if r.ExternalName() == r.Name {
		return ""
	}
	return r.ExternalName()
}

func spellDifferentNetworks(a, b *Record) bool {
	mine, _ := gke.ParseName(gke.Network, a.KnownText(gke.NetworkName))
	theirs, _ := gke.ParseName(gke.Network, b.KnownText(gke.NetworkName))
	return differ(mine.Name, theirs.Name) || relateProjects(mine.Project, theirs.Project) == Different
}

func haveRangeInCommon(a, b *Record) bool {
	theirs := b.Ranges()
	return slices.ContainsFunc(a.Ranges(), func(mine gke.Range) bool {
		return slices.ContainsFunc(theirs, func(other gke.Range) bool { return other.Prefix == mine.Prefix })
	})
}
