package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// isJSON tells JSON from YAML by a file's start. JSON needs a parser of its own,
// as YAML takes neither several values in a row nor every escape.
func isJSON(name string, start []byte) bool {
	start = bytes.TrimSpace(start)
	// A slash starts a comment, which neither takes. JSON says so more clearly.
	if len(start) == 0 || !bytes.ContainsAny(start[:1], "{[/") {
		return false
	}
	if hasExtension(name, ".json") {
		return true
	}
	decoder := json.NewDecoder(bytes.NewReader(start))
	for {
		if err := decoder.Decode(&json.RawMessage{}); err != nil {
			return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		}
	}
}

// A jsonParser makes YAML nodes of JSON, which keeps the order of keys and the
// digits of numbers.
type jsonParser struct {
	*file
	decoder *json.Decoder
	lines   *lineCounter
	// start is the offset of the document or batch.
	start int64
}

func (f *file) readJSON(text io.Reader) error {
	lines := &lineCounter{from: text}
	p := &jsonParser{file: f, decoder: json.NewDecoder(lines), lines: lines}
	p.decoder.UseNumber()
	for p.decoder.More() {
		p.start = p.decoder.InputOffset()
		root, err := p.value(1, true)
		if err != nil {
			return err
		}
		if err := f.unpackWhole(root); err != nil {
			return err
		}
	}
	if _, err := p.decoder.Token(); !errors.Is(err, io.EOF) {
		return p.fail(err)
	}
	return nil
}

// value parses one value. If it is a document or a List's items, batched is set.
func (p *jsonParser) value(depth int, batched bool) (*yaml.Node, error) {
	token, err := p.decoder.Token()
	if err != nil {
		return nil, p.fail(err)
	}
	if p.decoder.InputOffset()-p.start > maxObjectBytes {
		return nil, p.fail(errObjectSize)
	}

	node := &yaml.Node{Kind: yaml.ScalarNode, Line: p.lines.at(p.decoder.InputOffset())}
	switch token := token.(type) {
	case string:
		setText(node, token)
	case json.Number:
		node.Value = token.String()
	case bool:
		node.Tag, node.Value = tagBool, strconv.FormatBool(token)
	case nil:
		node.Tag, node.Value = tagNull, "null"
	case json.Delim:
		// The exact limit is the expander's. A List and its items are two more levels.
		if depth > maxDepth+2 {
			return nil, p.fail(errDepth)
		}
		if token == '[' {
			return node, p.array(node, depth, batched)
		}
		return node, p.object(node, depth)
	}
	return node, nil
}

func (p *jsonParser) array(node *yaml.Node, depth int, batched bool) error {
	node.Kind = yaml.SequenceNode
	for p.decoder.More() {
		item, err := p.value(depth+1, false)
		if err != nil {
			return err
		}
		node.Content = append(node.Content, item)
		if batched && p.decoder.InputOffset()-p.start > batchBytes {
			if err := p.unpack(node); err != nil {
				return err
			}
			node.Content, p.start = nil, p.decoder.InputOffset()
		}
	}
	return p.end()
}

func (p *jsonParser) object(node *yaml.Node, depth int) error {
	node.Kind = yaml.MappingNode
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
	if p.start != start && !mayBeList(node) {
		return p.place(node).Unreadable(errLongItems)
	}
	return p.end()
}

// end reads the closing bracket.
func (p *jsonParser) end() error {
	if _, err := p.decoder.Token(); err != nil {
		return p.fail(err)
	}
	return nil
}

func (p *jsonParser) fail(err error) error {
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		err = fmt.Errorf("invalid JSON: %w", err)
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("invalid JSON: it ends too soon")
	}
	return Place{File: p.name, Line: p.lines.at(p.decoder.InputOffset())}.Unreadable(err)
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
	// The decoder buffers a whole string before its size can be checked.
	if c.ahead.Len() > 2*maxObjectBytes {
		return 0, errObjectSize
	}
	n, err := c.from.Read(buffer)
	c.ahead.Write(buffer[:n])
	return n, err
}

// at takes offsets in ascending order.
func (c *lineCounter) at(offset int64) int {
	c.breaks += bytes.Count(c.ahead.Next(int(offset-c.offset)), []byte("\n"))
	c.offset = offset
	return c.breaks + 1
}
