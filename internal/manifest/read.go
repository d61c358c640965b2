// Package manifest reads Kubernetes-style objects from files as people save
// them, and writes them back with their comments, order and spelling.
package manifest

import (
	"bufio"
	"bytes"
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
	if pathError, ok := errors.AsType[*fs.PathError](cause); ok && pathError.Path == p.File {
		cause = pathError.Err
	}
	if errors.Is(cause, encoding.ErrInvalidUTF8) {
		cause = errors.New("it isn't text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8")
	}
	return fmt.Errorf("cannot read %s: %w", p, cause)
}

// A Reader reads the paths of one command line.
type Reader struct {
	Stdin io.Reader
	// Warn is told of a broken link, which may have led to a folder.
	Warn func(error)
	// Empty, if it is set, is told of each file that is blank, and with isList of each list that has no items and isn't Kubernetes's.
	Empty func(file string, isList bool)

	stdinUsed bool
}

// Read calls visit for each object in a file, in a folder's files, or for "-"
// in standard input. Lists are unpacked, and empty documents are skipped.
func (r *Reader) Read(path string, visit func(Document) error) error {
	if path != "-" {
		return r.walk(path, new([]fs.FileInfo), visit)
	}
	const name = "standard input"
	if r.stdinUsed {
		return Place{File: name}.Unreadable(errors.New("- is given more than once"))
	}
	r.stdinUsed = true
	return r.read(name, r.Stdin, visit)
}

// walk follows links, which filepath.WalkDir doesn't. seen has the folders so
// far, as links may lead to one twice.
func (r *Reader) walk(path string, seen *[]fs.FileInfo, visit func(Document) error) error {
	opened, err := os.Open(path)
	if err != nil {
		return Place{File: path}.Unreadable(err)
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil || !info.IsDir() {
		return r.read(path, opened, visit)
	}
	if slices.ContainsFunc(*seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return nil
	}
	*seen = append(*seen, info)

	entries, err := os.ReadDir(path)
	if err != nil {
		return Place{File: path}.Unreadable(err)
	}
	for _, entry := range entries {
		name := filepath.Join(path, entry.Name())
		switch target, err := os.Stat(name); {
		case strings.HasPrefix(entry.Name(), "."):
		case hasExtension(name, ".yaml", ".yml", ".json"), err == nil && target.IsDir():
			if err := r.walk(name, seen, visit); err != nil {
				return err
			}
		case err != nil:
			r.Warn(Place{File: name}.Unreadable(err))
		}
	}
	return nil
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

func (r *Reader) read(name string, raw io.Reader, visit func(Document) error) error {
	decode := transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
	text := bufio.NewReaderSize(transform.NewReader(raw, decode), lookAhead)
	f := &file{name: name, visit: visit, empty: r.Empty}
	// Any other error here comes again, at its line, when the text is read.
	start, err := text.Peek(lookAhead)
	if len(bytes.TrimSpace(start)) == 0 && errors.Is(err, io.EOF) && r.Empty != nil {
		r.Empty(name, false)
	}
	if isJSON(name, start) {
		return f.readJSON(text)
	}
	if surelyExceeds(raw, maxYAMLBytes) {
		return f.at(0).Unreadable(errSizeOnDisk)
	}
	return f.readYAML(text)
}

// surelyExceeds reports whether a regular file has more than some bytes on disk, whatever its encoding. A pipe's size is known only at its end.
func surelyExceeds(raw io.Reader, limit int64) bool {
	opened, isFile := raw.(fs.File)
	if !isFile {
		return false
	}
	info, err := opened.Stat()
	return err == nil && info.Mode().IsRegular() && info.Size() > limit
}

// The limits, which README.md states. Memory goes by values more than by
// bytes: a parsed one takes 160 bytes, and writing it takes several times that.
const (
	maxYAMLBytes   = 512 << 20
	maxYAMLMarks   = 20_000_000
	maxObjectBytes = 16 << 20
	maxValues      = 100_000
	maxDepth       = 100
	maxAliasBytes  = 64 << 20

	// lookAhead is how much text may be held back to learn what it is.
	lookAhead = 256 << 10
)

var (
	errSizeOnDisk = fmt.Errorf("the file has more than the limit of %d MiB for YAML; split it, or use kubectl's -o json", maxYAMLBytes>>20)
	errFileSize   = fmt.Errorf("the file has more than the limit of %d MiB, or %d million of the marks %s, for YAML; split it, or use kubectl's -o json", maxYAMLBytes>>20, maxYAMLMarks/1_000_000, yamlMarks)
	errObjectSize = fmt.Errorf("a document or List item is larger than the limit of %d values or %d MiB, with any aliases written out", maxValues, maxObjectBytes>>20)
	errDepth      = fmt.Errorf("it is nested deeper than the limit of %d levels", maxDepth)
	errAliases    = fmt.Errorf("its YAML aliases expand past the limit of %d MiB for a file", maxAliasBytes>>20)
)
