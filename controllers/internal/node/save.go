package node

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/handle"
)

func (l *lifecycle) Save(d *saved.Draft) error {
	to := &d.NodeLifecycle
	for id, since := range l.silentSince.All() {
		to.SilentSince = append(to.SilentSince, saved.Moment{ID: id, At: since})
	}
	for c := range l.zones.line.All() {
		to.TaintDue = append(to.TaintDue, saved.Moment{ID: c.node, At: c.due})
	}
	for name, z := range l.zones.byName.All() {
		to.Zones = append(to.Zones, saved.Zone{Name: name, Interval: z.interval, NextTaint: z.open})
	}
	to.Halted = l.zones.halted
	return nil
}

func (l *lifecycle) Restore(o *saved.Opened) error {
	o.Replay()
	from, z := &o.NodeLifecycle, &l.zones
	for _, silence := range from.SilentSince {
		if _, silent := l.silentSince.Get(silence.ID); silent {
			l.silentSince.Set(silence.ID, silence.At)
		}
	}
	for _, due := range from.TaintDue {
		if c, waiting := z.line.Delete(z.unwell.At(due.ID)); waiting {
			c.due = due.At
			z.line.Add(c)
			z.unwell.Set(c.node, c)
		}
	}
	for _, pace := range from.Zones {
		if known, exists := z.byName.Get(pace.Name); exists {
			known.interval, known.open = pace.Interval, pace.NextTaint
			z.byName.Set(pace.Name, known)
		}
	}
	z.halted = from.Halted
	return nil
}

func (e *evictor) Save(d *saved.Draft) error {
	for id, s := range e.stays.All() {
		d.TaintEvictions = append(d.TaintEvictions, saved.TaintEviction{Pod: id, Ends: s.ends, Taint: s.taint, Seconds: s.seconds})
	}
	return nil
}

func (e *evictor) Restore(o *saved.Opened) error {
	o.Replay()
	for _, s := range o.TaintEvictions {
		e.stays.Set(s.Pod, stay{s.Ends, s.Taint, s.Seconds})
	}
	return nil
}

func (c *collector) Save(d *saved.Draft) error {
	d.PodGC = saved.PodGC{SweepAt: c.sweepAt, Stuck: c.stuck.Keys()}
	for name, a := range c.missing.All() {
		d.PodGC.MissingNodes = append(d.PodGC.MissingNodes, saved.MissingNode{Name: name, Until: a.until, Cause: d.Cause(a.cause)})
	}
	return nil
}

func (c *collector) Restore(o *saved.Opened) error {
	o.Replay()
	c.sweepAt, c.stuck, c.missing = o.PodGC.SweepAt, idSet{}, cow.Map[string, absence]{}
	for _, id := range o.PodGC.Stuck {
		c.stuck.Edit(id)
	}
	for _, node := range o.PodGC.MissingNodes {
		c.missing.Set(node.Name, absence{node.Until, o.Cause(node.Cause)})
	}
	return nil
}

func (d *Drainer) Save(file *saved.Draft) error {
	to := &file.Drains
	to.LastCall = d.lastLine
	for call, nodes := range d.lines.All() {
		to.Calls = append(to.Calls, saved.DrainCall{Call: call, Nodes: nodes})
	}
	for id, n := range d.nodes.All() {
		to.Nodes = append(to.Nodes, saved.DrainedNode{
			ID: id, Call: n.line, Phase: saved.DrainPhases[n.phase], Force: n.options.Force, EmptyDir: n.options.EmptyDir, AtOnce: n.options.AtOnce,
			Began: file.Cause(n.began),
		})
	}
	for id, l := range d.leavers.All() {
		_, parked := d.parked.Get(l.spot)
		to.Pods = append(to.Pods, saved.DrainedPod{
			ID: id, Node: l.node, Tried: l.tried, Refusal: l.refusal, Settled: l.settled, Budget: l.spot.budget, Ready: l.spot.ready, Parked: parked,
		})
	}
	return nil
}

func (d *Drainer) Restore(o *saved.Opened) error {
	from := &o.Drains
	d.lastLine = from.LastCall
	for _, call := range from.Calls {
		if call.Call == 0 {
			return saved.Invalid("a drain has no number")
		}
		d.lines.Set(call.Call, call.Nodes)
	}
	for _, n := range from.Nodes {
		at := slices.Index(saved.DrainPhases, n.Phase)
		if at < 0 {
			return saved.Invalid("a drain is in the phase %q", n.Phase)
		}
		if _, exists := controllers.Get[*corev1.Node](d.env, n.ID); exists {
			d.nodes.Set(n.ID, drain{handle.DrainOptions{Force: n.Force, EmptyDir: n.EmptyDir, AtOnce: n.AtOnce}, n.Call, phase(at), o.Cause(n.Began)})
		}
	}
	for _, pod := range from.Pods {
		_, exists := controllers.Get[*corev1.Pod](d.env, pod.ID)
		_, twice := d.leavers.Get(pod.ID)
		if _, draining := d.nodes.Get(pod.Node); !exists || !draining || twice {
			continue
		}
		l := leaver{node: pod.Node, tried: pod.Tried, refusal: pod.Refusal, settled: pod.Settled}
		if pod.Budget != 0 {
			l.spot = spot{group{pod.Budget, pod.Ready}, beatOf(pod.Tried), pod.ID}
		}
		if pod.Parked {
			d.parked.Add(l.spot)
		}
		d.leavers.Set(pod.ID, l)
		d.byNode.Add(pod.Node, pod.ID)
	}
	return nil
}
