package whatif

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/handle"
	"github.com/kubetick/kubetick/internal/state/private"
	"github.com/kubetick/kubetick/store"
)

// A Meter measures the workloads and Services of a cluster from each write as it is made. Its
// memory grows with the live objects and the names of workloads and images, and not with time.
type Meter struct {
	cluster   *kubetick.Cluster
	server    *api.Server
	loops     handle.Loops
	recording *picture.Recording
	threshold float64
	started   time.Time

	// A program answers or hangs with no write. The meter sets no timer for that, which would be
	// part of the history: it keeps a time of its own, and catches up when it next hears of anything.
	now    time.Time
	alarms cow.Set[alarm]

	tallies cow.Table[tallyID, tally]
	byName  cow.Map[string, tallyID]
	owners  cow.Table[store.ID, tallyID] // Workloads, and the ReplicaSets and Jobs that count as theirs.
	jobs    cow.Table[store.ID, time.Time]
	pods    cow.Table[store.ID, podShare]
	onNode  cow.Groups[string, store.ID]
	upNodes cow.Map[string, struct{}]
	images  cow.Map[string, struct{}] // Of all pods so far.
	drains  drains
	traffic traffic
}

// A tallyID counts from 1.
type tallyID uint64

// An alarm is a time at which a pod's answering, or the load on an EndpointSlice's pods, changes by itself.
type alarm struct {
	at int64
	of store.ID
}

func (a alarm) Less(other alarm) bool { return a.at < other.at || a.at == other.at && a.of < other.of }

// A MeterOption changes what a [Meter] does.
type MeterOption func(*Meter)

// EndpointDelay sets how long a change to a Service or its endpoints takes to reach the proxies. The default is a second.
func EndpointDelay(delay time.Duration) MeterOption {
	return func(m *Meter) { m.traffic.delay, m.traffic.delayGiven = delay, true }
}

// ForPage keeps the history that [Report.WriteHTML] needs of the meter's [Meter.Outcome].
func ForPage() MeterOption { return func(m *Meter) { m.recording = picture.Record(m.cluster) } }

// NewMeter starts to measure a cluster. A workload that serves already owes all its replicas.
// The threshold is the percentage for [TimeBelowThreshold]; 0 stands for 100.
func NewMeter(c *kubetick.Cluster, threshold float64, options ...MeterOption) (*Meter, error) {
	if !(threshold >= 0 && threshold <= 100) {
		return nil, fmt.Errorf("the threshold is %v, and must be a percentage from 0 to 100", threshold)
	}
	m := &Meter{cluster: c, threshold: cmp.Or(threshold, 100), started: c.Now(), now: c.Now(), traffic: traffic{delay: time.Second}}
	for _, option := range options {
		if option != nil {
			option(m)
		}
	}
	if delay := m.traffic.delay; delay < 0 || delay > maxEndpointDelay {
		return nil, badDelay(delay)
	}
	var cordoned []string
	err := access.Write(c, func(server *api.Server) error {
		m.follow(server)
		cordoned = m.join()
		return nil
	})
	return m, cmp.Or(err, m.drains.join(c, cordoned))
}

// join takes in what the cluster already holds, and returns its cordoned nodes.
func (m *Meter) join() (cordoned []string) {
	delay := m.traffic.delay
	m.traffic.delay = 0
	for _, kind := range []*api.Kind{
		api.Nodes, api.Deployments, api.StatefulSets, api.DaemonSets, api.ReplicationControllers, api.CronJobs, api.ReplicaSets, api.Jobs,
		api.Pods, api.Services, api.EndpointSlices,
	} {
		for entry := range m.server.Store().Select(store.Query{Collection: kind.Collection}) {
			// As an update that changes nothing, so that what happened before does not count.
			m.observe(&api.Change{Kind: kind, Change: store.Change{Entry: entry, Type: watch.Modified, Old: entry.Object, OldController: entry.Controller}})
			if node, ok := entry.Object.(*corev1.Node); ok && node.Spec.Unschedulable {
				cordoned = append(cordoned, node.Name)
			} else if kind == api.Pods && m.loops.Kubelet != nil {
				m.observeTruth(entry.ID, m.loops.Kubelet.TruthOf(entry))
			}
		}
	}
	m.catchUp(m.now)
	if m.loops.Autoscaler != nil {
		for _, workload := range m.loops.Autoscaler.Loads().Workloads() {
			m.observeLoad(workload)
		}
	}
	m.traffic.delay = delay
	m.settleServices()
	for id := range tallyID(m.tallies.Len()) {
		m.tallies.Edit(id + 1).join(m)
	}
	return cordoned
}

func (m *Meter) follow(server *api.Server) {
	m.server, m.loops = server, (*private.Of(m.cluster))()
	server.Observe(m.observe)
	server.Trace(m.drains.trace)
	if m.loops.Kubelet != nil {
		m.loops.Kubelet.FollowTruth(m.observeTruth)
	}
	if m.loops.Autoscaler != nil {
		m.loops.Autoscaler.FollowLoads(m.observeLoad)
	}
}

func (m *Meter) clone() *Meter {
	own := *m
	own.alarms, own.tallies, own.byName, own.owners = m.alarms.Clone(), m.tallies.Clone(), m.byName.Clone(), m.owners.Clone()
	own.jobs, own.pods, own.onNode, own.upNodes = m.jobs.Clone(), m.pods.Clone(), m.onNode.Clone(), m.upNodes.Clone()
	own.images, own.drains, own.traffic = m.images.Clone(), m.drains.clone(), m.traffic.clone()
	return &own
}

// Fork forks the cluster, and returns the fork with a meter that has this one's past.
func (m *Meter) Fork() (*kubetick.Cluster, *Meter, error) {
	fork, err := m.cluster.Fork()
	if err != nil {
		return nil, nil, err
	}
	var own *Meter
	if err := access.Read(m.cluster, func(*api.Server) error {
		own = m.clone()
		return nil
	}); err != nil {
		return nil, nil, err
	}
	if own.cluster = fork; m.recording != nil {
		own.recording = m.recording.Fork(fork)
	}
	return fork, own, access.Write(fork, func(server *api.Server) error {
		own.follow(server)
		return nil
	})
}

// Mark notes an action at the present time, for a page.
func (m *Meter) Mark(label string) {
	if m.recording != nil {
		m.recording.Mark(label)
	}
}

// Workloads returns the readings so far, by namespace and then target. The present
// state counts as one that lasts, so the cluster should be settled.
func (m *Meter) Workloads() ([]Workload, error) {
	o, err := m.Outcome()
	return o.Workloads, err
}

// Outcome returns the readings so far with the guesses that touched them, to be put in a [Report].
func (m *Meter) Outcome() (o Outcome, err error) {
	o = Outcome{Cluster: m.cluster, start: m.started, recording: m.recording}
	err = access.Read(m.cluster, func(server *api.Server) error {
		o.final = m.clone()
		o.final.catchUp(server.Now())
		o.Workloads = o.final.read()
		o.Guesses = o.final.guesses()
		return nil
	})
	slices.SortFunc(o.Workloads, Workload.compare)
	return o, err
}

// read closes the present state as if it lasted, so the meter can follow nothing afterwards.
func (m *Meter) read() (workloads []Workload) {
	running := map[tallyID]time.Duration{}
	for id, created := range m.jobs.All() {
		owner := m.owners.At(id)
		running[owner] = max(running[owner], m.now.Sub(created))
	}
	for id := range tallyID(m.tallies.Len()) {
		t := m.tallies.Edit(id + 1)
		t.close(m.now, m)
		age, busy := running[id+1]
		readings := slices.Concat(t.servingReadings(m.now), t.batchReadings(m.now, age, busy), t.podReadings())
		workloads = append(workloads, Workload{t.namespace, t.target, readings, t.lowestAt.Sub(m.started), t.cause})
	}
	m.settleServices()
	for id := range serviceID(m.traffic.services.Len()) {
		if s := m.traffic.services.Edit(id + 1); s.measured {
			readings := s.readings(m)
			workloads = append(workloads, Workload{s.namespace, s.target, readings, s.lowestAt.Sub(m.started), s.cause})
		}
	}
	if m.drains.ever {
		workloads = append(workloads, Workload{Target: WholeCluster, Readings: []Reading{m.drains.reading(m.now)}})
	}
	return workloads
}

// catchUp brings the meter's time up to the cluster's, through all that has happened by itself.
func (m *Meter) catchUp(now time.Time) {
	for {
		next := m.ringAlarms()
		if !now.After(m.now) {
			return
		}
		if m.settleServices() { // That may have set an alarm.
			next = m.ringAlarms()
		}
		if m.now = now; next < now.UnixNano() {
			m.now = time.Unix(0, next).UTC()
		}
	}
}

// ringAlarms does what is due by the meter's time, and returns when more is.
func (m *Meter) ringAlarms() (next int64) {
	next = m.reachProxies()
	for first, set := m.alarms.Min(); set; first, set = m.alarms.Min() {
		if first.at > m.now.UnixNano() {
			return min(next, first.at)
		}
		m.alarms.Delete(first)
		if share, isPod := m.pods.Get(first.of); isPod {
			m.setShare(first.of, share)
		} else {
			m.traffic.recount(first.of)
		}
	}
	return next
}

// moveAlarm replaces an object's alarm, and returns the new time. A time of 0 or of math.MaxInt64 is none.
func (m *Meter) moveAlarm(of store.ID, was, at int64) int64 {
	if at == math.MaxInt64 {
		at = 0
	}
	if was != at && was != 0 {
		m.alarms.Delete(alarm{was, of})
	}
	if was != at && at != 0 {
		m.alarms.Add(alarm{at, of})
	}
	return at
}

func (m *Meter) keepTime() {
	if now := m.server.Now(); now.After(m.now) {
		m.catchUp(now)
	}
}

func (m *Meter) observe(change *api.Change) {
	m.keepTime()
	switch change.Kind {
	case api.Pods:
		m.observePod(change)
	case api.Nodes:
		m.observeNode(change)
	case api.Deployments, api.StatefulSets, api.DaemonSets, api.ReplicationControllers, api.CronJobs, api.ReplicaSets, api.Jobs:
		m.observeOwner(change)
	case api.Services, api.EndpointSlices:
		m.sendToProxies(change)
	default:
		if id, isOwner := m.owners.Get(change.ID); isOwner {
			m.observeOtherOwner(m.edit(id), change.Entry, change.Deleted())
		}
	}
}

// edit returns a tally that is up to date, for a change that takes effect now.
func (m *Meter) edit(id tallyID) *tally {
	t := m.tallies.Edit(id)
	if m.now.After(t.since) {
		t.close(m.now, m)
	}
	return t
}
