package columns

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Custom returns the table of unstructured objects under a CustomResourceDefinition's printer
// columns, or under Age if it has none. A cell is the first value that its column's path finds, or
// nil if there is none of the column's type.
//
// A path is JSONPath made of .name, ['name'], .*, [*], [index], [from:to] and filters such as
// [?(@.type=="Ready")]. Recursive descent and unions are errors.
func Custom(columns []apiextensionsv1.CustomResourceColumnDefinition, objects []runtime.Object, now time.Time) (*metav1.Table, error) {
	if len(columns) == 0 {
		columns = []apiextensionsv1.CustomResourceColumnDefinition{{Name: "Age", Type: "date", Description: age.Description, JSONPath: ".metadata.creationTimestamp"}}
	}
	for _, object := range objects {
		if _, ok := object.(runtime.Unstructured); !ok {
			return nil, fmt.Errorf("printer columns need unstructured objects, not %T", object)
		}
	}
	l := layout{columns: []column{name}}
	paths := make([]jsonPath, len(columns))
	for i, c := range columns {
		var err error
		if paths[i], err = parseJSONPath(c.JSONPath); err != nil {
			return nil, fmt.Errorf("printer column %q: %w", c.Name, err)
		}
		l.columns = append(l.columns, column{TableColumnDefinition: metav1.TableColumnDefinition{
			Name: c.Name, Type: c.Type, Format: c.Format, Priority: c.Priority,
			Description: cmp.Or(c.Description, "The value at "+c.JSONPath),
		}})
	}
	l.cells = func(object runtime.Object, now time.Time) cells {
		row := make(cells, len(columns))
		for i, path := range paths {
			if value, ok := path.first(object.(runtime.Unstructured).UnstructuredContent()); ok {
				row[i] = customCell(columns[i].Type, value, now)
			}
		}
		return row
	}
	return l.table(objects, now), nil
}

func customCell(columnType string, value any, now time.Time) any {
	if columnType == "string" {
		return customText(value)
	}
	switch v := value.(type) {
	case int64:
		return map[string]any{"integer": v, "number": float64(v)}[columnType]
	case float64:
		return map[string]any{"integer": int64(v), "number": v}[columnType]
	case bool:
		if columnType == "boolean" {
			return v
		}
	case string:
		if columnType == "date" {
			var then metav1.Time
			if then.UnmarshalQueryParameter(v) != nil {
				return "<invalid>"
			}
			return since(then.Time, now)
		}
	}
	return nil
}

func customText(value any) string {
	switch value.(type) {
	case nil:
		return "<no value>"
	case map[string]any, []any:
		if encoded, err := json.Marshal(value); err == nil {
			return string(encoded)
		}
	}
	return fmt.Sprint(value)
}
