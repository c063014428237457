package kubetick

import (
	"cmp"
	"errors"
	"io"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/lastapplied"
)

var errNilManifest = errors.New("the manifest is nil")

// A Manifest is objects that were read once, for [Cluster.ApplyManifest] to apply
// to any number of clusters, from any number of goroutines.
type Manifest manifest.Bundle

// ParseManifest reads what [Cluster.ApplyYAML] takes.
func ParseManifest(text []byte) (*Manifest, error) {
	documents, err := manifest.Parse("", text)
	if err != nil {
		return nil, err
	}
	return (*Manifest)(manifest.NewBundle("the manifest", documents)), nil
}

// ReadManifest reads what [Cluster.ApplyFrom] takes. Without "-" among the paths, stdin may be nil.
func ReadManifest(stdin io.Reader, paths ...string) (*Manifest, error) {
	read, err := manifest.Read(stdin, paths...)
	return (*Manifest)(read), err
}

func (m *Manifest) bundle() *manifest.Bundle { return (*manifest.Bundle)(m) }

// WithDumpManifest is [WithDump] for a dump that has been read already.
func WithDumpManifest(m *Manifest) Option {
	return withDump(func() (*Manifest, error) {
		if m == nil {
			return nil, errNilManifest
		}
		return m, nil
	})
}

// A decoded document is the object to create, which is the caller's own, and the configuration to merge, which is shared.
type decoded struct {
	object Object
	config *unstructured.Unstructured
}

type decoder func(doc *manifest.Document, into Object, namespace string) (decoded, error)

// decoder returns the decoder for one apply. From the second on, it copies what it has decoded before.
func (m *Manifest) decoder() decoder {
	if !m.bundle().Reused() {
		return decodeDocument
	}
	type key struct {
		doc       *manifest.Document
		into      reflect.Type
		namespace string
	}
	return func(doc *manifest.Document, into Object, namespace string) (decoded, error) {
		d, err := manifest.Memo(m.bundle(), key{doc, reflect.TypeOf(into), namespace}, func() (decoded, error) { return decodeDocument(doc, into, namespace) })
		if err == nil {
			d.object = d.object.DeepCopyObject().(Object)
		}
		return d, err
	}
}

func decodeDocument(doc *manifest.Document, into Object, namespace string) (decoded, error) {
	config := &unstructured.Unstructured{}
	if err := cmp.Or(doc.Decode(into), doc.Decode(config)); err != nil {
		return decoded{}, err
	}
	config.SetNamespace(namespace)
	if err := lastapplied.Remember(config); err != nil {
		return decoded{}, doc.Wrap(err)
	}
	into.SetNamespace(namespace)
	into.SetResourceVersion("")
	into.SetAnnotations(config.GetAnnotations())
	return decoded{into, config}, nil
}

// CreateNamespacesFor creates the missing namespaces that a manifest's objects name
// before it defines them, and returns their names. One that cannot be created is left for the apply to report.
func (c *Cluster) CreateNamespacesFor(m *Manifest) (created []string, err error) {
	if m == nil {
		return nil, errNilManifest
	}
	err = c.writing(func() error {
		seen := map[string]bool{"": true}
		for _, doc := range m.bundle().Documents() {
			if doc.GVK == api.Namespaces.GroupVersionKind {
				seen[doc.Name] = true
			}
			if seen[doc.Namespace] {
				continue
			}
			if kind, err := c.server.Kind(doc.GVK); err == nil && !kind.Namespaced {
				continue
			}
			seen[doc.Namespace] = true
			if _, exists := c.server.Store().Find(api.Namespaces.Collection, "", doc.Namespace); exists {
				continue
			}
			if _, err := c.server.Create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: doc.Namespace}}, access.Options(c)); err == nil {
				created = append(created, doc.Namespace)
			}
		}
		return nil
	})
	return created, err
}
