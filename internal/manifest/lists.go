package manifest

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A file is one file on its way from parsed nodes to documents.
type file struct {
	name       string
	visit      func(Document) error
	empty      func(file string, isList bool)
	aliasBytes int
	// carried has the comments that wait for an object to stand above.
	carried []string
}

func (f *file) at(line int) Place { return Place{File: f.name, Line: line} }

// unpack visits the object that a node is, or each one that it lists. Both
// parsers end here, so JSON and YAML mean the same. below is the comments after it.
func (f *file) unpack(node *yaml.Node, below ...string) error {
	place := f.at(node.Line)
	var err error
	if itemsOf(node) == nil {
		node, err = (&expander{file: f}).expand(node, 1, false)
	} else {
		err = f.checkKeys(node)
	}

	switch {
	case err != nil:
		return err
	case isCutShort(node):
		return place.Unreadable(errors.New(`it has an apiVersion and items, but no "kind: List", which kubectl prints last; if the file was cut short, save it again`))
	case itemsOf(node) != nil:
		return f.unpackList(node, below)
	case node.ShortTag() == "!!null":
		f.carried = append(appendComments(f.carried, node), below...)
		return nil
	case node.Kind != yaml.MappingNode:
		return place.Unreadable(errors.New("expected an object or a list of objects, in YAML or JSON"))
	}
	object := *node // An anchor's nodes are shared.
	object.HeadComment = joinComments(append(f.carried, node.HeadComment)...)
	object.FootComment = joinComments(append([]string{node.FootComment}, below...)...)
	f.carried = nil
	return f.visit(Document{Place: place, node: &object})
}

// unpackList gives the list's own comments to its first and last items.
func (f *file) unpackList(list *yaml.Node, below []string) error {
	items := itemsOf(list)
	if len(items.Content) == 0 && valueOf(list, "apiVersion") == nil && f.empty != nil {
		f.empty(f.name, true)
	}
	before, after := listComments(list, items)
	f.carried, below = append(f.carried, before...), append(after, below...)
	for i, item := range items.Content {
		if i == len(items.Content)-1 {
			return f.unpack(item, below...)
		}
		if err := f.unpack(item); err != nil {
			return err
		}
	}
	f.carried = append(f.carried, below...)
	return nil
}

// itemsOf returns the items of a List or of an array, or nil for anything else.
func itemsOf(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node
	}
	if items := valueOf(node, "items"); items != nil && mayBeList(node) && (items.Kind == yaml.SequenceNode || items.Tag == "!!null") {
		return items
	}
	return nil
}

func mayBeList(node *yaml.Node) bool {
	kind := valueOf(node, "kind")
	return (kind == nil || strings.HasSuffix(kind.Value, "List")) && !isNamed(node)
}

// isCutShort reports whether a List has at most the start of its kind.
func isCutShort(node *yaml.Node) bool {
	kind := valueOf(node, "kind")
	return valueOf(node, "apiVersion") != nil && valueOf(node, "items") != nil && !isNamed(node) &&
		(kind == nil || slices.Contains([]string{"", "L", "Li", "Lis"}, kind.Value))
}

// isNamed tells an object from a List, whatever its kind is called.
func isNamed(node *yaml.Node) bool {
	metadata := valueOf(node, "metadata")
	return valueOf(metadata, "name") != nil || valueOf(metadata, "generateName") != nil
}

// valueOf returns nil if the node is nil, is no mapping, or lacks the key.
func valueOf(node *yaml.Node, key string) *yaml.Node {
	if node == nil {
		return nil
	}
	for name, value := range entries(cmp.Or(node.Alias, node)) {
		if name.Value == key {
			return value
		}
	}
	return nil
}
