package handle

import "time"

// A VolumeWait is why a pod that has a node cannot use a claim yet.
type VolumeWait struct {
	Claim string
	// Problem says what is wrong with the claim itself. If nothing is, its Volume is attached to another Node.
	Problem      string
	Volume, Node string
	// Pods use it there. If none does, that node has failed to let go of it, and it is Forced to at this time.
	Pods   []string
	Forced time.Time
}
