package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/kubeclient"
)

// Client returns a client that answers as controller-runtime's uncached one does on
// a real server. A nil scheme means client-go's. No loop runs until the caller drives
// time, and warnings go to [kubetick.Cluster.Warnings]. For field indexes see [Indexer].
func Client(c *kubetick.Cluster, scheme *runtime.Scheme) client.WithWatch {
	return newClient(c, scheme, uncached, &sync.Map{})
}

// A role is whom a client serves.
type role int

const (
	uncached role = iota
	// A reconciler reads as from a manager's cache, which sets apiVersion and kind on typed objects.
	reconciling
	// A webhook reads likewise, in the middle of a write, and so cannot write.
	admitting
)

// A direct client takes the usual calls straight to package api. The unusual and the
// malformed go to the real client, whose rules and messages then need no copy here.
type direct struct {
	client.WithWatch
	cluster *kubetick.Cluster
	role    role
	indexes sync.Map  // Those that this client was given: *store.Index by indexName.
	shared  *sync.Map // Those of its counterparts in other forks, whose stores have built them already.
}

func newClient(c *kubetick.Cluster, scheme *runtime.Scheme, r role, shared *sync.Map) *direct {
	d := &direct{cluster: c, role: r, shared: shared}
	config := kubeclient.Config(c)
	config.WarningHandler = warner{c}
	httpClient := &http.Client{Transport: signer{d, config.Transport}}
	discovered, err := apiutil.NewDynamicRESTMapper(config, httpClient)
	if err == nil {
		d.WithWatch, err = client.NewWithWatch(config, client.Options{HTTPClient: httpClient, Scheme: orBuiltIn(scheme), Mapper: mapper{discovered, c}})
	}
	if err != nil {
		panic(err) // Only the configuration can be at fault, and it is fixed.
	}
	return d
}

func orBuiltIn(scheme *runtime.Scheme) *runtime.Scheme { return cmp.Or(scheme, clientgoscheme.Scheme) }

// kindOf returns the kind of an object.
func (d *direct) kindOf(ctx context.Context, obj runtime.Object) (*api.Kind, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return kindOf(d.cluster, d.Scheme(), obj)
}

// kindOf returns the kind of an object, or that of a list's items.
func kindOf(c *kubetick.Cluster, scheme *runtime.Scheme, obj runtime.Object) (*api.Kind, error) {
	gvk, err := gvkOf(scheme, obj)
	if err != nil {
		return nil, err
	}
	if _, named := obj.(client.Object); !named {
		gvk.Kind = strings.TrimSuffix(gvk.Kind, "List")
	}
	return served(c, gvk)
}

func gvkOf(scheme *runtime.Scheme, obj runtime.Object) (schema.GroupVersionKind, error) {
	if isNil(obj) {
		return schema.GroupVersionKind{}, errors.New("the object is nil")
	}
	return apiutil.GVKForObject(obj, orBuiltIn(scheme))
}

func served(c *kubetick.Cluster, gvk schema.GroupVersionKind) (kind *api.Kind, err error) {
	err = access.Read(c, func(s *api.Server) (err error) {
		if kind, err = s.Kind(gvk); err != nil && s.KindFor(gvk.GroupKind()) == nil {
			err = fmt.Errorf("%w (operator.Define makes one from a Go type)", err)
		}
		return err
	})
	return kind, err
}

// A mapper knows a served kind without the milliseconds that discovery takes.
type mapper struct {
	meta.RESTMapper
	cluster *kubetick.Cluster
}

func (m mapper) RESTMapping(gk schema.GroupKind, versions ...string) (*meta.RESTMapping, error) {
	if len(versions) != 1 || versions[0] == "" {
		return m.RESTMapper.RESTMapping(gk, versions...)
	}
	kind, err := served(m.cluster, gk.WithVersion(versions[0]))
	if err != nil {
		// Discovery also has the kinds that are answered and never stored, such as reviews.
		if mapping, undiscovered := m.RESTMapper.RESTMapping(gk, versions...); undiscovered == nil {
			return mapping, nil
		}
		return nil, err
	}
	mapping := &meta.RESTMapping{Resource: kind.GroupVersion().WithResource(kind.Resource), GroupVersionKind: kind.GroupVersionKind, Scope: meta.RESTScopeRoot}
	if kind.Namespaced {
		mapping.Scope = meta.RESTScopeNamespace
	}
	return mapping, nil
}

var errWebhookWrite = errors.New("a webhook may read the cluster, but not write to it")

// A signer gives the real client's requests the name that direct writes have.
type signer struct {
	client *direct
	next   http.RoundTripper
}

func (s signer) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Method == http.MethodGet {
		return s.next.RoundTrip(r)
	}
	r = r.Clone(r.Context())
	if err := s.client.write(func(_ *api.Server, o api.Options) error {
		r.Header.Set("User-Agent", cmp.Or(o.Manager, "kubetick"))
		return nil
	}); err != nil {
		return nil, err
	}
	return s.next.RoundTrip(r)
}

// A warner adds to a cluster's warnings.
type warner struct{ cluster *kubetick.Cluster }

func (w warner) HandleWarningHeader(_ int, _, text string) { w.warn(text) }

func (w warner) warn(text string) {
	_ = access.Read(w.cluster, func(*api.Server) error { // A closed cluster keeps no warnings.
		access.Options(w.cluster).Warn(text)
		return nil
	})
}
