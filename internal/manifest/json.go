package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"
)

// isJSON goes by a file's start, as YAML may open with a bracket too.
func isJSON(name string, start []byte) bool {
	// A slash starts a comment, which neither takes. JSON says so more clearly.
	if start = bytes.TrimSpace(start); bytes.IndexAny(start, "{[/") != 0 {
		return false
	}
	var err error
	for decoder := json.NewDecoder(bytes.NewReader(start)); err == nil; {
		err = decoder.Decode(&json.RawMessage{})
	}
	return hasExtension(name, ".json") || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// A jsonParser makes YAML nodes of JSON's tokens, which keeps the order of keys
// and the digits of numbers. YAML's parser can't stream, and lacks some escapes.
type jsonParser struct {
	*file
	decoder *json.Decoder
	lines   *lineCounter
	// start is the offset of what is yet to be visited, and values counts those
	// of the document or item.
	start  int64
	values int
}

func (f *file) readJSON(text io.Reader) error {
	lines := &lineCounter{from: text}
	p := &jsonParser{file: f, decoder: json.NewDecoder(lines), lines: lines}
	p.decoder.UseNumber()
	for p.decoder.More() {
		p.start, p.values = p.decoder.InputOffset(), 0
		root, err := p.value(1, true)
		if err != nil {
			return err
		}
		if err := f.unpack(root); err != nil {
			return err
		}
	}
	if _, err := p.decoder.Token(); !errors.Is(err, io.EOF) {
		return p.fail(err)
	}
	return nil
}

// value parses one value. If it is an array, mayStream lets its items be visited on the way.
func (p *jsonParser) value(depth int, mayStream bool) (*yaml.Node, error) {
	token, err := p.decoder.Token()
	switch p.values++; {
	case err != nil:
		return nil, p.fail(err)
	case p.values > maxValues || p.decoder.InputOffset()-p.start > maxObjectBytes:
		return nil, p.fail(errObjectSize)
	case depth > maxDepth+3: // A List, its items and a scalar are levels here. expand is exact.
		return nil, p.fail(errDepth)
	}

	node := newNode(token)
	node.Line = p.lines.at(p.decoder.InputOffset())
	switch token {
	case json.Delim('['):
		err = p.array(node, depth, mayStream)
	case json.Delim('{'):
		err = p.object(node, depth)
	default:
		return node, nil
	}
	if err != nil {
		return nil, err
	}
	if _, err := p.decoder.Token(); err != nil { // The closing bracket.
		return nil, p.fail(err)
	}
	return node, nil
}

// array holds back the first items, as kubectl prints the kind after them: a
// short array may yet turn out to be a field of an object that is no List.
func (p *jsonParser) array(node *yaml.Node, depth int, mayStream bool) error {
	node.Kind, node.Value = yaml.SequenceNode, ""
	for start := p.decoder.InputOffset(); p.decoder.More(); {
		if mayStream {
			p.values = 0
		}
		item, err := p.value(depth+1, false)
		if err != nil {
			return err
		}
		node.Content = append(node.Content, item)
		if mayStream && p.decoder.InputOffset()-start > lookAhead {
			if err := p.unpack(node); err != nil {
				return err
			}
			node.Content, p.start = nil, p.decoder.InputOffset()
		}
	}
	return nil
}

func (p *jsonParser) object(node *yaml.Node, depth int) error {
	node.Kind, node.Value = yaml.MappingNode, ""
	start := p.start
	for p.decoder.More() {
		key, err := p.value(depth+1, false)
		if err != nil {
			return err
		}
		value, err := p.value(depth+1, depth == 1 && key.Value == "items" && mayBeList(node))
		if err != nil {
			return err
		}
		node.Content = append(node.Content, key, value)
	}
	if streamed := p.start != start; streamed && !mayBeList(node) {
		return p.at(node.Line).Unreadable(errors.New("it has long top-level items, but it has a name or its kind doesn't end in List"))
	}
	return nil
}

func (p *jsonParser) fail(err error) error {
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		err = fmt.Errorf("invalid JSON: %w", err)
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("invalid JSON: it ends too soon")
	}
	return p.at(p.lines.at(p.decoder.InputOffset())).Unreadable(err)
}

// A lineCounter tells the line of an offset, in a reader that is read ahead.
type lineCounter struct {
	from io.Reader
	// ahead is the text from offset on, and breaks counts the line breaks before it.
	ahead  bytes.Buffer
	offset int64
	breaks int
}

func (c *lineCounter) Read(buffer []byte) (int, error) {
	if c.ahead.Len() > maxObjectBytes { // The decoder would buffer a string of any length.
		return 0, errObjectSize
	}
	return io.TeeReader(c.from, &c.ahead).Read(buffer)
}

// at takes offsets in ascending order.
func (c *lineCounter) at(offset int64) int {
	c.breaks += bytes.Count(c.ahead.Next(int(offset-c.offset)), []byte("\n"))
	c.offset = offset
	return c.breaks + 1
}
