package command

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Environment returns the variables whose values the pod itself shows. A ConfigMap
// or a Secret may have changed since the container started, so its values are not known.
func Environment(pod *corev1.Pod, c *corev1.Container) map[string]string {
	env, room := map[string]string{}, 1<<20
	for _, v := range c.Env {
		value, known := expand(v.Value, env), v.ValueFrom == nil
		if !known && v.ValueFrom.FieldRef != nil {
			value, known = fieldOf(pod, v.ValueFrom.FieldRef.FieldPath)
		}
		if room -= len(value); room < 0 {
			return nil
		}
		if env[v.Name] = value; !known {
			delete(env, v.Name)
		}
	}
	if _, set := env["HOSTNAME"]; !set && !pod.Spec.HostNetwork {
		env["HOSTNAME"] = cmp.Or(pod.Spec.Hostname, pod.Name)
	}
	return env
}

func fieldOf(pod *corev1.Pod, path string) (value string, known bool) {
	switch path, key, _ := strings.Cut(strings.TrimSuffix(path, "']"), "['"); path {
	case "metadata.labels":
		return pod.Labels[key], true
	case "metadata.annotations":
		return pod.Annotations[key], true
	default:
		value = map[string]string{
			"metadata.name": pod.Name, "metadata.namespace": pod.Namespace, "metadata.uid": string(pod.UID), "spec.nodeName": pod.Spec.NodeName,
			"spec.serviceAccountName": pod.Spec.ServiceAccountName, "status.podIP": pod.Status.PodIP, "status.hostIP": pod.Status.HostIP,
		}[path]
		return value, value != ""
	}
}
