package faults

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
)

func (in *Injector) chooseTurn(loops []string) int {
	f, luck := in.roll("turn of "+loops[0], Reorder)
	if f == nil {
		return 0
	}
	next := 1 + luck.IntN(len(loops)-1)
	f.What = fmt.Sprintf("%s goes before %s", loops[next], loops[0])
	in.note(f)
	return next
}

// afterStep breaks pods and nodes soon after something has changed, which is when it matters.
// The verbs' errors are dropped: they only say that the victim or the cluster has gone.
func (in *Injector) afterStep(step *kubetick.Step) error {
	if step.Writes == 0 {
		return nil
	}
	if f, luck := in.roll("step of "+step.Loop, PodFailure, NodeFailure); f != nil {
		fail := in.failPod
		if f.Type == NodeFailure {
			fail = in.failNode
		}
		in.cluster.Clock().AfterFunc(oneOf(luck, time.Millisecond, time.Second, 5*time.Second, 30*time.Second), func() { fail(f, luck) })
	}
	return nil
}

func (in *Injector) failPod(f *Fault, luck *rand.Rand) {
	running, _ := kubetick.List[corev1.Pod](in.cluster, kubetick.AllNamespaces(), kubetick.Fields("status.phase=Running"))
	if running = slices.DeleteFunc(running, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil }); len(running) == 0 {
		return
	}
	pod := oneOf(luck, running...)
	c, target := in.cluster.In(pod.Namespace), "pod/"+pod.Name
	var age time.Duration // Less than the true age, since a status drops the fraction of a second.
	if state := pod.Status.ContainerStatuses; len(state) > 0 && state[0].State.Running != nil {
		age = c.Now().Sub(state[0].State.Running.StartedAt.Time) - time.Second
	}
	scripted := pod.Annotations[behavior.RunFor]+pod.Annotations[behavior.ExitCode] != ""
	if luck.IntN(2) == 0 || scripted || age <= 0 {
		f.What = "pod " + pod.Name + " is deleted"
		in.record(f, api.Pods, pod.Namespace, pod.Name)
		_ = c.Delete(target)
		return
	}
	f.What = "pod " + pod.Name + " is killed"
	in.record(f, api.Pods, pod.Namespace, pod.Name)
	_ = c.Annotate(target, behavior.RunFor+"="+age.String(), behavior.ExitCode+"=137")
	c.Clock().AfterFunc(0, func() { _ = c.Annotate(target, behavior.RunFor+"-", behavior.ExitCode+"-") })
}

func (in *Injector) failNode(f *Fault, luck *rand.Rand) {
	nodes, _ := kubetick.List[corev1.Node](in.cluster)
	if nodes = slices.DeleteFunc(nodes, func(n *corev1.Node) bool { return n.Annotations[behavior.Down] != "" }); len(nodes) == 0 {
		return
	}
	name := oneOf(luck, nodes...).Name
	// Too short to be noticed, long enough to be unready, and long enough for evictions.
	f.What, f.For = name+" falls silent", oneOf(luck, 20*time.Second, 2*time.Minute, 8*time.Minute)
	in.record(f, api.Nodes, "", name)
	_ = in.cluster.FailNodes(name)
	in.cluster.Clock().AfterFunc(f.For, func() { _ = in.cluster.RecoverNodes(name) })
}
