package api

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api/internal/defaults"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/internal/state/stable"
	"github.com/kubetick/kubetick/store"
)

const tokenMountPath = "/var/run/secrets/kubernetes.io/serviceaccount"

// completePod adds what Kubernetes' default admission plugins give a new pod.
// The pod shares its template's slices and maps, so each is replaced, never changed.
func (s *Server) completePod(pod *corev1.Pod) error {
	s.applyLimitRanges(pod)
	for _, admit := range []func(*corev1.Pod) error{s.giveServiceAccount, s.givePriority, s.giveRuntimeClass} {
		if err := admit(pod); err != nil {
			return apierrors.NewForbidden(Pods.GroupResource(), s.givenName(pod), err)
		}
	}
	tolerateOutages(&pod.Spec)
	defaults.PodSelectors(pod)
	pod.Status = corev1.PodStatus{Phase: corev1.PodPending, QOSClass: pods.QOSClass(&pod.Spec)}
	return nil
}

// givenName is what a real server's plugins call a pod, since they run before it generates a name.
func (s *Server) givenName(pod *corev1.Pod) string {
	if pod.GenerateName != "" && pod.Name == s.generateName(pod.GenerateName, 0) {
		return pod.GenerateName
	}
	return pod.Name
}

func (s *Server) giveServiceAccount(pod *corev1.Pod) error {
	spec := &pod.Spec
	name := cmp.Or(spec.ServiceAccountName, "default")
	spec.ServiceAccountName, spec.DeprecatedServiceAccount = name, name
	account := &corev1.ServiceAccount{}
	if entry, err := s.Get(ServiceAccounts, pod.Namespace, name); err == nil {
		account = entry.Object.(*corev1.ServiceAccount)
	} else if name != "default" { // A pod may come in the same manifest as its namespace, before any loop has run.
		return fmt.Errorf("error looking up service account %s/%s: serviceaccount %q not found", pod.Namespace, name, name)
	}
	if len(spec.ImagePullSecrets) == 0 {
		spec.ImagePullSecrets = account.ImagePullSecrets
	}
	if ptr.Deref(cmp.Or(spec.AutomountServiceAccountToken, account.AutomountServiceAccountToken), true) {
		mountToken(spec, stable.Name("kube-api-access-", stable.Text(0, cmp.Or(pod.GenerateName, pod.Name))))
	}
	return nil
}

func mountToken(spec *corev1.PodSpec, volume string) {
	mounted := false
	mount := func(containers []corev1.Container) []corev1.Container {
		containers = slices.Clone(containers)
		for i := range containers {
			c := &containers[i]
			if !slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return m.MountPath == tokenMountPath }) {
				c.VolumeMounts = append(slices.Clip(c.VolumeMounts), corev1.VolumeMount{Name: volume, ReadOnly: true, MountPath: tokenMountPath})
				mounted = true
			}
		}
		return containers
	}
	spec.InitContainers, spec.Containers = mount(spec.InitContainers), mount(spec.Containers)
	if mounted && !slices.ContainsFunc(spec.Volumes, func(v corev1.Volume) bool { return v.Name == volume }) {
		spec.Volumes = append(slices.Clip(spec.Volumes), corev1.Volume{Name: volume, VolumeSource: corev1.VolumeSource{Projected: tokenSource}})
	}
}

var tokenSource = &corev1.ProjectedVolumeSource{
	DefaultMode: ptr.To(corev1.ProjectedVolumeSourceDefaultMode),
	Sources: []corev1.VolumeProjection{
		{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", ExpirationSeconds: ptr.To[int64](3607)}},
		{ConfigMap: &corev1.ConfigMapProjection{
			LocalObjectReference: corev1.LocalObjectReference{Name: wellknown.RootCA}, Items: []corev1.KeyToPath{{Key: "ca.crt", Path: "ca.crt"}},
		}},
		{DownwardAPI: &corev1.DownwardAPIProjection{Items: []corev1.DownwardAPIVolumeFile{
			{Path: "namespace", FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.namespace"}},
		}}},
	},
}

func (s *Server) givePriority(pod *corev1.Pod) error {
	spec := &pod.Spec
	class := s.defaultPriorityClass()
	if name := spec.PriorityClassName; name != "" {
		entry, err := s.Get(PriorityClasses, "", name)
		if err != nil {
			return fmt.Errorf("no PriorityClass with name %s was found", name)
		}
		class = entry.Object.(*schedulingv1.PriorityClass)
	}
	if spec.Priority != nil && *spec.Priority != class.Value {
		return fmt.Errorf("the integer value of priority (%d) must not be provided in pod spec; priority admission controller computed %d from the given PriorityClass name", *spec.Priority, class.Value)
	}
	if spec.PreemptionPolicy != nil && *spec.PreemptionPolicy != *class.PreemptionPolicy {
		return fmt.Errorf("the string value of PreemptionPolicy (%s) must not be provided in pod spec; priority admission controller computed %s from the given PriorityClass name", *spec.PreemptionPolicy, *class.PreemptionPolicy)
	}
	spec.PriorityClassName, spec.Priority, spec.PreemptionPolicy = class.Name, &class.Value, class.PreemptionPolicy
	return nil
}

var noPriority = &schedulingv1.PriorityClass{PreemptionPolicy: ptr.To(corev1.PreemptLowerPriority)}

func (s *Server) defaultPriorityClass() *schedulingv1.PriorityClass {
	lowest := noPriority
	for entry := range s.store.Select(store.Query{Collection: PriorityClasses.Collection}) {
		if class := entry.Object.(*schedulingv1.PriorityClass); class.GlobalDefault && (lowest == noPriority || class.Value < lowest.Value) {
			lowest = class
		}
	}
	return lowest
}

func (s *Server) giveRuntimeClass(pod *corev1.Pod) error {
	spec := &pod.Spec
	if spec.RuntimeClassName == nil {
		return nil
	}
	entry, err := s.Get(RuntimeClasses, "", *spec.RuntimeClassName)
	if err != nil {
		return fmt.Errorf("pod rejected: RuntimeClass %q not found", *spec.RuntimeClassName)
	}
	class := entry.Object.(*nodev1.RuntimeClass)
	if class.Overhead != nil {
		spec.Overhead = class.Overhead.PodFixed
	}
	if class.Scheduling != nil {
		merged := map[string]string{}
		maps.Copy(merged, spec.NodeSelector)
		for _, key := range slices.Sorted(maps.Keys(class.Scheduling.NodeSelector)) {
			value := class.Scheduling.NodeSelector[key]
			if own, ok := merged[key]; ok && own != value {
				return fmt.Errorf("conflict: runtimeClass.scheduling.nodeSelector[%s] = %s; pod.spec.nodeSelector[%s] = %s", key, value, key, own)
			}
			merged[key] = value
		}
		spec.NodeSelector, spec.Tolerations = merged, slices.Concat(spec.Tolerations, class.Scheduling.Tolerations)
	}
	return nil
}

// tolerateOutages lets a pod stay five minutes on a node that is not ready or unreachable.
func tolerateOutages(spec *corev1.PodSpec) {
	for _, key := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !slices.ContainsFunc(spec.Tolerations, func(t corev1.Toleration) bool {
			return (t.Key == key || t.Key == "") && (t.Effect == corev1.TaintEffectNoExecute || t.Effect == "")
		}) {
			spec.Tolerations = append(slices.Clip(spec.Tolerations), corev1.Toleration{
				Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: ptr.To[int64](300),
			})
		}
	}
}
