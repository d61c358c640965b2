package manifest

import (
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// Empty returns a document with no fields.
func Empty() Document { return Document{node: &yaml.Node{Kind: yaml.MappingNode}} }

// Part returns the object at a path, which is empty if there is none. A path has keys, and the indexes of items as text.
func (d Document) Part(path ...string) Document {
	node := d.node
	for _, step := range path {
		at := indexIn(node, step)
		if at < 0 {
			return Document{Place: d.Place, node: Empty().node}
		}
		node = node.Content[at]
	}
	if node.Kind != yaml.MappingNode {
		node = Empty().node
	}
	return Document{Place: d.Place, node: node}
}

// indexIn finds a key's value or an item among a node's content, or returns -1.
func indexIn(node *yaml.Node, step string) int {
	if at, err := strconv.Atoi(step); err == nil && node.Kind == yaml.SequenceNode && at < len(node.Content) {
		return at
	}
	for at := 0; node.Kind == yaml.MappingNode && at < len(node.Content); at += 2 {
		if node.Content[at].Value == step {
			return at + 1
		}
	}
	return -1
}

// StartingWith returns the document with one more field at its top, unless it has that key.
func (d Document) StartingWith(key, value string) Document {
	if indexIn(d.node, key) < 0 {
		grown := *d.node
		grown.Style, grown.Content = 0, slices.Concat([]*yaml.Node{newNode(key), newNode(value)}, grown.Content)
		d.node = &grown
	}
	return d
}

// An Item is a value for a list, and a comment of one line, which may be empty.
type Item struct {
	Value   any
	Comment string
}

// Append returns the document with more items in the list at a path. It makes the keys that are missing.
func (d Document) Append(items []Item, path ...string) Document {
	if len(items) > 0 {
		d.node = appendAt(d.node, path, items)
	}
	return d
}

// appendAt copies each node on the way, as an anchor's nodes are shared. Those become blocks, which have room for comments.
func appendAt(node *yaml.Node, path []string, items []Item) *yaml.Node {
	copied := &yaml.Node{Kind: node.Kind, Content: slices.Clone(node.Content), HeadComment: joinComments(node.HeadComment, node.LineComment), FootComment: node.FootComment}
	if len(path) == 0 {
		copied.Kind = yaml.SequenceNode
		for _, item := range items {
			copied.Content = append(copied.Content, item.node())
		}
		return copied
	}
	at := indexIn(copied, path[0])
	if at < 0 {
		copied.Kind, copied.Content = yaml.MappingNode, append(copied.Content, newNode(path[0]), newNode(nil))
		at = len(copied.Content) - 1
	}
	copied.Content[at] = appendAt(copied.Content[at], path[1:], items)
	return copied
}

func (item Item) node() *yaml.Node {
	node := newNode(item.Value)
	switch {
	case item.Comment == "":
	case node.Kind == yaml.ScalarNode:
		node.LineComment = "# " + item.Comment
	default:
		node.Style, node.HeadComment = 0, "# "+item.Comment
	}
	return node
}
