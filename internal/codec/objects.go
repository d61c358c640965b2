package codec

import (
	"fmt"
	"math"
	"unicode/utf8"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"
)

// Objects returns required resources as Struct.AsMap would, whoever built the
// request. A function must read them this way: the codec leaves them encoded,
// as a Struct that is only turned into a map would double the cost of a read.
func Objects(resources *fnv1.Resources) ([]map[string]any, error) {
	objects := make([]map[string]any, len(resources.GetItems()))
	for i, item := range resources.GetItems() {
		encoded := encodedStruct(item)
		if encoded == nil {
			objects[i] = item.GetResource().AsMap()
			continue
		}
		var ok bool
		if objects[i], ok = newDecoder(encoded).object(encoded, maxNesting); ok {
			continue
		}
		object := &structpb.Struct{}
		if err := unmarshal(encoded, object, maxStructLevels); err != nil {
			return nil, fmt.Errorf("cannot decode required resource %d: %w", i, err)
		}
		objects[i] = object.AsMap()
	}
	return objects, nil
}

// encodedStruct returns what the codec left of a resource, or nil.
func encodedStruct(item *fnv1.Resource) (encoded []byte) {
	for unknown := item.ProtoReflect().GetUnknown(); len(unknown) > 0; {
		number, payload, size := nextField(unknown)
		if size < 0 {
			break
		}
		switch {
		case number != resourceEncoded:
		case encoded == nil:
			encoded = payload
		default:
			// The parts of a message that is sent in several are merged.
			encoded = append(encoded[:len(encoded):len(encoded)], payload...)
		}
		unknown = unknown[size:]
	}
	return encoded
}

// A decoder cuts all of a resource's strings from one copy of it, which halves
// the allocations.
type decoder struct {
	text     string
	capacity int
}

func newDecoder(encoded []byte) *decoder {
	return &decoder{text: string(encoded), capacity: cap(encoded)}
}

// stringOf finds a slice of the encoded resource by how much capacity it has lost.
func (d *decoder) stringOf(part []byte) string {
	start := d.capacity - cap(part)
	return d.text[start : start+len(part)]
}

// object decodes a Struct in the form that encoders write: a key and then
// a value in each entry, and one field in each value. It reports false for
// anything else, valid or not, which is left to the standard decoder.
func (d *decoder) object(message []byte, levels int) (map[string]any, bool) {
	if levels == 0 {
		return nil, false
	}
	object := make(map[string]any, countFields(message))
	for len(message) > 0 {
		entry, rest, isEntry := cutField(message, structFields)
		key, entry, hasKey := cutField(entry, entryKey)
		encoded, entry, hasValue := cutField(entry, entryValue)
		if !isEntry || !hasKey || !hasValue || len(entry) > 0 || !utf8.Valid(key) {
			return nil, false
		}
		value, ok := d.value(encoded, levels-1)
		if !ok {
			return nil, false
		}
		object[d.stringOf(key)] = value
		message = rest
	}
	return object, true
}

func (d *decoder) list(message []byte, levels int) ([]any, bool) {
	if levels == 0 {
		return nil, false
	}
	list := make([]any, 0, countFields(message))
	for len(message) > 0 {
		encoded, rest, isValue := cutField(message, listValues)
		value, ok := d.value(encoded, levels-1)
		if !isValue || !ok {
			return nil, false
		}
		list = append(list, value)
		message = rest
	}
	return list, true
}

func (d *decoder) value(message []byte, levels int) (any, bool) {
	if len(message) == 0 {
		return nil, false
	}
	number, wireType := protowire.DecodeTag(uint64(message[0]))
	if wireType == protowire.BytesType {
		payload, rest, ok := cutField(message, number)
		switch {
		case !ok || len(rest) > 0:
		case number == valueString:
			return d.stringOf(payload), utf8.Valid(payload)
		case number == valueStruct:
			return d.object(payload, levels)
		case number == valueList:
			return d.list(payload, levels)
		}
		return nil, false
	}

	payload := message[1:]
	oneByte := wireType == protowire.VarintType && len(payload) == 1 && payload[0] < 0x80
	switch {
	case number == valueNull && oneByte:
		return nil, true
	case number == valueBool && oneByte:
		return payload[0] != 0, true
	case number == valueNumber && wireType == protowire.Fixed64Type && len(payload) == 8:
		bits, _ := protowire.ConsumeFixed64(payload)
		n := math.Float64frombits(bits)
		// AsMap turns what JSON can't hold into a string.
		return n, !math.IsNaN(n) && !math.IsInf(n, 0)
	}
	return nil, false
}

func countFields(message []byte) (count int) {
	for ; len(message) > 0; count++ {
		_, _, size := nextField(message)
		if size < 0 {
			break
		}
		message = message[size:]
	}
	return count
}

// cutField returns the payload of the first field, if that is length-delimited
// and has this number, which must be below 16.
func cutField(message []byte, number protowire.Number) (payload, rest []byte, ok bool) {
	if len(message) == 0 || uint64(message[0]) != protowire.EncodeTag(number, protowire.BytesType) {
		return nil, nil, false
	}
	payload, size := protowire.ConsumeBytes(message[1:])
	if size < 0 {
		return nil, nil, false
	}
	return payload, message[1+size:], true
}
