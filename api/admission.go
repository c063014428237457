package api

import (
	"errors"
	"fmt"
	"net/http"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/store"
)

// An Admission stands in for the webhooks of one version of a kind. It sees every
// write to the object itself, by anybody, but none to a subresource. Its functions
// get copies, may read the server but not write to it, and may each be nil.
type Admission struct {
	Name string
	Kind *Kind
	// Mutate returns the object as it is to be validated and stored. Old is nil for a creation.
	Mutate func(obj, old store.Object, o Options) (store.Object, error)
	// Validate may refuse a write that has passed every other check. Obj is nil for a deletion.
	Validate func(obj, old store.Object, o Options) error
}

// Admit adds an admission, after those that there are.
func (s *Server) Admit(a Admission) { s.admissions = append(s.admissions, a) }

func (a *Admission) copyOf(stored store.Object) store.Object {
	if stored == nil {
		return nil
	}
	return a.Kind.View(stored).DeepCopyObject().(store.Object)
}

// mutate takes an object of one version through the admissions, and returns it in that version.
func (s *Server) mutate(version *Kind, obj, old store.Object, o *Options) (store.Object, error) {
	for _, a := range s.admissions {
		if a.Mutate == nil || a.Kind.Collection != version.Collection || o.Subresource != "" {
			continue
		}
		if err := version.normalize(obj, o); err != nil {
			return nil, err
		}
		given := a.copyOf(version.storable(obj, old))
		a.Kind.Default(given)
		mutated, err := a.Mutate(given, a.copyOf(old), *o)
		if err != nil {
			return nil, a.denied(err)
		}
		if mutated == nil || reflect.ValueOf(mutated).IsNil() {
			return nil, a.denied(errors.New("it returned no object"))
		}
		kind, mutated, err := s.native(mutated)
		if err != nil {
			return nil, err
		}
		if kind.GroupVersionKind != a.Kind.GroupVersionKind {
			return nil, a.denied(fmt.Errorf("it returned a %s for a %s", kind.Kind, a.Kind.Kind))
		}
		obj = version.View(a.Kind.storable(mutated.DeepCopyObject().(store.Object), old))
	}
	return obj, nil
}

func (s *Server) judge(kind *Kind, obj, old store.Object, o *Options) error {
	for _, a := range s.admissions {
		if a.Validate != nil && a.Kind.Collection == kind.Collection && o.Subresource == "" {
			if err := a.Validate(a.copyOf(obj), a.copyOf(old), *o); err != nil {
				return a.denied(err)
			}
		}
	}
	return nil
}

// denied words a refusal as Kubernetes does, and keeps its status if it has one.
func (a *Admission) denied(err error) error {
	status := metav1.Status{Status: metav1.StatusFailure, Code: http.StatusForbidden, Reason: metav1.StatusReasonForbidden}
	if own := apierrors.APIStatus(nil); errors.As(err, &own) {
		status = own.Status()
	}
	status.Message = fmt.Sprintf("admission webhook %q denied the request: %v", a.Name, err)
	return &apierrors.StatusError{ErrStatus: status}
}
