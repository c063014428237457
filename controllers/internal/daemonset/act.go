package daemonset

import (
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/rollout"
)

var (
	foundFailed = &journal.Reason{
		Name: "FailedDaemonPod", Event: corev1.EventTypeWarning, PlainText: true,
		Message: "Found failed daemon pod {namespace}/{text}, will try to kill it",
	}
	foundSucceeded = &journal.Reason{
		Name: "SucceededDaemonPod", Event: corev1.EventTypeNormal, PlainText: true,
		Message: "Found succeeded daemon pod {namespace}/{text}, will try to delete it",
	}

	deletedBroken   = workload.DeletedPod("it is old and not available, so {text} loses nothing")
	deletedOutdated = workload.DeletedPod("it is old, and {0} nodes were unavailable where maxUnavailable allows {1}")
	deletedStranded = workload.DeletedPod("it is old, {text} can take no new pod, and {0} are available for {1} wanted")
	surgedBroken    = workload.CreatedPod("the old pod on {text} is not available")
	surged          = workload.CreatedPod("the pod on {text} is old, and {0} nodes had two where maxSurge allows {1}")
)

// A node's failed pods are deleted at once the first time, then after 1 s, 2 s, 4 s and so on.
const (
	firstBackOff = time.Second
	lastBackOff  = 15 * time.Minute
	forgiveAfter = 2 * lastBackOff
)

// clear deletes the pods that must go from a node.
func (p *pass) clear(v *view) error {
	for _, d := range v.doomed {
		switch d.why {
		case podFailed:
			s := p.sites.get(v.place)
			if s.killedAt.Equal(p.now) {
				continue // Of several, each waits its turn.
			}
			if s.backOff = min(2*s.backOff, lastBackOff); p.now.Sub(s.killedAt) > forgiveAfter {
				s.backOff = firstBackOff
			}
			s.killedAt = p.now
			p.sites.all.Add(s)
			p.env.Record(foundFailed.Text(d.name + " on node " + v.node))
		case podSucceeded:
			p.env.Record(foundSucceeded.Text(d.name + " on node " + v.node))
		}
		p.wrote++
		if err := p.env.Delete(d.id, d.why.Text(v.node)); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) create(v *view, note journal.Note) error {
	p.wrote++
	return workload.CreatePod(p.env, podOn(p.model, v.node), 1, note)
}

func (p *pass) deleteOld(v *view, note journal.Note) error {
	old, _, _ := v.versions()
	p.wrote++
	return p.env.Delete(old.id, note)
}

// roll takes a step of a rolling update. Both limits round up: 30% of five nodes
// is two (daemonset-rolling-max-unavailable). An old pod that is not available is
// replaced whatever the limits say, so a good template can always follow a bad one.
func (p *pass) roll() error {
	c, maxSurge, maxUnavailable := &p.sets.Edit(p.id).counts, int32(0), int32(0)
	if rolling := p.set.Spec.UpdateStrategy.RollingUpdate; rolling != nil {
		maxSurge, maxUnavailable = rollout.Share(rolling.MaxSurge, c[desired], true), rollout.Share(rolling.MaxUnavailable, c[desired], true)
	}
	if maxSurge > 0 {
		return p.surge(c, maxSurge)
	}
	maxUnavailable = max(maxUnavailable, min(c[desired], 1))
	room := maxUnavailable - c[down]
	if err := p.each(broken, math.MaxInt32, func(v *view) error { return p.deleteOld(v, deletedBroken.Text(v.node)) }); err != nil {
		return err
	}
	return p.each(outdated, room, func(v *view) error { return p.deleteOld(v, deletedOutdated.Note(c[down], maxUnavailable)) })
}

func (p *pass) surge(c *counts, maxSurge int32) error {
	room := maxSurge - c[surging]
	if err := p.each(stranded, c[serving]-c[desired], func(v *view) error {
		return p.deleteOld(v, deletedStranded.Text(v.node, c[serving], c[desired]))
	}); err != nil {
		return err
	}
	if err := p.each(outdatedInPlace, room, func(v *view) error { return p.create(v, surged.Text(v.node, c[surging], maxSurge)) }); err != nil {
		return err
	}
	return p.each(brokenInPlace, math.MaxInt32, func(v *view) error { return p.create(v, surgedBroken.Text(v.node)) })
}
