package quota

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	helpers "k8s.io/component-helpers/resource"
)

// mandatory lists, in order, the resources that every container must state if a quota limits them.
var mandatory = []string{"cpu", "limits.cpu", "limits.memory", "memory", "requests.cpu", "requests.memory"}

// CheckStated refuses a pod in a quota's scope whose containers leave out CPU or memory that it limits.
func CheckStated(quota *corev1.ResourceQuota, pod *corev1.Pod) error {
	if !inScope(&quota.Spec, pod) || helpers.IsPodLevelResourcesSet(pod) {
		return nil
	}
	var gaps []string
	for _, name := range mandatory {
		if _, limited := quota.Spec.Hard[corev1.ResourceName(name)]; !limited {
			continue
		}
		silent := append(silentOn(name, pod.Spec.Containers), silentOn(name, pod.Spec.InitContainers)...)
		if slices.Sort(silent); len(silent) > 0 {
			gaps = append(gaps, name+" for: "+strings.Join(silent, ","))
		}
	}
	if gaps == nil {
		return nil
	}
	return fmt.Errorf("failed quota: %s: must specify %s", quota.Name, strings.Join(gaps, "; "))
}

func silentOn(name string, containers []corev1.Container) (names []string) {
	bare, isLimit := strings.CutPrefix(strings.TrimPrefix(name, requestsPrefix), limitsPrefix)
	for i := range containers {
		stated := containers[i].Resources.Requests
		if isLimit {
			stated = containers[i].Resources.Limits
		}
		if _, ok := stated[corev1.ResourceName(bare)]; !ok {
			names = append(names, containers[i].Name)
		}
	}
	return names
}

// CheckRoom refuses a request that would take what is used past a quota's limits.
func CheckRoom(quota *corev1.ResourceQuota, used, requested corev1.ResourceList) error {
	var over []corev1.ResourceName
	for name, amount := range requested {
		sum := used[name].DeepCopy()
		if sum.Add(amount); sum.Cmp(quota.Spec.Hard[name]) > 0 {
			over = append(over, name)
		}
	}
	if over == nil {
		return nil
	}
	slices.Sort(over)
	show := func(list corev1.ResourceList) string {
		pairs := make([]string, len(over))
		for i, name := range over {
			amount := list[name]
			pairs[i] = string(name) + "=" + amount.String()
		}
		return strings.Join(pairs, ",")
	}
	return fmt.Errorf("exceeded quota: %s, requested: %s, used: %s, limited: %s", quota.Name, show(requested), show(used), show(quota.Spec.Hard))
}
