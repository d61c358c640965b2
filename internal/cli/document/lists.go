package document

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	// errLongItems is for a document that was read in batches, as its kind comes
	// after its items, and that turned out to be no List.
	errLongItems = errors.New("it has long top-level items, but it has a name or its kind doesn't end in List")
	errCutShort  = errors.New(`it has an apiVersion and items, but no "kind: List", which kubectl prints last; if the file was cut short, save it again`)
)

// A file is one file on its way from parsed nodes to documents.
type file struct {
	name  string
	visit func(Document) error
	// savedLine turns a node's line into the line of the file.
	savedLine  func(int) int
	aliasBytes int
	// carried has the comments that wait for an object to stand above.
	carried []string
}

func (f *file) place(node *yaml.Node) Place {
	return Place{File: f.name, Line: f.savedLine(node.Line)}
}

// unpack visits the object that a node is, or each one that it lists. Both
// parsers end here, so JSON and YAML mean the same. below is the comments that
// follow the node in a List around it.
func (f *file) unpack(node *yaml.Node, below ...string) error {
	if items, isList := itemsOf(node); isList {
		above, after := listComments(node)
		f.carried = append(f.carried, above...)
		return f.unpackItems(items, append(after, below...))
	}

	place := f.place(node)
	object, err := (&expander{file: f}).expand(node, 1, false)
	switch {
	case err != nil:
		return err
	case object.ShortTag() == tagNull:
		f.carried = append(appendComments(f.carried, object), below...)
		return nil
	case object.Kind != yaml.MappingNode:
		return place.Unreadable(errors.New("expected an object or a list of objects, in YAML or JSON"))
	}
	object, f.carried = withComments(object, f.carried, below), nil
	return f.visit(Document{Place: place, node: object})
}

func (f *file) unpackItems(items []*yaml.Node, below []string) error {
	if len(items) == 0 {
		f.carried = append(f.carried, below...)
		return nil
	}
	last := len(items) - 1
	for _, item := range items[:last] {
		if err := f.unpackWhole(item); err != nil {
			return err
		}
	}
	return f.unpackWhole(items[last], below...)
}

// unpackWhole is unpack for a node that no later batch adds to.
func (f *file) unpackWhole(node *yaml.Node, below ...string) error {
	if valueOf(node, "apiVersion") != nil && lacksListKind(node) {
		return f.place(node).Unreadable(errCutShort)
	}
	return f.unpack(node, below...)
}

// lacksListKind reports whether a node has items, and at most the start of "List"
// for a kind.
func lacksListKind(node *yaml.Node) bool {
	kind := valueOf(node, "kind")
	return valueOf(node, "items") != nil && !isNamed(node) && (kind == nil || slices.Contains([]string{"", "L", "Li", "Lis"}, kind.Value))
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
	return (kind == nil || strings.HasSuffix(kind.Value, "List")) && !isNamed(node)
}

// isNamed tells an object from a List, whatever its kind is called.
func isNamed(node *yaml.Node) bool {
	metadata := valueOf(node, "metadata")
	if metadata == nil {
		return false
	}
	metadata = cmp.Or(metadata.Alias, metadata)
	return valueOf(metadata, "name") != nil || valueOf(metadata, "generateName") != nil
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
