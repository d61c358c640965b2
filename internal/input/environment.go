package input

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

const (
	fromEnvironmentKey = "fromEnvironment"
	keysShown          = 10
)

// Origins has, by its path in the whole input, where the environment has each part that came from it.
type Origins map[string]string

// Locate returns the path that a user must edit.
func (o Origins) Locate(path string) string {
	for end := len(path); end > 0; end = strings.LastIndexAny(path[:end], ".[") {
		if origin, found := o[path[:end]]; found {
			return origin + path[end:]
		}
	}
	return path
}

// addEnvironment adds to a step's input, whose shape is right, what the environment has for it. It doesn't change the environment.
func addEnvironment(input, environment map[string]any) (Origins, field.ErrorList) {
	dotted, _ := input[fromEnvironmentKey].(string)
	if dotted == "" {
		return nil, nil
	}
	refuse := func(detail string) field.ErrorList {
		return field.ErrorList{field.Invalid(field.NewPath(fromEnvironmentKey), dotted, detail)}
	}
	if environment == nil {
		return nil, refuse("there is no environment; load one in an earlier step, as with function-environment-configs, or give the command --environment")
	}

	at := field.NewPath("the environment's " + dotted)
	var value any = environment
	for key := range strings.SplitSeq(dotted, ".") {
		object, _ := value.(map[string]any)
		if value = object[key]; value == nil {
			return nil, refuse("is not in the environment, which has " + describeKeys(object) + " in place of " + words.Quote(key))
		}
	}
	// Decoders differ in their types for numbers, and the merge must not share the caller's values.
	encoded, err := json.Marshal(value)
	if value = nil; err != nil || json.Unmarshal(encoded, &value) != nil {
		return nil, refuse("leads to a value that JSON can't hold")
	}
	if errs := checkShape(at, value, reflect.TypeFor[v1beta1.Input]()); len(errs) > 0 {
		return nil, errs
	}
	more, _ := value.(map[string]any)
	if nested := more[fromEnvironmentKey]; nested != nil {
		return nil, field.ErrorList{field.Invalid(at.Child(fromEnvironmentKey), nested, "can be set only in the step")}
	}
	sources := Origins{}
	sources.merge(input, more, nil, at)
	return sources, nil
}

func describeKeys(object map[string]any) string {
	var keys []string
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if key != "apiVersion" && key != "kind" {
			keys = append(keys, words.Quote(key))
		}
	}
	if len(keys) == 0 {
		return "nothing"
	}
	return words.List(keys, keysShown, ", ")
}

// merge gives own each field that it lacks. A pool is taken whole or not at all.
func (o Origins) merge(own, more map[string]any, at, from *field.Path) {
	for key, value := range more {
		ownObject, isObject := own[key].(map[string]any)
		ownList, isList := own[key].([]any)
		moreObject, _ := value.(map[string]any)
		moreList, _ := value.([]any)
		switch {
		case own[key] == nil:
			own[key], o[at.Child(key).String()] = value, from.Child(key).String()
		case isObject && !strings.HasSuffix(at.String(), "pools"):
			o.merge(ownObject, moreObject, at.Child(key), from.Child(key))
		case isList && (key == "reserved" || key == "networks"):
			own[key] = o.addUp(ownList, moreList, at.Child(key), from.Child(key))
		}
	}
}

// addUp joins two lists. The two entries that they may have for one network become one.
func (o Origins) addUp(own, more []any, at, from *field.Path) []any {
	unmerged := map[gke.Name]int{}
	for i, item := range own {
		if name, _, isNetwork := asNetwork(item); isNetwork {
			unmerged[name] = i
		}
	}
	for i, item := range more {
		name, entry, _ := asNetwork(item)
		if j, isShared := unmerged[name]; isShared {
			_, ownEntry, _ := asNetwork(own[j])
			o.merge(ownEntry, entry, at.Index(j), from.Index(i))
			delete(unmerged, name)
			continue
		}
		o[at.Index(len(own)).String()] = from.Index(i).String()
		own = append(own, item)
	}
	return own
}

func asNetwork(item any) (name gke.Name, entry map[string]any, ok bool) {
	entry, _ = item.(map[string]any)
	spelled, _ := entry["name"].(string)
	name, ok = gke.ParseName(gke.Network, spelled)
	return name, entry, ok
}
