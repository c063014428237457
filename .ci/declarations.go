// Declarations prints what the named packages export, as Go files that compile but have no bodies,
// each after a line "-- FOLDER --". It is how .ci/api keeps a release's API as a little text.
//
//	go run .ci/declarations.go MODULE PACKAGE...
package main

import (
	"fmt"
	"go/format"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
)

func main() {
	module, paths := os.Args[1], os.Args[2:]
	list := exec.Command("go", append([]string{"list", "-export", "-f", "{{.Export}}"}, paths...)...)
	list.Stderr = os.Stderr
	compiled := strings.Split(string(must(list.Output())), "\n")
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[slices.Index(paths, path)])
	})

	var packages []*types.Package
	for _, path := range paths {
		packages = append(packages, must(imports.Import(path)))
	}
	files := api{module, map[string]*file{}}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				files.declare(pkg.Scope().Lookup(name))
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files.byPath)) {
		fmt.Printf("-- .%s --\n%s", strings.TrimPrefix(path, module), files.byPath[path].text())
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

type api struct {
	module string
	byPath map[string]*file
}

type file struct {
	pkg          *types.Package
	imports      map[string]string // Paths by name.
	declarations map[string]string
}

func (f *file) qualify(pkg *types.Package) string {
	if pkg == f.pkg {
		return ""
	}
	name := pkg.Name()
	if name == "v1" || name == "v2" {
		name = path.Base(path.Dir(pkg.Path())) + name
	}
	for f.imports[name] != "" && f.imports[name] != pkg.Path() {
		name += "_"
	}
	f.imports[name] = pkg.Path()
	return name
}

func (f *file) text() []byte {
	text := fmt.Appendf(nil, "package %s\n", f.pkg.Name())
	for _, name := range slices.Sorted(maps.Keys(f.imports)) {
		text = fmt.Appendf(text, "import %s %q\n", name, f.imports[name])
	}
	for _, name := range slices.Sorted(maps.Keys(f.declarations)) {
		text = fmt.Appendln(text, f.declarations[name])
	}
	return must(format.Source(text))
}

// declare adds one of the module's objects, and the types that it names.
func (a api) declare(obj types.Object) {
	if obj.Pkg() == nil || !strings.HasPrefix(obj.Pkg().Path()+"/", a.module+"/") {
		return
	}
	f, name := a.byPath[obj.Pkg().Path()], obj.Name()
	if f == nil {
		f = &file{obj.Pkg(), map[string]string{}, map[string]string{}}
		a.byPath[obj.Pkg().Path()] = f
	}
	if _, begun := f.declarations[name]; !begun {
		f.declarations[name] = ""
		f.declarations[name] = a.declaration(f, obj)
	}
}

func (a api) declaration(f *file, obj types.Object) string {
	switch obj := obj.(type) {
	case *types.Func:
		return a.function(f, obj)
	case *types.Var:
		return "var " + obj.Name() + " " + a.spell(f, obj.Type())
	case *types.Const:
		if basic, ok := obj.Type().(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 {
			return "const " + obj.Name() + " = " + obj.Val().ExactString()
		}
		return "const " + obj.Name() + " " + a.spell(f, obj.Type()) + " = " + obj.Val().ExactString()
	}
	if alias, ok := obj.Type().(*types.Alias); ok {
		return "type " + obj.Name() + " = " + a.spell(f, alias.Rhs())
	}
	named := obj.Type().(*types.Named)
	text := "type " + a.spell(f, named) + " " + a.spell(f, visible(named.Underlying()))
	for method := range named.Methods() {
		if method.Exported() {
			text += "\n" + a.function(f, method)
		}
	}
	return text
}

func (a api) function(f *file, fn *types.Func) string {
	text := "func "
	if receiver := fn.Signature().Recv(); receiver != nil {
		text += "(" + a.spell(f, receiver.Type()) + ") "
	}
	return text + fn.Name() + strings.TrimPrefix(a.spell(f, fn.Type()), "func") + " { panic(0) }"
}

// visible drops the fields that a user cannot reach, and keeps whether a struct can be compared.
func visible(t types.Type) types.Type {
	whole, ok := t.(*types.Struct)
	if !ok {
		return t
	}
	fields := slices.DeleteFunc(slices.Collect(whole.Fields()), func(f *types.Var) bool { return !f.Exported() && !f.Embedded() })
	if types.Comparable(types.NewStruct(fields, nil)) && !types.Comparable(whole) {
		fields = append(fields, types.NewField(0, nil, "_", types.NewSlice(types.Typ[types.Bool]), false))
	}
	return types.NewStruct(fields, nil)
}

func (a api) spell(f *file, t types.Type) string {
	a.reach(t)
	return types.TypeString(t, f.qualify)
}

// reach declares the named types within a type.
func (a api) reach(t types.Type) {
	switch t := t.(type) {
	case *types.Alias:
		a.declare(t.Obj())
	case *types.Named:
		a.declare(t.Obj())
		for argument := range t.TypeArgs().Types() {
			a.reach(argument)
		}
	case *types.Map:
		a.reach(t.Key())
		a.reach(t.Elem())
	case interface{ Elem() types.Type }:
		a.reach(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			a.reach(field.Type())
		}
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			a.reach(v.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			a.reach(method.Type())
		}
	}
}
