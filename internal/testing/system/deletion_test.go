package system_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func configMap(name, metadata string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, %s}}", name, metadata)
}

func exists(s *simtest.Sim, target string) bool {
	_, err := s.Get(target)
	return !apierrors.IsNotFound(err)
}

func ownedBy(s *simtest.Sim, owners ...string) (metadata string) {
	for _, name := range owners {
		metadata += fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, name: %s, uid: %s, blockOwnerDeletion: true},", name, simtest.Get[corev1.ConfigMap](s, name).UID)
	}
	return "ownerReferences: [" + metadata + "]"
}

func TestGCOrphan(t *testing.T) {
	s := simtest.New(t)
	web := workload{Name: "web", Spec: "replicas: 2"}.YAML()
	s.Load(web)
	s.Pass(8)
	s.Pick("A", s.Pods("app=web")[0])
	s.Do(s.Delete("deploy/web", kubetick.Orphan()))
	const pods = "pod <A> owner=ReplicaSet web:v1 Running ready\n pod web-<h1>-* owner=ReplicaSet web:v1 Running ready"
	s.Expect("", "replicaset web-<h1> revision=1 spec.replicas=2 replicas=2 readyReplicas=2 availableReplicas=2\n"+pods)
	s.Load(web)
	s.Expect("replicaset pod", "replicaset web-<h1> owner=Deployment revision=1 spec.replicas=2 replicas=2 readyReplicas=2 availableReplicas=2\n"+pods)
	s.Do(s.Delete("deploy/web"))
	s.Expect("", "")
}

func TestGCForeground(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web", Spec: "replicas: 2", Annotations: "kubetick.io/stop-after: 12s"}.YAML())
	s.Pass(4)
	s.Do(s.Delete("deploy/web", kubetick.Foreground()))
	s.Pass(11)
	assert.Regexp(t, "^deployment web revision=1 deleting .*\nreplicaset .* deleting .*\npod .* deleting .* x2$", s.Observe())
	s.Pass(1)
	s.Expect("", "")
}

func TestGCDefaultPolicyByKind(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Name: "web"}.YAML(), workload{Kind: "ReplicationController", Name: "old"}.YAML())
	s.Pass(6)
	for kind, name := range map[*api.Kind]string{api.Deployments: "web", api.ReplicationControllers: "old"} {
		s.Do(access.Write(s, func(server *api.Server) error {
			entry, err := server.Get(kind, "default", name)
			if err == nil {
				_, _, err = server.Delete(entry.ID, metav1.DeleteOptions{}, api.Options{})
			}
			return err
		}))
	}
	s.Expect("", "pod old-* web:v1 Running ready")
}

func TestGCMissingOwner(t *testing.T) {
	s := simtest.New(t)
	owner := func(apiVersion, kind, name string) string {
		return fmt.Sprintf("ownerReferences: [{apiVersion: %s, kind: %s, name: %s, uid: 00000000-0000-4000-8000-0000000000a1}]", apiVersion, kind, name)
	}
	s.Load(configMap("parent", ""), configMap("absent", owner("apps/v1", "Deployment", "absent")), configMap("other-uid", owner("v1", "ConfigMap", "parent")),
		configMap("unknown-kind", owner("example.com/v1", "Widget", "absent")), configMap("held", "finalizers: [example.com/hold], "+owner("apps/v1", "Deployment", "absent")))
	assert.False(t, exists(s, "cm/absent"))
	assert.False(t, exists(s, "cm/other-uid"))
	assert.Nil(t, simtest.Get[corev1.ConfigMap](s, "unknown-kind").DeletionTimestamp)
	assert.NotNil(t, simtest.Get[corev1.ConfigMap](s, "held").DeletionTimestamp)
	require.ErrorContains(t, s.ApplyYAML([]byte(configMap("no-uid", "ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: parent}]"))), "uid")
}

func TestGCTwoOwners(t *testing.T) {
	s := simtest.New(t)
	s.Load(configMap("first", ""), configMap("second", ""))
	s.Load(configMap("shared", ownedBy(s, "first", "second")))
	s.Do(s.Delete("cm/first"))
	refs := simtest.Get[corev1.ConfigMap](s, "shared").OwnerReferences
	require.Len(t, refs, 1)
	assert.Equal(t, "second", refs[0].Name)
	s.Do(s.Delete("cm/second"))
	assert.False(t, exists(s, "cm/shared"))
}

func TestGCEndsAnOwnershipCycle(t *testing.T) {
	for _, options := range [][]kubetick.DeleteOption{nil, {kubetick.Foreground()}} {
		s := simtest.New(t)
		s.Load(configMap("a", ""), configMap("b", ""), configMap("c", ""))
		s.Load(configMap("a", ownedBy(s, "c")), configMap("b", ownedBy(s, "a")), configMap("c", ownedBy(s, "b")))
		s.Do(s.Delete("cm/a", options...))
		assert.False(t, exists(s, "cm/a") || exists(s, "cm/b") || exists(s, "cm/c"))
	}
}

func TestAPIFinalizers(t *testing.T) {
	s := simtest.New(t)
	s.Load(configMap("held", "finalizers: [example.com/first, example.com/second]"))
	s.Do(s.Delete("cm/held"))
	held := simtest.Get[corev1.ConfigMap](s, "held")
	assert.Zero(t, *held.DeletionGracePeriodSeconds)
	_, err := kubetick.Create(s.Cluster, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "held"}})
	require.EqualError(t, err, `object is being deleted: configmaps "held" already exists`)
	s.Do(s.Patch("cm/held", "data: {mode: slow}"))
	require.ErrorContains(t, s.PatchAs("cm/held", types.JSONPatchType, "[{op: add, path: /metadata/finalizers/-, value: example.com/late}]"),
		`metadata.finalizers: Forbidden: no new finalizers can be added if the object is being deleted, found new finalizers []string{"example.com/late"}`)
	s.Do(s.Delete("cm/held", kubetick.GracePeriod(0)))
	s.Do(s.PatchAs("cm/held", types.JSONPatchType, "[{op: remove, path: /metadata/finalizers/0}]"))
	assert.True(t, exists(s, "cm/held"))
	s.Do(s.PatchAs("cm/held", types.MergePatchType, "metadata: {finalizers: null}"))
	assert.False(t, exists(s, "cm/held"))
}

func TestASecondDeletionOnlyShortensTheGracePeriod(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Kind: "Pod", Name: "slow", Annotations: "kubetick.io/stop-after: never"}.YAML())
	s.Pass(1)
	for _, step := range []struct{ asked, want int64 }{{100, 100}, {200, 100}, {10, 10}} {
		s.Do(s.Delete("pod/slow", kubetick.GracePeriod(step.asked)))
		assert.Equal(t, step.want, *simtest.Get[corev1.Pod](s, "slow").DeletionGracePeriodSeconds)
	}
	s.Pass(99) // The kubelet keeps to the first: see the life stop-shortened.
	assert.True(t, exists(s, "pod/slow"))
	s.Pass(1)
	assert.False(t, exists(s, "pod/slow"))
}

func TestNamespaceLife(t *testing.T) {
	s := simtest.New(t)
	shop := simtest.Wrap(t, s.In("shop"))
	require.ErrorContains(t, shop.ApplyYAML([]byte(configMap("settings", ""))), `namespaces "shop" not found`)
	shop.Load("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}", workload{Name: "web", Annotations: "kubetick.io/stop-after: 5s"}.YAML())
	shop.Do(shop.Delete("serviceaccount/default"))
	assert.True(t, exists(shop, "serviceaccount/default"))
	s.Pass(2)

	s.Do(s.Delete("ns/shop"))
	assert.Equal(t, corev1.NamespaceTerminating, simtest.Get[corev1.Namespace](s, "shop").Status.Phase)
	require.ErrorContains(t, shop.ApplyYAML([]byte(configMap("late", ""))), "because it is being terminated")
	s.Pass(5)
	assert.False(t, exists(s, "ns/shop") || exists(shop, "serviceaccount/default"))
	s.Expect("", "")
	assert.True(t, apierrors.IsForbidden(s.Delete("ns/default")))
}
