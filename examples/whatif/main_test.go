package main

import (
	"context"
	"os"

	"github.com/kubetick/kubetick/examples/internal/lesson"
	"github.com/kubetick/kubetick/whatif"
)

func run(path string) {
	scenario := lesson.Must(lesson.Must(whatif.ReadFile(path)).Scenario(nil))
	lesson.Check(lesson.Must(scenario.Run(context.Background())).WriteText(os.Stdout))
}

func Example() {
	main()
	// Output:
	// maxSurge 1 takes 4m12s; good enough: false
	// maxSurge 2 takes 2m6s; good enough: false
	// maxSurge 3 takes 1m34s; good enough: true
	// maxSurge 4 takes 1m13s; good enough: true
}

func Example_maxSurge() {
	run("max-surge.yaml")
	// Output:
	// Choosing maxSurge: after 10m
	//
	// WORKLOAD         MEASURE              surge-1   surge-2   surge-4   surge-12
	// deployment/web   lowestAvailability   100%      100%      100%      100%
	//                  finalAvailability    100%      100%      100%      100%
	//                  timeBelowThreshold   0s        0s        0s        0s
	//                  recoveryTime         0s        0s        0s        0s
	//                  rolloutTime          4m12s     2m6s      1m13s     1m13s
	//                  peakPods             14        16        20        24
	//                  timePending          0s        0s        40s       5m12s
	//                  restarts             0         0         0         0
	//                  cpuHours             2.087     2.087     2.087     2.087
	//
	// ok    deployment/web lowestAvailability at least 100% in surge-1: got 100%
	// ok    deployment/web lowestAvailability at least 100% in surge-2: got 100%
	// ok    deployment/web lowestAvailability at least 100% in surge-4: got 100%
	// ok    deployment/web lowestAvailability at least 100% in surge-12: got 100%
	//
	// Guesses:
	//   deployment/web: ready-after stands in for a probe that it lacks (add a readiness probe, or use kubetick.io/answer-after)
}

func Example_zoneFailure() {
	run("zone-failure.yaml")
	// Output:
	// Losing a zone in the middle of a rollout: after 12m
	//
	// WORKLOAD         MEASURE              default   one-by-one   in-halves
	// deployment/web   lowestAvailability   50%       66.66%       33.33%
	//                  finalAvailability    100%      100%         100%
	//                  timeBelowThreshold   12s       0s           42s
	//                  recoveryTime         6m56s     6m26s        6m56s
	//                  rolloutTime          6m56s     10m16s       6m56s
	//                  peakPods             21        19           18
	//                  timePending          0s        0s           0s
	//                  restarts             0         0            0
	//                  cpuHours             2.922     2.964        2.717
	//
	// ok    deployment/web lowestAvailability at least 60% in one-by-one: got 66.66% at 1m30s
	//
	// Guesses:
	//   deployment/web: ready-after stands in for a probe that it lacks (add a readiness probe, or use kubetick.io/answer-after)
}

func Example_blockedDrain() {
	run("blocked-drain.yaml")
	// Output:
	// A drain that a budget blocks: after 10m
	//
	// WORKLOAD         MEASURE              wait   relax-budget   add-replica   delete-budget
	// cluster          drainTime            >9m    1m55s          2m20s         1m5s
	// deployment/web   lowestAvailability   100%   91.66%         92.3%         75%
	//                  finalAvailability    100%   100%           100%          100%
	//                  timeBelowThreshold   0s     1m3s           1m3s          21s
	//                  recoveryTime         0s     21s            21s           21s
	//                  peakPods             12     13             14            15
	//                  timePending          0s     0s             0s            0s
	//                  restarts             0      0              0             0
	//                  cpuHours             2      2.004          2.138         2.004
	//
	// Unfinished in wait:
	//   node/node-1: being drained, with 3 pods to go
	//     3 pods (web-6b9c89785b-4qr88, web-6b9c89785b-28x9f, web-6b9c89785b-sxj2z): not evicted
	//       poddisruptionbudget/web: allows no disruption: 12 of 12 pods are healthy, and it needs 12 [Budget]
	//
	// ok    cluster drainTime at most 3m in add-replica: got 2m20s
	//
	// Guesses:
	//   deployment/web: ready-after stands in for a probe that it lacks (add a readiness probe, or use kubetick.io/answer-after)
}

func Example_missingProbe() {
	run("missing-probe.yaml")
	// Output:
	// A rollout with no readiness probe: after 5m
	//
	// WORKLOAD          MEASURE              with    without
	// deployment/shop   lowestAvailability   100%    0%
	//                   finalAvailability    100%    100%
	//                   timeBelowThreshold   0s      23s
	//                   recoveryTime         0s      23s
	//                   rolloutTime          1m28s   4s
	//                   peakPods             6       8
	//                   timePending          0s      0s
	//                   restarts             0       0
	//                   cpuHours             0       0
	// service/shop      lowestAvailability   100%    0%
	//                   finalAvailability    100%    100%
	//                   failedRequests       0%      6.811%
	//                   timeBelowThreshold   0s      22s
	//                   recoveryTime         0s      22s
	//
	// ok    service/shop failedRequests at most 0% in with: got 0%
	//
	// Guesses:
	//   service/shop: endpoints reach the proxies after 1 s (set a scenario's endpointDelay)
}

func Example_missingPreStop() {
	run("missing-prestop.yaml")
	// Output:
	// A rollout with no preStop sleep: after 5m
	//
	// WORKLOAD          MEASURE              with    without
	// deployment/shop   lowestAvailability   100%    100%
	//                   finalAvailability    100%    100%
	//                   timeBelowThreshold   0s      0s
	//                   recoveryTime         0s      0s
	//                   rolloutTime          1m28s   1m28s
	//                   peakPods             6       5
	//                   timePending          0s      0s
	//                   restarts             0       0
	//                   cpuHours             0       0
	// service/shop      lowestAvailability   100%    75%
	//                   finalAvailability    100%    100%
	//                   failedRequests       0%      0.725%
	//                   timeBelowThreshold   0s      8s
	//                   recoveryTime         0s      2s
	//
	// ok    service/shop failedRequests at most 0% in with: got 0%
}
