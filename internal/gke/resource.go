package gke

import (
	"cmp"
	"fmt"
	"maps"
	"time"

	"function-gke/internal/words"

	"k8s.io/apimachinery/pkg/runtime"
)

// A Resource is a typed view of one managed resource. Reading is lenient, as
// the resource may be anyone's: a value of the wrong type is absent.
type Resource struct {
	Kind       *Kind
	APIVersion string
	Meta
	// Utilization is only in what GCP lists, as no provider reports it.
	Utilization Utilization

	object     map[string]any
	listBlocks bool
	managers   []*manager
}

// Meta is what the metadata said when the view was made. Changing it does not change the object.
type Meta struct {
	Namespace       string
	Name            string
	UID             string
	ResourceVersion string
	CreationTime    time.Time
	Deleting        bool
	Labels          map[string]string
	Controller      Controller
}

// A Controller is the composite that owns a resource.
type Controller struct{ UID, Name string }

// Key is equal for one controller, and empty for none. Rendered files may lack UIDs.
func (c Controller) Key() string {
	if c.UID != "" || c.Name == "" {
		return c.UID
	}
	return "name:" + c.Name
}

// View returns a view that shares the object, or false for an unknown kind.
func View(object map[string]any) (*Resource, bool) {
	apiVersion := text(object["apiVersion"])
	kind, known := LookUp(apiVersion, text(object["kind"]))
	if !known {
		return nil, false
	}
	// A version newer than the table has objects, like all the recent ones.
	version, _ := kind.Version(apiVersion)
	return &Resource{Kind: kind, APIVersion: apiVersion, Meta: readMeta(object), object: object, listBlocks: version.ListBlocks, managers: readManagers(object)}, true
}

// NewListed returns an empty resource for something that GCP lists, named by its path there.
func NewListed(role Role, path, name string) *Resource {
	kind := listedKinds[role]
	object := map[string]any{"metadata": map[string]any{"name": path, "annotations": map[string]any{annotationExternalName: name}}}
	return &Resource{Kind: kind, APIVersion: kind.APIVersions()[0], Meta: readMeta(object), object: object}
}

func readMeta(object map[string]any) Meta {
	metadata := child(object, "metadata")
	meta := Meta{
		Namespace:       text(metadata["namespace"]),
		Name:            text(metadata["name"]),
		UID:             text(metadata["uid"]),
		ResourceVersion: text(metadata["resourceVersion"]),
		Deleting:        text(metadata["deletionTimestamp"]) != "",
		Labels:          textMap(metadata["labels"]),
	}
	if created, err := time.Parse(time.RFC3339, text(metadata["creationTimestamp"])); err == nil {
		meta.CreationTime = created
	}
	for _, owner := range objects(metadata["ownerReferences"]) {
		if owner["controller"] == true {
			meta.Controller = Controller{UID: text(owner["uid"]), Name: text(owner["name"])}
		}
	}
	return meta
}

// Object returns the object behind the view.
func (r *Resource) Object() map[string]any { return r.object }

// Copy returns a view of a deep copy.
func (r *Resource) Copy() *Resource {
	copied := *r
	copied.object = runtime.DeepCopyJSON(r.object)
	return &copied
}

// WithStatusOf returns a view, for reading only, that has another resource's status. live may be nil.
func (r *Resource) WithStatusOf(live *Resource) *Resource {
	view := *r
	if live != nil {
		view.object = maps.Clone(r.object)
		view.object["status"] = live.object["status"]
	}
	return &view
}

// An Identity tells one Kubernetes object from all others.
type Identity struct{ Group, Kind, Namespace, Name string }

// Identity reports false for an object that has nothing to go by. Old versions of render print no name, so the makings of one will do.
func (r *Resource) Identity() (Identity, bool) {
	name := r.Name
	if name == "" && r.CompositionName() != "" {
		name = fmt.Sprintf("%s/%s/%s", r.Controller.Name, r.GenerateName(), r.CompositionName())
	}
	return Identity{Group: r.Kind.Group, Kind: r.Kind.Name, Namespace: r.Namespace, Name: name}, name != ""
}

// ExternalName is the resource's name in GCP, if it has one yet.
func (r *Resource) ExternalName() string { return cmp.Or(r.Annotation(annotationExternalName), r.Name) }

// HasOwnExternalName reports whether the name in GCP is one that somebody wrote. A provider gives the annotation the object's name.
func (r *Resource) HasOwnExternalName() bool {
	name := r.Annotation(annotationExternalName)
	return name != "" && (name != r.Name || !r.IsTouched())
}

// GenerateName is the start of a name that is yet to be made.
func (r *Resource) GenerateName() string { return text(child(r.object, "metadata")["generateName"]) }

// NameInGCP returns the resource's name and place in GCP, as far as they are known, and whether its status confirms them.
func (r *Resource) NameInGCP() (name Name, confirmed bool) {
	reported, ok := ParseName(r.Kind.Role, cmp.Or(r.Text(AtProvider, SelfLink), r.Text(AtProvider, ID)))
	if ok && reported.Project != "" {
		return reported, true
	}
	name = Name{Project: r.KnownText(Project), Location: r.KnownText(Location), Name: r.ExternalName()}
	// A Subnetwork can only be in its network's project.
	if r.Kind.Role == Subnetwork && name.Project == "" {
		network, _ := ParseName(Network, r.KnownText(NetworkName))
		name.Project = network.Project
	}
	return name, false
}

// String names the resource in a message.
func (r *Resource) String() string {
	name := cmp.Or(r.Name, r.CompositionName())
	if name == "" {
		return "an unnamed " + r.Kind.Name
	}
	if r.Namespace != "" {
		name = r.Namespace + "/" + name
	}
	return r.Kind.Name + " " + words.Quote(name)
}
