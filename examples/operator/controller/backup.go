package controller

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	dbv1 "github.com/kubetick/kubetick/examples/operator/api/v1"
)

// BackupLabel names the occasion of a backup Job that is not on the schedule, such as "orders-final".
const BackupLabel = "db.example.com/backup"

func newBackup(db *dbv1.Database) batchv1.JobSpec {
	return batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever,
		Containers:    []corev1.Container{{Name: "backup", Image: image(db), Command: []string{"pg_dumpall", "--host", db.Name}}},
	}}}
}

// backUp takes one backup for an occasion, and reports whether it is done.
func (r *DatabaseReconciler) backUp(ctx context.Context, db *dbv1.Database, occasion string) (done bool, err error) {
	name := db.Name + "-" + occasion
	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Namespace: db.Namespace, Name: name, Labels: map[string]string{BackupLabel: name}},
		Spec:       newBackup(db),
	}
	if err := controllerutil.SetControllerReference(db, job, r.Scheme); err != nil {
		return false, err
	}
	if job, err = r.EnsureJob(ctx, r.Client, job); err != nil {
		return false, err
	}
	for _, c := range job.Status.Conditions {
		if c.Type == batchv1.JobFailed && c.Status == corev1.ConditionTrue {
			return false, fmt.Errorf("backup %s failed (%s): delete the Job to try again", job.Name, c.Reason)
		}
	}
	return job.Status.CompletionTime != nil, nil
}

// EnsureJobByName returns a Job, and creates it if need be. The name is fixed, so
// the API server refuses a second one even when the cache has yet to show the first.
func EnsureJobByName(ctx context.Context, c client.Client, job *batchv1.Job) (*batchv1.Job, error) {
	found := &batchv1.Job{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(job), found); !apierrors.IsNotFound(err) {
		return found, err
	}
	return job, client.IgnoreAlreadyExists(c.Create(ctx, job))
}

// EnsureJobByLabel has a classic bug. It looks for the Job in the cache, and creates one
// with a generated name if there is none: if the cache lags, that is a second Job.
func EnsureJobByLabel(ctx context.Context, c client.Client, job *batchv1.Job) (*batchv1.Job, error) {
	var found batchv1.JobList
	if err := c.List(ctx, &found, client.InNamespace(job.Namespace), client.MatchingLabels(job.Labels)); err != nil {
		return nil, err
	}
	if len(found.Items) > 0 {
		return &found.Items[0], nil
	}
	job.GenerateName, job.Name = job.Name+"-", ""
	return job, c.Create(ctx, job)
}
