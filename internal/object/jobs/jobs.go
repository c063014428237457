// Package jobs says how a Job has ended, and makes one from a CronJob.
package jobs

import (
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/internal/object/owned"
)

// Ending returns the condition, Complete or Failed, of a Job that has finished, or else nil.
func Ending(job *batchv1.Job) *batchv1.JobCondition {
	return Holding(job.Status.Conditions, batchv1.JobComplete, batchv1.JobFailed)
}

// Holding returns the first true condition that has one of the types.
func Holding(conditions []batchv1.JobCondition, types ...batchv1.JobConditionType) *batchv1.JobCondition {
	for i := range conditions {
		if c := &conditions[i]; c.Status == corev1.ConditionTrue && slices.Contains(types, c.Type) {
			return c
		}
	}
	return nil
}

// Manual returns the Job that kubectl create job --from makes of a stored CronJob. The two share memory.
func Manual(cron *batchv1.CronJob, name string) *batchv1.Job {
	job := From(cron, name, "cronjob.kubernetes.io/instantiate", "manual")
	job.OwnerReferences[0].BlockOwnerDeletion = nil
	return job
}

// From returns a Job from a CronJob's template, with one more annotation.
func From(cron *batchv1.CronJob, name, annotation, value string) *batchv1.Job {
	template := &cron.Spec.JobTemplate
	annotations := make(map[string]string, len(template.Annotations)+1)
	maps.Copy(annotations, template.Annotations)
	annotations[annotation] = value
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: cron.Namespace, Name: name, Labels: template.Labels, Annotations: annotations, OwnerReferences: owned.By(cron),
		},
		Spec: template.Spec,
	}
}
