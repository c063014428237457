package selector

import (
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/selection"
)

// A Field is one condition on one field, such as spec.nodeName=node-1.
type Field struct {
	Path  string
	Value string
	Not   bool
}

// Fields matches objects that meet all its conditions. The zero value matches everything.
type Fields []Field

// ParseFields reads kubectl's syntax, such as "status.phase=Running,metadata.name!=web".
func ParseFields(text string) (Fields, error) {
	parsed, err := fields.ParseSelector(text)
	if err != nil {
		return nil, err
	}
	var f Fields
	for _, r := range parsed.Requirements() {
		f = append(f, Field{r.Field, r.Value, r.Operator == selection.NotEquals})
	}
	return f, nil
}

// Matches reports whether an object, whose fields read returns, meets every condition.
func (f Fields) Matches(read func(path string) string) bool {
	for _, field := range f {
		if (read(field.Path) == field.Value) == field.Not {
			return false
		}
	}
	return true
}

// Exactly returns the value that the selector demands of a field, if it demands one.
func (f Fields) Exactly(path string) (string, bool) {
	for _, field := range f {
		if field.Path == path && !field.Not {
			return field.Value, true
		}
	}
	return "", false
}
