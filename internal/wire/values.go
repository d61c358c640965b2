package wire

import (
	"fmt"
	"maps"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"function-gke/internal/plan"
)

func planValue(entries map[string]plan.Entry) *structpb.Value {
	object := func(fields map[string]*structpb.Value) *structpb.Value {
		return structpb.NewStructValue(&structpb.Struct{Fields: fields})
	}
	resources := map[string]*structpb.Value{}
	for name, entry := range entries {
		ranges := map[string]*structpb.Value{}
		for pool, cidr := range entry.Ranges {
			ranges[pool] = structpb.NewStringValue(cidr)
		}
		zones := &structpb.ListValue{}
		for _, zone := range entry.Zones {
			zones.Values = append(zones.Values, structpb.NewStringValue(zone))
		}
		resources[name] = object(map[string]*structpb.Value{
			"state":  structpb.NewStringValue(string(entry.State)),
			"ranges": object(ranges),
			"zones":  structpb.NewListValue(zones),
		})
	}
	return object(resources)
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
