package watch

import (
	"reflect"
	"sync"
	"unique"

	"function-gke/internal/gke"
	"function-gke/internal/manifest"
)

var readFields = sync.OnceValue(func() manifest.Fields { return manifest.NewFields(gke.ReadPathsWithCounts()) })

// trim keeps what is ever read of an object. Where that equals a similar object's
// part, it is that very part: clusters from one Composition are mostly alike.
func trim(object, similar map[string]any) map[string]any {
	trimmed, _ := texts{}.trim(object, similar, readFields())
	return trimmed.(map[string]any)
}

// texts has each string of one object once, as names and ranges repeat in it.
type texts map[string]any

func (t texts) trim(value, similar any, fields manifest.Fields) (trimmed any, isSimilar bool) {
	switch value := value.(type) {
	case map[string]any:
		other, isSimilar := similar.(map[string]any)
		kept := map[string]any{}
		for key, inner := range value {
			if below, isRead := fields[key]; isRead || fields == nil {
				theirs, has := other[key]
				part, isSame := t.trim(inner, theirs, below)
				kept[unique.Make(key).Value()], isSimilar = part, isSimilar && has && isSame
			}
		}
		return choose(kept, similar, isSimilar && len(kept) == len(other))
	case []any:
		other, isSimilar := similar.([]any)
		kept := make([]any, len(value))
		for i, item := range value {
			var theirs any
			if i < len(other) {
				theirs = other[i]
			}
			part, isSame := t.trim(item, theirs, fields)
			if !isSame && i > 0 {
				part, _ = t.trim(part, kept[i-1], fields) // Node pools are alike too.
			}
			kept[i], isSimilar = part, isSimilar && isSame
		}
		return choose(kept, similar, isSimilar && len(kept) == len(other))
	case string:
		if t[value] == nil {
			t[value] = value
		}
		return choose(t[value], similar, similar == t[value])
	}
	return choose(value, similar, reflect.DeepEqual(value, similar))
}

func choose(own, similar any, areEqual bool) (any, bool) {
	if areEqual {
		return similar, true
	}
	return own, false
}
