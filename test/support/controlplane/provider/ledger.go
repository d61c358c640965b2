//go:build e2e

package provider

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"path"
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"function-gke/test/support/controlplane"
)

// A Version is a resource as the API server once stored it.
type Version struct {
	ID string
	// Object is shared, so copy it to change it.
	Object *unstructured.Unstructured
	Paused bool
	// Touched says that it has the provider's finalizer.
	Touched  bool
	Policies Policies
	// Network is the bare name, or empty if the spec has none.
	Network     string
	State       string
	ForProvider map[string]any
	// Ranges are keyed master, nodes, pods, services or address, or by a secondary range's name.
	Ranges map[string]string
	Zones  []string

	tick int
}

// A Resource is an entry of the ledger.
type Resource struct {
	Kind Kind
	// Object is the latest version. It is shared, so copy it to change it.
	Object   *unstructured.Unstructured
	Versions []Version
	// LastError is why the provider last failed to reconcile the resource.
	LastError error

	goneAt    int
	settledAt int64 // a generation
}

// SinceCreation returns the versions from the one that lifted the last pause
// before the provider's first touch. A faster provider would have created that
// one's ranges, whatever the later ones say.
func (r Resource) SinceCreation() []Version {
	first := slices.IndexFunc(r.Versions, func(v Version) bool { return v.Touched && !v.Paused })
	if first < 0 {
		first = len(r.Versions)
	}
	for first > 0 && !r.Versions[first-1].Paused {
		first--
	}
	return r.Versions[first:]
}

// placed returns the versions since the creation, but for those whose reference wasn't resolved yet.
func (r Resource) placed() []Version {
	versions := r.SinceCreation()
	return versions[max(slices.IndexFunc(versions, func(v Version) bool { return v.Network != "" }), 0):]
}

// networkOfCluster returns the network of a NodePool, and "" for any other kind.
func (rs Resources) networkOfCluster(pool Resource) string {
	for _, r := range rs {
		if r.CloudID() == pool.Latest().ForProvider["cluster"] {
			return r.Latest().Network
		}
	}
	return ""
}

// CloudID returns the name under which the cloud has, or would have, the resource.
func (r Resource) CloudID() string { return idOf(r.Object) }

// Ranges returns what the resource was created with, or nil if it wasn't.
func (r Resource) Ranges() map[string]string {
	if !r.Created() {
		return nil
	}
	return r.SinceCreation()[0].Ranges
}

// Latest returns the last version.
func (r Resource) Latest() Version { return r.Versions[len(r.Versions)-1] }

// Created tells whether the resource was let go, and not paused again before
// the provider touched it.
func (r Resource) Created() bool { return len(r.SinceCreation()) > 0 }

// Gone tells whether the API server has removed the resource.
func (r Resource) Gone() bool { return r.goneAt > 0 }

// Running tells whether the resource exists and has a status.
func (r Resource) Running() bool {
	return !r.Gone() && controlplane.Condition(r.Object, "Ready").Status == metav1.ConditionTrue
}

// Composite returns the name of the composite that composed the resource.
func (r Resource) Composite() string { return r.Object.GetLabels()["crossplane.io/composite"] }

func (r Resource) String() string { return r.Kind.Kind + " " + r.Object.GetName() }

// Resources are entries of the ledger.
type Resources []Resource

// Where returns the resources that pass a test.
func (rs Resources) Where(keep func(Resource) bool) Resources {
	return slices.DeleteFunc(slices.Clone(rs), func(r Resource) bool { return !keep(r) })
}

// Successor returns the same object as it is in this later snapshot, which must have it.
func (rs Resources) Successor(was Resource) Resource {
	return rs.Where(func(r Resource) bool { return r.Object.GetUID() == was.Object.GetUID() })[0]
}

// Overlaps describes each pair of created ranges that shared an address in one
// network at the same time, and each created range that is no CIDR.
func (rs Resources) Overlaps() []string {
	type holding struct {
		what, network string
		prefix        netip.Prefix
		from, goneAt  int
	}
	goneBefore := func(a, b holding) bool { return a.goneAt > 0 && a.goneAt < b.from }

	var held []holding
	var found []string
	for _, r := range rs {
		seen := map[[2]string]bool{}
		for _, v := range r.placed() {
			for _, name := range slices.Sorted(maps.Keys(v.Ranges)) {
				network := cmp.Or(v.Network, rs.networkOfCluster(r))
				if seen[[2]string{network, name}] {
					continue
				}
				seen[[2]string{network, name}] = true
				h := holding{what: fmt.Sprintf("%s range %s of %s", name, v.Ranges[name], r), network: network, from: v.tick, goneAt: r.goneAt}
				var err error
				if h.prefix, err = netip.ParsePrefix(v.Ranges[name]); err != nil {
					found = append(found, h.what+" is no CIDR")
				}
				held = append(held, h)
			}
		}
	}
	for i, h := range held {
		for _, other := range held[:i] {
			if h.network == other.network && h.prefix.Overlaps(other.prefix) && !goneBefore(h, other) && !goneBefore(other, h) {
				found = append(found, h.what+" overlaps "+other.what)
			}
		}
	}
	return found
}

// Changes describes each created resource that was later paused, or lost the
// ranges or the zones that it had. A Subnetwork may gain a range.
func (rs Resources) Changes() []string {
	var found []string
	for _, r := range rs {
		versions := r.SinceCreation()
		for i := 1; i < len(versions); i++ {
			was, is := versions[i-1], versions[i]
			switch {
			case is.Paused && !was.Paused:
				found = append(found, fmt.Sprintf("%s was paused again", r))
			case !maps.Equal(was.Ranges, is.Ranges) && (r.Kind.Kind != "Subnetwork" || !keepsAll(was.Ranges, is.Ranges)):
				found = append(found, fmt.Sprintf("%s went from %v to %v", r, was.Ranges, is.Ranges))
			case len(was.Zones) > 0 && !slices.Equal(was.Zones, is.Zones):
				found = append(found, fmt.Sprintf("%s went from %v to %v", r, was.Zones, is.Zones))
			}
		}
	}
	return found
}

func keepsAll(was, is map[string]string) bool {
	both := maps.Clone(is)
	maps.Copy(both, was)
	return maps.Equal(both, is)
}

type ledger struct {
	entries []*Resource
	byUID   map[types.UID]*Resource
	tick    int
}

func (l *ledger) record(kind Kind, object *unstructured.Unstructured, gone bool) {
	if l.byUID == nil {
		l.byUID = map[types.UID]*Resource{}
	}
	r := l.byUID[object.GetUID()]
	if r == nil {
		r = &Resource{Kind: kind}
		l.byUID[object.GetUID()] = r
		l.entries = append(l.entries, r)
	}

	l.tick++
	spec := forProvider(object)
	zones, _, _ := unstructured.NestedStringSlice(spec, kind.ZonesField)
	_, network := path.Split(text(spec["network"]))
	r.Object = object
	r.Versions = append(r.Versions, Version{
		ID:          object.GetResourceVersion(),
		Object:      object,
		Paused:      meta.IsPaused(object),
		Touched:     meta.FinalizerExists(object, finalizer),
		Policies:    policiesOf(object),
		Network:     network,
		State:       object.GetAnnotations()["gke.fn.crossplane.io/state"],
		ForProvider: spec,
		Ranges:      ranges(spec),
		Zones:       zones,
		tick:        l.tick,
	})
	if gone {
		r.goneAt = l.tick
	}
}

func forProvider(object *unstructured.Unstructured) map[string]any {
	return block(block(object.Object["spec"])["forProvider"])
}

// RangesIn returns the ranges of a forProvider or an atProvider, keyed as those of a Version.
func RangesIn(fields any) map[string]string { return ranges(block(fields)) }

// ranges reads a spec without the function's table of kinds, so that a mistake
// in that table can't hide here too.
func ranges(spec map[string]any) map[string]string {
	found := map[string]string{}
	add := func(name string, value any) {
		if cidr, _ := value.(string); cidr != "" {
			found[name] = cidr
		}
	}
	add("master", block(spec["privateClusterConfig"])["masterIpv4CidrBlock"])
	add("pods", block(spec["ipAllocationPolicy"])["clusterIpv4CidrBlock"])
	add("services", block(spec["ipAllocationPolicy"])["servicesIpv4CidrBlock"])
	add("pods", block(spec["networkConfig"])["podIpv4CidrBlock"])
	add("nodes", spec["ipCidrRange"])
	if spec["address"] != nil {
		add("address", fmt.Sprintf("%v/%v", spec["address"], spec["prefixLength"]))
	}
	secondaries, _ := spec["secondaryIpRange"].([]any)
	for _, secondary := range secondaries {
		name, _ := block(secondary)["rangeName"].(string)
		add(name, block(secondary)["ipCidrRange"])
	}
	return found
}

// block returns an object, which older versions wrap in a list of one.
func block(value any) map[string]any {
	if list, ok := value.([]any); ok && len(list) == 1 {
		value = list[0]
	}
	object, _ := value.(map[string]any)
	return object
}
