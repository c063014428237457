package picture_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

// unfinished gives the lines that a report would.
func unfinished(t *testing.T, s *simtest.Sim) (lines []string) {
	all, err := s.Unfinished()
	require.NoError(t, err)
	for _, why := range all {
		lines = append(lines, why.Tree()...)
	}
	return lines
}

// troubled has a workload for each way to be stuck, and from 60 s on a drain that a budget holds up.
func troubled(t *testing.T) picture.Page {
	s := simtest.New(t)
	start, r := s.Now(), picture.Record(s.Cluster)
	s.Load("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}",
		"{apiVersion: v1, kind: Service, metadata: {name: front}, spec: {selector: {app: web}, ports: [{port: 80}]}}",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: unrelated}}",
		simtest.Workload{Name: "web"}.YAML())
	s.Pass(10)
	node := s.Pods("app=web")[0].Spec.NodeName
	s.Do(s.Cordon(node))
	for _, w := range []simtest.Workload{
		{Name: "huge", Container: "resources: {requests: {cpu: 99}}"},
		{Name: "crashing", Annotations: `kubetick.io/run-for: 1s, kubetick.io/exit-code: "3"`},
		{Name: "keyless", Container: "envFrom: [{secretRef: {name: absent}}]"},
		{Name: "imageless", Annotations: "kubetick.io/pull: fail"},
		{Name: "slow", Annotations: "kubetick.io/ready-after: 1h", Container: "readinessProbe: {tcpSocket: {port: 80}}"},
		{Name: "gated", Pod: "schedulingGates: [{name: example.com/quota}]"},
		{Name: "unlisted", Pod: "readinessGates: [{conditionType: example.com/balancer}]"},
	} {
		w.Kind = "StatefulSet" // For its pod's name.
		s.Load(w.YAML())
	}
	s.Pass(50)
	s.Do(s.Drain(node))
	s.Pass(60)

	series := func(target string, percents ...float64) picture.Availability {
		a := picture.Availability{Namespace: "default", Target: target}
		for i, percent := range percents {
			a.Steps = append(a.Steps, picture.Step{At: start.Add(time.Duration(i) * 20 * time.Second), Percent: percent})
		}
		return a
	}
	const guess = "cronjob/etl: runs take 1 s"
	return picture.Page{Title: "Trouble", Variants: []picture.Variant{{
		Name: "careful", Recording: r, Guesses: []string{guess},
		Verdicts:     []picture.Verdict{{Text: "service/front minAvailability at least 90%: got 95%", Held: true}},
		Worst:        &picture.Moment{At: start.Add(20 * time.Second), Namespace: "default", Target: "deployment/web", What: "one pod hangs"},
		Availability: []picture.Availability{series("deployment/web", 100, 10, 100), series("service/front", 100, 95, 100)},
	}, {
		Name: "hasty", Recording: r, Guesses: []string{guess, "the dump has no budgets"}, Unfinished: unfinished(t, s),
		Verdicts:     []picture.Verdict{{Text: "service/front minAvailability at least 90%: got 25%"}},
		Worst:        &picture.Moment{At: start.Add(40 * time.Second), Namespace: "default", Target: "service/front", What: "25% of requests get an answer"},
		Availability: []picture.Availability{series("deployment/web", math.NaN(), 99.999, 50, 100), series("service/front", -1, 100, 25, -1, 100)},
	}}, Table: [][]string{
		{"WORKLOAD", "MEASURE", "careful", "hasty"},
		{"deployment/web", "minAvailability", "10%", "50%"}, {"deployment/web", "timeBelowFullAvailability", "20s", "40s"},
		{"service/front", "minAvailability", "95%", "25%"}, {"cluster", "drainTime", "unfinished after 1m", "unfinished after 1m"},
	}}
}

func TestThePageOpensOnItsFindings(t *testing.T) {
	b := browse(t, troubled(t))
	assert.Equal(t, "Showing the worst moment of hasty: 40s. service/front: 25% of requests get an answer", b.text("#worst-words"), "a failure comes before a lower reading")
	assert.Equal(t, "40s", b.text("#time"))
	assert.Regexp(t, `^FAIL hasty.*got 25% \| ok careful.*got 95%$`, b.text("#verdicts li"))
	assert.Equal(t, "cronjob/etl: runs take 1 s | hastythe dump has no budgets", b.text("#guesses li"))
	assert.Contains(t, b.text("#unfinished"), "poddisruptionbudget/all: allows no disruption")
	assert.NotContains(t, b.text("#unfinished"), "left out")

	b.view("variant=1&t=90")
	assert.Equal(t, "The worst moment of careful: 20s. deployment/web: one pod hangs", b.text("#worst-words"))
	b.click("#to-worst")
	assert.Equal(t, "20s", b.text("#time"))
}

func TestTheChartDrawsWhatWasMeasured(t *testing.T) {
	b := browse(t, troubled(t))
	assert.Equal(t, "Availability of service/front", b.text("#overlay-title"))
	assert.Equal(t, "careful: 100% | hasty: 25%", b.text("#overlay-legend li"))
	assert.Greater(t, b.painted("#overlay", 0xd5, 0x5e, 0), 300)
	assert.Equal(t, "true", b.eval("document.getElementById('replicas-section').hidden"))
	assert.Regexp(t, "^8 pods in its namespace", b.text("#lives-hint"))
	b.view("workload=service/front&from=62&to=78")
	assert.Equal(t, "careful: 100% | hasty: no reading", b.text("#overlay-legend li"))
	assert.Zero(t, b.painted("#overlay", 0xd5, 0x5e, 0))

	b.view("workload=deployment/web&t=25")
	assert.Equal(t, "careful: 10% | hasty: 99.99%", b.text("#overlay-legend li"))
	assert.Contains(t, b.text("#replicas-legend"), "(1 ready, 0 not)")
	b.view("workload=statefulset/huge&t=25")
	assert.Equal(t, "careful: 0 of 1 ready | hasty: 0 of 1 ready | wanted", b.text("#overlay-legend li"))
}

func TestALongSeriesKeepsItsLowPoint(t *testing.T) {
	s := simtest.New(t)
	page, series := pageOf(picture.Record(s.Cluster)), picture.Availability{Target: "service/front"}
	for i := range 100_000 {
		series.Steps = append(series.Steps, picture.Step{At: s.Now().Add(time.Duration(i) * time.Second), Percent: float64(99 + i%2)})
	}
	series.Steps[5004].Percent = 7
	require.NoError(t, s.Advance(2*day))
	page.Variants[0].Availability = []picture.Availability{series}
	assert.Less(t, len(written(t, page)), 300_000)
	b := browse(t, page)
	assert.Contains(t, b.text("#omissions"), "keeps only its lows")
	for at, want := range map[int]string{5004: "variant 1: 7%", 5005: "variant 1: 100%"} {
		b.view(fmt.Sprint("t=", at))
		assert.Equal(t, want, b.text("#overlay-legend li"))
	}
}

func TestAPickedPodSaysWhyItIsStuck(t *testing.T) {
	b := browse(t, troubled(t))
	for name, want := range map[string]string{
		"huge":      `^Since 10s: waiting for a node .*Insufficient cpu`,
		"crashing":  `exited with code 3`,
		"keyless":   `secret "absent" not found`,
		"imageless": `image "web:v1"`,
		"slow":      `Readiness probe failed`,
		"gated":     `held by the scheduling gates example.com/quota`,
		"unlisted":  `held by the readiness gates example.com/balancer`,
	} {
		b.view(fmt.Sprintf("workload=statefulset/%s&pod=%[1]s-0&t=110", name))
		assert.Regexp(t, want, b.text("#stuck"))
	}
	b.view("workload=deployment/web&t=59")
	b.press("#lives-scroll", "ArrowDown")
	assert.Regexp(t, "^pod/web-", b.text("#picked-name"))
	assert.Empty(t, b.text("#stuck"), "it is well")
	b.press("#slider", "ArrowRight")
	assert.Regexp(t, `^A drain of node-\d waits for it.*The disruption budget all needs 1`, b.text("#stuck"))
}

func TestARefusedEvictionLeadsToItsDrainAndItsBudget(t *testing.T) {
	b := browse(t, troubled(t))
	b.view("workload=deployment/web&t=60")
	b.eval("[...document.querySelectorAll('#reasons button')].find(button => button.innerText.includes('Could not evict')).click()")
	assert.Regexp(t, `^because 1m Began to drain node node-\d.* \| and because 0s Created poddisruptionbudget all `, b.text(".chain li"))
}

func TestListsFollowTheChosenWorkload(t *testing.T) {
	b := browse(t, troubled(t))
	b.view("workload=deployment/web")
	assert.Contains(t, b.text("#reasons"), "Created poddisruptionbudget all")
	assert.NotContains(t, b.text("#reasons"), "unrelated")
	assert.Equal(t, "deployment/web | deployment/web | cluster", b.text("#measures tr:not([hidden]) td:first-child"))
	b.view("workload=statefulset/huge")
	assert.NotContains(t, b.text("#reasons"), "poddisruptionbudget")
	b.view("workload=statefulset/huge&t=0&decisions=all&measures=all")
	assert.Contains(t, b.text("#reasons"), "unrelated")
	assert.Len(t, b.texts("#measures tr:not([hidden]) td:first-child"), 4)

	b.view("workload=deployment/web&filter=KEYless")
	assert.Regexp(t, "^1 pod found in all workloads", b.text("#lives-hint"))
	b.press("#lives-scroll", "ArrowDown")
	assert.Equal(t, "pod/keyless-0", b.text("#picked-name"))
	assert.Equal(t, "statefulset/keyless", b.eval("document.getElementById('workload').value"))
}

func TestAPhoneShowsEveryWord(t *testing.T) {
	b := browse(t, troubled(t))
	b.resize(390, 800)
	b.view("workload=deployment/web&t=60")
	b.eval("document.querySelector('#reasons .present:last-of-type button').click()")
	assert.Empty(t, b.eval("[...document.querySelectorAll('html, .sideways, #reasons, #findings ul')].filter(e => e.scrollWidth > e.clientWidth).map(e => e.id || e.tagName)"))
	assert.Equal(t, `"hasty"`, b.eval("getComputedStyle(document.querySelector('#measures td:last-child'), '::before').content"))
	assert.Equal(t, "true", b.eval("document.querySelector('.chain small').clientWidth > 280"))
}

func TestTheAddressFollowsPlayAndZoom(t *testing.T) {
	b := browse(t, troubled(t))
	b.view("t=10")
	b.click("#play")
	b.eval("new Promise(done => setInterval(() => Number(new URLSearchParams(location.hash.slice(1)).get('t')) > 10 && done(), 20))")
	require.Equal(t, "Pause", b.text("#play"), "it has not reached the end")
	b.click("#play")
	assert.Equal(t, "true", b.eval("location.hash.endsWith('&t=' + view.t / 1000)"))

	b.view("t=60&from=55&to=65")
	b.click("#zoom-out")
	assert.Equal(t, "40000,80000", b.eval("[view.from, view.to]"))
	b.click("#zoom-out")
	assert.Equal(t, "0,120000,true", b.eval("[view.from, view.to, document.getElementById('zoom-out').disabled]"))
}

func TestATitleHasNoFolders(t *testing.T) {
	assert.Equal(t, "web.yaml my app deploy picture", picture.TitleOf(strings.Split("/home/me/web.yaml,../my app/,/srv/deploy/...,.", ",")))
}
