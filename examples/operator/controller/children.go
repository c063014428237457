package controller

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	dbv1 "github.com/kubetick/kubetick/examples/operator/api/v1"
)

func image(db *dbv1.Database) string { return "postgres:" + db.Spec.Version }

func runningImage(servers *appsv1.StatefulSet) string {
	return servers.Spec.Template.Spec.Containers[0].Image
}

func serverLabels(db *dbv1.Database) map[string]string {
	return map[string]string{"db.example.com/server": db.Name}
}

// own creates or updates a child that has the Database's name. Mutate must leave the server's defaults alone.
func (r *DatabaseReconciler) own(ctx context.Context, db *dbv1.Database, child client.Object, mutate func() error) error {
	child.SetNamespace(db.Namespace)
	child.SetName(db.Name)
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, child, func() error {
		if err := controllerutil.SetControllerReference(db, child, r.Scheme); err != nil {
			return err
		}
		return mutate()
	})
	return err
}

func (r *DatabaseReconciler) reconcileService(ctx context.Context, db *dbv1.Database) error {
	service := &corev1.Service{}
	return r.own(ctx, db, service, func() error {
		if service.Spec.Selector = serverLabels(db); len(service.Spec.Ports) == 0 {
			service.Spec.ClusterIP, service.Spec.Ports = corev1.ClusterIPNone, []corev1.ServicePort{{Name: "postgres", Port: 5432}}
		}
		return nil
	})
}

// reconcileServers changes the servers' image only once a backup has been taken.
func (r *DatabaseReconciler) reconcileServers(ctx context.Context, db *dbv1.Database) (*appsv1.StatefulSet, error) {
	servers := &appsv1.StatefulSet{}
	return servers, r.own(ctx, db, servers, func() error {
		if servers.ResourceVersion == "" {
			servers.Spec = newServers(db)
		}
		if servers.Spec.Replicas = &db.Spec.Replicas; runningImage(servers) == image(db) {
			return nil
		}
		done, err := r.backUp(ctx, db, fmt.Sprintf("upgrade-%d", db.Generation))
		if done {
			servers.Spec.Template.Spec.Containers[0].Image = image(db)
		}
		return err
	})
}

func newServers(db *dbv1.Database) appsv1.StatefulSetSpec {
	return appsv1.StatefulSetSpec{
		ServiceName: db.Name,
		Selector:    &metav1.LabelSelector{MatchLabels: serverLabels(db)},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: serverLabels(db)},
			Spec: corev1.PodSpec{Containers: []corev1.Container{{
				Name: "postgres", Image: image(db),
				VolumeMounts: []corev1.VolumeMount{{Name: "data", MountPath: "/var/lib/postgresql"}},
			}}},
		},
		VolumeClaimTemplates: []corev1.PersistentVolumeClaim{{
			ObjectMeta: metav1.ObjectMeta{Name: "data"},
			Spec: corev1.PersistentVolumeClaimSpec{
				AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
				Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("10Gi")}},
			},
		}},
		PersistentVolumeClaimRetentionPolicy: &appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{
			WhenDeleted: appsv1.DeletePersistentVolumeClaimRetentionPolicyType,
		},
	}
}

func (r *DatabaseReconciler) reconcileSchedule(ctx context.Context, db *dbv1.Database) (*batchv1.CronJob, error) {
	backups := &batchv1.CronJob{}
	return backups, r.own(ctx, db, backups, func() error {
		if backups.ResourceVersion == "" {
			backups.Spec.JobTemplate.Spec = newBackup(db)
		}
		backups.Spec.Schedule, backups.Spec.ConcurrencyPolicy = db.Spec.BackupSchedule, batchv1.ForbidConcurrent
		backups.Spec.JobTemplate.Spec.Template.Spec.Containers[0].Image = image(db)
		return nil
	})
}
