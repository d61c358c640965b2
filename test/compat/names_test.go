package compat

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"function-gke/test/support/checkout"
	"function-gke/test/support/tool"
)

// input/v1beta1 is the only package that another module can import.
func TestGoNames(t *testing.T) {
	checkout.DependOn(t, "input")
	listed, err := tool.Output(exec.CommandContext(t.Context(), "go", "-C", source(t), "list", "-export", "-f", "{{.ImportPath}} {{.Export}}", "./input/v1beta1"))
	check(t, err)
	path, exports, _ := strings.Cut(listed, " ")
	pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) { return os.Open(exports) }).Import(path)
	check(t, err)

	var facts []string
	for _, name := range pkg.Scope().Names() {
		if declared := pkg.Scope().Lookup(name); declared.Exported() {
			facts = append(facts, nameFacts(declared)...)
		}
	}
	keepsFacts(t, "go-names.txt", facts)
}

func nameFacts(declared types.Object) []string {
	name := declared.Name()
	spell := func(t types.Type) string { return types.TypeString(t, types.RelativeTo(declared.Pkg())) }
	switch declared := declared.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(declared.Type()), declared.Val().ExactString())}
	case *types.Func:
		return []string{"func " + name + " " + spell(unnamed(declared.Signature()))}
	case *types.Var:
		return []string{"var " + name + " " + spell(declared.Type())}
	}

	// 357edb6 exports no method of its own. Those of an embedded field come with it.
	fields, isStruct := declared.Type().Underlying().(*types.Struct)
	if !isStruct {
		return []string{"type " + name + " " + spell(declared.Type().Underlying())}
	}
	facts := []string{"type " + name + " struct"}
	for i := range fields.NumFields() {
		field, sort := fields.Field(i), "field"
		if field.Embedded() {
			sort = "embedded"
		}
		if key, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ","); field.Exported() {
			facts = append(facts, fmt.Sprintf("%s %s.%s %s, in JSON %q", sort, name, field.Name(), spell(field.Type()), key))
		}
	}
	return facts
}

// unnamed drops the names of parameters and results, which no caller depends on.
func unnamed(signature *types.Signature) *types.Signature {
	strip := func(tuple *types.Tuple) *types.Tuple {
		var stripped []*types.Var
		for v := range tuple.Variables() {
			stripped = append(stripped, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(stripped...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(signature.Params()), strip(signature.Results()), signature.Variadic())
}
