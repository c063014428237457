package api

import (
	"encoding/json"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	strictjson "sigs.k8s.io/json"

	"github.com/kubetick/kubetick/internal/manifest"
	"github.com/kubetick/kubetick/store"
)

// Decode reads an object of this kind from JSON, and treats unknown and repeated fields as the options say.
func (k *Kind) Decode(data []byte, o Options) (store.Object, error) {
	obj := k.New()
	if err := decodeInto(obj, data, &o); err != nil {
		return nil, k.unreadable(err)
	}
	if gvk := obj.GetObjectKind().GroupVersionKind(); gvk != k.GroupVersionKind {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("the object is a %s in version %q, not a %s in version %q", gvk.Kind, gvk.GroupVersion(), k.Kind, k.GroupVersion()))
	}
	return obj, nil
}

func (k *Kind) unreadable(err error) error {
	return apierrors.NewBadRequest(fmt.Sprintf("%s in version %q cannot be handled as a %s: %v", k.Kind, k.Version, k.Kind, err))
}

func decodeInto(obj runtime.Object, data []byte, o *Options) (err error) {
	var problems []error
	if u, ok := obj.(*unstructured.Unstructured); ok {
		problems, err = strictjson.UnmarshalStrict(data, &u.Object)
	} else if err = (manifest.Document{JSON: data}).CheckQuantities(obj); err == nil {
		problems, err = strictjson.UnmarshalStrict(data, obj)
	}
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
		return nil, k.unreadable(err)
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
		return k.unreadable(err)
	}
	return nil
}
