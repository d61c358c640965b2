// Package gcp makes records of what GCP lists. Its API and gcloud's JSON have one shape.
package gcp

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// A collection is one kind of thing that GCP lists.
type collection struct {
	// kind is empty outside Compute. plural is the key of a list that isn't called items.
	kind, plural string
	// has tells an entry that lacks its kind, as after a --format projection.
	has     func(entry) bool
	convert func(entry) []*gke.Resource
}

var collections = []collection{
	{"compute#subnetwork", "subnetworks", hasAll("ipCidrRange", "network", "region"), subnet},
	{"compute#address", "addresses", hasAll("address", "prefixLength", "network"), address},
	{"compute#route", "routes", hasAll("destRange", "network"), route},
	{"compute#network", "networks", hasAll("name", "autoCreateSubnetworks"), network},
	{"compute#routerStatusResponse", "", hasAll("result.bestRoutes"), learnedRoutes},
	{"", "internalRanges", isInternalRange, internalRange},
	{"", "spokes", isSpoke, spoke},
	{"", "clusters", isCluster, cluster},
}

// Read takes one entry of a collection, or the API's list of them. unread is the kind
// of any other answer of Compute's. ok is false for what isn't GCP's at all.
func Read(answer map[string]any) (records []*fleet.Record, unread string, ok bool) {
	for _, c := range collections {
		if entries, found := c.entriesIn(answer); found {
			for _, e := range entries {
				for _, r := range c.convert(e) {
					records = append(records, fleet.NewRecord(fleet.GCP, r))
				}
			}
			return records, "", true
		}
	}
	if kind := entry(answer).text("kind"); strings.HasPrefix(kind, "compute#") {
		return nil, kind, true
	}
	return nil, "", false
}

func (c collection) entriesIn(answer entry) (entries []entry, found bool) {
	switch kind := answer.text("kind"); {
	case kind == "" && c.has(answer), kind != "" && kind == c.kind:
		return []entry{answer}, true
	case kind == c.kind+"List":
		return answer.list("items"), true
	case kind == c.kind+"AggregatedList":
		scopes, _ := answer["items"].(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(scopes)) {
			scope, _ := scopes[name].(map[string]any)
			entries = append(entries, entry(scope).list(c.plural)...)
		}
		return entries, true
	case kind == "" && c.kind == "":
		entries = answer.list(c.plural)
	}
	return entries, len(entries) > 0
}

func hasAll(paths ...string) func(entry) bool {
	return func(e entry) bool {
		return !slices.ContainsFunc(paths, func(path string) bool { return !e.has(path) })
	}
}

func isInternalRange(e entry) bool { return strings.Contains(e.text("name"), "/internalRanges/") }

func isSpoke(e entry) bool { return strings.Contains(e.text("name"), "/spokes/") }

// clusterKeys tell a cluster whose selfLink a --format projection has left out.
var clusterKeys = []string{"clusterIpv4Cidr", "ipAllocationPolicy", "privateClusterConfig", "currentMasterVersion"}

func isCluster(e entry) bool {
	link := e.text("selfLink")
	return !strings.Contains(link, "/nodePools/") && (strings.Contains(link, "/clusters/") || e.has("name") && slices.ContainsFunc(clusterKeys, e.has))
}

// An entry is an object of GCP's. A value of the wrong type is absent.
type entry map[string]any

func (e entry) has(dottedPath string) bool { return e.at(dottedPath) != nil }

func (e entry) at(dottedPath string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(e, strings.Split(dottedPath, ".")...)
	return value
}

func (e entry) text(dottedPath string) string {
	text, _ := e.at(dottedPath).(string)
	return text
}

func (e entry) list(dottedPath string) (entries []entry) {
	items, _ := e.at(dottedPath).([]any)
	for _, item := range items {
		if listed, ok := item.(map[string]any); ok {
			entries = append(entries, listed)
		}
	}
	return entries
}
