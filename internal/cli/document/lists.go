package document

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
)

// errLongItems is for a document that was read in batches, as its kind comes
// after its items, and that turned out to be no List.
var errLongItems = errors.New("it has long top-level items, but its kind doesn't end in List")

// A file is one file on its way from parsed nodes to documents.
type file struct {
	name  string
	visit func(Document) error
	// savedLine turns a node's line into the line of the file.
	savedLine  func(int) int
	aliasBytes int
}

func (f *file) place(node *yaml.Node) Place {
	return Place{File: f.name, Line: f.savedLine(node.Line)}
}

// unpack visits the object that a node is, or each one that it lists. Both
// parsers end here, so JSON and YAML mean the same.
func (f *file) unpack(node *yaml.Node) error {
	if items, isList := itemsOf(node); isList {
		for _, item := range items {
			if err := f.unpack(item); err != nil {
				return err
			}
		}
		return nil
	}

	place := f.place(node)
	object, err := (&expander{file: f}).expand(node, 1, false)
	switch {
	case err != nil:
		return err
	case object.ShortTag() == tagNull:
		return nil
	case object.Kind != yaml.MappingNode:
		return place.Unreadable(errors.New("expected an object or a list of objects, in YAML or JSON"))
	}
	return f.visit(Document{Place: place, node: object})
}

// itemsOf returns the items of a List or of an array.
func itemsOf(node *yaml.Node) ([]*yaml.Node, bool) {
	if node.Kind == yaml.SequenceNode {
		return node.Content, true
	}
	items := valueOf(node, "items")
	if items == nil || !mayBeList(node) || items.Kind != yaml.SequenceNode && items.ShortTag() != tagNull {
		return nil, false
	}
	// Two Lists that run together have their keys twice, which expand reports.
	return items.Content, repeatedKey(node) == nil
}

func mayBeList(node *yaml.Node) bool {
	kind := valueOf(node, "kind")
	return kind == nil || strings.HasSuffix(kind.Value, "List")
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	if mapping.Kind != yaml.MappingNode {
		return nil
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}
