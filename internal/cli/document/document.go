package document

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	tagText  = "!!str"
	tagBool  = "!!bool"
	tagInt   = "!!int"
	tagFloat = "!!float"
	tagNull  = "!!null"
	tagMerge = "!!merge"
)

// A Document is one object: a whole document, or one item of a List.
type Document struct {
	Place Place
	// node is a mapping without aliases. Other documents may share its parts.
	node *yaml.Node
}

// Text returns a top-level string, or "".
func (d Document) Text(key string) string {
	node := valueOf(d.node, key)
	if node == nil || node.Kind != yaml.ScalarNode {
		return ""
	}
	text, _ := scalar(node).(string)
	return text
}

// Object returns a copy of the object, as kubectl would read it.
func (d Document) Object() map[string]any {
	return d.Select(nil)
}

// Select is Object for only some fields.
func (d Document) Select(fields Fields) map[string]any {
	object, _ := decode(d.node, fields).(map[string]any)
	return object
}

// Fields is a tree of keys. Nil stands for everything.
type Fields map[string]Fields

// NewFields selects all that lies below each path. A path passes through lists.
func NewFields(paths [][]string) Fields {
	root := Fields{}
	for _, path := range paths {
		root.add(path)
	}
	return root
}

func (f Fields) add(path []string) {
	inner, known := f[path[0]]
	switch {
	case len(path) == 1:
		f[path[0]] = nil
	case !known:
		f[path[0]] = Fields{}
		f[path[0]].add(path[1:])
	case inner != nil:
		inner.add(path[1:])
	}
}

func decode(node *yaml.Node, fields Fields) any {
	switch node.Kind {
	case yaml.MappingNode:
		object := map[string]any{}
		for i := 0; i < len(node.Content); i += 2 {
			key := node.Content[i].Value
			if inner, selected := fields[key]; selected || fields == nil {
				object[key] = decode(node.Content[i+1], inner)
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
	return scalar(node)
}

// oldBools are booleans in YAML 1.1, which Kubernetes reads, and text in 1.2.
var oldBools = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

func scalar(node *yaml.Node) any {
	switch node.ShortTag() {
	case tagNull:
		return nil
	case tagText:
		if value, isBool := oldBools[node.Value]; isBool && node.Style == 0 {
			return value
		}
	case tagBool, tagInt, tagFloat:
		var value any
		if node.Decode(&value) == nil {
			return value
		}
	}
	return node.Value
}

// setText makes a node a string. The encoder quotes what YAML 1.2 would misread,
// which leaves 1.1's booleans, times of day, "=" and "<<".
func setText(node *yaml.Node, text string) {
	node.Tag, node.Value = tagText, text
	_, isBool := oldBools[text]
	if isBool || text == "=" || text == "<<" || strings.Contains(text, ":") && strings.Trim(text, "0123456789:._+-") == "" {
		node.Style = yaml.DoubleQuotedStyle
	}
}
