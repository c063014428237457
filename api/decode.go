package api

import (
	"encoding/json"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/store"
)

// Decode reads an object of this kind from JSON, and treats unknown and repeated fields as the options say.
func (k *Kind) Decode(data []byte, o Options) (store.Object, error) {
	obj := k.New()
	if err := DecodeInto(obj, data, o); err != nil {
		return nil, err
	}
	return obj, nil
}

// DecodeInto is [Kind.Decode] for any type, such as a Scale. The data may not
// contradict the kind that the object comes with, or its apiVersion if it has one.
func DecodeInto(obj runtime.Object, data []byte, o Options) error {
	wanted := obj.GetObjectKind().GroupVersionKind()
	if err := decodeInto(obj, data, &o); err != nil {
		return unreadable(wanted, err)
	}
	return checkKind(obj, wanted)
}

func checkKind(obj runtime.Object, wanted schema.GroupVersionKind) error {
	if got := obj.GetObjectKind().GroupVersionKind(); got.Kind != wanted.Kind || wanted.Version != "" && got != wanted {
		return apierrors.NewBadRequest(fmt.Sprintf("the object is a %s in version %q, not a %s in version %q", got.Kind, got.GroupVersion(), wanted.Kind, wanted.GroupVersion()))
	}
	return nil
}

func unreadable(gvk schema.GroupVersionKind, err error) error {
	return apierrors.NewBadRequest(fmt.Sprintf("%s in version %q cannot be handled as a %s: %v", gvk.Kind, gvk.Version, gvk.Kind, err))
}

func decodeInto(obj runtime.Object, data []byte, o *Options) error {
	problems, err := manifest.Unmarshal(data, obj)
	if err != nil {
		return err
	}
	return o.treatUnknown(problems)
}

func (o *Options) treatUnknown(problems []error) error {
	switch {
	case len(problems) == 0, o.FieldValidation == metav1.FieldValidationIgnore:
		return nil
	case o.FieldValidation == metav1.FieldValidationWarn:
		for _, problem := range problems {
			o.warn(problem.Error())
		}
		return nil
	default:
		return runtime.NewStrictDecodingError(problems)
	}
}

// recode converts an object of this kind from any Go type to the server's own.
func (k *Kind) recode(obj runtime.Object) (store.Object, error) {
	data, err := json.Marshal(obj)
	if err != nil {
		return nil, unreadable(k.GroupVersionKind, err)
	}
	return k.Decode(data, Options{})
}

// normalize prunes a custom resource and fills in its schema's defaults. Go types do the former for built-in kinds.
func (k *Kind) normalize(obj store.Object, o *Options) error {
	if k.custom == nil {
		return nil
	}
	u := obj.(*unstructured.Unstructured)
	if o.BuiltIn { // A loop's copy is shallow.
		u.Object = runtime.DeepCopyJSON(u.Object)
	}
	unknown, err := k.custom.schema.Normalize(u)
	if err == nil {
		problems := make([]error, len(unknown))
		for i, path := range unknown {
			problems[i] = fmt.Errorf("unknown field %q", path)
		}
		err = o.treatUnknown(problems)
	}
	if err != nil {
		return unreadable(k.GroupVersionKind, err)
	}
	return nil
}
