package whatif

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"
)

// A serviceID counts from 1.
type serviceID uint64

// A service is a Service's present state, and the totals of all its states before.
type service struct {
	namespace, target string
	object            *corev1.Service // As the proxies have it, and nil once it is deleted.
	labels            map[string]string
	created           time.Time
	measured          bool // It has had a selector.
	changed           bool

	since   time.Time
	percent float64
	state   portState

	began       time.Time // When it first could answer.
	lostSeconds float64
	availability
	// What has cost it requests: a port that no container declares, and endpoints that outlived their programs.
	wasDeaf, wasLate bool
}

// A portState is how the worst port of a Service fares.
type portState struct {
	fates
	port       int32
	podsLackIt bool
}

func (s *service) believe(obj *corev1.Service, deleted bool) {
	s.object, s.labels = obj, obj.Labels
	s.measured = s.measured || len(obj.Spec.Selector) > 0 && obj.Spec.Type != corev1.ServiceTypeExternalName
	if deleted {
		s.object = nil
	}
}

// settleServices ends an instant for the Services that have changed in it, and reports whether there were any.
func (m *Meter) settleServices() bool {
	t := &m.traffic
	changed := t.changed
	for _, id := range changed {
		percent, state := m.worstPort(id)
		s := t.services.Edit(id)
		s.close(m)
		s.percent, s.state, s.changed = percent, state, false
	}
	t.changed = changed[:0]
	return len(changed) > 0
}

// worstPort returns the share of requests that get an answer, at the port where that is least. Nothing says which ports matter.
func (m *Meter) worstPort(id serviceID) (percent float64, worst portState) {
	obj := m.traffic.services.At(id).object
	if obj == nil {
		return 0, worst
	}
	ports := obj.Spec.Ports
	if len(ports) == 0 { // A headless Service needs none.
		ports = []corev1.ServicePort{{}}
	}
	percent = math.Inf(1)
	for _, port := range ports {
		var sum backends
		state := portState{port: port.Port}
		for sliceID := range m.traffic.slicesOf.Members(id) {
			s := m.count(sliceID)
			at := slices.IndexFunc(s.object.Ports, func(open discoveryv1.EndpointPort) bool { return ptr.Deref(open.Name, "") == port.Name })
			if at < 0 && port.Port != 0 {
				state.podsLackIt = state.podsLackIt || len(s.pods) > 0
				continue
			}
			sum.ready.add(s.ports[max(at, 0)].ready)
			sum.draining.add(s.ports[max(at, 0)].draining)
		}
		if state.fates = sum.ready; sum.ready.all == 0 {
			state.fates = sum.draining
		}
		// Rounding keeps a sum of fractions from missing 25% by its last bit.
		if answered := math.Round(1e11*state.answered/float64(max(state.all, 1))) / 1e9; answered < percent {
			percent, worst = answered, state
		}
	}
	return percent, worst
}

// close adds the present state to the totals.
func (s *service) close(m *Meter) {
	if m.now.After(s.since) {
		s.addState(m)
	}
}

func (s *service) addState(m *Meter) {
	lasted, drawn := m.now.Sub(s.since), float64(noReading)
	if s.began.IsZero() && s.percent > 0 {
		s.began, s.lowest, s.lowestAt = s.since, 100, m.started
	}
	if s.wasDeaf = s.wasDeaf || s.state.deaf > 0; !s.began.IsZero() {
		if s.add(s.percent, s.since, lasted, m.threshold) {
			s.cause = s.fault()
		}
		s.lostSeconds += float64((100 - s.percent) / 100 * lasted.Seconds())
		s.wasLate, drawn = s.wasLate || s.state.mute > 0, s.percent
	}
	if m.recording != nil {
		s.draw(drawn, s.since)
	}
	s.since = m.now
}

// fault says in words why requests fail.
func (s *service) fault() string {
	state := s.state
	switch {
	case state.port == 0 && s.object == nil:
		return "the Service is deleted"
	case state.all == 0 && state.podsLackIt:
		return fmt.Sprintf("no ready pod has the named target of port %d", state.port)
	case state.all == 0:
		return "no ready pod matches its selector"
	}
	var parts []string
	for _, some := range []struct {
		count int
		what  string
	}{{state.dead, "on a node that is down"}, {state.deaf, "without the target port"}, {state.mute, "starting, hung or stopped"}, {state.overloaded, "past a CPU limit"}} {
		if some.count > 0 {
			parts = append(parts, fmt.Sprint(some.count, " ", some.what))
		}
	}
	if parts == nil {
		return ""
	}
	return fmt.Sprintf("the proxies have %s for port %d: %s", counted(state.all, "endpoint"), state.port, strings.Join(parts, ", "))
}

// readings changes the tally. A Service that could never answer has failed since it was made.
func (s *service) readings(m *Meter) []Reading {
	if s.addState(m); s.began.IsZero() {
		s.lowestAt, s.cause = m.now, s.fault()
		all := m.now.Sub(s.created).Seconds()
		return []Reading{{LowestAvailability, 0, false}, {FinalAvailability, 0, false}, {FailedRequests, 100, false}, {TimeBelowThreshold, all, false}, {RecoveryTime, all, true}}
	}
	failed := 100 * s.lostSeconds / cmp.Or(m.now.Sub(s.began).Seconds(), 1)
	return []Reading{
		{LowestAvailability, s.lowest, false}, {FinalAvailability, s.percent, false}, {FailedRequests, failed, false},
		{TimeBelowThreshold, s.below.Seconds(), false}, s.outage.reading(RecoveryTime, m.now),
	}
}
