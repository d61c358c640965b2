package gke

import "slices"

// ReadPaths lists all that the function reads from a required resource, as keys from the resource's root. A path passes through lists, and
// stands for all that lies below it.
func ReadPaths() [][]string {
	paths := [][]string{
		{"apiVersion"}, {"kind"},
		{"spec", "providerConfigRef"}, {"spec", "providerRef"}, {"spec", policiesKey}, {"spec", "deletionPolicy"},
	}
	paths = slices.Concat(paths, managerPaths, definitionPaths)
	for _, key := range []string{
		"name", "generateName", "namespace", "uid", "resourceVersion", "creationTimestamp", "deletionTimestamp",
		"labels", "finalizers", "ownerReferences",
	} {
		paths = append(paths, []string{"metadata", key})
	}
	// Not all annotations: kubectl keeps a copy of the whole object in one.
	for _, key := range readAnnotations {
		paths = append(paths, []string{"metadata", "annotations", key})
	}
	for _, kind := range Kinds {
		for field, spelling := range kind.Fields {
			for _, section := range allSections {
				paths = append(paths, readPathsOf(field, spelling, section)...)
			}
		}
	}
	slices.SortFunc(paths, slices.Compare)
	return slices.CompactFunc(paths, slices.Equal)
}

func readPathsOf(field Field, spelling Spelling, section Section) [][]string {
	path := spelling.PathIn(section)
	if path == nil {
		return nil
	}
	outer, inner := section.keys()
	path = slices.Concat([]string{outer, inner}, path)
	if field == ReportedNodePools {
		return [][]string{
			slices.Concat(path, []string{NodePoolNameKey}),
			slices.Concat(path, []string{NodePoolNetworkKey, NodePoolRangeKey}),
			slices.Concat(path, []string{NodePoolNetworkKey, NodePoolRangeNameKey}),
			slices.Concat(path, []string{NodePoolNetworkKey, NodePoolSubnetKey}),
		}
	}
	return [][]string{path}
}
