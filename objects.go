package kubetick

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/state/shortcut"
	"github.com/kubetick/kubetick/store"
)

// An Object is a Kubernetes object: a pointer to a type of k8s.io/api or of a
// custom resource, or an *unstructured.Unstructured.
type Object = store.Object

// Pointer lets the generic functions be called with a struct type, as in Get[corev1.Pod].
type Pointer[T any] interface {
	*T
	Object
}

// Get returns the object that has a name.
func Get[T any, P Pointer[T]](c *Cluster, name string) (*T, error) {
	if _, bare, found := strings.Cut(name, "/"); found {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("%q is not a name: the type gives the kind and In the namespace, so write %q", name, bare))
	}
	var kind *api.Kind
	var entry store.Entry
	err := c.reading(func() (err error) {
		if kind, err = c.kindOfType(P(nil)); err == nil {
			entry, err = c.server.Get(kind, c.namespace, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return copyOut[T, P](kind, entry.Object)
}

// Create adds an object, and returns it as it was stored. Unless it names a namespace it goes in the cluster's.
func Create[T any, P Pointer[T]](c *Cluster, obj *T) (*T, error) {
	return write[T, P](c, obj, c.copyIn, func(_ *api.Kind, own Object) (store.Entry, error) { return c.server.Create(own, access.Options(c)) })
}

// Update replaces all of an object but its status, and returns it as it was
// stored. If it carries a resource version that is not the latest, the error is a conflict.
func Update[T any, P Pointer[T]](c *Cluster, obj *T) (*T, error) { return update[T, P](c, obj, "") }

// UpdateStatus is [Update] for the status alone.
func UpdateStatus[T any, P Pointer[T]](c *Cluster, obj *T) (*T, error) {
	return update[T, P](c, obj, "status")
}

// Edit gets an object, lets a function change it, and updates it.
func Edit[T any, P Pointer[T]](c *Cluster, name string, change func(*T)) error {
	if change == nil {
		return errNilFunction
	}
	obj, err := Get[T, P](c, name)
	if err == nil {
		change(obj)
		_, err = Update[T, P](c, obj)
	}
	return err
}

func update[T any, P Pointer[T]](c *Cluster, obj *T, subresource string) (*T, error) {
	return write[T, P](c, obj, c.copyChanged, func(kind *api.Kind, own Object) (store.Entry, error) {
		current, err := c.server.Get(kind, own.GetNamespace(), own.GetName())
		if err != nil {
			return current, err
		}
		o := access.Options(c)
		o.Subresource = subresource
		return c.server.Update(current.ID, own, o)
	})
}

func write[T any, P Pointer[T]](c *Cluster, obj *T, copyIn func(Object) (Object, error), do func(*api.Kind, Object) (store.Entry, error)) (*T, error) {
	own, err := copyIn(P(obj))
	if err != nil {
		return nil, err
	}
	var kind *api.Kind
	var entry store.Entry
	if err := c.writing(func() (err error) {
		if kind, err = c.server.KindOf(own); err == nil {
			entry, err = do(kind, own)
		}
		return err
	}); err != nil {
		return nil, err
	}
	return copyOut[T, P](kind, entry.Object)
}

// Get returns the object that a target such as "widget/one" names. A custom resource is unstructured.
func (c *Cluster) Get(target string) (obj Object, err error) {
	err = c.readTarget(target, func(kind *api.Kind, entry store.Entry) error {
		obj = kind.View(entry.Object).DeepCopyObject().(Object)
		return nil
	})
	return obj, err
}

// readTarget finds what "kind/name" names, and looks at it with the cluster locked.
func (c *Cluster) readTarget(target string, use func(*api.Kind, store.Entry) error) error {
	return c.reading(func() error { return c.useTarget(target, use) })
}

// withTarget is readTarget for a function that writes.
func (c *Cluster) withTarget(target string, use func(*api.Kind, store.Entry) error) error {
	return c.writing(func() error { return c.useTarget(target, use) })
}

func (c *Cluster) useTarget(target string, use func(*api.Kind, store.Entry) error) error {
	kind, name, err := c.parseTarget(target)
	if err != nil {
		return err
	}
	entry, err := c.server.Get(kind, c.namespace, name)
	if err != nil {
		return err
	}
	return use(kind, entry)
}

func (c *Cluster) parseTarget(target string) (*api.Kind, string, error) {
	word, name, ok := strings.Cut(target, "/")
	if !ok {
		return nil, "", apierrors.NewBadRequest(fmt.Sprintf("%q does not name an object: write KIND/NAME, such as deployment/web", target))
	}
	kind, err := c.server.KindNamed(word)
	return kind, name, err
}

// kindOfType returns the kind of a Go type, given a nil pointer to it. The cluster must be locked.
func (c *Cluster) kindOfType(example Object) (*api.Kind, error) {
	if kind := api.BuiltInKind(example); kind != nil {
		return kind, nil
	}
	obj := reflect.New(reflect.TypeOf(example).Elem()).Interface().(Object)
	if err := c.nameKind(obj); err != nil {
		return nil, err
	}
	return c.server.KindOf(obj)
}

// nameKind gives an object whose type is not built in its apiVersion and kind, from the scheme if it lacks them.
func (e *engine) nameKind(obj Object) error {
	if obj.GetObjectKind().GroupVersionKind().Kind != "" {
		return nil
	}
	if _, ok := obj.(*unstructured.Unstructured); ok {
		return apierrors.NewBadRequest("an unstructured object needs its apiVersion and kind; to read one, use the methods Get and List")
	}
	if e.scheme != nil {
		if kinds, _, err := e.scheme.ObjectKinds(obj); err == nil {
			obj.GetObjectKind().SetGroupVersionKind(kinds[0])
			return nil
		}
	}
	return apierrors.NewBadRequest(fmt.Sprintf("%T is not a built-in kind: pass a scheme that has it to WithScheme", obj))
}

// copyIn returns a copy of a user's object that the server may keep.
func (c *Cluster) copyIn(obj Object) (own Object, err error) {
	if obj == nil || reflect.ValueOf(obj).IsNil() {
		return nil, apierrors.NewBadRequest("the object is nil")
	}
	if u, ok := obj.(*unstructured.Unstructured); ok {
		if err := c.nameKind(u); err != nil {
			return nil, err
		}
		// DeepCopy panics on a plain int or a []string, which JSON takes in its stride.
		data, err := u.MarshalJSON()
		if own = new(unstructured.Unstructured); err == nil {
			err = own.(*unstructured.Unstructured).UnmarshalJSON(data)
		}
		if err != nil {
			return nil, apierrors.NewBadRequest(err.Error())
		}
	} else {
		own = obj.DeepCopyObject().(Object)
	}
	if own.GetNamespace() == "" {
		own.SetNamespace(c.namespace)
	}
	if api.BuiltInKind(own) == nil {
		err = c.nameKind(own)
	}
	return own, err
}

// copyChanged is copyIn for an update. A pod spec that is still as it is stored is not copied but
// shared with the stored version, as in a loop's write, so that the server need not look into it.
func (c *Cluster) copyChanged(obj Object) (Object, error) {
	var given, stored *corev1.PodSpec
	if !reflect.ValueOf(obj).IsNil() && shortcut.SparedSpecs.On() {
		_, given, _ = api.PodTemplate(obj)
	}
	if given != nil {
		_ = c.reading(func() error { // The write itself reports a closed cluster.
			current, _ := c.server.Store().Find(api.BuiltInKind(obj).Collection, cmp.Or(obj.GetNamespace(), c.namespace), obj.GetName())
			_, stored, _ = api.PodTemplate(current.Object)
			return nil
		})
	}
	if stored == nil || !equal.Spelled(given, stored) {
		return c.copyIn(obj)
	}
	own, err := c.copyIn(pods.WithSpec(obj, &corev1.PodSpec{}, api.PodTemplate))
	if _, emptied, _ := api.PodTemplate(own); err == nil {
		*emptied = *stored
	}
	return own, err
}

// copyOut returns a copy of a stored object that a user may keep.
func copyOut[T any, P Pointer[T]](kind *api.Kind, stored Object) (*T, error) {
	view := kind.View(stored)
	if _, ok := view.(P); ok {
		return view.DeepCopyObject().(P), nil
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(view.DeepCopyObject())
	obj := new(T)
	if u, ok := Object(P(obj)).(*unstructured.Unstructured); ok {
		u.Object = content
	} else if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(content, obj)
	}
	return obj, err
}
