// What is the least maxSurge that rolls twelve pods out within two minutes, with none missing?
//
// A pod takes 21 s to start and be ready, and the rollout goes in waves of maxSurge pods. Two minutes
// hold five waves, so a surge of 3 is the first to fit. This is max-surge.yaml in Go, where a loop
// makes the variants and the program reads the results.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"strconv"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
	"github.com/kubetick/kubetick/whatif"
)

//go:embed web.yaml
var manifest string

const web = "deployment/web"

func main() {
	scenario := whatif.Scenario{
		Nodes:    []kubetick.Nodes{{Count: 4, CPU: "4"}},
		Duration: 10 * time.Minute,
		Actions: []whatif.Step{
			whatif.At(0, whatif.ApplyYAML(manifest)),
			whatif.At(time.Minute, whatif.SetImage{Target: web, Images: map[string]string{"app": "web:v2"}}),
		},
		Expect: []whatif.Expectation{
			{Target: web, Measure: whatif.LowestAvailability, AtLeast: "100%"},
			{Target: web, Measure: whatif.RolloutTime, AtMost: "2m"},
		},
	}
	for surge := 1; surge <= 4; surge++ {
		strategy := whatif.SetStrategy{Target: web, MaxSurge: strconv.Itoa(surge), MaxUnavailable: "0"}
		scenario.Variants = append(scenario.Variants, whatif.Variant{
			Name:    fmt.Sprint("maxSurge ", surge),
			Actions: []whatif.Step{whatif.At(30*time.Second, strategy)},
		})
	}

	for _, outcome := range lesson.Must(scenario.Run(context.Background())).Outcomes {
		took, _ := outcome.Reading(web, whatif.RolloutTime)
		fmt.Printf("%s takes %s; good enough: %t\n", outcome.Variant, took, outcome.Passed())
	}
}
