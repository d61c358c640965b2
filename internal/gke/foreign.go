package gke

import (
	"slices"
	"strings"
)

// foreignKinds hold ranges in GCP, but aren't in the table of kinds. They are by
// the end of their API groups.
var foreignKinds = map[string][]string{
	".cnrm.cloud.google.com": {"ContainerCluster", "ContainerNodePool", "ComputeSubnetwork", "ComputeAddress", "NetworkConnectivityInternalRange"},
	".gcp.jet.crossplane.io": {"Cluster", "NodePool", "Subnetwork", "GlobalAddress"},
}

// wrapperGroups are those of provider-kubernetes's Object.
var wrapperGroups = []string{"kubernetes.crossplane.io", "kubernetes.m.crossplane.io"}

// ForeignPaths lists all that Foreign reads, as ReadPaths does.
var ForeignPaths = [][]string{
	{"apiVersion"}, {"kind"}, {"metadata", "name"},
	{"spec", "forProvider", "manifest", "apiVersion"}, {"spec", "forProvider", "manifest", "kind"},
}

// Foreign reports whether an object holds ranges that can't be read here, and
// names its kind and itself.
func Foreign(object map[string]any) (kind, name string, isForeign bool) {
	group, _, _ := strings.Cut(text(object["apiVersion"]), "/")
	kind, name = text(object["kind"]), text(child(object, "metadata")["name"])
	if kind == "Object" && slices.Contains(wrapperGroups, group) {
		wrapped := child(child(child(object, "spec"), "forProvider"), "manifest")
		kind, _, isForeign = Foreign(wrapped)
		known, isKnown := LookUp(text(wrapped["apiVersion"]), kind)
		return kind + " in a provider-kubernetes Object", name, isForeign || isKnown && known.Role != Network
	}
	for suffix, kinds := range foreignKinds {
		isForeign = isForeign || strings.HasSuffix(group, suffix) && slices.Contains(kinds, kind)
	}
	return kind, name, isForeign
}
