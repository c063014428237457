package whatif

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

// Parameters are values by name. In a file, one that reads as a number or a boolean is
// taken for that, unless the parameter's default is such a word in quotes.
type Parameters map[string]string

// String writes the values as "a=1 b=2".
func (p Parameters) String() string { return strings.Join(changes(p, nil), " ") }

const (
	namePattern = `[A-Za-z_][\w-]*`
	escape      = "$$("
)

var (
	parameterName = regexp.MustCompile(`^` + namePattern + `$`)
	// reference matches $(name) and the escape $$(, as Kubernetes writes them in a container's command.
	reference = regexp.MustCompile(`\$\$\(|\$\(` + namePattern + `\)`)
)

func referredTo(match string) (name string) { return match[2 : len(match)-1] }

func isLiteral(text string) bool {
	return text == "true" || text == "false" || text != "" && strings.Trim(text, "-.0123456789") == "" && json.Valid([]byte(text))
}

// A substitution fills in the parameters of one scenario.
type substitution struct {
	values map[string]manifest.Scalar
	used   map[string]bool
	added  int
}

// substitute fills in a spec. A variant's own values, which may be unset, come before those given and the defaults.
func substitute(spec manifest.Value, given Parameters, own manifest.Value) error {
	s := substitution{values: map[string]manifest.Scalar{}, used: map[string]bool{}}
	defaults := spec.Field("parameters")
	if err := cmp.Or(s.define(defaults, given), s.override(own)); err != nil {
		return err
	}
	for key, field := range spec.Fields() {
		if key != "parameters" {
			if err := field.Replace("$(", s.expand); err != nil {
				return err
			}
		}
	}
	for name, value := range defaults.Fields() {
		if !s.used[name] {
			return value.Errorf("the parameter is not used; write $(%s) where it belongs", name)
		}
	}
	return nil
}

func (s *substitution) define(defaults manifest.Value, given Parameters) error {
	if err := defaults.Fill(new(map[string]manifest.Value)); err != nil {
		return err
	}
	for name, value := range defaults.Fields() {
		scalar, ok := value.Scalar()
		if !ok {
			return value.Errorf("a parameter needs a default, which is a string, a number or a boolean")
		}
		if name == "true" || name == "false" {
			return value.Errorf("YAML reads y, n, yes, no, on and off as booleans; choose another name")
		}
		if !parameterName.MatchString(name) {
			return value.Errorf(`a parameter's name is made of letters, digits, "_" and "-", and starts with a letter`)
		}
		s.values[name] = scalar
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		old, defined := s.values[name]
		if !defined {
			return defaults.Errorf("there is no parameter %.60q to set%s", name, s.suggest(name))
		}
		quoted := !old.Literal && isLiteral(old.Text)
		s.values[name] = manifest.Scalar{Text: given[name], Literal: !quoted && isLiteral(given[name])}
	}
	return nil
}

func (s *substitution) override(own manifest.Value) error {
	if err := own.Fill(new(map[string]manifest.Value)); err != nil {
		return err
	}
	for name, value := range own.Fields() {
		if _, defined := s.values[name]; !defined {
			return value.Errorf("it is not in spec.parameters%s", s.suggest(name))
		}
		scalar, ok := value.Scalar()
		if !ok {
			return value.Errorf("a parameter is a string, a number or a boolean")
		}
		s.values[name] = scalar
	}
	return nil
}

func (s *substitution) suggest(name string) string {
	return manifest.Suggest(name, slices.Sorted(maps.Keys(s.values)))
}

// expand gives a parameter's own type to a text that is one reference and nothing else.
func (s *substitution) expand(text string) (result manifest.Scalar, err error) {
	result.Text = reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == escape || err != nil {
			return "$("
		}
		name := referredTo(match)
		value, defined := s.values[name]
		if s.added += len(value.Text); !defined {
			err = fmt.Errorf("%.60q is not in spec.parameters%s", name, cmp.Or(s.suggest(name), fmt.Sprintf("; for the text itself, write $$(%.60s)", name)))
		} else if s.added > manifest.MaxObjectBytes {
			err = fmt.Errorf("parameters expand the file by more than the limit of %d MiB", manifest.MaxObjectBytes>>20)
		}
		s.used[name], result.Literal = true, value.Literal && match == text
		return value.Text
	})
	return result, err
}
