package controllers

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// ErrNotSettled is returned when loops keep each other busy without time passing.
var ErrNotSettled = errors.New("the control loops do not settle")

// A Step is one reconcile.
type Step struct {
	Loop string
	// Object is what was reconciled, such as "deployment.apps default/web".
	Object string
	// Writes counts the changes that it made, and Records are its decisions.
	Writes  int
	Records []*journal.Record
	// Err is the reconcile's own error, after which it is retried.
	Err error
}

// String describes the step in one line, and each of its decisions in another.
func (s *Step) String() string {
	if s == nil {
		return "nothing is due"
	}
	text := s.Loop + " reconciled " + s.Object
	if s.Err != nil {
		text += ", and failed: " + s.Err.Error()
	}
	for _, record := range s.Records {
		text += "\n  " + record.String()
	}
	return text
}

// Step does one reconcile that is due, and returns nil if there is none. The error is that of AfterStep, or a [*PanicError].
func (r *Runner) Step() (*Step, error) {
	r.wakeDue()
	env, key := r.nextKey()
	if env == nil {
		return nil, nil
	}
	return r.step(env, key)
}

func (r *Runner) step(env *Env, key store.ID) (*Step, error) {
	step, writes := &Step{Loop: env.def.Name, Object: env.nameOf(key)}, r.writes
	func() {
		defer r.server.Trace(func(record *journal.Record) { step.Records = append(step.Records, record) })()
		step.Err = env.reconcile(key)
	}()
	step.Writes = r.writes - writes
	if err := fatal(step.Err); err != nil || r.AfterStep == nil {
		return step, err
	}
	return step, r.AfterStep(step)
}

// A PanicError is returned by a loop whose user's code panicked. It stops the run, where any other error is only retried.
type PanicError struct {
	Loop, Object string
	Value        any
	// LastWrites are the loop's latest decisions, oldest first.
	LastWrites []*journal.Record
	Stack      []byte
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("%s panicked while reconciling %s: %v%s\n%s", e.Loop, e.Object, e.Value, lastWrites(e.LastWrites), e.Stack)
}

func fatal(err error) error {
	if _, panicked := err.(*PanicError); panicked { //nolint:errorlint // Only the loop itself can say so.
		return err
	}
	return nil
}

// lastWrites lists the last few of some records, each on its own line.
func lastWrites(records []*journal.Record) (text string) {
	const listed = 5
	for _, r := range records[max(0, len(records)-listed):] {
		text += "\n  " + r.Actor + ": " + r.String()
	}
	if text != "" {
		text = "\nlast writes:" + text
	}
	return text
}

// The steps that one instant may take. Starting a pod takes about three.
const (
	spareSteps     = 10_000
	stepsPerObject = 20
)

// Settle does all that is due at this instant.
func (r *Runner) Settle() error {
	r.wakeDue()
	objects := r.server.Store().Len()
	// The allowance grows with the objects, so a loop that makes them for ever needs a limit of its own.
	growths, steps := spareSteps+stepsPerObject*objects, 0
	for ; steps < spareSteps+stepsPerObject*objects && growths > 0; steps++ {
		if r.Interrupted != nil {
			if err := r.Interrupted(); err != nil {
				return err
			}
		}
		env, key := r.nextKey()
		if env == nil {
			return nil
		}
		var err error
		if r.AfterStep != nil {
			_, err = r.step(env, key)
		} else {
			err = fatal(env.reconcile(key))
		}
		if err != nil {
			return err
		}
		if now := r.server.Store().Len(); now > objects {
			if objects = now; env.def.Unordered {
				growths--
			}
		}
	}
	return r.notSettled(steps)
}

// notSettled watches a few more steps, to name who is busy with what.
func (r *Runner) notSettled(steps int) error {
	const watched, named = 100, 6
	var busy []string
	var records []*journal.Record
	for range watched {
		step, err := r.Step()
		if step == nil || err != nil {
			return err
		}
		if what := fmt.Sprintf("%s keeps reconciling %s", step.Loop, step.Object); !slices.Contains(busy, what) {
			busy = append(busy, what)
		}
		records = append(records, step.Records...)
	}
	return fmt.Errorf("%w after %d steps at %s: %s%s", ErrNotSettled, steps, r.server.Now().Format(time.RFC3339),
		strings.Join(busy[:min(len(busy), named)], "; "), lastWrites(records))
}
