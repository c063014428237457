package kubetick

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/store"
)

// maxApplyErrors is how many bad objects one call reports.
const maxApplyErrors = 10

// ApplyYAML applies a manifest as kubectl apply does: it creates what is missing,
// and otherwise merges three ways, removing the fields that the last applied
// manifest had and this one lacks. The manifest may be YAML, KYAML or JSON, with
// many documents or a List. If any object is refused, none is applied.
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
	if current, exists := c.server.Store().Find(kind.Collection, namespace, doc.Name); exists {
		return doc.Wrap(c.mergeThreeWays(kind, current, wanted.config, o))
	}
	_, err = c.server.Create(wanted.object, o)
	return doc.Wrap(err)
}

// rememberConfig puts a configuration in its own last-applied annotation.
func rememberConfig(config *unstructured.Unstructured) error {
	annotations, _, err := unstructured.NestedNullCoercingStringMap(config.Object, "metadata", "annotations")
	if err != nil {
		return err
	}
	own := map[string]string{}
	maps.Copy(own, annotations)
	delete(own, corev1.LastAppliedConfigAnnotation)
	config.SetAnnotations(own)
	text, err := config.MarshalJSON()
	own[corev1.LastAppliedConfigAnnotation] = string(text)
	config.SetAnnotations(own)
	return err
}

func (c *Cluster) mergeThreeWays(kind *api.Kind, current store.Entry, config *unstructured.Unstructured, o api.Options) error {
	last := []byte(current.Object.GetAnnotations()[corev1.LastAppliedConfigAnnotation])
	wanted, err := config.MarshalJSON()
	if err != nil {
		return err
	}
	live, err := json.Marshal(kind.View(current.Object))
	if err != nil {
		return err
	}
	var patch []byte
	patchType := types.StrategicMergePatchType
	if def, _ := kind.Definition(); def != nil {
		patchType = types.MergePatchType
		patch, err = jsonmergepatch.CreateThreeWayJSONMergePatch(last, wanted, live)
	} else {
		var lists strategicpatch.PatchMetaFromStruct
		if lists, err = strategicpatch.NewPatchMetaFromStruct(kind.New()); err == nil {
			patch, err = strategicpatch.CreateThreeWayMergePatch(last, wanted, live, lists, true)
		}
	}
	if err != nil {
		return fmt.Errorf("merging with the live object: %w", err)
	}
	_, err = c.server.Patch(kind, current.ID, patchType, patch, o)
	return err
}
