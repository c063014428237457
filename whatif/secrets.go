package whatif

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/object/secret"
)

// secrets holds the names of the parameters whose values nothing may show.
type secrets map[string]bool

// secretsOf finds the parameters that a file may put into a Secret's value. It goes by
// the file before they are filled in, so that all runs of a sweep hide the same ones.
func secretsOf(spec manifest.Value) secrets {
	s := secrets{}
	for value := range spec.All() {
		if mayNameSecret(textOf(value.Field("kind"))) {
			s.addObject(value)
		}
		if kind, _, _ := strings.Cut(textOf(value.Field("target")), "/"); mayNameSecret(kind) {
			s.addPatch(value.Field("patch"))
		}
	}
	return s
}

func textOf(value manifest.Value) string {
	scalar, _ := value.Scalar()
	return scalar.Text
}

func mayNameSecret(kind string) bool {
	name, _, _ := strings.Cut(strings.ToLower(kind), ".")
	return name == "secret" || name == "secrets" || name == "secretlist" || reference.MatchString(kind)
}

// mayHoldValues takes a field that it does not know for a misspelt data or stringData.
func mayHoldValues(field string) bool {
	return !slices.Contains([]string{"apiVersion", "kind", "metadata", "type", "immutable", "spec"}, field)
}

func (s secrets) addObject(object manifest.Value) {
	for key, field := range object.Fields() {
		if mayHoldValues(key) {
			s.add(field)
		}
	}
}

func (s secrets) addPatch(patch manifest.Value) {
	s.addObject(patch)
	for operation := range patch.Items() {
		if field, _, _ := strings.Cut(strings.TrimPrefix(textOf(operation.Field("path")), "/"), "/"); mayHoldValues(field) {
			s.add(operation.Field("value"))
		}
	}
}

func (s secrets) add(within manifest.Value) {
	for value := range within.All() {
		for _, match := range reference.FindAllString(textOf(value), -1) {
			if match != escape {
				s[referredTo(match)] = true
			}
		}
	}
}

// redact hides values. One of several that a sweep tries is known by its position among them.
func (s secrets) redact(values Parameters, swept map[string][]string) Parameters {
	values = maps.Clone(values)
	for name, value := range values {
		if s[name] && len(swept[name]) > 1 {
			values[name] = secret.Numbered(1 + slices.Index(swept[name], value))
		} else if s[name] {
			values[name] = secret.Redacted
		}
	}
	return values
}

// Redacted returns values as a report may show them: with "<redacted>"
// for each that the scenario's file puts into a Secret's value.
func (s *Scenario) Redacted(values Parameters) Parameters { return s.secrets.redact(values, nil) }

// A fileError tells a sweep what to hide where there is no scenario to ask.
type fileError struct {
	error
	secrets secrets
}

func (e fileError) Unwrap() error { return e.error }

// refuse also hides what is given for a name that the file lacks, since that may be a secret one, misspelt.
func (f *File) refuse(err error, values Parameters) error {
	hidden, defaults := maps.Clone(f.secrets), f.document.Value().Field("spec").Field("parameters")
	for name := range values {
		if len(f.secrets) > 0 && !defaults.Field(name).IsSet() {
			hidden[name] = true
		}
	}
	return fileError{err, hidden}
}

// withValues says for which values a scenario, which may be nil, could not be built.
func (s Sweep) withValues(err error, scenario *Scenario, values Parameters) error {
	var refusal fileError
	if !errors.As(err, &refusal) && scenario != nil {
		refusal.secrets = scenario.secrets
	}
	return fmt.Errorf("%w (with %s)", err, refusal.secrets.redact(values, s.Values))
}
