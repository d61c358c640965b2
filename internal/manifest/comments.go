package manifest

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

// listComments returns a list's comments before its items, and after them.
func listComments(list, items *yaml.Node) (before, after []string) {
	before = []string{list.HeadComment}
	side := &before
	for key, value := range entries(list) {
		if value == items {
			before = append(before, key.HeadComment, key.LineComment, value.HeadComment)
			after, side = []string{value.LineComment, value.FootComment, key.FootComment}, &after
		} else {
			*side = appendComments(appendComments(*side, key), value)
		}
	}
	return before, append(after, list.LineComment, list.FootComment)
}

// eachScalar calls visit for each key that has a scalar, at any depth.
func eachScalar(node *yaml.Node, visit func(key, value *yaml.Node)) {
	for key, value := range entries(node) {
		if value.Kind == yaml.ScalarNode {
			visit(key, value)
		}
	}
	for _, child := range node.Content {
		eachScalar(child, visit)
	}
}

// moveComments gives a new field the comments of a removed one with its value,
// as that is a field that has moved.
func moveComments(before, after *yaml.Node) {
	type field struct{ key, value *yaml.Node }
	kept, added := map[*yaml.Node]bool{}, map[string]field{}
	eachScalar(after, func(key, value *yaml.Node) {
		// Only a parsed node has a line, and only a new one may be changed.
		if kept[key] = true; key.Line == 0 && value.Tag == "!!str" {
			added[value.Value] = field{key, value}
		}
	})
	eachScalar(before, func(key, value *yaml.Node) {
		if to, found := added[value.Value]; found && !kept[key] {
			to.key.HeadComment, to.key.FootComment = joinComments(to.key.HeadComment, key.HeadComment), key.FootComment
			to.value.LineComment = value.LineComment
		}
	})
}
