package whatif_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/kubetick/kubetick/whatif"
)

func Example() {
	strategy := func(name, surge, unavailable string) whatif.Variant {
		set := whatif.SetStrategy{Target: "deployment/web", MaxSurge: surge, MaxUnavailable: unavailable}
		return whatif.Variant{Name: name, Actions: []whatif.Step{whatif.At(time.Minute, set)}}
	}
	scenario := whatif.Scenario{
		Duration: 5 * time.Minute,
		Actions: []whatif.Step{
			whatif.At(0, whatif.ApplyFiles("testdata/web.yaml")), // 10 replicas, each ready after 12 s.
			whatif.At(time.Minute, whatif.SetImage{Target: "deployment/web", Images: map[string]string{"app": "web:v2"}}),
		},
		Variants: []whatif.Variant{
			strategy("careful", "1", "0"),
			strategy("hasty", "0", "5"),
		},
		Expect: []whatif.Expectation{{Target: "deployment/web", Measure: whatif.LowestAvailability, AtLeast: "80%"}},
	}
	report, err := scenario.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range report.Outcomes {
		lowest, _ := o.Reading("deployment/web", whatif.LowestAvailability)
		took, _ := o.Reading("deployment/web", whatif.RolloutTime)
		fmt.Println(o.Variant, lowest, took, o.Passed())
	}
	// Output:
	// careful 100% 2m true
	// hasty 50% 24s false
}
