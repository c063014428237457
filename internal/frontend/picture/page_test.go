package picture_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func TestThePageShowsAZoneFailure(t *testing.T) {
	b := browse(t, zoneFailure(t, 2, 12))
	assert.Equal(t, "1m", b.text("#time"), "it opens at the low point")
	assert.Equal(t, "measure | calm | outage | zones lost | 0 | 1", b.text("#measures th, #measures td"))
	assert.Zero(t, b.painted("#nodes", 0xc4, 0x3c, 0), "no node has failed")

	b.view("variant=2&t=75")
	assert.Equal(t, "calm: 9 of 12 serving | outage: 6 of 12 serving | wanted", b.text("#overlay-legend li"), "pods stop serving before the cluster notices")
	assert.Equal(t, "revision 1: web:v1 (2 serving, 7 not) | revision 2: web:v2 (4 serving, 8 not) | wanted", b.text("#replicas-legend li"))
	assert.Equal(t, "at 1m15s: 6 nodes, 2 failed, 1 cordoned", b.text("#nodes-time"))
	assert.Equal(t, "not ready: 4 | serving: 6 | on a failed node: 7 | stopping: 4", b.text("#nodes-legend li"))
	assert.Equal(t, "11mset image web:v2 | 21m15sfail zone c", b.text("#marks li"))
	assert.Empty(t, b.text("#omissions li"))
	assert.Positive(t, b.painted("#nodes", 0xc4, 0x3c, 0))
	for _, canvas := range []string{"#replicas", "#nodes", "#lives"} {
		assert.Greater(t, b.painted(canvas, 0, 0x72, 0xb2), 300, "revision 1 in %s", canvas)
		assert.Greater(t, b.painted(canvas, 0xe6, 0x9f, 0), 300, "revision 2 in %s", canvas)
	}

	b.view("variant=2&t=71")
	b.click("#reasons .present button")
	assert.Regexp(t, `^1m11s Scaled down replica set web-\w+ from 9 to 3 \(15 available, at least 9 required\)`, b.text("#reasons [aria-expanded=true]"))
	chain := b.texts(".chain li")
	require.NotEmpty(t, chain)
	assert.Equal(t, "because 1m Set the image of web: app=web:v2 kubetick, on deployment/web", chain[len(chain)-1])

	b.view("variant=2&t=80&filter=node-6")
	assert.Regexp(t, "^4 pods", b.text("#lives-hint"))
	b.click("#lives")
	assert.Regexp(t, `on a failed node \(\w+, node-6\)$`, b.text("#reasons .present > button"))
	assert.Equal(t, "because 1m15s Node node-6 fell silent kubetick, on node/node-6", b.text(".chain li"))
}

func TestTheControlsMoveThroughTime(t *testing.T) {
	b := browse(t, zoneFailure(t, 2, 12))
	for _, step := range [][2]string{{"ArrowRight", "1m1s"}, {"ArrowRight", "1m5s"}, {"ArrowLeft", "1m1s"}} {
		b.press("#slider", step[0])
		assert.Equal(t, step[1], b.text("#time"))
	}
	b.click("#variants :last-child")
	assert.Equal(t, "#variant=2&workload=deployment%2Fweb&t=61", b.eval("new Promise(done => setTimeout(() => done(location.hash), 400))"))

	b.click("#slider")
	assert.Regexp(t, `^[12]m\d*s?$`, b.text("#time"), "the quiet hour is shortened")
	b.click("#squeeze")
	b.click("#slider")
	assert.Regexp(t, `^3[01]m`, b.text("#time"))

	assert.Regexp(t, "^28 pods", b.text("#lives-hint"))
	b.drag("#replicas", 0.6, 0.9)
	assert.Regexp(t, "^19 pods", b.text("#lives-hint"), "12 serve, and 7 are stuck in the failed zone")
	b.click("#zoom-all")
	assert.Regexp(t, "^28 pods", b.text("#lives-hint"))

	b.view("variant=9&t=-4&from=x&to=1e99&workload=none&why=1e9&pod=none")
	assert.Equal(t, "0s", b.text("#time"), "a broken link still shows something")

	b.resize(360, 700)
	assert.Equal(t, "0", b.eval("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
	b.eval("void (window.darkened = new Promise(done => { matchMedia('(prefers-color-scheme: dark)').onchange = done; setTimeout(done, 10000) }))")
	b.call("Emulation.setEmulatedMedia", fields{"features": []fields{{"name": "prefers-color-scheme", "value": "dark"}}}, nil)
	b.eval("darkened") // Chromium may tell the page some frames later.
	assert.Positive(t, b.painted("#replicas", 0x3d, 0x9b, 0xe0))
}

func TestEveryKindOfWorkloadIsCounted(t *testing.T) {
	s := simtest.New(t)
	s.Load(simtest.Workload{Kind: "StatefulSet", Name: "db", Spec: "replicas: 2"}.YAML(), simtest.Workload{Kind: "DaemonSet", Name: "agent"}.YAML())
	s.Pass(10)
	r := picture.Record(s.Cluster)
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 2"}.YAML(), simtest.Workload{Kind: "Pod", Name: "lone", Annotations: "kubetick.io/pull: fail"}.YAML(),
		simtest.Workload{Kind: "Job", Name: "once", Pod: "restartPolicy: Never"}.YAML(), simtest.Workload{Name: "huge", Container: "resources: {requests: {cpu: 99}}"}.YAML())
	s.Pass(10)
	s.Do(s.SetImage("statefulset/db", "app=db:v2"))
	s.Do(s.Delete("deployment/web", kubetick.Orphan()))
	s.Pass(10)
	s.Do(s.Delete("node/node-3"))
	s.Pass(1)
	set := s.All("replicasets")[1].GetName()

	b := browse(t, pageOf(r))
	for _, c := range []struct{ view, replicas, states string }{
		{"statefulset/db&t=0", "revision 1: web:v1 (2 serving, 0 not) | revision 2: db:v2 | wanted", "serving: 2"},
		{"statefulset/db&t=19", "revision 1: web:v1 | revision 2: db:v2 (2 serving, 0 not) | wanted", "serving: 2"},
		{"daemonset/agent&t=19", "revision 1: web:v1 (3 serving, 0 not) | wanted", "serving: 3"},
		{"daemonset/agent&t=20", "revision 1: web:v1 (2 serving, 1 not) | wanted", "on a failed node: 1"},
		{"deployment/web&t=9", "revision 1: web:v1 (2 serving, 0 not) | wanted", "serving: 2"},
		{"deployment/web&t=10", "revision 1: web:v1 | wanted", "serving: 0"},
		{"replicaset/" + set + "&t=10", "revision 1: web:v1 (2 serving, 0 not) | wanted", "serving: 2"},
		{"deployment/huge&t=5", "revision 1: web:v1 (0 serving, 1 not) | wanted", "waiting for a node: 1"},
		{"job/once&t=5", "pods", "succeeded: 1"},
		{"pods with no controller&t=5", "pods (0 serving, 1 not)", "failing: 1"},
	} {
		b.view("workload=" + c.view)
		assert.Equal(t, c.replicas, b.text("#replicas-legend li"), c.view)
		assert.Contains(t, b.texts("#nodes-legend li"), c.states, c.view)
	}
}

func TestAnEmptyClusterHasAPage(t *testing.T) {
	b := browse(t, pageOf(picture.Record(simtest.New(t, kubetick.WithNodes(0)).Cluster)))
	b.press("#slider", "ArrowLeft")
	assert.Equal(t, "at 0s: 0 nodes", b.text("#nodes-time"))
}

func TestMarkupStaysText(t *testing.T) {
	for _, text := range []string{`</script></title></style><img src=x onerror=alert(1)><!--<script>`, `=1+"{{.}}"&amp;'${alert(1)}`} {
		s := simtest.New(t)
		r := picture.Record(s.Cluster)
		s.Load(simtest.Workload{Name: "web", Image: text}.YAML(),
			fmt.Sprintf("{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: %q}}", strings.ReplaceAll(text, "/", "")),
			fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: owned, finalizers: [a.b/c], ownerReferences: [{apiVersion: a.b/v1, kind: K, name: %q, uid: u, controller: true}]}, "+
				"spec: {containers: [{name: app, image: web}]}}", text))
		r.Mark(text)
		require.NoError(t, s.Advance(time.Minute))

		first := picture.Variant{
			Name: text, Recording: r, Verdicts: []picture.Verdict{{Text: text}}, Unfinished: []string{text}, Guesses: []string{text},
			Worst: &picture.Moment{At: s.Now(), Target: "deployment/web", What: text},
		}
		b := browse(t, picture.Page{Title: text, Variants: []picture.Variant{first, {Name: "b", Recording: r}}, Table: [][]string{{text}, {text}}})
		b.click("#replicas")
		for _, selector := range []string{"title", "h1", "th", "td", "#variants", "#workload", ".variant-name", "#marks", "#overlay-legend", "#replicas-legend", "#tip",
			"#worst", "#verdicts", "#unfinished", "#guesses"} {
			assert.Contains(t, b.eval("document.querySelector("+quoted(selector)+").textContent"), text, selector)
		}
		b.click("#all-decisions")
		assert.Contains(t, b.text("#reasons"), "Created role "+strings.ReplaceAll(text, "/", ""))
		assert.Equal(t, "0 images, 2 scripts", b.eval("`${document.images.length} images, ${document.scripts.length} scripts`"))
		assert.Regexp(t, `^default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-\S+'; script-src 'sha256-\S+'$`,
			b.eval("document.querySelector('head > [http-equiv=Content-Security-Policy]').content"))
	}
}

func TestTenThousandPodsMakeFewElements(t *testing.T) {
	s := inZones(t, 34)
	r := picture.Record(s.Cluster)
	s.Load(simtest.Workload{Name: "web", Spec: "replicas: 10000"}.YAML())
	s.Pass(60)
	b := browse(t, pageOf(r))
	b.view("steps=all&t=1")
	assert.Contains(t, b.texts("#nodes-legend li"), "serving: 10,000")
	assert.Equal(t, "true", b.eval("document.querySelectorAll('*').length < 1500"))
	b.eval("document.querySelectorAll('.scroll').forEach(list => list.scrollTop = list.scrollHeight)")
	assert.Greater(t, b.painted("#lives", 0, 0x72, 0xb2), 10_000, "the last rows are drawn")
	assert.Greater(t, b.painted("#nodes", 0, 0x72, 0xb2), 10_000)
}
