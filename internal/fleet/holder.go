package fleet

import (
	"slices"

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

func sameIf(equal bool) Relation {
	if equal {
		return Same
	}
	return Different
}

func relateProjects(a, b string) Relation {
	if a == "" || b == "" || gke.IsProjectID(a) != gke.IsProjectID(b) {
		return Maybe
	}
	return sameIf(a == b)
}

// relateInGCP says whether two records have one name in GCP.
func relateInGCP(a, b *Record) Relation {
	relation := relateProjects(a.InGCP.Project, b.InGCP.Project)
	if a.InGCP.Project == "" && a.assumedProject != "" && a.assumedProject == b.InGCP.Project && b.Source == GCP {
		relation = Same
	}
	switch {
	case a.Kind.Role != b.Kind.Role || a.Kind.Role.IsNamedByParent() || a.InGCP.Name != b.InGCP.Name || a.InGCP.Name == "":
		return Different
	case a.Kind.IsGlobal():
		return relation
	case a.InGCP.Location == "" || b.InGCP.Location == "":
		return min(relation, Maybe)
	}
	return min(relation, sameIf(a.InGCP.Location == b.InGCP.Location))
}

// relateCopies says whether two records of one kind and name are copies of one object. Files may come from several control planes or
// environments, so it is Maybe where they differ as two environments would, or as an edit would.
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
	case projects == Maybe && (a.config != b.config || spellDifferentNetworks(a, b)):
		return Maybe
	}
	return Same
}

// relateToHolder says whether a record shows the resource that a holder's other objects show. Maybe is for a likely guess.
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
		return Different // Taken for one resource, their ranges would never be compared.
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

// HaveRangeInCommon reports whether two records show an equal range.
func HaveRangeInCommon(a, b *Record) bool {
	theirs := b.Ranges()
	return slices.ContainsFunc(a.Ranges(), func(mine gke.Range) bool {
		return slices.ContainsFunc(theirs, func(other gke.Range) bool { return other.Prefix == mine.Prefix })
	})
}

// A Holder is one resource in GCP, or on its way there, however many records show it.
type Holder struct {
	// First is the record that knows most about it: GCP's own, else one with a status.
	First *Record
	// objects has the copies of each object that stands for it, the believed one first. GCP's listing counts as an object.
	objects [][]*Record
}

// Believed returns the believed copy of each of the holder's objects.
func (h *Holder) Believed() []*Record {
	believed := make([]*Record, len(h.objects))
	for i, copies := range h.objects {
		believed[i] = copies[0]
	}
	return believed
}

// Records returns every copy of each of the holder's objects.
func (h *Holder) Records() []*Record { return slices.Concat(h.objects...) }

// objectOf returns the index of a record's object, or -1.
func (h *Holder) objectOf(r *Record) int {
	return slices.IndexFunc(h.objects, func(copies []*Record) bool { return slices.Contains(copies, r) })
}

func (h *Holder) copiesOf(r *Record) []*Record { return h.objects[h.objectOf(r)] }

// with returns the holder with one more copy of an object, or for -1 with one more object.
func (h *Holder) with(r *Record, object int) *Holder {
	grown := &Holder{First: h.First, objects: slices.Clone(h.objects)}
	if h.First == nil || r.Confirmed && !h.First.Confirmed {
		grown.First = r
	}
	if object < 0 {
		grown.objects = append(grown.objects, []*Record{r})
		return grown
	}
	grown.objects[object] = append(slices.Clone(h.objects[object]), r)
	slices.SortStableFunc(grown.objects[object], CompareCopies)
	return grown
}

// isOutdated reports whether a record is a proposal that a newer copy has replaced.
func (h *Holder) isOutdated(r *Record) bool {
	return r.state == gke.Proposed && r.version != "" &&
		slices.ContainsFunc(h.copiesOf(r), func(other *Record) bool { return !differ(other.UID, r.UID) && compareVersions(other, r) > 0 })
}

// holderFor finds the holder that a new record belongs to, or an empty one, and the object in it that the record is a copy of, or -1.
func (l *Ledger) holderFor(r *Record) (holder *Holder, object int) {
	if h := l.HolderOf(r.live); h != nil {
		return h, h.objectOf(r.live)
	}
	for _, other := range l.Named(r) {
		h := l.HolderOf(other)
		differs := func(copied *Record) bool { return relateCopies(r, copied) != Same }
		if r.Source != Desired && other.id == r.id && !slices.ContainsFunc(h.copiesOf(other), differs) {
			return h, h.objectOf(other)
		}
	}

	var guesses []*Holder
	for _, other := range l.lookUp(gcpProbes(r)...) {
		switch h := l.HolderOf(other); relateToHolder(r, h) {
		case Same:
			return h, -1
		case Maybe:
			if other == h.First && !slices.Contains(guesses, h) {
				guesses = append(guesses, h)
			}
		}
	}
	if len(guesses) > 1 {
		guesses = filter(guesses, func(h *Holder) bool { return HaveRangeInCommon(h.First, r) })
	}
	if len(guesses) == 1 {
		return guesses[0], -1
	}
	return &Holder{}, -1
}
