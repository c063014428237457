package saved

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/store"
)

type v1Claims struct {
	Unscanned v1IDs
	Suspects  v1Table[store.ID]
}

func (m *migration) claims(from v1Claims, children string) {
	for _, owner := range keys(from.Unscanned) {
		m.Claims = append(m.Claims, Claim{Owner: owner, Children: children, All: true})
	}
	for _, suspect := range from.Suspects {
		m.Claims = append(m.Claims, Claim{Owner: suspect.Key, Children: children, Suspect: suspect.Value})
	}
}

type v1History struct{ Claims v1Claims }

const v1Revisions = "controllerrevisions.apps"

type v1Place struct {
	Set  store.ID
	Node string
}

type v1DaemonSets struct {
	Claims  v1Claims
	History v1History
	Sets    v1Table[struct {
		Generation int64
		Model      *corev1.Pod
	}]
	Sites struct {
		All []struct {
			Place    v1Place
			KilledAt time.Time
			BackOff  time.Duration
		}
		Held []struct {
			Place        v1Place
			Until, Retry int64
		}
	}
}

func (m *migration) daemonSets(from *v1DaemonSets) {
	m.claims(from.Claims, "pods")
	m.claims(from.History.Claims, v1Revisions)
	backOffs, holds := map[store.ID][]DaemonBackOff{}, map[store.ID][]DaemonHold{}
	for _, site := range from.Sites.All {
		if at := site.Place; !site.KilledAt.IsZero() {
			backOffs[at.Set] = append(backOffs[at.Set], DaemonBackOff{at.Node, site.KilledAt, site.BackOff})
		}
	}
	for _, h := range from.Sites.Held {
		holds[h.Place.Set] = append(holds[h.Place.Set], DaemonHold{h.Place.Node, time.Unix(0, h.Until), time.Unix(0, h.Retry)})
	}
	for _, set := range from.Sets {
		if model := set.Value.Model; model != nil {
			m.DaemonSets = append(m.DaemonSets, DaemonSet{set.Key, set.Value.Generation, model.Labels[appsv1.DefaultDaemonSetUniqueLabelKey], backOffs[set.Key], holds[set.Key]})
		}
	}
}

type v1StatefulSets struct {
	Claims  v1Claims
	History v1History
	Sets    v1Table[struct {
		Basis struct {
			Current, Update string
			MinReadySeconds int32
			Retention       struct{ WhenDeleted, WhenScaled string }
		}
		Wanted struct{ From, To int64 }
		Beat   struct {
			Next      time.Time
			Repeating bool
		}
	}]
	Roster struct {
		Seats v1Table[struct {
			Set    store.ID
			Traits uint16
		}]
	}
}

func (m *migration) statefulSets(from *v1StatefulSets) {
	const isUnchecked, isReady, isAvailable = 1 << 6, 1 << 7, 1 << 8
	m.claims(from.Claims, "pods")
	m.claims(from.History.Claims, v1Revisions)
	unchecked, unavailable := map[store.ID][]store.ID{}, map[store.ID][]store.ID{}
	for _, pod := range from.Roster.Seats {
		set, traits := pod.Value.Set, pod.Value.Traits
		if traits&isUnchecked != 0 {
			unchecked[set] = append(unchecked[set], pod.Key)
		}
		if traits&(isReady|isAvailable) == isReady {
			unavailable[set] = append(unavailable[set], pod.Key)
		}
	}
	for _, set := range from.Sets {
		basis, wanted, beat := set.Value.Basis, set.Value.Wanted, set.Value.Beat
		m.StatefulSets = append(m.StatefulSets, StatefulSet{
			set.Key, basis.Current, basis.Update, basis.MinReadySeconds, basis.Retention.WhenDeleted, basis.Retention.WhenScaled,
			wanted.From, wanted.To, beat.Next, beat.Repeating, unchecked[set.Key], unavailable[set.Key],
		})
	}
}

type v1Jobs struct {
	Claims  v1Claims
	Jobs    v1Table[v1Job]
	Roster  struct{ Held v1IDs }
	Orphans v1IDs
}

type v1Job struct {
	Streak struct {
		Length int32
		Last   time.Time
	}
	BatchEnds, Wake time.Time
	Refusals        int32
	Urgent          bool
}

func (m *migration) jobs(from *v1Jobs) {
	m.claims(from.Claims, "pods")
	m.OrphanedPods, m.DelayedPods = keys(from.Orphans), keys(from.Roster.Held)
	m.Jobs = each(from.Jobs, func(id store.ID, j v1Job) Job {
		return Job{id, j.Streak.Length, j.Streak.Last, j.BatchEnds, j.Wake, j.Urgent, j.Refusals}
	})
}
