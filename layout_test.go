package kubetick

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/file/saved"
)

var addToLayout = flag.Bool("add-to-layout", false, "add new fields to testdata/saved/layout.txt")

// A layout is the fields that a saved cluster may hold, each as the path that leads to it and its kind.
type layout map[string]bool

// walk follows paths and not names of types, which are not in a file. A struct is entered once on each path.
func (l layout) walk(path string, t reflect.Type, within []reflect.Type) {
	switch pkg, ours := strings.CutPrefix(t.PkgPath(), "github.com/kubetick/kubetick"); {
	case t.Kind() == reflect.Pointer:
		l.walk(path, t.Elem(), within)
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array, t.Kind() == reflect.Map:
		l.walk(path+"[]", t.Elem(), within)
	case t.Kind() != reflect.Struct:
		l[path+" "+t.Kind().String()] = true
	case pkg == "/internal/cow":
		l.walkCollection(path, t, within)
	case !ours, slices.Contains(within, t), reflect.PointerTo(t).Implements(reflect.TypeFor[saved.Custom]()),
		len(within) > 0 && (pkg == "/journal" && t.Name() == "Record" || pkg == "/store" && t.Name() == "Ref"):
		l[path+" "+strings.Split(t.String(), "[")[0]] = true
	default:
		for _, field := range saved.FieldsOf(t) {
			l.walk(path+"."+field.Name, field.Type, append(within, t))
		}
	}
}

// walkCollection finds what a collection holds from the method that puts it there.
func (l layout) walkCollection(path string, t reflect.Type, within []reflect.Type) {
	for _, name := range []string{"Set", "Add", "Push"} {
		if method, ok := reflect.PointerTo(t).MethodByName(name); ok {
			l.walk(path+"[]", method.Type.In(method.Type.NumIn()-1), within)
		}
	}
}

func fieldType(t reflect.Type, name string) reflect.Type {
	field, _ := t.Elem().FieldByName(name)
	return field.Type
}

// A field may be added, if its zero value is right for an older file. One that is renamed keeps
// its old name in a save tag. To remove one, or change its meaning, is to make a new version.
func TestTheSavedLayoutIsVersioned(t *testing.T) {
	c, err := New()
	require.NoError(t, err)
	now, server, runner := layout{}, reflect.TypeOf(c.server), reflect.TypeOf(c.runner)
	now.walk("preface", reflect.TypeFor[preface](), nil)
	now.walk("record", reflect.TypeOf(c.Journal()).Elem(), nil)
	now.walk("ref", fieldType(reflect.TypeOf(c.Journal()).Elem(), "Object"), nil)
	now.walk("server", fieldType(server, "state"), nil)
	now.walk("store", fieldType(fieldType(server, "store"), "state"), nil)
	now.walk("keys", fieldType(fieldType(runner, "loops").Elem(), "keys"), nil)
	for _, name := range BuiltInLoops() {
		now.walk(name, reflect.TypeOf(c.runner.Loop(name)), nil)
	}

	const path = "testdata/saved/layout.txt"
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	released := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, field := range released {
		assert.True(t, now[field], "files of version %d may hold %s, which can no longer be read", saved.Version, field)
	}
	fields := slices.Sorted(maps.Keys(now))
	if *addToLayout && !t.Failed() {
		require.NoError(t, os.WriteFile(path, fmt.Appendln(nil, strings.Join(fields, "\n")), 0o644))
		return
	}
	assert.Subset(t, released, fields, "there are new fields: see that older files are right without them, and run with -add-to-layout")
}
