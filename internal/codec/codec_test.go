package codec

import (
	"bytes"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"function-gke/test/support/prototest"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

func required(resource string) string {
	return `{"requiredResources": {"fleet": {"items": [{"resource": ` + resource + `}]}}}`
}

func desired(resource string) string {
	return `{"desired": {"resources": {"cluster": {"resource": ` + resource + `}}}}`
}

// nested returns this many levels of objects, each under the key "a".
func nested(levels int) string {
	return strings.Repeat(`{"a":`, levels) + "1" + strings.Repeat("}", levels)
}

func encode(t testing.TB, message proto.Message) []byte {
	t.Helper()
	wire, err := proto.MarshalOptions{Deterministic: true}.Marshal(message)
	if err != nil {
		t.Fatal(err)
	}
	return wire
}

// decode hands wire to the codec in frames of frameSize.
func decode(c encoding.CodecV2, wire []byte, frameSize int) (*fnv1.RunFunctionRequest, error) {
	var data mem.BufferSlice
	for frame := range slices.Chunk(wire, frameSize) {
		data = append(data, mem.SliceBuffer(frame))
	}
	req := &fnv1.RunFunctionRequest{}
	if err := c.Unmarshal(data, req); err != nil {
		return nil, err
	}
	return req, expand(req)
}

func fleets(req *fnv1.RunFunctionRequest) []*fnv1.Resources {
	return slices.AppendSeq(slices.Collect(maps.Values(req.GetRequiredResources())), maps.Values(req.GetExtraResources())) //nolint:staticcheck // Crossplane 1.x has only this field.
}

// expand replaces each required resource with what Objects returns for it.
func expand(req *fnv1.RunFunctionRequest) error {
	for _, fleet := range fleets(req) {
		objects, err := Objects(fleet)
		if err != nil {
			return err
		}
		for i, item := range fleet.GetItems() {
			item.ProtoReflect().SetUnknown(nil)
			if item.Resource, err = structpb.NewStruct(objects[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// field encodes a length-delimited field.
func field(number protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(parts...))
}

func TestCodec(t *testing.T) {
	long := strings.Repeat("x", 70_000)
	cases := map[string]struct {
		reason string
		paths  [][]string
		in     string
		want   string
	}{
		"Paths": {
			reason: "Only the keys on a path are kept, with everything below its end.",
			paths:  [][]string{{"kind"}, {"metadata", "labels"}},
			in:     required(`{"kind": "K", "spec": {"kind": 1}, "metadata": {"labels": {"a": {"b": null}}, "managedFields": [{}]}}`),
			want:   required(`{"kind": "K", "metadata": {"labels": {"a": {"b": null}}}}`),
		},
		"Lists": {
			reason: "A path passes through lists, whose elements keep their places.",
			paths:  [][]string{{"pools", "cidr"}},
			in:     required(`{"pools": [{"name": "a"}, [{"cidr": "c", "name": "b"}], 7]}`),
			want:   required(`{"pools": [{}, [{"cidr": "c"}], 7]}`),
		},
		"ShorterPathWins": {
			reason: "A path keeps its subtree, in whatever order longer ones come.",
			paths:  [][]string{{"a", "x"}, {"a"}, {"a", "y"}},
			in:     required(`{"a": {"x": 1, "z": 2}, "b": 3}`),
			want:   required(`{"a": {"x": 1, "z": 2}}`),
		},
		"ScalarOnTheWay": {
			reason: "The function should see a value of the wrong type, not an absent one.",
			paths:  [][]string{{"spec", "network"}},
			in:     required(`{"spec": "text"}`),
			want:   required(`{"spec": "text"}`),
		},
		"LongValue": {
			reason: "A length of several bytes survives.",
			paths:  [][]string{{"a", "b"}},
			in:     required(`{"a": {"b": "` + long + `", "c": "` + long + `"}}`),
			want:   required(`{"a": {"b": "` + long + `"}}`),
		},
		"ExtraResources": {
			reason: "The field that Crossplane 1.x fills is filtered too.",
			paths:  [][]string{{"a"}},
			in:     `{"extraResources": {"fleet": {"items": [{"resource": {"a": 1, "b": 2}}, {"resource": {"b": 3}}]}}}`,
			want:   `{"extraResources": {"fleet": {"items": [{"resource": {"a": 1}}, {"resource": {}}]}}}`,
		},
		"EmptyFleet": {
			reason: "Fetched and empty must not turn into not fetched.",
			in:     `{"requiredResources": {"fleet": {}}}`,
			want:   `{"requiredResources": {"fleet": {}}}`,
		},
		"Schemas": {
			reason: "Of a schema, only that there is one is kept.",
			paths:  [][]string{{"a"}},
			in:     `{"requiredSchemas": {"served": {"openapiV3": {"a": "` + long + `"}}, "unknown": {}}}`,
			want:   `{"requiredSchemas": {"served": {"openapiV3": {}}, "unknown": {}}}`,
		},
		"TheRest": {
			reason: "Nothing else is filtered.",
			paths:  [][]string{{"a"}},
			in:     `{"meta": {"tag": "t"}, "observed": {"composite": {"resource": {"b": 1}}}, "input": {"b": 2}, "context": {"b": 3}}`,
			want:   `{"meta": {"tag": "t"}, "observed": {"composite": {"resource": {"b": 1}}}, "input": {"b": 2}, "context": {"b": 3}}`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			for _, frameSize := range []int{1, 7, 16384} {
				got, err := decode(New(tc.paths), encode(t, prototest.Request(t, tc.in)), frameSize)
				if err != nil {
					t.Fatal(err)
				}
				if diff := prototest.Diff(prototest.Request(t, tc.want), got); diff != "" {
					t.Errorf("%s\nin frames of %d: -want, +got:\n%s", tc.reason, frameSize, diff)
				}
			}
		})
	}
}

func TestCodecRefusals(t *testing.T) {
	wire := func(text string) []byte { return encode(t, prototest.Request(t, text)) }
	small := wire(required(`{"a": 1}`))
	lists := strings.Repeat("[", 2*maxNesting) + strings.Repeat("]", 2*maxNesting)

	cases := map[string]struct {
		reason string
		wire   []byte
		want   error
	}{
		"DesiredAtLimit":    {"The stated depth is accepted.", wire(desired(nested(maxNesting))), nil},
		"DesiredPastLimit":  {"One more level is refused.", wire(desired(nested(maxNesting + 1))), errTooDeep},
		"RequiredAtLimit":   {"The limit is the same in what is read of the fleet.", wire(required(nested(maxNesting))), nil},
		"RequiredPastLimit": {"The limit is the same in what is read of the fleet.", wire(required(nested(maxNesting + 1))), errTooDeep},
		"ListsOnAPath":      {"The filter doesn't follow lists without end.", wire(required(`{"b": ` + lists + `}`)), errTooDeep},
		"DeepButUnread":     {"Another team's odd resource doesn't stop this composite.", wire(required(`{"z": ` + nested(2*maxNesting) + `}`)), nil},
		"Truncated":         {"A field may not run past the message.", small[:len(small)-1], errMalformed},
		"HugeLength":        {"A claimed length isn't allocated.", protowire.AppendVarint([]byte{0x42}, 1<<62), errMalformed},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if _, err := decode(New([][]string{{"a"}, {"b", "c"}}), tc.wire, 16384); !errors.Is(err, tc.want) {
				t.Errorf("%s\nwant %v, got %v", tc.reason, tc.want, err)
			}
		})
	}
}

func TestObjectsOfADecodedRequest(t *testing.T) {
	got, err := Objects(prototest.Request(t, required(`{"a": [1, null]}`)).GetRequiredResources()["fleet"])
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]map[string]any{{"a": []any{1.0, nil}}}, got); diff != "" {
		t.Errorf("Objects(): -want, +got:\n%s", diff)
	}
}

// Falling back on the standard decoder gives the same answer, only slowly.
func TestDecodeObjectTakesWhatEncodersWrite(t *testing.T) {
	object := prototest.Request(t, `{"input": {"": "", "a": [0, 1.5, true, false, null, "é", [], {}], "b": {"c": "d"}}}`).GetInput()
	encoded := encode(t, object)
	got, ok := newDecoder(encoded).object(encoded, maxNesting)
	if diff := cmp.Diff(object.AsMap(), got); !ok || diff != "" {
		t.Errorf("object(): ok is %t; -want, +got:\n%s", ok, diff)
	}
}

// FuzzCodec checks that the codec accepts whatever the standard decoder does,
// and returns the same but for the keys that are on no path.
func FuzzCodec(f *testing.F) {
	paths := [][]string{{"a"}, {"b", "a"}, {"b", "b", "c"}, {"", "a"}}
	resource := `{"a": {"z": [1, true]}, "b": [{"a": null, "b": {"c": "x", "d": "y"}}, [{"z": 1}], "s"], "": {"a": 1, "b": 2}, "z": {}}`
	f.Add(encode(f, prototest.Request(f, required(resource))), uint8(255))
	f.Add(encode(f, prototest.Request(f, desired(resource))), uint8(0))
	f.Add(encode(f, prototest.Request(f, `{"meta": {"tag": "t"}, "extraResources": {"e": {}, "f": {"items": [{"resource": `+resource+`, "ready": "READY_TRUE"}, {}]}}}`)), uint8(2))
	f.Add(encode(f, prototest.Request(f, `{"requiredSchemas": {"s": {"openapiV3": `+resource+`}, "t": {}}}`)), uint8(3))

	// Encodings that are valid, but that no encoder writes.
	key := func(k string) []byte { return field(entryKey, []byte(k)) }
	object := func(k string) []byte {
		return field(entryValue, field(valueStruct, field(structFields, key(k), field(entryValue))))
	}
	group := []byte{0x7b, 0x08, 0x01, 0x7c}
	for _, entry := range [][]byte{
		slices.Concat(object("a"), key("b")),
		slices.Concat(key("z"), key("b"), object("a"), object("z")),
		slices.Concat(key("b"), object("a"), key("z")),
		object("a"),
		slices.Concat(key("a"), field(entryValue, protowire.AppendFixed64([]byte{0x11}, math.Float64bits(math.Inf(1))))),
		slices.Concat(key("a"), field(entryValue, field(valueString, []byte("first")), []byte{0x20, 0x01})),
		slices.Concat(group, key("b"), []byte{0x10, 0x01}, object("z")),
	} {
		item := field(resourcesItems, field(resourceResource, field(structFields, entry)))
		f.Add(field(requestRequiredResources, field(entryValue, item), key("k")), uint8(4))
		whole := field(resourceResource, field(structFields, key("a"), field(entryValue, field(valueString))))
		f.Add(field(requestRequiredResources, field(entryValue, field(resourcesItems, whole, field(resourceResource, field(structFields, entry))))), uint8(9))
		f.Add(slices.Concat(group, field(requestExtraResources, field(entryValue, item, group, item))), uint8(4))
	}

	c := New(paths)
	f.Fuzz(func(t *testing.T, wire []byte, frameSize uint8) {
		got, err := decode(c, wire, int(frameSize)+1)

		want := &fnv1.RunFunctionRequest{}
		if (proto.UnmarshalOptions{RecursionLimit: maxMessageLevels}).Unmarshal(wire, want) != nil {
			// The codec may accept this, as the fault can be in a part that it skips.
			return
		}
		for _, fleet := range fleets(want) {
			for _, item := range fleet.GetItems() {
				if bytes.Contains(item.ProtoReflect().GetUnknown(), protowire.AppendTag(nil, resourceEncoded, protowire.BytesType)) {
					return // The sender has used the codec's own field number.
				}
				item.ProtoReflect().SetUnknown(nil)
				deleteUnread(structpb.NewStructValue(item.GetResource()), paths)
				// This drops what a map can't hold, such as unknown fields.
				item.Resource, _ = structpb.NewStruct(item.GetResource().AsMap())
			}
		}
		for _, schema := range want.GetRequiredSchemas() {
			clear(schema.GetOpenapiV3().GetFields())
		}
		if err != nil {
			t.Fatalf("the codec refuses what the standard decoder accepts: %v", err)
		}
		if !proto.Equal(want, got) {
			t.Errorf("the standard decoder gives\n%v\nand the codec\n%v", want, got)
		}
	})
}

// deleteUnread is the plain way to do what the codec does.
func deleteUnread(value *structpb.Value, paths [][]string) {
	if slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 }) {
		return
	}
	for _, element := range value.GetListValue().GetValues() {
		deleteUnread(element, paths)
	}
	fields := value.GetStructValue().GetFields()
	for key, child := range fields {
		var below [][]string
		for _, path := range paths {
			if path[0] == key {
				below = append(below, path[1:])
			}
		}
		if below == nil {
			delete(fields, key)
		}
		deleteUnread(child, below)
	}
}
