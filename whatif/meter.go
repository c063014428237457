package whatif

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// A Meter measures the workloads of a cluster from each write as it is made. Its
// memory grows with the live objects and the names of workloads and images, and not with time.
type Meter struct {
	cluster   *kubetick.Cluster
	server    *api.Server
	threshold float64
	started   time.Time

	tallies cow.Table[tallyID, tally]
	byName  cow.Map[string, tallyID]
	owners  cow.Table[store.ID, tallyID] // Workloads, and the ReplicaSets and Jobs that count as theirs.
	jobs    cow.Table[store.ID, time.Time]
	pods    cow.Table[store.ID, podShare]
	onNode  cow.Groups[string, store.ID]
	upNodes cow.Map[string, struct{}]
	images  cow.Map[string, struct{}] // Of all pods so far.
	drains  drains
}

// A tallyID counts from 1.
type tallyID uint64

// A podShare is what one pod adds to its workload's tally.
type podShare struct {
	tally        tallyID
	node         string
	live, ready  bool
	serving      bool
	milliCPU     int64
	restartCount int
}

// NewMeter starts to measure a cluster. A workload that serves already owes all its replicas.
// The threshold is the percentage for [TimeBelowThreshold]; 0 stands for 100.
func NewMeter(c *kubetick.Cluster, threshold float64) (*Meter, error) {
	if !(threshold >= 0 && threshold <= 100) {
		return nil, fmt.Errorf("the threshold is %v, and must be a percentage from 0 to 100", threshold)
	}
	m := &Meter{cluster: c, threshold: cmp.Or(threshold, 100), started: c.Now()}
	var cordoned []string
	err := access.Write(c, func(server *api.Server) error {
		m.server = server
		ownersFirst := []*api.Kind{api.Nodes, api.Deployments, api.StatefulSets, api.DaemonSets, api.ReplicationControllers, api.CronJobs, api.ReplicaSets, api.Jobs, api.Pods}
		for _, kind := range ownersFirst {
			for entry := range server.Store().Select(store.Query{Collection: kind.Collection}) {
				// As an update that changes nothing, so that what happened before does not count.
				m.observe(&api.Change{Kind: kind, Change: store.Change{Entry: entry, Type: watch.Modified, Old: entry.Object, OldController: entry.Controller}})
				if node, ok := entry.Object.(*corev1.Node); ok && node.Spec.Unschedulable {
					cordoned = append(cordoned, node.Name)
				}
			}
		}
		for id := range tallyID(m.tallies.Len()) {
			m.tallies.Edit(id + 1).join(m.threshold)
		}
		m.follow(server)
		return nil
	})
	return m, cmp.Or(err, m.drains.join(c, cordoned))
}

func (m *Meter) follow(server *api.Server) {
	m.server = server
	server.Observe(m.observe)
	server.Trace(m.drains.trace)
}

// Fork forks the cluster, and returns the fork with a meter that has this one's past.
func (m *Meter) Fork() (*kubetick.Cluster, *Meter, error) {
	fork, err := m.cluster.Fork()
	if err != nil {
		return nil, nil, err
	}
	var own *Meter
	if err := access.Read(m.cluster, func(*api.Server) error {
		own = &Meter{
			cluster: fork, threshold: m.threshold, started: m.started, tallies: m.tallies.Clone(), byName: m.byName.Clone(), owners: m.owners.Clone(),
			jobs: m.jobs.Clone(), pods: m.pods.Clone(), onNode: m.onNode.Clone(), upNodes: m.upNodes.Clone(),
			images: m.images.Clone(), drains: m.drains.clone(),
		}
		return nil
	}); err != nil {
		return nil, nil, err
	}
	return fork, own, access.Write(fork, func(server *api.Server) error {
		own.follow(server)
		return nil
	})
}

// Workloads returns the readings so far, by namespace and then target. The present
// state counts as one that lasts, so the cluster should be settled.
func (m *Meter) Workloads() (workloads []Workload, err error) {
	err = access.Read(m.cluster, func(*api.Server) error {
		now, running := m.server.Now(), map[tallyID]time.Duration{}
		for id, created := range m.jobs.All() {
			owner := m.owners.At(id)
			running[owner] = max(running[owner], now.Sub(created))
		}
		for id, t := range m.tallies.All() {
			t.close(now, m.threshold)
			age, busy := running[id]
			readings := slices.Concat(t.serviceReadings(now), t.batchReadings(now, age, busy), t.podReadings())
			workloads = append(workloads, Workload{t.namespace, t.target, readings, t.lowestAt.Sub(m.started)})
		}
		if m.drains.ever {
			workloads = append(workloads, Workload{Target: WholeCluster, Readings: []Reading{m.drains.reading(now)}})
		}
		return nil
	})
	slices.SortFunc(workloads, Workload.compare)
	return workloads, err
}

// beforeActions counts the pods that have begun to serve this instant, so that an action that stops them is an outage.
func (m *Meter) beforeActions() {
	for id := range tallyID(m.tallies.Len()) {
		if t := m.tallies.At(id + 1); t.serving > t.owed {
			m.tallies.Edit(id + 1).owe()
		}
	}
}

func (m *Meter) observe(change *api.Change) {
	switch change.Kind {
	case api.Pods:
		m.observePod(change)
	case api.Nodes:
		m.observeNode(change)
	case api.Deployments, api.StatefulSets, api.DaemonSets, api.ReplicationControllers, api.CronJobs, api.ReplicaSets, api.Jobs:
		m.observeOwner(change)
	}
}

// edit returns a tally that is up to date, for a change that takes effect now.
func (m *Meter) edit(id tallyID) *tally {
	t := m.tallies.Edit(id)
	if now := m.server.Now(); now.After(t.since) {
		t.close(now, m.threshold)
	}
	return t
}

func (m *Meter) observeOwner(change *api.Change) {
	id, known := m.owners.Get(change.ID)
	if !known || !change.Deleted() && change.Controller != change.OldController {
		id = m.assign(change, id)
	}
	t := m.edit(id)
	if t.id == change.ID {
		t.observe(change, !known)
	}
	if change.Kind == api.Jobs {
		m.observeJob(change, t)
	}
	if change.Deleted() {
		m.owners.Delete(change.ID)
	}
}

// assign finds the tally that an object counts in: its Deployment's or CronJob's, or else its own.
func (m *Meter) assign(change *api.Change, was tallyID) tallyID {
	id := m.owners.At(change.Controller)
	parent := m.tallies.At(id).kind
	if part := change.Kind == api.ReplicaSets && parent == api.Deployments || change.Kind == api.Jobs && parent == api.CronJobs; !part {
		target := change.Kind.Singular + "/" + change.Name
		name := change.Namespace + "/" + target
		if id, _ = m.byName.Get(name); id == 0 {
			id = tallyID(m.tallies.Len() + 1)
			m.byName.Set(name, id)
			m.tallies.Set(id, tally{kind: change.Kind, namespace: change.Namespace, target: target, since: m.server.Now(), lowest: 100, lowestAt: m.started})
		}
		m.edit(id).id = change.ID
	}
	if was != 0 && was != id && m.tallies.At(was).id == change.ID { // It has been adopted.
		m.edit(was).forget(m.server.Now())
	}
	m.owners.Set(change.ID, id)
	for child := range m.server.Store().Dependents(change.ID) {
		if share, known := m.pods.Get(child.ID); known && child.Controller == change.ID {
			share.tally = id
			m.setShare(child.ID, share)
		}
	}
	return id
}

func (m *Meter) observePod(change *api.Change) {
	pod := change.Object.(*corev1.Pod)
	share, known := m.pods.Get(change.ID)
	if !known || change.Controller != change.OldController {
		share.tally = m.owners.At(change.Controller)
	}
	old, _ := change.Old.(*corev1.Pod)
	edited := old != nil && old.Generation != pod.Generation
	if !known || edited {
		m.noteImages(pod)
	}
	if pod.Spec.NodeName != "" && (share.node == "" || edited || old != nil && pods.Resizing(old)) {
		requests := pods.Requests(pod)
		share.node, share.milliCPU = pod.Spec.NodeName, requests.Cpu().MilliValue()
		m.onNode.Add(share.node, change.ID)
	}
	restarts := 0
	for _, statuses := range [][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			restarts += int(statuses[i].RestartCount)
		}
	}
	if known && share.tally != 0 && restarts > share.restartCount {
		m.edit(share.tally).restarts += restarts - share.restartCount
	}
	share.restartCount = restarts
	share.live = !change.Deleted() && !pods.Finished(pod)
	share.ready = share.live && pod.DeletionTimestamp == nil && pods.Ready(pod)
	m.setShare(change.ID, share)
	if change.Deleted() {
		m.pods.Delete(change.ID)
		m.onNode.Delete(share.node, change.ID)
	}
}

func (m *Meter) noteImages(pod *corev1.Pod) {
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range containers {
			if _, seen := m.images.Get(containers[i].Image); !seen {
				m.images.Set(containers[i].Image, struct{}{})
			}
		}
	}
}

func (m *Meter) setShare(id store.ID, share podShare) {
	if share.serving = share.ready; share.ready {
		_, share.serving = m.upNodes.Get(share.node)
	}
	old, known := m.pods.Get(id)
	if known && old == share {
		return
	}
	if old.tally != 0 {
		m.edit(old.tally).add(old, -1)
	}
	if share.tally != 0 {
		m.edit(share.tally).add(share, 1)
	}
	m.pods.Set(id, share)
}

func (m *Meter) observeNode(change *api.Change) {
	node := change.Object.(*corev1.Node)
	if change.Deleted() || !node.Spec.Unschedulable {
		m.drains.giveUp(change.Name, m.server.Now())
	}
	up := !change.Deleted() && !behavior.IsDown(node)
	if _, wasUp := m.upNodes.Get(change.Name); up == wasUp {
		return
	}
	if up {
		m.upNodes.Set(change.Name, struct{}{})
	} else {
		m.upNodes.Delete(change.Name)
	}
	for id := range m.onNode.Members(change.Name) {
		m.setShare(id, m.pods.At(id))
	}
}
