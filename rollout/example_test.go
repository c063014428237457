package rollout_test

import (
	"fmt"

	"github.com/kubetick/kubetick/rollout"
)

// Ten replicas roll with a surge of 3 and 2 unavailable. New pods become available whenever the rollout would wait.
func ExampleNext() {
	o := rollout.Observed{Replicas: 10, MaxSurge: 3, MaxUnavailable: 2, Sets: []rollout.Set{{Size: 10, Available: 10}, {}}, New: 1}
	for o.Sets[1].Available < o.Replicas {
		moves := rollout.Next(o)
		for _, move := range moves {
			set := &o.Sets[move.Set]
			set.Size, set.Available = move.To, min(set.Available, move.To)
		}
		if len(moves) == 0 {
			fmt.Printf("waits at %d/%d\n", o.Sets[0].Size, o.Sets[1].Size)
			o.Sets[1].Available = o.Sets[1].Size
		}
	}
	// Output:
	// waits at 8/5
	// waits at 3/10
}
