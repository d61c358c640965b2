// Package document reads Kubernetes-style objects from files as people save
// them, and writes them back with their comments, order and spelling.
package document

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits, which docs/cli.md states.
const (
	maxFileBytes        = 2 << 30
	maxObjectBytes      = 16 << 20
	maxDepth            = 100
	maxObjectAliasBytes = 2 << 20
	maxFileAliasBytes   = 64 << 20

	// batchBytes is how much of a List is parsed at a time. A parsed document
	// takes about fifteen times its size.
	batchBytes = 256 << 10
)

var (
	errFileSize   = fmt.Errorf("the file is larger than the limit of %d GiB; split it", maxFileBytes>>30)
	errObjectSize = fmt.Errorf("a document or List item is larger than the limit of %d MiB", maxObjectBytes>>20)
	errDepth      = fmt.Errorf("it is nested deeper than the limit of %d levels", maxDepth)
	errEncoding   = errors.New("it isn't text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8")
)

// A Place is where something is in a file. Line is 0 if it isn't known.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Unreadable returns an error that names the place.
func (p Place) Unreadable(cause error) error {
	return fmt.Errorf("cannot read %s: %w", p, cause)
}

// A Reader reads the paths of one command line.
type Reader struct {
	Stdin io.Reader
	// Warn is told of a broken link, which may have led to a folder.
	Warn func(error)

	stdinUsed bool
}

// Read calls visit for each object in a file, in a folder's files, or for "-"
// in standard input. Lists are unpacked, and empty documents are skipped.
func (r *Reader) Read(path string, visit func(Document) error) error {
	if path == "-" {
		const name = "standard input"
		if r.stdinUsed {
			return Place{File: name}.Unreadable(errors.New("- is given more than once"))
		}
		r.stdinUsed = true
		return read(name, r.Stdin, visit)
	}

	info, err := os.Stat(path)
	if err != nil {
		return unreadablePath(path, err)
	}
	if !info.IsDir() {
		return readFile(path, visit)
	}
	return r.readFolder(path, map[string]bool{}, visit)
}

// readFolder follows links. seen has each folder's real path, so that one with
// several ways to it, or with a link to itself, is read once.
func (r *Reader) readFolder(path string, seen map[string]bool, visit func(Document) error) error {
	resolved, err := realPath(path)
	if err != nil {
		return unreadablePath(path, err)
	}
	if seen[resolved] {
		return nil
	}
	seen[resolved] = true
	entries, err := os.ReadDir(path)
	if err != nil {
		return unreadablePath(path, err)
	}

	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		name := filepath.Join(path, entry.Name())
		switch target, statErr := os.Stat(name); {
		case statErr == nil && target.IsDir():
			err = r.readFolder(name, seen, visit)
		case hasExtension(name, ".yaml", ".yml", ".json"):
			err = readFile(name, visit)
		case statErr != nil:
			r.Warn(unreadablePath(name, statErr))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

func unreadablePath(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return Place{File: path}.Unreadable(err)
}

func readFile(name string, visit func(Document) error) error {
	opened, err := os.Open(name)
	if err != nil {
		return unreadablePath(name, err)
	}
	defer opened.Close()
	return read(name, opened, visit)
}

func read(name string, raw io.Reader, visit func(Document) error) error {
	decode := transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
	text := bufio.NewReaderSize(&checkedReader{from: transform.NewReader(raw, decode), left: maxFileBytes}, batchBytes)
	f := &file{name: name, visit: visit, savedLine: func(line int) int { return line }}

	// An error here comes again, at its place, when the text is read.
	start, _ := text.Peek(batchBytes)
	if isJSON(name, start) {
		return f.readJSON(text)
	}
	return f.readYAML(text)
}

// A checkedReader holds a file to its limit, and repeats its first error.
type checkedReader struct {
	from io.Reader
	left int64
	err  error
}

func (c *checkedReader) Read(buffer []byte) (int, error) {
	if c.err != nil {
		return 0, c.err
	}
	var n int
	n, c.err = c.from.Read(buffer)
	c.left -= int64(n)
	switch {
	case c.left < 0:
		c.err = errFileSize
	case errors.Is(c.err, encoding.ErrInvalidUTF8):
		c.err = errEncoding
	}
	return n, c.err
}
