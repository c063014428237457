package kubelet

import (
	"cmp"
	"iter"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// An attachment ties a volume to a node, on behalf of a pod. One with no pod is stranded:
// its last pod has gone, and no kubelet was there to unmount it.
type attachment struct {
	volume, node string
	pod          store.ID
	stranded     time.Time
}

func (a attachment) Less(other attachment) bool {
	return cmp.Or(cmp.Compare(a.volume, other.volume), cmp.Compare(a.node, other.node), cmp.Compare(a.pod, other.pod)) < 0
}

// attachments holds where the volumes are that can be on only one node.
type attachments struct {
	all cow.Set[attachment]
	// ofPod has each pod whose claims are ready, with those of its volumes that are attached.
	ofPod cow.Table[store.ID, []string]
	// strandedOn lists volumes by node. A list never changes.
	strandedOn cow.Map[string, []string]
}

func (a *attachments) clone() attachments {
	return attachments{a.all.Clone(), a.ofPod.Clone(), a.strandedOn.Clone()}
}

func (a *attachments) of(volume string) iter.Seq[attachment] {
	return func(yield func(attachment) bool) {
		for found := range a.all.From(attachment{volume: volume}) {
			if found.volume != volume || !yield(found) {
				return
			}
		}
	}
}

func (a *attachments) has(volume, node string) bool {
	for found := range a.all.From(attachment{volume: volume, node: node}) {
		return found.volume == volume && found.node == node
	}
	return false
}

func (a *attachments) add(pod store.ID, node string, volumes []string) {
	a.ofPod.Set(pod, volumes)
	for _, volume := range volumes {
		a.all.Add(attachment{volume: volume, node: node, pod: pod})
	}
}

// drop forgets a pod, and returns the volumes that its node no longer needs.
func (a *attachments) drop(pod store.ID, node string) (unneeded []string) {
	volumes, _ := a.ofPod.Delete(pod)
	for _, volume := range volumes {
		if a.all.Delete(attachment{volume: volume, node: node, pod: pod}); !a.has(volume, node) {
			unneeded = append(unneeded, volume)
		}
	}
	return unneeded
}

func (a *attachments) strandedAt(node string) []string {
	volumes, _ := a.strandedOn.Get(node)
	return volumes
}

func (a *attachments) strand(volume, node string, since time.Time) {
	a.all.Add(attachment{volume: volume, node: node, stranded: since})
	a.strandedOn.Set(node, append(slices.Clip(a.strandedAt(node)), volume))
}

// force detaches a volume from wherever it is stranded.
func (a *attachments) force(volume string) {
	for _, found := range slices.Collect(a.of(volume)) {
		if found.pod != 0 {
			continue
		}
		a.all.Delete(found)
		if rest := slices.DeleteFunc(slices.Clone(a.strandedAt(found.node)), func(v string) bool { return v == volume }); len(rest) > 0 {
			a.strandedOn.Set(found.node, rest)
		} else {
			a.strandedOn.Delete(found.node)
		}
	}
}

func (a *attachments) save() (to saved.Attachments) {
	for pod, volumes := range a.ofPod.All() {
		to.Pods = append(to.Pods, saved.PodVolumes{ID: pod, Volumes: volumes})
	}
	for node, volumes := range a.strandedOn.All() {
		for _, volume := range volumes {
			found, _ := a.all.Get(attachment{volume: volume, node: node})
			to.Stranded = append(to.Stranded, saved.StrandedVolume{Volume: volume, Node: node, Since: found.stranded})
		}
	}
	return to
}

func (a *attachments) restore(from saved.Attachments, objects *store.Store) error {
	if len(from.Pods)+len(from.Stranded) == 0 {
		return nil // An older file has none, and its running pods have brought theirs.
	}
	*a = attachments{}
	for _, held := range from.Pods {
		entry, _ := objects.Get(held.ID)
		pod, exists := entry.Object.(*corev1.Pod)
		if !exists {
			return saved.Invalid("volumes are attached for object %d, which is not a pod", held.ID)
		}
		a.add(held.ID, pod.Spec.NodeName, held.Volumes)
	}
	for _, s := range from.Stranded {
		a.strand(s.Volume, s.Node, s.Since)
	}
	return nil
}
