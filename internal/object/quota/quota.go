// Package quota works out what objects use of a ResourceQuota, for admission and for the quota's status.
//
// The lists that it returns are new. Devices of resource claims are not counted.
package quota

import (
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

const (
	countPrefix    = "count/"
	requestsPrefix = corev1.DefaultResourceRequestsPrefix
	limitsPrefix   = "limits."
	classInfix     = ".storageclass.storage.k8s.io/"
)

// collectionOf returns the collection whose objects use a resource, or "" if none does.
func collectionOf(resourceName corev1.ResourceName) string {
	name := string(resourceName)
	if collection, ok := strings.CutPrefix(name, countPrefix); ok && collection != "events" && collection != "events.events.k8s.io" {
		return collection
	}
	if _, perClass, ok := strings.Cut(name, classInfix); ok && (perClass == "requests.storage" || perClass == "persistentvolumeclaims") {
		return "persistentvolumeclaims"
	}
	switch name {
	case "pods", "services", "persistentvolumeclaims", "configmaps", "secrets", "replicationcontrollers", "resourcequotas":
		return name
	case "services.nodeports", "services.loadbalancers":
		return "services"
	case "requests.storage":
		return "persistentvolumeclaims"
	case "cpu", "memory", "ephemeral-storage", "requests.cpu", "requests.memory", "requests.ephemeral-storage",
		"limits.cpu", "limits.memory", "limits.ephemeral-storage":
		return "pods"
	}
	requested, isRequest := strings.CutPrefix(name, requestsPrefix)
	extended := strings.Contains(requested, "/") && !strings.Contains(requested, corev1.ResourceDefaultNamespacePrefix)
	if isRequest && extended || strings.HasPrefix(requested, corev1.ResourceHugePagesPrefix) {
		return "pods"
	}
	return ""
}

// Lapse returns when a pod that is stuck terminating stops using its resources:
// a second grace period after the first has ended. For anything else it is the zero time.
func Lapse(obj store.Object) time.Time {
	pod, ok := obj.(*corev1.Pod)
	if !ok || pod.DeletionTimestamp == nil || pods.Finished(pod) {
		return time.Time{}
	}
	return pod.DeletionTimestamp.Add(pods.Seconds(ptr.Deref(pod.DeletionGracePeriodSeconds, 0)))
}

// Lapsed reports whether an object's [Lapse] has come.
func Lapsed(obj store.Object, now time.Time) bool {
	at := Lapse(obj)
	return !at.IsZero() && !at.After(now)
}

// Usage returns the amounts, other than zero, that an object uses of what a quota limits.
func Usage(spec *corev1.ResourceQuotaSpec, collection string, obj store.Object, lapsed bool) (usage corev1.ResourceList) {
	if !inScope(spec, obj) {
		return nil
	}
	meter := meter{obj: obj, lapsed: lapsed}
	for name := range spec.Hard {
		if collectionOf(name) != collection {
			continue
		}
		if amount := meter.read(string(name)); !amount.IsZero() {
			if usage == nil {
				usage = corev1.ResourceList{}
			}
			usage[name] = amount
		}
	}
	return usage
}

// A meter reads one object, and sums a pod's containers at most once.
type meter struct {
	obj              store.Object
	lapsed           bool
	requests, limits corev1.ResourceList
}

func number(n int) resource.Quantity { return *resource.NewQuantity(int64(n), resource.DecimalSI) }

func (m *meter) read(name string) resource.Quantity {
	if strings.HasPrefix(name, countPrefix) {
		return number(1)
	}
	switch o := m.obj.(type) {
	case *corev1.Pod:
		return m.readPod(o, name)
	case *corev1.Service:
		return number(readService(o, name))
	case *corev1.PersistentVolumeClaim:
		return readClaim(o, name)
	default:
		return number(1)
	}
}

func (m *meter) readPod(pod *corev1.Pod, name string) resource.Quantity {
	switch limited, isLimit := strings.CutPrefix(name, limitsPrefix); {
	case m.lapsed || pods.Finished(pod):
		return number(0)
	case name == "pods":
		return number(1)
	case isLimit:
		if m.limits == nil {
			m.limits = pods.Limits(pod)
		}
		return m.limits[corev1.ResourceName(limited)]
	default:
		if m.requests == nil {
			m.requests = pods.Requests(pod)
		}
		return m.requests[corev1.ResourceName(strings.TrimPrefix(name, requestsPrefix))]
	}
}

func readService(service *corev1.Service, name string) (n int) {
	spec := &service.Spec
	balanced := spec.Type == corev1.ServiceTypeLoadBalancer
	if name == "services" || name == "services.loadbalancers" && balanced {
		return 1
	}
	if name == "services.nodeports" && (balanced || spec.Type == corev1.ServiceTypeNodePort) {
		for _, port := range spec.Ports {
			if port.NodePort != 0 || ptr.Deref(spec.AllocateLoadBalancerNodePorts, true) {
				n++
			}
		}
	}
	return n
}

func readClaim(claim *corev1.PersistentVolumeClaim, name string) resource.Quantity {
	if class, rest, perClass := strings.Cut(name, classInfix); perClass {
		own, annotated := claim.Annotations[corev1.BetaStorageClassAnnotation]
		if !annotated {
			own = ptr.Deref(claim.Spec.StorageClassName, "")
		}
		if name = rest; own != class {
			return number(0)
		}
	}
	if name == "persistentvolumeclaims" {
		return number(1)
	}
	size := claim.Spec.Resources.Requests[corev1.ResourceStorage]
	if allocated := claim.Status.AllocatedResources[corev1.ResourceStorage]; allocated.Cmp(size) > 0 {
		size = allocated
	}
	size = size.DeepCopy()
	size.RoundUp(0)
	return size
}

// Alike reports whether two versions of an object are sure to use the same of any quota.
func Alike(old, obj store.Object) bool {
	switch is := obj.(type) {
	case *corev1.Pod:
		// Nothing else that a quota reads of a pod can change.
		was := old.(*corev1.Pod)
		return pods.Finished(was) == pods.Finished(is) && Lapse(was).Equal(Lapse(is)) &&
			was.Generation == is.Generation && !pods.Resizing(was) && !pods.Resizing(is)
	case *corev1.Service, *corev1.PersistentVolumeClaim:
		return false
	default:
		return true
	}
}

// Shift returns used with one list added and another taken away, for the resources that used has.
func Shift(used, more, less corev1.ResourceList) corev1.ResourceList {
	used = maps.Clone(used)
	shift(used, more, (*resource.Quantity).Add)
	shift(used, less, (*resource.Quantity).Sub)
	return used
}

func shift(used, by corev1.ResourceList, apply func(*resource.Quantity, resource.Quantity)) {
	for name, amount := range by {
		if sum, ok := used[name]; ok {
			sum = sum.DeepCopy()
			apply(&sum, amount)
			used[name] = sum
		}
	}
}

// Same reports whether two lists have the same resources in the same amounts.
func Same(a, b corev1.ResourceList) bool { return maps.EqualFunc(a, b, resource.Quantity.Equal) }

// Count returns what a quota's namespace uses now of each resource that can be
// counted: those of the collections that are served. It shows each object that it reads to visit.
func Count(s *store.Store, quota *corev1.ResourceQuota, now time.Time, served func(collection string) bool, visit func(store.Entry)) corev1.ResourceList {
	used, collections := corev1.ResourceList{}, map[string]bool{}
	for name := range quota.Spec.Hard {
		if collection := collectionOf(name); served(collection) {
			used[name], collections[collection] = number(0), true
		}
	}
	for _, collection := range slices.Sorted(maps.Keys(collections)) {
		for entry := range s.Select(store.Query{Collection: collection, Namespace: quota.Namespace}) {
			shift(used, Usage(&quota.Spec, collection, entry.Object, Lapsed(entry.Object, now)), (*resource.Quantity).Add)
			visit(entry)
		}
	}
	return used
}
