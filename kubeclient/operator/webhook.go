package operator

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/go-logr/logr"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

// A Defaulter is a defaulting webhook as kubebuilder generates it. T is runtime.Object or the kind's own pointer type.
type Defaulter[T runtime.Object] interface {
	Default(ctx context.Context, obj T) error
}

// A Validator is a validating webhook as kubebuilder generates it. T is runtime.Object or the kind's own pointer type.
type Validator[T runtime.Object] interface {
	ValidateCreate(ctx context.Context, obj T) (admission.Warnings, error)
	ValidateUpdate(ctx context.Context, old, obj T) (admission.Warnings, error)
	ValidateDelete(ctx context.Context, obj T) (admission.Warnings, error)
}

// AddDefaulter calls a webhook for writes to the example's kind, by anybody, but not for those to a
// subresource. Verbs are those of its kubebuilder marker; none means all. The context holds the admission
// request, whose user is the writer's field manager.
//
// The webhook runs in the middle of the write: it may read through its Env, on its own goroutine,
// but not write or record events. Build is called again for each fork.
func AddDefaulter[T runtime.Object, D Defaulter[T]](c *kubetick.Cluster, scheme *runtime.Scheme, example client.Object, build func(Env) D, verbs ...admissionv1.Operation) error {
	return addWebhook[T](c, scheme, example, "m", verbs, func(w *webhook) api.Admission {
		w.handler = admission.WithCustomDefaulter(w.env.Scheme, example, anyDefaulter[T]{build(w.env)}).Handler
		return api.Admission{Mutate: w.mutate}
	})
}

// AddValidator is [AddDefaulter] for a validating webhook. Its warnings reach the writer.
func AddValidator[T runtime.Object, V Validator[T]](c *kubetick.Cluster, scheme *runtime.Scheme, example client.Object, build func(Env) V, verbs ...admissionv1.Operation) error {
	return addWebhook[T](c, scheme, example, "v", verbs, func(w *webhook) api.Admission {
		w.handler = admission.WithCustomValidator(w.env.Scheme, example, anyValidator[T]{build(w.env)}).Handler
		return api.Admission{Validate: w.validate}
	})
}

func addWebhook[T runtime.Object](c *kubetick.Cluster, scheme *runtime.Scheme, example client.Object, prefix string, verbs []admissionv1.Operation, build func(*webhook) api.Admission) error {
	kind, err := kindOf(c, scheme, example)
	if err != nil {
		return fmt.Errorf("webhook for %T: %w", example, err)
	}
	if _, ok := example.(T); !ok {
		return fmt.Errorf("webhook for %T: its methods take a %T", example, *new(T))
	}
	name, indexes := prefix+kind.Singular+"-"+kind.Version+".kb.io", &sync.Map{} // As kubebuilder names it.
	return c.AddAdmission(func(c *kubetick.Cluster) api.Admission {
		a := build(&webhook{kind: kind, verbs: verbs, env: newEnv(c, scheme, name, admitting, indexes)})
		a.Name, a.Kind = name, kind
		return a
	})
}

// A webhook puts requests to controller-runtime's own handler, as an API server would.
type webhook struct {
	kind    *api.Kind
	verbs   []admissionv1.Operation
	env     Env
	handler admission.Handler
}

func (w *webhook) request(obj, old store.Object, o api.Options) (r admission.Request, err error) {
	about := obj
	switch r.Operation = admissionv1.Update; {
	case old == nil:
		r.Operation = admissionv1.Create
	case obj == nil:
		r.Operation, about = admissionv1.Delete, old
	}
	r.Kind, r.Resource = metav1.GroupVersionKind(w.kind.GroupVersionKind), metav1.GroupVersionResource(w.kind.GroupVersion().WithResource(w.kind.Resource))
	r.RequestKind, r.RequestResource, r.DryRun = &r.Kind, &r.Resource, &o.DryRun
	r.Namespace, r.Name, r.UserInfo.Username = about.GetNamespace(), about.GetName(), o.Manager
	if obj != nil {
		r.Object.Raw, err = json.Marshal(obj)
	}
	if old != nil && err == nil {
		r.OldObject.Raw, err = json.Marshal(old)
	}
	return r, err
}

// review returns the object's JSON, and the webhook's answer if that is no refusal.
func (w *webhook) review(obj, old store.Object, o api.Options) ([]byte, admission.Response, error) {
	request, err := w.request(obj, old, o)
	if err != nil || len(w.verbs) > 0 && !slices.Contains(w.verbs, request.Operation) {
		return nil, admission.Response{}, err
	}
	catchUp(w.env.Clock)
	response := w.handler.Handle(logr.NewContext(context.Background(), logr.Discard()), request)
	for _, warning := range response.Warnings {
		if o.Warn != nil {
			o.Warn(warning)
		}
	}
	if !response.Allowed {
		response.Result.Status = metav1.StatusFailure
		err = &apierrors.StatusError{ErrStatus: *response.Result}
	}
	return request.Object.Raw, response, err
}

func (w *webhook) validate(obj, old store.Object, o api.Options) error {
	_, _, err := w.review(obj, old, o)
	return err
}

func (w *webhook) mutate(obj, old store.Object, o api.Options) (store.Object, error) {
	data, response, err := w.review(obj, old, o)
	if err != nil || len(response.Patches) == 0 {
		return obj, err
	}
	operations, err := json.Marshal(response.Patches)
	if err != nil {
		return nil, err
	}
	patch, err := jsonpatch.DecodePatch(operations)
	if err == nil {
		data, err = patch.Apply(data)
	}
	if err != nil {
		return nil, err
	}
	return w.kind.Decode(data, o)
}

// anyDefaulter and anyValidator have the one form of the interfaces that every version of controller-runtime takes.
type (
	anyDefaulter[T runtime.Object] struct{ typed Defaulter[T] }
	anyValidator[T runtime.Object] struct{ typed Validator[T] }
)

func (a anyDefaulter[T]) Default(ctx context.Context, obj runtime.Object) error {
	return a.typed.Default(ctx, obj.(T))
}

func (a anyValidator[T]) ValidateCreate(ctx context.Context, obj runtime.Object) (admission.Warnings, error) {
	return a.typed.ValidateCreate(ctx, obj.(T))
}

func (a anyValidator[T]) ValidateUpdate(ctx context.Context, old, obj runtime.Object) (admission.Warnings, error) {
	return a.typed.ValidateUpdate(ctx, old.(T), obj.(T))
}

func (a anyValidator[T]) ValidateDelete(ctx context.Context, obj runtime.Object) (admission.Warnings, error) {
	return a.typed.ValidateDelete(ctx, obj.(T))
}
