package simulation

import (
	"reflect"
	"slices"
)

// managers is a set of field managers.
type managers uint8

const (
	byComposite managers = 1 << iota
	byResolver
	byProvider
	// byPerson is kubectl, or a tool that restores backups.
	byPerson
	// beforeFirstApply gets every field when an object without owners is applied to.
	beforeFirstApply
)

var managerNames = []struct {
	managers
	name, operation string
}{
	{byComposite, "apiextensions.crossplane.io/composed/0123abcd", "Apply"},
	{byResolver, "managed.crossplane.io/api-simple-reference-resolver", "Apply"},
	{byProvider, "provider", "Update"},
	{byPerson, "kubectl-create", "Update"},
	{beforeFirstApply, "before-first-apply", "Update"},
}

// A path leads to a field. Its unused keys are empty.
type path [4]string

func annotationPath(key string) path { return path{"metadata", "annotations", key} }

func specPath(key string) path { return path{"spec", "forProvider", key} }

var policiesPath = path{"spec", "managementPolicies"}

func (p path) keys() []string {
	if end := slices.Index(p[:], ""); end >= 0 {
		return p[:end]
	}
	return p[:]
}

// A field is the smallest thing that can have an owner.
type field struct {
	path   path
	value  any
	owners managers
}

// zonesKey names the one list that is a set, so that each item has its own owners.
const zonesKey = "nodeLocations"

type (
	// setItem is the value of a field whose last key is an item of a set.
	setItem struct{}
	// emptyBlock is the value of a block with nothing in it.
	emptyBlock struct{}
)

// fields are an object's annotations, labels and spec. Replace them, as versions share them.
type fields []field

func flatten(manifest map[string]any) fields {
	found := make(fields, 0, 16)
	var walk func(block map[string]any, at path, depth int)
	walk = func(block map[string]any, at path, depth int) {
		for key, value := range block {
			at[depth] = key
			inner, isBlock := value.(map[string]any)
			items, isList := value.([]any)
			switch {
			case isBlock && len(inner) == 0:
				found = append(found, field{path: at, value: emptyBlock{}})
			case isBlock && depth+1 < len(at):
				walk(inner, at, depth+1)
			case isList && key == zonesKey:
				for _, zone := range texts(items) {
					found = append(found, field{path: path{at[0], at[1], key, zone}, value: setItem{}})
				}
			default:
				found = append(found, field{path: at, value: value})
			}
		}
	}
	walk(child(manifest, "metadata", "annotations"), path{"metadata", "annotations"}, 2)
	walk(child(manifest, "metadata", "labels"), path{"metadata", "labels"}, 2)
	walk(child(manifest, "spec"), path{"spec"}, 1)
	return found
}

func (fs fields) index(at path) int {
	for i := range fs {
		if fs[i].path == at {
			return i
		}
	}
	return -1
}

func (fs fields) get(at path) any {
	if i := fs.index(at); i >= 0 {
		return fs[i].value
	}
	return nil
}

func (fs fields) text(at path) string {
	found, _ := fs.get(at).(string)
	return found
}

func (fs fields) equal(others fields) bool {
	return len(fs) == len(others) && !slices.ContainsFunc(fs, func(f field) bool {
		i := others.index(f.path)
		return i < 0 || others[i].owners != f.owners || !reflect.DeepEqual(others[i].value, f.value)
	})
}

// hasSameSpec goes by the values alone, as a change of owners makes no new generation.
func (fs fields) hasSameSpec(others fields) bool {
	differs := func(from fields) func(field) bool {
		return func(f field) bool { return f.path[0] == "spec" && !reflect.DeepEqual(from.get(f.path), f.value) }
	}
	return !slices.ContainsFunc(fs, differs(others)) && !slices.ContainsFunc(others, differs(fs))
}

func (fs fields) owners() (all managers) {
	for i := range fs {
		all |= fs[i].owners
	}
	return all
}

// reowned takes some managers off every field, and puts others on.
func (fs fields) reowned(off, on managers) fields {
	changed := slices.Clone(fs)
	for i := range changed {
		changed[i].owners = changed[i].owners&^off | on
	}
	return changed
}

// apply is a forced server-side apply. The same value shares a field and another
// takes it over. Leaving it out removes it only if the manager alone owned it.
func (fs fields) apply(manager managers, applied fields) fields {
	if fs.owners() == 0 {
		fs = fs.reowned(0, beforeFirstApply)
	}
	merged := make(fields, 0, len(applied)+4)
	for _, f := range applied {
		f.owners = manager
		if i := fs.index(f.path); i >= 0 && reflect.DeepEqual(fs[i].value, f.value) {
			f.owners |= fs[i].owners
		}
		merged = append(merged, f)
	}
	for _, f := range fs {
		if f.owners != manager && applied.index(f.path) < 0 {
			f.owners &^= manager
			merged = append(merged, f)
		}
	}
	if merged.index(policiesPath) < 0 {
		merged = append(merged, field{path: policiesPath, value: []any{"*"}}) // The CRD's default.
	}
	return merged
}

// update sets one field. Only an apply starts a record of owners that was lost.
func (fs fields) update(manager managers, at path, value any) fields {
	if fs.owners() == 0 {
		manager = 0
	}
	changed := slices.DeleteFunc(slices.Clone(fs), func(f field) bool { return f.path == at })
	return append(changed, field{at, value, manager})
}

// tree is the reverse of flatten.
func (fs fields) tree() map[string]any {
	root := map[string]any{}
	for _, f := range fs {
		keys := f.path.keys()
		last := len(keys) - 1
		switch f.value.(type) {
		case emptyBlock:
			ensure(root, "", keys)
		case setItem:
			block := ensure(root, "", keys[:last-1])
			items, _ := block[zonesKey].([]any)
			block[zonesKey] = append(items, keys[last])
		default:
			ensure(root, "", keys[:last])[keys[last]] = f.value
		}
	}
	return root
}

// managedFields is nil if no field has an owner.
func (fs fields) managedFields() []any {
	var entries []any
	all := fs.owners()
	for _, manager := range managerNames {
		if all&manager.managers == 0 {
			continue
		}
		owned := map[string]any{}
		for _, f := range fs {
			keys := f.path.keys()
			switch _, isItem := f.value.(setItem); {
			case f.owners&manager.managers == 0:
			case isItem:
				ensure(owned, "f:", keys[:len(keys)-1])[`v:"`+keys[len(keys)-1]+`"`] = map[string]any{}
			default:
				ensure(owned, "f:", keys)
			}
		}
		entries = append(entries, map[string]any{"manager": manager.name, "operation": manager.operation, "fieldsType": "FieldsV1", "fieldsV1": owned})
	}
	return entries
}

// ensure returns the block at some keys, each with a prefix, and makes it if need be.
func ensure(block map[string]any, prefix string, keys []string) map[string]any {
	for _, key := range keys {
		inner, found := block[prefix+key].(map[string]any)
		if !found {
			inner = map[string]any{}
			block[prefix+key] = inner
		}
		block = inner
	}
	return block
}

func child(block map[string]any, keys ...string) map[string]any {
	for _, key := range keys {
		block, _ = block[key].(map[string]any)
	}
	return block
}

func text(block map[string]any, key string) string {
	found, _ := block[key].(string)
	return found
}

func texts(list any) []string {
	items, _ := list.([]any)
	found := make([]string, len(items))
	for i, item := range items {
		found[i], _ = item.(string)
	}
	return found
}

func list(items []string) []any {
	found := make([]any, len(items))
	for i, item := range items {
		found[i] = item
	}
	return found
}
