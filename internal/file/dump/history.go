package dump

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/revisions"
	"github.com/kubetick/kubetick/store"
)

// guessedKey keeps a template that was guessed from a pod apart from its workload's present one.
const guessedKey = "dump.kubetick.io/guessed-from"

// respell writes a revision's template as this release would, since revisions are compared by their bytes.
func respell(revision *appsv1.ControllerRevision) (err error) {
	owner := metav1.GetControllerOf(revision)
	if owner == nil || owner.APIVersion != "apps/v1" {
		return nil
	}
	kept, err := api.DaemonSets.Decode(revision.Data.Raw, api.Options{FieldValidation: metav1.FieldValidationIgnore})
	if err != nil {
		return fmt.Errorf("data: %w", err)
	}
	api.DaemonSets.Default(kept)
	revision.Data.Raw, err = owned.RevisionData(&kept.(*appsv1.DaemonSet).Spec.Template)
	return err
}

// A cohort is the pods of one workload that have one revision, oldest first.
type cohort struct {
	label string
	pods  []*corev1.Pod
}

// cohorts groups pods by a label, in the order in which each group's newest pod was made.
func cohorts(members []*corev1.Pod, label string) (groups []cohort) {
	at := map[string]int{}
	for _, pod := range members {
		value := pod.Labels[label]
		if _, known := at[value]; !known {
			at[value], groups = len(groups), append(groups, cohort{label: value})
		}
		groups[at[value]].pods = append(groups[at[value]].pods, pod)
	}
	slices.SortStableFunc(groups, func(a, b cohort) int {
		return a.pods[len(a.pods)-1].CreationTimestamp.Compare(b.pods[len(b.pods)-1].CreationTimestamp.Time)
	})
	return slices.DeleteFunc(groups, func(c cohort) bool { return c.label == "" })
}

// addHistory stands in for the revisions that pods name, without which every workload would roll out afresh.
func (d *Dump) addHistory() {
	owned, recorded := map[types.UID][]*corev1.Pod{}, map[types.UID]bool{}
	for _, it := range d.items {
		owner := metav1.GetControllerOfNoCopy(it.object)
		if owner == nil {
			continue
		}
		switch obj := it.object.(type) {
		case *appsv1.ControllerRevision, *appsv1.ReplicaSet:
			recorded[owner.UID] = true
		case *corev1.Pod:
			uid, name := owner.UID, strings.TrimSuffix(owner.Name, "-"+obj.Labels[appsv1.DefaultDeploymentUniqueLabelKey])
			if above := find[*appsv1.Deployment](d, obj.Namespace, name); above != nil && owner.Kind == api.ReplicaSets.Kind && d.byUID[uid] == nil {
				uid = above.UID
			}
			owned[uid] = append(owned[uid], obj)
		}
	}
	for _, it := range d.items {
		if uid := it.object.GetUID(); uid != "" && !recorded[uid] {
			switch set := it.object.(type) {
			case *appsv1.StatefulSet:
				d.addStatefulSetHistory(set, owned[uid])
			case *appsv1.DaemonSet:
				d.addDaemonSetHistory(set, owned[uid])
			case *appsv1.Deployment:
				d.addReplicaSets(set, owned[uid])
			}
		}
	}
}

func (d *Dump) addStatefulSetHistory(set *appsv1.StatefulSet, members []*corev1.Pod) {
	present := set.Status.UpdateRevision
	if set.Status.ObservedGeneration < set.Generation && set.Status.UpdatedReplicas > 0 && !runsImagesOf(members, &set.Spec.Template) {
		present = "" // The status is of an earlier template.
	}
	d.addRevisions(set, &set.Spec.Template, cohorts(members, appsv1.StatefulSetRevisionLabel), present, func(name string) (string, map[string]string) {
		return name, owned.Labelled(set.Spec.Template.Labels, owned.StatefulSetHashLabel, strings.TrimPrefix(name, set.Name+"-"))
	})
}

func (d *Dump) addDaemonSetHistory(set *appsv1.DaemonSet, members []*corev1.Pod) {
	groups, present := cohorts(members, appsv1.DefaultDaemonSetUniqueLabelKey), revisions.Hash(&set.Spec.Template, set.Status.CollisionCount)
	generation := cmp.Or(set.Annotations[appsv1.DeprecatedTemplateGeneration], "1")
	for _, c := range groups {
		if slices.ContainsFunc(c.pods, func(pod *corev1.Pod) bool { return pod.Labels["pod-template-generation"] == generation }) {
			present = c.label
			break
		}
		// After an undo, pods that were never replaced are up to date under an old generation.
		if set.Status.ObservedGeneration >= set.Generation && int(set.Status.UpdatedNumberScheduled) == len(c.pods) && (len(groups) == 1 || runsImagesOf(c.pods, &set.Spec.Template)) {
			present = c.label
		}
	}
	d.addRevisions(set, &set.Spec.Template, groups, present, func(hash string) (string, map[string]string) {
		return set.Name + "-" + hash, owned.Labelled(set.Spec.Template.Labels, appsv1.DefaultDaemonSetUniqueLabelKey, hash)
	})
}

// addRevisions makes one for each cohort, and last the present one, if its label is known.
func (d *Dump) addRevisions(owner store.Object, template *corev1.PodTemplateSpec, groups []cohort, present string, identify func(label string) (name string, labels map[string]string)) {
	var number int64
	add := func(label string, kept *corev1.PodTemplateSpec) {
		patch, _ := owned.RevisionData(kept) // What came from JSON goes back to it.
		revision := &appsv1.ControllerRevision{ObjectMeta: childOf(owner), Data: runtime.RawExtension{Raw: patch}, Revision: number + 1}
		revision.Name, revision.Labels = identify(label)
		number++
		d.standIn(revision)
	}
	for _, c := range groups {
		if c.label != present {
			add(c.label, guessTemplate(template, c.pods[0]))
		}
	}
	if present != "" {
		add(present, template)
	}
}

func (d *Dump) addReplicaSets(owner *appsv1.Deployment, members []*corev1.Pod) {
	const hashKey = appsv1.DefaultDeploymentUniqueLabelKey
	groups := cohorts(members, hashKey)
	for i, c := range groups {
		template, number := owner.Spec.Template.DeepCopy(), max(revisions.Of(owner), int64(len(groups)))-int64(len(groups)-1-i)
		seen := owner.Status.ObservedGeneration >= owner.Generation && owner.Status.UpdatedReplicas > 0
		if i < len(groups)-1 || !seen && !runsImagesOf(c.pods, template) {
			template = guessTemplate(template, c.pods[0])
		}
		template.Labels = owned.Labelled(template.Labels, hashKey, c.label)
		selects, ref := ptr.Deref(owner.Spec.Selector, metav1.LabelSelector{}), metav1.GetControllerOfNoCopy(c.pods[0])
		selects.MatchLabels = owned.Labelled(selects.MatchLabels, hashKey, c.label)
		active := int32(len(slices.DeleteFunc(slices.Clone(c.pods), func(pod *corev1.Pod) bool { return !pods.Active(pod) })))
		set := &appsv1.ReplicaSet{
			ObjectMeta: childOf(owner),
			Spec:       appsv1.ReplicaSetSpec{Replicas: &active, MinReadySeconds: owner.Spec.MinReadySeconds, Selector: &selects, Template: *template},
		}
		set.Name, set.UID, set.Labels = ref.Name, ref.UID, template.Labels
		set.Annotations = map[string]string{revisions.Key: strconv.FormatInt(number, 10)}
		d.standIn(set)
	}
}

func childOf(owner store.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: owner.GetNamespace(), CreationTimestamp: owner.GetCreationTimestamp(), OwnerReferences: owned.By(owner)}
}

// guessTemplate returns a workload's template with the images of one of its older pods.
func guessTemplate(present *corev1.PodTemplateSpec, pod *corev1.Pod) *corev1.PodTemplateSpec {
	guess := present.DeepCopy()
	metav1.SetMetaDataAnnotation(&guess.ObjectMeta, guessedKey, pod.Name)
	for _, containers := range [][]corev1.Container{guess.Spec.InitContainers, guess.Spec.Containers} {
		for i := range containers {
			containers[i].Image = cmp.Or(imageOf(pod, containers[i].Name), containers[i].Image)
		}
	}
	return guess
}

// runsImagesOf reports whether any of the pods has all of a template's images.
func runsImagesOf(members []*corev1.Pod, template *corev1.PodTemplateSpec) bool {
	return slices.ContainsFunc(members, func(pod *corev1.Pod) bool {
		return !slices.ContainsFunc(template.Spec.Containers, func(c corev1.Container) bool { return imageOf(pod, c.Name) != c.Image })
	})
}

func imageOf(pod *corev1.Pod, container string) string {
	for c := range containersOf(&pod.Spec) {
		if c.Name == container {
			return c.Image
		}
	}
	return ""
}
