package binder_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/scheduler"
)

type workload = simtest.Workload

func cpu(amount string) string { return "resources: {requests: {cpu: " + amount + "}}" }

func pod(name, spec, container string) string {
	return workload{Kind: "Pod", Name: name, Pod: spec, Container: container}.YAML()
}

func TestDefaultSpreading(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(3))
	s.Load(workload{Name: "web", Spec: "replicas: 6"}.YAML())
	assert.Equal(t, "node-1=2 node-2=2 node-3=2", s.Placement("app=web"))
	_, err := s.AddNodes(kubetick.Nodes{Count: 1})
	s.Do(err)
	s.Do(s.Scale("deploy/web", 8))
	assert.Equal(t, "node-1=2 node-2=2 node-3=2 node-4=2", s.Placement("app=web"))
}

func TestAProfileReachesTheLoop(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(3), kubetick.WithScheduler(scheduler.Profile{BinPack: true}))
	s.Load(workload{Name: "web", Spec: "replicas: 4", Container: cpu("1")}.YAML())
	assert.Regexp(t, `^node-\d=4$`, s.Placement("app=web"))
}

func TestAGatedPodWaitsForItsLastGate(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(pod("gated", "schedulingGates: [{name: example.com/review}]", ""))
	assert.Equal(t, "none=1", s.Placement("app=gated"))
	s.Do(s.Patch("pod/gated", `{"spec": {"schedulingGates": null}}`))
	s.ExpectEvents("Pod", "Scheduled FailedScheduling", "gated Normal Scheduled: Successfully assigned default/gated to node-1")
}

func TestPreemptionSparesABudgetAndKeepsTheRoom(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(2))
	s.Load(priorityClass("middle", 20), priorityClass("urgent", 1000),
		"{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: keep}, spec: {minAvailable: 1, selector: {matchLabels: {app: low}}}}")
	s.Load(pod("low", "nodeName: node-1", cpu("4")),
		workload{Kind: "Pod", Name: "middle", Pod: "nodeName: node-2, priorityClassName: middle", Container: cpu("3"), Annotations: "kubetick.io/stop-after: 20s"}.YAML())
	s.Pass(5)
	s.Load(pod("urgent", "priorityClassName: urgent", cpu("4")))
	s.Load(pod("small", "", cpu("1")))
	assert.Equal(t, "node-2", simtest.Get[corev1.Pod](s, "urgent").Status.NominatedNodeName)
	disruption := pods.Condition(simtest.Get[corev1.Pod](s, "middle"), corev1.DisruptionTarget)
	require.NotNil(t, disruption)
	assert.Equal(t, "default-scheduler: preempting to accommodate a higher priority pod", disruption.Message)

	_, err := s.AddNodes(kubetick.Nodes{Count: 1, CPU: "100m"})
	s.Do(err)
	assert.Equal(t, "0/3 nodes are available: 3 Insufficient cpu. no new claims to deallocate, preemption: not eligible due to a terminating pod on the nominated node.",
		whyWaiting(simtest.Get[corev1.Pod](s, "urgent")))
	s.Pass(22)
	assert.Equal(t, "node-2=1", s.Placement("app=urgent"))
	assert.Equal(t, "none=1", s.Placement("app=small"))
	s.ExpectEvents("Pod", "Preempted", "middle Normal Preempted: Preempted by pod <uid> on node node-2")
}

func TestAClaimThatWaitsForItsConsumerGetsThePodsNode(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 3, Zone: "a"}, kubetick.Nodes{Count: 1, Zone: "b"}))
	s.Load(pod("db", "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]", ""))
	assert.Equal(t, "none=1", s.Placement("app=db"))
	s.Load(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: zonal}, provisioner: disk.example.com, volumeBindingMode: WaitForFirstConsumer,
  allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [b]}]}]}`,
		"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: zonal, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}")
	assert.Equal(t, "node-4=1", s.Placement("app=db"))
	assert.Equal(t, "node-4", simtest.Get[corev1.PersistentVolumeClaim](s, "data").Annotations[wellknown.SelectedNode])
}

func TestAKubeletRejectsAPinnedPodThatDoesNotFit(t *testing.T) {
	const port, tolerant = "ports: [{containerPort: 80, hostPort: 80}]", "nodeName: node-1, tolerations: [{key: broken, operator: Exists}]"
	s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, Taints: []corev1.Taint{{Key: "broken", Effect: corev1.TaintEffectNoExecute}}},
		kubetick.Nodes{Count: 1, Pods: 1}))
	s.Load(pod("first", tolerant, cpu("3")+", "+port), pod("large", tolerant, cpu("2")), pod("port", tolerant, port),
		pod("picky", tolerant+", nodeSelector: {disk: ssd}", ""), pod("small", tolerant, cpu("1")), pod("one", "nodeName: node-2", ""), pod("two", "nodeName: node-2", ""))
	assert.Equal(t, corev1.PodPending, simtest.Get[corev1.Pod](s, "large").Status.Phase)
	s.Pass(2)
	for name, want := range map[string]string{
		"first": "Running ", "small": "Running ", "one": "Running ",
		"large": "Failed OutOfcpu", "port": "Failed NodePorts", "picky": "Failed NodeAffinity", "two": "Failed OutOfpods",
	} {
		status := simtest.Get[corev1.Pod](s, name).Status
		assert.Equal(t, want, string(status.Phase)+" "+status.Reason, name)
	}
	const why = "Node didn't have enough resource: cpu, requested: 2000, used: 3000, capacity: 4000"
	assert.Equal(t, "Pod was rejected: "+why, simtest.Get[corev1.Pod](s, "large").Status.Message)
	s.ExpectEvents("Pod", "OutOfcpu", "large Warning OutOfcpu: "+why)
}

func TestAKubeletRejectsAPodThatItsTaintWouldEvict(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, Taints: []corev1.Taint{{Key: "broken", Effect: corev1.TaintEffectNoExecute}}}))
	s.Load(pod("intolerant", "nodeName: node-1", ""))
	s.Pass(2)
	s.ExpectEvents("Pod", "TaintToleration Started", "intolerant Warning TaintToleration: Predicate TaintToleration failed: node(s) had taints that the pod didn't tolerate")
}

func TestRejectedReplicasAreReplacedOnceASecond(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(workload{Kind: "ReplicaSet", Name: "web", Pod: "nodeName: node-1", Container: cpu("5")}.YAML())
	s.Pass(10)
	assert.Len(t, s.Pods("app=web"), 11)
	s.Do(s.Delete("replicaset/web"))
	s.Pass(2)
	assert.Empty(t, s.All("pods"))
}

func sysctl(name string) string {
	return `securityContext: {sysctls: [{name: ` + name + `, value: "1"}]}`
}

// The verdicts on a plain node are those of a real kubelet.
func TestAKubeletRejectsWhatItDoesNotSupport(t *testing.T) {
	const (
		windows    = "os: {name: windows}"
		wrongField = "PodOSNotSupported: Failed to admit pod as the OS field doesn't match node OS"
		wrongLabel = "PodOSSelectorNodeLabelDoesNotMatch: Failed to admit pod as the `kubernetes.io/os` label doesn't match node label"
		forbidden  = `SysctlForbidden: forbidden sysctl: "net.core.somaxconn" not allowlisted`
	)
	for name, c := range map[string]struct{ system, allowed, label, spec, container, want string }{
		"unsafe":             {spec: sysctl("net.core.somaxconn"), want: forbidden},
		"unsafe, slashes":    {spec: sysctl("net/core/somaxconn"), want: forbidden},
		"safe":               {spec: sysctl("net.ipv4.tcp_rmem")},
		"safe, slashes":      {spec: sysctl("net/ipv4/tcp_syncookies")},
		"allowed":            {allowed: "kernel.sem,net.core.somaxconn", spec: sysctl("net.core.somaxconn")},
		"allowed by a star":  {allowed: "net.*", spec: sysctl("net.core.somaxconn")},
		"another is allowed": {allowed: "net.core", spec: sysctl("net.core.somaxconn"), want: forbidden},
		"field":              {spec: windows, want: wrongField},
		"label":              {label: "windows", want: wrongLabel},
		"label before field": {label: "windows", spec: windows, want: wrongLabel},
		"sysctl first":       {label: "windows", spec: sysctl("net.core.somaxconn"), want: forbidden},
		"field before room":  {spec: windows + ", nodeName: node-1", container: cpu("500"), want: wrongField},
		"linux":              {label: "linux", spec: "os: {name: linux}"},
		"windows":            {system: "windows", label: "windows", spec: windows},
		"linux on windows":   {system: "windows", spec: "os: {name: linux}", want: wrongField},
	} {
		t.Run(name, func(t *testing.T) {
			s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, Labels: map[string]string{corev1.LabelOSStable: cmp.Or(c.system, "linux")}}))
			if c.allowed != "" {
				s.Do(s.Annotate("node/node-1", "kubetick.io/allowed-unsafe-sysctls="+c.allowed))
			}
			manifest := pod("p", c.spec, c.container)
			if c.label != "" {
				manifest = strings.Replace(manifest, "app: p", "kubernetes.io/os: "+c.label, 1)
			}
			s.Load(manifest)
			s.Pass(5)
			status := simtest.Get[corev1.Pod](s, "p").Status
			if c.want == "" {
				assert.Equal(t, corev1.PodRunning, status.Phase)
				return
			}
			reason, message, _ := strings.Cut(c.want, ": ")
			assert.Equal(t, []string{"Failed", reason, "Pod was rejected: " + message}, []string{string(status.Phase), status.Reason, status.Message})
			assert.Empty(t, status.ContainerStatuses)
			s.ExpectEvents("Pod", reason+" Started", "p Warning "+c.want)
		})
	}
}

func TestOwnersOfUnsupportedPodsLetTimePassAndWhyNamesTheCause(t *testing.T) {
	for kind, policy := range map[string]string{"Deployment": "Always", "StatefulSet": "Always", "DaemonSet": "Always", "Job": "Never"} {
		s := simtest.New(t, kubetick.WithNodes(1))
		s.Load(workload{Kind: kind, Name: "web", Pod: sysctl("kernel.msgmax") + ", restartPolicy: " + policy}.YAML())
		for _, seconds := range []int{0, 5, 700} {
			s.Pass(seconds)
			why, err := s.Why(strings.ToLower(kind) + "/web")
			require.NoError(t, err)
			assert.Contains(t, fmt.Sprint(why), `forbidden sysctl: "kernel.msgmax"`, "%s after %d s", kind, seconds)
		}
		assert.LessOrEqual(t, len(s.Pods("app=web")), 706, kind)
	}
}

func TestOwnersOfUnsupportedPodsStopUntilANodeAllowsThem(t *testing.T) {
	const unsafe = "kernel.msgmax"
	for _, owner := range []workload{
		{Kind: "ReplicaSet", Spec: "replicas: 5", Pod: sysctl(unsafe)},
		{Kind: "DaemonSet", Pod: sysctl(unsafe)},
		{Kind: "Job", Spec: "parallelism: 5, backoffLimit: 2000000000", Annotations: "kubetick.io/run-for: never", Pod: sysctl(unsafe) + ", restartPolicy: Never"},
	} {
		s := simtest.New(t, kubetick.WithNodes(5))
		owner.Name = "web"
		s.Load(owner.YAML())
		s.Pass(40 * 86_400)
		assert.Equal(t, "HeldBack", lastOfKubelet(s), owner.Kind)
		for _, node := range s.All("nodes") {
			s.Do(s.Annotate("node/"+node.GetName(), "kubetick.io/allowed-unsafe-sysctls="+unsafe))
		}
		s.Pass(3600)
		running, err := s.List("pods", kubetick.Fields("status.phase=Running"))
		require.NoError(t, err)
		assert.Len(t, running, 5, owner.Kind)
	}
}

func lastOfKubelet(s *simtest.Sim) string {
	for _, r := range slices.Backward(s.Journal()) {
		if r.Actor == "kubelet" {
			return r.Reason().Name
		}
	}
	return ""
}

func TestADumpAllowsTheSysctlsThatItsPodsRunWith(t *testing.T) {
	s := simtest.New(t, kubetick.WithDumpYAML([]byte(`{apiVersion: v1, kind: Pod, metadata: {name: old, namespace: default, uid: a, creationTimestamp: "2025-01-01T00:00:00Z"},
  spec: {nodeName: a, containers: [{name: app, image: web}], `+sysctl("kernel.msgmax")+`},
  status: {phase: Running, startTime: "2025-01-01T00:00:00Z", containerStatuses: [{name: app, ready: true, state: {running: {startedAt: "2025-01-01T00:00:00Z"}}}]}}`)))
	s.Load(pod("same", sysctl("kernel.msgmax"), ""), pod("other", sysctl("kernel.sem"), ""))
	s.Pass(5)
	assert.Equal(t, corev1.PodRunning, simtest.Get[corev1.Pod](s, "same").Status.Phase)
	assert.Equal(t, corev1.PodFailed, simtest.Get[corev1.Pod](s, "other").Status.Phase)
}

func TestRefusedPodsLeaveNothingToDo(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(1))
	s.Load(workload{Kind: "ReplicaSet", Name: "web", Spec: "replicas: 200", Container: cpu("5")}.YAML())
	before := len(s.Journal())
	s.Pass(86_400)
	assert.Len(t, s.Journal(), before)
	_, err := s.AddNodes(kubetick.Nodes{Count: 1, CPU: "16"})
	s.Do(err)
	assert.Equal(t, "node-2=3 none=197", s.Placement("app=web"))
}

func TestAForkInMidStepPlacesAsItsParentDoes(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(130))
	s.Load(workload{Name: "web", Spec: "replicas: 300", Container: cpu("100m")}.YAML())
	require.NoError(t, s.Scale("deploy/web", 700))
	for range 100 {
		_, err := s.Step()
		require.NoError(t, err)
	}
	require.Contains(t, s.Placement("app=web"), "none=")
	c, err := s.Fork()
	s.Do(err)
	fork := simtest.Wrap(t, c)
	fork.Do(nil)
	assert.NotContains(t, s.Placement("app=web"), "none=")
	assert.Equal(t, s.All("pods"), fork.All("pods"))
}

func whyWaiting(pod *corev1.Pod) string {
	return cmp.Or(pods.Condition(pod, corev1.PodScheduled), &corev1.PodCondition{}).Message
}

func priorityClass(name string, value int) string {
	return fmt.Sprintf("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: %d}", name, value)
}
