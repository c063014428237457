package volume_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/explain"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	mounted  = "volumeMounts: [{name: data, mountPath: /data}]"
	usesData = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
	scratch  = "volumes: [{name: data, ephemeral: {volumeClaimTemplate: {metadata: {labels: {use: scratch}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]"
)

func podOn(name, node string) string {
	return simtest.Workload{Kind: "Pod", Name: name, Pod: usesData + ", nodeName: " + node, Container: mounted}.YAML()
}

func twoZones(t *testing.T) *simtest.Sim {
	return simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, Zone: "a"}, kubetick.Nodes{Count: 1, Zone: "b"}))
}

func runs(s *simtest.Sim, pod string) bool {
	return simtest.Get[corev1.Pod](s, pod).Status.Phase == corev1.PodRunning
}

func expectWhy(t *testing.T, s *simtest.Sim, target, words string, cause explain.Cause) {
	t.Helper()
	e, err := s.Why(target)
	require.NoError(t, err)
	assert.Contains(t, e.Causes(), cause)
	assert.Contains(t, e.String(), words)
}

// expectStart requires that the pod "second" gets its volume in just so many seconds. It runs a second later.
func expectStart(t *testing.T, s *simtest.Sim, seconds int) {
	t.Helper()
	s.Pass(seconds)
	assert.False(t, runs(s, "second"), "too early")
	s.Pass(1)
	assert.True(t, runs(s, "second"), "too late")
}

func home(s *simtest.Sim) string {
	affinity := s.All("pv")[0].(*corev1.PersistentVolume).Spec.NodeAffinity
	if affinity == nil {
		return ""
	}
	return affinity.Required.NodeSelectorTerms[0].MatchExpressions[0].Values[0]
}

func TestPodsThatShareADiskFollowTheFirstToItsZone(t *testing.T) {
	s := twoZones(t)
	s.Load(claim("data", ""))
	assert.Empty(t, home(s))
	s.Load(simtest.Workload{Name: "db", Spec: "replicas: 4", Pod: usesData, Container: mounted}.YAML())
	zone := home(s)
	assert.Equal(t, map[string]string{"a": "node-1=4", "b": "node-2=4"}[zone], s.Placement(""))
	s.Do(s.Drain(kubetick.InZone(zone)))
	s.Pass(60)
	expectWhy(t, s, "deployment/db", "the volume of claim data is tied to topology.kubernetes.io/zone="+zone, explain.Volume)
}

func TestWhereAVolumeBelongs(t *testing.T) {
	for _, c := range []struct{ class, mode, want string }{
		{"provisioner: example.com/disk", "ReadWriteOnce", "b"},
		{"provisioner: example.com/disk", "ReadWriteMany", ""},
		{"provisioner: ebs.csi.aws.com", "ReadWriteMany", "b"},
		{"provisioner: efs.csi.aws.com", "ReadWriteOnce", ""},
		{"provisioner: file.csi.azure.com", "ReadWriteOnce", ""},
		{"provisioner: disk.csi.azure.com, parameters: {skuName: Premium_ZRS}", "ReadWriteOnce", ""},
		{"provisioner: rook-ceph.rbd.csi.ceph.com", "ReadWriteOnce", ""},
		{"provisioner: rancher.io/local-path", "ReadWriteOnce", "node-2"},
	} {
		for binding, placing := range map[string]string{"Immediate": "nodeName: node-2", "WaitForFirstConsumer": "nodeSelector: {topology.kubernetes.io/zone: b}"} {
			s := twoZones(t)
			s.Load(class("mine", c.class+", volumeBindingMode: "+binding), strings.Replace(claim("data", "storageClassName: mine"), "ReadWriteOnce", c.mode, 1),
				simtest.Workload{Kind: "Pod", Name: "second", Pod: usesData + ", " + placing, Container: mounted}.YAML())
			assert.Equal(t, c.want, home(s), "%v, %s", c, binding)
			expectStart(t, s, 0)
			s.ExpectEvents("Pod", "FailedMount", "")
		}
	}
}

// contended returns a cluster in which the pod "second" waits for the disk that "first" has on node-1.
func contended(t *testing.T) *simtest.Sim {
	s := simtest.New(t)
	s.Load(claim("data", ""), podOn("first", "node-1"))
	s.Load(podOn("second", "node-2"))
	s.Pass(100)
	return s
}

func TestADiskMovesWhenItsLastPodEnds(t *testing.T) {
	s := contended(t)
	s.Load(podOn("neighbour", "node-1"), podOn("third", "node-3"))
	s.Pass(5)
	assert.True(t, runs(s, "neighbour"))
	s.ExpectEvents("Pod", "FailedAttachVolume", `
		second Warning FailedAttachVolume: Multi-Attach error for volume "pvc-<uid>" Volume is already used by pod(s) first
		third Warning FailedAttachVolume: Multi-Attach error for volume "pvc-<uid>" Volume is already used by pod(s) first, neighbour`)
	s.Do(s.Delete("pod/first"))
	s.Pass(7200)
	expectWhy(t, s, "pod/second", "attached to node-1 for neighbour", explain.MultiAttach)
	s.Do(s.Delete("pod/neighbour"))
	expectStart(t, s, 0)
	expectWhy(t, s, "pod/third", "attached to node-2 for second", explain.MultiAttach)
}

func TestADiskOnADeadNode(t *testing.T) {
	dead := func() *simtest.Sim {
		s := contended(t)
		s.Do(s.FailNodes("node-1"))
		s.Pass(3600)
		expectWhy(t, s, "pod/second", "which is down, until six minutes after first has gone", explain.MultiAttach)
		return s
	}
	stranded := func() *simtest.Sim {
		s := dead()
		s.Do(s.Delete("pod/first", kubetick.GracePeriod(0)))
		s.Pass(60)
		return s
	}
	outOfService := corev1.TaintNodeOutOfService + ":NoExecute"

	s := stranded()
	expectWhy(t, s, "pod/second", "detached by force at 2000-01-01T01:07:40Z", explain.MultiAttach)
	fork, err := s.Fork()
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, s.Save(&file))
	loaded, err := kubetick.Load(&file)
	require.NoError(t, err)
	for _, s := range []*simtest.Sim{s, simtest.Wrap(t, fork), simtest.Wrap(t, loaded)} {
		s.Load(podOn("third", "node-3"))
		expectStart(t, s, 300)
		assert.False(t, runs(s, "third"))
	}

	s = stranded()
	s.Do(s.Taint("node-1", outOfService))
	expectStart(t, s, 0)

	s = stranded()
	s.Do(s.RecoverNodes("node-1"))
	expectStart(t, s, 0)

	s = dead()
	s.Do(s.Taint("node-1", outOfService))
	expectStart(t, s, 20) // The next sweep for pods.

	s = dead()
	s.Do(s.RemoveNodes("node-1"))
	expectStart(t, s, 60+360)
}

func TestWhichVolumesAreAttached(t *testing.T) {
	const csi = "csi: {driver: example.com, volumeHandle: a}"
	for _, c := range []struct {
		volume, other string
		attached      bool
	}{
		{volume: volume("a", "1Gi", manual, csi), attached: true},
		{volume: volume("a", "1Gi", manual, "awsElasticBlockStore: {volumeID: a}"), attached: true},
		{volume: volume("a", "1Gi", manual, csi), other: "{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: example.com}, spec: {attachRequired: false}}"},
		{volume: strings.Replace(volume("a", "1Gi", manual, csi), "ReadWriteOnce", "ReadWriteOnce, ReadWriteMany", 1)},
		{volume: volume("a", "1Gi", manual, "csi: {driver: nfs.csi.k8s.io, volumeHandle: a}")},
		{volume: volume("a", "1Gi", manual, "nfs: {server: files, path: /}")},
		{volume: volume("a", "1Gi", manual, hostPath)},
	} {
		s := simtest.New(t)
		s.Load(c.volume, c.other, claim("data", manual), podOn("first", "node-1"), podOn("second", "node-2"))
		s.Pass(5)
		assert.True(t, runs(s, "first"), c)
		assert.Equal(t, !c.attached, runs(s, "second"), c)
	}
}

func TestAPodWithANodeWaitsForItsClaim(t *testing.T) {
	s := simtest.New(t)
	s.Load(podOn("second", "node-1"))
	s.Pass(100)
	expectWhy(t, s, "pod/second", `persistentvolumeclaims "data" not found`, explain.Volume)
	s.Load(claim("data", ""))
	expectStart(t, s, 0)
}

func TestEachPodOwnsTheClaimOfItsEphemeralVolume(t *testing.T) {
	s := twoZones(t)
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 4", Pod: scratch, Container: mounted}.YAML())
	s.Pass(5)
	assert.Equal(t, "node-1=2 node-2=2", s.Placement(""))
	for _, pod := range s.Pods("") {
		c := simtest.Get[corev1.PersistentVolumeClaim](s, pod.Name+"-data")
		assert.True(t, runs(s, pod.Name) && metav1.IsControlledBy(c, pod))
		assert.Equal(t, "scratch", c.Labels["use"])
	}
	s.Do(s.Delete("deployment/web", kubetick.Foreground()))
	s.Pass(5)
	assert.Empty(t, s.All("deployment,pod,pvc,pv"))
}

func TestAnEphemeralVolumeThatGetsNoClaim(t *testing.T) {
	pod := simtest.Workload{Kind: "Pod", Name: "second", Pod: scratch, Container: mounted}.YAML()
	s := simtest.New(t)
	s.Load(claim("second-data", ""), pod)
	expectWhy(t, s, "pod/second", "PVC default/second-data was not created for pod default/second (pod is not owner)", explain.Volume)
	s.Do(s.Delete("pvc/second-data"))
	expectStart(t, s, 0)

	s = simtest.New(t)
	s.Load(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {persistentvolumeclaims: "0"}}}`)
	s.Load(pod)
	expectWhy(t, s, "pod/second", "exceeded quota: none", explain.Quota)
	s.Do(s.Delete("quota/none"))
	s.Pass(5)
	assert.True(t, runs(s, "second"))
}

// The dump has neither claims nor volumes, so all that is known of a volume is where its pods run.
func TestTheDisksOfADump(t *testing.T) {
	dump := func(pods ...string) *simtest.Sim {
		var documents []string
		for _, zone := range []string{"a", "b"} {
			documents = append(documents, "{apiVersion: v1, kind: Node, metadata: {name: node-"+zone+", labels: {topology.kubernetes.io/zone: "+zone+"}}, "+
				`status: {allocatable: {cpu: "4", memory: 8Gi, pods: "110"}}}`)
		}
		for _, pod := range pods {
			documents = append(documents, strings.TrimSuffix(pod, "}")+", status: {phase: Running, containerStatuses: [{name: app, ready: true, state: {running: {}}}]}}")
		}
		s := simtest.New(t, kubetick.WithDumpYAML([]byte(strings.Join(documents, "\n---\n"))))
		s.Load(podOn("second", "node-a"))
		s.Pass(5)
		return s
	}
	s := dump(podOn("first", "node-b"))
	assert.Equal(t, "b", home(s))
	expectWhy(t, s, "pod/second", "attached to node-b for first", explain.MultiAttach)

	s = dump(podOn("first", "node-b"), podOn("other", "node-a"))
	assert.Empty(t, home(s))
	assert.True(t, runs(s, "second"))

	s = dump(simtest.Workload{Kind: "Pod", Name: "first", Pod: scratch + ", nodeName: node-b", Container: mounted}.YAML())
	assert.Equal(t, "b", home(s))
	assert.True(t, metav1.IsControlledBy(simtest.Get[corev1.PersistentVolumeClaim](s, "first-data"), simtest.Get[corev1.Pod](s, "first")))
}
