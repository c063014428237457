// Package standin plays the kubelets, a volume provisioner and metrics-server beside
// a real control plane. It shares no logic with kubetick's kubelet.
//
// No container runs. A pod follows its command and the annotations start-after, pull,
// ready-after, run-for, exit-code, stop-after and cpu, and a node the annotation down.
// Probes, init containers, hooks and missing ConfigMaps have no effect.
package standin

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"github.com/kubetick/kubetick/internal/object/behavior"
)

const (
	heartbeatPeriod = 10 * time.Second
	storageClass    = "standard"
	workers         = 8
)

// A StandIn serves one control plane.
type StandIn struct {
	client              kubernetes.Interface
	caches              informers.SharedInformerFactory
	nodes, pods, claims cache.Store
	queue               workqueue.TypedDelayingInterface[task]
	metrics             *httptest.Server

	mu        sync.Mutex
	residents map[types.UID]*resident
	beats     map[types.UID]time.Time
	addresses int
}

// A task names an object to look at.
type task struct {
	in  cache.Store
	key string
}

// New registers the default storage class and the metrics API. The caller starts the caches, and must call [StandIn.Run].
func New(ctx context.Context, client kubernetes.Interface, caches informers.SharedInformerFactory) (*StandIn, error) {
	core := caches.Core().V1()
	nodes, pods, claims := core.Nodes().Informer(), core.Pods().Informer(), core.PersistentVolumeClaims().Informer()
	s := &StandIn{
		client: client, caches: caches, nodes: nodes.GetStore(), pods: pods.GetStore(), claims: claims.GetStore(),
		queue: workqueue.NewTypedDelayingQueue[task](), residents: map[types.UID]*resident{}, beats: map[types.UID]time.Time{},
	}
	_, err := client.StorageV1().StorageClasses().Create(ctx, &storagev1.StorageClass{
		ObjectMeta:  metav1.ObjectMeta{Name: storageClass, Annotations: map[string]string{"storageclass.kubernetes.io/is-default-class": "true"}},
		Provisioner: "kubetick.io/volume",
	}, metav1.CreateOptions{})
	if err := errors.Join(err, s.follow(nodes), s.follow(pods), s.follow(claims), s.serveMetrics(ctx)); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *StandIn) close() {
	s.queue.ShutDown()
	s.metrics.Close()
}

func (s *StandIn) follow(informer cache.SharedIndexInformer) error {
	add := func(obj any) {
		s.queue.Add(task{informer.GetStore(), cache.MetaObjectToName(obj.(metav1.Object)).String()})
	}
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: add, UpdateFunc: func(_, obj any) { add(obj) }})
	return err
}

// Run works until the context ends or a write is refused, and returns which.
func (s *StandIn) Run(ctx context.Context) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for t, closed := s.queue.Get(); !closed; t, closed = s.queue.Get() {
				if err := s.work(ctx, t); err != nil {
					fail(fmt.Errorf("the stand-in failed on %s: %w", t.key, err))
				}
				s.queue.Done(t)
			}
		})
	}
	<-ctx.Done()
	s.close()
	running.Wait()
	return context.Cause(ctx)
}

func (s *StandIn) work(ctx context.Context, t task) (err error) {
	var again time.Time
	switch obj, _, _ := t.in.GetByKey(t.key); obj := obj.(type) {
	case *corev1.Node:
		again, err = s.heartbeat(ctx, obj)
	case *corev1.Pod:
		again, err = s.tend(ctx, obj)
	case *corev1.PersistentVolumeClaim:
		err = s.provision(ctx, obj)
	}
	if !again.IsZero() {
		s.queue.AddAfter(t, time.Until(again))
	}
	// The cache was behind, and the change that it lacked brings the task back.
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

func (s *StandIn) heartbeat(ctx context.Context, node *corev1.Node) (again time.Time, err error) {
	s.mu.Lock()
	last, wasUp := s.beats[node.UID]
	if behavior.IsDown(node) {
		delete(s.beats, node.UID)
	}
	s.mu.Unlock()
	if behavior.IsDown(node) {
		return again, nil
	} else if time.Since(last) < heartbeatPeriod {
		return last.Add(heartbeatPeriod), nil
	}
	now, next := metav1.Now(), node.DeepCopy()
	for _, kind := range []corev1.NodeConditionType{corev1.NodeReady, corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure} {
		fresh := corev1.NodeCondition{Type: kind, Status: corev1.ConditionFalse, Reason: "Kubelet", LastHeartbeatTime: now, LastTransitionTime: now}
		if kind == corev1.NodeReady {
			fresh.Status = corev1.ConditionTrue
		}
		switch conditions, at := next.Status.Conditions, slices.IndexFunc(next.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == kind }); {
		case at < 0:
			next.Status.Conditions = append(next.Status.Conditions, fresh)
		case conditions[at].Status == fresh.Status:
			conditions[at].LastHeartbeatTime = now
		default:
			conditions[at] = fresh
		}
	}
	if _, err := s.client.CoreV1().Nodes().UpdateStatus(ctx, next, metav1.UpdateOptions{}); err != nil {
		return again, err
	}
	s.mu.Lock()
	s.beats[node.UID] = now.Time
	s.mu.Unlock()
	if !wasUp {
		for _, key := range s.pods.ListKeys() {
			s.queue.Add(task{s.pods, key})
		}
	}
	return now.Add(heartbeatPeriod), nil
}

func (s *StandIn) provision(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	if class := claim.Spec.StorageClassName; class == nil || *class != storageClass || claim.Spec.VolumeName != "" {
		return nil
	}
	_, err := s.client.CoreV1().PersistentVolumes().Create(ctx, &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: "pvc-" + string(claim.UID)},
		Spec: corev1.PersistentVolumeSpec{
			StorageClassName: storageClass, AccessModes: claim.Spec.AccessModes, Capacity: claim.Spec.Resources.Requests,
			ClaimRef:               &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/nonexistent"}},
		},
	}, metav1.CreateOptions{})
	return err
}
