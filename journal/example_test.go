package journal_test

import (
	"fmt"
	"time"

	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

func Example() {
	asked := &journal.Reason{Name: "Scale", Message: "Scaled {name} to {0}"}
	made := &journal.Reason{Name: "Create", Message: "Created pod {name}", Why: "{0} of {1} existed"}

	var j journal.Journal
	set, pod := &store.Ref{ID: 1, Name: "web"}, &store.Ref{ID: 2, Name: "web-x7k2p"}
	j.Add(&journal.Record{Version: 1, Actor: "user", Object: set}, asked.Note(3), time.Time{})
	j.Add(&journal.Record{Version: 2, Actor: "loop", Object: pod, Cause: j.Latest(set.ID)}, made.Note(2, 3), time.Time{})

	for r := j.Latest(pod.ID); r != nil; r = r.Cause {
		fmt.Println(r.Actor+":", r)
	}
	// Output:
	// loop: Created pod web-x7k2p (2 of 3 existed)
	// user: Scaled web to 3
}
