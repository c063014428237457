// Package lastapplied keeps the annotation in which kubectl apply remembers a
// manifest, so that the next apply can remove the fields that it drops.
//
// Where a whole manifest would take the annotations past Kubernetes' limit, its
// outline is kept: the fields without their values. To a three-way merge, kubectl's too, that is as good.
package lastapplied

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
)

const (
	key = corev1.LastAppliedConfigAnnotation
	// outlineMark opens an outline. A merge takes it for a dropped field, which no object has.
	outlineMark = `{"kubetick.io/outline":true,`
	// headroom is left for the annotations that the server and the loops add.
	headroom = 4 << 10
)

// Remember puts a configuration in its own annotation.
func Remember(config *unstructured.Unstructured) error {
	annotations, _, err := unstructured.NestedNullCoercingStringMap(config.Object, "metadata", "annotations")
	if err != nil {
		return err
	}
	own := map[string]string{}
	maps.Copy(own, annotations)
	delete(own, key)
	config.SetAnnotations(own)
	text, err := config.MarshalJSON()
	own[key] = string(text)
	config.SetAnnotations(own)
	return err
}

// Fits reports whether an object's annotations have room beside those of the live one, which may be nil.
func Fits(wanted, live metav1.Object) bool {
	annotations, size := wanted.GetAnnotations(), headroom
	for name, value := range annotations {
		size += len(name) + len(value)
	}
	if live != nil {
		for name, value := range live.GetAnnotations() {
			if _, replaced := annotations[name]; !replaced {
				size += len(name) + len(value)
			}
		}
	}
	return size <= apivalidation.TotalAnnotationSizeLimitB
}

// WithOutline returns a copy of a remembered configuration that remembers only its outline. The example is of its kind's Go type.
func WithOutline(config *unstructured.Unstructured, example metav1.Object) (*unstructured.Unstructured, error) {
	lists, err := listsOf(example)
	if err != nil {
		return nil, err
	}
	config = config.DeepCopy()
	annotations := config.GetAnnotations()
	delete(annotations, key)
	config.SetAnnotations(annotations)
	text, err := json.Marshal(outline(config.Object, lists))
	if err != nil {
		return nil, err
	}
	annotations[key] = outlineMark + string(text[len("{"):])
	config.SetAnnotations(annotations)
	return config, nil
}

// WithoutOutline returns the annotations other than an outline.
func WithoutOutline(annotations map[string]string) map[string]string {
	if strings.HasPrefix(annotations[key], outlineMark) {
		annotations = maps.Clone(annotations)
		delete(annotations, key)
	}
	return annotations
}

// listsOf says how a kind's lists merge. It is nil for a custom resource, whose lists are replaced whole.
func listsOf(example metav1.Object) (strategicpatch.LookupPatchMeta, error) {
	if _, custom := example.(*unstructured.Unstructured); custom {
		return nil, nil
	}
	return strategicpatch.NewPatchMetaFromStruct(example)
}

// outline keeps the keys of a map, and what tells apart the items of lists that merge. Other values become 0.
func outline(fields map[string]any, lists strategicpatch.LookupPatchMeta) map[string]any {
	kept := make(map[string]any, len(fields))
	for name, value := range fields {
		switch value := value.(type) {
		case nil:
			kept[name] = nil
		case map[string]any:
			var inner strategicpatch.LookupPatchMeta
			if lists != nil {
				inner, _, _ = lists.LookupPatchMetadataForStruct(name) // Free-form content has none.
			}
			kept[name] = outline(value, inner)
		case []any:
			kept[name] = outlineList(name, value, lists)
		default:
			kept[name] = 0
		}
	}
	return kept
}

func outlineList(name string, items []any, lists strategicpatch.LookupPatchMeta) []any {
	kept := []any{}
	if lists == nil {
		return kept
	}
	inner, how, err := lists.LookupPatchMetadataForSlice(name)
	if err != nil || !slices.Contains(how.GetPatchStrategies(), "merge") {
		return kept
	}
	for _, item := range items {
		if fields, ok := item.(map[string]any); ok {
			bare := outline(fields, inner)
			if id, has := fields[how.GetPatchMergeKey()]; has {
				bare[how.GetPatchMergeKey()] = id
			}
			item = bare
		}
		kept = append(kept, item)
	}
	return kept
}

// Patch returns what kubectl apply would send to take a live object to a remembered configuration.
// A presumed manifest, unless it is nil, stands for the one that the object remembers.
func Patch(live metav1.Object, presumed []byte, config *unstructured.Unstructured) (types.PatchType, []byte, error) {
	last := []byte(live.GetAnnotations()[key])
	if presumed != nil {
		if last = presumed; len(config.GetLabels()) == 0 { // Labels go one by one, or those of others would go too.
			config = config.DeepCopy()
			config.SetLabels(map[string]string{})
		}
	}
	wanted, err := config.MarshalJSON()
	if err != nil {
		return "", nil, err
	}
	current, err := json.Marshal(live)
	if err != nil {
		return "", nil, err
	}
	lists, err := listsOf(live)
	if err != nil {
		return "", nil, err
	}
	if lists == nil {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(last, wanted, current)
		return types.MergePatchType, patch, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(last, wanted, current, lists, true)
	return types.StrategicMergePatchType, patch, err
}
