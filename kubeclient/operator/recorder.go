package operator

import (
	"cmp"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/record"
	"k8s.io/client-go/tools/reference"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/similar"
)

// Recorder returns an event recorder that has stored each Event, stamped with simulated
// time, when it returns. Repeats and similar Events merge as client-go merges them, but none is
// dropped as spam. One that cannot be stored is reported in [kubetick.Cluster.Warnings].
func Recorder(c *kubetick.Cluster, scheme *runtime.Scheme, component string) record.EventRecorder {
	return &recorder{&direct{cluster: c}, orBuiltIn(scheme), component}
}

type recorder struct {
	client    *direct
	scheme    *runtime.Scheme
	component string
}

func (r *recorder) Event(obj runtime.Object, eventType, reason, message string) {
	r.AnnotatedEventf(obj, nil, eventType, reason, "%s", message)
}

func (r *recorder) Eventf(obj runtime.Object, eventType, reason, format string, args ...any) {
	r.AnnotatedEventf(obj, nil, eventType, reason, format, args...)
}

func (r *recorder) AnnotatedEventf(obj runtime.Object, annotations map[string]string, eventType, reason, format string, args ...any) {
	if err := r.record(obj, &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Annotations: maps.Clone(annotations)},
		Type:       eventType, Reason: reason, Message: fmt.Sprintf(format, args...), Count: 1,
		Source: corev1.EventSource{Component: r.component}, ReportingController: r.component,
	}); err != nil {
		warner{r.client.cluster}.warn(fmt.Sprintf("%s could not record the event %s: %v", r.component, reason, err))
	}
}

func (r *recorder) record(obj runtime.Object, event *corev1.Event) error {
	if event.Type != corev1.EventTypeNormal && event.Type != corev1.EventTypeWarning {
		return fmt.Errorf("its type is %q, and must be Normal or Warning", event.Type)
	}
	if isNil(obj) {
		return reference.ErrNilObject
	}
	about, err := reference.GetReference(r.scheme, obj)
	if err != nil {
		return err
	}
	event.InvolvedObject, event.Namespace = *about, cmp.Or(about.Namespace, metav1.NamespaceDefault)
	return r.client.write(func(s *api.Server, o api.Options) (err error) {
		if combines(s.Store(), event, s.Stamp().Time) {
			event.Message, event.ReportingController, event.Annotations = similar.Prefix+event.Message, "", nil
		}
		if earlier := eventsUnder(s.Store(), repeatKey(event)); len(earlier) > 0 {
			repeat := earlier[0].Object.(*corev1.Event).DeepCopy()
			repeat.Count, repeat.LastTimestamp, repeat.Message = repeat.Count+1, s.Stamp(), event.Message
			_, err = s.Update(earlier[0].ID, repeat, o)
			return err
		}
		// Named for the version that it is about to get, an object's Events list in order.
		event.Name, event.FirstTimestamp, event.LastTimestamp = fmt.Sprintf("%s.%016x", about.Name, s.Store().Version()+1), s.Stamp(), s.Stamp()
		_, err = s.Create(event, o)
		return err
	})
}
