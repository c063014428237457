package kubetick_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/pods"
	"github.com/kubetick/kubetick/internal/simtest"
	"github.com/kubetick/kubetick/store"
)

var randomSeeds = flag.Uint64("seeds", 12, "how many seeds TestRandomOperations tries")

// A cluster and its twin get the same random calls. The twin is now and then
// replaced by a fork, and passes time in short steps, and the two must not differ.
func TestRandomOperations(t *testing.T) {
	for seed := range *randomSeeds {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			var calls []string
			defer func() {
				if t.Failed() {
					t.Logf("last calls: %q\nreplay: go test -run '^%s$' -seeds %d", calls[max(0, len(calls)-12):], t.Name(), seed+1)
				}
			}()
			random := rand.New(rand.NewPCG(seed, 0))
			c := simtest.New(t, kubetick.WithNodes(4), kubetick.WithSeed(seed)).Cluster
			require.NoError(t, c.Behave(kubetick.Pods{Image: "web:absent"}, kubetick.PullFails()))
			require.NoError(t, c.Behave(kubetick.Pods{Image: "web:crash"}, kubetick.CrashAfter(20*time.Second)))
			written := recordWrites(t, c)
			var twin *kubetick.Cluster
			for step := range 150 {
				if step%25 == 0 {
					var err error
					twin, err = c.Fork()
					require.NoError(t, err)
				}
				draw := random.Uint64()
				call, err := randomCall(c, draw)
				calls = append(calls, fmt.Sprint(call, ": ", err))
				_, twinErr := randomCall(twin, draw)
				require.Equal(t, fmt.Sprint(err), fmt.Sprint(twinErr))
				if random.IntN(3) == 0 {
					continue // The next call finds work queued.
				}
				span := oneOf(random, 0, time.Second, 4*time.Second, 40*time.Second, 400*time.Second)
				calls = append(calls, "advance "+span.String())
				require.NoError(t, c.Advance(span))
				for range 8 {
					require.NoError(t, twin.Advance(span/8))
				}
				objects := storedObjects(t, c)
				require.Equal(t, versionsOf(objects), versionsOf(storedObjects(t, twin)))
				checkCounts(t, c, objects)
			}
			require.Equal(t, storedObjects(t, c), storedObjects(t, twin))
			checkDeletionsEnd(t, c)
			for obj, was := range written {
				require.Equal(t, was, encoded(t, obj), "%T %s changed after it was stored", obj, obj.GetName())
			}
		})
	}
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func encoded(t *testing.T, obj store.Object) string {
	data, err := obj.(interface{ Marshal() ([]byte, error) }).Marshal()
	require.NoError(t, err)
	return string(data)
}

func recordWrites(t *testing.T, c *kubetick.Cluster) map[store.Object]string {
	written := map[store.Object]string{}
	require.NoError(t, c.Server(func(s *api.Server) error {
		s.Observe(func(change *api.Change) { written[change.Object] = encoded(t, change.Object) })
		return nil
	}))
	return written
}

func storedObjects(t *testing.T, c *kubetick.Cluster) (objects []store.Object) {
	require.NoError(t, c.Server(func(s *api.Server) error {
		for _, entry := range s.Store().All() {
			objects = append(objects, entry.Object)
		}
		return nil
	}))
	return objects
}

func versionsOf(objects []store.Object) (versions []string) {
	for _, obj := range objects {
		versions = append(versions, obj.GetName()+"@"+obj.GetResourceVersion())
	}
	return versions
}

const heldByTest = "example.com/held"

func randomManifest(random *rand.Rand, kind, name string) string {
	w := simtest.Workload{
		Kind: kind, Name: name, Image: oneOf(random, "web:v1", "web:v1", "web:v2", "web:crash"),
		Spec:        fmt.Sprintf("replicas: %d, minReadySeconds: %d", random.IntN(7), oneOf(random, 0, 0, 10)),
		Annotations: oneOf(random, "", "", "kubetick.io/stop-after: 20s", "kubetick.io/ready-after: 5s", "kubetick.io/start-after: 0s"),
	}
	switch kind {
	case "Deployment":
		w.Spec += oneOf(random, "", ", strategy: {type: Recreate}", ", strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, revisionHistoryLimit: 1")
		w.Pod = oneOf(random, "", "initContainers: [{name: init, image: init}, {name: side, image: side, restartPolicy: Always}]")
		w.Container = oneOf(random, "", "resources: {limits: {cpu: 900m}}", "readinessProbe: {tcpSocket: {port: 80}}")
	case "StatefulSet":
		w.Spec += ", volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]"
	case "DaemonSet":
		w.Spec = oneOf(random, "", "minReadySeconds: 10", "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}")
	case "Job":
		w.Spec, w.Pod = "completions: 5, parallelism: 2", "restartPolicy: "+oneOf(random, "Never", "OnFailure")
	}
	object := func(apiVersion, kind, spec string) string {
		return fmt.Sprintf("\n---\n{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: {%s}}", apiVersion, kind, name, spec)
	}
	return "---\n{apiVersion: v1, kind: Namespace, metadata: {name: team}}\n---\n" + w.YAML() + oneOf(random, "", "", "",
		object("v1", "Service", "selector: {app: "+name+"}, ports: [{port: 80}]"),
		object("policy/v1", "PodDisruptionBudget", "maxUnavailable: 1, selector: {matchLabels: {app: "+name+"}}"),
		object("v1", "ResourceQuota", "hard: {pods: 25}"),
		object("v1", "LimitRange", "limits: [{type: Container, defaultRequest: {memory: 64Mi}}]"),
		object("v1", "Service", "ports: [{port: -1}]"), // Refused, which undoes the whole apply.
	)
}

// randomCall makes one call, which depends only on the draw and on what exists. It may be refused.
func randomCall(c *kubetick.Cluster, draw uint64) (string, error) {
	random := rand.New(rand.NewPCG(draw, 0))
	c = c.In(oneOf(random, "default", "default", "default", "team"))
	name, node := oneOf(random, "a", "b"), oneOf(random, "node-1", "node-2", "node-3")
	objects, err := c.List(oneOf(random, "pods", "deployments", "deployments,replicasets,replicationcontrollers,statefulsets,daemonsets,jobs"))
	if err != nil || len(objects) == 0 || random.IntN(6) == 0 {
		kind := oneOf(random, "Deployment", "Deployment", "ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Job")
		return "apply " + kind + "/" + name, cmp.Or(err, c.ApplyYAML([]byte(randomManifest(random, kind, name))))
	}
	obj := oneOf(random, objects...)
	target := obj.GetObjectKind().GroupVersionKind().Kind + "/" + obj.GetName()
	switch random.IntN(20) {
	case 0, 1, 2:
		return "scale " + target, c.Scale(target, random.Int32N(9))
	case 3, 4, 5:
		return "set image " + target, c.SetImage(target, "app="+oneOf(random, "web:v1", "web:v2", "web:v3", "web:absent", "web:crash"))
	case 6:
		return "pause or resume " + target, oneOf(random, c.RolloutPause, c.RolloutResume, c.RolloutResume)(target)
	case 7:
		return "undo " + target, c.RolloutUndo(target, 0)
	case 8, 9:
		return "relabel " + target, c.Label(target, oneOf(random, "app=a", "app=b", "app-", "pod-template-hash-"))
	case 10, 11, 12:
		how := oneOf(random, nil, []kubetick.DeleteOption{kubetick.Orphan()}, []kubetick.DeleteOption{kubetick.Foreground()}, []kubetick.DeleteOption{kubetick.GracePeriod(0)})
		return "delete " + target, c.Delete(target, how...)
	case 13, 14:
		return "write the status of " + target, writeRandomStatus(c, random, obj)
	case 15:
		patch := oneOf(random, "ownerReferences: null", "finalizers: ["+heldByTest+"]")
		return "patch " + target + " " + patch, c.Patch(target, "metadata: {"+patch+"}")
	case 16:
		return "taint " + node, c.Taint(node, oneOf(random, "a=b:NoExecute", "a=b:NoSchedule", "a-", "a-"))
	case 17:
		return "drain or uncordon " + node, oneOf(random, c.Uncordon, func(node string) error { return c.Drain(node, kubetick.DrainForce()) })(node)
	case 18:
		return "fail or recover " + node, oneOf(random, c.FailNodes, c.RecoverNodes, c.RecoverNodes)(node)
	default:
		return "delete namespace/team", c.Delete("namespace/team")
	}
}

func writeRandomStatus(c *kubetick.Cluster, random *rand.Rand, obj kubetick.Object) (err error) {
	switch o := obj.(type) {
	case *corev1.Pod:
		ready := []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		o.Status = oneOf(random, corev1.PodStatus{}, corev1.PodStatus{Phase: corev1.PodFailed}, corev1.PodStatus{Phase: corev1.PodSucceeded}, corev1.PodStatus{Phase: corev1.PodRunning, Conditions: ready})
		_, err = kubetick.UpdateStatus(c, o)
	case *appsv1.Deployment:
		o.Status = appsv1.DeploymentStatus{Replicas: 9}
		_, err = kubetick.UpdateStatus(c, o)
	case *appsv1.ReplicaSet:
		o.Status = appsv1.ReplicaSetStatus{Replicas: 9, ReadyReplicas: 9, AvailableReplicas: 9}
		_, err = kubetick.UpdateStatus(c, o)
	case *appsv1.StatefulSet:
		o.Status = appsv1.StatefulSetStatus{}
		_, err = kubetick.UpdateStatus(c, o)
	case *appsv1.DaemonSet:
		o.Status = appsv1.DaemonSetStatus{}
		_, err = kubetick.UpdateStatus(c, o)
	}
	return err
}

// recount returns an owner's active, ready and available pods.
func recount(objects []store.Object, owner store.Object, minReadySeconds int32, now time.Time) (counts [3]int32) {
	for _, obj := range objects {
		if pod, ok := obj.(*corev1.Pod); ok && metav1.IsControlledBy(pod, owner) && pods.Active(pod) {
			since, ready := pods.ReadySince(pod)
			for i, holds := range []bool{true, ready, ready && now.Sub(since) >= pods.Seconds(minReadySeconds)} {
				if holds {
					counts[i]++
				}
			}
		}
	}
	return counts
}

func checkCounts(t *testing.T, c *kubetick.Cluster, objects []store.Object) {
	for _, obj := range objects {
		what, live := fmt.Sprintf("%T %s/%s", obj, obj.GetNamespace(), obj.GetName()), obj.GetDeletionTimestamp() == nil
		for _, ref := range obj.GetOwnerReferences() {
			exists := slices.ContainsFunc(objects, func(owner store.Object) bool { return owner.GetUID() == ref.UID })
			require.True(t, exists || !live, "%s keeps its dead owner %s", what, ref.Name)
		}
		// A workload outlives its pods in a deleted namespace, and may make no more (namespace-order).
		namespace, err := c.Get("namespace/" + obj.GetNamespace())
		barred := err == nil && namespace.GetDeletionTimestamp() != nil
		switch o := obj.(type) {
		case *appsv1.ReplicaSet:
			s := o.Status
			require.Equal(t, recount(objects, o, o.Spec.MinReadySeconds, c.Now()), [3]int32{s.Replicas, s.ReadyReplicas, s.AvailableReplicas}, what)
			require.True(t, s.Replicas == *o.Spec.Replicas || !live || barred || len(s.Conditions) > 0, "%s has %d of %d pods", what, s.Replicas, *o.Spec.Replicas)
		case *corev1.ReplicationController:
			s := o.Status
			require.Equal(t, recount(objects, o, o.Spec.MinReadySeconds, c.Now()), [3]int32{s.Replicas, s.ReadyReplicas, s.AvailableReplicas}, what)
		case *appsv1.Deployment:
			var sum [2]int32
			for _, child := range objects {
				if set, ok := child.(*appsv1.ReplicaSet); ok && metav1.IsControlledBy(set, o) {
					sum[0], sum[1] = sum[0]+set.Status.Replicas, sum[1]+set.Status.AvailableReplicas
				}
			}
			require.Equal(t, sum, [2]int32{o.Status.Replicas, o.Status.AvailableReplicas}, what)
			require.Equal(t, o.Generation, o.Status.ObservedGeneration, what)
		case *appsv1.StatefulSet:
			require.True(t, barred || o.Generation == o.Status.ObservedGeneration, what)
		case *appsv1.DaemonSet:
			require.True(t, !live || barred || o.Generation == o.Status.ObservedGeneration, what)
		}
	}
}

// checkDeletionsEnd takes away all that may rightly hold a deletion up.
func checkDeletionsEnd(t *testing.T, c *kubetick.Cluster) {
	for _, obj := range storedObjects(t, c) {
		target := obj.GetObjectKind().GroupVersionKind().Kind + "/" + obj.GetName()
		if at := slices.Index(obj.GetFinalizers(), heldByTest); at >= 0 {
			patch := fmt.Sprintf("[{op: remove, path: /metadata/finalizers/%d}]", at)
			require.NoError(t, c.In(obj.GetNamespace()).PatchAs(target, "application/json-patch+json", patch))
		} else if _, isNode := obj.(*corev1.Node); isNode {
			require.NoError(t, c.RecoverNodes(obj.GetName()))
		}
	}
	require.NoError(t, c.Advance(time.Hour))
	objects := storedObjects(t, c)
	checkCounts(t, c, objects)
	for _, obj := range objects {
		if at := obj.GetDeletionTimestamp(); at != nil {
			require.WithinDuration(t, c.Now(), at.Time, time.Minute, "%T %s is held by %v", obj, obj.GetName(), obj.GetFinalizers())
		}
	}
}
