package defaults

import (
	"maps"
	"math"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
)

const revisionHistoryLimit = 10

// ReplicationController gives a ReplicationController its defaults.
func ReplicationController(rc *corev1.ReplicationController) {
	point(&rc.Spec.Replicas, 1)
	if template := rc.Spec.Template; template != nil {
		borrowLabels(&rc.Spec.Selector, template.Labels)
		borrowLabels(&rc.Labels, template.Labels)
		podSpec(&template.Spec)
	}
}

func borrowLabels(labels *map[string]string, from map[string]string) {
	if len(*labels) == 0 && len(from) > 0 {
		*labels = from
	}
}

// Deployment gives a Deployment its defaults.
func Deployment(d *appsv1.Deployment) {
	spec := &d.Spec
	point(&spec.Replicas, 1)
	point(&spec.RevisionHistoryLimit, revisionHistoryLimit)
	point(&spec.ProgressDeadlineSeconds, 600)
	strategy := &spec.Strategy
	fill(&strategy.Type, appsv1.RollingUpdateDeploymentStrategyType)
	if strategy.Type == appsv1.RollingUpdateDeploymentStrategyType {
		point(&strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
		point(&strategy.RollingUpdate.MaxUnavailable, intstr.FromString("25%"))
		point(&strategy.RollingUpdate.MaxSurge, intstr.FromString("25%"))
	}
	podSpec(&spec.Template.Spec)
}

// DaemonSet gives a DaemonSet its defaults.
func DaemonSet(set *appsv1.DaemonSet) {
	spec := &set.Spec
	point(&spec.RevisionHistoryLimit, revisionHistoryLimit)
	strategy := &spec.UpdateStrategy
	fill(&strategy.Type, appsv1.RollingUpdateDaemonSetStrategyType)
	if strategy.Type == appsv1.RollingUpdateDaemonSetStrategyType {
		point(&strategy.RollingUpdate, appsv1.RollingUpdateDaemonSet{})
		point(&strategy.RollingUpdate.MaxUnavailable, intstr.FromInt32(1))
	}
	if strategy.RollingUpdate != nil {
		point(&strategy.RollingUpdate.MaxUnavailable, intstr.FromInt32(0))
		point(&strategy.RollingUpdate.MaxSurge, intstr.FromInt32(0))
	}
	podSpec(&spec.Template.Spec)
}

// StatefulSet gives a StatefulSet its defaults.
func StatefulSet(set *appsv1.StatefulSet) {
	spec := &set.Spec
	point(&spec.Replicas, 1)
	point(&spec.RevisionHistoryLimit, revisionHistoryLimit)
	fill(&spec.PodManagementPolicy, appsv1.OrderedReadyPodManagement)
	strategy := &spec.UpdateStrategy
	// A type that is spelled out gets no rollingUpdate block.
	if strategy.Type == "" {
		strategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
		point(&strategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
	}
	if strategy.RollingUpdate != nil {
		drop(&strategy.RollingUpdate.MaxUnavailable)
		if strategy.Type == appsv1.RollingUpdateStatefulSetStrategyType {
			point(&strategy.RollingUpdate.Partition, 0)
		}
	}
	point(&spec.PersistentVolumeClaimRetentionPolicy, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	fill(&spec.PersistentVolumeClaimRetentionPolicy.WhenDeleted, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	fill(&spec.PersistentVolumeClaimRetentionPolicy.WhenScaled, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	for i := range spec.VolumeClaimTemplates {
		template := &spec.VolumeClaimTemplates[i]
		if kind := (metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolumeClaim"}); template.TypeMeta != kind {
			template.TypeMeta = kind
		}
		claim(template)
	}
	podSpec(&spec.Template.Spec)
}

// Job gives a Job its defaults.
func Job(j *batchv1.Job) {
	spec := &j.Spec
	if spec.Parallelism == nil {
		point(&spec.Completions, 1)
	}
	point(&spec.Parallelism, 1)
	if spec.BackoffLimitPerIndex != nil {
		point(&spec.BackoffLimit, math.MaxInt32)
	}
	point(&spec.BackoffLimit, 6)
	point(&spec.CompletionMode, batchv1.NonIndexedCompletion)
	point(&spec.Suspend, false)
	point(&spec.ManualSelector, false)
	if spec.PodFailurePolicy != nil {
		point(&spec.PodReplacementPolicy, batchv1.Failed)
	}
	failurePolicy(spec)
	point(&spec.PodReplacementPolicy, batchv1.TerminatingOrFailed)
	borrowLabels(&j.Labels, spec.Template.Labels)
	podSpec(&spec.Template.Spec)
}

// failurePolicy makes a pattern with no status match a condition that is true.
func failurePolicy(spec *batchv1.JobSpec) {
	noStatus := func(p batchv1.PodFailurePolicyOnPodConditionsPattern) bool { return p.Status == "" }
	incomplete := func(r batchv1.PodFailurePolicyRule) bool { return slices.ContainsFunc(r.OnPodConditions, noStatus) }
	if spec.PodFailurePolicy == nil || !slices.ContainsFunc(spec.PodFailurePolicy.Rules, incomplete) {
		return
	}
	spec.PodFailurePolicy = spec.PodFailurePolicy.DeepCopy()
	for _, rule := range spec.PodFailurePolicy.Rules {
		for i := range rule.OnPodConditions {
			fill(&rule.OnPodConditions[i].Status, corev1.ConditionTrue)
		}
	}
}

// JobSelector gives a new Job, which has its name and UID, a selector of its
// own and the template labels to match, unless it has manualSelector. Labels
// that are already set are kept, for validation to judge. It writes to copies.
// It comes before the defaults, which give a Job that has no labels those of its template.
func JobSelector(j *batchv1.Job) {
	spec := &j.Spec
	if spec.ManualSelector != nil && *spec.ManualSelector {
		return
	}
	uid := string(j.UID)
	labels := map[string]string{
		"job-name": j.Name, batchv1.JobNameLabel: j.Name,
		"controller-uid": uid, batchv1.ControllerUidLabel: uid,
	}
	maps.Copy(labels, spec.Template.Labels)
	spec.Template.Labels = labels

	var selector metav1.LabelSelector
	if spec.Selector != nil {
		selector = *spec.Selector
	}
	selector.MatchLabels = withDefault(selector.MatchLabels, batchv1.ControllerUidLabel, uid)
	spec.Selector = &selector
}

// CronJob gives a CronJob its defaults.
func CronJob(c *batchv1.CronJob) {
	spec := &c.Spec
	fill(&spec.ConcurrencyPolicy, batchv1.AllowConcurrent)
	point(&spec.Suspend, false)
	point(&spec.SuccessfulJobsHistoryLimit, 3)
	point(&spec.FailedJobsHistoryLimit, 1)
	failurePolicy(&spec.JobTemplate.Spec)
	podSpec(&spec.JobTemplate.Spec.Template.Spec)
}

// HorizontalPodAutoscaler gives a HorizontalPodAutoscaler its defaults.
func HorizontalPodAutoscaler(a *autoscalingv2.HorizontalPodAutoscaler) {
	spec := &a.Spec
	point(&spec.MinReplicas, 1)
	if len(spec.Metrics) == 0 {
		spec.Metrics = []autoscalingv2.MetricSpec{{
			Type: autoscalingv2.ResourceMetricSourceType,
			Resource: &autoscalingv2.ResourceMetricSource{
				Name:   corev1.ResourceCPU,
				Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: ptr.To(int32(80))},
			},
		}}
	}
	if behavior := spec.Behavior; behavior != nil {
		byPods := autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PodsScalingPolicy, Value: 4, PeriodSeconds: 15}
		byPercent := autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PercentScalingPolicy, Value: 100, PeriodSeconds: 15}
		scalingRules(&behavior.ScaleUp, byPods, byPercent)
		scalingRules(&behavior.ScaleDown, byPercent)
		// The window for scaling down is the controller's to choose.
		point(&behavior.ScaleUp.StabilizationWindowSeconds, 0)
	}
}

func scalingRules(field **autoscalingv2.HPAScalingRules, policies ...autoscalingv2.HPAScalingPolicy) {
	point(field, autoscalingv2.HPAScalingRules{})
	rules := *field
	point(&rules.SelectPolicy, autoscalingv2.MaxChangePolicySelect)
	drop(&rules.Tolerance)
	if rules.Policies == nil {
		rules.Policies = append(rules.Policies, policies...)
	}
}

// ReplicaSet gives a ReplicaSet its defaults.
func ReplicaSet(rs *appsv1.ReplicaSet) {
	point(&rs.Spec.Replicas, 1)
	podSpec(&rs.Spec.Template.Spec)
}

// PodTemplate gives a PodTemplate its defaults.
func PodTemplate(t *corev1.PodTemplate) {
	podSpec(&t.Template.Spec)
}
