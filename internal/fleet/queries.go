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

// QueryFor asks for the object that a resource names. It reports false if the name is yet to be made, or lacks its namespace.
func QueryFor(r *gke.Resource) (Query, bool) {
	query := Query{APIVersion: r.APIVersion, Kind: r.Kind.Name, Name: r.Name}
	if r.Kind.Family.Namespaced {
		query.Namespace = r.Namespace
	}
	return query, r.Name != "" && (query.Namespace != "" || !r.Kind.Family.Namespaced)
}

// IsList tells a list from a look-up by name.
func (q Query) IsList() bool { return q.Name == "" }

// Matches reports whether a record is one that the query asks for, in any API version.
func (q Query) Matches(r *Record) bool {
	group, _, _ := strings.Cut(q.APIVersion, "/")
	if group != r.Kind.Group || q.Kind != r.Kind.Name {
		return false
	}
	if q.IsList() {
		return labels.ValidatedSetSelector(q.Labels).Matches(labels.Set(r.Labels))
	}
	named, _ := QueryFor(r.Resource)
	return named.Name == q.Name && named.Namespace == q.Namespace
}

// Key names the query in a request. It spells out the selector, so that an answer to another question is never taken for this one's.
func (q Query) Key() string {
	key := KeyPrefix + q.APIVersion + "/" + q.Kind
	if !q.IsList() {
		key += "/" + url.PathEscape(q.Namespace) + "/" + url.PathEscape(q.Name)
	}
	if len(q.Labels) > 0 {
		key += "?" + labels.Set(q.Labels).String()
	}
	return key
}

// Installed lists the kinds that a control plane serves, each in the version that
// everyone reads. An older Crossplane can't tell, and then it isn't Known.
type Installed struct {
	Known bool
	Kinds []v1beta1.FleetKind
}

// Lacks reports whether the schemas show that a kind isn't served. They can't tell of a version that the table doesn't have.
func (i Installed) Lacks(k v1beta1.FleetKind) bool {
	kind, _ := gke.LookUp(k.APIVersion, k.Kind)
	_, isAskedFor := kind.Version(k.APIVersion)
	return i.Known && isAskedFor && !slices.ContainsFunc(i.Kinds, func(served v1beta1.FleetKind) bool {
		return served.Kind == kind.Name && slices.Contains(kind.APIVersions(), served.APIVersion)
	})
}

// A Selection has the API versions in which each kind is read.
type Selection map[*gke.Kind][]string

// Select picks what to read for a composite: what is installed, and the kinds that it has or the input lists. Without discovery it adds
// those that it refers to. Asking for a kind that isn't served fails the step, so it picks nothing else.
func Select(installed Installed, own []*gke.Resource, listed []v1beta1.FleetKind) Selection {
	s := Selection{}
	s.add(installed.Kinds, nil)
	discovered := maps.Clone(s)
	for _, r := range own {
		s.add([]v1beta1.FleetKind{{APIVersion: r.APIVersion, Kind: r.Kind.Name}}, discovered)
	}
	s.add(listed, discovered)
	for _, r := range own {
		for _, role := range referredRoles(r) {
			if kind, ok := r.Kind.Sibling(role); ok && !installed.Known && s[kind] == nil {
				s[kind] = []string{referredVersion(r, kind)}
			}
		}
	}
	return s
}

func (s Selection) add(kinds []v1beta1.FleetKind, except Selection) {
	for _, k := range kinds {
		if kind, known := gke.LookUp(k.APIVersion, k.Kind); known && except[kind] == nil && !slices.Contains(s[kind], k.APIVersion) {
			s[kind] = append(s[kind], k.APIVersion)
		}
	}
}

// referredVersion takes the referrer's version if the kind has it, as a provider that
// serves one kind only in an old version serves the others so too.
func referredVersion(referrer *gke.Resource, kind *gke.Kind) string {
	if version, has := kind.Version(referrer.APIVersion); has {
		return kind.Group + "/" + version.Name
	}
	return kind.APIVersions()[0]
}

// spell returns a query in each version in which a kind is read.
func (s Selection) spell(kind *gke.Kind, query Query) (queries []Query) {
	for _, query.APIVersion = range s[kind] {
		query.Kind = kind.Name
		queries = append(queries, query)
	}
	return queries
}

// Queries asks for each kind's holders that have some labels, and for what the composite's own resources refer to, whatever its labels.
func (s Selection) Queries(own []*Record, matchLabels map[string]string) []Query {
	queries := map[string]Query{}
	ask := func(kind *gke.Kind, query Query) {
		for _, spelled := range s.spell(kind, query) {
			queries[spelled.Key()] = spelled
		}
	}
	for kind := range s {
		if kind.Role.HoldsRanges() {
			ask(kind, Query{Labels: matchLabels})
		} else {
			ask(kind, Query{})
		}
	}
	for _, r := range own {
		for _, role := range []gke.Role{gke.Subnetwork, gke.Cluster} {
			if kind, query, ok := targetQuery(r, role); ok && len(matchLabels) > 0 {
				ask(kind, query)
			}
		}
	}
	return slices.SortedFunc(maps.Values(queries), func(a, b Query) int { return strings.Compare(a.Key(), b.Key()) })
}

// TargetQueries asks for what a resource's references point at outside its composite. It asks for all Networks too
// if the way may lead on through a Subnetwork or a cluster, as a step has no call to spare for a second look-up.
func (l *Ledger) TargetQueries(s Selection, r *Record) (queries []Query) {
	for _, role := range linkRoles {
		if !usesReference(r, r.LinkTo(role)) || !r.LinkTo(role).IsSelector && l.IsSettled(r, role) {
			continue
		}
		kind, query, canFind := targetQuery(r, role)
		if canFind {
			queries = append(queries, s.spell(kind, query)...)
		}
		if role != gke.Network && len(l.OwnTargets(r, role)) == 0 {
			networks, _ := r.Kind.Sibling(gke.Network)
			queries = append(queries, s.spell(networks, Query{})...)
		}
	}
	return queries
}

// LacksTarget reports whether a resource waits for a target that the TargetQueries of its composite would have found.
func (l *Ledger) LacksTarget(r *Record) bool {
	referrer, role := l.DeadEnd(r)
	return referrer != nil && (referrer.Source == Desired || role == gke.Network)
}

// targetQuery reports false where no read could find the target of a link.
func targetQuery(r *Record, role gke.Role) (*gke.Kind, Query, bool) {
	spec := r.LinkTo(role)
	to := linkOf(r, role, spec)
	if !to.isSelector {
		return to.kind, Query{Namespace: to.namespace, Name: to.ref}, to.ref != ""
	}
	_, invalid := labels.ValidatedSelectorFromSet(spec.Labels)
	return to.kind, Query{Labels: spec.Labels}, !spec.SameController && invalid == nil
}

// QueryFor asks for a live object in the version in which rivals read its kind.
func (s Selection) QueryFor(r *gke.Resource) (Query, bool) {
	query, ok := QueryFor(r)
	if read := s[r.Kind]; len(read) > 0 && !slices.Contains(read, query.APIVersion) {
		query.APIVersion = read[0]
	}
	return query, ok
}

func referredRoles(r *gke.Resource) (roles []gke.Role) {
	// A legacy NodePool holds no range, and its cluster is one of two kinds.
	if r.Kind.Role == gke.NodePool && r.Kind.Family.Legacy {
		return nil
	}
	for _, role := range linkRoles {
		if r.LinkTo(role).IsReference() {
			roles = append(roles, role)
		}
	}
	if r.SpecHas(gke.PeerRef) || r.SpecHas(gke.PeerSelector) {
		roles = append(roles, gke.Network)
	}
	if r.SpecHas(gke.EndpointSubnetworkRef) || r.SpecHas(gke.EndpointSubnetworkSelector) {
		roles = append(roles, gke.Subnetwork)
	}
	return roles
}
