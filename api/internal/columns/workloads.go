package columns

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	containers = text("Containers", "The names of the template's containers.")
	images     = text("Images", "The images of the template's containers.")
	selector   = text("Selector", "The labels of the pods that it selects.").wide()
	desired    = integer("Desired", "How many pods there should be.")
	current    = integer("Current", "How many pods there are.")
	ready      = integer("Ready", "How many pods are ready.")
	readyOfAll = text("Ready", "Ready pods, out of those desired.")
	upToDate   = integer("Up-to-date", "How many pods have the current template.")
	available  = integer("Available", "How many pods have been ready for long enough.")
)

// The layouts of these kinds.
var (
	Pod = layoutOf(podCells, name,
		text("Ready", "Ready containers, out of all."),
		text("Status", "The state of the pod and its containers, in a word."),
		text("Restarts", "How often containers have restarted, and when last."),
		age,
		text("IP", "The pod's address.").wide(),
		text("Node", "The node that it is bound to.").wide(),
		text("Nominated Node", "The node on which pods are being preempted for it.").wide(),
		text("Readiness Gates", "Gates that are open, out of all.").wide())
	PodTemplate           = layoutOf(podTemplateCells, name, containers, images, text("Pod Labels", "The template's labels."))
	ReplicationController = layoutOf(replicationControllerCells, name, desired, current, ready, age, containers.wide(), images.wide(), selector)
	ReplicaSet            = layoutOf(replicaSetCells, name, desired, current, ready, age, containers.wide(), images.wide(), selector)
	Deployment            = layoutOf(deploymentCells, name, readyOfAll, upToDate.typed("string"), available.typed("string"), age, containers.wide(), images.wide(), selector)
	StatefulSet           = layoutOf(statefulSetCells, name, readyOfAll, age, containers.wide(), images.wide())
	DaemonSet             = layoutOf(daemonSetCells, name, desired, current, ready, upToDate, available,
		text("Node Selector", "The labels that a node must have."),
		age, containers.wide(), images.wide(), selector)
	ControllerRevision = layoutOf(controllerRevisionCells, name,
		text("Controller", "The workload that it is a revision of."),
		text("Revision", "Its place in the workload's history."),
		age)
	Job = layoutOf(jobCells, name,
		text("Status", "The state of the job, in a word."),
		text("Completions", "Pods that have succeeded, out of those needed."),
		text("Duration", "How long the job has run."),
		age, containers.wide(), images.wide(), selector)
	CronJob = layoutOf(cronJobCells, name,
		text("Schedule", "When it starts a job, in cron's form."),
		text("Timezone", "The time zone of the schedule."),
		boolean("Suspend", "Whether it has stopped starting jobs."),
		integer("Active", "How many of its jobs are running."),
		text("Last Schedule", "Time since a job was last due."),
		age, containers.wide(), images.wide(), selector)
	HorizontalPodAutoscaler = layoutOf(autoscalerCells, name,
		text("Reference", "The workload that it scales."),
		text("Targets", "Each metric's current value and its target."),
		text("MinPods", "The fewest replicas that it may set."),
		text("MaxPods", "The most replicas that it may set."),
		text("Replicas", "The replicas that it last saw."),
		age)
)

func containerNames(t *corev1.PodTemplateSpec) string {
	return commas(each(t.Spec.Containers, func(c corev1.Container) string { return c.Name }))
}

func imageNames(t *corev1.PodTemplateSpec) string {
	return commas(each(t.Spec.Containers, func(c corev1.Container) string { return c.Image }))
}

func podTemplateCells(t *corev1.PodTemplate, _ time.Time) cells {
	return cells{containerNames(&t.Template), imageNames(&t.Template), labelsText(t.Template.Labels)}
}

func replicationControllerCells(rc *corev1.ReplicationController, _ time.Time) cells {
	template := cmp.Or(rc.Spec.Template, &corev1.PodTemplateSpec{})
	return cells{
		int64(valueOr(rc.Spec.Replicas, 1)), int64(rc.Status.Replicas), int64(rc.Status.ReadyReplicas),
		containerNames(template), imageNames(template), labelsText(rc.Spec.Selector),
	}
}

func replicaSetCells(rs *appsv1.ReplicaSet, _ time.Time) cells {
	return cells{
		int64(valueOr(rs.Spec.Replicas, 1)), int64(rs.Status.Replicas), int64(rs.Status.ReadyReplicas),
		containerNames(&rs.Spec.Template), imageNames(&rs.Spec.Template), selectorText(rs.Spec.Selector),
	}
}

func deploymentCells(d *appsv1.Deployment, _ time.Time) cells {
	return cells{
		fraction(d.Status.ReadyReplicas, valueOr(d.Spec.Replicas, 1)), int64(d.Status.UpdatedReplicas), int64(d.Status.AvailableReplicas),
		containerNames(&d.Spec.Template), imageNames(&d.Spec.Template), selectorText(d.Spec.Selector),
	}
}

func statefulSetCells(s *appsv1.StatefulSet, _ time.Time) cells {
	return cells{fraction(s.Status.ReadyReplicas, valueOr(s.Spec.Replicas, 1)), containerNames(&s.Spec.Template), imageNames(&s.Spec.Template)}
}

func daemonSetCells(d *appsv1.DaemonSet, _ time.Time) cells {
	s, template := d.Status, &d.Spec.Template
	return cells{
		int64(s.DesiredNumberScheduled), int64(s.CurrentNumberScheduled), int64(s.NumberReady), int64(s.UpdatedNumberScheduled), int64(s.NumberAvailable),
		labelsText(template.Spec.NodeSelector), containerNames(template), imageNames(template), selectorText(d.Spec.Selector),
	}
}

func controllerRevisionCells(r *appsv1.ControllerRevision, _ time.Time) cells {
	controller := none
	if owner := metav1.GetControllerOfNoCopy(r); owner != nil {
		kind := schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind()
		controller = strings.ToLower(kind.String()) + "/" + owner.Name
	}
	return cells{controller, r.Revision}
}

func jobCells(job *batchv1.Job, now time.Time) cells {
	completions := fraction(job.Status.Succeeded, valueOr(job.Spec.Completions, 1))
	if parallelism := valueOr(job.Spec.Parallelism, 0); job.Spec.Completions == nil && parallelism > 1 {
		completions += fmt.Sprintf(" of %d", parallelism)
	}
	var ranFor string
	if start := job.Status.StartTime; start != nil {
		ranFor = since(start.Time, valueOr(job.Status.CompletionTime, metav1.NewTime(now)).Time)
	}
	return cells{jobStatus(job), completions, ranFor, containerNames(&job.Spec.Template), imageNames(&job.Spec.Template), selectorText(job.Spec.Selector)}
}

func jobStatus(job *batchv1.Job) string {
	firstTrue := func(types ...batchv1.JobConditionType) string {
		for _, t := range types {
			if slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == t && c.Status == corev1.ConditionTrue }) {
				return string(t)
			}
		}
		return ""
	}
	unfinished := "Terminating"
	if job.DeletionTimestamp == nil {
		unfinished = cmp.Or(firstTrue(batchv1.JobSuspended, batchv1.JobFailureTarget, batchv1.JobSuccessCriteriaMet), "Running")
	}
	return cmp.Or(firstTrue(batchv1.JobComplete, batchv1.JobFailed), unfinished)
}

func cronJobCells(c *batchv1.CronJob, now time.Time) cells {
	suspend, last := unset, none
	if c.Spec.Suspend != nil {
		suspend = "False"
		if *c.Spec.Suspend {
			suspend = "True"
		}
	}
	if c.Status.LastScheduleTime != nil {
		last = since(c.Status.LastScheduleTime.Time, now)
	}
	job := &c.Spec.JobTemplate.Spec
	return cells{
		c.Spec.Schedule, valueOr(c.Spec.TimeZone, none), suspend, count(c.Status.Active), last,
		containerNames(&job.Template), imageNames(&job.Template), selectorText(job.Selector),
	}
}

func autoscalerCells(h *autoscalingv2.HorizontalPodAutoscaler, _ time.Time) cells {
	targets := make([]string, len(h.Spec.Metrics))
	for i, metric := range h.Spec.Metrics {
		var status autoscalingv2.MetricStatus
		if i < len(h.Status.CurrentMetrics) {
			status = h.Status.CurrentMetrics[i]
		}
		targets[i] = metricText(metric, status)
	}
	minPods := unset
	if h.Spec.MinReplicas != nil {
		minPods = fmt.Sprint(*h.Spec.MinReplicas)
	}
	return cells{
		h.Spec.ScaleTargetRef.Kind + "/" + h.Spec.ScaleTargetRef.Name, cmp.Or(firstFew(targets, 2, ", "), none),
		minPods, int64(h.Spec.MaxReplicas), int64(h.Status.CurrentReplicas),
	}
}

func metricText(m autoscalingv2.MetricSpec, status autoscalingv2.MetricStatus) string {
	switch {
	case m.Resource != nil:
		return resourceMetric(m.Resource.Name, valueOr(status.Resource, autoscalingv2.ResourceMetricStatus{}).Current, m.Resource.Target)
	case m.ContainerResource != nil:
		current := valueOr(status.ContainerResource, autoscalingv2.ContainerResourceMetricStatus{}).Current
		return resourceMetric(m.ContainerResource.Name, current, m.ContainerResource.Target)
	case m.Pods != nil:
		return averageMetric(valueOr(status.Pods, autoscalingv2.PodsMetricStatus{}).Current, m.Pods.Target)
	case m.Object != nil:
		return outsideMetric(valueOr(status.Object, autoscalingv2.ObjectMetricStatus{}).Current, m.Object.Target)
	case m.External != nil:
		return outsideMetric(valueOr(status.External, autoscalingv2.ExternalMetricStatus{}).Current, m.External.Target)
	}
	return "<unknown type>"
}

func averageMetric(current autoscalingv2.MetricValueStatus, target autoscalingv2.MetricTarget) string {
	return amountIfKnown(current.AverageValue) + "/" + amountIfKnown(target.AverageValue)
}

func outsideMetric(current autoscalingv2.MetricValueStatus, target autoscalingv2.MetricTarget) string {
	if target.AverageValue != nil {
		return averageMetric(current, target) + " (avg)"
	}
	return amountIfKnown(current.Value) + "/" + amountIfKnown(target.Value)
}

func resourceMetric(resource corev1.ResourceName, current autoscalingv2.MetricValueStatus, target autoscalingv2.MetricTarget) string {
	if target.AverageValue != nil {
		return fmt.Sprintf("%s: %s", resource, averageMetric(current, target))
	}
	percent := func(value *int32, absent string) string {
		if value == nil {
			return absent
		}
		return fmt.Sprintf("%d%%", *value)
	}
	return fmt.Sprintf("%s: %s/%s", resource, percent(current.AverageUtilization, unknown), percent(target.AverageUtilization, "<auto>"))
}
