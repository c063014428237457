package controllers

import "github.com/kubetick/kubetick/internal/file/saved"

func (r *Runner) parts() []saved.Field {
	parts := []saved.Field{{Name: "timers set", Value: &r.set}}
	for _, env := range r.loops {
		parts = append(parts, saved.Field{Name: env.def.Name, Value: &savedLoop{env}})
	}
	return parts
}

// SaveTo writes each loop, with its queue and its timers, into a saved cluster.
// A loop must be a pointer to a struct, and tag what is not to be saved: see package saved.
func (r *Runner) SaveTo(w *saved.Writer) { w.Fields(r.parts()...) }

// LoadFrom gives the runner's loops the state that those of the same names had in a saved cluster.
func (r *Runner) LoadFrom(from *saved.Reader) { from.Fields(r.parts()...) }

type savedLoop struct{ *Env }

func (l *savedLoop) parts() []saved.Field {
	return []saved.Field{{Name: "queue", Value: &l.queue}, {Name: "keys", Value: &l.keys}, {Name: "state", Value: l.loop}}
}

func (l *savedLoop) SaveTo(w *saved.Writer) { w.Fields(l.parts()...) }

func (l *savedLoop) LoadFrom(r *saved.Reader) {
	*l.Env = Env{Server: l.Server, runner: l.runner, def: l.def, index: l.index}
	l.loop = l.def.New(l.Env)
	r.Fields(l.parts()...)
	for key, state := range l.keys.All() {
		if state.timerOrder != 0 {
			l.runner.timers.Add(timer{state.timerAt, state.timerOrder, l.index, key})
		}
	}
}
