package fleet

import (
	"slices"

	"function-gke/internal/gke"
)

// A Holder is one resource in GCP, or on its way there, however many records show it.
type Holder struct {
	// First is the record that knows most about it: GCP's own, else one with a status.
	First *Record
	// objects has the copies of each object that stands for it, the believed one
	// first. GCP's listing counts as an object.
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

// with returns the holder with one more copy of an object, or for -1 with one
// more object.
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
	slices.SortStableFunc(grown.objects[object], compareCopies)
	return grown
}

// isOutdated reports whether a record is a proposal that a newer copy has replaced.
func (h *Holder) isOutdated(r *Record) bool {
	return r.state == gke.Proposed && r.version != "" &&
		slices.ContainsFunc(h.copiesOf(r), func(other *Record) bool { return compareVersions(other, r) > 0 })
}

// holderFor finds the holder that a new record belongs to, or an empty one, and
// the object in it that the record is a copy of, or -1.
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
		guesses = filter(guesses, func(h *Holder) bool { return haveRangeInCommon(h.First, r) })
	}
	if len(guesses) == 1 {
		return guesses[0], -1
	}
	return &Holder{}, -1
}
