package gke

import (
	"path"
	"slices"
)

// AcceleratorTypeKey is the key that names the type in an entry of Accelerators.
func (k *Kind) AcceleratorTypeKey() string {
	if k.Family.Legacy {
		return "acceleratorType"
	}
	return "type"
}

// AcceleratorTypes lists the accelerators that a section attaches to each node. It lists none if one has a value of the wrong type.
func (r *Resource) AcceleratorTypes(section Section) (attached []string) {
	types, hasTypes := r.EntryTexts(section, Accelerators, r.Kind.AcceleratorTypeKey())
	counts, hasCounts := r.EntryTexts(section, Accelerators, AcceleratorCountKey)
	if !hasTypes || !hasCounts {
		return nil
	}
	for i, name := range types {
		// A template switches an accelerator off with a count of 0.
		if name != "" && counts[i] != "0" {
			attached = append(attached, path.Base(name))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(attached)))
}
