package document

import (
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"
)

var errAliases = fmt.Errorf("its YAML aliases expand past the limit of %d MiB for an object, or %d MiB for a file",
	maxObjectAliasBytes>>20, maxFileAliasBytes>>20)

// An expander checks one object, and puts what each alias and merge key stands
// for in its place. A change to one use of an anchor then reaches no other.
type expander struct {
	*file
	objectAliasBytes int
}

// expand works in place, and so must leave an expanded node as it is: each alias
// goes through its anchor again, to count it.
func (e *expander) expand(node *yaml.Node, depth int, aliased bool) (*yaml.Node, error) {
	if node.Kind == yaml.AliasNode {
		return e.expand(node.Alias, depth, true)
	}
	if depth > maxDepth && node.Kind != yaml.ScalarNode {
		return nil, e.place(node).Unreadable(errDepth)
	}
	if aliased && !e.spend(node) {
		return nil, e.place(node).Unreadable(errAliases)
	}

	node.Anchor = ""
	for i, child := range node.Content {
		expanded, err := e.expand(child, depth+1, aliased)
		if err != nil {
			return nil, err
		}
		node.Content[i] = expanded
	}
	if node.Kind != yaml.MappingNode {
		return node, nil
	}
	if key := repeatedKey(node); key != nil {
		return nil, e.place(key).Unreadable(fmt.Errorf("the key %.60q is there twice; remove one, or put --- between two documents", key.Value))
	}
	return node, e.merge(node)
}

func (e *expander) spend(node *yaml.Node) bool {
	const leastBytes = 8 // Empty values cost something too.
	size := leastBytes + len(node.Value) + len(node.HeadComment) + len(node.LineComment) + len(node.FootComment)
	e.objectAliasBytes += size
	e.aliasBytes += size
	return e.objectAliasBytes <= maxObjectAliasBytes && e.aliasBytes <= maxFileAliasBytes
}

// repeatedKey returns the second of two equal keys, or nil.
func repeatedKey(mapping *yaml.Node) *yaml.Node {
	seen := map[string]bool{}
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if key.Tag == tagMerge || key.Kind != yaml.ScalarNode {
			continue
		}
		if seen[key.Value] {
			return key
		}
		seen[key.Value] = true
	}
	return nil
}

// merge replaces each "<<" with the keys that the mapping lacks.
func (e *expander) merge(mapping *yaml.Node) error {
	merges := false
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if key.Kind != yaml.ScalarNode {
			return e.place(key).Unreadable(errors.New("a key must be text; if this is a template, render it first"))
		}
		merges = merges || key.Tag == tagMerge
	}
	if !merges {
		return nil
	}

	has := map[string]bool{}
	for i := 0; i < len(mapping.Content); i += 2 {
		has[mapping.Content[i].Value] = true
	}
	var merged []*yaml.Node
	for i := 0; i < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		if key.Tag != tagMerge {
			merged = append(merged, key, value)
			continue
		}
		lacking, ok := takeLacking(value, has)
		if !ok {
			return e.place(key).Unreadable(errors.New("<< takes an object, or a list of objects"))
		}
		merged = append(merged, lacking...)
	}
	mapping.Content = merged
	return nil
}

// takeLacking returns the keys and values of a merge that aren't in has, and adds them.
func takeLacking(merge *yaml.Node, has map[string]bool) ([]*yaml.Node, bool) {
	sources := []*yaml.Node{merge}
	if merge.Kind == yaml.SequenceNode {
		sources = merge.Content
	}
	var lacking []*yaml.Node
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			return nil, false
		}
		for i := 0; i < len(source.Content); i += 2 {
			if key := source.Content[i]; !has[key.Value] {
				has[key.Value] = true
				lacking = append(lacking, key, source.Content[i+1])
			}
		}
	}
	return lacking, true
}
