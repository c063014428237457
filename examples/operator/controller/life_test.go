package controller_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/clock"
	dbv1 "github.com/kubetick/kubetick/examples/operator/api/v1"
	"github.com/kubetick/kubetick/examples/operator/controller"
	"github.com/kubetick/kubetick/kubeclient/operator"
	"github.com/kubetick/kubetick/kubetest"
	"github.com/kubetick/kubetick/kubetest/operatortest"
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(errors.Join(clientgoscheme.AddToScheme(scheme), dbv1.AddToScheme(scheme)))
	ctrl.SetLogger(logr.Discard())
}

type ensureJob = func(context.Context, client.Client, *batchv1.Job) (*batchv1.Job, error)

func install(c *kubetest.Cluster) {
	c.Must(c.ApplyFiles("../config/crd"))
	c.Must(c.Behave(kubetick.Pods{Container: "postgres"}, kubetick.ReadyAfter(20*time.Second)))
	c.Must(c.Behave(kubetick.Pods{Container: "backup"}, kubetick.ExitAfter(5*time.Minute, 0)))
}

func register(c *kubetest.Cluster, ensure ensureJob) {
	install(c)
	operatortest.Register(c, operator.Controller{
		Scheme: scheme,
		For:    &dbv1.Database{},
		Owns:   []client.Object{&appsv1.StatefulSet{}, &corev1.Service{}, &batchv1.CronJob{}, &batchv1.Job{}},
		New: func(env operator.Env) reconcile.Reconciler {
			return &controller.DatabaseReconciler{Client: env.Client, Scheme: scheme, Recorder: env.Recorder, EnsureJob: ensure}
		},
	})
}

func orders() *dbv1.Database {
	return &dbv1.Database{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "orders"}, Spec: dbv1.DatabaseSpec{Version: "16"}}
}

func status(c *kubetest.Cluster) dbv1.DatabaseStatus {
	return kubetest.Get[dbv1.Database](c, "orders").Status
}

func create(c *kubetest.Cluster) {
	_, err := kubetick.Create(c.Cluster, orders())
	c.Must(err)
	c.WaitUntil(time.Hour, "it runs version 16", func() bool { return status(c).Version == "16" })
}

func upgrade(c *kubetest.Cluster) {
	c.Must(c.Patch("database/orders", `{"spec": {"version": "17"}}`))
	c.WaitUntil(time.Hour, "it runs version 17", func() bool { return status(c).Version == "17" })
}

// life holds with faults or without.
func life(t testing.TB, c *kubetest.Cluster, nights int) {
	c.Always("one backup for each occasion", func() error {
		occasions := map[string]string{}
		for _, job := range kubetest.List[batchv1.Job](c, kubetick.Labels(controller.BackupLabel)) {
			occasion := job.Labels[controller.BackupLabel]
			if first := occasions[occasion]; first != "" {
				return fmt.Errorf("there are both %s and %s", first, job.Name)
			}
			occasions[occasion] = job.Name
		}
		return nil
	})
	create(c)
	require.Len(t, kubetest.List[corev1.PersistentVolumeClaim](c), 3)

	upgrade(c)
	backup := kubetest.List[batchv1.Job](c, kubetick.Labels(controller.BackupLabel))[0]
	for _, pod := range kubetest.List[corev1.Pod](c, kubetick.Labels("db.example.com/server=orders")) {
		require.Equal(t, "postgres:17", pod.Spec.Containers[0].Image)
		require.False(t, pod.CreationTimestamp.Before(backup.Status.CompletionTime), "upgraded before the backup was done")
	}

	for day := 1; day <= nights; day++ {
		c.WaitUntil(25*time.Hour, "the night's backup is done", func() bool {
			last := status(c).LastBackupTime
			return last != nil && last.UTC().Day() == day
		})
		require.True(t, meta.IsStatusConditionFalse(status(c).Conditions, dbv1.BackupOverdue))
	}

	deleted := c.Now()
	c.Must(c.Delete("database/orders"))
	c.WaitUntil(time.Hour, "it is gone", func() bool { return len(kubetest.List[dbv1.Database](c)) == 0 })
	require.GreaterOrEqual(t, c.Now().Sub(deleted), 5*time.Minute, "the finalizer waits for a last backup")
	c.Eventually(time.Hour, func() error {
		left, err := c.Table("statefulsets,services,cronjobs,jobs,pods,pvc", kubetick.Fields("metadata.name!=kubernetes"))
		if left != "" {
			return fmt.Errorf("some are left:\n%s", left)
		}
		return err
	})
}

func TestLife(t *testing.T) {
	t.Parallel()
	kubetest.Test(t, func(t testing.TB, c *kubetest.Cluster) {
		register(c, controller.EnsureJobByName)
		life(t, c, 7)
		c.Golden("testdata/life.golden", "databases", "statefulsets", "cronjobs")
	}, kubetick.WithScheme(scheme))
}

func reconcilerOf(mgr ctrl.Manager) *controller.DatabaseReconciler {
	return &controller.DatabaseReconciler{
		Client: mgr.GetClient(), Scheme: scheme, Recorder: mgr.GetEventRecorderFor("database"), EnsureJob: controller.EnsureJobByName,
	}
}

func TestLifeUnderAManager(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		c, bubble := operatortest.Follow(t, kubetick.WithScheme(scheme))
		install(c)
		mgr, err := ctrl.NewManager(bubble.Config, ctrl.Options{Scheme: scheme, Metrics: bubble.Metrics, Controller: bubble.Controller})
		require.NoError(t, err)
		require.NoError(t, reconcilerOf(mgr).SetupWithManager(mgr))
		bubble.Go(mgr.Start)
		life(t, c, howMany(1, 7))
	})
}

// BenchmarkLife includes making the cluster and installing the definition. A benchmark cannot enter
// a bubble, so time.Now is the real time, and the cluster starts next year for no backup to be overdue.
func BenchmarkLife(b *testing.B) {
	for b.Loop() {
		c := kubetest.New(b, kubetick.WithScheme(scheme), kubetick.WithClock(clock.NewAt(time.Date(time.Now().Year()+1, 1, 1, 0, 0, 0, 0, time.UTC))))
		register(c, controller.EnsureJobByName)
		life(b, c, 7)
	}
}
