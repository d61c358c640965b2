package document

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func joinComments(comments ...string) string {
	return strings.Join(slices.DeleteFunc(comments, func(comment string) bool { return comment == "" }), "\n")
}

// appendComments adds every comment in a node, in the order of the text.
func appendComments(comments []string, node *yaml.Node) []string {
	comments = append(comments, node.HeadComment, node.LineComment)
	for _, child := range node.Content {
		comments = appendComments(comments, child)
	}
	return append(comments, node.FootComment)
}

// listComments returns the comments of a List or an array that are no item's.
func listComments(list *yaml.Node) (above, below []string) {
	above = []string{list.HeadComment}
	side := &above
	for i := 0; list.Kind == yaml.MappingNode && i < len(list.Content); i += 2 {
		key, value := list.Content[i], list.Content[i+1]
		if key.Value != "items" {
			*side = appendComments(appendComments(*side, key), value)
			continue
		}
		above = append(above, key.HeadComment, key.LineComment, value.HeadComment)
		below, side = []string{value.LineComment, value.FootComment, key.FootComment}, &below
	}
	return above, append(below, list.LineComment, list.FootComment)
}

// withComments returns a copy, as an anchor's nodes are shared.
func withComments(object *yaml.Node, above, below []string) *yaml.Node {
	copied := *object
	copied.HeadComment = joinComments(append(above, object.HeadComment)...)
	copied.FootComment = joinComments(append([]string{object.FootComment}, below...)...)
	return &copied
}

// An entry is a key of a mapping, and its value.
type entry struct{ key, value *yaml.Node }

// scalarEntries lists the entries with a scalar value, at any depth.
func scalarEntries(node *yaml.Node) []entry {
	var entries []entry
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 1 && child.Kind == yaml.ScalarNode {
			entries = append(entries, entry{node.Content[i-1], child})
		}
		entries = append(entries, scalarEntries(child)...)
	}
	return entries
}

// moveComments gives a new entry the comments of a removed one with its value,
// as that is a field that has moved.
func moveComments(before, after *yaml.Node) {
	kept, added := map[*yaml.Node]bool{}, map[string]entry{}
	for _, e := range scalarEntries(after) {
		// Only a parsed node has a line, and only a new one may be changed.
		if kept[e.key] = true; e.key.Line == 0 && e.value.ShortTag() == tagText {
			added[e.value.Value] = e
		}
	}
	for _, from := range scalarEntries(before) {
		if to, found := added[from.value.Value]; found && !kept[from.key] {
			to.key.HeadComment, to.key.FootComment = joinComments(to.key.HeadComment, from.key.HeadComment), from.key.FootComment
			to.value.LineComment = from.value.LineComment
		}
	}
}
