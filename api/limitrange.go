package api

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	helpers "k8s.io/component-helpers/resource"

	"github.com/kubetick/kubetick/store"
)

// limitRangerKey is the annotation that says which defaults a pod was given.
const limitRangerKey = "kubernetes.io/limit-ranger"

func (s *Server) limitRangesIn(namespace string) []store.Entry {
	if s.store.Count(LimitRanges.Collection) == 0 {
		return nil
	}
	return s.store.List(store.Query{Collection: LimitRanges.Collection, Namespace: namespace})
}

// applyLimitRanges gives a new or resized pod the default requests and limits of its
// namespace. Where two ranges have a default, the first by name wins.
func (s *Server) applyLimitRanges(pod *corev1.Pod) {
	for _, entry := range s.limitRangesIn(pod.Namespace) {
		given := corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
		for _, item := range entry.Object.(*corev1.LimitRange).Spec.Limits {
			if item.Type == corev1.LimitTypeContainer {
				maps.Copy(given.Requests, item.DefaultRequest)
				maps.Copy(given.Limits, item.Default)
			}
		}
		var notes []string
		fill := func(containers []corev1.Container, role string) []corev1.Container {
			containers = slices.Clone(containers)
			for i := range containers {
				c := &containers[i]
				notes = append(notes, fillGaps(&c.Resources.Requests, given.Requests, " request for "+role+c.Name)...)
				notes = append(notes, fillGaps(&c.Resources.Limits, given.Limits, " limit for "+role+c.Name)...)
			}
			return containers
		}
		pod.Spec.Containers, pod.Spec.InitContainers = fill(pod.Spec.Containers, "container "), fill(pod.Spec.InitContainers, "init container ")
		if len(notes) > 0 {
			annotations := map[string]string{}
			maps.Copy(annotations, pod.Annotations)
			annotations[limitRangerKey], pod.Annotations = "LimitRanger plugin set: "+strings.Join(notes, "; "), annotations
		}
	}
}

// fillGaps replaces a list with one that has the defaults that it lacks and, if there are any, names them before a suffix.
func fillGaps(list *corev1.ResourceList, defaults corev1.ResourceList, suffix string) (note []string) {
	var gaps []string
	for name := range defaults {
		if _, stated := (*list)[name]; !stated {
			gaps = append(gaps, string(name))
		}
	}
	if gaps == nil {
		return nil
	}
	filled := maps.Clone(defaults)
	maps.Copy(filled, *list)
	*list = filled
	slices.Sort(gaps)
	return []string{strings.Join(gaps, ", ") + suffix}
}

// checkLimitRanges refuses a valid object that is outside its namespace's ranges.
func (s *Server) checkLimitRanges(kind *Kind, obj store.Object) error {
	if kind != Pods && kind != PersistentVolumeClaims {
		return nil
	}
	for _, entry := range s.limitRangesIn(obj.GetNamespace()) {
		var faults []error
		for _, item := range entry.Object.(*corev1.LimitRange).Spec.Limits {
			for _, amounts := range amountsOf(obj, item.Type) {
				faults = append(faults, outOfRange(&item, amounts)...)
			}
		}
		if faults != nil {
			return forbidden(kind, obj, utilerrors.NewAggregate(faults))
		}
	}
	return nil
}

// amountsOf returns the requests and limits of each part of an object that a type of range covers.
func amountsOf(obj store.Object, covers corev1.LimitType) (parts []corev1.ResourceRequirements) {
	pod, isPod := obj.(*corev1.Pod)
	switch {
	case isPod && covers == corev1.LimitTypeContainer:
		for _, c := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
			parts = append(parts, c.Resources)
		}
	case isPod && covers == corev1.LimitTypePod:
		how := helpers.PodResourcesOptions{ExcludeOverhead: true}
		parts = append(parts, corev1.ResourceRequirements{Requests: helpers.PodRequests(pod, how), Limits: helpers.PodLimits(pod, how)})
	case !isPod && covers == corev1.LimitTypePersistentVolumeClaim:
		parts = append(parts, corev1.ResourceRequirements{Requests: obj.(*corev1.PersistentVolumeClaim).Spec.Resources.Requests})
	}
	return parts
}

// An amount is a request or a limit of one resource.
type amount struct {
	resource.Quantity
	role   string
	stated bool
}

func outOfRange(item *corev1.LimitRangeItem, of corev1.ResourceRequirements) (faults []error) {
	check := func(bounds corev1.ResourceList, format string, breach func(bound resource.Quantity, request, limit amount) string) {
		for _, name := range slices.Sorted(maps.Keys(bounds)) {
			bound, request, limit := bounds[name], amount{role: "request"}, amount{role: "limit"}
			request.Quantity, request.stated = of.Requests[name]
			limit.Quantity, limit.stated = of.Limits[name]
			if how := breach(bound, request, limit); how != "" {
				faults = append(faults, fmt.Errorf(format+" per %s is %s%s", name, item.Type, bound.String(), how))
			}
		}
	}
	isClaim := item.Type == corev1.LimitTypePersistentVolumeClaim
	check(item.Min, "minimum %s usage", func(bound resource.Quantity, request, limit amount) string { return beyond(bound, -1, request, limit) })
	check(item.Max, "maximum %s usage", func(bound resource.Quantity, request, limit amount) string {
		if isClaim {
			return beyond(bound, 1, request, limit)
		}
		return beyond(bound, 1, limit, request)
	})
	if !isClaim {
		check(item.MaxLimitRequestRatio, "%s max limit to request ratio", beyondRatio)
	}
	return faults
}

// beyond says how an amount that is needed, or else the other one, lies on the wrong side of a bound.
func beyond(bound resource.Quantity, wrongSide int, needed, other amount) string {
	if !needed.stated {
		return ".  No " + needed.role + " is specified"
	}
	for _, a := range []amount{needed, other} {
		if a.stated && a.Cmp(bound) == wrongSide {
			return ", but " + a.role + " is " + a.String()
		}
	}
	return ""
}

func beyondRatio(bound resource.Quantity, request, limit amount) string {
	for _, a := range []amount{request, limit} {
		if a.IsZero() {
			return ", but no " + a.role + " is specified or " + a.role + " is 0"
		}
	}
	// In thousandths, so that 300m over 100m is exactly 3.
	ratio := float64(limit.MilliValue()) / float64(request.MilliValue())
	if ratio*1000 > float64(bound.MilliValue()) {
		return fmt.Sprintf(", but provided ratio is %f", ratio)
	}
	return ""
}
