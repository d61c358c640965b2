package simulation

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The model spells the providers' fields itself, so that the checks don't rest
// on the product's reading of them.

const (
	annotationState     = "gke.fn.crossplane.io/state"
	annotationAllocated = "gke.fn.crossplane.io/allocated"
	annotationPending   = "gke.fn.crossplane.io/pending"
	annotationHeldIn    = "gke.fn.crossplane.io/held-in"
	annotationRefused   = "gke.fn.crossplane.io/refused"
	annotationFormer    = "gke.fn.crossplane.io/former"

	annotationPaused        = "crossplane.io/paused"
	annotationPart          = "crossplane.io/composition-resource-name"
	annotationExternalName  = "crossplane.io/external-name"
	annotationCreatePending = "crossplane.io/external-create-pending"
	annotationCreated       = "crossplane.io/external-create-succeeded"
	annotationCreateFailed  = "crossplane.io/external-create-failed"

	proposed = "Proposed"
	blocked  = "Blocked"
)

type kind int

const (
	cluster kind = iota
	subnetwork
	network
	nodePool
	kinds
)

func (k kind) String() string {
	return [kinds]string{"Cluster", "Subnetwork", "Network", "NodePool"}[k]
}

// hasRanges is false for a NodePool too, as the model's only name a range.
func (k kind) hasRanges() bool { return k == cluster || k == subnetwork }

func (k kind) primary() use { return [kinds]use{master, nodes}[k] }

// A crd is a kind in one scope. To Kubernetes each is a kind of its own.
type crd struct {
	kind       kind
	namespaced bool
}

func (d crd) apiVersion() string {
	if d.namespaced {
		return [kinds]string{"container.gcp.m.upbound.io/v1beta1", "compute.gcp.m.upbound.io/v1beta1", "compute.gcp.m.upbound.io/v1beta1", "container.gcp.m.upbound.io/v1beta1"}[d.kind]
	}
	return [kinds]string{"container.gcp.upbound.io/v1beta2", "compute.gcp.upbound.io/v1beta2", "compute.gcp.upbound.io/v1beta1", "container.gcp.upbound.io/v1beta2"}[d.kind]
}

func (d crd) String() string { return d.apiVersion() + " " + d.kind.String() }

// rangePaths has the ranges that aren't in a Subnetwork's list.
var rangePaths = [uses]path{
	master:   {"spec", "forProvider", "privateClusterConfig", "masterIpv4CidrBlock"},
	nodes:    specPath("ipCidrRange"),
	pods:     {"spec", "forProvider", "ipAllocationPolicy", "clusterIpv4CidrBlock"},
	services: {"spec", "forProvider", "ipAllocationPolicy", "servicesIpv4CidrBlock"},
}

// linkKeys has the field that names a resource of a kind.
var linkKeys = [kinds]string{subnetwork: "subnetwork", network: "network"}

// An object is one version of a managed resource. It never changes once stored.
type object struct {
	kind            kind
	namespace, name string
	// owner is nil for one that a person made, until a composite takes it over.
	owner  *composite
	part   int
	fields fields
	reading
	// pins has those of its ranges that the author chose.
	pins ranges

	// everRefused has all that it has recorded as refused in its network, even if the annotation no longer does.
	everRefused []netip.Prefix

	uid, version, generation int
	created, deleted         time.Time
	// touched says that it has the provider's finalizer.
	touched bool
	status  *asset
	conditions
	past *past

	asManifest map[string]any
}

// A reading is what an object's fields say.
type reading struct {
	state           string
	paused, pending bool
	// place has no network while a reference is unresolved. A Network's is itself.
	place  place
	ranges ranges
	// announced has the ranges of a pending edit, and announcedPins those that weren't drawn for it.
	announced, announcedPins ranges
	zones                    []string
	policies                 policies
	// refused and former have the CIDRs in those annotations.
	refused, former []netip.Prefix
}

// A past is what the checks remember of all the versions of an object.
type past struct {
	// writtenFor is the place that the composite wished for at its last write,
	// even if that changed nothing.
	writtenFor place
	// boundIn has each place that it was unpaused in since its last pause.
	boundIn []place
	// wasPinned has each range that has been in the spec, and whether the author chose it.
	wasPinned map[netip.Prefix]bool
	// named has the CIDRs of each failure that its conditions have shown, or will.
	named [][2]netip.Prefix
	// lastFailure is what its provider remembers of the last operation.
	lastFailure condition
	// succeeded is when an operation did, if no status has been stored since.
	succeeded time.Time
}

// remember notes a write of the composite's.
func (o *object) remember(asked wish) {
	in := o.place
	if in.network == "" {
		in = asked.place
	}
	o.past.writtenFor = asked.place
	if o.paused {
		o.past.boundIn = nil
	} else if !slices.Contains(o.past.boundIn, in) {
		o.past.boundIn = append(o.past.boundIn, in)
	}
}

func (fs fields) read(k kind) reading {
	r := reading{
		state:    fs.text(annotationPath(annotationState)),
		paused:   fs.text(annotationPath(annotationPaused)) == "true",
		pending:  fs.text(annotationPath(annotationPending)) != "",
		place:    place{fs.text(specPath("project")), fs.text(specPath("network"))},
		policies: policies{texts(fs.get(policiesPath)), fs.text(path{"spec", "deletionPolicy"}) == "Orphan"},
	}
	r.place.network = r.place.network[strings.LastIndex(r.place.network, "/")+1:]
	if k == network {
		r.place.network = fs.text(annotationPath(annotationExternalName))
	}

	r.ranges = fs.ranges()
	r.refused, r.former = readCIDRs(fs.text(annotationPath(annotationRefused))), readCIDRs(fs.text(annotationPath(annotationFormer)))
	if r.pending {
		r.announced, r.announcedPins = readPending(fs.text(annotationPath(annotationPending)))
	}

	for _, f := range fs {
		if f.path[2] == zonesKey {
			r.zones = append(r.zones, f.path[3])
		}
	}
	slices.Sort(r.zones)
	return r
}

func (fs fields) ranges() (found ranges) {
	var cidrs [uses]string
	for u, at := range rangePaths {
		cidrs[u] = fs.text(at)
	}
	secondary, _ := fs.get(specPath("secondaryIpRange")).([]any)
	for _, item := range secondary {
		entry, _ := item.(map[string]any)
		if u := slices.Index(useNames[:], text(entry, "rangeName")); u >= 0 {
			cidrs[u] = text(entry, "ipCidrRange")
		}
	}
	for u, cidr := range cidrs {
		if cidr != "" {
			found[u], _ = netip.ParsePrefix(cidr) // A bare size is no range.
		}
	}
	return found
}

// manifest is the object as the function reads it.
func (o *object) manifest() map[string]any {
	if o.asManifest != nil {
		return o.asManifest
	}
	manifest := o.fields.tree()
	manifest["apiVersion"], manifest["kind"] = o.crd().apiVersion(), o.kind.String()
	metadata := ensure(manifest, "", []string{"metadata"})
	metadata["name"], metadata["uid"] = o.name, strconv.Itoa(o.uid)
	metadata["resourceVersion"], metadata["creationTimestamp"] = strconv.Itoa(o.version), o.created.Format(time.RFC3339)
	metadata["generation"] = float64(o.generation)
	if o.owner != nil {
		metadata["ownerReferences"] = []any{map[string]any{"controller": true, "name": o.owner.name, "uid": o.owner.uid}}
	}
	if o.namespace != "" {
		metadata["namespace"] = o.namespace
	}
	if o.isDeleting() {
		metadata["deletionTimestamp"] = o.deleted.Format(time.RFC3339)
	}
	if o.touched {
		metadata["finalizers"] = []any{"finalizer.managedresource.crossplane.io"}
	}
	if o.status != nil {
		manifest["status"] = map[string]any{"atProvider": o.status.report()}
	}
	if o.conditions != (conditions{}) {
		ensure(manifest, "", []string{"status"})["conditions"] = o.conditions.manifest(o.status != nil)
	}
	if entries := o.fields.managedFields(); entries != nil {
		metadata["managedFields"] = entries
	}
	o.asManifest = manifest
	return manifest
}

func withMetadata(manifest map[string]any, key string, value any) map[string]any {
	changed, metadata := maps.Clone(manifest), maps.Clone(child(manifest, "metadata"))
	changed["metadata"], metadata[key] = metadata, value
	return changed
}

func (o *object) crd() crd { return crd{o.kind, o.namespace != ""} }

func (o *object) isDeleting() bool { return !o.deleted.IsZero() }

func (o *object) isAnonymous() bool { return o.fields.get(annotationPath(annotationPart)) == nil }

func (o *object) selectsNetwork() bool {
	return o.fields.get(path{"spec", "forProvider", "networkSelector", "matchControllerRef"}) != nil
}

// refersToNetwork reports whether it is for a provider to fill in the network.
func (o *object) refersToNetwork() bool { return o.selectsNetwork() || o.refersTo(network) != "" }

// refersTo returns the name in a Ref, or "".
func (o *object) refersTo(k kind) string {
	return o.fields.text(path{"spec", "forProvider", linkKeys[k] + "Ref", "name"})
}

// isOlderThan goes by creation time, then namespace, then name.
func (o *object) isOlderThan(other *object) bool {
	switch {
	case !o.created.Equal(other.created):
		return o.created.Before(other.created)
	case o.namespace != other.namespace:
		return o.namespace < other.namespace
	}
	return o.name < other.name
}

func (o *object) String() string {
	facts := []string{o.state}
	if !o.paused {
		facts[0] = "Bound"
	}
	add := func(holds bool, fact string) {
		if holds {
			facts = append(facts, fact)
		}
	}
	add(o.touched, "touched")
	add(o.status != nil, "with a status")
	if o.status != nil && o.conditions != (conditions{}) {
		facts = append(facts, "of "+o.status.ranges.String())
	}
	add(o.synced.isTrue(), fmt.Sprintf("synced for %d of %d", o.synced.generation, o.generation))
	add(o.lastOperation.operation != "", fmt.Sprintf("failed to %s %s", o.lastOperation.operation, ranges{o.lastOperation.failure.refused}))
	add(o.isDeleting(), "deleting")
	add(len(o.zones) > 0, fmt.Sprintf("%d zones", len(o.zones)))
	add(!o.policies.isDefault() && o.kind != network, fmt.Sprint(o.policies.actions))
	for _, key := range []string{annotationPending, annotationHeldIn, annotationRefused, annotationFormer} {
		value := o.fields.text(annotationPath(key))
		add(value != "", key[strings.Index(key, "/")+1:]+"="+value)
	}
	return fmt.Sprintf("%s %s@%d (%s) in %s %s", o.kind, o.name, o.version, strings.Join(facts, ", "), o.place, o.ranges)
}
