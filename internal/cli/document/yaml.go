package document

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

func (f *file) readYAML(text *bufio.Reader) error {
	batches := &batcher{from: text, dash: -1, atLineStart: true}
	f.savedLine = batches.savedLine
	// One decoder reads every batch, as it keeps anchors from one document to the next.
	decoder := yaml.NewDecoder(batches)
	wasList := false
	// unfinished is the error for a List whose kind no batch has had yet.
	var unfinished error
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return unfinished
		case err != nil && batches.failed:
			return Place{File: f.name, Line: batches.savedLine(batches.line)}.Unreadable(batches.err)
		case err != nil:
			return f.syntaxError(err)
		}

		root := document.Content[0]
		continues := batches.isAdded(document.Line)
		switch {
		case continues && (!wasList || !mayBeList(root)):
			return f.place(root).Unreadable(errLongItems)
		case !continues && unfinished != nil:
			return unfinished
		case !lacksListKind(root):
			unfinished = nil
		case valueOf(root, "apiVersion") != nil:
			unfinished = f.place(root).Unreadable(errCutShort)
		}
		_, wasList = itemsOf(root)
		root.HeadComment = joinComments(document.HeadComment, root.HeadComment)
		root.FootComment = joinComments(root.FootComment, document.FootComment)
		if err := f.unpack(root); err != nil {
			return err
		}
	}
}

var (
	yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	// For these the parser counts lines from 0. It names the start of the block
	// around the problem, unless that is the file's first line.
	blockProblem = regexp.MustCompile(`^did not find expected (key|node content|'-' indicator|',' or|<document start>)|^found (undefined tag|duplicate %|incompatible YAML)`)
	// For these it names the start of a value, which may have many lines.
	valueProblem = regexp.MustCompile(`^found (a tab character|unexpected (end|document)|unknown escape|invalid Unicode)|hexdecimal`)
)

// syntaxError moves the line out of the parser's message. The parser leaves it
// out for the first line, and for an unknown anchor.
func (f *file) syntaxError(err error) error {
	match := yamlError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(match[1])
	problem := match[2]
	cause := errors.New("invalid YAML: " + problem)
	switch {
	case strings.HasPrefix(problem, "unknown anchor"):
		return Place{File: f.name}.Unreadable(cause)
	case blockProblem.MatchString(problem):
		line++
		cause = fmt.Errorf("%w, on this line or in the block that starts here", cause)
	case valueProblem.MatchString(problem):
		cause = fmt.Errorf("%w, on this line, or in or just after the value that starts here", cause)
	case strings.HasSuffix(problem, "cannot start any token"):
		cause = fmt.Errorf("%w, such as a tab, an @ or a backquote", cause)
	case strings.HasPrefix(problem, "exceeded max depth"):
		cause = errDepth
	}
	return Place{File: f.name, Line: f.savedLine(max(line, 1))}.Unreadable(cause)
}

// A batcher passes YAML on, and cuts a long List into several short ones by
// adding "---" and "items:" between two items. kubectl prints a whole fleet as
// one List, and the parser holds a whole document in memory.
type batcher struct {
	from    *bufio.Reader
	pending bytes.Buffer
	err     error
	// failed says that the parser has been given an error other than the end.
	failed bool

	// line counts the lines passed on, and added lists those that the file lacks.
	line        int
	added       []int
	atLineStart bool

	// size counts the bytes of the document or batch so far.
	size int
	// started says that the document has content, and inItems that the last
	// top-level key was items.
	started, inItems bool
	// dash is the column of the dash before each item, or -1.
	dash int
}

func (b *batcher) Read(buffer []byte) (int, error) {
	for b.pending.Len() < len(buffer) && b.err == nil {
		b.err = b.readLine()
	}
	if b.pending.Len() > 0 {
		return b.pending.Read(buffer)
	}
	b.failed = !errors.Is(b.err, io.EOF)
	return 0, b.err
}

// readLine passes on a line, or as much of it as the buffer holds.
func (b *batcher) readLine() error {
	text, err := b.from.ReadSlice('\n')
	if b.atLineStart {
		// Files that were joined with cat have a byte-order mark each.
		text = bytes.TrimPrefix(text, []byte("\uFEFF"))
		b.follow(text)
		b.line++
	}
	b.atLineStart = err == nil
	b.size += len(text)
	switch {
	case b.size > maxObjectBytes:
		return errObjectSize
	case slices.ContainsFunc(text, func(c byte) bool { return c < ' ' && c != '\n' && c != '\r' && c != '\t' || c == 0x7f }):
		return errControl
	}
	b.pending.Write(text)
	if errors.Is(err, bufio.ErrBufferFull) {
		return nil
	}
	return err
}

var (
	errControl = errors.New("it has a control character; save it as plain UTF-8 text")
	itemsKey   = regexp.MustCompile(`^(items|"items"|'items'):\s*(#.*\s*)?$`)
)

// follow keeps track of where a line is in its document, and cuts before it if
// it starts an item of a batch that is full.
func (b *batcher) follow(line []byte) {
	content := bytes.TrimLeft(line, " ")
	column := len(line) - len(content)
	switch {
	case startsWithToken(line, "---"):
		b.size, b.started, b.inItems, b.dash = 0, false, false, -1
		return
	case b.dash >= 0 && column > b.dash, len(bytes.TrimSpace(content)) == 0, content[0] == '#':
		return
	case !startsWithToken(content, "-"):
		b.inItems, b.dash = column == 0 && itemsKey.Match(line), -1
	case b.dash < 0 && (b.inItems || !b.started):
		b.dash = column
	case column == b.dash && b.size > batchBytes:
		b.size = 0
		b.add("---\n")
		if b.inItems {
			b.add("items:\n")
		}
	}
	b.started = true
}

func startsWithToken(line []byte, token string) bool {
	rest, found := bytes.CutPrefix(line, []byte(token))
	return found && (len(rest) == 0 || rest[0] <= ' ')
}

func (b *batcher) add(line string) {
	b.pending.WriteString(line)
	b.line++
	b.added = append(b.added, b.line)
}

func (b *batcher) isAdded(line int) bool {
	_, found := slices.BinarySearch(b.added, line)
	return found
}

func (b *batcher) savedLine(line int) int {
	addedBefore, _ := slices.BinarySearch(b.added, line)
	return line - addedBefore
}
