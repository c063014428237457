package saved

import (
	"time"

	"github.com/kubetick/kubetick/store"
)

// A v1Plain loop has only its queue to keep.
type v1Plain = v1Loop[struct{}]

type v1Loops struct {
	Scheduler v1Loop[v1Binder]
	Kubelet   v1Loop[v1Kubelet]

	Garbagecollector, Customresourcedefinition, Resourcequota, Volume v1Plain

	EventExpiry v1Loop[struct{ Written v1Table[struct{ At int64 }] }] `file:"event-expiry"`
	Namespace   v1Loop[struct{ Draining v1Map[v1NamespaceDrain] }]

	NodeLifecycle v1Loop[v1Lifecycle]                            `file:"node-lifecycle"`
	TaintEviction v1Loop[struct{ Stays v1Table[TaintEviction] }] `file:"taint-eviction"`
	PodGC         v1Loop[v1PodGC]                                `file:"pod-gc"`
	Drain         v1Loop[v1Drainer]
	Disruption    v1Loop[struct {
		Tallies v1Table[struct{ Warned string }]
	}]

	Replicaset, Replicationcontroller, Deployment v1Loop[struct{ Claims v1Claims }]

	Daemonset   v1Loop[v1DaemonSets]
	Statefulset v1Loop[v1StatefulSets]
	Job         v1Loop[v1Jobs]
	Cronjob     v1Loop[struct {
		History struct{ LastSuccess v1Table[time.Time] }
	}]
	TTL v1Plain `file:"ttl-after-finished"`

	Endpointslice v1Loop[v1Slices]
	Endpoints     v1Loop[struct{ Departed v1Table[*store.Ref] }]
	Mirroring     v1Plain `file:"endpointslice-mirroring"`
	Proxy         v1Loop[v1Proxy]
	Autoscaler    v1Loop[v1Autoscaler]
}

type v1NamespaceDrain struct {
	ID           store.ID `file:"id"`
	Pods, Others bool
}

type v1Slices struct {
	Indexed v1IDs
	Changed v1Table[store.ID]
}

type v1Proxy struct {
	Requests uint64
	Sessions v1Table[Session]
}

func (m *migration) loops(from *v1Loops) {
	take(m, "garbagecollector", &from.Garbagecollector)
	take(m, "customresourcedefinition", &from.Customresourcedefinition)
	take(m, "resourcequota", &from.Resourcequota)
	take(m, "volume", &from.Volume)
	take(m, "ttl-after-finished", &from.TTL)
	take(m, "endpointslice-mirroring", &from.Mirroring)

	m.binder(take(m, "scheduler", &from.Scheduler))
	m.kubelet(take(m, "kubelet", &from.Kubelet))
	m.lifecycle(take(m, "node-lifecycle", &from.NodeLifecycle))
	m.podGC(take(m, "pod-gc", &from.PodGC))
	m.drains(take(m, "drain", &from.Drain))
	m.claims(take(m, "replicaset", &from.Replicaset).Claims, "pods")
	m.claims(take(m, "replicationcontroller", &from.Replicationcontroller).Claims, "pods")
	m.claims(take(m, "deployment", &from.Deployment).Claims, "replicasets.apps")
	m.daemonSets(take(m, "daemonset", &from.Daemonset))
	m.statefulSets(take(m, "statefulset", &from.Statefulset))
	m.jobs(take(m, "job", &from.Job))
	m.autoscaling(take(m, "autoscaler", &from.Autoscaler))
	m.CronJobs = moments(take(m, "cronjob", &from.Cronjob).History.LastSuccess)

	for _, event := range take(m, "event-expiry", &from.EventExpiry).Written {
		m.EventWrites = append(m.EventWrites, Moment{event.Key, time.Unix(0, event.Value.At)})
	}
	for _, d := range take(m, "namespace", &from.Namespace).Draining {
		m.Namespaces = append(m.Namespaces, NamespaceDeletion(d.Value))
	}
	for _, stay := range take(m, "taint-eviction", &from.TaintEviction).Stays {
		stay.Value.Pod = stay.Key
		m.TaintEvictions = append(m.TaintEvictions, stay.Value)
	}
	for _, tally := range take(m, "disruption", &from.Disruption).Tallies {
		m.BudgetWarnings = append(m.BudgetWarnings, BudgetWarning{tally.Key, tally.Value.Warned})
	}
	changed := byGroup(take(m, "endpointslice", &from.Endpointslice).Changed)
	for _, id := range keys(from.Endpointslice.State.Indexed) {
		m.SlicedServices = append(m.SlicedServices, SlicedService{id, changed[id]})
	}
	m.DeletedServices = values(take(m, "endpoints", &from.Endpoints).Departed)
	proxy := take(m, "proxy", &from.Proxy)
	m.Proxy = Proxy{proxy.Requests, each(proxy.Sessions, func(id store.ID, s Session) Session { return Session{id, s.Address, s.At} })}
}
