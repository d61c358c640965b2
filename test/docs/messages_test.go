package docs

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// productFiles parses the Go files in the root and under internal, without their tests.
func productFiles(t *testing.T) []*ast.File {
	t.Helper()
	paths := glob(t, "*.go")
	err := filepath.WalkDir(filepath.Join(root, "internal"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".go" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	var files []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

// literalsIn returns the values of the string literals in a node.
func literalsIn(node ast.Node) []string {
	var values []string
	for inner := range ast.Preorder(node) {
		if literal, ok := inner.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			// The parser has checked the quoting.
			value, _ := strconv.Unquote(literal.Value)
			values = append(values, value)
		}
	}
	return values
}

// reasonsIn returns the values that a file declares with the type Reason, of any package.
func reasonsIn(file *ast.File) []string {
	var reasons []string
	for node := range ast.Preorder(file) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok {
			continue
		}
		declared := spec.Type
		if qualified, ok := declared.(*ast.SelectorExpr); ok {
			declared = qualified.Sel
		}
		if name, ok := declared.(*ast.Ident); ok && name.Name == "Reason" {
			reasons = append(reasons, literalsIn(spec)...)
		}
	}
	return reasons
}

// Only string literals count, as a comment can outlive the message that it quotes.
func TestMessagesAreTheCodes(t *testing.T) {
	page := read(t, root+"/docs/messages.md")
	var literals, reasons []string
	for _, file := range productFiles(t) {
		literals, reasons = append(literals, literalsIn(file)...), append(reasons, reasonsIn(file)...)
	}

	for _, reason := range reasons {
		if !strings.Contains(page, "`"+reason+"`") {
			t.Errorf("docs/messages.md lacks the reason %s", reason)
		}
	}
	rows := regexp.MustCompile("(?m)^\\| (`[^|]*)\\|").FindAllStringSubmatch(page, -1)
	for _, row := range rows {
		for _, quoted := range regexp.MustCompile("`([^`]*)`").FindAllStringSubmatch(row[1], -1) {
			phrase := quoted[1]
			if !slices.ContainsFunc(literals, func(literal string) bool {
				// The code puts a type's name into "must be".
				return strings.Contains(literal, phrase) || "must be "+literal == phrase
			}) {
				t.Errorf("no message has %q", phrase)
			}
		}
	}
	if len(reasons) == 0 || len(rows) == 0 {
		t.Errorf("found %d reasons and %d rows", len(reasons), len(rows))
	}
}
