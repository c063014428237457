package kubelet

import (
	_ "crypto/sha256" // Package reference knows the digests whose hashes are linked in.
	_ "crypto/sha512"
	"fmt"
	"slices"
	"time"

	"github.com/distribution/reference"
	corev1 "k8s.io/api/core/v1"
)

const (
	invalidImageName  = "InvalidImageName"
	errImageNeverPull = "ErrImageNeverPull"
	errImagePull      = "ErrImagePull"
	imagePullBackOff  = "ImagePullBackOff"

	// pullErrorShown is how long a status says ErrImagePull before it says ImagePullBackOff.
	pullErrorShown = time.Second
	// imagesPerNode stands for the room on a node's disk. The oldest image goes first.
	imagesPerNode = 250
	// namesKept bounds the cache of parsed names.
	namesKept = 1000
)

// An image is what comes of asking for a container's image on its node.
type image struct {
	name             string // With its tag, in the shortest form.
	problem, message string // The reason why a container would wait.
	pulls, onNode    bool
}

func (k *Kubelet) parseImage(text string) image {
	parsed, known := k.imageNames[text]
	if known {
		return parsed
	}
	if named, err := reference.ParseNormalizedNamed(text); err != nil {
		parsed.problem, parsed.message = invalidImageName, fmt.Sprintf("Failed to apply default image tag %q: couldn't parse image name %[1]q: %v", text, err)
	} else {
		parsed.name = reference.FamiliarString(reference.TagNameOnly(named))
	}
	if k.imageNames == nil || len(k.imageNames) >= namesKept {
		k.imageNames = map[string]image{}
	}
	k.imageNames[text] = parsed
	return parsed
}

func (p *pass) imageOf(c *container) image {
	im := p.k.parseImage(c.spec.Image)
	if im.problem != "" {
		return im
	}
	restarts := c.status.RestartCount
	if c.hasRun() {
		restarts++
	}
	how := p.behaviorOf(c, restarts)
	// A pod that is made to fail its pull means an image that no node has, unless it has run that itself.
	had := c.hasRun() && c.status.Image == c.spec.Image && c.PullFailed.IsZero()
	im.onNode = p.nodeHas(im.name)
	onNode := im.onNode && (had || how.pull != pullAbsent)
	switch policy := c.spec.ImagePullPolicy; {
	case policy == corev1.PullNever && !onNode && how.pull != pullWorks:
		im.problem, im.message = errImageNeverPull, fmt.Sprintf("Container image %q is not present with pull policy of Never", c.spec.Image)
	case policy == corev1.PullNever, policy == corev1.PullIfNotPresent && onNode:
	case how.pull == pullFails || how.pull == pullAbsent:
		im.problem, im.message = errImagePull, fmt.Sprintf("failed to pull image %q: not found", c.spec.Image)
	default:
		im.pulls = true
	}
	return im
}

func (p *pass) nodeHas(name string) bool {
	names, _ := p.k.images.Get(p.pod.Spec.NodeName)
	return slices.Contains(names, name)
}

// keepImage puts an image on a node. Nodes that have pulled the same images share one list.
func (k *Kubelet) keepImage(node string, im image) {
	if im.onNode {
		return
	}
	names, _ := k.images.Get(node)
	if im.problem != "" || slices.Contains(names, im.name) {
		return
	}
	names = names[max(0, len(names)-imagesPerNode+1):]
	if last := k.lastImages; len(last) != len(names)+1 || last[len(names)] != im.name || !slices.Equal(last[:len(names)], names) {
		k.lastImages = slices.Concat(names, []string{im.name})
	}
	k.images.Set(node, k.lastImages)
}

// keepImagesOf puts on its node the images of a pod that has come from a dump or a file.
func (k *Kubelet) keepImagesOf(pod *corev1.Pod) {
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if waiting := status.State.Waiting; waiting == nil || waiting.Reason == crashLoop {
			k.keepImage(pod.Spec.NodeName, k.parseImage(status.Image))
		}
	}
}

// shows reports whether a container's status already says what holds it back.
func (p *pass) shows(c *container, im image, config string) bool {
	switch waiting := c.status.State.Waiting; {
	case waiting == nil || c.status.Image != c.spec.Image:
		return false
	case im.problem != "":
		return waiting.Reason == im.problem || waiting.Reason == imagePullBackOff && im.problem == errImagePull
	default:
		return config != "" && waiting.Message == config
	}
}

func (p *pass) failImage(c *container, im image) {
	switch p.wait(c, im.problem, im.message); im.problem {
	case invalidImageName:
		p.tell(c, badName, im.message)
	case errImageNeverPull:
		p.tell(c, neverPulled, im.message)
	default:
		c.PullFailed = p.now
		p.tell(c, pullFailed, c.spec.Image)
		p.showPullBackOff(c)
	}
}

func (p *pass) showPullBackOff(c *container) {
	if waiting := c.status.State.Waiting; waiting != nil && waiting.Reason == errImagePull && c.status.Image == c.spec.Image && p.reached(c.PullFailed, pullErrorShown) {
		p.wait(c, imagePullBackOff, fmt.Sprintf("Back-off pulling image %q", c.spec.Image))
		p.tell(c, pullBackOff, c.spec.Image)
	}
}

// pullDue returns the end of the back-off of an image that can now be pulled. Failed pulls are
// not played out, since only the last matters: they come 0, 13, 39, 86, 173 and 340 s after the first, and then every 307 s.
func (p *pass) pullDue(c *container, im image) time.Time {
	if !im.pulls || c.PullFailed.IsZero() {
		c.PullDue = time.Time{}
	} else if c.PullDue.IsZero() {
		failed, delay := c.PullFailed, firstBackOff
		for next := retryAfter(failed, failed.Add(delay)); next.Before(p.now); next = retryAfter(failed, failed.Add(delay)) {
			if apart := next.Sub(failed); delay == lastBackOff {
				next = next.Add((p.now.Sub(next) - 1) / apart * apart)
			}
			failed, delay = next, min(2*delay, lastBackOff)
		}
		c.PullDue, p.state.Synced = failed.Add(delay), later(p.state.Synced, failed)
	}
	return c.PullDue
}
