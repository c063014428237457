package kubeclient

import (
	"encoding/json"
	"net/http"
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/store"
)

// write runs a write with the cluster locked, and then lets the cluster react.
func (c *call) write(do func(*api.Server) error) error {
	if err := access.Write(c.cluster, do); err != nil || c.afterWrite == nil {
		return err
	}
	if err := c.afterWrite(); err != nil {
		c.warn(err.Error())
	}
	return nil
}

// target returns the object that the path names, for a write.
func (c *call) target(s *api.Server) (store.ID, error) {
	entry, err := s.Get(c.kind, c.namespace, c.name)
	if err != nil {
		return 0, err
	}
	if entry.ID == 0 {
		return 0, failure(http.StatusMethodNotAllowed, metav1.StatusReasonMethodNotAllowed, "event "+c.name+" is a view of kubetick's journal, and cannot be changed or deleted")
	}
	return entry.ID, nil
}

// change writes to the object that the path names, and replies with the result.
func (c *call) change(do func(*api.Server, store.ID) (store.Entry, error)) error {
	return c.put(func(s *api.Server) (entry store.Entry, created bool, err error) {
		id, err := c.target(s)
		if err == nil {
			entry, err = do(s, id)
		}
		return entry, false, err
	})
}

// put makes a write that may create an object, and replies with the result.
func (c *call) put(do func(*api.Server) (entry store.Entry, created bool, err error)) error {
	var entry store.Entry
	var created bool
	err := c.write(func(s *api.Server) (err error) {
		entry, created, err = do(s)
		entry.Object = c.withOwners(s, entry)
		return err
	})
	switch {
	case err != nil:
		return err
	case created:
		return c.reply(http.StatusCreated, entry.Object)
	default:
		return c.reply(http.StatusOK, entry.Object)
	}
}

func (c *call) create() error {
	obj := c.kind.New()
	o, err := c.receive(obj, asTable, asMetadata)
	if err != nil {
		return err
	}
	return c.put(func(s *api.Server) (store.Entry, bool, error) {
		entry, err := s.Create(obj, o)
		return entry, true, err
	})
}

func newScale() *autoscalingv1.Scale {
	return &autoscalingv1.Scale{TypeMeta: metav1.TypeMeta{APIVersion: "autoscaling/v1", Kind: "Scale"}}
}

func (c *call) update() error {
	if c.subresource == "scale" {
		scale := newScale()
		o, err := c.receive(scale)
		if err != nil {
			return err
		}
		return c.change(func(s *api.Server, id store.ID) (store.Entry, error) { return s.UpdateScale(c.kind, id, scale, o) })
	}
	obj := c.kind.New()
	o, err := c.receive(obj, asTable, asMetadata)
	if err != nil {
		return err
	}
	return c.put(func(s *api.Server) (entry store.Entry, created bool, err error) {
		switch id, err := c.target(s); {
		case err == nil:
			if err = c.kind.RequireVersion(obj); err == nil {
				entry, err = s.Update(id, obj, o)
			}
			return entry, false, err
		case apierrors.IsNotFound(err) && c.subresource == "" && obj.GetUID() == "" && createsOnUpdate(c.kind):
			obj.SetResourceVersion("")
			entry, err = s.Create(obj, o)
			return entry, true, err
		default:
			return entry, false, err
		}
	})
}

// createsOnUpdate reports whether a PUT makes a missing object of this kind.
func createsOnUpdate(kind *api.Kind) bool {
	return slices.Contains([]*api.Kind{api.Services, api.Endpoints, api.Events, api.LimitRanges, api.RuntimeClasses}, kind.Stored()) ||
		kind.Group == "rbac.authorization.k8s.io" || kind.Group == "coordination.k8s.io"
}

func (c *call) patch() error {
	if err := c.negotiateObject(); err != nil {
		return err
	}
	patchType := types.PatchType(c.contentType())
	o, err := c.writeOptions(patchType)
	if err != nil {
		return err
	}
	patch, err := c.body()
	if err != nil {
		return err
	}
	if patchType == types.ApplyYAMLPatchType {
		return c.apply(patch, o)
	}
	return c.change(func(s *api.Server, id store.ID) (store.Entry, error) { return s.Patch(c.kind, id, patchType, patch, o) })
}

func (c *call) apply(patch []byte, o api.Options) error {
	data, err := yamlToJSON(patch)
	if err != nil {
		return err
	}
	var config store.Object = newScale()
	if c.subresource != "scale" {
		config = &unstructured.Unstructured{}
		config.GetObjectKind().SetGroupVersionKind(c.kind.GroupVersionKind)
	}
	if err := api.DecodeInto(config, data, o); err != nil {
		return err
	}
	if err := c.checkIdentity(config); err != nil {
		return err
	}
	if scale, ok := config.(*autoscalingv1.Scale); ok {
		return c.applyScale(scale, data, o)
	}
	return c.put(func(s *api.Server) (store.Entry, bool, error) { return s.Apply(config.(*unstructured.Unstructured), o) })
}

// applyScale tells replicas that are 0 from replicas that are left out, which a Scale cannot.
func (c *call) applyScale(scale *autoscalingv1.Scale, data []byte, o api.Options) error {
	var given struct{ Spec struct{ Replicas *int32 } }
	if json.Unmarshal(data, &given) == nil && given.Spec.Replicas != nil {
		return c.change(func(s *api.Server, id store.ID) (store.Entry, error) { return s.ApplyScale(c.kind, id, scale, o) })
	}
	nothing := &unstructured.Unstructured{}
	nothing.SetGroupVersionKind(c.kind.GroupVersionKind)
	nothing.SetNamespace(c.namespace)
	nothing.SetName(c.name)
	nothing.SetResourceVersion(scale.ResourceVersion)
	return c.put(func(s *api.Server) (store.Entry, bool, error) { return s.Apply(nothing, o) })
}

func (c *call) delete() error {
	if err := c.negotiateObject(); err != nil {
		return err
	}
	how, o, err := c.deleteOptions()
	if err != nil {
		return err
	}
	var last store.Entry
	var gone bool
	err = c.write(func(s *api.Server) error {
		id, err := c.target(s)
		if err == nil {
			last, gone, err = s.Delete(id, how, o)
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case gone && !returnsDeleted(c.kind):
		return c.succeed(http.StatusOK, &metav1.StatusDetails{Name: last.Name, Group: c.kind.Group, Kind: c.kind.Resource, UID: last.UID})
	case !gone && !ptr.Deref(how.OrphanDependents, true): //nolint:staticcheck // Only old clients, which send it, are told 202.
		return c.reply(http.StatusAccepted, last.Object)
	default:
		return c.reply(http.StatusOK, last.Object)
	}
}

// returnsDeleted reports whether a deletion is answered with the object, rather than with a Status.
func returnsDeleted(kind *api.Kind) bool {
	return kind.Group == "storage.k8s.io" && kind.Kind != "CSIStorageCapacity" || kind.Group == "resource.k8s.io" || kind.Collection == "podtemplates" || slices.Contains([]*api.Kind{
		api.Pods, api.Services, api.Namespaces, api.ServiceAccounts, api.ResourceQuotas, api.PersistentVolumes, api.PersistentVolumeClaims,
	}, kind)
}

func (c *call) deleteCollection() error {
	if err := c.negotiate(c.kind.New(), asTable, asMetadataList); err != nil {
		return err
	}
	l, err := c.listing()
	if err != nil {
		return err
	}
	how, o, err := c.deleteOptions()
	if err != nil {
		return err
	}
	entries, about, err := c.page(&l)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e store.Entry) bool { return e.ID == 0 })
	err = c.write(func(s *api.Server) error {
		return s.Atomically(func() (err error) {
			for i := 0; i < len(entries) && err == nil; i++ {
				if _, live := s.Store().Get(entries[i].ID); live {
					_, _, err = s.Delete(entries[i].ID, how, o)
				}
			}
			return err
		})
	})
	if err != nil {
		return err
	}
	return c.replyList(entries, about)
}
