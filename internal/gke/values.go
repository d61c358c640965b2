package gke

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

func (r *Resource) section(section Section) map[string]any {
	outer, inner := section.keys()
	return child(child(r.object, outer), inner)
}

// parent returns the object that holds a field, or nil, and the field's key.
func (r *Resource) parent(section Section, field Field) (map[string]any, string) {
	path := r.Kind.Fields[field].PathIn(section)
	if path == nil {
		return nil, ""
	}
	return parentIn(r.section(section), path), path[len(path)-1]
}

func parentIn(object map[string]any, path []string) map[string]any {
	for _, key := range path[:len(path)-1] {
		object = block(object[key])
	}
	return object
}

func (r *Resource) get(section Section, field Field) any {
	object, key := r.parent(section, field)
	return object[key]
}

// Has reports whether a field is set. Null and the empty string are not, as templates write them for "no value".
func (r *Resource) Has(section Section, field Field) bool {
	value := r.get(section, field)
	if r.Kind.Fields[field].Type == Block {
		return block(value) != nil
	}
	return value != nil && value != ""
}

// SpecHas reports whether a field is set in either section of the spec.
func (r *Resource) SpecHas(field Field) bool {
	return r.Has(ForProvider, field) || r.Has(InitProvider, field)
}

// SpecSection returns the section whose value of a field counts.
func (r *Resource) SpecSection(field Field) Section {
	if !r.Has(ForProvider, field) && r.Has(InitProvider, field) {
		return InitProvider
	}
	return ForProvider
}

// Text returns a string field.
func (r *Resource) Text(section Section, field Field) string { return text(r.get(section, field)) }

// SpecText returns a string field of forProvider, else of initProvider.
func (r *Resource) SpecText(field Field) string {
	return cmp.Or(r.Text(ForProvider, field), r.Text(InitProvider, field))
}

// KnownText returns what the provider reports, else what the spec asks for.
func (r *Resource) KnownText(field Field) string {
	return cmp.Or(r.Text(AtProvider, field), r.SpecText(field))
}

// Number returns a numeric field, or 0.
func (r *Resource) Number(section Section, field Field) float64 {
	n, _ := number(r.get(section, field))
	return n
}

// SpecNumber is Number for forProvider, else for initProvider.
func (r *Resource) SpecNumber(field Field) float64 { return r.Number(r.SpecSection(field), field) }

// IsTrue reports whether a boolean field is true.
func (r *Resource) IsTrue(section Section, field Field) bool { return r.get(section, field) == true }

// SpecIsTrue is IsTrue for forProvider, else for initProvider.
func (r *Resource) SpecIsTrue(field Field) bool { return r.IsTrue(r.SpecSection(field), field) }

// Texts returns a list of strings.
func (r *Resource) Texts(section Section, field Field) []string { return texts(r.get(section, field)) }

// SpecTexts returns a list of forProvider, else of initProvider.
func (r *Resource) SpecTexts(field Field) []string {
	if list := r.Texts(ForProvider, field); len(list) > 0 {
		return list
	}
	return r.Texts(InitProvider, field)
}

// KnownTexts returns the list that the provider reports, else the one that the spec asks for.
func (r *Resource) KnownTexts(field Field) []string {
	if list := r.Texts(AtProvider, field); len(list) > 0 {
		return list
	}
	return r.SpecTexts(field)
}

// Reports is Has for the status, where an empty string is a value.
func (r *Resource) Reports(field Field) bool { return r.get(AtProvider, field) != nil }

// TextMap returns an object of strings. It reports false if a value there is none.
func (r *Resource) TextMap(section Section, field Field) (values map[string]string, ok bool) {
	all, _ := r.get(section, field).(map[string]any)
	values = textMap(all)
	return values, len(values) == len(all)
}

// EntryTexts returns one key of each entry in a list of objects, as text. It reports false if a value there is no string or number.
func (r *Resource) EntryTexts(section Section, field Field, key string) (values []string, ok bool) {
	for _, entry := range objects(r.get(section, field)) {
		value, isText := entry[key].(string)
		if n, isNumber := number(entry[key]); isNumber {
			value = strconv.FormatFloat(n, 'f', -1, 64)
		} else if !isText && entry[key] != nil {
			return nil, false
		}
		values = append(values, value)
	}
	return values, true
}

// FullPath spells a field for people, with its section.
func (r *Resource) FullPath(section Section, field Field) string {
	return section.String() + "." + strings.Join(r.Kind.Fields[field].PathIn(section), ".")
}

// Set writes a field, and makes the blocks around it in this version's shape. It does nothing where the kind lacks the field.
func (r *Resource) Set(section Section, field Field, value any) {
	path := r.Kind.Fields[field].PathIn(section)
	if path == nil {
		return
	}
	object := r.ensureSection(section)
	for _, key := range path[:len(path)-1] {
		inner := block(object[key])
		if inner == nil {
			inner = map[string]any{}
			object[key] = inner
			if r.listBlocks {
				object[key] = []any{inner}
			}
		}
		object = inner
	}
	object[path[len(path)-1]] = value
}

func (r *Resource) ensureSection(section Section) map[string]any {
	outer, inner := section.keys()
	return ensureChild(ensureChild(r.object, outer), inner)
}

// SetEmptyBlock writes a block with nothing in it, in this version's shape.
func (r *Resource) SetEmptyBlock(section Section, field Field) {
	if r.Set(section, field, map[string]any{}); r.listBlocks {
		r.Set(section, field, []any{map[string]any{}})
	}
}

// RepeatStatus writes what the live resource reports for a field into forProvider. It never copies
// a block: once Crossplane has owned a block's fields, the API server refuses the block without them.
func (r *Resource) RepeatStatus(live *Resource, field Field) {
	if live.Has(AtProvider, field) && r.Kind.Fields[field].Type != Block {
		r.Set(ForProvider, field, runtime.DeepCopyJSONValue(live.get(AtProvider, field)))
	}
}

// SetTexts writes a list of strings.
func (r *Resource) SetTexts(section Section, field Field, values []string) {
	r.Set(section, field, untypedList(values))
}

// SameValue reports whether another resource's spec has the same value in a field.
func (r *Resource) SameValue(other *Resource, field Field) bool {
	return reflect.DeepEqual(r.get(r.SpecSection(field), field), other.get(other.SpecSection(field), field))
}

// SameSet reports whether two lists have the same items in any order, as a provider takes zones.
func SameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// StatusMatches reports whether the status has the value that another resource has in forProvider.
func (r *Resource) StatusMatches(other *Resource, field Field) bool {
	return reflect.DeepEqual(r.get(AtProvider, field), other.get(ForProvider, field))
}

// Unset removes a field and keeps its block, whose presence may mean something.
func (r *Resource) Unset(section Section, field Field) {
	object, key := r.parent(section, field)
	delete(object, key)
}

// Drop removes a field, and each block that this leaves empty.
func (r *Resource) Drop(section Section, field Field) {
	if path := r.Kind.Fields[field].PathIn(section); path != nil {
		drop(r.section(section), path)
	}
}

// DropFromSpec is Drop for both sections of the spec.
func (r *Resource) DropFromSpec(field Field) {
	r.Drop(ForProvider, field)
	r.Drop(InitProvider, field)
}

func drop(object map[string]any, path []string) bool {
	value, present := object[path[0]]
	if !present {
		return false
	}
	if len(path) > 1 {
		inner := block(value)
		if !drop(inner, path[1:]) || len(inner) > 0 {
			return false
		}
	}
	delete(object, path[0])
	return true
}

// Repeat copies a field from the live resource, if that has it.
func (r *Resource) Repeat(live *Resource, section Section, field Field) {
	if live.Has(section, field) {
		r.RepeatBlock(live, section, field)
		r.Set(section, field, runtime.DeepCopyJSONValue(live.get(section, field)))
	}
}

// RepeatBlock readies a write to a field of a list-shaped block that only the live resource has. Server-side apply replaces a list whole, so
// a block of one field would wipe out what the provider has filled in beside it.
func (r *Resource) RepeatBlock(live *Resource, section Section, field Field) {
	path := r.Kind.Fields[field].PathIn(section)
	if !r.listBlocks || !live.listBlocks || len(path) < 2 {
		return
	}
	if whole := live.section(section)[path[0]]; block(whole) != nil && block(r.section(section)[path[0]]) == nil {
		r.ensureSection(section)[path[0]] = runtime.DeepCopyJSONValue(whole)
	}
}
