package manifest

import (
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Document is one object: a whole document, or one item of a List.
type Document struct {
	Place Place
	// node is a mapping without aliases. Other documents may share its parts.
	node *yaml.Node
}

// Text returns a top-level string, or "".
func (d Document) Text(key string) string {
	text, _ := d.Select(Fields{key: {}})[key].(string)
	return text
}

// Object returns a copy of the object, as kubectl would read it.
func (d Document) Object() map[string]any { return d.Select(nil) }

// Select is Object for only some fields.
func (d Document) Select(fields Fields) map[string]any {
	object, _ := decode(d.node, fields).(map[string]any)
	return object
}

// Fields is a tree of keys. Nil stands for everything.
type Fields map[string]Fields

// NewFields selects all that lies below each path. A path passes through lists.
func NewFields(paths [][]string) Fields {
	below := map[string][][]string{}
	for _, path := range paths {
		if len(path) == 0 {
			return nil
		}
		below[path[0]] = append(below[path[0]], path[1:])
	}
	fields := Fields{}
	for key, rest := range below {
		fields[key] = NewFields(rest)
	}
	return fields
}

// oldBools are booleans in YAML 1.1, which Kubernetes reads, and text in 1.2.
var oldBools = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

// decode differs from Node.Decode as kubectl does: keys and dates are text, "yes" is true,
// and a number is an int64 or a float64.
func decode(node *yaml.Node, fields Fields) any {
	switch node.Kind {
	case yaml.MappingNode:
		object := map[string]any{}
		for key, value := range entries(node) {
			if inner, selected := fields[key.Value]; selected || fields == nil {
				object[key.Value] = decode(value, inner)
			}
		}
		return object
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = decode(item, fields)
		}
		return list
	}
	if value, isBool := oldBools[node.Value]; isBool && node.Style == 0 {
		return value
	}
	switch node.ShortTag() {
	case "!!int":
		if whole := int64(0); node.Decode(&whole) == nil {
			return whole
		}
		fallthrough
	case "!!float":
		if number := 0.0; node.Decode(&number) == nil {
			return number
		}
	case "!!bool":
		return strings.EqualFold(node.Value, "true")
	case "!!null":
		return nil
	}
	return node.Value
}

// entries yields the keys and values of a mapping, and nothing for another node.
func entries(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}
