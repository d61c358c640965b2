package fleet

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/resourceversion"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// A Source is where a record comes from.
type Source int

// The sources.
const (
	// Required is Crossplane's answer to a query, from its cache.
	Required Source = iota
	// Observed is Crossplane's state of the composite that is being planned.
	Observed
	// Desired is one of that composite's resources, as it is about to be. It stands in for its live copy, and holds nothing itself.
	Desired
	// File is a saved object, from any control plane or from none.
	File
	// ObservedFile is a File that the user gave as a planned resource's live copy.
	ObservedFile
	// GCP is GCP's own listing.
	GCP
)

// isControlPlane reports whether the source has only one object of each name.
func (s Source) isControlPlane() bool { return s == Required || s == Observed }

// A Record is what one source says about one resource. It never changes.
type Record struct {
	*gke.Resource
	Source Source
	Owner  Owner
	// InGCP is its name there, as far as that is known. Confirmed says that GCP has it.
	InGCP     gke.Name
	Confirmed bool

	// id has no name for an object that is yet to get one.
	id gke.Identity
	// version is the resource version, if that is a number.
	version string
	state   gke.State
	// project is that of its bare names, and configProject that of its provider config.
	project, config, configProject string
	// live is the record that a Desired one stands in for, if any.
	live *Record
	// assumedProject is where GCP is read for a Desired one whose network names no project.
	assumedProject string
}

// An Owner is who asked for a resource. Either part may be empty.
type Owner struct {
	Composite string
	// Claim is "namespace/name".
	Claim string
}

// String names the owner in a message.
func (o Owner) String() string {
	switch {
	case o.Claim != "":
		return "the claim " + words.Quote(o.Claim)
	case o.Composite != "":
		return "the composite " + words.Quote(o.Composite)
	}
	return "no composite"
}

// NewRecord wraps a resource, which must not change afterwards.
func NewRecord(source Source, resource *gke.Resource) *Record {
	r := &Record{Resource: resource, Source: source, state: resource.State()}
	r.Owner.Composite = cmp.Or(resource.Controller.Name, resource.Labels["crossplane.io/composite"])
	if claim := resource.Labels["crossplane.io/claim-name"]; claim != "" {
		r.Owner.Claim = resource.Labels["crossplane.io/claim-namespace"] + "/" + claim
	}
	r.InGCP, r.Confirmed = resource.NameInGCP()
	r.Confirmed = r.Confirmed || source == GCP
	r.id, _ = resource.Identity()
	r.configProject = resource.ConfigProject()
	if source == Required {
		resource.ForgetManagers()
	}
	r.project, r.config = cmp.Or(resource.SpecText(gke.Project), r.configProject), resource.ProviderConfig()
	if _, err := resourceversion.CompareResourceVersion(resource.ResourceVersion, resource.ResourceVersion); err == nil {
		r.version = resource.ResourceVersion
	}
	return r
}

// NewDesired returns a Desired record that is taken to be in a project if it names none. live may be nil.
func NewDesired(resource *gke.Resource, live *Record, assumedProject string) *Record {
	r := NewRecord(Desired, resource)
	r.live, r.assumedProject = live, assumedProject
	return r
}

// Records wraps the objects of known kinds, and skips the rest.
func Records(source Source, objects []map[string]any) []*Record {
	records := make([]*Record, 0, len(objects))
	for _, object := range objects {
		if resource, known := gke.View(object); known {
			records = append(records, NewRecord(source, resource))
		}
	}
	return records
}

// CompareAge orders records oldest first: by creation time, then namespace, then name.
func CompareAge(a, b *Record) int {
	return cmp.Or(
		a.CreationTime.Compare(b.CreationTime), cmp.Compare(a.id.Namespace, b.id.Namespace), cmp.Compare(a.id.Name, b.id.Name),
		cmp.Compare(a.id.Group, b.id.Group), cmp.Compare(a.id.Kind, b.id.Kind),
	)
}

// CompareCopies puts the copy of an object to believe first: the bound one, then the one that the user gave as live, then the newest.
func CompareCopies(a, b *Record) int {
	newest := compareVersions(b, a)
	// Versions compare only within one life of an object.
	if differ(a.UID, b.UID) || a.version == "" || b.version == "" {
		newest = cmp.Or(trueFirst(a.Confirmed, b.Confirmed), b.CreationTime.Compare(a.CreationTime), newest)
	}
	return cmp.Or(
		trueFirst(a.Source == Desired, b.Source == Desired), trueFirst(a.state == gke.Bound, b.state == gke.Bound),
		trueFirst(a.Source == ObservedFile, b.Source == ObservedFile), newest,
	)
}

// compareVersions takes a record without a version for the older one.
func compareVersions(a, b *Record) int {
	if a.version == "" || b.version == "" {
		return cmp.Compare(a.version, b.version)
	}
	order, _ := resourceversion.CompareResourceVersion(a.version, b.version) // Both are valid.
	return order
}

func trueFirst(a, b bool) int { return int(sameIf(b) - sameIf(a)) }

// filter returns a new slice.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
