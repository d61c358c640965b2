package gke

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// RefusedRanges are those that GCP has refused, oldest first. Each is followed by the one in its way, if GCP named that.
type RefusedRanges []netip.Prefix

// RefusedRanges decodes AnnotationRefused. It returns none if that can't be read, and says why.
func (r *Resource) RefusedRanges() (refused RefusedRanges, err error) {
	for _, entry := range entriesOf(r.Annotation(AnnotationRefused)) {
		prefix, err := ipam.Parse(entry)
		if err != nil {
			return nil, fmt.Errorf("%s is no IPv4 CIDR", words.Quote(entry))
		}
		refused = append(refused, prefix)
	}
	return refused, nil
}

// With adds a refusal, unless it is there already.
func (refused RefusedRanges) With(refusal Refusal) RefusedRanges {
	for _, prefix := range []netip.Prefix{refusal.Range, refusal.Other} {
		if prefix.IsValid() && !slices.Contains(refused, prefix) {
			refused = append(slices.Clip(refused), prefix)
		}
	}
	return refused
}

// Count counts the refusals. What is in a range's way overlaps that range, while a later draw overlaps nothing before it.
func (refused RefusedRanges) Count() (count int) {
	for i, prefix := range refused {
		if !slices.ContainsFunc(refused[:i], prefix.Overlaps) {
			count++
		}
	}
	return count
}

// String spells AnnotationRefused.
func (refused RefusedRanges) String() string {
	entries := make([]string, len(refused))
	for i, prefix := range refused {
		entries[i] = prefix.String()
	}
	return strings.Join(entries, ",")
}

// A FormerRange has left a slot, but a request that is under way may still carry it. Its Prefix isn't valid if the slot had no CIDR.
type FormerRange struct {
	Slot   Slot
	Prefix netip.Prefix
}

// HasFormer reports whether the resource lists former ranges, readable or not.
func (r *Resource) HasFormer() bool { return r.Annotation(AnnotationFormer) != "" }

// FormerRanges decodes AnnotationFormer. It returns none if that can't be read, and says why.
func (r *Resource) FormerRanges() (former []FormerRange, err error) {
	for _, entry := range entriesOf(r.Annotation(AnnotationFormer)) {
		at := strings.LastIndex(entry, "=")
		slot, isSlot := r.slotAt(entry[:max(at, 0)])
		prefix, err := ipam.Parse(entry[at+1:])
		if !isSlot || err != nil && entry[at+1:] != "" {
			return nil, fmt.Errorf("%s is no field of a range with its CIDR", words.Quote(entry))
		}
		former = append(former, FormerRange{slot, prefix})
	}
	return former, nil
}

// SetFormerRanges writes AnnotationFormer.
func (r *Resource) SetFormerRanges(former []FormerRange) {
	entries := make([]string, len(former))
	for i, f := range former {
		entries[i] = r.SlotPath(f.Slot) + "="
		if f.Prefix.IsValid() {
			entries[i] += f.Prefix.String()
		}
	}
	slices.Sort(entries)
	r.SetAnnotation(AnnotationFormer, strings.Join(slices.Compact(entries), ","))
}

// FormerIn lists what a slot had before it was moved or withdrawn.
func (r *Resource) FormerIn(slot Slot) (prefixes []netip.Prefix) {
	former, _ := r.FormerRanges()
	for _, f := range former {
		if f.Slot == slot {
			prefixes = append(prefixes, f.Prefix)
		}
	}
	return prefixes
}

// HasWithdrawn reports whether a secondary range has left the list, and no status has shown yet that GCP lacks it.
func (r *Resource) HasWithdrawn(slot Slot) bool {
	return slot.IsSecondary() && !r.Lists(slot) && len(r.FormerIn(slot)) > 0
}

// HasMoved reports whether a slot of the spec has changed since a create failed.
func (r *Resource) HasMoved(slot Slot) bool { return r.Lists(slot) && len(r.FormerIn(slot)) > 0 }

// slotAt undoes SlotPath.
func (r *Resource) slotAt(path string) (Slot, bool) {
	_, name, _ := strings.Cut(strings.TrimSuffix(path, "]."+SecondaryRangeKey), "[")
	name, _ = url.PathUnescape(name)
	for _, rule := range r.Kind.Ranges {
		if slot := (Slot{Field: rule.Field, Name: name}); path != "" && r.SlotPath(slot) == path {
			return slot, true
		}
	}
	return Slot{}, false
}

func entriesOf(annotation string) []string {
	return strings.FieldsFunc(annotation, func(r rune) bool { return r == ',' || r == ' ' })
}

// Unreadable says why one of the annotations that hold ranges can't be read. Such a one isn't the function's, and holds nothing.
func (r *Resource) Unreadable(annotation string) (err error) {
	switch annotation {
	case AnnotationPending:
		_, err = r.Pending()
	case AnnotationRefused:
		_, err = r.RefusedRanges()
	case AnnotationFormer:
		_, err = r.FormerRanges()
	}
	return err
}
