// Package shortcut names the caches and shortcuts of the simulation, none of which may change a history.
//
// To prove that, a test starts itself again with [Variable] set to the name of one. The
// variable is read once, at the start, so no cluster ever sees a shortcut come or go.
package shortcut

import "os"

// Variable is the environment variable that names a shortcut to switch off.
const Variable = "KUBETICK_SHORTCUT_OFF"

// A Shortcut is the name of one.
type Shortcut string

// The shortcuts.
const (
	SharedMemory   Shortcut = "shared-memory"   // Values with the same bytes are not compared, defaulted or validated.
	SparedSpecs    Shortcut = "spared-specs"    // A pod spec that an update or a patch leaves alone is not copied.
	PodMolds       Shortcut = "pod-molds"       // A template's pods are admitted once.
	SchedulerCache Shortcut = "scheduler-cache" // What the scheduler has worked out stays until it is out of date.
	LoopCaches     Shortcut = "loop-caches"     // Loops keep their victims in order, their revisions, and which loads of memory are safe.
)

// All lists the shortcuts.
func All() []Shortcut {
	return []Shortcut{SharedMemory, SparedSpecs, PodMolds, SchedulerCache, LoopCaches}
}

var off = Shortcut(os.Getenv(Variable))

// On reports whether a shortcut may be taken.
func (s Shortcut) On() bool { return off != s }
