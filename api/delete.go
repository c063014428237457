package api

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// Delete removes an object or, if a grace period or a finalizer holds it, marks
// it as being deleted. It returns the object's last state and whether it is gone.
//
// With no propagation policy, a Job's and a ReplicationController's pods are
// orphaned and other dependents are deleted in the background.
func (s *Server) Delete(id store.ID, how metav1.DeleteOptions, o Options) (last store.Entry, gone bool, err error) {
	current, kind, err := s.current(id)
	if err != nil {
		return current, false, err
	}
	if err := checkDeletion(kind, current, how, o.BuiltIn); err != nil {
		return store.Entry{}, false, err
	}
	o.DryRun = o.DryRun || len(how.DryRun) > 0
	old := current.Object
	if err := s.judge(kind, nil, old, &o); err != nil {
		return store.Entry{}, false, err
	}
	finalizers, grace := finalizersFor(kind, old, how), gracePeriod(old, how)
	if grace == 0 && len(finalizers) == 0 && kind != Namespaces {
		if !o.DryRun {
			change, _ := s.store.Delete(id)
			s.committed(kind, change, &o)
			if !o.BuiltIn {
				current.Object = change.Parting()
			}
		}
		return current, true, nil
	}
	obj := store.ShallowCopy(old)
	obj.SetFinalizers(finalizers)
	s.markDeleted(obj, grace)
	if kind.same(obj, old) {
		return current, false, nil
	}
	last, err = s.replace(kind, current, obj, &o)
	return last, released(obj), err
}

func checkDeletion(kind *Kind, current store.Entry, how metav1.DeleteOptions, builtIn bool) error {
	if !builtIn {
		if errs := metavalidation.ValidateDeleteOptions(&how); len(errs) > 0 {
			return apierrors.NewInvalid(schema.GroupKind{Group: metav1.GroupName, Kind: "DeleteOptions"}, "", errs)
		}
	}
	if kind == Namespaces && slices.Contains([]string{metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic}, current.Name) {
		return forbidden(kind, current.Object, errors.New("this namespace may not be deleted"))
	}
	if kind == PriorityClasses && strings.HasPrefix(current.Name, "system-") {
		return forbidden(kind, current.Object, errors.New("this is a system priority class and cannot be deleted"))
	}
	var failed string
	switch wanted, version := how.Preconditions, current.Object.GetResourceVersion(); {
	case wanted == nil:
		return nil
	case wanted.UID != nil && *wanted.UID != current.UID:
		failed = fmt.Sprintf("the UID in the precondition (%s) does not match the UID in record (%s). The object might have been deleted and then recreated", *wanted.UID, current.UID)
	case wanted.ResourceVersion != nil && *wanted.ResourceVersion != version:
		failed = fmt.Sprintf("the ResourceVersion in the precondition (%s) does not match the ResourceVersion in record (%s). The object might have been modified", *wanted.ResourceVersion, version)
	default:
		return nil
	}
	return apierrors.NewConflict(schema.GroupResource{Group: kind.Group, Resource: kind.Kind}, current.Name, errors.New(failed))
}

// finalizersFor returns the object's finalizers with those that carry the propagation policy to the garbage collector.
func finalizersFor(kind *Kind, obj store.Object, how metav1.DeleteOptions) []string {
	finalizers, first := obj.GetFinalizers(), obj.GetDeletionTimestamp() == nil
	if kind == CustomResourceDefinitions && first {
		finalizers = including(finalizers, apiextensionsv1.CustomResourceCleanupFinalizer)
	}
	policy := ptr.Deref(how.PropagationPolicy, "")
	switch orphan := how.OrphanDependents; { //nolint:staticcheck // Old clients still send it.
	case orphan != nil && *orphan:
		policy = metav1.DeletePropagationOrphan
	case orphan != nil:
		policy = metav1.DeletePropagationBackground
	case policy != "":
	case first && (kind == Jobs || kind == ReplicationControllers) && !slices.Contains(finalizers, metav1.FinalizerDeleteDependents):
		policy = metav1.DeletePropagationOrphan
	default:
		return finalizers
	}
	finalizers = present(finalizers, metav1.FinalizerOrphanDependents, policy == metav1.DeletePropagationOrphan)
	return present(finalizers, metav1.FinalizerDeleteDependents, policy == metav1.DeletePropagationForeground)
}

func present(finalizers []string, name string, wanted bool) []string {
	if wanted {
		return including(finalizers, name)
	}
	return owned.WithoutFinalizer(finalizers, name)
}

// gracePeriod is 0 for all but a pod that is on a node and has not finished. A second deletion can only shorten it.
func gracePeriod(obj store.Object, how metav1.DeleteOptions) int64 {
	pod, ok := obj.(*corev1.Pod)
	if !ok || pod.Spec.NodeName == "" || pods.Finished(pod) && pod.DeletionTimestamp == nil {
		return 0
	}
	grace := ptr.Deref(how.GracePeriodSeconds, ptr.Deref(pod.DeletionGracePeriodSeconds, *pod.Spec.TerminationGracePeriodSeconds))
	if grace < 0 {
		grace = 1
	}
	return min(grace, ptr.Deref(pod.DeletionGracePeriodSeconds, grace))
}

// markDeleted sets the deletion time, which is when the grace period ends.
func (s *Server) markDeleted(obj store.Object, grace int64) {
	began := s.Stamp().Time
	_, isDefinition := obj.(*apiextensionsv1.CustomResourceDefinition)
	if deadline := obj.GetDeletionTimestamp(); deadline != nil {
		began = deadline.Add(-pods.Seconds(ptr.Deref(obj.GetDeletionGracePeriodSeconds(), 0)))
	} else if generation := obj.GetGeneration(); generation > 0 && !isDefinition {
		obj.SetGeneration(generation + 1)
	}
	obj.SetDeletionTimestamp(&metav1.Time{Time: began.Add(pods.Seconds(grace))})
	switch o := obj.(type) {
	case *corev1.Namespace:
		o.Status.Phase = corev1.NamespaceTerminating
	case *apiextensionsv1.CustomResourceDefinition:
		s.setDefinitionCondition(o, apiextensionsv1.Terminating, "InstanceDeletionInProgress", "CustomResource deletion is in progress")
	default:
		obj.SetDeletionGracePeriodSeconds(&grace)
	}
}
