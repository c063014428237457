package api

import (
	"errors"
	"fmt"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/kubetick/kubetick/internal/object/secret"
	"github.com/kubetick/kubetick/store"
)

// Apply is server-side apply: the manager comes to own the fields in config, and
// fields that it alone owned and now leaves out are removed. It creates the
// object if there is none, and reports whether it did. It needs [Server.UseSchemas].
func (s *Server) Apply(config *unstructured.Unstructured, o Options) (entry store.Entry, created bool, err error) {
	if o.Manager == "" {
		return entry, false, apierrors.NewBadRequest("server-side apply needs a field manager")
	}
	kind, err := s.KindOf(config)
	if err != nil {
		return entry, false, err
	}
	if err := kind.normalizeConfig(config); err != nil {
		return entry, false, err
	}
	current, err := s.Get(kind, config.GetNamespace(), config.GetName())
	live := kind.New()
	if err == nil {
		if live, err = s.WithOwners(current); err != nil {
			return entry, false, err
		}
	} else if o.Subresource != "" {
		return entry, false, err
	} else if uid := config.GetUID(); uid != "" {
		return entry, false, apierrors.NewConflict(kind.GroupResource(), config.GetName(), fmt.Errorf("uid mismatch: the provided object specified uid %s, and no existing object was found", uid))
	}
	merged, err := s.merge(kind, kind.View(live), config, &o)
	if err != nil {
		return entry, false, err
	}
	if o.applying = true; current.Ref == nil {
		merged.SetResourceVersion("")
		entry, err = s.Create(merged, o)
		return entry, err == nil, err
	}
	if err := kind.checkUIDKept(current, merged); err != nil {
		return entry, false, err
	}
	entry, err = s.updateApplied(kind, current, merged, live.GetManagedFields(), &o)
	return entry, false, err
}

// updateApplied stores the result of an apply. The update is judged against the
// object with its new owners, so that new times in managedFields alone are no change.
func (s *Server) updateApplied(kind *Kind, current store.Entry, merged store.Object, before []metav1.ManagedFieldsEntry, o *Options) (store.Entry, error) {
	owned, owners := current, merged.GetManagedFields()
	owned.Object = store.ShallowCopy(current.Object)
	owned.Object.SetManagedFields(owners)
	switch entry, err := s.update(kind, owned, merged, o); {
	case err != nil || entry.Object != owned.Object:
		return entry, err
	case sameOwners(owners, before):
		return current, nil
	default:
		return s.replace(kind.Stored(), current, owned.Object, o)
	}
}

// ApplyScale is [Server.Apply] for the scale subresource of an object.
func (s *Server) ApplyScale(kind *Kind, id store.ID, scale *autoscalingv1.Scale, o Options) (store.Entry, error) {
	current, _, err := s.current(id)
	if err != nil {
		return store.Entry{}, err
	}
	path := []string{"spec", "replicas"}
	if kind.custom != nil && kind.HasScale {
		path = kind.custom.scale.wanted
	}
	config := &unstructured.Unstructured{}
	kind.stamp(config)
	config.SetNamespace(current.Namespace)
	config.SetName(current.Name)
	config.SetResourceVersion(scale.ResourceVersion)
	if err := unstructured.SetNestedField(config.Object, int64(scale.Spec.Replicas), path...); err != nil {
		return store.Entry{}, apierrors.NewBadRequest(err.Error())
	}
	o.Subresource = "scale"
	entry, _, err := s.Apply(config, o)
	return entry, err
}

// normalizeConfig refuses a configuration that could not be read as an object of this kind.
func (k *Kind) normalizeConfig(config *unstructured.Unstructured) error {
	if k.Namespaced && config.GetNamespace() == "" {
		config.SetNamespace("default")
	}
	if k.custom != nil {
		return nil
	}
	data, err := config.MarshalJSON()
	if err != nil {
		return err
	}
	unknown := metav1.FieldValidationIgnore // The merge refuses them, in words that are withheld for a Secret.
	if k == Secrets {
		unknown = metav1.FieldValidationStrict
	}
	_, err = k.Decode(data, Options{FieldValidation: unknown})
	return err
}

func (s *Server) merge(kind *Kind, live store.Object, config *unstructured.Unstructured, o *Options) (store.Object, error) {
	manager, err := s.fieldManager(kind, o.Subresource)
	if err != nil {
		return nil, err
	}
	result, err := manager.Apply(live.DeepCopyObject(), config, o.Manager, o.Force)
	if status := apierrors.APIStatus(nil); errors.As(err, &status) {
		return nil, err
	} else if err != nil {
		return nil, apierrors.NewBadRequest(secret.Withhold(config, err).Error())
	}
	merged := result.(store.Object)
	merged.SetManagedFields(restamp(merged.GetManagedFields(), live.GetManagedFields(), s.Stamp()))
	return merged, nil
}

func (s *Server) fieldManager(kind *Kind, subresource string) (*managedfields.FieldManager, error) {
	var schemas managedfields.TypeConverter
	switch {
	case kind.custom != nil:
		var err error
		if schemas, err = kind.custom.schema.TypeConverter(); err != nil {
			return nil, apierrors.NewInternalError(err)
		}
	case kind == CustomResourceDefinitions || kind.Kind == "APIService": // client-go has no schema for these.
		schemas = managedfields.NewDeducedTypeConverter()
	case s.schemas == nil:
		return nil, apierrors.NewBadRequest("server-side apply needs the schemas that package kubeclient provides")
	default:
		schemas = s.schemas()
	}
	// A write owns nothing that the server would reset.
	reset := map[fieldpath.APIVersion]*fieldpath.Set{}
	if version := fieldpath.APIVersion(kind.typeMeta.APIVersion); subresource == "status" {
		reset[version] = fieldpath.NewSet(fieldpath.MakePathOrDie("spec"))
		if kind.custom != nil {
			reset[version].Insert(fieldpath.MakePathOrDie("metadata"))
		}
	} else if kind.HasStatus {
		reset[version] = fieldpath.NewSet(fieldpath.MakePathOrDie("status"))
	}
	scheme := kindScheme{s, kind}
	return managedfields.NewDefaultCRDFieldManager(schemas, scheme, scheme, scheme, kind.GroupVersionKind, kind.GroupVersion(), subresource, fieldpath.NewExcludeFilterSetMap(reset))
}

// A kindScheme gives the field manager the versions of one kind.
type kindScheme struct {
	server *Server
	kind   *Kind
}

func (k kindScheme) New(schema.GroupVersionKind) (runtime.Object, error) { return k.kind.New(), nil }

// Default does nothing, since defaults come later in the write.
func (kindScheme) Default(runtime.Object) {}

func (k kindScheme) ConvertToVersion(in runtime.Object, target runtime.GroupVersioner) (runtime.Object, error) {
	gv, _ := target.(schema.GroupVersion)
	to := k.server.kinds.byGVK[gv.WithKind(k.kind.Kind)]
	if to == nil {
		return nil, runtime.NewNotRegisteredErrForKind("kubetick", gv.WithKind(k.kind.Kind))
	}
	from, obj, err := k.server.native(in.(store.Object))
	if err != nil || from == to {
		return obj, err
	}
	return to.View(from.storable(store.ShallowCopy(obj), nil)), nil
}

func (k kindScheme) Convert(in, out, _ any) error {
	return fmt.Errorf("cannot convert %T to %T", in, out)
}

func (kindScheme) ConvertFieldLabel(_ schema.GroupVersionKind, label, value string) (string, string, error) {
	return label, value, nil
}
