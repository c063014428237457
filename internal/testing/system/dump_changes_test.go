package system_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// withoutLastApplied dumps a cluster as it would be, had no kubectl apply made it.
func withoutLastApplied(t *testing.T, s *simtest.Sim, kinds string) kubetick.Option {
	t.Helper()
	dump := strings.Join(itemsOf(t, s, kinds), ",")
	var items []map[string]any
	require.NoError(t, json.Unmarshal([]byte("["+dump+"]"), &items))
	for _, item := range items {
		annotations, _ := item["metadata"].(map[string]any)["annotations"].(map[string]any)
		delete(annotations, corev1.LastAppliedConfigAnnotation)
	}
	text, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
	require.NoError(t, err)
	return kubetick.WithDumpYAML(text)
}

func TestTheSameManifestsChangeNothingInADumpThatRemembersNone(t *testing.T) {
	const pod = `{metadata: {labels: {app: APP}}, spec: {serviceAccountName: default, volumes: [{name: v, emptyDir: {}}],
		containers: [{name: c, image: app, ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53}]}]}}`
	workload := func(kind, more string) string {
		return strings.ReplaceAll("{apiVersion: apps/v1, kind: "+kind+", metadata: {name: APP}, spec: {selector: {matchLabels: {app: APP}}, template: "+pod+more+"}}", "APP", strings.ToLower(kind))
	}
	const job = "{template: {spec: {restartPolicy: Never, containers: [{name: c, image: app}]}}}"
	manifests := []string{
		webWith(probe("readiness", "periodSeconds: 5")+", resources: {requests: {cpu: 1}}", ""), workload("DaemonSet", ""),
		workload("StatefulSet", ", volumeClaimTemplates: [{metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]"),
		"{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {minReplicas: 2, maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}",
		"{apiVersion: batch/v1, kind: Job, metadata: {name: once}, spec: " + job + "}",
		`{apiVersion: batch/v1, kind: CronJob, metadata: {name: yearly}, spec: {schedule: "@yearly", jobTemplate: {spec: ` + job + "}}}",
		"{apiVersion: v1, kind: Service, metadata: {name: dns}, spec: {type: NodePort, ports: [{name: u, port: 53, protocol: UDP}, {name: t, port: 53}]}}",
		"{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}",
		"{apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {containers: [{name: c, image: app}], volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]}}",
		"{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {user: x}}",
	}
	original := simtest.New(t)
	original.Load(manifests...)
	original.Do(original.RolloutRestart("deployment/web"))
	original.Pass(120)
	const kinds = lastingKinds + ",hpa,cronjobs,secrets"
	s := simtest.New(t, withoutLastApplied(t, original, kinds))
	s.Pass(60)
	state := func() (objects []string) {
		for _, obj := range s.All(kinds) {
			delete(obj.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
			obj.SetResourceVersion("")
			obj.SetGeneration(0) // A Deployment's counts its annotations.
			if d, ok := obj.(*appsv1.Deployment); ok {
				d.Status.ObservedGeneration = 0
			}
			text, err := json.Marshal(obj)
			require.NoError(t, err)
			objects = append(objects, string(text))
		}
		return objects
	}
	before := state()
	s.Load(manifests...)
	s.Pass(60)
	require.Equal(t, before, state())
	require.Len(t, s.Pods("app=web"), 2)
}

func TestAChangeRemovesWhatItDropsFromADumpOrARelease(t *testing.T) {
	full := strings.Replace(webWith(probe("readiness", "periodSeconds: 5")+", env: [{name: A}]", ", tolerations: [{operator: Exists}], terminationGracePeriodSeconds: 5"),
		"{name: web}\nspec:", "{name: web, labels: {tier: a, app.kubernetes.io/managed-by: Helm}}\nspec:\n  replicas: 3", 1)
	original := simtest.New(t)
	original.Load(full)
	original.Pass(60)
	dumped := simtest.New(t, withoutLastApplied(t, original, "nodes,deployments,replicasets,pods"))
	original.Do(original.Annotate("deployment/web", corev1.LastAppliedConfigAnnotation+"-"))
	plain := copiesOf(t, original)[1]
	original.Do(original.Annotate("deployment/web", "meta.helm.sh/release-name=web"))
	fresh := simtest.New(t)
	fresh.Load(webWith("", ""))
	for _, s := range append(copiesOf(t, dumped), original) {
		s.Load(webWith("", ""))
		web := simtest.Get[appsv1.Deployment](s, "web")
		require.Equal(t, simtest.Get[appsv1.Deployment](fresh, "web").Spec, web.Spec)
		require.Equal(t, map[string]string{"app.kubernetes.io/managed-by": "Helm"}, web.Labels)
	}
	plain.Load(webWith("", ""))
	require.Len(t, simtest.Get[appsv1.Deployment](plain, "web").Spec.Template.Spec.Tolerations, 1, "as with kubectl, since it is neither")
}

func TestAChangeSparesTheFieldsOfOtherManagers(t *testing.T) {
	manager := func(name, spec string) string {
		return `{"manager": "` + name + `", "operation": "Update", "apiVersion": "apps/v1", "fieldsType": "FieldsV1", "fieldsV1": {"f:spec": ` + spec + `}}`
	}
	env := func(name string) string {
		return `"f:template": {"f:spec": {"f:containers": {"k:{\"name\":\"app\"}": {"f:name": {}, "f:env": {"k:{\"name\":\"` + name + `\"}": {".": {}, "f:name": {}}}}}}}`
	}
	s := simtest.New(t, dumpOf(`{"apiVersion": "apps/v1", "kind": "Deployment",
		"metadata": {"name": "web", "managedFields": [`+manager("scaler", `{"f:replicas": {}, `+env("INJECTED")+"}")+","+manager("helm", "{"+env("OWN")+"}")+`]},
		"spec": {"replicas": 4, "selector": {"matchLabels": {"app": "web"}}, "template": {"metadata": {"labels": {"app": "web"}},
		"spec": {"containers": [{"name": "app", "image": "web:1", "env": [{"name": "OWN"}, {"name": "INJECTED"}]}]}}}}`))
	s.Load(webWith(", env: [{name: NEW}]", ""))
	web := simtest.Get[appsv1.Deployment](s, "web")
	require.EqualValues(t, 4, *web.Spec.Replicas)
	require.ElementsMatch(t, []corev1.EnvVar{{Name: "NEW"}, {Name: "INJECTED"}}, web.Spec.Template.Spec.Containers[0].Env)
}

func TestAKeyThatADumpDoesNotShowMayBeThere(t *testing.T) {
	using := func(key string) string {
		return webWith(", env: [{name: A, valueFrom: {secretKeyRef: {name: db, key: "+key+"}}}], volumeMounts: [{name: v, mountPath: /v}]",
			", volumes: [{name: v, configMap: {name: files, items: [{key: "+key+", path: p}]}}]")
	}
	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {old: x}}"
	original := simtest.New(t)
	original.Load(secret, "{apiVersion: v1, kind: ConfigMap, metadata: {name: files}, data: {old: x, new: x}}", using("old"))
	original.Pass(60)
	rollsOut := func(s *simtest.Sim, manifests ...string) bool {
		s.Load(manifests...)
		s.Pass(60)
		return !slices.ContainsFunc(s.Pods("app=web"), func(pod *corev1.Pod) bool { return !pods.Ready(pod) })
	}
	const workload = "nodes,deployments,replicasets,pods"
	dumped := func(kinds string) *simtest.Sim { return simtest.New(t, dumpOf(itemsOf(t, original, kinds)...)) }
	for _, s := range copiesOf(t, dumped(workload)) {
		require.True(t, rollsOut(s, using("new")))
	}
	require.False(t, rollsOut(dumped(workload+",secrets"), using("new")), "the Secret was dumped")
	require.False(t, rollsOut(dumped(workload), secret, using("new")), "the change says what it holds")
	require.False(t, rollsOut(original, using("new")))
	require.False(t, rollsOut(dumped(workload), using("new")), "a status says that it is missing")
}
