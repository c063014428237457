// Package meaning lists what a decision can amount to.
package meaning

import "github.com/kubetick/kubetick/journal"

// The meanings that explanations, measures and reports act on.
const (
	Creates journal.Meaning = "Creates" // A client made the object, or a workload made a pod, a Job or a claim.
	Deletes journal.Meaning = "Deletes" // It decides that the object is to go.

	CannotCreate    journal.Meaning = "CannotCreate"    // The subject was refused an object that it needs.
	CannotMount     journal.Meaning = "CannotMount"     // A pod lacks the source of a volume.
	CannotBind      journal.Meaning = "CannotBind"      // A claim gets no volume, or has lost its own.
	CannotReconcile journal.Meaning = "CannotReconcile" // A user's loop returned an error.
	FailsProbe      journal.Meaning = "FailsProbe"      // A container is killed for its liveness or startup probe.
	FailsHook       journal.Meaning = "FailsHook"       // A container is killed for its postStart hook.

	BacksOff       journal.Meaning = "BacksOff"       // The next try is put off after a failure.
	AwaitsConsumer journal.Meaning = "AwaitsConsumer" // A claim is not bound until a pod uses it.
	AwaitsJob      journal.Meaning = "AwaitsJob"      // A CronJob starts no run while its Job is active.
	SkipsRun       journal.Meaning = "SkipsRun"       // A CronJob starts no run, on any other grounds.

	BeginsDrain journal.Meaning = "BeginsDrain" // A node's pods start to be evicted.
	EndsDrain   journal.Meaning = "EndsDrain"   // The last of them has gone.
)
