package kubetick

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/dump"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/lastapplied"
	"github.com/kubetick/kubetick/internal/object/secret"
	"github.com/kubetick/kubetick/store"
)

// maxApplyErrors is how many bad objects one call reports.
const maxApplyErrors = 10

// ApplyYAML applies a manifest as kubectl apply does: it creates what is missing,
// and otherwise merges three ways, removing the fields that the last applied
// manifest had and this one lacks. The manifest may be YAML, KYAML or JSON, with
// many documents or a List. If any object is refused, none is applied.
//
// An object of a dump or a Helm release that remembers no manifest loses the
// fields that this one lacks too, but for those that the cluster has set.
func (c *Cluster) ApplyYAML(manifestText []byte) error {
	m, err := ParseManifest(manifestText)
	if err != nil {
		return err
	}
	return c.ApplyManifest(m)
}

// ApplyFiles is [Cluster.ApplyYAML] for files, for the .yaml, .yml and .json files of folders, and for standard input as "-".
// "folder/..." takes in subfolders, as kubectl apply -R does. Otherwise [Cluster.Warnings] names those that hold manifests.
func (c *Cluster) ApplyFiles(paths ...string) error { return c.ApplyFrom(os.Stdin, paths...) }

// ApplyFrom is [Cluster.ApplyFiles] with another source for "-".
func (c *Cluster) ApplyFrom(stdin io.Reader, paths ...string) error {
	m, err := ReadManifest(stdin, paths...)
	if err != nil {
		return err
	}
	return c.ApplyManifest(m)
}

// Apply is [Cluster.ApplyYAML] for Go values. Their status is left out.
func (c *Cluster) Apply(objects ...Object) error {
	documents := make([]manifest.Document, len(objects))
	for i, obj := range objects {
		own, err := c.copyIn(obj)
		if err != nil {
			return err
		}
		if kind := api.BuiltInKind(own); kind != nil {
			own.GetObjectKind().SetGroupVersionKind(kind.GroupVersionKind)
		}
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(own)
		if err != nil {
			return err
		}
		delete(content, "status")
		documents[i] = manifest.Document{GVK: own.GetObjectKind().GroupVersionKind(), Name: own.GetName(), Namespace: own.GetNamespace()}
		if documents[i].JSON, err = json.Marshal(content); err != nil {
			return err
		}
	}
	return c.ApplyManifest((*Manifest)(manifest.NewBundle("the call", documents)))
}

// ApplyManifest is [Cluster.ApplyYAML] for a manifest that has been read already.
func (c *Cluster) ApplyManifest(m *Manifest) error {
	if m == nil {
		return errNilManifest
	}
	documents, decode := m.bundle().Documents(), m.decoder()
	if len(documents) == 0 {
		return fmt.Errorf("no objects in %s", m.bundle().Source())
	}
	return c.writing(func() (err error) {
		for _, warning := range m.bundle().Warnings() { // They stay after a failure, which they may explain.
			c.warn(warning)
		}
		defer func(warnings []string) {
			if err != nil {
				c.warnings = warnings
			}
		}(c.warnings)
		if len(documents) == 1 {
			return c.applyOne(&documents[0], decode)
		}
		return c.server.Atomically(func() error {
			var errs []error
			for i := 0; i < len(documents) && len(errs) < maxApplyErrors; i++ {
				if err := c.applyOne(&documents[i], decode); err != nil {
					errs = append(errs, err)
				}
			}
			if hint, isDump := m.bundle().DumpHint(); isDump && len(errs) > 0 {
				errs = slices.Insert(errs, 0, errors.New(hint))
			} else if isDump {
				c.warn(hint)
			}
			return errors.Join(errs...)
		})
	})
}

func (c *Cluster) applyOne(doc *manifest.Document, decode decoder) error {
	kind, err := c.server.Kind(doc.GVK)
	if err != nil {
		if hint, retired := manifest.RetiredVersion(doc.GVK); retired {
			err = errors.New(hint)
		}
		return cmp.Or(doc.RefuseScenario(), doc.Wrap(err))
	}
	namespace := ""
	if kind.Namespaced {
		namespace = cmp.Or(doc.Namespace, c.namespace)
	}
	wanted, err := decode(doc, kind.New(), namespace)
	if err != nil {
		return err
	}
	o := access.Options(c)
	o.Manager = cmp.Or(o.Manager, "kubectl-client-side-apply")
	o.Warn = func(message string) { c.warn(kind.Qualified() + "/" + doc.Name + ": " + message) }
	current, exists := c.server.Store().Find(kind.Collection, namespace, doc.Name)
	if !lastapplied.Fits(wanted.object, current.Object) {
		if wanted.config, err = lastapplied.WithOutline(wanted.config, wanted.object); err != nil {
			return doc.Wrap(err)
		}
		wanted.object.SetAnnotations(wanted.config.GetAnnotations())
	}
	if exists {
		return doc.Wrap(c.mergeThreeWays(kind, current, wanted.config, o))
	}
	_, err = c.server.Create(wanted.object, o)
	return doc.Wrap(err)
}

func (c *Cluster) mergeThreeWays(kind *api.Kind, current store.Entry, config *unstructured.Unstructured, o api.Options) error {
	presumed, err := dump.PresumedManifest(c.server.Store(), kind, current)
	if err != nil {
		return err
	}
	patchType, patch, err := lastapplied.Patch(kind.View(current.Object), presumed, config)
	if err != nil {
		return fmt.Errorf("merging with the live object: %w", secret.Withhold(config, err))
	}
	_, err = c.server.Patch(kind, current.ID, patchType, patch, o)
	return err
}
