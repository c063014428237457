package main

import (
	"io"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// budgets are the allocations of each small row when they were last set. A test allows a third more.
var budgets = map[string]float64{
	"New cluster, 3 nodes, 3 replicas available": 1207,
	"Rolling update of 10 replicas":              840,
	"Start 1,000 pods on 100 nodes":              21708,
	"Rolling update of 1,000 replicas":           33601,
	"Job of 1,000 completions, 50 at once":       30147,
	"Go API: New":                                584,
	"Clientset: New":                             1346,
	"client.Client: New":                         739,
	"Go API: Create":                             86,
	"Clientset: Create":                          399,
	"client.Client: Create":                      158,
	"Go API: Get":                                35,
	"Clientset: Get":                             248,
	"client.Client: Get":                         36,
	"Go API: Update":                             78,
	"Clientset: Update":                          477,
	"client.Client: Update":                      198,
	"Go API: Merge patch":                        362,
	"Clientset: Merge patch":                     560,
	"client.Client: Merge patch":                 339,
	"Clientset: Server-side apply":               11320,
	"client.Client: Server-side apply":           11256,
	"Go API: List 10 of 1,000 by label":          549,
	"Clientset: List 10 of 1,000 by label":       1916,
	"client.Client: List 10 of 1,000 by label":   554,
	"Go API: List 1,000":                         50030,
	"Clientset: List 1,000":                      169204,
	"client.Client: List 1,000":                  50036,
	"Informer fills with 10 pods":                2359,
	"Watch and drain 10 pods":                    548,
	"Table of 10 pods":                           277,
	"Why, of a Deployment among 10 pods":         96,
	"Fork of 10 pods":                            332,
	"Save of 10 pods":                            2098,
	"Load of 10 pods":                            3097,
	"Web page of a rollout among 10 pods":        887,
	"Manifest of one Deployment, applied":        1519,
	"Manifest of one Deployment, applied again":  3074,
}

// countsAreComparable is false where the race detector or other libraries allocate as they please.
func countsAreComparable() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && !slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) &&
		slices.ContainsFunc(build.Deps, func(m *debug.Module) bool { return m.Path == "k8s.io/api" && strings.HasPrefix(m.Version, "v0.34.") })
}

// Each job panics unless its work was done. Allocations are stable where times are not, so they are what is guarded.
func TestSmallRowsRunWithinTheirBudgets(t *testing.T) {
	ran := 0
	for _, section := range sections(nil, nil) {
		for _, row := range section.rows {
			if row.rounds != 0 {
				continue
			}
			ran++
			t.Run(row.name, func(t *testing.T) {
				var r round
				defer r.end()
				for _, p := range row.peers {
					p.job(&r)(0)
				}
				operation, i := row.ours(&r), 0
				// AllocsPerRun calls twice, and counts the second call.
				operations := []func(int){operation, operation}
				if row.once {
					operations[1] = row.ours(&r)
				}
				allocations := testing.AllocsPerRun(1, func() {
					operations[i](i)
					i++
				})
				t.Logf("%q: %.0f,", row.name, allocations)
				if !countsAreComparable() {
					t.Skip("it ran, but the budgets are for k8s.io v0.34 without the race detector")
				}
				assert.LessOrEqual(t, allocations, budgets[row.name]*4/3)
			})
		}
	}
	assert.Len(t, budgets, ran)
}

func TestLargeRowsRunAtASmallSize(t *testing.T) {
	for _, j := range []job{everyMinute(time.Hour), idleYear(small()), sweep(3)} {
		assert.NotPanics(t, func() { j(nil)(0) })
	}
}

func TestALineJudgesItsFigure(t *testing.T) {
	r := row{name: "Start", peers: []peer{{name: "floor"}, {name: "other"}}, kwok: 3 * time.Second,
		time: target{timesPeer: 1.5, words: "1.5 times the floor"}, memory: target{limit: 4 * mib}}
	assert.Equal(t, ""+
		"| Start | 2 ms | 12,345 | floor 1 ms (0.5); other 8 ms (4); kwok† 3 s (1,500) | 1.5 ms: 1.5 times the floor | 1.33 | **missed** |\n"+
		"| The same, live memory | 2 MiB |  | floor 1 MiB (0.5); other 2 MiB (1) | 4 MiB | 0.50 | met |\n",
		r.lines([]sample{{2e6, 12_345, 2 * mib}, {1e6, 0, mib}, {8e6, 0, 2 * mib}}))
}

func TestAPatternPicksRows(t *testing.T) {
	var out strings.Builder
	require.NoError(t, report(&out, selection{names: regexp.MustCompile("^Go API: Get"), rounds: 1}))
	assert.Regexp(t, `^### Client calls\n\n.*\n.*\n\| Go API: Get \|.*DeepCopy.*\n\n†`, out.String())
	assert.ErrorContains(t, report(io.Discard, selection{names: regexp.MustCompile("nothing")}), "no row")
}

func TestAClusterWithNodesIsLeftAlone(t *testing.T) {
	var r round
	defer r.end()
	_, err := connect(&r, served(&r, small().empty()))
	assert.ErrorContains(t, err, "may be in use")
}
