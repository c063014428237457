package api

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// Update replaces an object, or the subresource that the options name. If the
// new version carries a resource version it must be the current one; a custom
// resource must carry one. A write that changes nothing returns the object as it was.
func (s *Server) Update(id store.ID, obj store.Object, o Options) (store.Entry, error) {
	current, kind, err := s.current(id)
	if err != nil {
		return store.Entry{}, err
	}
	version, obj, err := s.native(obj)
	if err != nil {
		return store.Entry{}, err
	}
	if version.Stored() != kind {
		return store.Entry{}, apierrors.NewBadRequest(fmt.Sprintf("a %s cannot replace %s %q", version.Kind, kind.Kind, current.Name))
	}
	return s.update(version, current, obj, &o)
}

// current returns the object that a write is about to change.
func (s *Server) current(id store.ID) (store.Entry, *Kind, error) {
	current, ok := s.store.Get(id)
	if !ok {
		return current, nil, apierrors.NewNotFound(schema.GroupResource{Resource: "objects"}, fmt.Sprint(id))
	}
	return current, s.KindIn(current.Collection), nil
}

func (s *Server) update(version *Kind, current store.Entry, obj store.Object, o *Options) (store.Entry, error) {
	old, rules := current.Object, version.rules()
	if err := version.checkTarget(current, obj, o.Subresource); err != nil {
		return store.Entry{}, err
	}
	obj, err := s.mutate(version, obj, old, o)
	if err != nil {
		return store.Entry{}, err
	}
	if err := version.normalize(obj, o); err != nil {
		return store.Entry{}, err
	}
	obj = version.storable(obj, old)
	keepSystemFields(obj, old)
	switch {
	case o.Subresource == "status":
		rules.keepOnlyStatus(obj, old)
		keepUnderStatus(obj, old)
	case writesPodSpec(o.Subresource):
		err = s.preparePodSpec(obj.(*corev1.Pod), old.(*corev1.Pod), o.Subresource)
	default:
		err = s.prepareChange(rules, obj, old, o)
	}
	if err != nil {
		return store.Entry{}, err
	}
	if err := s.trackOwnership(version, current, obj, o); err != nil {
		return store.Entry{}, err
	}
	if rules.same(obj, old) {
		if !o.BuiltIn { // Kubernetes asks its webhooks before it finds that nothing has changed.
			err = s.judge(version.Stored(), obj, old, o)
		}
		return current, err
	}
	if err := checkSize(obj, old, o); err != nil {
		return store.Entry{}, err
	}
	if err := s.validate(version, obj, old, o); err != nil {
		return store.Entry{}, err
	}
	if err := s.judge(version.Stored(), obj, old, o); err != nil {
		return store.Entry{}, err
	}
	if o.Subresource == "" || o.Subresource == resize {
		if err := s.chargeQuotas(version.Stored(), obj, old, o); err != nil {
			return store.Entry{}, err
		}
	}
	return s.replace(version.Stored(), current, obj, o)
}

// checkTarget refuses an update that was meant for another object or version, or for a subresource that the kind lacks.
func (k *Kind) checkTarget(current store.Entry, obj store.Object, subresource string) error {
	switch {
	case subresource == "status" && k.HasStatus, subresource == "scale" && k.HasScale, subresource == "finalize" && k == Namespaces:
	case writesPodSpec(subresource) && k == Pods:
	case subresource != "":
		return apierrors.NewNotFound(k.GroupResource(), current.Name)
	}
	if !k.Namespaced || obj.GetNamespace() == "" {
		obj.SetNamespace(current.Namespace)
	}
	if obj.GetName() != current.Name {
		return apierrors.NewBadRequest(fmt.Sprintf("the name of the object (%s) does not match the name on the URL (%s)", obj.GetName(), current.Name))
	}
	if obj.GetNamespace() != current.Namespace {
		return apierrors.NewBadRequest("the namespace of the provided object does not match the namespace sent on the request")
	}
	if uid := obj.GetUID(); uid != "" && uid != current.UID {
		return apierrors.NewConflict(k.GroupResource(), current.Name, fmt.Errorf("Precondition failed: UID in precondition: %s, UID in object meta: %s", uid, current.UID)) //nolint:staticcheck // Kubernetes' wording.
	}
	if k.custom != nil && obj.GetResourceVersion() == "" {
		return k.RequireVersion(obj)
	}
	return current.CheckVersion(obj.GetResourceVersion())
}

func keepSystemFields(obj, old store.Object) {
	obj.SetUID(old.GetUID())
	obj.SetResourceVersion(old.GetResourceVersion())
	obj.SetCreationTimestamp(old.GetCreationTimestamp())
	obj.SetGeneration(old.GetGeneration())
	obj.SetSelfLink("")
	if deleting := old.GetDeletionTimestamp(); deleting != nil {
		obj.SetDeletionTimestamp(deleting)
		obj.SetDeletionGracePeriodSeconds(old.GetDeletionGracePeriodSeconds())
	}
}

// keepUnderStatus resets what particular kinds do not let a status write change.
func keepUnderStatus(obj, old store.Object) {
	switch o := obj.(type) {
	case *corev1.Pod:
		was := old.(*corev1.Pod)
		o.OwnerReferences, o.DeletionTimestamp = was.OwnerReferences, was.DeletionTimestamp
		if o.Status.QOSClass == "" {
			o.Status.QOSClass = was.Status.QOSClass
		}
	case *appsv1.Deployment:
		o.Labels = old.GetLabels()
	}
}

// prepareChange applies defaults to a new version and moves its generation.
func (s *Server) prepareChange(rules *Kind, obj, old store.Object, o *Options) error {
	rules.copyStatus(obj, old)
	if namespace, ok := obj.(*corev1.Namespace); ok && o.Subresource != "finalize" {
		namespace.Spec = old.(*corev1.Namespace).Spec
	}
	if err := s.prepare(rules.Stored(), obj, old); err != nil {
		return err
	}
	// A Deployment's annotations count because they are copied to its ReplicaSet.
	if rules.hasGeneration && (!rules.sameBody(obj, old) || rules == Deployments && !equal.Labels(obj.GetAnnotations(), old.GetAnnotations())) {
		obj.SetGeneration(old.GetGeneration() + 1)
	}
	return nil
}

// replace stores the next version of an object, or removes the object if nothing holds it any longer.
func (s *Server) replace(kind *Kind, current store.Entry, obj store.Object, o *Options) (store.Entry, error) {
	next := store.Entry{Ref: current.Ref, Object: obj, Controller: current.Controller}
	if o.DryRun {
		return next, nil
	}
	if released(obj) {
		change, _ := s.store.Delete(current.ID)
		s.committed(kind, change, o)
		return next, nil
	}
	change, err := s.store.Update(current.ID, obj, ownBytes(obj, o))
	if err != nil {
		return store.Entry{}, err
	}
	s.committed(kind, change, o)
	return change.Entry, nil
}

// released reports whether a deleted object has no grace period or finalizer left.
func released(obj store.Object) bool {
	if obj.GetDeletionTimestamp() == nil || len(obj.GetFinalizers()) > 0 {
		return false
	}
	if namespace, ok := obj.(*corev1.Namespace); ok {
		return len(namespace.Spec.Finalizers) == 0
	}
	grace := obj.GetDeletionGracePeriodSeconds()
	return grace == nil || *grace == 0
}
