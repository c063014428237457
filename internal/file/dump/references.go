package dump

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/store"
)

// A user is a pod or a workload, while what its spec names is looked for.
type user struct {
	*Dump
	object store.Object
	spec   *corev1.PodSpec
	// started says that it is a pod that had all that it names.
	started bool
	// missed holds "namespace/singular/name" of what the dump's own statuses say does not exist.
	missed map[string]bool
	// missedKeys holds, under such a name, the keys that they say a ConfigMap or a Secret lacks.
	missedKeys map[string][]string
}

// addReferences stands in for what pods need to be admitted and to start. Pods go first, since they say more than templates.
func (d *Dump) addReferences() {
	d.addClaimsOfVolumes()
	missed, missedKeys := d.missed()
	for _, it := range slices.Backward(d.items) {
		if _, spec, _ := api.PodTemplate(it.object); spec != nil {
			pod, isPod := it.object.(*corev1.Pod)
			u := user{d, it.object, spec, isPod && pod.Status.Phase == corev1.PodRunning, missed, missedKeys}
			u.addClasses()
			u.addEnvironment()
			u.addVolumes()
		}
	}
}

var (
	notFound    = regexp.MustCompile(`(\w+) "([^"]+)" not found`)
	keyNotFound = regexp.MustCompile(`couldn't find key (\S+) in (\w+) \S+/(\S+)`)
)

func (d *Dump) missed() (missed map[string]bool, missedKeys map[string][]string) {
	missed, missedKeys = map[string]bool{}, map[string][]string{}
	for _, it := range d.items {
		hear := func(message string) {
			if match := notFound.FindStringSubmatch(message); match != nil {
				missed[it.namespace+"/"+strings.ToLower(match[1])+"/"+match[2]] = true
			} else if match := keyNotFound.FindStringSubmatch(message); match != nil {
				if name := it.namespace + "/" + strings.ToLower(match[2]) + "/" + match[3]; !slices.Contains(missedKeys[name], match[1]) {
					missedKeys[name] = append(missedKeys[name], match[1])
				}
			}
		}
		switch obj := it.object.(type) {
		case *appsv1.ReplicaSet:
			for _, c := range obj.Status.Conditions {
				hear(c.Message)
			}
		case *corev1.Pod:
			if c := pods.Condition(obj, corev1.PodScheduled); c != nil {
				hear(c.Message)
			}
			for _, status := range slices.Concat(obj.Status.InitContainerStatuses, obj.Status.ContainerStatuses) {
				if status.State.Waiting != nil {
					hear(status.State.Waiting.Message)
				}
			}
		}
	}
	return missed, missedKeys
}

// lacks reports whether an object was left out of the dump, as against missing from the cluster.
func (u *user) lacks(kind *api.Kind, name string) (meta metav1.ObjectMeta, leftOut bool) {
	if meta.Name = name; kind.Namespaced {
		meta.Namespace = u.object.GetNamespace()
	}
	return meta, name != "" && u.byName[key{kind.GroupKind(), meta.Namespace, name}] == nil &&
		(u.started || !u.covered[key{kind.GroupKind(), meta.Namespace, ""}]) && !u.missed[u.object.GetNamespace()+"/"+kind.Singular+"/"+name]
}

func (u *user) addClasses() {
	if meta, lacks := u.lacks(api.ServiceAccounts, u.spec.ServiceAccountName); lacks && meta.Name != "default" {
		u.standIn(&corev1.ServiceAccount{ObjectMeta: meta})
	}
	if meta, lacks := u.lacks(api.PriorityClasses, u.spec.PriorityClassName); lacks && !strings.HasPrefix(meta.Name, "system-") {
		u.standIn(&schedulingv1.PriorityClass{ObjectMeta: meta, Value: ptr.Deref(u.spec.Priority, 0), PreemptionPolicy: u.spec.PreemptionPolicy})
	}
	if meta, lacks := u.lacks(api.RuntimeClasses, ptr.Deref(u.spec.RuntimeClassName, "")); lacks {
		class := &nodev1.RuntimeClass{ObjectMeta: meta, Handler: "stand-in"}
		if u.spec.Overhead != nil {
			class.Overhead = &nodev1.Overhead{PodFixed: u.spec.Overhead}
		}
		u.standIn(class)
	}
}

func containersOf(spec *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
			for i := range containers {
				if !yield(&containers[i]) {
					return
				}
			}
		}
	}
}

func (u *user) addEnvironment() {
	for c := range containersOf(u.spec) {
		for _, from := range c.EnvFrom {
			if ref := from.ConfigMapRef; ref != nil {
				u.need(api.ConfigMaps, ref.Name, ref.Optional)
			} else if ref := from.SecretRef; ref != nil {
				u.need(api.Secrets, ref.Name, ref.Optional)
			}
		}
		for _, variable := range c.Env {
			switch from := variable.ValueFrom; {
			case from == nil:
			case from.ConfigMapKeyRef != nil:
				u.need(api.ConfigMaps, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional, corev1.KeyToPath{Key: from.ConfigMapKeyRef.Key})
			case from.SecretKeyRef != nil:
				u.need(api.Secrets, from.SecretKeyRef.Name, from.SecretKeyRef.Optional, corev1.KeyToPath{Key: from.SecretKeyRef.Key})
			}
		}
	}
}

func (u *user) addVolumes() {
	for i := range u.spec.Volumes {
		switch v := &u.spec.Volumes[i]; {
		case v.ConfigMap != nil:
			u.need(api.ConfigMaps, v.ConfigMap.Name, v.ConfigMap.Optional, v.ConfigMap.Items...)
		case v.Secret != nil:
			u.need(api.Secrets, v.Secret.SecretName, v.Secret.Optional, v.Secret.Items...)
		case v.PersistentVolumeClaim != nil:
			if meta, lacks := u.lacks(api.PersistentVolumeClaims, v.PersistentVolumeClaim.ClaimName); lacks {
				u.standIn(u.claimFor(u.object, meta.Name))
			}
		case v.Ephemeral != nil && v.Ephemeral.VolumeClaimTemplate != nil:
			u.addEphemeral(v)
		case v.Projected != nil:
			for _, source := range v.Projected.Sources {
				if from := source.ConfigMap; from != nil {
					u.need(api.ConfigMaps, from.Name, from.Optional, from.Items...)
				} else if from := source.Secret; from != nil {
					u.need(api.Secrets, from.Name, from.Optional, from.Items...)
				}
			}
		}
	}
}

// need sees that a ConfigMap or a Secret exists and has some keys. Of the dump's own, only an emptied one gains any.
func (u *user) need(kind *api.Kind, name string, optional *bool, keys ...corev1.KeyToPath) {
	if ptr.Deref(optional, false) || name == wellknown.RootCA {
		return
	}
	meta, lacks := u.lacks(kind, name)
	if lacks {
		made := kind.New()
		made.SetNamespace(meta.Namespace)
		made.SetName(name)
		u.standIn(made)
	}
	it := u.byName[key{kind.GroupKind(), meta.Namespace, name}]
	if it == nil || len(keys) == 0 && it.source != nil {
		return
	}
	missing := u.missedKeys[meta.Namespace+"/"+kind.Singular+"/"+name]
	keys = slices.DeleteFunc(slices.Clone(keys), func(k corev1.KeyToPath) bool { return slices.Contains(missing, k.Key) })
	switch obj := it.object.(type) {
	case *corev1.ConfigMap:
		if u.mayFill(it, len(obj.Data)+len(obj.BinaryData)) {
			markUnknown(&obj.ObjectMeta, missing)
			obj.Data = withKeys(obj.Data, keys, "")
		}
	case *corev1.Secret:
		if u.mayFill(it, len(obj.Data)) {
			markUnknown(&obj.ObjectMeta, missing)
			obj.Data = withKeys(obj.Data, keys, []byte{})
		}
	}
}

func (u *user) mayFill(it *item, keys int) bool {
	if it.source != nil && keys == 0 && u.started {
		it.emptied = true
		u.notes.add("made up the keys of each "+it.kind.Kind+" that is empty in the dump", qualified(it.namespace, it.name))
	}
	return it.source == nil || it.emptied
}

// markUnknown says that an object may have any key but some. With no manifest to remember, it loses the mark at the first apply.
func markUnknown(meta *metav1.ObjectMeta, missing []string) {
	metav1.SetMetaDataAnnotation(meta, behavior.KnownToLack, strings.Join(missing, ","))
	delete(meta.Annotations, corev1.LastAppliedConfigAnnotation)
	meta.ManagedFields = nil
}

func withKeys[V any](data map[string]V, keys []corev1.KeyToPath, empty V) map[string]V {
	if data == nil {
		data = map[string]V{}
	}
	for _, k := range keys {
		data[k.Key] = empty
	}
	return data
}
