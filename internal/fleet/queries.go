package fleet

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
)

// KeyPrefix tells this function's queries from those that a Composition adds.
const KeyPrefix = "gke.fn.crossplane.io/"

// A Query asks for every resource of a kind that has some labels, or for one by its name.
type Query struct {
	APIVersion string
	Kind       string
	Labels     map[string]string

	Namespace, Name string
}

// QueryFor asks for the object that a resource names. It reports false if the name
// is yet to be made, or lacks its namespace.
func QueryFor(r *gke.Resource) (Query, bool) {
	query := Query{APIVersion: r.APIVersion, Kind: r.Kind.Name, Name: r.Name}
	if r.Kind.Family.Namespaced {
		query.Namespace = r.Namespace
	}
	return query, r.Name != "" && (query.Namespace != "" || !r.Kind.Family.Namespaced)
}

// Key names the query in a request. It spells out the selector, so that an
// answer to another question is never taken for this one's.
func (q Query) Key() string {
	key := KeyPrefix + q.APIVersion + "/" + q.Kind
	if q.Name != "" {
		key += "/" + url.PathEscape(q.Namespace) + "/" + url.PathEscape(q.Name)
	}
	if len(q.Labels) > 0 {
		key += "?" + labels.Set(q.Labels).String()
	}
	return key
}

// Queries lists what to read for a composite: the kinds that it has or refers
// to, and those that the input lists. Asking for a kind that isn't installed fails the
// step, so it asks for nothing else.
func Queries(own []*gke.Resource, in v1beta1.Fleet) []Query {
	queries := map[string]Query{}
	asked := map[*gke.Kind]bool{}
	ask := func(kind *gke.Kind, apiVersion string) {
		query := Query{APIVersion: apiVersion, Kind: kind.Name}
		// Networks hold no range, and a reference may point at any of them.
		if kind.Role != gke.Network {
			query.Labels = in.MatchLabels
		}
		queries[query.Key()], asked[kind] = query, true
	}

	for _, r := range own {
		ask(r.Kind, r.APIVersion)
	}
	for _, query := range in.Kinds {
		if kind, known := gke.LookUp(query.APIVersion, query.Kind); known {
			ask(kind, query.APIVersion)
		}
	}
	for _, r := range own {
		for _, role := range referredRoles(r) {
			if kind, ok := r.Kind.Sibling(role); ok && !asked[kind] {
				ask(kind, kind.APIVersion())
			}
		}
	}
	return slices.SortedFunc(maps.Values(queries), func(a, b Query) int { return strings.Compare(a.Key(), b.Key()) })
}

func referredRoles(r *gke.Resource) []gke.Role {
	// A legacy NodePool holds no range, and its cluster is one of two kinds.
	if r.Kind.Role == gke.NodePool && r.Kind.Family.Legacy {
		return nil
	}
	var roles []gke.Role
	for _, role := range []gke.Role{gke.Network, gke.Subnetwork, gke.Cluster} {
		if r.LinkTo(role).IsReference() {
			roles = append(roles, role)
		}
	}
	if r.SpecHas(gke.EndpointSubnetworkRef) || r.SpecHas(gke.EndpointSubnetworkSelector) {
		roles = append(roles, gke.Subnetwork)
	}
	return roles
}
