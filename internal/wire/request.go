// Package wire translates between Crossplane's function protocol and package plan.
package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"function-gke/input/v1beta1"
	"function-gke/internal/codec"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/plan"
)

// PlanKey is the context key under which later steps find the plan.
const PlanKey = "gke.fn.crossplane.io/plan"

// roundKey lives only between the calls of one step. Its value is empty after
// the call that asks for the fleet, and the decision after the next.
const roundKey = "gke.fn.crossplane.io/round"

// ErrUnreadableFleet is for a required resource that can't be decoded.
var ErrUnreadableFleet = errors.New("cannot read the fleet")

// A Call is one request. Nothing here changes it.
type Call struct{ req *fnv1.RunFunctionRequest }

// NewCall wraps a request.
func NewCall(req *fnv1.RunFunctionRequest) Call { return Call{req: req} }

// IsSecondUse reports whether an earlier step of the pipeline was this function.
func (c Call) IsSecondUse() bool {
	_, hasPlan := c.req.GetContext().GetFields()[PlanKey]
	return hasPlan && !c.HasAsked()
}

// HasAsked reports whether this step has asked for the fleet.
func (c Call) HasAsked() bool {
	_, asked := c.req.GetContext().GetFields()[roundKey]
	return asked
}

// Decision returns what the step's last call decided, if it did.
func (c Call) Decision() (Decision, bool) {
	var decided Decision
	err := json.Unmarshal([]byte(c.req.GetContext().GetFields()[roundKey].GetStringValue()), &decided)
	return decided, err == nil
}

// Input returns the step's input, with its defaults.
func (c Call) Input() (*v1beta1.Input, error) {
	data, err := json.Marshal(c.req.GetInput().AsMap())
	if err != nil {
		return nil, fmt.Errorf("cannot encode the input: %w", err)
	}
	in, err := v1beta1.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("invalid input: %w", err)
	}
	return in, nil
}

// Observe returns the composite, its resources and the way to the fleet.
func (c Call) Observe() (plan.Request, error) {
	fetched, err := c.answers()
	if err != nil {
		return plan.Request{}, err
	}
	observed := c.req.GetObserved()
	composite := observed.GetComposite().GetResource()
	metadata := child(composite, "metadata")
	found := plan.Request{
		Composite: plan.Composite{
			Namespace:    text(metadata, "namespace"),
			Name:         text(metadata, "name"),
			UID:          text(metadata, "uid"),
			HasResources: len(observed.GetResources()) > 0,
		},
		Fleet: fetched.to,
	}
	found.Resources, found.Observed = Match(known(c.req.GetDesired().GetResources()), known(observed.GetResources()))
	for _, value := range child(composite, "status").GetFields()["conditions"].GetListValue().GetValues() {
		if condition := value.GetStructValue(); text(condition, "type") == plan.ConditionType {
			found.Composite.Condition = plan.Condition{True: text(condition, "status") == "True", Reason: plan.Reason(text(condition, "reason")), Message: text(condition, "message")}
			// Without a time that can be read, no wait ever runs out.
			found.Composite.ConditionSince, _ = time.Parse(time.RFC3339, text(condition, "lastTransitionTime"))
		}
	}
	return found, nil
}

// Match pairs the desired resources of known kinds with the observed ones, by
// their names in the Composition and in that order. It returns all that are observed too.
func Match(desired, observed map[string]map[string]any) (resources []plan.Resource, live []*fleet.Record) {
	byName := map[string]*fleet.Record{}
	for name, object := range observed {
		if resource, known := gke.View(object); known {
			byName[name] = fleet.NewRecord(fleet.Observed, resource)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(desired)) {
		if resource, known := gke.View(desired[name]); known {
			matched := plan.Resource{Name: name, Desired: resource}
			// An observed resource of another kind is another object, about to be replaced.
			if r := byName[name]; r != nil && r.Kind == resource.Kind {
				matched.Live = r
			}
			resources = append(resources, matched)
		}
	}
	return resources, slices.Collect(maps.Values(byName))
}

// answers has the required resources, by the keys of their queries.
type answers map[string][]map[string]any

func (c Call) answers() (answers, error) {
	found := answers{}
	extra := c.req.GetExtraResources() //nolint:staticcheck // Crossplane 1 has no other.
	for _, fetched := range []map[string]*fnv1.Resources{c.req.GetRequiredResources(), extra} {
		for key, resources := range fetched {
			if _, done := found[key]; done || !strings.HasPrefix(key, fleet.KeyPrefix) {
				continue
			}
			objects, err := codec.Objects(resources)
			if err != nil {
				return nil, fmt.Errorf("%w: %s: %w", ErrUnreadableFleet, strings.TrimPrefix(key, fleet.KeyPrefix), err)
			}
			found[key] = objects
		}
	}
	return found, nil
}

// to tells "not fetched yet", a missing key, from "none exist", an empty one.
func (a answers) to(queries []fleet.Query) (*fleet.Ledger, bool) {
	var records []*fleet.Record
	for _, query := range queries {
		answer, fetched := a[query.Key()]
		if !fetched {
			return nil, false
		}
		records = append(records, fleet.Records(fleet.Required, answer)...)
	}
	return fleet.New(records...), true
}

// The SDK has a helper for this, but it links client-go, which doubles the binary.
func (c Call) takesRequiredResources() bool {
	return slices.Contains(c.req.GetMeta().GetCapabilities(), fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES)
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
