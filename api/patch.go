package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/secret"
	"github.com/kubetick/kubetick/internal/state/shortcut"
	"github.com/kubetick/kubetick/store"
)

const (
	// maxPatchOperations is Kubernetes' limit for a JSON patch.
	maxPatchOperations = 10_000
	// maxInspectedBytes is the largest patch that is read a second time to save work.
	maxInspectedBytes = 8 << 10
)

// Patch changes an object, or the subresource that the options name, by a JSON
// patch, a merge patch or a strategic merge patch against this version of its kind.
func (s *Server) Patch(kind *Kind, id store.ID, patchType types.PatchType, patch []byte, o Options) (store.Entry, error) {
	current, _, err := s.current(id)
	if err != nil {
		return store.Entry{}, err
	}
	if o.Subresource == "scale" {
		return s.patchScale(kind, current, patchType, patch, o)
	}
	from := current.Object
	if s.schemas != nil && bytes.Contains(patch, []byte("managedFields")) {
		if from, err = s.WithOwners(current); err != nil {
			return store.Entry{}, err
		}
	}
	obj, from := kind.New(), kind.View(from)
	// A pod spec is most of its object. One that the patch leaves alone need not go through JSON, or be checked again.
	_, spec, path := PodTemplate(from)
	spared := spec != nil && shortcut.SparedSpecs.On() && patchType != types.JSONPatchType && leavesAlone(patch, path+"spec")
	if spared {
		from = pods.WithSpec(from, &corev1.PodSpec{}, PodTemplate)
	}
	if err := patchInto(obj, from, patchType, patch, &o); err != nil {
		return store.Entry{}, err
	}
	if _, emptied, _ := PodTemplate(obj); spared {
		*emptied = *spec
	}
	if err := cmp.Or(kind.RequireVersion(obj), kind.checkUIDKept(current, obj)); err != nil {
		return store.Entry{}, err
	}
	return s.update(kind, current, obj, &o)
}

// RequireVersion refuses an update that has no resource version, if Kubernetes takes
// none such for this kind. A patch becomes one by removing the version.
func (k *Kind) RequireVersion(obj store.Object) error {
	if obj.GetResourceVersion() != "" || !k.needsVersion {
		return nil
	}
	return apierrors.NewInvalid(schema.GroupKind{Group: k.Group, Kind: k.Resource}, obj.GetName(),
		field.ErrorList{field.Invalid(field.NewPath("metadata", "resourceVersion"), 0, "must be specified for an update")})
}

// checkUIDKept refuses a patch or an apply that changes the UID. Only in a whole update is a UID a precondition, and so a conflict.
func (k *Kind) checkUIDKept(current store.Entry, obj store.Object) error {
	uid := obj.GetUID()
	if uid == "" || uid == current.UID {
		return nil
	}
	if err := current.CheckVersion(obj.GetResourceVersion()); err != nil {
		return err
	}
	return apierrors.NewInvalid(k.GroupKind(), current.Name, field.ErrorList{field.Invalid(field.NewPath("metadata", "uid"), uid, "field is immutable")})
}

// leavesAlone reports whether a merge patch surely changes nothing at or above a path such as spec.template.spec.
func leavesAlone(patch []byte, path string) bool {
	if len(patch) > maxInspectedBytes {
		return false
	}
	for name := range strings.SplitSeq(path, ".") {
		var fields map[string]json.RawMessage
		if json.Unmarshal(patch, &fields) != nil || fields == nil {
			return false
		}
		for field := range fields {
			if strings.HasPrefix(field, "$") { // A directive, which can replace or prune what it does not name.
				return false
			}
		}
		if patch = fields[name]; patch == nil {
			return true
		}
	}
	return false
}

func (s *Server) patchScale(kind *Kind, current store.Entry, patchType types.PatchType, patch []byte, o Options) (store.Entry, error) {
	was, err := kind.Scale(current.Object)
	if err != nil {
		return store.Entry{}, err
	}
	scale := &autoscalingv1.Scale{TypeMeta: was.TypeMeta}
	if err := patchInto(scale, was, patchType, patch, &o); err != nil {
		return store.Entry{}, err
	}
	return s.UpdateScale(kind, current.ID, scale, o)
}

func patchInto(into, from runtime.Object, patchType types.PatchType, patch []byte, o *Options) error {
	if len(patch) > MaxObjectBytes {
		return tooLarge("the patch")
	}
	original, err := json.Marshal(from)
	if err != nil {
		return apierrors.NewInternalError(err)
	}
	patched, err := applyPatch(original, from, patchType, patch)
	if err != nil {
		return err
	}
	if len(patched) > MaxObjectBytes {
		return tooLarge("the patched object")
	}
	if err := decodeInto(into, patched, o); err != nil {
		if secret.Is(from) {
			patch = []byte(secret.Redacted)
		}
		return apierrors.NewInvalid(schema.GroupKind{}, "", field.ErrorList{field.Invalid(field.NewPath("patch"), string(patch), err.Error())})
	}
	return checkKind(into, from.GetObjectKind().GroupVersionKind())
}

func tooLarge(what string) error {
	return apierrors.NewRequestEntityTooLargeError(fmt.Sprintf("%s is over the limit of %d bytes", what, MaxObjectBytes))
}

func applyPatch(original []byte, example runtime.Object, patchType types.PatchType, patch []byte) (patched []byte, err error) {
	// The patch libraries panic on some malformed input, such as a merge key that is a list.
	defer func() {
		if problem := recover(); problem != nil {
			err = apierrors.NewBadRequest("malformed patch: " + secret.Withhold(example, fmt.Errorf("%v", problem)).Error())
		}
	}()
	_, custom := example.(*unstructured.Unstructured)
	switch {
	case patchType == types.JSONPatchType:
		return applyJSONPatch(original, example, patch)
	case patchType == types.MergePatchType:
		patched, err = jsonpatch.MergePatch(original, patch)
	case patchType == types.StrategicMergePatchType && !custom:
		patched, err = strategicpatch.StrategicMergePatch(original, patch, example)
	default:
		return nil, unsupportedPatch(custom)
	}
	if err != nil {
		return nil, apierrors.NewBadRequest("error decoding patch: " + secret.Withhold(example, err).Error())
	}
	return patched, nil
}

func applyJSONPatch(document []byte, example runtime.Object, patch []byte) ([]byte, error) {
	operations, err := jsonpatch.DecodePatch(patch)
	if err != nil {
		return nil, apierrors.NewBadRequest("error decoding patch: " + secret.Withhold(example, err).Error())
	}
	if len(operations) > maxPatchOperations {
		return nil, apierrors.NewRequestEntityTooLargeError(fmt.Sprintf("The allowed maximum operations in a JSON patch is %d, got %d", maxPatchOperations, len(operations)))
	}
	// Each copy can double the document, so its size is checked after every one.
	copied := 0
	for from, i := 0, 0; i < len(operations); i++ {
		if operations[i].Kind() != "copy" && i < len(operations)-1 {
			continue
		}
		if document, err = operations[from : i+1].Apply(document); err != nil {
			return nil, rejectedPatch(example, err)
		}
		if from, copied = i+1, copied+len(document); copied > 4*MaxObjectBytes {
			return nil, tooLarge("what the patch copies")
		}
	}
	return document, nil
}

// rejectedPatch is Kubernetes' reply, which does not say what was wrong, wrapped in an error that does.
func rejectedPatch(example runtime.Object, err error) error {
	cause := secret.Withhold(example, err)
	if errors.Is(err, jsonpatch.ErrTestFailed) {
		cause = fmt.Errorf("a test operation failed: %w", cause)
	} else if errors.Is(err, jsonpatch.ErrMissing) && secret.Is(example) {
		cause = errors.New("an operation names a path that is missing")
	}
	return fmt.Errorf("%w: %w", apierrors.NewGenericServerResponse(http.StatusUnprocessableEntity, "", schema.GroupResource{}, "", "", 0, false), cause)
}

func unsupportedPatch(custom bool) error {
	accepted := "application/json-patch+json, application/merge-patch+json, application/strategic-merge-patch+json, application/apply-patch+yaml"
	if custom {
		accepted = "application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml"
	}
	return &apierrors.StatusError{ErrStatus: metav1.Status{
		Status: metav1.StatusFailure, Code: http.StatusUnsupportedMediaType, Reason: metav1.StatusReasonUnsupportedMediaType,
		Message: "the body of the request was in an unknown format - accepted media types include: " + accepted,
	}}
}
