package kubelet

import (
	"slices"
	"time"
)

// A mount is tried again after a second, and then at twice the age each time, until the tries are this far apart.
const lastMountDelay = 122 * time.Second

// mountAt returns the first try at or after an age: 0, 1, 2, 4 ... 128, 250, 372 s. See the life volume-arrives.
func mountAt(age time.Duration) time.Duration {
	if age <= 0 {
		return 0
	}
	at := time.Second
	for at < age && at < lastMountDelay {
		at *= 2
	}
	return ticks{anchor: at, extra: at, period: lastMountDelay}.next(age)
}

// epoch is when the pod's volumes were mounted, which is when its sandbox is begun and its probes start to tick.
func (p *pass) epoch() time.Time { return later(p.startTime, p.state.Mounted) }

func (p *pass) startAfter() (delay time.Duration) {
	if len(p.k.rules) == 0 && len(p.pod.Annotations) == 0 && len(p.k.inherited.Timings) == 0 {
		return usualStart
	}
	for i := range p.mains {
		delay = max(delay, p.behaviorOf(&p.mains[i], 0).startAfter)
	}
	return delay
}

// makeSandbox waits for the volumes, and then for the slowest container's start-after.
func (p *pass) makeSandbox() bool {
	if (p.pod.Status.StartTime == nil || p.state.Unmounted) && !p.mount() {
		return false
	}
	p.sandboxed = p.reached(p.epoch(), p.startAfter()) && p.mount()
	p.syncing = p.syncing || p.sandboxed
	return p.sandboxed
}

// mount reports whether the pod's volumes are mounted.
func (p *pass) mount() bool {
	if !p.attach() {
		return false
	}
	if missing := p.missingVolume(); missing != "" {
		if !slices.Equal(p.state.waitsFor, p.k.stateOf(p.id).waitsFor) {
			p.note(failedMount.Text(missing))
		}
		p.state.Unmounted = true
	} else if p.state.Unmounted && p.reached(p.startTime, mountAt(p.now.Sub(p.startTime))) {
		if p.state.Unmounted = false; p.now.After(p.startTime) {
			p.state.Mounted = p.now
		}
	}
	return !p.state.Unmounted
}
