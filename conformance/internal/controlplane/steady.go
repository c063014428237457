package controlplane

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/conformance/internal/play"
	"github.com/kubetick/kubetick/internal/object/pods"
)

// A namespace is steady once it has not changed for a number of beats. A beat lasts at
// least beatTime, and until the controller manager has answered a change, so that a busy
// machine is given longer.
const (
	beatTime = 500 * time.Millisecond
	// quietBeats outlast the second that the Job controller waits, twice over.
	quietBeats = 6
	// patientBeats are for a namespace that looks as if something were due. They outlast a Job's
	// third delay, of 40 s, and a CronJob's retries while its next Job's name is taken for the rest of a minute.
	patientBeats = 200
	settleLimit  = 15 * time.Minute
	canary       = "canary"
)

// activity follows the objects of every namespace.
type activity struct {
	mu      sync.Mutex
	objects map[string]map[types.UID]metav1.Object
	// changed has the beat in which each namespace last changed.
	changed map[string]int
	beat    int
	// waiting counts the settle calls, without which no beat is needed.
	waiting int
	beating sync.Once
}

func follow(caches informers.SharedInformerFactory) (*activity, error) {
	a := &activity{objects: map[string]map[types.UID]metav1.Object{}, changed: map[string]int{}}
	apps, batch, core := caches.Apps().V1(), caches.Batch().V1(), caches.Core().V1()
	for _, informer := range []cache.SharedIndexInformer{
		apps.Deployments().Informer(), apps.ReplicaSets().Informer(), apps.DaemonSets().Informer(), apps.StatefulSets().Informer(),
		apps.ControllerRevisions().Informer(), batch.Jobs().Informer(), batch.CronJobs().Informer(), core.Pods().Informer(),
		core.ReplicationControllers().Informer(), core.PersistentVolumeClaims().Informer(), core.Nodes().Informer(),
	} {
		if _, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc:    func(obj any) { a.note(obj, true) },
			UpdateFunc: func(_, obj any) { a.note(obj, true) },
			DeleteFunc: func(obj any) { a.note(obj, false) },
		}); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *activity) note(event any, exists bool) {
	if missed, ok := event.(cache.DeletedFinalStateUnknown); ok {
		event = missed.Obj
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	obj := event.(metav1.Object)
	namespace := obj.GetNamespace()
	if node, ok := obj.(*corev1.Node); ok {
		namespace = node.Labels[play.IsolationLabel]
	}
	if exists && routine(a.objects[namespace][obj.GetUID()], obj) {
		return
	}
	if a.objects[namespace] == nil {
		a.objects[namespace] = map[types.UID]metav1.Object{}
	}
	a.objects[namespace][obj.GetUID()], a.changed[namespace] = obj, a.beat
	if !exists {
		delete(a.objects[namespace], obj.GetUID())
	}
}

// routine reports whether an update is only a node's heartbeat, or the scheduler refusing
// a pod again, which it does in new words whenever another case adds or removes a node.
func routine(old, obj metav1.Object) bool {
	if old == nil || !reflect.DeepEqual(old.GetLabels(), obj.GetLabels()) {
		return false
	}
	switch o := obj.(type) {
	case *corev1.Node:
		return reflect.DeepEqual(old.(*corev1.Node).Spec, o.Spec)
	case *corev1.Pod:
		refusedBefore := pods.Condition(old.(*corev1.Pod), corev1.PodScheduled) != nil
		return refusedBefore && o.Spec.NodeName == "" && o.DeletionTimestamp == nil && reflect.DeepEqual(old.GetOwnerReferences(), o.OwnerReferences)
	}
	return false
}

// locked runs a function on the activity's fields.
func (a *activity) locked(use func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	use()
}

func (a *activity) steady(namespace string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	quiet := a.beat - a.changed[namespace]
	return quiet >= patientBeats || quiet >= quietBeats && !anythingDue(a.objects[namespace])
}

func (p *Plane) settle(namespace string, look func() error) error {
	a := p.activity
	a.beating.Do(func() { p.running.Go(func() { p.fail(p.keepBeating()) }) })
	a.locked(func() { a.changed[namespace], a.waiting = a.beat, a.waiting+1 })
	defer a.locked(func() { a.waiting-- })
	for deadline := time.Now().Add(settleLimit); time.Now().Before(deadline); {
		if a.steady(namespace) {
			if err := look(); err != nil || a.steady(namespace) {
				return err
			}
		}
		if err := sleep(p.ctx, beatTime/5); err != nil {
			return err
		}
	}
	return errors.New("the real cluster keeps changing")
}

// keepBeating makes an empty ReplicaSet for each beat, and deletes it once its controller has seen it.
// None is left for a case that has the plane to itself, and so sees every namespace.
func (p *Plane) keepBeating() error {
	a, sets, labels := p.activity, p.client.AppsV1().ReplicaSets(metav1.NamespaceSystem), map[string]string{"app": canary}
	for {
		next, needed := time.Now().Add(beatTime), false
		if a.locked(func() { needed = a.waiting > 0 }); needed {
			set, err := sets.Create(p.ctx, &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{Name: canary}, Spec: appsv1.ReplicaSetSpec{
				Replicas: ptr.To[int32](0), Selector: &metav1.LabelSelector{MatchLabels: labels},
				Template: corev1.PodTemplateSpec{
					ObjectMeta: metav1.ObjectMeta{Labels: labels},
					Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: canary, Image: canary}}},
				},
			}}, metav1.CreateOptions{})
			for seen := false; err == nil && !seen; err = sleep(p.ctx, beatTime/20) {
				a.locked(func() {
					cached, ok := a.objects[set.Namespace][set.UID].(*appsv1.ReplicaSet)
					seen = ok && cached.Status.ObservedGeneration > 0
				})
			}
			if err == nil {
				err = sets.Delete(p.ctx, canary, metav1.DeleteOptions{})
			}
			if err != nil {
				return fmt.Errorf("probing the controller manager: %w", err)
			}
		}
		if err := sleep(p.ctx, time.Until(next)); err != nil {
			return err
		}
		a.locked(func() { a.beat++ })
	}
}
