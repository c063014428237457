package api

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick/store"
)

// field reads a field of a stored object, if a field selector may name it.
func (k *Kind) field(obj store.Object, path string) (string, bool) {
	switch path {
	case "metadata.name":
		return obj.GetName(), true
	case "metadata.namespace":
		return obj.GetNamespace(), true
	}
	switch o := obj.(type) {
	case *corev1.Pod:
		return podField(o, path)
	case *corev1.Event:
		return eventField(o, path)
	case *corev1.Node:
		return strconv.FormatBool(o.Spec.Unschedulable), path == "spec.unschedulable"
	case *corev1.Namespace:
		return string(o.Status.Phase), path == "status.phase"
	case *corev1.Secret:
		return string(o.Type), path == "type"
	case *corev1.Service:
		if path == "spec.clusterIP" {
			return o.Spec.ClusterIP, true
		}
		return string(o.Spec.Type), path == "spec.type"
	case *corev1.ReplicationController:
		return strconv.Itoa(int(o.Status.Replicas)), path == "status.replicas"
	case *appsv1.ReplicaSet:
		return strconv.Itoa(int(o.Status.Replicas)), path == "status.replicas"
	case *batchv1.Job:
		return strconv.Itoa(int(o.Status.Succeeded)), path == "status.successful"
	case *unstructured.Unstructured:
		value, _, _ := unstructured.NestedFieldNoCopy(o.Object, strings.Split(path, ".")...)
		if value == nil {
			value = ""
		}
		return fmt.Sprint(value), slices.Contains(k.custom.selectable, path)
	default:
		return "", false
	}
}

func podField(pod *corev1.Pod, path string) (string, bool) {
	switch path {
	case "spec.nodeName":
		return pod.Spec.NodeName, true
	case "spec.restartPolicy":
		return string(pod.Spec.RestartPolicy), true
	case "spec.schedulerName":
		return pod.Spec.SchedulerName, true
	case "spec.serviceAccountName":
		return pod.Spec.ServiceAccountName, true
	case "spec.hostNetwork":
		return strconv.FormatBool(pod.Spec.HostNetwork), true
	case "status.phase":
		return string(pod.Status.Phase), true
	case "status.podIP":
		return pod.Status.PodIP, true
	default:
		return pod.Status.NominatedNodeName, path == "status.nominatedNodeName"
	}
}

func eventField(e *corev1.Event, path string) (string, bool) {
	// events.k8s.io says "regarding" and "reportingController" for the same fields.
	switch strings.Replace(path, "regarding.", "involvedObject.", 1) {
	case "involvedObject.kind":
		return e.InvolvedObject.Kind, true
	case "involvedObject.namespace":
		return e.InvolvedObject.Namespace, true
	case "involvedObject.name":
		return e.InvolvedObject.Name, true
	case "involvedObject.uid":
		return string(e.InvolvedObject.UID), true
	case "involvedObject.apiVersion":
		return e.InvolvedObject.APIVersion, true
	case "involvedObject.resourceVersion":
		return e.InvolvedObject.ResourceVersion, true
	case "involvedObject.fieldPath":
		return e.InvolvedObject.FieldPath, true
	case "reason":
		return e.Reason, true
	case "reportingComponent", "reportingController":
		return e.ReportingController, true
	case "source":
		return cmp.Or(e.Source.Component, e.ReportingController), true
	default:
		return e.Type, path == "type"
	}
}

func (k *Kind) unknownField(path string) error {
	if k.custom != nil || slices.Contains([]*Kind{Pods, Events, Nodes, Namespaces, Secrets, Services, ReplicationControllers, Jobs}, k.Stored()) {
		return apierrors.NewBadRequest("field label not supported: " + path)
	}
	return apierrors.NewBadRequest(fmt.Sprintf(`%q is not a known field selector: only "metadata.name", "metadata.namespace"`, path))
}
