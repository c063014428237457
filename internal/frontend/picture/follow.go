package picture

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/table"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A follower turns a server's writes into a recording's changes.
type follower struct {
	*Recording
	server *api.Server
}

// tracked is a pod that exists.
type tracked struct {
	look
	lane       int
	controller store.ID
}

func (f follower) follow() {
	f.server.Trace(func(r *journal.Record) {
		if c := r.Object.Collection; c == api.Endpoints.Collection || c == api.EndpointSlices.Collection {
			return
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		f.flush()
		f.unwritten, f.unwrittenLane = r, f.laneOfRecord(r)
	})
	f.server.Observe(func(c *api.Change) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.take(c.Entry, !c.Deleted(), c.Cause)
		if c.Old != nil && c.Controller != c.OldController {
			for dependent := range f.server.Store().Dependents(c.ID) {
				f.refile(dependent, c.Cause)
			}
		}
	})
}

func (f follower) take(entry store.Entry, exists bool, cause *journal.Record) {
	switch obj := entry.Object.(type) {
	case *corev1.Pod:
		f.takePod(entry, obj, exists, cause)
	case *corev1.Node:
		f.takeNode(entry.Ref, obj, exists, cause)
	default:
		wanted, isWorkload := wantedBy(obj)
		if !isWorkload || ownedByWorkload(entry, metav1.GetControllerOfNoCopy(obj)) {
			return
		}
		if !exists {
			wanted = min(wanted, 0)
		}
		if lane := f.laneOf(entry); lane != overflowLane && f.lanes[lane].counts.now.wanted != wanted {
			f.countsNow(lane).now.wanted = wanted
		}
	}
}

func (f follower) countsNow(lane int) *series {
	counts := &f.lanes[lane].counts
	counts.moveTo(f.server.Now().UnixNano(), min(seriesLimit, sampleLimit/len(f.lanes)))
	return counts
}

func (f follower) takeNode(ref *store.Ref, node *corev1.Node, exists bool, cause *journal.Record) {
	was, _ := f.nodes.Get(ref.Name)
	next := change{at: f.server.Now().UnixNano(), cause: cause, of: ref, look: nodeLook(node)}
	if !exists {
		next.state = gone
	}
	if next.look == was.look {
		return
	}
	f.list(nodeLane, next)
	if f.nodes.Set(ref.Name, next); !exists {
		f.nodes.Delete(ref.Name)
	}
	if isDown(was.state) == isDown(next.state) {
		return
	}
	for _, id := range slices.Collect(f.onNode.Members(ref.Name)) {
		if entry, found := f.server.Store().Get(id); found {
			f.take(entry, true, cause)
		}
	}
}

func (f follower) takePod(entry store.Entry, pod *corev1.Pod, exists bool, cause *journal.Record) {
	was, known := f.pods.Get(entry.ID)
	next := was
	if !known || was.controller != entry.Controller {
		next.controller, next.lane = entry.Controller, f.laneOf(entry)
		next.revision = f.revisionOf(entry, next.lane)
	}
	node, _ := f.nodes.Get(pod.Spec.NodeName)
	next.place, next.status, next.restarts = pod.Spec.NodeName, table.PodStatus(pod), restartsOf(pod)
	if next.state = podState(pod, next.status, next.place != "" && isDown(node.state)); !exists {
		next.state = gone
	}
	if held := heldBy(pod); held != "" {
		next.status += ", held by " + held
	}
	f.movePod(entry.Ref, was, next, cause)
}

// refile moves a pod whose ReplicaSet or Job has been adopted or orphaned.
func (f follower) refile(entry store.Entry, cause *journal.Record) {
	if was, known := f.pods.Get(entry.ID); known {
		next := was
		next.lane = f.laneOf(entry)
		f.movePod(entry.Ref, was, next, cause)
	}
}

func (f follower) movePod(ref *store.Ref, was, next tracked, cause *journal.Record) {
	if was == next {
		return
	}
	at := f.server.Now().UnixNano()
	if was.state != gone && was.lane != next.lane {
		left := was.look
		left.state, left.status = gone, "Moved to "+f.lanes[next.lane].name
		f.list(was.lane, change{at: at, cause: cause, of: ref, look: left})
	}
	f.list(next.lane, change{at: at, cause: cause, of: ref, look: next.look})
	if unfinished(was.state) {
		f.countsNow(was.lane).count(was.look, -1)
	}
	if unfinished(next.state) {
		f.countsNow(next.lane).count(next.look, 1)
	}
	if next.state == gone {
		f.pods.Delete(ref.ID)
		f.onNode.Delete(was.place, ref.ID)
		return
	}
	if f.pods.Set(ref.ID, next); next.place != was.place {
		f.onNode.Add(next.place, ref.ID)
	}
}
