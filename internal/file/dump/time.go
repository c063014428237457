package dump

import (
	"reflect"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// lastTime leaves a clock decades to run.
var lastTime = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

type latest struct{ time.Time }

// latestIn returns the last moment that an object says has passed. A custom
// resource's own fields may hold deadlines, so only its metadata counts.
func latestIn(obj store.Object) time.Time {
	l := latest{obj.GetCreationTimestamp().Time}
	for _, entry := range obj.GetManagedFields() {
		l.search(reflect.ValueOf(entry.Time))
	}
	if end, grace := obj.GetDeletionTimestamp(), obj.GetDeletionGracePeriodSeconds(); end != nil && grace != nil && *grace >= 0 {
		l.see(end.Add(-pods.Seconds(*grace)))
	}
	switch o := obj.(type) {
	case *unstructured.Unstructured:
	case *corev1.Event:
		l.search(reflect.ValueOf([]any{&o.LastTimestamp, &o.EventTime, o.Series}))
	case *eventsv1.Event:
		l.search(reflect.ValueOf([]any{&o.DeprecatedLastTimestamp, &o.EventTime, o.Series}))
	case *coordinationv1.Lease:
		l.search(reflect.ValueOf(o.Spec.RenewTime))
	case *corev1.Node:
		l.search(reflect.ValueOf([]any{o.Spec.Taints, o.Status.Conditions}))
	default:
		l.search(reflect.ValueOf(obj).Elem().FieldByName("Status"))
	}
	return l.Time
}

func (l *latest) see(t time.Time) {
	if t.After(l.Time) {
		l.Time = t
	}
}

// search sees every time in an addressable value.
func (l *latest) search(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		l.search(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			l.search(v.Index(i))
		}
	case reflect.Struct:
		if t := v.Type(); t == reflect.TypeFor[metav1.Time]() || t == reflect.TypeFor[metav1.MicroTime]() {
			l.see(*v.Field(0).Addr().Interface().(*time.Time))
			return
		}
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() {
				l.search(field)
			}
		}
	default:
	}
}
