package scheduler

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// severalNamespaces files the matchers that are not confined to one namespace.
const severalNamespaces = "*"

// A matcher picks pods by their namespace and labels.
type matcher struct {
	namespaces []string
	others     selector.Selector // Picks more namespaces by their labels, if open.
	open       bool
	labels     selector.Selector
}

func (m *matcher) scope() string {
	if m.open || len(m.namespaces) != 1 {
		return severalNamespaces
	}
	return m.namespaces[0]
}

func (m *matcher) text() string {
	return fmt.Sprintln(m.namespaces, m.open, m.others.String(), ";", m.labels.String())
}

func (s *Scheduler) picks(m *matcher, c *class) bool {
	if !slices.Contains(m.namespaces, c.namespace) {
		if labels, _ := s.peers.namespaces.Get(c.namespace); !m.open || !m.others.Matches(labels) {
			return false
		}
	}
	return m.labels.Matches(c.labels)
}

func (s *Scheduler) allPick(matchers []matcher, c *class) bool {
	return !slices.ContainsFunc(matchers, func(m matcher) bool { return !s.picks(&m, c) })
}

// A term draws a pod to the pods that it matches, or with a negative weight pushes it away.
type term struct {
	matcher
	key       string // The node label whose values are the domains.
	required  bool
	weight    int32
	signature string
}

func (t *term) repels() bool { return t.required && t.weight < 0 }

func termsOf(c *class) (terms []term) {
	if c.spec.Affinity == nil {
		return nil
	}
	add := func(given *corev1.PodAffinityTerm, required bool, weight int32) {
		t := term{key: given.TopologyKey, required: required, weight: weight}
		t.namespaces, t.labels = given.Namespaces, selector.FromLabelSelector(given.LabelSelector)
		if t.open = given.NamespaceSelector != nil; t.open {
			t.others = selector.FromLabelSelector(given.NamespaceSelector)
		} else if len(t.namespaces) == 0 {
			t.namespaces = []string{c.namespace}
		}
		t.signature = fmt.Sprintln(t.key, required, weight) + t.text()
		terms = append(terms, t)
	}
	addAll := func(given *corev1.PodAffinity, sign int32) {
		if given == nil {
			return
		}
		for _, t := range given.RequiredDuringSchedulingIgnoredDuringExecution {
			add(&t, true, sign) // To the pods that it matches, a required affinity is a preference of weight 1.
		}
		for _, t := range given.PreferredDuringSchedulingIgnoredDuringExecution {
			add(&t.PodAffinityTerm, false, sign*t.Weight)
		}
	}
	addAll(c.spec.Affinity.PodAffinity, 1)
	addAll((*corev1.PodAffinity)(c.spec.Affinity.PodAntiAffinity), -1)
	return terms
}

type termID uint64

// peers is what decides which pods bear on which.
type peers struct {
	// The distinct terms of all classes, each with the classes that hold it.
	lastTerm termID
	termIDs  cow.Map[string, termID]
	terms    cow.Table[termID, *term]
	matching selector.Reverse[termID]
	holders  cow.Groups[termID, classID]

	namespaces cow.Map[string, map[string]string]
	services   selector.Reverse[store.ID]
	owners     cow.Map[string, selector.Selector]
}

func (p *peers) clone() peers {
	return peers{p.lastTerm, p.termIDs.Clone(), p.terms.Clone(), p.matching.Clone(), p.holders.Clone(), p.namespaces.Clone(), p.services.Clone(), p.owners.Clone()}
}

func (s *Scheduler) holdTerms(c *class) {
	p := &s.peers
	for i := range c.terms {
		t := &c.terms[i]
		id, known := p.termIDs.Get(t.signature)
		if !known {
			p.lastTerm++
			id = p.lastTerm
			p.termIDs.Set(t.signature, id)
			p.terms.Set(id, t)
			p.matching.Set(id, t.scope(), t.labels)
			s.cache.edition++
		}
		p.holders.Add(id, c.id)
	}
}

func (s *Scheduler) releaseTerms(c *class) {
	p := &s.peers
	for i := range c.terms {
		id, known := p.termIDs.Get(c.terms[i].signature)
		p.holders.Delete(id, c.id)
		if _, held := p.holders.First(id); known && !held {
			p.termIDs.Delete(c.terms[i].signature)
			p.terms.Delete(id)
			p.matching.Delete(id)
			s.cache.edition++
		}
	}
}

// reaching returns the IDs of the matchers that may pick a class: all but their namespaces is checked.
func reaching[ID ~uint64](matchers *selector.Reverse[ID], c *class) []ID {
	return append(matchers.Matching(c.namespace, c.labels), matchers.Matching(severalNamespaces, c.labels)...)
}

// siblings returns the selector by which a class is spread if it has no constraints: its controller's and its Services'.
func (p *peers) siblings(c *class) selector.Selector {
	all, _ := p.owners.Get(c.owner)
	for _, id := range p.services.Matching(c.namespace, c.labels) {
		more, _ := p.services.Get(id)
		all = slices.Concat(all, more)
	}
	return all
}

func (s *Scheduler) observeNamespace(namespace *corev1.Namespace, exists bool) {
	if old, known := s.peers.namespaces.Get(namespace.Name); exists && known && equal.Labels(old, namespace.Labels) {
		return
	}
	keep(&s.peers.namespaces, namespace.Name, namespace.Labels, exists)
	if s.cache.open {
		s.cache = cache{}
	}
	s.cache.edition++
	s.changed(anywhere(byAffinity | byAntiAffinity))
}

// keep sets or deletes a key.
func keep[V any](m *cow.Map[string, V], key string, value V, exists bool) {
	if exists {
		m.Set(key, value)
	} else {
		m.Delete(key)
	}
}

func (s *Scheduler) observeService(id store.ID, service *corev1.Service, exists bool) {
	if exists && len(service.Spec.Selector) > 0 {
		s.peers.services.Set(id, service.Namespace, selector.FromMap(service.Spec.Selector))
	} else {
		s.peers.services.Delete(id)
	}
	s.cache.edition++
}

func ownerKey(kind, namespace, name string) string { return kind + "/" + namespace + "/" + name }

func (s *Scheduler) observeOwner(obj store.Object, exists bool) {
	var kind string
	var picked selector.Selector
	switch o := obj.(type) {
	case *appsv1.ReplicaSet:
		kind, picked = "ReplicaSet", selector.FromLabelSelector(o.Spec.Selector)
	case *appsv1.StatefulSet:
		kind, picked = "StatefulSet", selector.FromLabelSelector(o.Spec.Selector)
	case *corev1.ReplicationController:
		kind, picked = "ReplicationController", selector.FromMap(o.Spec.Selector)
	}
	keep(&s.peers.owners, ownerKey(kind, obj.GetNamespace(), obj.GetName()), picked, exists)
	s.cache.edition++
}
