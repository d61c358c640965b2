package gke

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// A Slot is a place for one range: a field, or one of a Subnetwork's secondary ranges.
type Slot struct {
	Field Field
	// Name is the secondary range's, when Field is SecondaryRanges.
	Name string
}

// Slot returns the place of a field.
func (f Field) Slot() Slot { return Slot{Field: f} }

// SecondarySlot returns the place of a Subnetwork's secondary range.
func SecondarySlot(name string) Slot { return Slot{Field: SecondaryRanges, Name: name} }

// IsPodRange is true for both spellings of a cluster's own pod range.
func (s Slot) IsPodRange() bool { return s.Field == PodRange || s.Field == RoutesPodRange }

// IsSecondary reports whether the slot is a Subnetwork's secondary range.
func (s Slot) IsSecondary() bool { return s.Field == SecondaryRanges }

// Fields lists the fields that spell the slot's range.
func (s Slot) Fields() []Field {
	if s.Field == Address {
		return []Field{Address, PrefixLength}
	}
	return []Field{s.Field}
}

// Slots lists the places in the spec that hold a range, or could.
func (r *Resource) Slots() (slots []Slot) {
	for _, rule := range r.Kind.Ranges {
		if rule.Field != SecondaryRanges && r.Kind.Declares(ForProvider, rule.Field) {
			slots = append(slots, Slot{Field: rule.Field})
		}
	}
	for _, section := range SpecSections {
		for _, name := range r.SecondaryNames(section) {
			if slot := SecondarySlot(name); !slices.Contains(slots, slot) {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}

// Lists reports whether the spec has a slot, be it empty.
func (r *Resource) Lists(slot Slot) bool { return slices.Contains(r.Slots(), slot) }

// SecondarySlots lists the secondary ranges of the spec.
func (r *Resource) SecondarySlots() []Slot {
	return slices.DeleteFunc(r.Slots(), func(slot Slot) bool { return !slot.IsSecondary() })
}

// SecondaryNames lists the names of the secondary ranges as they are written, even if one is empty or there twice.
func (r *Resource) SecondaryNames(section Section) (names []string) {
	for _, entry := range objects(r.get(section, SecondaryRanges)) {
		names = append(names, text(entry[SecondaryNameKey]))
	}
	return names
}

// SlotPath spells a slot without its section, for messages and for the allocated annotation. Escaping keeps commas out of it.
func (r *Resource) SlotPath(slot Slot) string {
	if !slot.IsSecondary() {
		return r.Kind.PathOf(slot.Field)
	}
	return r.Kind.PathOf(slot.Field) + "[" + url.PathEscape(slot.Name) + "]." + SecondaryRangeKey
}

// FullSlotPath spells a slot with the section of the spec that has it.
func (r *Resource) FullSlotPath(slot Slot) string {
	section := ForProvider
	if r.SlotText(section, slot) == "" && (r.SlotText(InitProvider, slot) != "" || r.HasSecondary(InitProvider, slot)) {
		section = InitProvider
	}
	return section.String() + "." + r.SlotPath(slot)
}

// Reported returns what the status has for a slot.
func (r *Resource) Reported(slot Slot) string {
	if slot.Field == ServicesRange {
		return cmp.Or(r.SlotText(AtProvider, slot), r.Text(AtProvider, ReportedServicesRange))
	}
	return r.SlotText(AtProvider, slot)
}

// KeptText returns what the spec has for a slot, else what the status has.
func (r *Resource) KeptText(slot Slot) string { return cmp.Or(r.SpecSlotText(slot), r.Reported(slot)) }

// IsMissingInGCP reports whether a Subnetwork's status shows that GCP lacks a secondary range.
func (r *Resource) IsMissingInGCP(slot Slot) bool {
	return slot.IsSecondary() && r.Has(AtProvider, NodeRange) && !r.HasSecondary(AtProvider, slot)
}

// SlotText returns what a slot holds: a CIDR, a bare size, or anything else.
func (r *Resource) SlotText(section Section, slot Slot) string {
	switch slot.Field {
	case SecondaryRanges:
		return text(r.secondary(section, slot.Name)[SecondaryRangeKey])
	case Address:
		return r.addressText(section)
	default:
		return r.Text(section, slot.Field)
	}
}

// addressText joins a GlobalAddress's two fields, which may be in different sections.
// A length alone is a bare size, and an address alone is a single one.
func (r *Resource) addressText(section Section) string {
	address := r.Text(section, Address)
	length := cmp.Or(r.Number(section, PrefixLength), r.Number(AtProvider, PrefixLength), r.SpecNumber(PrefixLength))
	switch {
	case address != "":
		return fmt.Sprintf("%s/%v", address, cmp.Or(length, 32))
	case section != AtProvider && !r.SpecHas(Address) && r.Number(section, PrefixLength) != 0:
		return fmt.Sprintf("/%v", length)
	}
	return ""
}

// SpecSlotText is SlotText for forProvider, else for initProvider.
func (r *Resource) SpecSlotText(slot Slot) string {
	return cmp.Or(r.SlotText(ForProvider, slot), r.SlotText(InitProvider, slot))
}

// SetSlot writes a CIDR or a bare size to a slot that is no secondary range.
func (r *Resource) SetSlot(section Section, slot Slot, cidr string) {
	if slot.Field != Address {
		r.Set(section, slot.Field, cidr)
		return
	}
	address, size, _ := strings.Cut(cidr, "/")
	if r.Unset(section, Address); address != "" {
		r.Set(section, Address, address)
	}
	if length, err := strconv.ParseFloat(size, 64); err == nil && length != r.Number(section, PrefixLength) {
		r.Set(section, PrefixLength, length)
	}
}

// HasSecondary reports whether a section lists the slot's secondary range.
func (r *Resource) HasSecondary(section Section, slot Slot) bool {
	return r.secondary(section, slot.Name) != nil
}

// InternalRangeOf returns the spec's link to the InternalRange that supplies the slot, or "".
func (r *Resource) InternalRangeOf(slot Slot) string {
	if !slot.IsSecondary() {
		return r.SpecText(ReservedInternalRange)
	}
	return cmp.Or(text(r.secondary(ForProvider, slot.Name)[SecondaryInternalKey]), text(r.secondary(InitProvider, slot.Name)[SecondaryInternalKey]))
}

// Fill writes a range where the provider reads it, in place of a bare size. A secondary range must be listed already.
func (r *Resource) Fill(slot Slot, cidr string) {
	if !slot.IsSecondary() {
		r.Drop(InitProvider, slot.Field)
		r.SetSlot(ForProvider, slot, cidr)
		r.EnableSlot(slot)
		return
	}
	for _, section := range SpecSections {
		if entry := r.secondary(section, slot.Name); entry != nil {
			entry[SecondaryRangeKey] = cidr
		}
	}
}

// EnableSlot makes GKE read the slot. The legacy provider hands the IP
// allocation policy on as it is, and the API reads it only with IP aliases on.
func (r *Resource) EnableSlot(slot Slot) {
	if (slot.Field == PodRange || slot.Field == ServicesRange) && !r.SpecHas(UseIPAliases) {
		r.Set(ForProvider, UseIPAliases, true)
	}
}

// RepeatRange gives a slot what another spec has in it, which may be nothing. A secondary range must be listed already.
func (r *Resource) RepeatRange(from *Resource, slot Slot) {
	if slot.IsSecondary() {
		r.Fill(slot, from.SpecSlotText(slot))
		return
	}
	for _, section := range SpecSections {
		if !from.Has(section, slot.Field) && r.Has(section, slot.Field) {
			r.Drop(section, slot.Field)
		}
		for _, field := range slot.Fields() {
			r.Repeat(from, section, field)
		}
	}
}

// RepeatSecondary adds the live resource's entry to the list of secondary ranges.
func (r *Resource) RepeatSecondary(live *Resource, slot Slot) {
	for _, from := range SpecSections {
		if entry := live.secondary(from, slot.Name); entry != nil {
			r.appendSecondary(runtime.DeepCopyJSON(entry))
			return
		}
	}
}

// AddSecondary adds an entry to the list of secondary ranges.
func (r *Resource) AddSecondary(slot Slot, cidr string) {
	r.appendSecondary(map[string]any{SecondaryNameKey: slot.Name, SecondaryRangeKey: cidr})
}

// KeepSecondary lists a secondary range as another resource's status has it, or else its spec. A provider would
// delete the range and add it again if the entry lacked its InternalRange.
func (r *Resource) KeepSecondary(actual *Resource, slot Slot) {
	reported := actual.secondary(AtProvider, slot.Name)
	if !r.Lists(slot) {
		r.AddSecondary(slot, "")
	}
	r.Fill(slot, actual.knownRange(slot))
	if entry := r.secondary(ForProvider, slot.Name); entry != nil && text(reported[SecondaryInternalKey]) != "" {
		entry[SecondaryInternalKey] = reported[SecondaryInternalKey]
	}
}

func (r *Resource) appendSecondary(entry map[string]any) {
	section := r.SpecSection(SecondaryRanges)
	entries, _ := r.get(section, SecondaryRanges).([]any)
	r.Set(section, SecondaryRanges, append(entries, entry))
}

// RemoveSecondary takes a secondary range off the lists of the spec.
func (r *Resource) RemoveSecondary(slot Slot) {
	for _, section := range SpecSections {
		if !r.HasSecondary(section, slot) {
			continue
		}
		entries, _ := r.get(section, SecondaryRanges).([]any)
		entries = slices.DeleteFunc(entries, func(entry any) bool { return text(block(entry)[SecondaryNameKey]) == slot.Name })
		r.Set(section, SecondaryRanges, entries)
		// To a provider, an empty list can mean "remove them all".
		if len(entries) == 0 {
			r.Unset(section, SecondaryRanges)
		}
	}
}

// FillRequiredSlots puts an empty string where the CRD demands a range, so that
// the API server accepts a Blocked resource. Only the legacy Subnetwork does.
func (r *Resource) FillRequiredSlots() {
	if !r.Kind.Family.Legacy || r.Kind.Role != Subnetwork {
		return
	}
	r.Set(ForProvider, NodeRange, r.Text(ForProvider, NodeRange))
	for _, entry := range objects(r.get(ForProvider, SecondaryRanges)) {
		entry[SecondaryRangeKey] = text(entry[SecondaryRangeKey])
	}
}

func (r *Resource) secondary(section Section, name string) map[string]any {
	for _, entry := range objects(r.get(section, SecondaryRanges)) {
		if text(entry[SecondaryNameKey]) == name {
			return entry
		}
	}
	return nil
}
