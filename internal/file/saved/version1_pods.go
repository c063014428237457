package saved

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/store"
)

type v1Binder struct {
	Scheduler *v1Scheduler
	Rejected  v1Table[struct {
		Rejection struct{ Reason, Message string }
		At        time.Time
	}]
	Churn struct {
		Rejections v1Table[int]
		Held       v1Table[string]
	}
	Unwritten v1IDs
	Awake     bool
}

type v1Scheduler struct {
	Profile struct {
		BinPack                  bool
		PercentageOfNodesToScore int
	}
	Seed   uint64
	Cursor int
	Nodes  struct {
		Sites []*struct {
			Name     string
			Nominees []store.ID
		}
		Free []int32
	}
	Pods  v1Table[struct{ Due bool }]
	Queue struct {
		Levels []struct {
			Priority int32
			Pods     []store.ID
		}
		Lines    []v1Pair[uint64, v1Line]
		Refused  []v1Pair[uint64, store.ID]
		Blockers v1Obstacles
		Events   []v1Event
	}
}

type v1Line struct {
	Blockers           v1Obstacles
	Message            string
	Nominated, Hopeful bool
	Hopes              []int32
}

type v1Event struct {
	Cures, Ripple v1Obstacles
	Node          int32
	WakesAll      bool
	Class         *struct {
		Namespace string
		Labels    map[string]string
		Spec      *corev1.PodSpec
	}
}

// v1Obstacles has a bit for each of [Obstacles].
type v1Obstacles uint16

func (bits v1Obstacles) names() []Obstacle { return ObstaclesOf(uint16(bits)) }

func (m *migration) binder(from *v1Binder) {
	held := map[store.ID]bool{}
	for _, id := range keys(from.Churn.Held) {
		held[id] = true
	}
	m.Admission = Admission{Awake: from.Awake, Unwritten: keys(from.Unwritten)}
	for _, r := range from.Rejected {
		m.Admission.Rejected = append(m.Admission.Rejected, Rejection{r.Key, r.Value.Rejection.Reason, r.Value.Rejection.Message, r.Value.At, held[r.Key]})
	}
	m.Admission.Owners = each(from.Churn.Rejections, func(owner store.ID, n int) RejectionCount { return RejectionCount{owner, n} })
	if from.Scheduler != nil {
		m.scheduler(from.Scheduler)
	}
}

func (m *migration) scheduler(from *v1Scheduler) {
	to := &m.Scheduler
	to.Seed, to.BinPack, to.PercentageOfNodesToScore = from.Seed, from.Profile.BinPack, from.Profile.PercentageOfNodesToScore
	to.FreePlaces, to.Cursor, to.Obstacles = from.Nodes.Free, from.Cursor, from.Queue.Blockers.names()
	for _, site := range from.Nodes.Sites {
		if site != nil {
			to.Places, to.Nominees = append(to.Places, site.Name), append(to.Nominees, site.Nominees...)
		}
	}
	for _, level := range from.Queue.Levels {
		for _, pod := range level.Pods {
			to.Turns = append(to.Turns, Turn{level.Priority, pod})
		}
	}
	for _, pod := range from.Pods {
		if pod.Value.Due {
			to.Due = append(to.Due, pod.Key)
		}
	}
	refused := byGroup(from.Queue.Refused)
	to.Refusals = each(from.Queue.Lines, func(id uint64, l v1Line) Refusal {
		return Refusal{refused[id], l.Message, l.Blockers.names(), l.Nominated, l.Hopes, l.Hopeful}
	})
	to.Changes = Convert(from.Queue.Events, func(e v1Event) Change {
		change := Change{e.Cures.names(), e.Ripple.names(), e.Node, e.WakesAll, nil}
		if e.Class != nil && e.Class.Spec != nil {
			change.Pod = &Peer{e.Class.Namespace, e.Class.Labels, e.Class.Spec.Affinity}
		}
		return change
	})
}

type v1Kubelet struct {
	Rules    []Rule
	Hosts    map[string]struct{ Ips []corev1.HostIP }
	Troubles v1Table[struct {
		WaitsFor   []string
		Containers []BackOff
	}]
	Attempts struct {
		Failures []JobFailures
		Earlier  v1Table[int]
	}
	Inherited struct {
		Habits    map[string]Observed
		Addresses map[string]bool
	}
}

func (m *migration) kubelet(from *v1Kubelet) {
	m.Kubelet = Kubelet{
		Rules: from.Rules, NodeAddresses: map[string]string{}, JobFailures: from.Attempts.Failures,
		Observed: from.Inherited.Habits, TakenAddresses: from.Inherited.Addresses,
	}
	for name, host := range from.Hosts {
		if len(host.Ips) > 0 {
			m.Kubelet.NodeAddresses[name] = host.Ips[0].IP
		}
	}
	pods := map[store.ID]PodState{}
	for _, t := range from.Troubles {
		pods[t.Key] = PodState{ID: t.Key, WaitsFor: t.Value.WaitsFor, BackOffs: t.Value.Containers}
	}
	for _, earlier := range from.Attempts.Earlier {
		pods[earlier.Key] = PodState{ID: earlier.Key, WaitsFor: pods[earlier.Key].WaitsFor, BackOffs: pods[earlier.Key].BackOffs, EarlierFailures: earlier.Value}
	}
	m.Kubelet.Pods = Convert(slices.Sorted(maps.Keys(pods)), func(id store.ID) PodState { return pods[id] })
}
