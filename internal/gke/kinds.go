package gke

import (
	"slices"
	"strings"
)

// A Family is one provider's set of API groups. References and provider configs never leave their family.
type Family struct {
	// Suffix ends each of the family's groups.
	Suffix     string
	Namespaced bool
	// Legacy marks crossplane-contrib/provider-gcp, which predates upjet.
	Legacy bool
}

// A Version is one API version of a kind.
type Version struct {
	Name string
	// ListBlocks says that each nested block is a list of one object.
	ListBlocks bool
}

// A Kind is one row of the table.
type Kind struct {
	Family Family
	Group  string
	Name   string
	Role   Role
	// Versions has the newest first.
	Versions []Version
	Fields   map[Field]Spelling
	// Ranges says how each field that holds a range is treated.
	Ranges []RangeRule
	// IgnoresPause marks a provider that acts on a paused resource.
	IgnoresPause bool
	// MayGoUnwatched marks a kind that the role of an earlier release lacks. An upgrade doesn't
	// widen a role, so --watch works without the rights to it, and says so.
	MayGoUnwatched bool
}

// Kinds is the table of every kind that this function knows.
var Kinds = table()

func table() []*Kind {
	var (
		upjet          = Family{Suffix: "gcp.upbound.io"}
		upjetScoped    = Family{Suffix: "gcp.m.upbound.io", Namespaced: true}
		beta           = Family{Suffix: "gcp-beta.upbound.io"}
		betaScoped     = Family{Suffix: "gcp-beta.m.upbound.io", Namespaced: true}
		legacy         = Family{Suffix: "gcp.crossplane.io", Legacy: true}
		v1beta1        = []Version{{Name: "v1beta1"}}
		v1beta2        = []Version{{Name: "v1beta2"}}
		objectsOrLists = []Version{{Name: "v1beta2"}, {Name: "v1beta1", ListBlocks: true}}
	)
	kind := func(family Family, service string, role Role, versions []Version, fields map[Field]Spelling) *Kind {
		return &Kind{Family: family, Group: service + "." + family.Suffix, Name: string(role), Role: role, Versions: versions, Fields: fields, Ranges: role.row().ranges}
	}
	instance := func(kind *Kind) *Kind {
		kind.Name = "Instance"
		return kind
	}
	mayGoUnwatched := func(kind *Kind) *Kind {
		kind.MayGoUnwatched = true
		return kind
	}

	upjetKinds := func(family Family, versions []Version) []*Kind {
		return []*Kind{
			kind(family, "container", Cluster, versions, upjetCluster),
			kind(family, "container", NodePool, versions, upjetNodePool),
			kind(family, "compute", Subnetwork, versions, upjetSubnetwork),
			kind(family, "compute", Network, v1beta1, upjetNetwork),
			kind(family, "compute", NetworkPeering, v1beta1, upjetPeering),
			kind(family, "compute", GlobalAddress, v1beta1, upjetGlobalAddress),
			kind(family, "networkconnectivity", InternalRange, v1beta1, upjetInternalRange),
			mayGoUnwatched(kind(family, "networkconnectivity", Spoke, versions, upjetSpoke)),
			mayGoUnwatched(instance(kind(family, "redis", RedisInstance, versions, upjetRedis))),
			mayGoUnwatched(instance(kind(family, "filestore", FilestoreInstance, versions, upjetFilestore))),
			mayGoUnwatched(kind(family, "vpcaccess", Connector, versions, upjetConnector)),
		}
	}

	gkeCluster := kind(legacy, "container", Cluster, v1beta1, legacyGKECluster)
	gkeCluster.Name, gkeCluster.IgnoresPause = "GKECluster", true
	return append(slices.Concat(upjetKinds(upjet, objectsOrLists), upjetKinds(upjetScoped, v1beta1)),
		kind(beta, "container", Cluster, objectsOrLists, betaCluster),
		kind(beta, "container", NodePool, objectsOrLists, upjetNodePool),
		kind(betaScoped, "container", Cluster, v1beta1, betaCluster),
		kind(betaScoped, "container", NodePool, v1beta1, upjetNodePool),
		kind(legacy, "container", Cluster, v1beta2, legacyCluster),
		gkeCluster,
		kind(legacy, "container", NodePool, v1beta1, legacyNodePool),
		kind(legacy, "compute", Subnetwork, v1beta1, legacySubnetwork),
		kind(legacy, "compute", Network, v1beta1, legacyNetwork),
		kind(legacy, "compute", GlobalAddress, v1beta1, legacyGlobalAddress),
	)
}

// listedKinds has the kind in which a role's resources are kept when GCP lists them.
var listedKinds = func() map[Role]*Kind {
	kinds := map[Role]*Kind{}
	for _, row := range roleRows {
		if row.isRoute {
			kinds[row.role] = &Kind{Name: string(row.role), Role: row.role, Versions: []Version{{}}, Fields: listedRoute, Ranges: row.ranges}
		}
	}
	// The first kind of each role has the most fields.
	for _, kind := range slices.Backward(Kinds) {
		kinds[kind.Role] = kind
	}
	return kinds
}()

// LookUp finds a kind by its group and name. Any version will do.
func LookUp(apiVersion, name string) (*Kind, bool) {
	group, _, _ := strings.Cut(apiVersion, "/")
	for _, kind := range Kinds {
		if kind.Name == name && kind.Group == group {
			return kind, true
		}
	}
	return nil, false
}

// IsGlobal reports whether the kind's resources are in no region or zone.
func (k *Kind) IsGlobal() bool { return k.Fields[Location].Path == nil }

// APIVersions lists the kind's API versions, the newest first.
func (k *Kind) APIVersions() []string {
	apiVersions := make([]string, len(k.Versions))
	for i, version := range k.Versions {
		apiVersions[i] = k.Group + "/" + version.Name
	}
	return apiVersions
}

// Version finds the version that an apiVersion names.
func (k *Kind) Version(apiVersion string) (Version, bool) {
	_, name, _ := strings.Cut(apiVersion, "/")
	i := slices.IndexFunc(k.Versions, func(v Version) bool { return v.Name == name })
	if i < 0 {
		return Version{}, false
	}
	return k.Versions[i], true
}

// Sibling finds the kind that a reference from this kind to a role points at.
func (k *Kind) Sibling(role Role) (*Kind, bool) {
	for _, kind := range Kinds {
		if kind.Family == k.Family && kind.Role == role {
			return kind, true
		}
	}
	return nil, false
}

// Declares reports whether the kind has a field in a section.
func (k *Kind) Declares(section Section, field Field) bool { return k.Fields[field].In&section != 0 }

// PathOf spells a field for people, without its section.
func (k *Kind) PathOf(field Field) string { return strings.Join(k.Fields[field].Path, ".") }

// foreignKinds hold ranges in GCP, but aren't in the table of kinds. They are by the end of their API groups.
var foreignKinds = map[string][]string{
	".cnrm.cloud.google.com": {"ContainerCluster", "ContainerNodePool", "ComputeSubnetwork", "ComputeAddress", "NetworkConnectivityInternalRange", "RedisInstance", "FilestoreInstance", "VPCAccessConnector"},
	".gcp.jet.crossplane.io": {"Cluster", "NodePool", "Subnetwork", "GlobalAddress"},
}

// wrapperGroups are those of provider-kubernetes's Object.
var wrapperGroups = []string{"kubernetes.crossplane.io", "kubernetes.m.crossplane.io"}

// ForeignPaths lists all that Foreign reads, as ReadPaths does.
var ForeignPaths = [][]string{
	{"apiVersion"}, {"kind"}, {"metadata", "name"},
	{"spec", "forProvider", "manifest", "apiVersion"}, {"spec", "forProvider", "manifest", "kind"},
}

// Foreign reports whether an object holds ranges that can't be read here, and names its kind and itself.
func Foreign(object map[string]any) (kind, name string, isForeign bool) {
	group, _, _ := strings.Cut(text(object["apiVersion"]), "/")
	kind, name = text(object["kind"]), text(child(object, "metadata")["name"])
	if kind == "Object" && slices.Contains(wrapperGroups, group) {
		wrapped := child(child(child(object, "spec"), "forProvider"), "manifest")
		kind, _, isForeign = Foreign(wrapped)
		known, isKnown := LookUp(text(wrapped["apiVersion"]), kind)
		return kind + " in a provider-kubernetes Object", name, isForeign || isKnown && known.Role.HoldsRanges()
	}
	for suffix, kinds := range foreignKinds {
		isForeign = isForeign || strings.HasSuffix(group, suffix) && slices.Contains(kinds, kind)
	}
	return kind, name, isForeign
}
