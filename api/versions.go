package api

import (
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"

	"github.com/kubetick/kubetick/store"
)

// versionOf makes k another version of a stored kind.
func versionOf[V, S store.Object](stored, k *Kind, to func(obj V, old S) S, from func(S) V) *Kind {
	k.stored, k.Collection = stored, stored.Collection
	k.fromStored = func(obj store.Object) store.Object { return from(obj.(S)) }
	k.toStored = func(obj, old store.Object) store.Object {
		was, _ := old.(S)
		return to(obj.(V), was)
	}
	return k
}

func eventToCore(e *eventsv1.Event, _ *corev1.Event) *corev1.Event {
	core := &corev1.Event{
		ObjectMeta: e.ObjectMeta, InvolvedObject: e.Regarding, Related: e.Related, Type: e.Type, Reason: e.Reason, Message: e.Note,
		Action: e.Action, EventTime: e.EventTime, ReportingController: e.ReportingController, ReportingInstance: e.ReportingInstance,
		Source: e.DeprecatedSource, FirstTimestamp: e.DeprecatedFirstTimestamp, LastTimestamp: e.DeprecatedLastTimestamp, Count: e.DeprecatedCount,
	}
	if e.Series != nil {
		core.Series = &corev1.EventSeries{Count: e.Series.Count, LastObservedTime: e.Series.LastObservedTime}
	}
	return core
}

func eventFromCore(core *corev1.Event) *eventsv1.Event {
	e := &eventsv1.Event{
		ObjectMeta: core.ObjectMeta, Regarding: core.InvolvedObject, Related: core.Related, Type: core.Type, Reason: core.Reason, Note: core.Message,
		Action: core.Action, EventTime: core.EventTime, ReportingController: core.ReportingController, ReportingInstance: core.ReportingInstance,
		DeprecatedSource: core.Source, DeprecatedFirstTimestamp: core.FirstTimestamp, DeprecatedLastTimestamp: core.LastTimestamp, DeprecatedCount: core.Count,
	}
	if core.Series != nil {
		e.Series = &eventsv1.EventSeries{Count: core.Series.Count, LastObservedTime: core.Series.LastObservedTime}
	}
	return e
}

func isCPUUtilization(m autoscalingv2.MetricSpec) bool {
	return m.Resource != nil && m.Resource.Name == corev1.ResourceCPU && m.Resource.Target.AverageUtilization != nil
}

func isCPUStatus(m autoscalingv2.MetricStatus) bool {
	return m.Resource != nil && m.Resource.Name == corev1.ResourceCPU && m.Resource.Current.AverageUtilization != nil
}

func autoscalerFromV2(v2 *autoscalingv2.HorizontalPodAutoscaler) *autoscalingv1.HorizontalPodAutoscaler {
	v1 := &autoscalingv1.HorizontalPodAutoscaler{
		ObjectMeta: v2.ObjectMeta,
		Spec: autoscalingv1.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv1.CrossVersionObjectReference(v2.Spec.ScaleTargetRef), MinReplicas: v2.Spec.MinReplicas, MaxReplicas: v2.Spec.MaxReplicas,
		},
		Status: autoscalingv1.HorizontalPodAutoscalerStatus{
			ObservedGeneration: v2.Status.ObservedGeneration, LastScaleTime: v2.Status.LastScaleTime,
			CurrentReplicas: v2.Status.CurrentReplicas, DesiredReplicas: v2.Status.DesiredReplicas,
		},
	}
	if i := slices.IndexFunc(v2.Spec.Metrics, isCPUUtilization); i >= 0 {
		v1.Spec.TargetCPUUtilizationPercentage = v2.Spec.Metrics[i].Resource.Target.AverageUtilization
	}
	if i := slices.IndexFunc(v2.Status.CurrentMetrics, isCPUStatus); i >= 0 {
		v1.Status.CurrentCPUUtilizationPercentage = v2.Status.CurrentMetrics[i].Resource.Current.AverageUtilization
	}
	return v1
}

// autoscalerToV2 keeps the old object's other metrics and its behaviour, which
// Kubernetes carries through version 1 in annotations.
func autoscalerToV2(v1 *autoscalingv1.HorizontalPodAutoscaler, old *autoscalingv2.HorizontalPodAutoscaler) *autoscalingv2.HorizontalPodAutoscaler {
	v2 := &autoscalingv2.HorizontalPodAutoscaler{}
	if old != nil {
		v2 = old.DeepCopy()
	}
	spec, status := &v2.Spec, &v2.Status
	v2.ObjectMeta = v1.ObjectMeta
	spec.ScaleTargetRef = autoscalingv2.CrossVersionObjectReference(v1.Spec.ScaleTargetRef)
	spec.MinReplicas, spec.MaxReplicas = v1.Spec.MinReplicas, v1.Spec.MaxReplicas
	status.ObservedGeneration, status.LastScaleTime = v1.Status.ObservedGeneration, v1.Status.LastScaleTime
	status.CurrentReplicas, status.DesiredReplicas = v1.Status.CurrentReplicas, v1.Status.DesiredReplicas
	switch target, i := v1.Spec.TargetCPUUtilizationPercentage, slices.IndexFunc(spec.Metrics, isCPUUtilization); {
	case target == nil:
		spec.Metrics = slices.DeleteFunc(spec.Metrics, isCPUUtilization)
	case i >= 0:
		spec.Metrics[i].Resource.Target.AverageUtilization = target
	default:
		spec.Metrics = append(spec.Metrics, autoscalingv2.MetricSpec{Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{
			Name: corev1.ResourceCPU, Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: target},
		}})
	}
	return v2
}
