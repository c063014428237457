package kubetick

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var (
	scaledByHand = &journal.Reason{Name: "Scale", Message: "Scaled {name} to {0}"}
	imageSet     = &journal.Reason{Name: "SetImage", PlainText: true, Message: "Set the image of {name}: {text}"}
	labelled     = &journal.Reason{Name: "Label", PlainText: true, Message: "Labelled {name}: {text}"}
	annotated    = &journal.Reason{Name: "Annotate", Message: "Annotated {name}"}
)

// A DeleteOption changes how [Cluster.Delete] treats dependents or a pod's grace period.
type DeleteOption func(*metav1.DeleteOptions)

func propagation(policy metav1.DeletionPropagation) DeleteOption {
	return func(o *metav1.DeleteOptions) { o.PropagationPolicy = &policy }
}

// Orphan leaves the dependents running, without their owner.
func Orphan() DeleteOption { return propagation(metav1.DeletePropagationOrphan) }

// Foreground keeps the object, marked as being deleted, until its dependents have gone.
func Foreground() DeleteOption { return propagation(metav1.DeletePropagationForeground) }

// GracePeriod overrides a pod's own. Zero removes the pod at once, as kubectl's --force does.
func GracePeriod(seconds int64) DeleteOption {
	return func(o *metav1.DeleteOptions) { o.GracePeriodSeconds = &seconds }
}

// Delete deletes an object and, as kubectl does by default, its dependents in the background.
func (c *Cluster) Delete(target string, options ...DeleteOption) error {
	var how metav1.DeleteOptions
	propagation(metav1.DeletePropagationBackground)(&how)
	for _, option := range options {
		if option == nil {
			return errNilFunction
		}
		option(&how)
	}
	return c.withTarget(target, func(_ *api.Kind, entry store.Entry) error {
		_, _, err := c.server.Delete(entry.ID, how, access.Options(c))
		return err
	})
}

// Scale sets the replicas of anything that has a scale subresource.
func (c *Cluster) Scale(target string, replicas int32) error {
	return c.withTarget(target, func(kind *api.Kind, entry store.Entry) error {
		if !kind.HasScale {
			return apierrors.NewBadRequest("a " + kind.Kind + " cannot be scaled")
		}
		o := access.Options(c)
		o.Note = scaledByHand.Note(replicas)
		_, err := c.server.UpdateScale(kind, entry.ID, &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: replicas}}, o)
		return err
	})
}

// Patch applies a patch written in JSON or YAML: a strategic merge patch, as
// kubectl's default is, or for a custom resource a merge patch.
func (c *Cluster) Patch(target, patch string) error { return c.PatchAs(target, "", patch) }

// PatchAs is [Cluster.Patch] with types.JSONPatchType, MergePatchType or StrategicMergePatchType.
func (c *Cluster) PatchAs(target string, patchType types.PatchType, patch string) error {
	data, err := manifest.ParsePatch([]byte(patch))
	if err != nil {
		return apierrors.NewBadRequest(fmt.Sprintf("the patch for %s: %v", target, err))
	}
	return c.withTarget(target, func(kind *api.Kind, entry store.Entry) error {
		if def, _ := kind.Definition(); patchType == "" && def != nil {
			patchType = types.MergePatchType
		} else if patchType == "" {
			patchType = types.StrategicMergePatchType
		}
		if data[0] == '[' && patchType != types.JSONPatchType {
			return apierrors.NewBadRequest("a list of operations is a JSON patch: use PatchAs with types.JSONPatchType")
		}
		if _, err := c.server.Patch(kind, entry.ID, patchType, data, access.Options(c)); err != nil {
			return fmt.Errorf("patching %s: %w", target, plainPatchError(err))
		}
		return nil
	})
}

// plainPatchError keeps only the cause of Kubernetes' ` "" is invalid: patch: Invalid value: "PATCH": cause`.
func plainPatchError(err error) error {
	var refusal *apierrors.StatusError
	if !errors.As(err, &refusal) {
		return err
	}
	status := refusal.Status()
	rest, nameless := strings.CutPrefix(status.Message, ` "" is invalid: patch: Invalid value: `)
	if !nameless {
		return err
	}
	patch, _ := strconv.QuotedPrefix(rest)
	status.Message = strings.TrimPrefix(rest, patch+": ")
	return &apierrors.StatusError{ErrStatus: status}
}

// change updates a target with what a function makes of a deep copy.
func (c *Cluster) change(target string, note journal.Note, edit func(Object) error) error {
	return c.withTarget(target, func(kind *api.Kind, entry store.Entry) error { return c.changeEntry(kind, entry, note, edit) })
}

func (c *Cluster) changeEntry(kind *api.Kind, entry store.Entry, note journal.Note, edit func(Object) error) error {
	obj := kind.View(entry.Object).DeepCopyObject().(Object)
	if err := edit(obj); err != nil {
		return err
	}
	o := access.Options(c)
	o.Note = note
	_, err := c.server.Update(entry.ID, obj, o)
	return err
}

// Label sets labels written as "key=value", and removes those written as "key-". It overwrites.
func (c *Cluster) Label(target string, changes ...string) error {
	return c.change(target, labelled.Text(strings.Join(changes, " ")), func(obj Object) error {
		labels, err := changed(obj.GetLabels(), changes)
		obj.SetLabels(labels)
		return err
	})
}

// Annotate is [Cluster.Label] for annotations.
func (c *Cluster) Annotate(target string, changes ...string) error {
	return c.change(target, annotated.Note(), func(obj Object) error {
		annotations, err := changed(obj.GetAnnotations(), changes)
		obj.SetAnnotations(annotations)
		return err
	})
}

func changed(old map[string]string, changes []string) (map[string]string, error) {
	next := map[string]string{}
	maps.Copy(next, old)
	for _, change := range changes {
		if key, value, set := strings.Cut(change, "="); set {
			next[key] = value
		} else if key, remove := strings.CutSuffix(change, "-"); remove {
			delete(next, key)
		} else {
			return nil, apierrors.NewBadRequest(fmt.Sprintf("%q is neither KEY=VALUE nor KEY-", change))
		}
	}
	if len(next) == 0 {
		return nil, nil
	}
	return next, nil
}

// SetImage changes images in a pod or a workload's template, each written as "container=image". The container * means all.
func (c *Cluster) SetImage(target string, changes ...string) error {
	return c.change(target, imageSet.Text(strings.Join(changes, " ")), func(obj Object) error {
		_, spec, _ := api.PodTemplate(obj)
		if len(changes) == 0 {
			return apierrors.NewBadRequest("name at least one CONTAINER=IMAGE")
		}
		if spec == nil {
			return apierrors.NewBadRequest(target + " has no containers")
		}
		for _, change := range changes {
			name, image, ok := strings.Cut(change, "=")
			if !ok {
				return apierrors.NewBadRequest(fmt.Sprintf("%q is not CONTAINER=IMAGE", change))
			}
			if others := setImage(spec, name, image); others != nil {
				return apierrors.NewBadRequest(fmt.Sprintf("unable to find container named %q: %s has %s", name, target, strings.Join(others, ", ")))
			}
		}
		return nil
	})
}

// setImage returns the containers' names if none has the given one.
func setImage(spec *corev1.PodSpec, name, image string) (others []string) {
	found := false
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			if others = append(others, containers[i].Name); name == "*" || name == containers[i].Name {
				containers[i].Image, found = image, true
			}
		}
	}
	if found {
		return nil
	}
	return others
}
