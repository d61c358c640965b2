package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/life"
	"function-gke/internal/plan"
)

// A response's TTL is also when Crossplane looks at the composite again.
const (
	openTTL    = 5 * time.Second
	settledTTL = time.Minute
)

// Ask requires what the planner lacks. Some versions of Crossplane cache any response and may
// apply it, so this one holds new resources paused and has no TTL.
func (c Call) Ask(in *v1beta1.Input, held Decision, reads *Reads) (*fnv1.RunFunctionResponse, error) {
	rsp, err := c.respond(in, held)
	if err != nil {
		return nil, err
	}
	// Never both: a Crossplane that knows both would fetch and send the fleet twice.
	if c.has(fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES) {
		rsp.Requirements = &fnv1.Requirements{Resources: reads.needs}
	} else {
		rsp.Requirements = &fnv1.Requirements{ExtraResources: reads.needs} // Crossplane 1 has no other.
	}
	if reads.needsSchemas {
		rsp.Requirements.Schemas = schemaSelectors()
	}
	if rsp.Context.Fields[roundKey], err = toValue(reads.progress); err != nil {
		return nil, fmt.Errorf("cannot encode the step's progress: %w", err)
	}
	return rsp, nil
}

func toValue(data any) (*structpb.Value, error) {
	value := &structpb.Value{}
	encoded, err := json.Marshal(data)
	return value, cmp.Or(err, value.UnmarshalJSON(encoded))
}

func selector(query fleet.Query) *fnv1.ResourceSelector {
	s := &fnv1.ResourceSelector{ApiVersion: query.APIVersion, Kind: query.Kind, Match: &fnv1.ResourceSelector_MatchName{MatchName: query.Name}}
	if query.IsList() {
		s.Match = &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: query.Labels}}
	}
	if query.Namespace != "" {
		s.Namespace = &query.Namespace
	}
	return s
}

// Carry puts a decision in the context, for the call that follows. A Fatal
// result waits for that call too, as old versions of render go on asking.
func (c Call) Carry(in *v1beta1.Input, decided Decision) (*fnv1.RunFunctionResponse, error) {
	rsp, err := c.respond(in, decided)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(decided)
	if err != nil {
		return nil, fmt.Errorf("cannot encode the decision: %w", err)
	}
	rsp.Context.Fields[roundKey] = structpb.NewStringValue(string(encoded))
	return rsp, nil
}

// Finish returns the step's last response.
func (c Call) Finish(in *v1beta1.Input, decided Decision) (*fnv1.RunFunctionResponse, error) {
	rsp, err := c.respond(in, decided)
	if err != nil {
		return nil, err
	}
	for _, event := range decided.Events {
		severity := fnv1.Severity_SEVERITY_NORMAL
		if event.Warning {
			severity = fnv1.Severity_SEVERITY_WARNING
		}
		rsp.Results = append(rsp.Results, result(severity, event.Reason, event.Message))
	}
	switch {
	case decided.Fatal:
		rsp.Results = append(rsp.Results, result(fnv1.Severity_SEVERITY_FATAL, decided.Condition.Reason, decided.Condition.Message))
	case decided.Open:
		// A wait that has lasted is likely to go on, and each look may cost a read of the fleet.
		rsp.Meta.Ttl = durationpb.New(min(max(decided.Stood/2, openTTL), settledTTL).Truncate(time.Second))
	default:
		rsp.Meta.Ttl = durationpb.New(settledTTL)
	}
	return rsp, nil
}

// Refuse stops the pipeline without a plan. A Fatal result alone doesn't reach the
// claim, so a condition and a warning come first.
func (c Call) Refuse(reason life.Reason, message string) *fnv1.RunFunctionResponse {
	rsp := c.passOn()
	rsp.Conditions = []*fnv1.Condition{condition(plan.ConditionType, plan.Condition{Reason: reason, Message: message})}
	rsp.Results = []*fnv1.Result{
		result(fnv1.Severity_SEVERITY_WARNING, reason, message),
		result(fnv1.Severity_SEVERITY_FATAL, reason, message),
	}
	return rsp
}

// passOn returns all that earlier steps produced. The maps are copies, and their
// values are the request's own, so change a value only by replacing it.
func (c Call) passOn() *fnv1.RunFunctionResponse {
	desired := c.req.GetDesired()
	context := copyOf(c.req.GetContext())
	delete(context.Fields, roundKey)
	return &fnv1.RunFunctionResponse{
		Meta:    &fnv1.ResponseMeta{Tag: c.req.GetMeta().GetTag(), Ttl: durationpb.New(0)},
		Desired: &fnv1.State{Composite: desired.GetComposite(), Resources: maps.Clone(desired.GetResources())},
		Context: context,
	}
}

func (c Call) respond(in *v1beta1.Input, decided Decision) (*fnv1.RunFunctionResponse, error) {
	rsp := c.passOn()
	for name, completed := range decided.Resources {
		before := rsp.GetDesired().GetResources()[name]
		if before == nil || !completed.Changed && !completed.Held {
			continue
		}
		object, err := structpb.NewStruct(completed.Object)
		if err != nil {
			return nil, fmt.Errorf("cannot encode the desired resource %q: %w", name, err)
		}
		after := withObject(before, object)
		if completed.Held {
			after.Ready = fnv1.Ready_READY_FALSE
		}
		rsp.Desired.Resources[name] = after
	}

	rsp.Conditions = []*fnv1.Condition{condition(plan.ConditionType, decided.Condition), condition(plan.SpecConditionType, decided.specCondition())}
	entries, err := toValue(decided.Entries)
	if err != nil {
		return nil, fmt.Errorf("cannot encode the plan: %w", err)
	}
	rsp.Context.Fields[PlanKey] = entries
	if in.StatusField != "" {
		composite := rsp.GetDesired().GetComposite()
		object, err := withField(composite.GetResource(), in.StatusField, entries)
		if err != nil {
			return nil, fmt.Errorf("invalid input: statusField: cannot set %s: %w", in.StatusField, err)
		}
		rsp.Desired.Composite = withObject(composite, object)
	}
	return rsp, nil
}

func condition(name string, value plan.Condition) *fnv1.Condition {
	status := fnv1.Status_STATUS_CONDITION_FALSE
	if value.True {
		status = fnv1.Status_STATUS_CONDITION_TRUE
	}
	return &fnv1.Condition{Type: name, Status: status, Reason: string(value.Reason), Message: &value.Message, Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()}
}

func result(severity fnv1.Severity, reason life.Reason, message string) *fnv1.Result {
	return &fnv1.Result{Severity: severity, Reason: new(string(reason)), Message: message, Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()}
}

// withObject keeps the rest of a resource: connection details, readiness, and
// whatever a newer Crossplane adds.
func withObject(resource *fnv1.Resource, object *structpb.Struct) *fnv1.Resource {
	changed := &fnv1.Resource{}
	if resource != nil {
		proto.Merge(changed, resource)
	}
	changed.Resource = object
	return changed
}

// withField returns a copy of the object with a value at a dotted path.
func withField(object *structpb.Struct, path string, value *structpb.Value) (*structpb.Struct, error) {
	changed := copyOf(object)
	key, rest, isNested := strings.Cut(path, ".")
	if !isNested {
		changed.Fields[key] = value
		return changed, nil
	}
	if existing := changed.GetFields()[key]; existing.GetStructValue() == nil && existing.AsInterface() != nil {
		return nil, fmt.Errorf("an earlier step set %s to something other than an object", key)
	}
	inner, err := withField(child(object, key), rest, value)
	if err != nil {
		return nil, err
	}
	changed.Fields[key] = structpb.NewStructValue(inner)
	return changed, nil
}

// copyOf returns a shallow copy that can be written to, even of nil.
func copyOf(object *structpb.Struct) *structpb.Struct {
	fields := map[string]*structpb.Value{}
	maps.Copy(fields, object.GetFields())
	return &structpb.Struct{Fields: fields}
}
