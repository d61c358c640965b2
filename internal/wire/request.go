// Package wire translates between Crossplane's function protocol and package plan.
package wire

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/input"
	"function-gke/internal/life"
	"function-gke/internal/plan"
)

// PlanKey is the context key under which later steps find the plan.
const PlanKey = "gke.fn.crossplane.io/plan"

// environmentKey is where function-environment-configs puts what it has loaded.
const environmentKey = "apiextensions.crossplane.io/environment"

// roundKey lives only between the calls of one step. Its value is an object, the
// step's progress, after a call that asks for more, and then a string, the decision.
const roundKey = "gke.fn.crossplane.io/round"

// ErrUnreadableFleet is for a required resource that can't be decoded.
var ErrUnreadableFleet = errors.New("cannot read the fleet")

// A Call is one request. Nothing here changes it.
type Call struct{ req *fnv1.RunFunctionRequest }

// NewCall wraps a request.
func NewCall(req *fnv1.RunFunctionRequest) Call { return Call{req: req} }

// A Phase is how far a call's step has come.
type Phase int

// The phases.
const (
	// Starting is the step's first call.
	Starting Phase = iota
	// Asking follows a call that asked Crossplane for more.
	Asking
	// Decided follows the call that decided, and only hands that decision over.
	Decided
	// Repeated is the first call of a second step with this function.
	Repeated
)

// Phase returns the decision too, in the phase Decided. One that can't be read is made again.
func (c Call) Phase() (phase Phase, decided Decision) {
	round, hasAsked := c.req.GetContext().GetFields()[roundKey]
	_, hasPlan := c.req.GetContext().GetFields()[PlanKey]
	switch {
	case json.Unmarshal([]byte(round.GetStringValue()), &decided) == nil:
		return Decided, decided
	case hasAsked:
		return Asking, Decision{}
	case hasPlan:
		return Repeated, Decision{}
	}
	return Starting, Decision{}
}

// Input returns the step's input, with what the environment adds and with its defaults.
func (c Call) Input() (*v1beta1.Input, error) {
	data, err := json.Marshal(c.req.GetInput().AsMap())
	if err != nil {
		return nil, fmt.Errorf("cannot encode the input: %w", err)
	}
	var environment map[string]any
	if given := child(c.req.GetContext(), environmentKey); given != nil && text(c.req.GetInput(), "fromEnvironment") != "" {
		environment = given.AsMap()
	}
	in, err := input.Parse(data, environment)
	if err != nil {
		return nil, fmt.Errorf("invalid input: %w", err)
	}
	return in, nil
}

// Observe returns the composite and its resources, and the way to all else that the planner may ask for.
func (c Call) Observe(ctx context.Context, in *v1beta1.Input, memory Memory) (plan.Request, *Reads, error) {
	reads, err := c.reads(ctx, memory)
	if err != nil {
		return plan.Request{}, nil, err
	}
	observed := c.req.GetObserved()
	composite := observed.GetComposite().GetResource()
	metadata := child(composite, "metadata")
	found := plan.Request{CannotDiscover: !c.has(fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS), ReadsGCP: in.GCP.Read}
	found.IsRendered = reads.isRender
	if found.CannotDiscover || in.Fleet.Discovery == v1beta1.DiscoveryNone {
		// No schemas will be asked for, so only the composite's version can tell. That is a guess, and it decides only a note.
		found.IsRendered = slices.Contains(renderVersions, text(metadata, "resourceVersion"))
	}
	found.Input, found.Caller, found.Composite = in, life.Crossplane, life.Composite{
		Namespace:    text(metadata, "namespace"),
		Name:         text(metadata, "name"),
		UID:          text(metadata, "uid"),
		NamePrefix:   cmp.Or(text(child(metadata, "labels"), "crossplane.io/composite"), text(metadata, "name")),
		Owner:        ownerOf(composite),
		HasResources: len(observed.GetResources()) > 0,
		HadResources: len(observed.GetResources()) > 0 || hasRefs(child(composite, "spec")) || hasRefs(child(child(composite, "spec"), "crossplane")),
	}
	found.Resources, found.Observed = Match(known(c.req.GetDesired().GetResources()), known(observed.GetResources()))
	reads.bindsAtOnce = found.BindsAtOnce()
	for _, r := range found.Observed {
		memory.Discovery.observe(r.Resource)
	}
	found.Condition, found.ConditionSince = c.observedCondition(plan.ConditionType)
	reads.inquirer = inquirer{composite: c.composite(), named: slices.Clone(in.Fleet.Kinds), isRefused: slices.Contains(life.Refusals, found.Condition.Reason)}
	for _, r := range found.Resources {
		reads.inquirer.named = append(reads.inquirer.named, v1beta1.FleetKind{APIVersion: r.Desired.APIVersion, Kind: r.Desired.Kind.Name})
	}
	return found, reads, nil
}

// ownerOf names the claim, or else the outermost composite. Crossplane makes up a new name for a claim's composite, and for
// a nested one, each time that it creates them. The result goes into ipam.StartFor, so its form must never change.
func ownerOf(composite *structpb.Struct) string {
	metadata := child(composite, "metadata")
	labels, claim := child(metadata, "labels"), child(child(composite, "spec"), "claimRef")
	namespace, name := text(claim, "namespace"), text(claim, "name")
	if name == "" {
		// A nested composite has no claimRef, but Crossplane hands the labels down to it.
		namespace, name = text(labels, "crossplane.io/claim-namespace"), text(labels, "crossplane.io/claim-name")
	}
	if name == "" {
		namespace, name = text(metadata, "namespace"), cmp.Or(text(labels, "crossplane.io/composite"), text(metadata, "name"))
	}
	// Two nested composites of one owner may use one Composition, and would then race for the same blocks.
	nested := text(child(metadata, "annotations"), "crossplane.io/composition-resource-name")
	if nested != "" {
		return namespace + "/" + name + "/" + nested
	}
	return namespace + "/" + name
}

// observedCondition returns one of the composite's, and its last transition. Without a time that can be read, no wait ever runs out.
func (c Call) observedCondition(name string) (found plan.Condition, since time.Time) {
	status := child(c.req.GetObserved().GetComposite().GetResource(), "status")
	for _, value := range status.GetFields()["conditions"].GetListValue().GetValues() {
		condition := value.GetStructValue()
		if text(condition, "type") == name {
			found = plan.Condition{True: text(condition, "status") == "True", Reason: life.Reason(text(condition, "reason")), Message: text(condition, "message")}
			since, _ = time.Parse(time.RFC3339, text(condition, "lastTransitionTime"))
		}
	}
	return found, since
}

func hasRefs(spec *structpb.Struct) bool {
	return len(spec.GetFields()["resourceRefs"].GetListValue().GetValues()) > 0
}

// A composite names the caller. The request's tag would not do: old versions of Crossplane send none.
type composite struct{ apiVersion, kind, namespace, name string }

func (c Call) composite() composite {
	object := c.req.GetObserved().GetComposite().GetResource()
	metadata := child(object, "metadata")
	return composite{text(object, "apiVersion"), text(object, "kind"), text(metadata, "namespace"), text(metadata, "name")}
}

// Match pairs the desired resources of known kinds with the observed ones, by
// their names in the Composition and in that order. It returns all that are observed too.
func Match(desired, observed map[string]map[string]any) (resources []life.Resource, live []*fleet.Record) {
	byName := map[string]*fleet.Record{}
	for name, object := range observed {
		if resource, known := gke.View(object); known {
			byName[name] = fleet.NewRecord(fleet.Observed, resource)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(desired)) {
		if resource, known := gke.View(desired[name]); known {
			matched := life.Resource{Name: name, Desired: resource}
			// An observed resource of another kind is another object, about to be replaced.
			if r := byName[name]; r != nil && r.Kind == resource.Kind {
				matched.Live = r
			}
			resources = append(resources, matched)
		}
	}
	return resources, slices.Collect(maps.Values(byName))
}

// The SDK has a helper for this, but it links client-go's typed clients, which double the binary.
func (c Call) has(capability fnv1.Capability) bool {
	return slices.Contains(c.req.GetMeta().GetCapabilities(), capability)
}

// known converts only the resources that package plan has a use for.
func known(resources map[string]*fnv1.Resource) map[string]map[string]any {
	objects := map[string]map[string]any{}
	for name, resource := range resources {
		if _, ok := gke.LookUp(text(resource.GetResource(), "apiVersion"), text(resource.GetResource(), "kind")); ok {
			objects[name] = resource.GetResource().AsMap()
		}
	}
	return objects
}

func child(object *structpb.Struct, key string) *structpb.Struct {
	return object.GetFields()[key].GetStructValue()
}

func text(object *structpb.Struct, key string) string {
	return object.GetFields()[key].GetStringValue()
}
