package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// yamlMarks are what YAML needs for each further value. The parser has no limit
// of its own, so they are counted before it starts.
const yamlMarks = ",:-?[{"

func (f *file) readYAML(from io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(from, maxYAMLBytes+1))
	if err != nil {
		return f.at(bytes.Count(text, []byte("\n")) + 1).Unreadable(err)
	}
	marks := 0
	for _, mark := range []byte(yamlMarks) {
		marks += bytes.Count(text, []byte{mark})
	}
	if len(text) > maxYAMLBytes || marks > maxYAMLMarks {
		return f.at(0).Unreadable(errFileSize)
	}

	// Files that were joined with cat have a byte-order mark each.
	decoder := yaml.NewDecoder(bytes.NewReader(bytes.ReplaceAll(text, []byte("\n\uFEFF"), []byte("\n"))))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return f.syntaxError(err)
		}
		f.carried = append(f.carried, document.HeadComment)
		if err := f.unpack(document.Content[0], document.FootComment); err != nil {
			return err
		}
	}
}

// syntaxError moves the line out of the parser's message, if it has one. That
// is often where the block or value around the problem starts.
func (f *file) syntaxError(err error) error {
	line, problem := 0, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(problem, "line %d:", &line); err == nil {
		_, problem, _ = strings.Cut(problem, ": ")
		problem += ", on this line or below"
	}
	return f.at(line).Unreadable(errors.New("invalid YAML: " + problem))
}
