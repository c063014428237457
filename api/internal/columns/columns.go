// Package columns makes the tables that a Kubernetes 1.34 API server returns for kubectl get.
//
// Columns, their types and their cells are the real server's; the descriptions are not. A kind
// with no columns of its own gets Name and Created At. No function changes its input, so objects
// may be shared between goroutines.
//
// Alpha and beta kinds have no columns here, nor do APIService, ComponentStatus and the
// HorizontalPodAutoscaler of autoscaling/v1, which a caller converts to v2.
package columns

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/kubetick/kubetick/internal/object/pods"
)

// What a cell shows in place of a value.
const (
	none    = "<none>"
	unset   = "<unset>"
	unknown = "<unknown>"
)

// A Layout is the columns of the kind whose objects are of type T. The zero value has those that every kind can fill.
type Layout[T runtime.Object] struct{ layout }

// Table returns the table of objects, in their order. Each row holds its object, not a copy.
// If an object is of another type, the table has the columns that every kind can fill.
func (l Layout[T]) Table(objects []runtime.Object, now time.Time) *metav1.Table {
	if l.columns == nil || slices.ContainsFunc(objects, func(o runtime.Object) bool { _, ok := o.(T); return !ok }) {
		l.layout = layout{columns: []column{name, createdAt}}
	}
	return l.table(objects, now)
}

type layout struct {
	columns []column
	cells   func(runtime.Object, time.Time) cells // For the columns that do not fill themselves.
}

// cells hold strings, int64s, float64s, booleans and nils, as a row does after a trip through JSON.
type cells = []any

func layoutOf[T runtime.Object](row func(T, time.Time) cells, columns ...column) Layout[T] {
	return Layout[T]{layout{columns, func(o runtime.Object, now time.Time) cells { return row(o.(T), now) }}}
}

func (l layout) table(objects []runtime.Object, now time.Time) *metav1.Table {
	t := &metav1.Table{
		TypeMeta: metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: "Table"},
		Rows:     make([]metav1.TableRow, len(objects)),
	}
	for _, c := range l.columns {
		t.ColumnDefinitions = append(t.ColumnDefinitions, c.TableColumnDefinition)
	}
	for i, object := range objects {
		var own cells
		if l.cells != nil {
			own = l.cells(object, now)
		}
		row := make(cells, len(l.columns))
		for j, c := range l.columns {
			if c.fill != nil {
				row[j] = c.fill(metadataOf(object), now)
			} else {
				row[j], own = own[0], own[1:]
			}
		}
		if len(own) > 0 {
			panic(fmt.Sprintf("a %T has more cells than columns", object))
		}
		t.Rows[i] = metav1.TableRow{Cells: row, Conditions: rowConditions(object), Object: runtime.RawExtension{Object: object}}
	}
	return t
}

func metadataOf(object runtime.Object) metav1.Object {
	if metadata, ok := object.(metav1.Object); ok {
		return metadata
	}
	return &metav1.ObjectMeta{}
}

type column struct {
	metav1.TableColumnDefinition
	fill func(metav1.Object, time.Time) any // Set where the metadata alone gives the cell.
}

// The columns that many kinds share.
var (
	name = column{
		metav1.TableColumnDefinition{Name: "Name", Type: "string", Format: "name", Description: "The object's name."},
		func(o metav1.Object, _ time.Time) any { return o.GetName() },
	}
	age = column{
		metav1.TableColumnDefinition{Name: "Age", Type: "string", Description: "Time since the object was created."},
		func(o metav1.Object, now time.Time) any { return since(o.GetCreationTimestamp().Time, now) },
	}
	createdAt = column{
		metav1.TableColumnDefinition{Name: "Created At", Type: "date", Description: "When the object was created."},
		func(o metav1.Object, _ time.Time) any { return o.GetCreationTimestamp().UTC().Format(time.RFC3339) },
	}
)

func text(name, description string) column {
	return column{TableColumnDefinition: metav1.TableColumnDefinition{Name: name, Type: "string", Description: description}}
}

func integer(name, description string) column { return text(name, description).typed("integer") }
func boolean(name, description string) column { return text(name, description).typed("boolean") }

func (c column) typed(openAPIType string) column {
	c.Type = openAPIType
	return c
}

func (c column) formatted(format string) column {
	c.Format = format
	return c
}

// wide hides the column unless the output is wide.
func (c column) wide() column {
	c.Priority = 1
	return c
}

func since(then, now time.Time) string {
	if then.IsZero() {
		return unknown
	}
	return duration.HumanDuration(now.Sub(then))
}

func valueOr[T any](pointer *T, absent T) T {
	if pointer == nil {
		return absent
	}
	return *pointer
}

func count[T any](items []T) int64 { return int64(len(items)) }

func each[T any](items []T, show func(T) string) []string {
	shown := make([]string, len(items))
	for i, item := range items {
		shown[i] = show(item)
	}
	return shown
}

func commas(items []string) string { return strings.Join(items, ",") }

// distinct returns the items that are not empty, sorted and once each. It reorders its argument.
func distinct(items []string) []string {
	slices.Sort(items)
	return slices.DeleteFunc(slices.Compact(items), func(item string) bool { return item == "" })
}

// amount takes a copy, because String writes a cache into its receiver.
func amount(q resource.Quantity) string { return q.String() }

func amountIfKnown(q *resource.Quantity) string {
	if q == nil {
		return unknown
	}
	return amount(*q)
}

// selectorText works on a copy, because formatting a selector may sort its values in place.
func selectorText(s *metav1.LabelSelector) string { return metav1.FormatLabelSelector(s.DeepCopy()) }

func labelsText(set map[string]string) string { return cmp.Or(labels.Set(set).String(), none) }

func rowConditions(object runtime.Object) []metav1.TableRowCondition {
	pod, ok := object.(*corev1.Pod)
	if !ok || !pods.Finished(pod) {
		return nil
	}
	message := "The pod has completed successfully."
	if pod.Status.Phase == corev1.PodFailed {
		message = "The pod failed."
	}
	return []metav1.TableRowCondition{{Type: metav1.RowCompleted, Status: metav1.ConditionTrue, Reason: string(pod.Status.Phase), Message: message}}
}
