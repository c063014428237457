package whatif_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/whatif"
)

func play(t *testing.T, file *whatif.File) (*whatif.Report, string) {
	t.Helper()
	s, err := file.Scenario(nil)
	require.NoError(t, err)
	report, err := s.Run(t.Context())
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, report.WriteText(&text))
	return report, text.String()
}

// Each file's expectations are what a real cluster's users would see, worked out from the comment at its top.
func playAll(t *testing.T, folder string, passes bool) {
	paths, err := filepath.Glob(folder + "/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, err := whatif.ReadFile(path)
			require.NoError(t, err)
			report, text := play(t, file)
			require.Equal(t, passes, report.Passed(), text)
		})
	}
}

func TestKnownAnswers(t *testing.T) { playAll(t, "testdata/answers", true) }

// One that comes to pass moves to the answers, and its line goes from docs/fidelity.md.
func TestKnownDifferencesStillDiffer(t *testing.T) { playAll(t, "testdata/differences", false) }

// A question is a scenario of ten minutes about a workload named web, behind a Service of that name.
type question struct {
	simtest.Workload
	// service is its spec after the selector, and more holds further fields of the scenario.
	service, more, other, actions, expect string
}

func (q question) play(t *testing.T) (*whatif.Report, string) {
	t.Helper()
	if q.Name = "web"; q.Spec == "" {
		q.Spec = "replicas: 4"
	}
	if q.service == "" {
		q.service = "ports: [{port: 80}]"
	}
	file, err := whatif.Parse("question.yaml", fmt.Appendf(nil, `{apiVersion: kubetick.io/v1, kind: Scenario, spec: {duration: 10m, actions: [%s], expect: [%s],
		manifests: [%s, {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, %s}}, %s], %s}}`,
		q.actions, q.expect, q.YAML(), q.service, q.other, q.more))
	require.NoError(t, err)
	return play(t, file)
}

func is(target, measure, value string) string { return between(target, measure, value, value) }

func between(target, measure, least, most string) string {
	return fmt.Sprintf("{target: %q, measure: %s, atLeast: %q, atMost: %q}, ", target, measure, least, most)
}

const (
	service  = "service/web"
	lowest   = "lowestAvailability"
	final    = "finalAvailability"
	recovery = "recoveryTime"

	update   = `{at: 2m, setImage: {target: deployment/web, images: {app: "web:v2"}}}, `
	probed   = "readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 2}, "
	sleeps   = "lifecycle: {preStop: {sleep: {seconds: 5}}}, "
	halfACPU = "resources: {limits: {cpu: 500m}}, "
	oneByOne = "replicas: 4, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}"
	twoNodes = "nodes: [{count: 2}]"
	slowly   = "kubetick.io/answer-after: 20s"
)

type template = simtest.Workload

func v2(effects string) string { return `{behave: {pods: {image: "web:v2"}, ` + effects + "}}, " }

func load(curve string) string {
	return "{at: 1m, load: {target: deployment/web, metric: cpu, " + curve + "}}, "
}

func TestQuestions(t *testing.T) {
	const scaler = `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web},
		minReplicas: 2, maxReplicas: 20, metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]}}`
	for name, q := range map[string]question{
		"with no preStop sleep, one endpoint of four is stale at a time": {
			Workload: template{Spec: oneByOne, Annotations: slowly, Container: probed}, actions: update,
			expect: is(service, lowest, "75%") + is(service, "timeBelowThreshold", "4s") + is(web, lowest, "100%"),
		},
		"a preStop sleep covers the delay": {
			Workload: template{Spec: oneByOne, Annotations: slowly, Container: probed + sleeps}, actions: update, expect: is(service, "failedRequests", "0%"),
		},
		"unless the delay is longer": {
			Workload: template{Spec: oneByOne, Annotations: slowly, Container: probed + sleeps}, more: "endpointDelay: 8s", actions: update,
			expect: is(service, recovery, "3s"),
		},
		"or the grace period cuts it short": {
			Workload: template{Spec: oneByOne, Annotations: slowly, Pod: "terminationGracePeriodSeconds: 2", Container: probed + "lifecycle: {preStop: {exec: {command: [sleep, '9']}}}"},
			more:     "endpointDelay: 5s", actions: update, expect: is(service, recovery, "3s"),
		},
		"with no delay nothing is lost": {Workload: template{Container: probed}, more: "endpointDelay: 0s", actions: update, expect: is(service, lowest, "100%")},
		"Recreate is down for a start": {
			Workload: template{Spec: "replicas: 4, strategy: {type: Recreate}", Annotations: slowly, Container: probed}, actions: update,
			expect: is(service, lowest, "0%") + between(service, recovery, "21s", "25s") + between(service, "failedRequests", "3.5%", "4.5%"),
		},
		"a probe keeps a program that never answers out": {
			Workload: template{Container: probed + sleeps}, actions: v2("answerAfter: never") + update, expect: is(service, lowest, "100%") + is(web, final, "75%"),
		},
		"with no probe it takes over": {actions: v2("answerAfter: never") + update, expect: is(service, final, "0%") + is(web, final, "0%")},
		"a hang is an outage until a liveness probe ends it": {
			Workload: template{Spec: "replicas: 1", Container: "livenessProbe: {tcpSocket: {port: 80}}"},
			actions:  "{behave: {pods: {attempts: [1]}, hangAfter: 2m}}", expect: between(service, recovery, "25s", "35s") + is(web, final, "100%"),
		},
		"a readiness probe takes a hung pod out": {
			Workload: template{Kind: "StatefulSet", Container: probed}, actions: "{behave: {pods: {indexes: [0]}, hangAfter: 2m}}",
			expect: is(service, lowest, "75%") + between(service, recovery, "5s", "9s") + is("statefulset/web", final, "75%"),
		},
		"publishNotReadyAddresses keeps it in": {
			Workload: template{Kind: "StatefulSet", Container: probed}, service: "publishNotReadyAddresses: true, ports: [{port: 80}]",
			actions: "{behave: {pods: {indexes: [0]}, hangAfter: 2m}}", expect: is(service, final, "75%"),
		},
		"a headless Service with no ports":    {Workload: template{Kind: "StatefulSet"}, service: "clusterIP: None", expect: is(service, lowest, "100%")},
		"a named target port that no pod has": {service: "ports: [{port: 80, targetPort: http}]", expect: is(service, lowest, "0%") + is(service, "failedRequests", "100%")},
		"a rollout renames the port": {
			Workload: template{Container: "ports: [{name: http, containerPort: 80}]"}, service: "ports: [{port: 80, targetPort: http}]",
			actions: "{at: 2m, patch: {target: deployment/web, type: json, patch: [{op: replace, path: /spec/template/spec/containers/0/ports/0/name, value: www}]}}",
			expect:  is(service, final, "0%") + is(web, lowest, "75%"),
		},
		"a target port that the container does not have": {Workload: template{Container: "ports: [{containerPort: 8080}]"}, expect: is(service, final, "0%")},
		"unless its arguments name it":                   {Workload: template{Container: "ports: [{containerPort: 9090}], args: ['--listen=:80']"}, expect: is(service, lowest, "100%")},
		"one broken port of two":                         {service: "ports: [{name: a, port: 80}, {name: b, port: 81, targetPort: admin}]", expect: is(service, final, "0%")},
		"a new port is no outage": {
			service: "ports: [{name: a, port: 80}]", actions: "{at: 2m, patch: {target: service/web, patch: {spec: {ports: [{name: b, port: 81}]}}}}", expect: is(service, lowest, "100%"),
		},
		"a deleted Service answers nothing": {actions: "{at: 5m, delete: {target: service/web}}", expect: is(service, final, "0%") + between(service, "failedRequests", "49%", "51%")},
		"a selector that takes in another workload's slow pods": {
			other:  "{apiVersion: v1, kind: Pod, metadata: {name: stray, labels: {app: web}, annotations: {kubetick.io/answer-after: never}}, spec: {containers: [{name: a, image: a}]}}",
			expect: is(service, final, "80%"),
		},
		"scaling up with no probe sends requests to starting pods": {
			Workload: template{Annotations: slowly}, actions: "{at: 2m, scale: {target: deployment/web, replicas: 8}}", expect: is(service, lowest, "50%") + is(web, lowest, "100%"),
		},
		"load within the limits": {Workload: template{Container: halfACPU}, actions: load("value: '2'"), expect: is(service, lowest, "100%")},
		"a ramp passes the limits halfway": {
			Workload: template{Container: halfACPU}, actions: load("ramp: true, points: [{after: 0s, value: '0'}, {after: 8m, value: '4'}]"),
			expect: is(service, final, "50%") + between(service, "timeBelowThreshold", "4m59s", "5m"),
		},
		"a node's failure overloads the rest": {
			Workload: template{Container: halfACPU}, more: twoNodes, actions: load("value: '2'") + "{at: 6m, failNodes: {target: node-1}}", expect: is(service, final, "50%"),
		},
		"an autoscaler ends an overload": {
			Workload: template{Spec: "replicas: 2", Container: halfACPU}, other: scaler, actions: load("value: '2'"),
			expect: is(service, lowest, "50%") + between(service, recovery, "1s", "35s") + is(service, final, "100%"),
		},
		"old pods that stop slowly do not shrink a healthy workload": {
			Workload: template{Spec: "replicas: 8", Annotations: "kubetick.io/stop-after: never", Pod: "terminationGracePeriodSeconds: 450", Container: halfACPU},
			other:    scaler, actions: "{load: {target: deployment/web, metric: cpu, value: '2'}}, " + update, expect: between(web, "cpuHours", "1.1", "1.25"),
		},
		"a drain of the only pod": {
			Workload: template{Spec: "replicas: 1", Annotations: slowly, Container: probed}, more: "nodes: [{count: 1}]",
			actions: "{at: 1m, addNodes: {count: 1}}, {at: 2m, drain: {target: node-1}}", expect: between(service, recovery, "21s", "25s"),
		},
		"the only pod's node fails as it starts": {
			Workload: template{Spec: "replicas: 1", Annotations: "kubetick.io/answer-after: 1m", Container: probed}, more: "nodes: [{count: 1}]",
			actions: "{at: 10s, addNodes: {count: 1}}, {at: 30s, failNodes: {target: node-1}}", expect: is(web, lowest, "0%") + is(web, final, "100%"),
		},
		"a healthy start one pod at a time is no outage": {
			Workload: template{Kind: "StatefulSet", Annotations: slowly, Container: probed}, expect: is("statefulset/web", lowest, "100%") + is(service, lowest, "100%"),
		},
		"Replace kills each run that is too slow": {
			other:  strings.Replace(cronJob("schedule: '*/2 * * * *', concurrencyPolicy: Replace"), "name: web", "name: etl", 1),
			expect: is("cronjob/etl", "runsReplaced", "4") + is("cronjob/*", "jobsSucceeded", "0"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			report, text := q.play(t)
			require.True(t, report.Passed(), text)
		})
	}
}

func TestAWorkloadThatAsksForNothingHasNoReading(t *testing.T) {
	for _, action := range []string{"scale: {target: deployment/web, replicas: 0}", "delete: {target: deployment/web}"} {
		_, text := question{actions: "{at: 1m, " + action + "}", expect: `{target: deployment/web, measure: lowestAvailability, atLeast: 1%},
			{target: deployment/web, measure: recoveryTime, atMost: 1h}, {target: deployment/web, measure: finalAvailability, atMost: 0%}`}.play(t)
		require.Contains(t, simtest.Lines(text), "FAIL deployment/web lowestAvailability at least 1%: got none\nat 10m it is deleted, or asks for no pod")
		require.Contains(t, text, "FAIL  deployment/web recoveryTime at most 1h: got none")
		require.Contains(t, text, "ok    deployment/web finalAvailability at most 0%: got none")
	}
}

func TestAPatternOrASelectorMustHoldForEach(t *testing.T) {
	report, text := question{
		other:   simtest.Workload{Name: "api"}.YAML(),
		actions: v2("hangAfter: 1m") + update,
		expect: `{target: deployment/*, measure: finalAvailability, atLeast: 100%}, {target: app=api, measure: finalAvailability, atLeast: 100%},
			{target: deploy/*, measure: rolloutTime, atMost: 1m}, {target: "*/web", namespace: "*", measure: finalAvailability, atLeast: 100%}`,
	}.play(t)
	require.Contains(t, text, "FAIL  deployment/* finalAvailability at least 100%: got 0% for deployment/web\n")
	require.Contains(t, text, "the program does not answer in 4 pods that Kubernetes takes for ready")
	require.Contains(t, text, "ok    app=api finalAvailability at least 100%: got 100% for deployment/api")
	require.Contains(t, text, "ok    deploy/* rolloutTime at most 1m")
	require.Equal(t, []string{web, service}, report.Outcomes[0].Checks[3].Failed)
}

func TestAFailureIsExplainedAtItsWorstMoment(t *testing.T) {
	_, text := question{
		actions: v2("pull: fail") + update + "{at: 4m, undo: {target: deployment/web}}",
		expect:  "{target: deployment/web, measure: rolloutTime, atMost: 1m}, {target: service/web, measure: lowestAvailability, atLeast: 100%}",
	}.play(t)
	require.Regexp(t, `(?s)as of 3m.*image "web:v2" cannot be pulled`, text)
	require.Contains(t, text, "at 2m the proxies have 4 endpoints for port 80: 1 starting, hung or stopped")
}

func TestGuessesAreListedIfTheyTouchedTheResult(t *testing.T) {
	report, _ := question{}.play(t)
	require.Empty(t, report.Outcomes[0].Guesses)

	file, err := whatif.ReadFile("testdata/answers/operator-pods.yaml")
	require.NoError(t, err)
	_, text := play(t, file)
	require.Contains(t, text, "the dump has no budgets, so none held this drain")

	_, text = question{
		Workload: template{Annotations: "kubetick.io/ready-after: 5s"}, actions: update,
		other: simtest.Workload{Kind: "Job", Name: "etl", Pod: "restartPolicy: Never"}.YAML(),
	}.play(t)
	require.True(t, strings.HasSuffix(text, `
Guesses:
  job/etl: runs take 1 s (set kubetick.io/run-for)
  deployment/web: ready-after stands in for a probe that it lacks (add a readiness probe, or use kubetick.io/answer-after)
  service/web: endpoints reach the proxies after 1 s (set a scenario's endpointDelay)
`), text)
}
