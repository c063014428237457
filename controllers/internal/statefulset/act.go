package statefulset

import (
	"math/bits"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/journal"
)

const succeeded = " Pod {text}-{0} in StatefulSet {text} successful"

func created(why string) *journal.Reason {
	return &journal.Reason{Name: "SuccessfulCreate", Event: corev1.EventTypeNormal, Meaning: meaning.Creates, PlainText: true, Routine: true, Message: "create" + succeeded, Why: why}
}

func deleted(why string) *journal.Reason {
	return &journal.Reason{Name: "SuccessfulDelete", Event: corev1.EventTypeNormal, Meaning: meaning.Deletes, PlainText: true, Routine: true, Message: "delete" + succeeded, Why: why}
}

var (
	createdInTurn   = created("ordinal {0} has no pod, and every pod before it is available")
	createdAtOnce   = created("ordinal {0} has no pod, and Parallel waits for no other")
	deletedFinished = deleted("it has exited for good, and its name is needed")
	deletedSurplus  = deleted("it is the highest outside the {1} ordinals from {2}")
	deletedOutdated = deleted("it is the highest that is not of revision {1}, and every pod above it is available")
	repaired        = &journal.Reason{
		Name: "SuccessfulUpdate", Event: corev1.EventTypeNormal, PlainText: true,
		Message: "update" + succeeded, Why: "its labels or the owners of its claims were out of date",
	}
)

// act creates, then removes, and then updates, each only if nothing before it has to wait.
func (p *pass) act() error {
	fill, trim := p.fillInOrder, p.trimInOrder
	if p.set.Spec.PodManagementPolicy == appsv1.ParallelPodManagement {
		fill, trim = p.fillAtOnce, p.trimAtOnce
	}
	if done, err := fill(); !done || err != nil {
		return err
	}
	for _, in := range p.surplus() {
		if err := p.each(unchecked, in, p.checkSurplus); err != nil {
			return err
		}
	}
	if done, err := trim(); !done || err != nil {
		return err
	}
	return p.roll()
}

// surplus returns the ordinals above and below those that are wanted.
func (p *pass) surplus() [2]span {
	return [2]span{{p.wanted.to, everywhere.to}, {0, p.wanted.from}}
}

// each works upwards through the pods that have a trait.
func (p *pass) each(t trait, in span, work func(member) error) error {
	for m, ok := p.ordinals.lowest(p.id, t, in); ok; m, ok = p.ordinals.lowest(p.id, t, span{m.ordinal + 1, in.to}) {
		if err := work(m); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) has(m member, t trait) bool { return p.ordinals.replicas.At(m.pod).traits.has(t) }

func (p *pass) fillInOrder() (done bool, err error) {
	healthy := span{p.wanted.from, min(p.ordinals.gap(p.id, p.wanted.from), p.wanted.to)}
	blocker, blocked := p.ordinals.lowest(p.id, unhealthy, healthy)
	if blocked {
		healthy.to = blocker.ordinal
	}
	switch err := p.each(unchecked, healthy, p.check); {
	case err != nil:
		return false, err
	case blocked && p.has(blocker, finished):
		return false, p.deleteFinished(blocker)
	case blocked && p.has(blocker, unchecked):
		return false, p.restoreClaims(blocker)
	case !blocked && healthy.to < p.wanted.to:
		return false, p.create(healthy.to, createdInTurn)
	default:
		return !blocked, nil
	}
}

func (p *pass) fillAtOnce() (done bool, err error) {
	if err := p.each(finished, p.wanted, p.deleteFinished); err != nil {
		return false, err
	}
	end := p.wanted.to
	for made, next := 0, p.ordinals.gap(p.id, p.wanted.from); next < end; made, next = made+1, p.ordinals.gap(p.id, next+1) {
		if made == workload.Burst {
			p.again = true
			return false, err
		}
		if refusal := p.create(next, createdAtOnce); refusal != nil {
			// Kubernetes takes ordinals in batches of 1, 2, 4 and so on, and finishes the one that fails.
			err, end = refusal, min(end, p.wanted.from+1<<bits.Len64(uint64(next-p.wanted.from+1))-1)
		}
	}
	if err != nil {
		return false, err
	}
	return true, p.each(unchecked, p.wanted, p.check)
}

// trimInOrder deletes the highest surplus pod. If that is not available it must be the only such one.
func (p *pass) trimInOrder() (done bool, err error) {
	for _, in := range p.surplus() {
		if top, ok := p.ordinals.highest(p.id, present, in); ok {
			if first, _ := p.ordinals.lowest(p.id, unhealthy, everywhere); !p.has(top, staying) || p.has(top, unhealthy) && first.pod != top.pod {
				return false, nil
			}
			return false, p.deleteSurplus(top)
		}
	}
	return true, nil
}

func (p *pass) trimAtOnce() (done bool, err error) {
	for _, in := range p.surplus() {
		for top, ok := p.ordinals.highest(p.id, staying, in); ok; top, ok = p.ordinals.highest(p.id, staying, in) {
			if err := p.deleteSurplus(top); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

// roll deletes the highest outdated pod at or above the partition, once those above it are available.
func (p *pass) roll() error {
	strategy, in := p.set.Spec.UpdateStrategy, p.wanted
	if strategy.Type == appsv1.OnDeleteStatefulSetStrategyType {
		return nil
	}
	if strategy.RollingUpdate != nil {
		in.from += int64(*strategy.RollingUpdate.Partition)
	}
	next, ok := p.ordinals.highest(p.id, outdated, in)
	if !ok {
		return nil
	}
	if _, waits := p.ordinals.highest(p.id, unhealthy, span{next.ordinal + 1, in.to}); waits {
		return nil
	}
	return p.delete(next, deletedOutdated, int32(p.update.Number), 0)
}

func (p *pass) deleteFinished(m member) error { return p.delete(m, deletedFinished, 0, 0) }

func (p *pass) deleteSurplus(m member) error {
	return p.delete(m, deletedSurplus, *p.set.Spec.Replicas, int32(p.wanted.from))
}

func (p *pass) delete(m member, reason *journal.Reason, first, second int32) error {
	err := p.env.Delete(m.pod, reason.Text(p.set.Name, int32(m.ordinal), first, second))
	_, stopping := p.ordinals.replicas.Get(m.pod)
	p.again = p.again || !stopping
	return err
}
