package system_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	holding   = "finalizers: [" + heldByTest + "]"
	lettingGo = "metadata: {finalizers: null}"
)

func TestAnOwnerGoesOnceItsLastDependentIsDisowned(t *testing.T) {
	s := simtest.New(t)
	s.Load(configMap("owner", ""))
	s.Load(configMap("child", holding+", "+ownedBy(s, "owner")))
	s.Do(s.Delete("configmap/owner", kubetick.Foreground()))
	assert.True(t, exists(s, "configmap/owner"))
	s.Do(s.Patch("configmap/child", "metadata: {ownerReferences: null}"))
	assert.False(t, exists(s, "configmap/owner"))
}

func TestANamespaceWaitsForAHeldObject(t *testing.T) {
	s := simtest.New(t)
	s.Load("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}", configMap("held", "namespace: shop, "+holding))
	s.Do(s.Delete("namespace/shop"))
	assert.True(t, exists(s, "namespace/shop"))
	s.Do(s.In("shop").Patch("configmap/held", lettingGo))
	assert.False(t, exists(s, "namespace/shop"))
}

func TestADefinitionWaitsForAHeldObject(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.ApplyFiles("testdata/saved/busy.yaml"))
	s.Do(s.Patch("widget/one", "metadata: {"+holding+"}"))
	s.Do(s.Delete("crd/widgets.example.com"))
	assert.True(t, exists(s, "crd/widgets.example.com"))
	s.Do(s.Patch("widget/one", lettingGo))
	assert.False(t, exists(s, "crd/widgets.example.com"))
}

func TestAPodThatIsNotReadyHoldsItsNameUntilItStops(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload{Kind: "Pod", Name: "slow", Annotations: "kubetick.io/ready-after: 1h, kubetick.io/stop-after: 10s"}.YAML())
	s.Pass(5)
	s.Do(s.Delete("pod/slow"))
	s.Pass(9)
	assert.True(t, exists(s, "pod/slow"))
	s.Pass(1)
	assert.False(t, exists(s, "pod/slow"))
}

func TestANamesakeOfItsClaimDoesNotHoldAVolume(t *testing.T) {
	const claim = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},
  spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
	s := simtest.New(t)
	s.Load(claim, `{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk},
  spec: {storageClassName: manual, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}}`)
	require.NoError(t, s.Delete("pvc/data"))
	require.NoError(t, s.Patch("pvc/data", lettingGo))
	s.Load(claim)
	assert.Equal(t, corev1.VolumeReleased, simtest.Get[corev1.PersistentVolume](s, "disk").Status.Phase)
}
