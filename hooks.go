package kubetick

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
)

// AfterEachStep calls a check after every reconcile by any loop, until stop is
// called. It may read the cluster, and its error ends whatever call is driving time.
// A fork has none of its parent's checks.
func (c *Cluster) AfterEachStep(check func(*Step) error) (stop func()) {
	if check == nil {
		return func() {}
	}
	set := func(edit func([]*func(*Step) error) []*func(*Step) error) {
		_ = c.reading(func() error {
			if c.checks, c.runner.AfterStep = edit(slices.Clone(c.checks)), c.runChecks; len(c.checks) == 0 {
				c.runner.AfterStep = nil
			}
			return nil
		})
	}
	set(func(checks []*func(*Step) error) []*func(*Step) error { return append(checks, &check) })
	return func() {
		set(func(checks []*func(*Step) error) []*func(*Step) error {
			return slices.DeleteFunc(checks, func(other *func(*Step) error) bool { return other == &check })
		})
	}
}

func (e *engine) runChecks(step *Step) error {
	checks := e.checks
	return e.gate.Free(func() error {
		for _, check := range checks {
			if err := (*check)(step); err != nil {
				return err
			}
		}
		return nil
	})
}

// ChooseTurns lets a function pick, by position, the loop that goes next whenever
// a user's loop has work beside another loop. The first is the usual choice. The
// function must not call the cluster, and a fork does not inherit it.
func (c *Cluster) ChooseTurns(choose func(loops []string) int) {
	_ = c.reading(func() error {
		c.runner.Choose = choose
		return nil
	})
}

// An admitter is a user's admission, as it can be made again for a fork.
type admitter struct {
	name      string
	namespace string
	factory   func(*Cluster) api.Admission
}

// AddAdmission adds the stand-in for a webhook. The factory gets the cluster that
// its functions are to use, and is called again for each fork. They run in the middle
// of a write, during which any goroutine may read, and other writers wait.
func (c *Cluster) AddAdmission(factory func(*Cluster) api.Admission) error {
	if factory == nil {
		return errNilFunction
	}
	a := admitter{namespace: c.namespace, factory: factory}
	admission := a.build(c.engine)
	if a.name = admission.Name; admission.Kind == nil {
		return errors.New("an admission needs a kind")
	}
	return c.writing(func() error {
		c.admitters = append(c.admitters, a)
		c.server.Admit(admission)
		return nil
	})
}

func (a admitter) build(e *engine) api.Admission {
	callback := &access.Callback{}
	admission := a.factory(e.view(a.namespace, callback))
	if mutate := admission.Mutate; mutate != nil {
		admission.Mutate = func(obj, old Object, o api.Options) (mutated Object, err error) {
			err = e.admit(callback, func() (err error) {
				mutated, err = mutate(obj, old, o)
				return err
			})
			return mutated, err
		}
	}
	if validate := admission.Validate; validate != nil {
		admission.Validate = func(obj, old Object, o api.Options) error {
			return e.admit(callback, func() error { return validate(obj, old, o) })
		}
	}
	return admission
}

// admit runs a user's admission function, whose panic refuses the write.
func (e *engine) admit(callback *access.Callback, work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v", value)
		}
	}()
	return e.gate.Pause(func() error { return callback.Run(work) })
}
