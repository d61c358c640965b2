package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// With returns the document, changed to hold this object. What the object leaves
// as it was keeps its place, comments and spelling, such as a number's digits.
func (d Document) With(object map[string]any) Document {
	patched := patch(d.node, object)
	moveComments(d.node, patched)
	return Document{Place: d.Place, node: patched}
}

// patch returns a node for a value, and changes none: an anchor's nodes are shared.
func patch(node *yaml.Node, value any) *yaml.Node {
	patched := *node
	patched.Content = nil
	object, isObject := value.(map[string]any)
	list, isList := value.([]any)
	switch {
	case isObject && node.Kind == yaml.MappingNode && len(node.Content) > 0:
		added := maps.Clone(object)
		for key, old := range entries(node) {
			if value, kept := object[key.Value]; kept {
				patched.Content = append(patched.Content, key, patch(old, value))
				delete(added, key.Value)
			}
		}
		patched.Content = append(patched.Content, newNode(added).Content...)
	case isList && node.Kind == yaml.SequenceNode && len(node.Content) == len(list):
		for i, old := range node.Content {
			patched.Content = append(patched.Content, patch(old, list[i]))
		}
	case means(node, value):
		return node
	default:
		patched = *newNode(value)
		if patched.Style == yaml.FlowStyle || len(patched.Content) == 0 {
			patched.LineComment = node.LineComment
		} else {
			patched.Content[0].HeadComment = node.LineComment // A block has no line of its own.
		}
	}
	return &patched
}

// means compares in print, where NaN is equal to itself.
func means(node *yaml.Node, value any) bool {
	return fmt.Sprintf("%#v", decode(node, nil)) == fmt.Sprintf("%#v", value)
}

func newNode(value any) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch value := value.(type) {
	case map[string]any:
		node.Kind = yaml.MappingNode
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node.Content = append(node.Content, newNode(key), newNode(value[key]))
		}
	case []any:
		node.Kind, node.Style = yaml.SequenceNode, yaml.FlowStyle
		for _, item := range value {
			inner := newNode(item)
			if node.Content = append(node.Content, inner); inner.Kind != yaml.ScalarNode {
				node.Style = 0
			}
		}
	case string:
		node.Tag, node.Value = "!!str", value
		// The encoder quotes for YAML 1.2, which leaves 1.1's booleans, times of day, "=" and "<<".
		_, isBool := oldBools[value]
		if isBool || value == "=" || value == "<<" || strings.Contains(value, ":") && strings.Trim(value, "0123456789:._+-") == "" {
			node.Style = yaml.DoubleQuotedStyle
		}
	case float64:
		node.Value = strconv.FormatFloat(value, 'f', -1, 64)
	case nil:
		node.Tag, node.Value = "!!null", "null"
	default:
		node.Value = fmt.Sprint(value)
	}
	return node
}

// YAML returns the document as text. The encoder garbles some block scalars and
// some comments, so the text is read back, and written plainly if it differs.
func (d Document) YAML() ([]byte, error) {
	var again yaml.Node
	text, err := encode(d.node)
	if err == nil && yaml.Unmarshal(text, &again) == nil && len(again.Content) == 1 && means(again.Content[0], d.Object()) {
		return text, nil
	}
	if text, err = encode(plain(d.node)); err != nil {
		return nil, fmt.Errorf("cannot write %s as YAML: %w", d.Place, err)
	}
	return text, nil
}

func encode(node *yaml.Node) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(node), encoder.Close())
	return text.Bytes(), err
}

// plain copies a node without comments, flow collections or block scalars.
func plain(node *yaml.Node) *yaml.Node {
	copied := &yaml.Node{Kind: node.Kind, Tag: node.Tag, Value: node.Value, Style: node.Style &^ yaml.FlowStyle}
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 || strings.Contains(node.Value, "\n") {
		copied.Style = yaml.DoubleQuotedStyle
	}
	for _, child := range node.Content {
		copied.Content = append(copied.Content, plain(child))
	}
	return copied
}
