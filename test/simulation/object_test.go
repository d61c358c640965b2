package simulation

import (
	"fmt"
	"maps"
	"net/netip"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// This file spells the providers' fields itself, so that the checks don't rest
// on the product's reading of them.

const (
	annotationState  = "gke.fn.crossplane.io/state"
	annotationPaused = "crossplane.io/paused"

	proposed = "Proposed"
	blocked  = "Blocked"
)

type kind int

const (
	cluster kind = iota
	subnetwork
	kinds
)

func (k kind) String() string { return [kinds]string{"Cluster", "Subnetwork"}[k] }

func (k kind) primary() use { return [kinds]use{master, nodes}[k] }

func (k kind) apiVersion(namespaced bool) string {
	if namespaced {
		return [kinds]string{"container.gcp.m.upbound.io/v1beta1", "compute.gcp.m.upbound.io/v1beta1"}[k]
	}
	return [kinds]string{"container.gcp.upbound.io/v1beta2", "compute.gcp.upbound.io/v1beta2"}[k]
}

// manifest is the desired resource that an earlier step would compose.
func (w wish) manifest(namespaced bool, name string) map[string]any {
	// set leaves a field out where the pool's default size is wanted.
	set := func(block map[string]any, field string, u use) map[string]any {
		switch {
		case w.pins[u].IsValid():
			block[field] = w.pins[u].String()
		case w.sizes[u] != 0 && w.sizes[u] != firstBlocks[u].Bits():
			block[field] = "/" + strconv.Itoa(w.sizes[u])
		}
		return block
	}

	fields := map[string]any{"project": "example", "network": w.network}
	if w.kind == cluster {
		fields["location"] = "us-central1-a"
		fields["privateClusterConfig"] = set(map[string]any{"enablePrivateNodes": true}, "masterIpv4CidrBlock", master)
		policy := map[string]any{"clusterSecondaryRangeName": "pods"}
		if w.sizes[pods] != 0 {
			policy = set(set(map[string]any{}, "clusterIpv4CidrBlock", pods), "servicesIpv4CidrBlock", services)
		}
		fields["ipAllocationPolicy"] = policy
	} else {
		fields["region"] = "us-central1"
		set(fields, "ipCidrRange", nodes)
		var secondary []any
		for _, u := range []use{pods, services} {
			if w.sizes[u] != 0 {
				secondary = append(secondary, set(map[string]any{"rangeName": useNames[u]}, "ipCidrRange", u))
				fields["secondaryIpRange"] = secondary
			}
		}
	}

	manifest := map[string]any{"apiVersion": w.kind.apiVersion(namespaced), "kind": w.kind.String(), "spec": map[string]any{"forProvider": fields}}
	if name != "" {
		manifest["metadata"] = map[string]any{"name": name}
	}
	return manifest
}

// An object is one version of a managed resource. It never changes once stored.
type object struct {
	// What Crossplane applies.
	kind              kind
	apiVersion, name  string
	owner             *composite
	part              int
	annotations, spec map[string]any

	// What that says.
	state, network string
	paused         bool
	ranges         ranges

	// What the API server and the provider add.
	uid, version     int
	created, deleted time.Time
	// live is the version that the provider created in the cloud.
	live *object

	rendered map[string]any
}

// parseObject reads a resource of a response, and the version that it requires.
func parseObject(k kind, manifest map[string]any) (o object, version string) {
	fields := child(manifest, "spec", "forProvider")
	o = object{
		kind:        k,
		apiVersion:  text(manifest, "apiVersion"),
		name:        text(manifest, "metadata", "name"),
		annotations: child(manifest, "metadata", "annotations"),
		spec:        child(manifest, "spec"),
		network:     text(fields, "network"),
	}
	o.state, o.paused = text(o.annotations, annotationState), text(o.annotations, annotationPaused) == "true"

	cidrs := [uses]string{
		master:   text(fields, "privateClusterConfig", "masterIpv4CidrBlock"),
		nodes:    text(fields, "ipCidrRange"),
		pods:     text(fields, "ipAllocationPolicy", "clusterIpv4CidrBlock"),
		services: text(fields, "ipAllocationPolicy", "servicesIpv4CidrBlock"),
	}
	secondary, _ := fields["secondaryIpRange"].([]any)
	for _, item := range secondary {
		entry, _ := item.(map[string]any)
		for u, name := range useNames {
			if text(entry, "rangeName") == name {
				cidrs[u] = text(entry, "ipCidrRange")
			}
		}
	}
	for u, cidr := range cidrs {
		if cidr != "" {
			o.ranges[u], _ = netip.ParsePrefix(cidr) // A bare size is no range.
		}
	}
	return o, text(manifest, "metadata", "resourceVersion")
}

// manifest is the object as the API server returns it.
func (o *object) manifest() map[string]any {
	if o.rendered != nil {
		return o.rendered
	}
	annotations := map[string]any{"crossplane.io/composition-resource-name": partNames[o.part]}
	maps.Copy(annotations, o.annotations)
	metadata := map[string]any{
		"name":              o.name,
		"uid":               strconv.Itoa(o.uid),
		"resourceVersion":   strconv.Itoa(o.version),
		"creationTimestamp": o.created.Format(time.RFC3339),
		"annotations":       annotations,
		"ownerReferences":   []any{map[string]any{"controller": true, "name": o.owner.name, "uid": o.owner.uid}},
	}
	if o.owner.namespace != "" {
		metadata["namespace"] = o.owner.namespace
	}
	if o.isDeleting() {
		metadata["deletionTimestamp"] = o.deleted.Format(time.RFC3339)
	}
	o.rendered = map[string]any{"apiVersion": o.apiVersion, "kind": o.kind.String(), "metadata": metadata, "spec": o.spec}
	if o.live != nil {
		annotations["crossplane.io/external-create-succeeded"] = metadata["creationTimestamp"]
		metadata["finalizers"] = []any{"finalizer.managedresource.crossplane.io"}
		reported := maps.Clone(child(o.live.spec, "forProvider"))
		reported["network"] = "projects/example/global/networks/" + o.live.network
		o.rendered["status"] = map[string]any{"atProvider": reported}
	}
	return o.rendered
}

func (o *object) isDeleting() bool { return !o.deleted.IsZero() }

// inNetwork is where the resource is, or would be if it were created now.
func (o *object) inNetwork() string {
	if o.live != nil {
		return o.live.network
	}
	return o.network
}

// isOlderThan goes by creation time, then namespace, then name.
func (o *object) isOlderThan(other *object) bool {
	switch {
	case !o.created.Equal(other.created):
		return o.created.Before(other.created)
	case o.owner.namespace != other.owner.namespace:
		return o.owner.namespace < other.owner.namespace
	}
	return o.name < other.name
}

func (o *object) String() string {
	state := o.state
	if !o.paused {
		state = "Bound"
	}
	if o.isDeleting() {
		state += ", deleting,"
	}
	return fmt.Sprintf("%s %s@%d %s in %s %s", o.kind, o.name, o.version, state, o.network, o.ranges)
}

func child(manifest map[string]any, path ...string) map[string]any {
	value, _, _ := unstructured.NestedFieldNoCopy(manifest, path...)
	found, _ := value.(map[string]any)
	return found
}

func text(manifest map[string]any, path ...string) string {
	found, _, _ := unstructured.NestedString(manifest, path...)
	return found
}
