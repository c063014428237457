package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/kubetick/kubetick/conformance/internal/controlplane"
	"github.com/kubetick/kubetick/conformance/internal/play"
)

// A runner plays cases and counts the verdicts.
type runner struct {
	ctx               context.Context
	out               io.Writer
	programs, kubectl string
	jobs, planes      int

	// mu lets one case at a time be judged.
	mu             sync.Mutex
	passed, failed int
}

func (r *runner) prepare(ctx context.Context, out io.Writer) (err error) {
	if r.jobs < 1 || r.planes < 1 {
		return errors.New("--jobs and --planes must be at least 1")
	}
	r.ctx, r.out = ctx, out
	r.kubectl, err = controlplane.Program(r.programs, "kubectl")
	return err
}

func (r *runner) serve() error {
	plane, err := controlplane.Start(r.ctx, r.programs)
	if err != nil {
		return err
	}
	defer plane.Stop()
	fmt.Fprintln(r.out, plane.Kubeconfig())
	<-r.ctx.Done()
	return nil
}

// alone plays each script on a control plane of its own.
func (r *runner) alone(scripts []script, judge func(script, string)) error {
	return r.each(scripts, r.planes, func(s script) error { return r.together([]script{s}, 1, judge) })
}

// together plays scripts on one control plane, and hands each transcript to judge, one
// at a time. A script that cannot be played fails.
func (r *runner) together(scripts []script, atOnce int, judge func(script, string)) error {
	plane, err := controlplane.Start(r.ctx, r.programs)
	if err != nil {
		return err
	}
	defer plane.Stop()
	return r.each(scripts, atOnce, func(s script) error {
		transcript, err := plane.Play(s.text)
		r.mu.Lock()
		defer r.mu.Unlock()
		if err == nil {
			judge(s, transcript)
		} else if r.ctx.Err() == nil {
			r.verdict(s, err)
		}
		return nil
	})
}

// each calls a function for some scripts at a time, until it fails or the program is interrupted.
func (r *runner) each(scripts []script, atOnce int, do func(script) error) error {
	ctx, fail := context.WithCancelCause(r.ctx)
	defer fail(nil)
	var running sync.WaitGroup
	slots := make(chan struct{}, atOnce)
	for _, s := range scripts {
		if slots <- struct{}{}; ctx.Err() != nil {
			break
		}
		running.Go(func() {
			if err := do(s); err != nil {
				fail(err)
			}
			<-slots
		})
	}
	running.Wait()
	return context.Cause(ctx)
}

func (r *runner) verdict(s script, problem error) {
	if problem != nil {
		r.failed++
		fmt.Fprintf(r.out, "FAIL %s: %v\n", s.name(), problem)
	} else {
		r.passed++
		fmt.Fprintf(r.out, "ok   %s\n", s.name())
	}
}

func (r *runner) finish(err error) error {
	fmt.Fprintf(r.out, "%d passed, %d failed\n", r.passed, r.failed)
	if err == nil && r.failed > 0 {
		return errors.New("not every case passed")
	}
	return err
}

func (r *runner) record(scripts []script) error {
	first := map[script]string{}
	if err := r.alone(scripts, func(s script, transcript string) { first[s] = transcript }); err != nil {
		return err
	}
	played := slices.DeleteFunc(scripts, func(s script) bool { return first[s] == "" })
	return r.finish(r.alone(played, func(s script, second string) {
		err := compare("one run", first[s], "another", second)
		if err == nil {
			err = os.WriteFile(s.path+".recorded", []byte(second), 0o644)
		}
		r.verdict(s, err)
	}))
}

func (r *runner) recheck(scripts []script) error {
	return r.finish(r.alone(scripts, func(s script, transcript string) { r.verdict(s, compareWithRecording(s, "Kubernetes", transcript)) }))
}

func (r *runner) check(scripts []script) error {
	return r.finish(r.each(scripts, 1, func(s script) error {
		transcript, err := play.Simulated(r.kubectl, s.text)
		if err == nil {
			err = compareWithRecording(s, "kubetick", transcript)
		}
		r.verdict(s, err)
		return nil
	}))
}

func compareWithRecording(s script, source, transcript string) error {
	recorded, err := os.ReadFile(s.path + ".recorded")
	if err != nil {
		return err
	}
	return compare("the recording", string(recorded), source, transcript)
}

// compare describes the first step at which two transcripts differ.
func compare(nameA, a, nameB, b string) error {
	stepsA, stepsB := steps(a), steps(b)
	for i := range min(len(stepsA), len(stepsB)) {
		if stepsA[i] != stepsB[i] {
			return fmt.Errorf("step %d differs\n  %s:\n    $ %s\n  %s:\n    $ %s", i+1, nameA, indent(stepsA[i]), nameB, indent(stepsB[i]))
		}
	}
	if len(stepsA) != len(stepsB) {
		return fmt.Errorf("%s has %d steps, and %s has %d", nameA, len(stepsA), nameB, len(stepsB))
	}
	return nil
}

func steps(transcript string) []string {
	return strings.Split("\n"+strings.TrimSuffix(transcript, "\n"), "\n$ ")[1:]
}

func indent(text string) string { return strings.ReplaceAll(text, "\n", "\n    ") }
