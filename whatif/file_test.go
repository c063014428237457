package whatif_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/whatif"
)

func readScenario(tb testing.TB, path string) *whatif.Scenario {
	tb.Helper()
	file, err := whatif.ReadFile(path)
	require.NoError(tb, err)
	s, err := file.Scenario(nil)
	require.NoError(tb, err)
	return s
}

func runText(t *testing.T, text string, values whatif.Parameters) (*whatif.Report, error) {
	file, err := whatif.Parse("testdata/s.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	s, err := file.Scenario(values)
	if err != nil {
		return nil, err
	}
	return s.Run(t.Context())
}

func TestBehaveSetsALog(t *testing.T) {
	file, err := whatif.Parse("testdata/s.yaml", []byte(head+`  actions: [behave: {log: "a\nb"}]`))
	require.NoError(t, err)
	s, err := file.Scenario(nil)
	require.NoError(t, err)
	assert.Equal(t, whatif.Behave{Effects: []kubetick.Effect{kubetick.Log("a\nb")}}, s.Actions[len(s.Actions)-1].Action)
}

func TestVersion1MeansWhatItDid(t *testing.T) {
	s := readScenario(t, "testdata/v1.yaml")
	assert.Equal(t, []any{"everything", uint64(7), "shop", 25 * time.Hour, 80.0}, []any{s.Name, *s.Seed, s.Namespace, s.Duration, s.Threshold})
	assert.Equal(t, []kubetick.Nodes{{Count: 2, Zone: "a"}, {
		Count: 1, Zone: "b", CPU: "8", Memory: "32Gi", Pods: 50, Extended: map[string]string{"example.com/gpu": "2"}, Labels: map[string]string{"disk": "ssd"},
		Taints: []corev1.Taint{{Key: "spot", Value: "true", Effect: "PreferNoSchedule"}},
	}}, s.Nodes)
	var actions []whatif.Action
	for _, step := range append(s.Actions, s.Variants[1].Actions...) {
		if !strings.HasPrefix(step.Action.String(), "apply") {
			actions = append(actions, step.Action)
		}
	}
	type pairs = map[string]string
	assert.Equal(t, []whatif.Action{
		whatif.Behave{
			Pods: kubetick.Pods{Image: "report:*", Container: "job", Namespace: "shop", Labels: "!app", Indexes: []int{0}, Attempts: []int{1}, Chance: 0.5},
			Effects: []kubetick.Effect{
				kubetick.StartAfter(2 * second), kubetick.ReadyAfter(3 * second), kubetick.LiveAfter(4 * second), kubetick.HangAfter(kubetick.Never),
				kubetick.StopAfter(5 * second), kubetick.ExitAfter(6*second, 3), kubetick.PullWorks(),
			},
		},
		whatif.Load{Target: web, Container: "app", Metric: "cpu", Curve: kubetick.Ramps(kubetick.At(0, "1"), kubetick.At(12*time.Hour, "2500m")).Every(24 * time.Hour)},
		whatif.ObjectMetric{Target: web, Metric: "hits", Value: "10"},
		whatif.ExternalMetric{Metric: "queue", Labels: pairs{"name": "mail"}, Value: "30"},
		whatif.Scale{Target: web, Replicas: 6}, whatif.SetImage{Target: web, Images: pairs{"app": "web:v2"}}, whatif.Undo{Target: web, ToRevision: 1},
		whatif.Pause{Target: web}, whatif.Resume{Target: web}, whatif.Restart{Target: web},
		whatif.Patch{Target: web, Type: "json", Patch: `[{"op":"add","path":"/spec/minReadySeconds","value":1}]`},
		whatif.Label{Target: web, Labels: pairs{"version": "2"}, Remove: []string{"old"}},
		whatif.Annotate{Target: web, Annotations: pairs{"owner": "shop"}, Remove: []string{"old"}},
		whatif.Evict{Target: "app=web"}, whatif.Delete{Target: web, Cascade: "foreground", GracePeriodSeconds: new(int64)},
		whatif.CreateJob{Name: "by-hand", From: "cronjob/report"},
		whatif.Cordon{Target: "disk=ssd"}, whatif.Drain{Zone: "b", Force: true, DeleteEmptyDirData: true, AtOnce: 2}, whatif.Uncordon{Zone: "b"},
		whatif.Taint{Zone: "b", Taints: []string{"gpu=yes:NoSchedule"}, Remove: []string{"spot"}},
		whatif.LabelNodes{Zone: "b", Labels: pairs{"tier": "gold"}, Remove: []string{"disk"}},
		whatif.AddNodes{Count: 1, Zone: "c"}, whatif.RemoveNodes{Zone: "c"},
		whatif.SetStrategy{Target: web, Type: "RollingUpdate", MaxSurge: "1", MaxUnavailable: "50%"}, whatif.FailNodes{Zone: "a"}, whatif.RecoverNodes{Zone: "a"},
	}, actions)
	assert.Equal(t, filepath.Join("testdata", "monday.cluster"), readScenario(t, "testdata/v1-saved.yaml").Saved)
}

func TestVersion1Runs(t *testing.T) {
	report, err := readScenario(t, "testdata/v1.yaml").Run(t.Context())
	require.NoError(t, err)
	assert.True(t, report.Passed(), text(t, report.WriteText))
	assert.Len(t, report.Outcomes[1].Checks, 5)
	assert.Contains(t, report.Outcomes[2].Checks[4].Expected, "peakPods at least 7")

	c := report.Outcomes[0].Cluster
	assert.Equal(t, 2025, c.Now().Year())
	d, err := kubetick.Get[appsv1.Deployment](c, "web")
	require.NoError(t, err)
	assert.Equal(t, []any{int32(6), int32(1), "web:v1", "2", "shop", "4"}, []any{
		*d.Spec.Replicas, d.Spec.MinReadySeconds, d.Spec.Template.Spec.Containers[0].Image, d.Labels["version"], d.Annotations["owner"], d.Annotations["deployment.kubernetes.io/revision"],
	})
	cron, err := kubetick.Get[batchv1.CronJob](c, "report")
	require.NoError(t, err)
	assert.Equal(t, []string{"$(HOME)"}, cron.Spec.JobTemplate.Spec.Template.Spec.Containers[0].Args)
	gold, err := kubetick.List[corev1.Node](c, kubetick.Labels("tier=gold,!disk"))
	require.NoError(t, err)
	require.Len(t, gold, 1)
	assert.Equal(t, []corev1.Taint{{Key: "gpu", Value: "yes", Effect: "NoSchedule"}}, gold[0].Spec.Taints)
}

// head ends at line 5.
const head = "apiVersion: kubetick.io/v1\nkind: Scenario\nspec:\n  duration: 1m\n  manifests: [web.yaml]\n"

func TestMistakesNameTheirPlace(t *testing.T) {
	const action, expect = head + "  actions:\n  - ", head + "  expect:\n  - "
	for _, c := range [][2]string{
		{head + "  varients: []", `6: spec.varients: unknown field; did you mean "variants"?`},
		{head + "  Seed: 1", `6: spec.Seed: unknown field; names are case-sensitive, so write "seed"`},
		{head + "  seed: -1", `6: spec.seed: expected an integer, found the number -1`},
		{head + "  threshold: 0.8", `6: spec.threshold: cannot read "0.8": write a percentage`},
		{head + "  nodes: 3", `6: spec.nodes: expected a list, found the number 3`},
		{head + "  nodes:\n  - {count: 1}\n  - {count: 1, cpu: lots}", `8: spec.nodes[1]: the nodes' cpu is "lots"`},
		{head + "  dump: [absent.yaml]", `6: spec.dump: open `},
		{head + "  variants:\n  - name: a\n  - name: a", `8: spec.variants[1].name: variant 2 is named "a", and needs a name of its own`},
		{strings.Replace(head, "/v1", "/v2", 1), `1: apiVersion: unknown version "kubetick.io/v2"; this kubetick reads kubetick.io/v1`},
		{strings.Replace(head, "Scenario", "scenario", 1), `2: kind: unknown kind "scenario"; write "Scenario"`},
		{strings.Replace(head, "1m", "90", 1), `4: spec.duration: cannot read the number 90: write a duration such as 30s`},
		{strings.Replace(head, "1m", "4000d", 1), `4: spec.duration: the duration is 96000h, and must be positive and at most ten years`},
		{strings.Replace(head, "  duration: 1m\n", "", 1), `3: spec.duration: the field is required`},
		{strings.Replace(head, "web.yaml", "absent.yaml", 1), `5: spec.manifests[0]: open `},
		{head + "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}}", `7: Secret "s": the scenario in testdata/s.yaml must stand alone`},
		{head + head, `6: apiVersion: the key is repeated (first on line 1); is a "---" line missing`},
		{head + "\tseed: 1", `6: invalid YAML: the line is indented with a tab`},
		{head + "  seed： 1\n  namespace: a", `6: invalid YAML: a key ends in a full-width colon`},
		{action + "scael: {}", `7: spec.actions[0].scael: unknown field; did you mean "scale"?`},
		{action + "at: 1s", `7: spec.actions[0]: the item has no action`},
		{action + "{at: -1s, pause: {target: a/b}}", `7: spec.actions[0].at: -1s is negative`},
		{action + "{at: 2m, pause: {target: a/b}}", `7: spec.actions[0].pause: "pause a/b" at 2m lies outside the scenario's duration of 1m`},
		{action + "pause: {target: a/b}\n    resume: {target: a/b}", `8: spec.actions[0].resume: this item has the action pause already`},
		{action + "pause: deployment/web", `7: spec.actions[0].pause: expected a map with the fields target, found the string`},
		{action + "scale: {target: deployment/web}", `7: spec.actions[0].scale.replicas: the field is required`},
		{action + "scale:\n      target: deployment/web\n      replicas: two", `9: spec.actions[0].scale.replicas: expected an integer, found the string "two"`},
		{action + "at: 5s\n    scale: {target: deployment/wbe, replicas: 1}", `8: spec.actions[0].scale: scale deployment/wbe to 1 failed at 5s: deployments.apps "wbe" not found`},
		{action + "failNodes: {}", `7: spec.actions[0].failNodes: fail nodes failed at 0s: give either target`},
		{action + "drain: {target: node-1, atOnce: -1}", `7: spec.actions[0].drain.atOnce: cannot drain -1 nodes at once`},
		{head + "  nodes: [{count: 0}]", `6: spec.nodes[0]: cannot add 0 nodes: a group's count is at least 1`},
		{
			action + "apply: [{apiVersion: v1, kind: Secret, metadata: {name: s}}]\n  - patch: {target: secret/s, patch: {data: {p: a!}}}",
			`8: spec.actions[1].patch: patch secret/s failed at 0s: patching secret/s: data.p: expected base64 text, found a string; plain text goes under stringData`,
		},
		{action + "apply: [{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, binaryData: {p: a!}}]", `7: ConfigMap "c": binaryData.p: expected base64 text, found the string "a!"; plain text goes under data`},
		{action + "behave: {exitCode: 1}", `7: spec.actions[0].behave.exitCode: it needs runFor`},
		{action + "patch: {target: a/b, patch: 'a: b'}", `7: spec.actions[0].patch.patch: write the patch as a map or a list`},
		{action + "apply:\n    - apiVersion: v1\n      kind: Secret\n      metadata: {name: s}\n      dta: {}", `11: Secret "s": dta: unknown field; did you mean "data"?`},
		{expect + "{target: deployment/wbe, measure: restarts, atMost: 1}", `7: spec.expect[0].target: there was never a workload deployment/wbe; did you mean "deployment/web"?`},
		{expect + "{target: deployment/web, measure: restart, atMost: 1}", `7: spec.expect[0].measure: there is no measure "restart"; did you mean "restarts"?`},
		{expect + "{target: deployment/web, measure: runsLate, atMost: 1}", `7: spec.expect[0].measure: runsLate is not a measure of deployment/web`},
		{expect + "{target: deployment/web, measure: lowestAvailability, atLeast: 0.8}", `7: spec.expect[0].atLeast: "0.8" is no bound for lowestAvailability: write a percentage`},
		{expect + "{target: deployment/web, measure: restarts}", `7: spec.expect[0]: the expectation on restarts needs atLeast or atMost`},
		{expect + "{target: node/node-1, measure: drainTime, atMost: 1m}", `7: spec.expect[0].target: drainTime is a measure of the target "cluster"`},
		{action + "setStrategy: {target: deployment/web}", `7: spec.actions[0].setStrategy: set strategy deployment/web failed at 0s: give type,`},
		{action + "setStrategy: {target: deployment/web, type: Recreate, maxSurge: 1}", `7: spec.actions[0].setStrategy: set strategy deployment/web maxSurge=1 type=Recreate failed at 0s: the type is`},
		{head + "  parameters: {luck: 1}\n  seed: $(luck)\n  variants: [{name: a, parameters: {luck: 2}}]", `8: spec.variants[0].parameters: variants cannot differ in seed`},
		{head + "  parameters: {luck: 1}\n  seed: $(luck)\n  variants: [{name: a, parameters: {lock: 2}}]", `8: spec.variants[0].parameters.lock: it is not in spec.parameters; did you mean "luck"?`},
		{head + "  parameters: {size: 1}", `6: spec.parameters.size: the parameter is not used`},
		{head + "  parameters: {n: 1}", `6: spec.parameters.false: YAML reads y, n`},
		{head + "  parameters: {size: 1}\n  seed: $(sise)", `7: spec.seed: "sise" is not in spec.parameters; did you mean "size"?`},
		{head + "  namespace: $(HOME)", `6: spec.namespace: "HOME" is not in spec.parameters; for the text itself, write $$(HOME)`},
	} {
		_, err := runText(t, c[0], nil)
		assert.ErrorContains(t, err, "testdata/s.yaml:"+c[1])
	}
	_, err := runText(t, head, whatif.Parameters{"size": "1"})
	assert.ErrorContains(t, err, `testdata/s.yaml:3: spec.parameters: there is no parameter "size" to set`)
	_, err = whatif.ReadFile("testdata/web.yaml")
	assert.ErrorIs(t, err, whatif.ErrNotScenario)
}

func TestAZeroThatIsWrittenIsNotTheDefault(t *testing.T) {
	for text, want := range map[string]int32{
		"  actions: [behave: {pods: {chance: 0}, pull: fail}]":   4,
		"  actions: [behave: {pods: {chance: 1}, pull: fail}]":   0,
		"  actions: [behave: {pods: {indexes: []}, pull: fail}]": 4,
		"  nodes: [{count: 1, pods: 0}, {count: 1, pods: 1}]":    1,
		"  nodes: []": 0,
		"  nodes: []\n  actions: [addNodes: {count: 1, pods: 0}]":    0,
		"  nodes: []\n  actions: [addNodes: {count: 1, pods: null}]": 4,
	} {
		report, err := runText(t, head+text, nil)
		require.NoError(t, err)
		var file bytes.Buffer
		require.NoError(t, report.Outcomes[0].Cluster.Save(&file))
		loaded, err := kubetick.Load(&file)
		require.NoError(t, err)
		for _, c := range []*kubetick.Cluster{report.Outcomes[0].Cluster, loaded} {
			require.NoError(t, errors.Join(c.Scale(web, 0), c.Advance(time.Minute), c.Scale(web, 4), c.Advance(time.Minute)))
			d, err := kubetick.Get[appsv1.Deployment](c, "web")
			require.NoError(t, err)
			assert.Equal(t, want, d.Status.ReadyReplicas, text)
		}
	}
}

func TestWhatVersion1ReadsOddlyOpensWithAWarning(t *testing.T) {
	const zero, secret = "the value has a leading zero, and is read as ", `{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {p: "a$(pin)"}}`
	for text, want := range map[string]string{
		"  seed: 010": "6: spec.seed: " + zero + "8;",
		"  seed: 09":  "6: spec.seed: " + zero + "9;",
		"  parameters: {luck: 010}\n  seed: $(luck)":                                                                    "6: spec.parameters.luck: " + zero + "8;",
		"  parameters: {pin: 0123}\n  actions: [apply: [" + secret + "]]":                                               "6: spec.parameters.pin: " + zero + "a number;",
		"  variants:\n  - name: a\n    actions: [behave: {pods: {indexes: [0, 011], chance: 0.5}, pull: ok}]":           "8: spec.variants[0].actions[0].behave.pods.indexes[1]: " + zero + "9;",
		"  seed: 0x10\n  namespace: '010'\n  actions: [patch: {target: deployment/web, patch: {spec: {replicas: 02}}}]": "",
		"  actions: [behave: {pods: {labels: ''}, pull: ok}]":                                                           "6: spec.actions[0].behave.pods.labels: it is empty, so every pod meets it",
		"  actions: [behave: {pods: {namespace: ''}, pull: ok}]":                                                        "6: spec.actions[0].behave.pods.namespace: it is empty",
		"  actions: [behave: {pods: {image: '', container: null}, pull: ok}]":                                           "6: spec.actions[0].behave.pods.image: it is empty",
		"  actions: [{at: 30s, drain: {target: node-1, atOnce: 0}}]":                                                    "6: spec.actions[0].drain.atOnce: 0 is read as 1",
	} {
		report, err := runText(t, head+text, nil)
		require.NoError(t, err, text)
		if want == "" {
			assert.Empty(t, report.Warnings)
		} else if assert.Len(t, report.Warnings, 1, text) {
			assert.Contains(t, report.Warnings[0], "testdata/s.yaml:"+want)
		}
	}
	report, err := runText(t, head+"  seed: 010", nil)
	require.NoError(t, err)
	assert.EqualValues(t, 8, report.Outcomes[0].Seed)
}

func TestOnlyWhatMayGoIntoASecretsValueIsRedacted(t *testing.T) {
	for action, want := range map[string]string{
		`apply: [{apiVersion: v1, kind: Secret, stringData: {url: "db://$(p)@db"}}]`:                       "<redacted>",
		`apply: [{apiVersion: v1, kind: Secret, stringdata: {a: $(p)}}]`:                                   "<redacted>",
		`apply: [{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret, data: {a: $(p)}}]}]`:  "<redacted>",
		`apply: [{apiVersion: v1, kind: SecretList, items: [{data: {a: $(p)}}]}]`:                          "<redacted>",
		`apply: [{apiVersion: v1, kind: $(p), data: {a: $(p)}}]`:                                           "<redacted>",
		`patch: {target: Secrets/s, patch: {stringData: {a: $(p)}}}`:                                       "<redacted>",
		`patch: {target: secret/s, type: json, patch: [{op: add, path: /data/a, value: $(p)}]}`:            "<redacted>",
		`patch: {target: secret/s, type: json, patch: [{op: add, path: /metadata/labels/a, value: $(p)}]}`: "v",
		`patch: {target: $(p), patch: {spec: {replicas: $(p)}}}`:                                           "v",
		`apply: [{apiVersion: v1, kind: Secret, metadata: {name: $(p)}, stringData: {a: $$(p)}}]`:          "v",
		`apply: [{apiVersion: v1, kind: ConfigMap, data: {a: $(p)}}]`:                                      "v",
	} {
		file, err := whatif.Parse("testdata/s.yaml", []byte(head+"  parameters: {p: x}\n  variants: [{name: a, actions: ["+action+"]}]"))
		require.NoError(t, err, action)
		s, err := file.Scenario(nil)
		require.NoError(t, err, action)
		assert.Equal(t, whatif.Parameters{"p": want}, s.Redacted(whatif.Parameters{"p": "v"}), action)
	}
}

func TestParametersAreValuesAndNeverYAML(t *testing.T) {
	const scenario = head + `  parameters: {note: none, version: "1.0", size: 1}
  actions:
  - patch: {target: deployment/web, patch: {metadata: {annotations: {whole: $(note), part: "<$(note)>", version: $(version)}}, spec: {replicas: $(size)}}}`
	for _, note := range []string{`x"}}, spec: {paused: true}} #`, "a\n---\nb: *c", "$(size) $$(", "null", ""} {
		report, err := runText(t, scenario, whatif.Parameters{"note": note, "version": "1.10", "size": "2"})
		require.NoError(t, err)
		d, err := kubetick.Get[appsv1.Deployment](report.Outcomes[0].Cluster, "web")
		require.NoError(t, err)
		assert.Equal(t, []any{note, "<" + note + ">", "1.10", int32(2), false}, []any{d.Annotations["whole"], d.Annotations["part"], d.Annotations["version"], *d.Spec.Replicas, d.Spec.Paused})
	}
}

func TestAVariantWithParametersIsTheFileWithThoseValues(t *testing.T) {
	const plain = head + `  parameters: {nodes: 3, replicas: 4}
  nodes: [{count: $(nodes)}]
  actions:
  - scale: {target: deployment/web, replicas: $(replicas)}
  - {at: 30s, failNodes: {target: node-1}}
`
	const varied = plain + "  variants: [{name: few, parameters: {nodes: 1}}, {name: same}, {name: more, parameters: {replicas: 6}}]"
	together, err := runText(t, varied, nil)
	require.NoError(t, err)
	for i, values := range []whatif.Parameters{{"nodes": "1"}, nil, {"replicas": "6"}} {
		alone, err := runText(t, plain, values)
		require.NoError(t, err)
		assert.Equal(t, alone.Outcomes[0].Workloads, together.Outcomes[i].Workloads)
		assert.Equal(t, pods(t, alone.Outcomes[0].Cluster), pods(t, together.Outcomes[i].Cluster))
		assert.NotEqual(t, alone.Outcomes[0].Workloads, together.Outcomes[(i+1)%3].Workloads)
	}

	file, err := whatif.Parse("testdata/s.yaml", []byte(varied))
	require.NoError(t, err)
	s, err := file.Scenario(whatif.Parameters{"nodes": "5"})
	require.NoError(t, err)
	_, err = s.Run(t.Context())
	assert.ErrorContains(t, err, `s.yaml:11: spec.variants[0].parameters.nodes: variant "few" sets this parameter`)
	c, err := s.ClusterAt(t.Context(), "more", 0)
	require.NoError(t, err)
	_, err = c.Get("node/node-5")
	assert.NoError(t, err)
}

func TestScenariosThatPassForTheWrongReasonAreWarnedOf(t *testing.T) {
	const update, broken = `setImage: {target: deployment/web, images: {app: "web:v2"}}`, `  actions: [behave: {pods: {image: "*:v2"}, pull: fail}]` + "\n"
	for scenario, want := range map[string][]string{
		"  actions: [" + update + "]": {
			`testdata/s.yaml:6: spec.actions[0].setImage: "set image deployment/web app=web:v2" at 0s comes before deployment/web has started, at 12s; pods that have yet to serve count as no outage`,
		},
		"  actions: [{at: 12s, " + update + "}]": nil,
		broken:                                   {`testdata/s.yaml:6: spec.actions[0].behave: no pod had the image "*:v2", so the rule for it did nothing`},
		broken + "  variants: [{name: stay}, {name: go, actions: [{at: 30s, " + update + "}]}]": nil,
	} {
		report, err := runText(t, head+scenario, nil)
		require.NoError(t, err)
		assert.Equal(t, want, report.Warnings, scenario)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean, err := os.ReadFile("testdata/rollout.yaml")
	require.NoError(t, err)
	plain := strings.Replace(string(clean), "name: rollout", "name: 展開 été", 1)
	crlf := strings.ReplaceAll(plain, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	require.NoError(t, err)
	merged := strings.NewReplacer("{target: deployment/web, images", "{<<: &web {target: deployment/web}, images", "{target: deployment/web, measure", "{<<: *web, measure").Replace(plain)
	result := func(source string) string {
		report, err := runText(t, source, nil)
		require.NoError(t, err)
		return text(t, report.WriteJSON)
	}
	want := result(plain)
	require.Contains(t, want, "展開 été")
	for name, source := range map[string]string{"CRLF": crlf, "BOM": "\ufeff" + plain, "UTF-16": wide, "comments": "# a\n---\n" + plain + "---\n# b\n", "merge keys": merged} {
		require.NotEqual(t, plain, source)
		assert.Equal(t, want, result(source), name)
	}
}
