package saved

import (
	"time"

	"github.com/kubetick/kubetick/store"
)

// Attachments says where the volumes are that can be on only one node.
type Attachments struct {
	Pods     []PodVolumes
	Stranded []StrandedVolume
}

// PodVolumes are those that are attached for a pod whose claims are ready.
type PodVolumes struct {
	ID      store.ID
	Volumes []string
}

// A StrandedVolume is on a node that has no pod for it, and no kubelet to unmount it.
type StrandedVolume struct {
	Volume, Node string
	Since        time.Time
}
