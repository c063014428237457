package api

import (
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/state/stable"
	"github.com/kubetick/kubetick/store"
)

// maxNamePrefix leaves room for five generated characters in a DNS label.
const maxNamePrefix = 58

// Create adds an object. One that needs a namespace and names none goes in "default".
func (s *Server) Create(obj store.Object, o Options) (store.Entry, error) {
	version, obj, err := s.native(obj)
	if err != nil {
		return store.Entry{}, err
	}
	if obj, err = s.mutate(version, obj, nil, &o); err != nil {
		return store.Entry{}, err
	}
	if err := version.normalize(obj, &o); err != nil {
		return store.Entry{}, err
	}
	kind, obj := version.Stored(), version.storable(obj, nil)
	if obj.GetResourceVersion() != "" {
		return store.Entry{}, apierrors.NewBadRequest("resourceVersion should not be set on objects to be created")
	}
	if err := checkSize(obj, nil, &o); err != nil {
		return store.Entry{}, err
	}
	generated := s.identify(kind, obj)
	if pod, ok := obj.(*corev1.Pod); ok {
		err = s.admitPod(pod, generated, &o)
	} else {
		err = s.admitNew(version, obj, &o)
	}
	if err != nil {
		return store.Entry{}, err
	}
	if err := s.judge(kind, obj, nil, &o); err != nil {
		return store.Entry{}, err
	}
	if !generated {
		if err := s.checkNameFree(kind, obj); err != nil {
			return store.Entry{}, err
		}
	}
	if err := s.checkCount(kind, obj, o.Wanted); err != nil {
		return store.Entry{}, err
	}
	if err := s.chargeQuotas(kind, obj, nil, &o); err != nil {
		return store.Entry{}, err
	}
	if o.DryRun {
		ref := &store.Ref{Collection: kind.Collection, Namespace: obj.GetNamespace(), Name: obj.GetName(), UID: obj.GetUID()}
		return store.Entry{Ref: ref, Object: obj}, nil
	}
	change, err := s.store.Create(kind.Collection, obj, ownBytes(obj, &o))
	if err != nil {
		return store.Entry{}, err
	}
	s.committed(kind, change, &o)
	return change.Entry, nil
}

// identify sets the metadata that the server decides, and reports whether it made up the name.
func (s *Server) identify(kind *Kind, obj store.Object) (generated bool) {
	switch {
	case !kind.Namespaced:
		obj.SetNamespace("")
	case obj.GetNamespace() == "":
		obj.SetNamespace(metav1.NamespaceDefault)
	}
	obj.SetUID(s.store.NextUID())
	obj.SetCreationTimestamp(s.Stamp())
	obj.SetDeletionTimestamp(nil)
	obj.SetDeletionGracePeriodSeconds(nil)
	obj.SetSelfLink("")
	if kind.hasGeneration {
		obj.SetGeneration(1)
	}
	prefix := obj.GetGenerateName()
	if obj.GetName() != "" || prefix == "" {
		return false
	}
	for attempt, taken := uint64(0), true; taken; attempt++ {
		obj.SetName(s.generateName(prefix, attempt))
		_, taken = s.store.Find(kind.Collection, obj.GetNamespace(), obj.GetName())
	}
	return true
}

func (s *Server) generateName(prefix string, attempt uint64) string {
	return stable.Name(prefix[:min(len(prefix), maxNamePrefix)], s.store.Random(attempt))
}

// admitNew takes a new object through defaults, admission and validation.
func (s *Server) admitNew(version *Kind, obj store.Object, o *Options) error {
	kind := version.Stored()
	if err := s.checkHome(kind, obj); err != nil {
		return err
	}
	if kind != Nodes { // A kubelet registers its node with its capacity.
		version.rules().copyStatus(obj, nil)
	}
	if err := s.prepare(kind, obj, nil); err != nil {
		return err
	}
	return s.validate(version, obj, nil, o)
}

// checkHome refuses an object whose namespace or definition is missing or going.
func (s *Server) checkHome(kind *Kind, obj store.Object) error {
	if kind.custom != nil && kind.custom.definition.DeletionTimestamp != nil {
		return forbidden(kind, obj, errors.New("create not allowed while custom resource definition is terminating"))
	}
	if !kind.Namespaced {
		return nil
	}
	namespace, err := s.Get(Namespaces, "", obj.GetNamespace())
	if err != nil || namespace.Object.GetDeletionTimestamp() == nil {
		return err
	}
	refusal := forbidden(kind, obj, fmt.Errorf("unable to create new content in namespace %s because it is being terminated", namespace.Name))
	refusal.ErrStatus.Details.Causes = slices.Concat(refusal.ErrStatus.Details.Causes, []metav1.StatusCause{{
		Type: corev1.NamespaceTerminatingCause, Field: "metadata.namespace", Message: "namespace " + namespace.Name + " is being terminated",
	}})
	return refusal
}

func (s *Server) checkNameFree(kind *Kind, obj store.Object) error {
	existing, taken := s.store.Find(kind.Collection, obj.GetNamespace(), obj.GetName())
	if !taken {
		return nil
	}
	err := apierrors.NewAlreadyExists(kind.GroupResource(), obj.GetName())
	if existing.Object.GetDeletionTimestamp() != nil {
		err.ErrStatus.Message = "object is being deleted: " + err.ErrStatus.Message
	}
	return err
}

func forbidden(kind *Kind, obj store.Object, reason error) *apierrors.StatusError {
	return apierrors.NewForbidden(kind.GroupResource(), obj.GetName(), reason)
}
