package operator

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/store"
)

// errUnusual says that nothing was written, and that the call is one for the real client.
var errUnusual = errors.New("not a usual call")

func orElse(err error, realCall func() error) error {
	if errors.Is(err, errUnusual) {
		return realCall()
	}
	return err
}

// write runs a function with the cluster locked, and the options that sign this client's writes.
func (d *direct) write(do func(*api.Server, api.Options) error) error {
	if d.role == admitting {
		return errWebhookWrite
	}
	return access.Write(d.cluster, func(s *api.Server) error { return do(s, access.Options(d.cluster)) })
}

// A request is the parameters of a write. Those of a creation and an update are a patch's, without force.
type request struct {
	metav1.PatchOptions
	patchType   types.PatchType
	subresource string
}

func requestOf(dryRun []string, manager, validation string) request {
	return request{PatchOptions: metav1.PatchOptions{DryRun: dryRun, FieldManager: manager, FieldValidation: validation}}
}

// put makes a write, and overwrites the caller's object with the result.
func (d *direct) put(kind *api.Kind, obj client.Object, r request, named bool, do func(*api.Server, api.Options) (store.Entry, error)) error {
	if len(metavalidation.ValidatePatchOptions(&r.PatchOptions, r.patchType)) > 0 || r.subresource != "" && !kind.HasStatus {
		return errUnusual
	}
	var entry store.Entry
	if err := d.write(func(s *api.Server, o api.Options) (err error) {
		o.Manager, o.Subresource = cmp.Or(r.FieldManager, o.Manager), r.subresource
		o.DryRun, o.Force, o.FieldValidation = len(r.DryRun) > 0, r.Force != nil && *r.Force, cmp.Or(r.FieldValidation, metav1.FieldValidationWarn)
		entry, err = do(s, o)
		return err
	}); err != nil {
		return err
	}
	return deliver(kind, entry.Object, obj, named)
}

// target finds the object that a write is for. An Event that is only a view of the journal is unusual.
func target(s *api.Server, kind *api.Kind, obj client.Object) (store.ID, error) {
	if !addressable(kind, client.ObjectKeyFromObject(obj)) {
		return 0, errUnusual
	}
	entry, err := s.Get(kind, obj.GetNamespace(), obj.GetName())
	if err != nil {
		return 0, err
	}
	if entry.ID == 0 {
		return 0, errUnusual
	}
	return entry.ID, nil
}

func hasKind(obj client.Object) bool { return !obj.GetObjectKind().GroupVersionKind().Empty() }

// putWhole is put for a write that sends the whole object.
func (d *direct) putWhole(kind *api.Kind, obj client.Object, r request, named bool, do func(*api.Server, store.Object, api.Options) (store.Entry, error)) error {
	if _, partial := obj.(*metav1.PartialObjectMetadata); partial || kind.Namespaced && obj.GetNamespace() == "" {
		return errUnusual
	}
	receive, err := send(kind, obj)
	if err != nil {
		return err
	}
	return d.put(kind, obj, r, named, func(s *api.Server, o api.Options) (store.Entry, error) {
		own, err := receive(o)
		if err != nil {
			return store.Entry{}, err
		}
		return do(s, own, o)
	})
}

func (d *direct) Create(ctx context.Context, obj client.Object, options ...client.CreateOption) error {
	kind, err := d.kindOf(ctx, obj)
	if meta.IsNoMatchError(err) { // It may be a review, which is answered and never stored.
		err = errUnusual
	} else if err == nil {
		o := (&client.CreateOptions{}).ApplyOptions(options).AsCreateOptions()
		err = d.putWhole(kind, obj, requestOf(o.DryRun, o.FieldManager, o.FieldValidation), false, (*api.Server).Create)
	}
	return orElse(err, func() error { return d.WithWatch.Create(ctx, obj, options...) })
}

func (d *direct) Update(ctx context.Context, obj client.Object, options ...client.UpdateOption) error {
	err := d.update(ctx, obj, "", (&client.UpdateOptions{}).ApplyOptions(options))
	return orElse(err, func() error { return d.WithWatch.Update(ctx, obj, options...) })
}

func (d *direct) update(ctx context.Context, obj client.Object, subresource string, options *client.UpdateOptions) error {
	kind, err := d.kindOf(ctx, obj)
	if err != nil {
		return err
	}
	given := options.AsUpdateOptions()
	r := requestOf(given.DryRun, given.FieldManager, given.FieldValidation)
	r.subresource = subresource
	return d.putWhole(kind, obj, r, hasKind(obj), func(s *api.Server, own store.Object, o api.Options) (store.Entry, error) {
		id, err := target(s, kind, obj)
		if err != nil { // An update creates some kinds.
			return store.Entry{}, errUnusual
		}
		if err := kind.RequireVersion(own); err != nil {
			return store.Entry{}, err
		}
		return s.Update(id, own, o)
	})
}

func (d *direct) Patch(ctx context.Context, obj client.Object, patch client.Patch, options ...client.PatchOption) error {
	err := d.patch(ctx, obj, "", patch, (&client.PatchOptions{}).ApplyOptions(options))
	return orElse(err, func() error { return d.WithWatch.Patch(ctx, obj, patch, options...) })
}

func (d *direct) patch(ctx context.Context, obj client.Object, subresource string, patch client.Patch, options *client.PatchOptions) error {
	kind, err := d.kindOf(ctx, obj)
	if err != nil {
		return err
	}
	data, err := patch.Data(obj)
	if err != nil {
		return err
	}
	r := request{*options.AsPatchOptions(), patch.Type(), subresource}
	return d.put(kind, obj, r, hasKind(obj), func(s *api.Server, o api.Options) (store.Entry, error) {
		if r.patchType == types.ApplyPatchType {
			return apply(s, kind, client.ObjectKeyFromObject(obj), data, o)
		}
		id, err := target(s, kind, obj)
		if err != nil {
			return store.Entry{}, err
		}
		return s.Patch(kind, id, r.patchType, data, o)
	})
}

// apply takes JSON that names its own target. YAML is unusual.
func apply(s *api.Server, kind *api.Kind, key client.ObjectKey, data []byte, o api.Options) (store.Entry, error) {
	config := &unstructured.Unstructured{}
	config.SetGroupVersionKind(kind.GroupVersionKind)
	if api.DecodeInto(config, data, o) != nil || !addressable(kind, key) || client.ObjectKeyFromObject(config) != key {
		return store.Entry{}, errUnusual
	}
	entry, _, err := s.Apply(config, o)
	return entry, err
}

// Apply fills in a typed configuration with the result, as controller-runtime v0.25 does and v0.22 does not.
func (d *direct) Apply(ctx context.Context, config runtime.ApplyConfiguration, options ...client.ApplyOption) error {
	obj := &unstructured.Unstructured{}
	data, err := json.Marshal(config)
	if err != nil || obj.UnmarshalJSON(data) != nil {
		return d.WithWatch.Apply(ctx, config, options...)
	}
	o := (&client.ApplyOptions{}).ApplyOptions(options)
	var result client.Object = obj
	if kind, err := d.kindOf(ctx, obj); err == nil && d.Scheme().Recognizes(kind.GroupVersionKind) {
		// The server's own type is the quickest to fill and to encode.
		result = kind.New()
		result.SetNamespace(obj.GetNamespace())
		result.SetName(obj.GetName())
	}
	if err := d.Patch(ctx, result, client.RawPatch(types.ApplyPatchType, data), &client.PatchOptions{DryRun: o.DryRun, Force: o.Force, FieldManager: o.FieldManager}); err != nil {
		return err
	}
	if data, err = json.Marshal(result); err != nil {
		return apierrors.NewInternalError(err)
	}
	return json.Unmarshal(data, config)
}

func (d *direct) Delete(ctx context.Context, obj client.Object, options ...client.DeleteOption) error {
	kind, err := d.kindOf(ctx, obj)
	if err != nil {
		return err
	}
	how := (&client.DeleteOptions{}).ApplyOptions(options).AsDeleteOptions()
	err = d.write(func(s *api.Server, o api.Options) error {
		id, err := target(s, kind, obj)
		if err == nil {
			_, _, err = s.Delete(id, *how, o)
		}
		return err
	})
	return orElse(err, func() error { return d.WithWatch.Delete(ctx, obj, options...) })
}

func (d *direct) Status() client.SubResourceWriter { return d.SubResource("status") }

func (d *direct) SubResource(name string) client.SubResourceClient {
	if name != "status" {
		return d.WithWatch.SubResource(name)
	}
	return statusClient{d.WithWatch.SubResource(name), d}
}

type statusClient struct {
	client.SubResourceClient
	direct *direct
}

func (s statusClient) Update(ctx context.Context, obj client.Object, options ...client.SubResourceUpdateOption) error {
	err := errUnusual
	if o := (&client.SubResourceUpdateOptions{}).ApplyOptions(options); o.SubResourceBody == nil {
		err = s.direct.update(ctx, obj, "status", &o.UpdateOptions)
	}
	return orElse(err, func() error { return s.SubResourceClient.Update(ctx, obj, options...) })
}

func (s statusClient) Patch(ctx context.Context, obj client.Object, patch client.Patch, options ...client.SubResourcePatchOption) error {
	err := errUnusual
	if o := (&client.SubResourcePatchOptions{}).ApplyOptions(options); o.SubResourceBody == nil {
		err = s.direct.patch(ctx, obj, "status", patch, &o.PatchOptions)
	}
	return orElse(err, func() error { return s.SubResourceClient.Patch(ctx, obj, patch, options...) })
}
