package kubelet

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// The work of Kubernetes' attach/detach controller is done here, since only a pod's start can tell of it.
const (
	attacher = "attachdetach-controller"
	// forceAfter is how long it waits for a node that is not ready to unmount a volume. The time counts from
	// when no pod there needs the volume, so it does not begin while one is stuck in Terminating.
	forceAfter = 6 * time.Minute
)

var (
	multiAttach = &journal.Reason{Name: "FailedAttachVolume", Event: warning, PlainText: true, Message: "Multi-Attach error for volume {text}"}
	attached    = &journal.Reason{
		Name: "SuccessfulAttachVolume", Event: normal, PlainText: true,
		Message: `AttachVolume.Attach succeeded for volume "{text}" `, Why: "no other node has it any longer",
	}
)

func volumeKey(name string) string { return configKey(api.PersistentVolumes, "", name) }

// attach reports whether the pod's claims are bound and their volumes attached, and otherwise makes it wait.
func (p *pass) attach() bool {
	k := p.k
	if _, done := k.attachments.ofPod.Get(p.id); done || !hasClaims(p.pod) {
		return true
	}
	free, wait := k.disksOf(p.pod)
	if wait != nil {
		p.awaitVolume(wait)
		return false
	}
	for _, volume := range free {
		if k.attachments.force(volume); p.waitedFor(volume) {
			p.tellAsAttacher(attached.Text(volume))
		}
	}
	k.attachments.add(p.id, p.pod.Spec.NodeName, free)
	// A kubelet sees an attachment at once, with none of the back-off of a mount.
	if p.state.Unmounted && p.now.After(p.startTime) {
		p.state.Mounted = p.now
	}
	p.state.Unmounted = false
	return true
}

func (p *pass) awaitVolume(wait *handle.VolumeWait) {
	p.state.Unmounted = true
	if wait.Problem != "" {
		p.state.waitsFor = append(p.state.waitsFor, configKey(api.PersistentVolumeClaims, p.pod.Namespace, wait.Claim))
		// Most claims are bound in the instant in which their pod gets a node.
		if last := p.k.env.Server.Journal().Latest(p.id); p.reached(p.startTime, lag) && (last == nil || last.Reason() != *failedMount) {
			p.note(failedMount.Text(fmt.Sprintf("Unable to attach or mount volumes: error processing PVC %s/%s: %s", p.pod.Namespace, wait.Claim, wait.Problem)))
		}
		return
	}
	if p.state.waitsFor = append(p.state.waitsFor, volumeKey(wait.Volume)); !wait.Forced.IsZero() {
		p.reached(wait.Forced, 0)
	}
	switch {
	case p.waitedFor(wait.Volume):
	case len(wait.Pods) > 0:
		p.tellAsAttacher(multiAttach.Text(fmt.Sprintf("%q Volume is already used by pod(s) %s", wait.Volume, strings.Join(wait.Pods, ", "))))
	default:
		p.tellAsAttacher(multiAttach.Text(fmt.Sprintf("%q Volume is already exclusively attached to one node and can't be attached to another", wait.Volume)))
	}
}

func (p *pass) waitedFor(volume string) bool {
	return slices.Contains(p.k.stateOf(p.id).waitsFor, volumeKey(volume))
}

func (p *pass) tellAsAttacher(note journal.Note) {
	o := p.k.env.Options(note)
	o.Manager = attacher
	p.k.env.Server.Record(o.Subject, o)
}

// AwaitedVolume implements [handle.Kubelet].
func (k *Kubelet) AwaitedVolume(pod store.Entry) *handle.VolumeWait {
	if _, done := k.attachments.ofPod.Get(pod.ID); done || !k.stateOf(pod.ID).Unmounted {
		return nil
	}
	_, wait := k.disksOf(pod.Object.(*corev1.Pod))
	return wait
}

func hasClaims(pod *corev1.Pod) bool {
	for i := range pod.Spec.Volumes {
		if v := &pod.Spec.Volumes[i]; v.PersistentVolumeClaim != nil || v.Ephemeral != nil {
			return true
		}
	}
	return false
}

// disksOf returns the volumes that can be attached for a pod, or else the first that it has to wait for.
func (k *Kubelet) disksOf(pod *corev1.Pod) (free []string, wait *handle.VolumeWait) {
	for i := range pod.Spec.Volumes {
		v := &pod.Spec.Volumes[i]
		claim := volumes.ClaimName(pod, v)
		if claim == "" {
			continue
		}
		disk, problem := k.diskOf(pod, v)
		w := handle.VolumeWait{Claim: claim, Problem: problem, Volume: disk}
		if disk != "" {
			k.findElsewhere(&w, pod.Spec.NodeName)
		}
		if blocked := w.Problem != "" || w.Node != ""; blocked && needs(pod, v.Name) {
			return nil, &w
		} else if !blocked && disk != "" && !slices.Contains(free, disk) {
			free = append(free, disk)
		}
	}
	return free, nil
}

// needs reports whether a container mounts a volume or has it as a device. The kubelet waits for no other.
func needs(pod *corev1.Pod, volume string) bool {
	uses := func(c corev1.Container) bool {
		return slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return m.Name == volume }) ||
			slices.ContainsFunc(c.VolumeDevices, func(d corev1.VolumeDevice) bool { return d.Name == volume })
	}
	return slices.ContainsFunc(pod.Spec.Containers, uses) || slices.ContainsFunc(pod.Spec.InitContainers, uses)
}

// diskOf returns the name of a claim's volume if only one node can have it, or says why the claim cannot be used.
func (k *Kubelet) diskOf(pod *corev1.Pod, v *corev1.Volume) (disk, problem string) {
	name, objects := volumes.ClaimName(pod, v), k.env.Store()
	entry, _ := objects.Find(api.PersistentVolumeClaims.Collection, pod.Namespace, name)
	claim, exists := entry.Object.(*corev1.PersistentVolumeClaim)
	switch {
	case !exists:
		return "", fmt.Sprintf("failed to fetch PVC from API server: persistentvolumeclaims %q not found", name)
	case v.Ephemeral != nil && !metav1.IsControlledBy(claim, pod):
		return "", volumes.NotOwned(pod, name)
	case claim.Status.Phase != corev1.ClaimBound:
		return "", "PVC is not bound"
	}
	entry, _ = objects.Find(api.PersistentVolumes.Collection, "", claim.Spec.VolumeName)
	volume, exists := entry.Object.(*corev1.PersistentVolume)
	if !exists || !volumes.OnOneNode(volume) {
		return "", ""
	}
	entry, _ = objects.Find(api.CSIDrivers.Collection, "", volumes.Driver(volume))
	if driver, known := entry.Object.(*storagev1.CSIDriver); known && !ptr.Deref(driver.Spec.AttachRequired, true) {
		return "", ""
	}
	return volume.Name, ""
}

// findElsewhere says in a wait which other node has its volume, if one does.
func (k *Kubelet) findElsewhere(w *handle.VolumeWait, here string) {
	if k.attachments.has(w.Volume, here) {
		return
	}
	for a := range k.attachments.of(w.Volume) {
		if holder, exists := k.env.Store().Get(a.pod); exists {
			w.Node, w.Pods = a.node, append(w.Pods, holder.Name)
		} else if due := a.stranded.Add(forceAfter); w.Node == "" && (due.After(k.env.Now()) || seemsReady(k.node(a.node))) {
			w.Node, w.Forced = a.node, due
		}
	}
}

func (k *Kubelet) node(name string) *corev1.Node {
	entry, _ := k.env.Store().Find(api.Nodes.Collection, "", name)
	node, _ := entry.Object.(*corev1.Node)
	return node
}

func seemsReady(node *corev1.Node) bool {
	return node != nil && slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
}

// letsGo reports whether a node gives up a volume at once: its kubelet unmounts it, or somebody vouches that it is off.
func (k *Kubelet) letsGo(name string) bool {
	if _, up := k.hosts.Get(name); up {
		return true
	}
	node := k.node(name)
	return node != nil && slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeOutOfService })
}

// ended reports whether the API shows that a pod has done with its volumes.
func ended(pod *corev1.Pod) bool {
	runs := func(c corev1.ContainerStatus) bool { return c.State.Running != nil }
	s := &pod.Status
	return pods.Finished(pod) || pod.DeletionTimestamp != nil && !slices.ContainsFunc(s.ContainerStatuses, runs) &&
		!slices.ContainsFunc(s.InitContainerStatuses, runs) && !slices.ContainsFunc(s.EphemeralContainerStatuses, runs)
}

// observeHolder detaches the volumes of a pod that ends, and takes in those of one that runs in a dump or a file.
func (k *Kubelet) observeHolder(change *api.Change, pod *corev1.Pod) {
	node := pod.Spec.NodeName
	if _, holds := k.attachments.ofPod.Get(change.ID); holds && (change.Deleted() || ended(pod)) {
		for _, volume := range k.attachments.drop(change.ID, node) {
			if k.release(volumeKey(volume)); !k.letsGo(node) {
				k.attachments.strand(volume, node, k.env.Now())
			}
		}
	} else if change.Old == nil && !change.Deleted() && node != "" && hasClaims(pod) && !ended(pod) &&
		(pod.Status.Phase == corev1.PodRunning || isTrue(pod, corev1.PodReadyToStartContainers)) {
		var disks []string
		for i := range pod.Spec.Volumes {
			if disk, _ := k.diskOf(pod, &pod.Spec.Volumes[i]); disk != "" && !slices.Contains(disks, disk) {
				disks = append(disks, disk)
			}
		}
		k.attachments.add(change.ID, node, disks)
	}
}

// reviewStranded wakes the pods that wait for what is stranded on a node that has changed.
func (k *Kubelet) reviewStranded(node string) {
	for _, volume := range k.attachments.strandedAt(node) {
		if k.release(volumeKey(volume)); k.letsGo(node) {
			k.attachments.force(volume)
		}
	}
}
