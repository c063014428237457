package kubetick

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/rollout"
	"github.com/kubetick/kubetick/store"
)

var (
	paused    = &journal.Reason{Name: "Pause", Message: "Paused the rollout of {name}"}
	resumed   = &journal.Reason{Name: "Resume", Message: "Resumed the rollout of {name}"}
	restarted = &journal.Reason{Name: "Restart", Message: "Restarted the pods of {name}"}
	undone    = &journal.Reason{Name: "Undo", Message: "Rolled {name} back to revision {0}"}
)

// RolloutStatus says how far a Deployment, DaemonSet or StatefulSet has got. For
// a Deployment past its progress deadline the error wraps [rollout.ErrDeadline].
func (c *Cluster) RolloutStatus(target string) (status rollout.Status, err error) {
	err = c.readTarget(target, func(_ *api.Kind, entry store.Entry) (err error) {
		status, err = rollout.StatusOf(entry.Object)
		return err
	})
	return status, err
}

// AwaitRollout advances time until a rollout is done, has failed, or has taken the limit.
func (c *Cluster) AwaitRollout(target string, limit time.Duration) error {
	var status rollout.Status
	var failure error
	err := c.RunUntil(limit, func() bool {
		status, failure = c.RolloutStatus(target)
		return status.Done || failure != nil
	})
	if errors.Is(err, ErrTimeout) {
		if obj, _ := c.Get(target); obj != nil && checkRollable(obj, "finish") != nil {
			return fmt.Errorf("%w: %s is paused", err, target)
		}
		return fmt.Errorf("%w: %s", err, status)
	}
	return cmp.Or(err, failure)
}

// RolloutPause stops a Deployment's rollout where it is. The Deployment still scales.
func (c *Cluster) RolloutPause(target string) error { return c.setPaused(target, true, paused) }

// RolloutResume lets a paused Deployment go on.
func (c *Cluster) RolloutResume(target string) error { return c.setPaused(target, false, resumed) }

func (c *Cluster) setPaused(target string, pause bool, reason *journal.Reason) error {
	return c.change(target, reason.Note(), func(obj Object) error {
		d, ok := obj.(*appsv1.Deployment)
		if !ok {
			return apierrors.NewBadRequest("only a Deployment can be paused, not " + target)
		}
		d.Spec.Paused = pause
		return nil
	})
}

// checkRollable refuses what has no rollout, and a Deployment that is paused.
func checkRollable(obj Object, verb string) error {
	switch o := obj.(type) {
	case *appsv1.DaemonSet, *appsv1.StatefulSet:
		return nil
	case *appsv1.Deployment:
		if o.Spec.Paused && verb != "" {
			return apierrors.NewBadRequest(fmt.Sprintf("you cannot %s a paused deployment; resume it first", verb))
		}
		return nil
	default:
		return apierrors.NewBadRequest(fmt.Sprintf("a %s has no rollout", obj.GetObjectKind().GroupVersionKind().Kind))
	}
}

// RolloutRestart replaces every pod, by stamping the template with the time.
func (c *Cluster) RolloutRestart(target string) error {
	return c.change(target, restarted.Note(), func(obj Object) error {
		if err := checkRollable(obj, "restart"); err != nil {
			return err
		}
		template, _, _ := api.PodTemplate(obj)
		now := c.Now().Format(time.RFC3339)
		if template.Annotations[revisions.RestartedAtKey] == now {
			return apierrors.NewBadRequest(target + " was restarted within this second; advance time first")
		}
		metav1.SetMetaDataAnnotation(template, revisions.RestartedAtKey, now)
		return nil
	})
}

// A Revision is one template in a workload's history.
type Revision struct {
	Number      int64
	ChangeCause string
	Template    corev1.PodTemplateSpec

	holder Object // The ReplicaSet or ControllerRevision.
}

// RolloutHistory returns the revisions that a Deployment, DaemonSet or StatefulSet keeps, oldest first.
func (c *Cluster) RolloutHistory(target string) (history []Revision, err error) {
	err = c.readTarget(target, func(_ *api.Kind, entry store.Entry) (err error) {
		if err = checkRollable(entry.Object, ""); err == nil {
			history, err = c.history(entry.ID)
		}
		return err
	})
	return history, err
}

func (c *Cluster) history(owner store.ID) (history []Revision, err error) {
	for child := range c.server.Store().Dependents(owner) {
		revision := Revision{ChangeCause: child.Object.GetAnnotations()[revisions.ChangeCauseKey], holder: child.Object}
		switch holder := child.Object.(type) {
		case *appsv1.ReplicaSet:
			revision.Number, revision.Template = revisions.Of(holder), *holder.Spec.Template.DeepCopy()
		case *appsv1.ControllerRevision:
			var kept appsv1.DaemonSet // A revision's data is a patch that holds spec.template.
			if err := json.Unmarshal(holder.Data.Raw, &kept); err != nil {
				return nil, fmt.Errorf("controllerrevision %s: %w", holder.Name, err)
			}
			revision.Number, revision.Template = holder.Revision, kept.Spec.Template
		}
		if revision.Number > 0 && child.Controller == owner {
			history = append(history, revision)
		}
	}
	slices.SortStableFunc(history, func(a, b Revision) int { return cmp.Compare(a.Number, b.Number) })
	return history, nil
}

// RolloutUndo goes back to a revision, or with 0 to the one before the latest. That template then gets a new, highest number.
func (c *Cluster) RolloutUndo(target string, revision int64) error {
	return c.withTarget(target, func(kind *api.Kind, entry store.Entry) error {
		history, err := c.history(entry.ID)
		if err = cmp.Or(checkRollable(entry.Object, "roll back"), err); err != nil {
			return err
		}
		at := slices.IndexFunc(history, func(r Revision) bool { return r.Number == revision })
		if revision == 0 {
			if at = len(history) - 2; at < 0 {
				return apierrors.NewBadRequest(fmt.Sprintf("no rollout history found for %s %q", kind.Singular, entry.Name))
			}
		} else if at < 0 {
			return apierrors.NewBadRequest(fmt.Sprintf("unable to find specified revision %d in history", revision))
		}
		to := history[at]
		return c.changeEntry(kind, entry, undone.Note(int32(to.Number)), func(obj Object) error {
			if d, ok := obj.(*appsv1.Deployment); !ok {
				template, spec, _ := api.PodTemplate(obj)
				*template, *spec = to.Template.ObjectMeta, to.Template.Spec
			} else if set, ok := to.holder.(*appsv1.ReplicaSet); ok && !revisions.SameTemplate(&d.Spec.Template, &to.Template) {
				revisions.Undo(d, set)
			}
			return nil
		})
	})
}
