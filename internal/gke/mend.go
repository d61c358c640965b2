package gke

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"function-gke/internal/words"

	"k8s.io/apimachinery/pkg/runtime"
)

// Mend finds the fields of a desired resource that have the wrong type, and says what is wrong with each. It puts the live resource's value
// in their place, or none: the API server would fail the write, and the composite with it, before anyone saw the reason. live may be nil.
func (r *Resource) Mend(live *Resource) []string {
	m := mender{listBlocks: r.listBlocks}
	root := place{object: r.object}
	if live != nil && live.listBlocks == r.listBlocks {
		root.live = live.object
	}

	// Crossplane discards all annotations if one isn't a string, the pause too.
	metadata := m.enter(place{object: r.object}, "metadata", Object)
	m.checkTextMap(m.enter(metadata, "annotations", Object))
	m.checkTextMap(m.enter(metadata, "labels", Object))

	spec := m.enter(root, "spec", Object)
	m.check(spec, "managementPolicies", TextList)
	m.check(m.enter(spec, "providerConfigRef", Object), "name", Text)
	for _, section := range SpecSections {
		_, key := section.keys()
		fields := m.enter(spec, key, Object)
		for _, field := range slices.Sorted(maps.Keys(r.Kind.Fields)) {
			if spelling := r.Kind.Fields[field]; spelling.In&section != 0 {
				m.checkField(fields, field, spelling)
			}
		}
	}
	return m.faults
}

// IsMalformed reports whether the spec has a value of the wrong type in a field, or on the way there.
func (r *Resource) IsMalformed(field Field) bool {
	spelling, m := r.Kind.Fields[field], mender{listBlocks: r.listBlocks}
	for _, section := range SpecSections {
		path, object := spelling.PathIn(section), r.section(section)
		for i, key := range path {
			want := Block
			if i == len(path)-1 {
				want = spelling.Type
			}
			if object[key] != nil && !m.fits(object[key], want) {
				return true
			}
			object = block(object[key])
		}
	}
	return false
}

// A place is one object inside a resource, beside the live resource's.
type place struct {
	path         string
	object, live map[string]any
}

type mender struct {
	listBlocks bool
	faults     []string
}

func (m *mender) checkField(at place, field Field, spelling Spelling) {
	last := len(spelling.Path) - 1
	for _, key := range spelling.Path[:last] {
		at = m.enter(at, key, Block)
	}
	key := spelling.Path[last]
	switch {
	case spelling.Type == Object:
		link := m.enter(at, key, Object)
		m.check(link, "name", Text)
		m.check(link, "namespace", Text)
		m.check(link, "matchControllerRef", Flag)
		m.checkTextMap(m.enter(link, "matchLabels", Object))
	case field == SecondaryRanges:
		m.check(at, key, ObjectList)
		for i, entry := range objects(at.object[key]) {
			for _, inner := range []string{SecondaryNameKey, SecondaryRangeKey, SecondaryInternalKey} {
				m.check(place{path: fmt.Sprintf("%s%s[%d].", at.path, key, i), object: entry}, inner, Text)
			}
		}
	default:
		m.check(at, key, spelling.Type)
	}
}

func (m *mender) enter(at place, key string, want Type) place {
	m.check(at, key, want)
	return place{path: at.path + key + ".", object: block(at.object[key]), live: block(at.live[key])}
}

func (m *mender) checkTextMap(at place) {
	for _, key := range slices.Sorted(maps.Keys(at.object)) {
		switch value := at.object[key]; {
		case value == nil:
			at.object[key] = "" // What the API server makes of it.
		case !m.fits(value, Text):
			m.replace(at, key, strings.TrimSuffix(at.path, ".")+"["+words.Quote(key)+"]", Text)
		}
	}
}

func (m *mender) check(at place, key string, want Type) {
	if value := at.object[key]; value != nil && !m.fits(value, want) {
		m.replace(at, key, at.path+key, want)
	}
}

func (m *mender) replace(at place, key, path string, want Type) {
	m.faults = append(m.faults, fmt.Sprintf("%s must be %s, not %s", path, m.describe(want), show(at.object[key])))
	delete(at.object, key)
	if value := at.live[key]; value != nil && m.fits(value, want) {
		at.object[key] = runtime.DeepCopyJSONValue(value)
	}
}

func (m *mender) fits(value any, want Type) bool {
	switch v := value.(type) {
	case string:
		return want == Text
	case bool:
		return want == Flag
	case map[string]any:
		return want == Object || want == Block && !m.listBlocks
	case []any:
		if want == TextList {
			return len(texts(v)) == len(v)
		}
		return len(objects(v)) == len(v) && (want == ObjectList || want == Block && m.listBlocks && len(v) <= 1)
	}
	_, isNumber := number(value)
	return isNumber && want == Number
}

func (m *mender) describe(want Type) string {
	if want == Block && m.listBlocks {
		return "a list of one object in this API version"
	}
	return map[Type]string{
		Text: "a string", Flag: "true or false", Number: "a number", TextList: "a list of strings",
		Object: "an object", Block: "an object in this API version", ObjectList: "a list of objects",
	}[want]
}

func show(value any) string {
	const longest = 80
	encoded, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprintf("%v", value) // NaN and the infinities.
	}
	if len(encoded) > longest {
		return strings.ToValidUTF8(string(encoded[:longest]), "") + "..."
	}
	return string(encoded)
}
