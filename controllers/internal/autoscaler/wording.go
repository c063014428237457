package autoscaler

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/journal"
)

const newSize = "New size: {0}; reason: {text}"

var (
	rescaledByMetric = &journal.Reason{
		Name: "SuccessfulRescale", Event: corev1.EventTypeNormal, PlainText: true, Periodic: true,
		Message: newSize, Why: "with {1} replicas the highest metric was at {2}% of its target, which asks for {3}",
	}
	rescaledIntoRange = &journal.Reason{
		Name: "SuccessfulRescale", Event: corev1.EventTypeNormal, PlainText: true, Periodic: true,
		Message: newSize, Why: "{1} replicas are not within {2} to {3}",
	}

	failedScale      = warns("FailedGetScale")
	failedRescale    = &journal.Reason{Name: "FailedRescale", Event: corev1.EventTypeWarning, Message: "{text}"}
	failedStatus     = &journal.Reason{Name: "FailedUpdateStatus", Event: corev1.EventTypeWarning, Message: "{text}"}
	failedCompute    = warns("FailedComputeMetricsReplicas")
	failedResource   = warns("FailedGetResourceMetric")
	failedContainer  = warns("FailedGetContainerResourceMetric")
	failedPods       = warns("FailedGetPodsMetric")
	failedObject     = warns("FailedGetObjectMetric")
	failedExternal   = warns("FailedGetExternalMetric")
	selectorRequired = warns("SelectorRequired")
	selectorInvalid  = warns("InvalidSelector")
	selectorShared   = warns("AmbiguousSelector")
)

// warns is for the autoscaler's own complaints. A refused write may quote anything.
func warns(name string) *journal.Reason {
	return &journal.Reason{Name: name, Event: corev1.EventTypeWarning, PlainText: true, Message: "{text}"}
}

// A warning is an Event that a pass would send.
type warning struct{ reason, text string }

type condition = autoscalingv2.HorizontalPodAutoscalerCondition

func able(status corev1.ConditionStatus, reason, message string) condition {
	return condition{Type: autoscalingv2.AbleToScale, Status: status, Reason: reason, Message: message}
}

func active(status corev1.ConditionStatus, reason, message string) condition {
	return condition{Type: autoscalingv2.ScalingActive, Status: status, Reason: reason, Message: message}
}

func limited(status corev1.ConditionStatus, reason, message string) condition {
	return condition{Type: autoscalingv2.ScalingLimited, Status: status, Reason: reason, Message: message}
}

const yes, no = corev1.ConditionTrue, corev1.ConditionFalse

var (
	gotScale    = able(yes, "SucceededGetScale", "the HPA controller was able to get the target's current scale")
	readyForNew = able(yes, "ReadyForNewScale", "recommended size matches current size")
	heldUp      = able(yes, "ScaleDownStabilized", "recent recommendations were higher than current one, applying the highest recent recommendation")
	heldDown    = able(yes, "ScaleUpStabilized", "recent recommendations were lower than current one, applying the lowest recent recommendation")

	disabled   = active(no, "ScalingDisabled", "scaling is disabled since the replica count of the target is zero")
	noSelector = active(no, "InvalidSelector", "the HPA target's scale is missing a selector")

	withinRange = limited(no, "DesiredWithinRange", "the desired count is within the acceptable range")
	tooMany     = limited(yes, "TooManyReplicas", "the desired replica count is more than the maximum replica count")
	tooFew      = limited(yes, "TooFewReplicas", "the desired replica count is less than the minimum replica count")
	upTooFast   = limited(yes, "ScaleUpLimit", "the desired replica count is increasing faster than the maximum scale rate")
	downTooFast = limited(yes, "ScaleDownLimit", "the desired replica count is decreasing faster than the maximum scale rate")
)
