package codec

import (
	"cmp"
	"errors"
	"slices"

	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers of run_function.proto and of google/protobuf/struct.proto.
const (
	requestExtraResources    = 6
	requestRequiredResources = 8
	requestRequiredSchemas   = 9
	schemaOpenAPI            = 1
	resourcesItems           = 1
	resourceResource         = 1
	structFields             = 1
	valueNull                = 1
	valueNumber              = 2
	valueString              = 3
	valueBool                = 4
	valueStruct              = 5
	valueList                = 6
	listValues               = 1
	entryKey                 = 1
	entryValue               = 2
)

// resourceEncoded is a field number that Resource will never use. A Struct that
// is sent under it stays encoded, among the Resource's unknown fields.
const resourceEncoded = protowire.MaxValidNumber

var errMalformed = errors.New("not a valid protobuf message")

// A filter copies an encoded message without the object keys that nobody reads.
// It only leaves out whole map entries, so what remains means what it meant.
// A nil *filter stands for a message that is kept whole.
type filter struct {
	// fields has the filter for each field that holds a message, by number.
	fields [requestRequiredSchemas + 1]*filter
	// keys is set for a Struct. It has the filter for each entry that is kept.
	keys map[string]*filter
	// fleetSized marks a message that holds many resources.
	fleetSized bool
	// renumber, if set, replaces the number of the field that holds the message.
	renumber protowire.Number
}

// requestFilter keeps only these paths of a request's required resources, and of a
// required schema only whether there is one.
func requestFilter(paths [][]string) *filter {
	object := cmp.Or(structFilter(paths), &filter{})
	object.renumber = resourceEncoded
	resource := &filter{}
	resource.fields[resourceResource] = object
	resources := &filter{fleetSized: true}
	resources.fields[resourcesItems] = resource
	entry := &filter{fleetSized: true}
	entry.fields[entryValue] = resources
	request := &filter{fleetSized: true}
	request.fields[requestExtraResources] = entry
	request.fields[requestRequiredResources] = entry

	schema, schemaEntry := &filter{}, &filter{}
	schema.fields[schemaOpenAPI] = structFilter(nil)
	schemaEntry.fields[entryValue] = schema
	request.fields[requestRequiredSchemas] = schemaEntry
	return request
}

func structFilter(paths [][]string) *filter {
	below := map[string][][]string{}
	for _, path := range paths {
		if len(path) == 0 {
			return nil
		}
		below[path[0]] = append(below[path[0]], path[1:])
	}
	object := &filter{keys: make(map[string]*filter, len(below))}
	for key, rest := range below {
		object.keys[key] = entryFilter(structFilter(rest))
	}
	return object
}

// entryFilter applies object to an entry's value, through any lists.
func entryFilter(object *filter) *filter {
	if object == nil {
		return nil
	}
	entry, value, list := &filter{}, &filter{}, &filter{}
	entry.fields[entryValue] = value
	value.fields[valueStruct] = object
	value.fields[valueList] = list
	list.fields[listValues] = value
	return entry
}

func (f *filter) field(number protowire.Number) *filter {
	if int(number) >= len(f.fields) {
		return nil
	}
	return f.fields[number]
}

// appendKept appends what f keeps of message to out. The message and those in
// it may take up this many levels.
func (f *filter) appendKept(out, message []byte, levels int) ([]byte, error) {
	if levels == 0 {
		return nil, errTooDeep
	}
	for len(message) > 0 {
		number, payload, size := nextField(message)
		if size < 0 {
			return nil, errMalformed
		}
		whole := message[:size]
		message = message[size:]

		inner, keep := f.field(number), true
		if f.keys != nil && number == structFields && payload != nil {
			inner, keep = f.keys[string(keyOf(payload))]
		}
		switch {
		case !keep:
		case inner == nil || payload == nil:
			out = append(out, whole...)
		default:
			out = openField(out, cmp.Or(inner.renumber, number))
			start := len(out)
			var err error
			if out, err = inner.appendKept(out, payload, levels-1); err != nil {
				return nil, err
			}
			closeField(out, start)
		}
	}
	return out, nil
}

// nextField returns the first field of message and its encoded size, which is
// negative if it is malformed. The payload is nil unless it is length-delimited.
func nextField(message []byte) (number protowire.Number, payload []byte, size int) {
	// Most fields are short, with one byte for the tag and one for the length.
	if len(message) >= 2 && message[0]|message[1] < 0x80 {
		number, wireType := protowire.DecodeTag(uint64(message[0]))
		if size := 2 + int(message[1]); wireType == protowire.BytesType && number > 0 && size <= len(message) {
			return number, message[2:size], size
		}
	}
	number, wireType, tagSize := protowire.ConsumeTag(message)
	if tagSize < 0 {
		return 0, nil, tagSize
	}
	if wireType == protowire.BytesType {
		payload, size = protowire.ConsumeBytes(message[tagSize:])
	} else {
		size = protowire.ConsumeFieldValue(number, wireType, message[tagSize:])
	}
	if size < 0 {
		return 0, nil, size
	}
	return number, payload, tagSize + size
}

// keyOf returns a map entry's key. If there are several the last one counts,
// as in the standard decoder.
func keyOf(entry []byte) (key []byte) {
	for len(entry) > 0 {
		number, payload, size := nextField(entry)
		if size < 0 {
			break
		}
		if number == entryKey && payload != nil {
			key = payload
		}
		entry = entry[size:]
	}
	return key
}

// A field's length isn't known until it has been filtered. A varint may be
// padded, so a fixed width is set aside and nothing has to move afterwards.
const lengthWidth = 5

func openField(out []byte, number protowire.Number) []byte {
	return append(protowire.AppendTag(out, number, protowire.BytesType), make([]byte, lengthWidth)...)
}

// closeField sets the length of the field whose payload is out[start:].
func closeField(out []byte, start int) {
	length := len(out) - start
	for i := start - lengthWidth; i < start; i++ {
		out[i] = byte(length) | 0x80
		length >>= 7
	}
	out[start-1] &^= 0x80
}

// frames reads a message from the 16 KB frames in which gRPC received it.
// Joining them first would take the memory of the whole fleet a second time.
type frames struct {
	*mem.Reader
	peeked  [][]byte
	scratch []byte
}

// appendKept is filter.appendKept for the next size bytes. It joins one
// resource at a time.
func (r *frames) appendKept(out []byte, f *filter, size, levels int) ([]byte, error) {
	for size > 0 {
		number, headerSize, payloadSize, ok := r.peekField(size)
		if !ok {
			// Crossplane sends only length-delimited fields in these messages.
			return f.appendKept(out, r.take(size), levels)
		}
		size -= headerSize + payloadSize

		var err error
		if inner := f.field(number); inner != nil && inner.fleetSized {
			r.take(headerSize)
			out = openField(out, number)
			start := len(out)
			if out, err = r.appendKept(out, inner, payloadSize, levels-1); err != nil {
				return nil, err
			}
			closeField(out, start)
		} else if out, err = f.appendKept(out, r.take(headerSize+payloadSize), levels); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// peekField describes the next field, if it is length-delimited and ends within
// limit bytes.
func (r *frames) peekField(limit int) (number protowire.Number, headerSize, payloadSize int, ok bool) {
	const longestHeader = 20 // Two varints.
	var err error
	if r.peeked, err = r.Peek(min(limit, longestHeader), r.peeked[:0]); err != nil {
		return 0, 0, 0, false
	}
	header := make([]byte, 0, longestHeader)
	for _, piece := range r.peeked {
		header = append(header, piece...)
	}
	number, wireType, tagSize := protowire.ConsumeTag(header)
	if tagSize < 0 || wireType != protowire.BytesType {
		return 0, 0, 0, false
	}
	length, lengthSize := protowire.ConsumeVarint(header[tagSize:])
	if lengthSize < 0 || length > uint64(limit-tagSize-lengthSize) {
		return 0, 0, 0, false
	}
	return number, tagSize + lengthSize, int(length), true
}

// take returns the next size bytes, which are valid until the next take.
func (r *frames) take(size int) []byte {
	r.scratch = slices.Grow(r.scratch[:0], size)[:size]
	n, _ := r.Read(r.scratch) // Its only error is EOF, for which n says enough.
	return r.scratch[:n]
}
