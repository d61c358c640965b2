package manifest

import (
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// An expander holds one object to the limits, and puts what each alias and
// merge key stands for in its place. The library does so only when it decodes
// into Go values, which have no comments, order or spelling.
type expander struct {
	*file
	values, bytes int
}

// expand works in place. Each alias goes through its anchor again, to count it.
func (e *expander) expand(node *yaml.Node, depth int, aliased bool) (*yaml.Node, error) {
	if node.Kind == yaml.AliasNode {
		return e.expand(node.Alias, depth, true)
	}
	size := len(node.Value) + len(node.HeadComment) + len(node.LineComment) + len(node.FootComment)
	e.values, e.bytes = e.values+1, e.bytes+size
	if aliased {
		e.aliasBytes += size + 8 // Empty values cost something too.
	}
	switch {
	case depth > maxDepth && node.Kind != yaml.ScalarNode:
		return nil, e.at(node.Line).Unreadable(errDepth)
	case e.values > maxValues || e.bytes > maxObjectBytes:
		return nil, e.at(node.Line).Unreadable(errObjectSize)
	case e.aliasBytes > maxAliasBytes:
		return nil, e.at(node.Line).Unreadable(errAliases)
	}

	node.Anchor = ""
	for i, child := range node.Content {
		expanded, err := e.expand(child, depth+1, aliased)
		if err != nil {
			return nil, err
		}
		node.Content[i] = expanded
	}
	if err := e.checkKeys(node); err != nil || valueOf(node, "<<") == nil {
		return node, err
	}
	return node, e.merge(node)
}

func (f *file) checkKeys(node *yaml.Node) error {
	seen := map[string]bool{}
	for key := range entries(node) {
		switch {
		case key.Kind != yaml.ScalarNode:
			return f.at(key.Line).Unreadable(errors.New("a key must be text; if this is a template, render it first"))
		case seen[key.Value] && key.Tag != "!!merge":
			return f.at(key.Line).Unreadable(fmt.Errorf("the key %.60q is there twice; remove one, or put --- between two documents", key.Value))
		}
		seen[key.Value] = true
	}
	return nil
}

// merge replaces each "<<" with the keys that the mapping lacks.
func (f *file) merge(mapping *yaml.Node) error {
	has := map[string]bool{}
	for key := range entries(mapping) {
		has[key.Value] = true
	}
	var merged []*yaml.Node
	for key, value := range entries(mapping) {
		sources := []*yaml.Node{value}
		if key.Tag != "!!merge" {
			merged, sources = append(merged, key, value), nil
		} else if value.Kind == yaml.SequenceNode {
			sources = value.Content
		}
		for _, source := range sources {
			if source.Kind != yaml.MappingNode {
				return f.at(key.Line).Unreadable(errors.New("<< takes an object, or a list of objects"))
			}
			for key, value := range entries(source) {
				if !has[key.Value] {
					has[key.Value], merged = true, append(merged, key, value)
				}
			}
		}
	}
	mapping.Content = merged
	return nil
}
