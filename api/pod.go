package api

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/state/shortcut"
	"github.com/kubetick/kubetick/store"
)

// A mold is the last pod that a controller had admitted, before and after. The
// next one that it makes from the same template takes the result, so a template's
// pods are checked once and share their slices.
type mold struct {
	policies uint64
	given    corev1.PodSpec
	// annotations are those that it was given. Admission changes no other metadata.
	annotations map[string]string
	admitted    *corev1.Pod
}

func (m *mold) fits(pod *corev1.Pod) bool {
	meta := &m.admitted.ObjectMeta
	return equal.Shallow(&m.given, &pod.Spec) && meta.Namespace == pod.Namespace && meta.GenerateName == pod.GenerateName &&
		equal.Labels(meta.Labels, pod.Labels) && equal.Labels(m.annotations, pod.Annotations) &&
		slices.Equal(meta.Finalizers, pod.Finalizers) && equal.Deep(&meta.OwnerReferences, &pod.OwnerReferences)
}

func (s *Server) admitPod(pod *corev1.Pod, generatedName bool, o *Options) error {
	var owner store.ID
	if generatedName && shortcut.PodMolds.On() && o.BuiltIn && o.Subject != nil && !o.DryRun {
		owner = o.Subject.ID
	}
	if m := s.molds.At(owner); m != nil && m.policies == s.policies && m.fits(pod) {
		pod.Annotations, pod.Spec, pod.Status = m.admitted.Annotations, m.admitted.Spec, m.admitted.Status
	} else {
		given, annotations := pod.Spec, pod.Annotations
		if err := s.admitNew(Pods, pod, o); err != nil {
			return err
		}
		if owner != 0 {
			s.molds.Set(owner, &mold{s.policies, given, annotations, pod})
		}
	}
	if len(pod.Spec.SchedulingGates) > 0 {
		pod.Status.Conditions = []corev1.PodCondition{{
			Type: corev1.PodScheduled, Status: corev1.ConditionFalse, LastTransitionTime: s.Stamp(),
			Reason: corev1.PodReasonSchedulingGated, Message: "Scheduling is blocked due to non-empty scheduling gates",
		}}
	}
	return nil
}

// followAdmission drops the molds that a write has made wrong or useless.
func (s *Server) followAdmission(kind *Kind, change *store.Change) {
	switch kind {
	case Namespaces, ServiceAccounts, LimitRanges, PriorityClasses, RuntimeClasses:
		s.policies++
	}
	if change.Deleted() {
		s.molds.Delete(change.ID)
	}
}

// Bind assigns a pod to a node, as the binding subresource does.
func (s *Server) Bind(id store.ID, node string, o Options) (store.Entry, error) {
	current, old, err := s.currentPod(id)
	if err != nil {
		return store.Entry{}, err
	}
	var refusal error
	switch {
	case node == "":
		return store.Entry{}, apierrors.NewBadRequest("target.name: Required value")
	case old.DeletionTimestamp != nil:
		refusal = fmt.Errorf("pod %s is being deleted, cannot be assigned to a host", old.Name)
	case old.Spec.NodeName != "":
		refusal = fmt.Errorf("pod %s is already assigned to node %q", old.Name, old.Spec.NodeName)
	case len(old.Spec.SchedulingGates) > 0:
		refusal = fmt.Errorf("pod %s has non-empty .spec.schedulingGates", old.Name)
	}
	if refusal != nil {
		resource := Pods.GroupResource()
		resource.Resource += "/binding"
		return store.Entry{}, apierrors.NewConflict(resource, old.Name, refusal)
	}
	pod := *old
	pod.Spec.NodeName = node
	pod.Status.Conditions = pods.WithCondition(old.Status.Conditions, corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionTrue}, s.Stamp())
	o.Subresource = "binding"
	return s.replace(Pods, current, &pod, &o)
}

func (s *Server) currentPod(id store.ID) (store.Entry, *corev1.Pod, error) {
	current, _, err := s.current(id)
	pod, ok := current.Object.(*corev1.Pod)
	if err == nil && !ok {
		err = apierrors.NewBadRequest(fmt.Sprintf("%s %q is not a pod", current.Collection, current.Name))
	}
	return current, pod, err
}
