// Package controller reconciles Databases.
package controller

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	dbv1 "github.com/kubetick/kubetick/examples/operator/api/v1"
)

const (
	// Finalizer holds a Database until its last backup is done.
	Finalizer = "db.example.com/final-backup"

	backupDeadline = 26 * time.Hour
)

// DatabaseReconciler reconciles a Database.
type DatabaseReconciler struct {
	client.Client
	Scheme   *runtime.Scheme
	Recorder record.EventRecorder
	// EnsureJob is [EnsureJobByName], or [EnsureJobByLabel] for the version with a bug.
	EnsureJob func(context.Context, client.Client, *batchv1.Job) (*batchv1.Job, error)
}

// SetupWithManager sets up the controller with the Manager.
func (r *DatabaseReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&dbv1.Database{}).
		Owns(&appsv1.StatefulSet{}).
		Owns(&corev1.Service{}).
		Owns(&batchv1.CronJob{}).
		Owns(&batchv1.Job{}).
		Complete(r)
}

// Reconcile brings a Database's children and status into line with its spec.
func (r *DatabaseReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	db := &dbv1.Database{}
	if err := r.Get(ctx, req.NamespacedName, db); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if db.DeletionTimestamp != nil {
		return ctrl.Result{}, r.finalize(ctx, db)
	}
	if controllerutil.AddFinalizer(db, Finalizer) {
		if err := r.Update(ctx, db); err != nil {
			return ctrl.Result{}, err
		}
	}
	if err := r.reconcileService(ctx, db); err != nil {
		return ctrl.Result{}, err
	}
	servers, err := r.reconcileServers(ctx, db)
	if err != nil {
		return ctrl.Result{}, err
	}
	backups, err := r.reconcileSchedule(ctx, db)
	if err != nil {
		return ctrl.Result{}, err
	}
	return r.updateStatus(ctx, db, servers, backups)
}

func (r *DatabaseReconciler) finalize(ctx context.Context, db *dbv1.Database) error {
	if !controllerutil.ContainsFinalizer(db, Finalizer) {
		return nil
	}
	if done, err := r.backUp(ctx, db, "final"); !done {
		return err
	}
	controllerutil.RemoveFinalizer(db, Finalizer)
	return client.IgnoreNotFound(r.Update(ctx, db))
}

func (r *DatabaseReconciler) updateStatus(ctx context.Context, db *dbv1.Database, servers *appsv1.StatefulSet, backups *batchv1.CronJob) (ctrl.Result, error) {
	before := db.DeepCopy()
	db.Status.ReadyReplicas, db.Status.LastBackupTime = servers.Status.ReadyReplicas, backups.Status.LastSuccessfulTime

	ready := metav1.Condition{Type: dbv1.Ready, Status: metav1.ConditionFalse, ObservedGeneration: db.Generation}
	ready.Message = fmt.Sprintf("%d of %d replicas are ready", servers.Status.ReadyReplicas, db.Spec.Replicas)
	switch {
	case runningImage(servers) != image(db):
		ready.Reason = "BackingUp"
	case servers.Status.ObservedGeneration != servers.Generation ||
		servers.Status.UpdatedReplicas != db.Spec.Replicas || servers.Status.ReadyReplicas != db.Spec.Replicas:
		ready.Reason = "RollingOut"
	default:
		ready.Status, ready.Reason, db.Status.Version = metav1.ConditionTrue, "Running", db.Spec.Version
	}
	meta.SetStatusCondition(&db.Status.Conditions, ready)

	last := db.CreationTimestamp
	if db.Status.LastBackupTime != nil {
		last = *db.Status.LastBackupTime
	}
	left := time.Until(last.Add(backupDeadline))
	overdue := metav1.Condition{Type: dbv1.BackupOverdue, Status: metav1.ConditionFalse, Reason: "OnTime"}
	if left <= 0 {
		overdue.Status, overdue.Reason = metav1.ConditionTrue, "NoRecentBackup"
	}
	meta.SetStatusCondition(&db.Status.Conditions, overdue)

	if !equality.Semantic.DeepEqual(before.Status, db.Status) {
		if err := r.Status().Update(ctx, db); err != nil {
			return ctrl.Result{}, client.IgnoreNotFound(err)
		}
	}
	if db.Status.Version != before.Status.Version {
		r.Recorder.Eventf(db, corev1.EventTypeNormal, "Running", "Every replica runs version %s", db.Status.Version)
	}
	return ctrl.Result{RequeueAfter: max(left, 0)}, nil
}
