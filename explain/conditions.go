package explain

import (
	"fmt"
	"strings"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick/store"
)

func scaling(hpa *autoscalingv2.HorizontalPodAutoscaler) []hold {
	for _, c := range hpa.Status.Conditions {
		switch off := c.Status == corev1.ConditionFalse; {
		case c.Type == autoscalingv2.ScalingActive && off && strings.Contains(c.Reason, "Metric"):
			return because(Metrics, "cannot scale", c.Message)
		case c.Type != autoscalingv2.ScalingLimited && off:
			return because(ScaleTarget, "cannot scale", c.Message)
		}
	}
	for _, c := range hpa.Status.Conditions {
		if c.Type == autoscalingv2.ScalingLimited && c.Reason == "TooManyReplicas" {
			return because(MaxReplicas, fmt.Sprintf("wants more than its maxReplicas of %d", hpa.Spec.MaxReplicas))
		}
	}
	return nil
}

// custom goes by the convention that a resource has a Ready or an Available condition.
func (l *look) custom(entry store.Entry, obj *unstructured.Unstructured) []hold {
	field, _, _ := unstructured.NestedFieldNoCopy(obj.Object, "status", "conditions")
	conditions, _ := field.([]any)
	for _, item := range conditions {
		if c, _ := item.(map[string]any); (c["type"] == "Ready" || c["type"] == "Available") && c["status"] != "True" {
			reason, _ := c["reason"].(string)
			message, _ := c["message"].(string)
			return []hold{{text: joined(fmt.Sprint(c["type"], "=", c["status"]), reason, message), cause: NotReady, on: l.dependents(entry.ID)}}
		}
	}
	return nil
}
