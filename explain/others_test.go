package explain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/explain"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
)

func cronJob(spec, seconds string) string {
	return `{apiVersion: batch/v1, kind: CronJob, metadata: {name: report}, spec: {schedule: "* * * * *", jobTemplate: {spec: {template: {spec: {
		restartPolicy: Never, containers: [{name: app, image: report, command: [sleep, "` + seconds + `"]}]}}}}, ` + spec + "}}"
}

const autoscaler = `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web},
	spec: {minReplicas: 3, maxReplicas: 6, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`

func TestACronJobThatSkips(t *testing.T) {
	s := simtest.New(t)
	s.Load(cronJob("concurrencyPolicy: Forbid", "100"))
	s.Pass(90)
	assert.Empty(t, why(t, s, "cronjob/report").Waits)
	s.Pass(40)
	expect(t, s, "cronjob/report", "concurrencyPolicy is Forbid", explain.Running)
	s.Pass(40)
	assert.Empty(t, why(t, s, "cronjob/report").Waits)
	s.Do(s.Patch("cronjob/report", "{spec: {suspend: true}}"))
	expect(t, s, "cronjob/report", "suspended", explain.Suspended)
}

func TestAnAutoscalerThatCannotScale(t *testing.T) {
	s := simtest.New(t)
	s.Load(autoscaler)
	s.Pass(60)
	expect(t, s, "hpa/web", "not found", explain.ScaleTarget)
	s.Load(workload("Deployment", simtest.Workload{}))
	s.Pass(120)
	expect(t, s, "hpa/web", "cannot scale", explain.Metrics)
}

func TestANamespaceWaitsForAFinalizer(t *testing.T) {
	s := simtest.New(t)
	s.Load("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: held, namespace: shop, finalizers: [example.com/keep]}}")
	s.Do(s.Delete("namespace/shop"))
	s.Pass(60)
	expect(t, s, "namespace/shop", "configmap/held: being deleted, held by the finalizers example.com/keep", explain.Finalizer)
	assert.Equal(t, []string{"namespace/shop", "configmap/held in shop"}, unfinished(t, s))
}

func TestAWorkloadsPodThatAFinalizerKeepsIsListed(t *testing.T) {
	s := simtest.New(t)
	s.Load(workload("Deployment", simtest.Workload{}))
	pod := "pod/" + s.Pods("app=web")[0].Name
	s.Do(s.Patch(pod, "{metadata: {finalizers: [example.com/keep]}}"))
	s.Do(s.Delete(pod))
	s.Pass(60)
	expect(t, s, pod, "example.com/keep", explain.Finalizer)
}

func TestADeletionIsKnownByItsMeaningAndNotItsName(t *testing.T) {
	s := simtest.New(t)
	s.Load(simtest.Workload{Kind: "Pod", Name: "p"}.YAML())
	s.Pass(2)
	s.Do(access.Write(s, func(server *api.Server) error {
		pod, _ := server.Store().Find(api.Pods.Collection, "default", "p")
		server.Record(pod.Ref, api.Options{Note: (&journal.Reason{Name: "Expired", Message: "Its token expired"}).Note()})
		reaped := &journal.Reason{Name: "Reaped", Meaning: meaning.Deletes, Message: "Reaped {name}"}
		_, _, err := server.Delete(pod.ID, metav1.DeleteOptions{}, api.Options{Note: reaped.Note()})
		return err
	}))
	chain := why(t, s, "pod/p").Chain
	assert.Equal(t, "Reaped", chain[len(chain)-1].Reason)
}

func TestAClaim(t *testing.T) {
	s := simtest.New(t)
	s.Load(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: late}, provisioner: example.com/disk, volumeBindingMode: WaitForFirstConsumer}`,
		claim("storageClassName: late"))
	expect(t, s, "pvc/data", "first consumer", explain.NoConsumer)
	s.Load(simtest.Workload{Kind: "Pod", Name: "web", Pod: usesClaim}.YAML())
	s.Pass(30)
	assert.Empty(t, unfinished(t, s))
	s.Do(s.Delete("pvc/data"))
	expect(t, s, "pvc/data", "pod/web: still uses the claim", explain.Finalizer)
}

func TestOwnersInARingEnd(t *testing.T) {
	s := simtest.New(t, kubetick.WithoutLoops("garbagecollector"))
	s.Load("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}", "{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}")
	for _, pair := range [][2]string{{"a", "b"}, {"b", "a"}} {
		owner, err := s.Get("configmap/" + pair[1])
		s.Do(err)
		s.Do(s.Patch("configmap/"+pair[0], "{metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: "+pair[1]+", uid: "+string(owner.GetUID())+"}]}}"))
	}
	s.Do(s.Delete("configmap/a", kubetick.Foreground()))
	s.Do(s.Delete("configmap/b", kubetick.Foreground()))
	assert.Len(t, why(t, s, "configmap/a").Tree(), 3)
}

func TestALoopThatIsSwitchedOff(t *testing.T) {
	s := simtest.New(t, kubetick.WithoutLoops("scheduler"))
	s.Load(workload("Deployment", simtest.Workload{}))
	expect(t, s, "deploy/web", "has not tried it", explain.Controller)
}

func TestACustomResourceLeadsToWhatItOwns(t *testing.T) {
	s := simtest.New(t)
	s.Load(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: shops.example.com}, spec: {
		group: example.com, scope: Namespaced, names: {kind: Shop, plural: shops},
		versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`)
	s.Load(`{apiVersion: example.com/v1, kind: Shop, metadata: {name: books}, status: {conditions: [{type: Ready, status: "False", reason: Opening}]}}`)
	expect(t, s, "shop/books", "Ready=False: Opening", explain.NotReady)
	shop, err := s.Get("shop/books")
	s.Do(err)
	s.Load(workload("Deployment", simtest.Workload{Pod: "nodeSelector: {disk: ssd}"}))
	s.Do(s.Patch("deploy/web", "{metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Shop, name: books, uid: "+string(shop.GetUID())+"}]}}"))
	expect(t, s, "shop/books", "  deployment/web: ", explain.Affinity)
}

func TestPodsThatMustKeepApart(t *testing.T) {
	const peers = "labelSelector: {matchLabels: {app: web}}"
	for cause, w := range map[explain.Cause]simtest.Workload{
		explain.Affinity: {Pod: "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, " + peers + "}]}}"},
		explain.Spread:   {Pod: "topologySpreadConstraints: [{topologyKey: kubernetes.io/hostname, maxSkew: 1, minDomains: 3, whenUnsatisfiable: DoNotSchedule, " + peers + "}]"},
		explain.HostPort: {Container: "ports: [{containerPort: 80, hostPort: 80}]"},
	} {
		s := simtest.New(t, kubetick.WithNodes(2))
		s.Load(workload("Deployment", w))
		s.Pass(30)
		expect(t, s, "deploy/web", "0/2 nodes are available", cause)
	}
}

func TestAClusterWithNoNodes(t *testing.T) {
	s := simtest.New(t, kubetick.WithNodes(0))
	s.Load(workload("Job", simtest.Workload{}))
	expect(t, s, "job/web", "no nodes available", explain.NoRoom)
}
