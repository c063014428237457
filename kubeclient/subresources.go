package kubeclient

import (
	"errors"
	"fmt"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

type subresource struct {
	name  string
	gvk   schema.GroupVersionKind
	verbs []string
	// refusal says why one that Kubernetes has is not served.
	refusal string
}

// subresourcesOf lists a kind's subresources.
func subresourcesOf(kind *api.Kind) (all []subresource) {
	const noContainer, noNetwork = "no container runs in it", "it has no network"
	own, core := kind.GroupVersionKind, corev1.SchemeGroupVersion
	edit, create, connect := []string{"get", "patch", "update"}, []string{"create"}, []string{"create", "get"}
	proxy := []string{"create", "delete", "get", "patch", "update"}
	switch kind {
	case api.Pods:
		all = []subresource{
			{"binding", core.WithKind("Binding"), create, ""},
			{"eviction", policyv1.SchemeGroupVersion.WithKind("Eviction"), create, ""},
			{"attach", core.WithKind("PodAttachOptions"), connect, noContainer},
			{"exec", core.WithKind("PodExecOptions"), connect, noContainer},
			{"log", own, []string{"get"}, ""},
			{"ephemeralcontainers", own, edit, ""},
			{"portforward", core.WithKind("PodPortForwardOptions"), connect, noNetwork},
			{"proxy", core.WithKind("PodProxyOptions"), proxy, noNetwork},
			{"resize", own, edit, ""},
		}
	case api.Services, api.Nodes:
		all = []subresource{{"proxy", core.WithKind(kind.Kind + "ProxyOptions"), proxy, noNetwork}}
	case api.ServiceAccounts:
		all = []subresource{{"token", schema.FromAPIVersionAndKind("authentication.k8s.io/v1", "TokenRequest"), create, "it issues no tokens"}}
	case api.Namespaces:
		all = []subresource{{"finalize", own, []string{"update"}, ""}}
	}
	if kind.HasScale {
		all = append(all, subresource{"scale", newScale().GroupVersionKind(), edit, ""})
	}
	if kind.HasStatus {
		all = append(all, subresource{"status", own, edit, ""})
	}
	return all
}

// verbs returns what may be done to the object or the subresource that the path names.
func (c *call) verbs() ([]string, error) {
	if c.subresource == "" {
		return []string{"get", "patch", "update", "delete"}, nil
	}
	for _, sub := range subresourcesOf(c.kind) {
		if sub.name == c.subresource && sub.refusal != "" {
			return nil, apierrors.NewBadRequest(fmt.Sprintf("kubetick does not serve %s/%s: this is a simulated cluster, and %s", c.resource, sub.name, sub.refusal))
		} else if sub.name == c.subresource {
			return sub.verbs, nil
		}
	}
	if def, _ := c.kind.Definition(); def != nil {
		return nil, apierrors.NewNotFound(c.kind.GroupResource(), c.name)
	}
	return nil, noSuchPath()
}

func (c *call) scaleOf(obj store.Object) (runtime.Object, error) {
	scale, err := c.kind.Scale(obj)
	if err != nil || c.format.as != asTable {
		return scale, err
	}
	return &metav1.Table{
		TypeMeta:          metaType(asTable),
		ColumnDefinitions: []metav1.TableColumnDefinition{{Name: "Name", Type: "string"}, {Name: "Desired", Type: "integer"}, {Name: "Available", Type: "integer"}},
		Rows:              []metav1.TableRow{{Cells: []any{scale.Name, scale.Spec.Replicas, scale.Status.Replicas}, Object: runtime.RawExtension{Object: metadataOf(scale)}}},
	}, nil
}

func (c *call) bind() error {
	binding := &corev1.Binding{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Binding"}}
	o, err := c.receive(binding)
	if err != nil {
		return err
	}
	if kind := binding.Target.Kind; kind != "" && kind != "Node" {
		return apierrors.NewInvalid(binding.GroupVersionKind().GroupKind(), binding.Name, field.ErrorList{field.NotSupported(field.NewPath("target", "kind"), kind, []string{"Node"})})
	}
	err = c.write(func(s *api.Server) error {
		pod, err := s.Get(api.Pods, c.namespace, binding.Name)
		if err != nil {
			return err
		}
		if binding.UID != "" && binding.UID != pod.UID {
			return apierrors.NewConflict(api.Pods.GroupResource(), pod.Name, errors.New("the binding's UID is not the pod's"))
		}
		if err = pod.CheckVersion(binding.ResourceVersion); err == nil {
			_, err = s.Bind(pod.ID, binding.Target.Name, o)
		}
		return err
	})
	if err != nil {
		return err
	}
	return c.succeed(http.StatusCreated, nil)
}

func (c *call) evict() error {
	eviction := &policyv1.Eviction{TypeMeta: metav1.TypeMeta{Kind: "Eviction"}} // Kubernetes takes policy/v1beta1 too.
	o, err := c.receive(eviction)
	if err != nil {
		return err
	}
	o.Subresource = ""
	err = c.write(func(s *api.Server) error {
		id, err := c.target(s)
		if err != nil {
			return err
		}
		return s.Evict(id, ptr.Deref(eviction.DeleteOptions, metav1.DeleteOptions{}), o)
	})
	if err != nil {
		return err
	}
	return c.succeed(http.StatusCreated, nil)
}
