package document

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// With returns the document, changed to hold this object. What the object leaves
// as it was keeps its place, comments and spelling, such as a number's digits.
func (d Document) With(object map[string]any) Document {
	patched := patch(d.node, d.Object(), object)
	moveComments(d.node, patched)
	return Document{Place: d.Place, node: patched}
}

// patch returns a node for after, and changes none: an anchor's nodes are shared.
func patch(node *yaml.Node, before, after any) *yaml.Node {
	if equal(before, after) {
		return node
	}
	patched := *node
	patched.Content = nil

	switch after := after.(type) {
	case map[string]any:
		if before, _ := before.(map[string]any); len(before) > 0 {
			for i := 0; i < len(node.Content); i += 2 {
				key := node.Content[i]
				if value, kept := after[key.Value]; kept {
					patched.Content = append(patched.Content, key, patch(node.Content[i+1], before[key.Value], value))
				}
			}
			patched.Content = append(patched.Content, newEntries(before, after)...)
			return &patched
		}
	case []any:
		if before, _ := before.([]any); len(before) > 0 && len(before) == len(after) {
			for i, item := range node.Content {
				patched.Content = append(patched.Content, patch(item, before[i], after[i]))
			}
			return &patched
		}
	}

	replaced := newNode(after)
	if replaced.Style == yaml.FlowStyle || len(replaced.Content) == 0 {
		replaced.LineComment = node.LineComment
	} else {
		// A block has no line of its own for it.
		replaced.Content[0].HeadComment = node.LineComment
	}
	return replaced
}

func newEntries(before, after map[string]any) []*yaml.Node {
	var entries []*yaml.Node
	for _, key := range slices.Sorted(maps.Keys(after)) {
		if _, had := before[key]; !had {
			entries = append(entries, newNode(key), newNode(after[key]))
		}
	}
	return entries
}

func newNode(value any) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch value := value.(type) {
	case map[string]any:
		node.Kind, node.Content = yaml.MappingNode, newEntries(nil, value)
	case []any:
		node.Kind, node.Style = yaml.SequenceNode, yaml.FlowStyle
		for _, item := range value {
			inner := newNode(item)
			if node.Content = append(node.Content, inner); inner.Kind != yaml.ScalarNode {
				node.Style = 0
			}
		}
	case string:
		setText(node, value)
	case float64:
		node.Value = strconv.FormatFloat(value, 'f', -1, 64)
	case nil:
		node.Value = "null"
	default:
		node.Value = fmt.Sprint(value)
	}
	return node
}

// equal is reflect.DeepEqual, but that NaN is equal to itself.
func equal(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, equal)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, equal)
	case float64:
		b, ok := b.(float64)
		return ok && (a == b || math.IsNaN(a) && math.IsNaN(b))
	}
	return reflect.DeepEqual(a, b)
}

// YAML returns the document as text. The encoder garbles some block scalars and
// some comments, so the text is read back, and written plainly if it differs.
func (d Document) YAML() ([]byte, error) {
	if text, err := encode(d.node); err == nil && d.isMeaningOf(text) {
		return text, nil
	}
	text, err := encode(plain(d.node))
	if err != nil {
		return nil, fmt.Errorf("cannot write %s as YAML: %w", d.Place, err)
	}
	return text, nil
}

func (d Document) isMeaningOf(text []byte) bool {
	var again yaml.Node
	return yaml.Unmarshal(text, &again) == nil && len(again.Content) == 1 && equal(decode(again.Content[0], nil), decode(d.node, nil))
}

func encode(node *yaml.Node) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(node); err != nil {
		return nil, err
	}
	err := encoder.Close()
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
