package system_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const heldByTest = "example.com/held"

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func document(apiVersion, kind, name, fields string) string {
	return fmt.Sprintf("\n---\n{apiVersion: %s, kind: %s, metadata: {name: %s}, %s}", apiVersion, kind, name, fields)
}

func randomPlacement(random *rand.Rand, name string) string {
	peers := "labelSelector: {matchLabels: {app: " + name + "}}"
	return oneOf(random, "", "", "", "priorityClassName: high", "priorityClassName: high",
		"nodeSelector: {topology.kubernetes.io/zone: b}",
		"affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, "+peers+"}]}}",
		"topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, "+peers+"}]",
		"initContainers: [{name: init, image: init}, {name: side, image: side, restartPolicy: Always}]",
		"tolerations: [{key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 30}]",
	)
}

func randomJobSpec(random *rand.Rand) string {
	return oneOf(random, "completions: 5, parallelism: 2", "parallelism: 3", "completions: 4, parallelism: 3, completionMode: Indexed",
		"completions: 3, parallelism: 5, completionMode: Indexed, podReplacementPolicy: Failed",
	) + oneOf(random, "", "", ", backoffLimit: 1", ", activeDeadlineSeconds: 45", ", ttlSecondsAfterFinished: 30", ", ttlSecondsAfterFinished: 0")
}

func randomWorkload(random *rand.Rand, kind, name string) string {
	w := simtest.Workload{
		Kind: kind, Name: name, Image: oneOf(random, "web:v1", "web:v1", "web:v2", "web:crash"), Pod: randomPlacement(random, name),
		Spec:        fmt.Sprintf("replicas: %d, minReadySeconds: %d", random.IntN(7), oneOf(random, 0, 0, 10)),
		Annotations: oneOf(random, "", "", "kubetick.io/stop-after: 20s", "kubetick.io/ready-after: 5s", "kubetick.io/start-after: 0s"),
		Container: oneOf(random, "resources: {requests: {cpu: 100m}}", "resources: {requests: {cpu: 400m}}", "resources: {limits: {cpu: 900m}}",
			"readinessProbe: {tcpSocket: {port: 80}}"),
	}
	switch kind {
	case "Deployment":
		w.Spec += oneOf(random, "", ", strategy: {type: Recreate}", ", strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, revisionHistoryLimit: 1",
			", strategy: {rollingUpdate: {maxSurge: 50%, maxUnavailable: 0}}")
	case "StatefulSet":
		w.Spec += ", volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]" +
			oneOf(random, "", ", podManagementPolicy: Parallel") +
			oneOf(random, "", "", ", ordinals: {start: 2}", ", updateStrategy: {rollingUpdate: {partition: 1}}",
				", persistentVolumeClaimRetentionPolicy: {whenScaled: Delete, whenDeleted: Delete}")
	case "DaemonSet":
		w.Spec = oneOf(random, "", "minReadySeconds: 10", "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}")
		w.Pod = oneOf(random, "", "priorityClassName: high", "nodeSelector: {topology.kubernetes.io/zone: b}")
	case "Job":
		w.Spec, w.Pod = randomJobSpec(random), "restartPolicy: "+oneOf(random, "Never", "OnFailure")+", "+w.Pod
	case "CronJob":
		return document("batch/v1", kind, name, fmt.Sprintf(`spec: {schedule: "*/%d * * * *", concurrencyPolicy: %s, successfulJobsHistoryLimit: 1,
			jobTemplate: {spec: {%s, template: {metadata: {labels: {app: %s}}, spec: {restartPolicy: Never, containers: [{name: app, image: %q}]}}}}}`,
			oneOf(random, 2, 7), oneOf(random, "Allow", "Forbid", "Replace"), randomJobSpec(random), name, w.Image))
	}
	return "\n---\n" + w.YAML()
}

// randomCompanion returns something that acts on a workload's pods.
func randomCompanion(random *rand.Rand, kind, name string) string {
	app := "{app: " + name + "}"
	return oneOf(random, "",
		document("v1", "Service", name, "spec: {ports: [{port: 80}], selector: "+app+oneOf(random, "}", "}", ", publishNotReadyAddresses: true}")),
		document("v1", "Service", "manual", "spec: {ports: [{port: 80}]}")+document("v1", "Endpoints", "manual",
			fmt.Sprintf("subsets: [{ports: [{port: 80}], %s: [{ip: 192.0.2.%d}]}]", oneOf(random, "addresses", "notReadyAddresses"), 1+random.IntN(3))),
		document("policy/v1", "PodDisruptionBudget", name,
			"spec: {selector: {matchLabels: "+app+"}, "+oneOf(random, "maxUnavailable: 1}", "minAvailable: 2}", "minAvailable: 60%}")),
		document("v1", "ResourceQuota", "quota", fmt.Sprintf("spec: {hard: {pods: %d, persistentvolumeclaims: 9}}", oneOf(random, 10, 25, 25))),
		document("v1", "LimitRange", name, "spec: {limits: [{type: Container, defaultRequest: {memory: 64Mi}}]}"),
		document("autoscaling/v2", "HorizontalPodAutoscaler", name,
			fmt.Sprintf("spec: {scaleTargetRef: {apiVersion: apps/v1, kind: %s, name: %s}, minReplicas: 2, maxReplicas: %d}", kind, name, oneOf(random, 3, 7))),
	)
}

func randomManifest(random *rand.Rand, kind, name string) string {
	manifest := document("v1", "Namespace", "team", "") + document("scheduling.k8s.io/v1", "PriorityClass", "high", "value: 100") +
		randomWorkload(random, kind, name) + randomCompanion(random, kind, name) + randomCompanion(random, kind, name)
	if random.IntN(10) == 0 { // Refused, which undoes the whole apply.
		manifest += document("v1", "Service", "bad", "spec: {ports: [{port: -1}]}")
	}
	return strings.ReplaceAll(manifest, "\t", " ")
}

// randomCall makes one call, which depends only on the draw and on what exists. It may be refused.
func randomCall(c *kubetick.Cluster, draw uint64) (string, error) {
	random := rand.New(rand.NewPCG(draw, 0))
	c = c.In(oneOf(random, "default", "default", "default", "team"))
	objects, err := c.List(oneOf(random, "pods", "pods", "deployments", "deployments", "statefulsets,daemonsets",
		"replicasets,replicationcontrollers,jobs,cronjobs", "services,endpointslices,pdb,hpa,quota,pvc"))
	switch {
	case err != nil || len(objects) == 0 || random.IntN(8) == 0:
		kind := oneOf(random, "Deployment", "Deployment", "ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Job", "CronJob", "Pod")
		manifest := randomManifest(random, kind, oneOf(random, "a", "b"))
		return "apply " + manifest, cmp.Or(err, c.ApplyYAML([]byte(manifest)))
	case random.IntN(6) == 0:
		return randomFault(c, random)
	default:
		return randomEdit(c, random, oneOf(random, objects...))
	}
}

func randomEdit(c *kubetick.Cluster, random *rand.Rand, obj kubetick.Object) (string, error) {
	target := obj.GetObjectKind().GroupVersionKind().Kind + "/" + obj.GetName()
	switch random.IntN(19) {
	case 0, 1, 2:
		replicas := random.Int32N(9)
		return fmt.Sprint("scale ", target, " to ", replicas), c.Scale(target, replicas)
	case 3, 4, 5, 6:
		return "set image " + target, c.SetImage(target, "app="+oneOf(random, "web:v1", "web:v2", "web:v3", "web:v4", "web:absent", "web:crash"))
	case 7:
		return "pause or resume " + target, oneOf(random, c.RolloutPause, c.RolloutResume, c.RolloutResume)(target)
	case 8:
		return "undo " + target, c.RolloutUndo(target, 0)
	case 9, 10:
		change := oneOf(random, "app=a", "app=b", "app-", "pod-template-hash-")
		return "label " + target + " " + change, c.Label(target, change)
	case 11, 12, 13:
		how := random.IntN(4)
		options := [][]kubetick.DeleteOption{nil, {kubetick.Orphan()}, {kubetick.Foreground()}, {kubetick.GracePeriod(0)}}[how]
		return "delete " + target + []string{"", " as orphan", " in the foreground", " by force"}[how], c.Delete(target, options...)
	case 14, 15:
		return "write the status of " + target, writeRandomStatus(c, random, obj)
	case 16:
		patch := oneOf(random, "metadata: {ownerReferences: null}", "metadata: {finalizers: ["+heldByTest+"]}")
		if strings.Contains(target, "Job/") {
			patch = oneOf(random, patch, "spec: {suspend: true}", "spec: {suspend: false}", "spec: {parallelism: 1}")
		}
		return "patch " + target + " " + patch, c.Patch(target, patch)
	case 17:
		return "evict " + target, c.Evict(target)
	default:
		return "load " + target, c.SetLoad(target, "cpu", kubetick.Ramps(kubetick.At(0, "100m"), kubetick.At(time.Minute, oneOf(random, "200m", "3"))))
	}
}

func randomFault(c *kubetick.Cluster, random *rand.Rand) (string, error) {
	nodes := oneOf(random, "node-1", "node-2", "node-3", "node-5", kubetick.InZone("b"))
	switch random.IntN(14) {
	case 0, 1, 2:
		change := oneOf(random, "a=b:NoExecute", "a=b:NoSchedule", "a-", "a-")
		return "taint " + nodes + " " + change, c.Taint(nodes, change)
	case 3, 4:
		return "drain " + nodes, c.Drain(nodes, kubetick.DrainForce())
	case 5, 6:
		return "uncordon " + nodes, c.Uncordon(nodes)
	case 7, 8:
		return "fail " + nodes, c.FailNodes(nodes)
	case 9, 10:
		return "recover " + nodes, c.RecoverNodes(nodes)
	case 11:
		return "remove " + nodes, c.RemoveNodes(nodes)
	case 12:
		_, err := c.AddNodes(kubetick.Nodes{Count: 1, Zone: oneOf(random, "b", "c")})
		return "add a node", err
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
