package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/explain"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/rollout"
	"github.com/kubetick/kubetick/whatif"
)

// patience is how long a run goes on by default if things keep happening. It is past a rollout's default deadline.
const patience = 15 * time.Minute

// runManifests is a run without a scenario. The first manifest is nil if no file was named.
func (r *runner) runManifests(ctx context.Context, first *kubetick.Manifest) error {
	manifests, err := r.readAll(first)
	if err != nil {
		return err
	}
	if holdsLivePods(first) {
		r.warn("the files hold pods that controllers made, and are applied as new objects; to start from the output of kubectl get, use --dump")
	}
	start := &whatif.Scenario{}
	if err := r.override(start); err != nil {
		return err
	}
	c, err := start.NewCluster()
	if err != nil {
		return err
	}
	defer access.InterruptWith(ctx, c)()
	everywhere := len(r.dump) > 0 || r.load != ""
	c.Trace(func(record *journal.Record) {
		everywhere = everywhere || record.Object.Namespace != "" && record.Object.Namespace != r.namespace
	})
	story := newTimeline(r.out, c.Now(), r.verbose)
	tells := !r.inspects() && (r.o == "" || r.o == "wide")
	if tells {
		c.Trace(story.add)
	}
	meter, err := r.startMeter(c, tells)
	if err == nil {
		err = r.play(c, manifests, meter)
	}
	var outcome whatif.Outcome
	if err == nil && meter != nil {
		outcome, err = meter.Outcome()
	}
	story.flush()
	if r.warn(c.Warnings()...); err != nil {
		return err
	}
	if tells {
		fmt.Fprintf(r.out, "\nAfter %s:\n\n", c.Now().Sub(story.start).Round(time.Millisecond))
	}
	err = errors.Join(r.keep(ctx, c), r.writePage(ctx, outcome), r.inspect(c, story.start, everywhere))
	if err == nil && tells {
		err = cmp.Or(r.reportUnfinished(c), outcome.WriteGuesses(r.out))
	}
	if err == nil && r.failIfStuck {
		err = stuckIn(c)
	}
	return err
}

// stuckIn returns an error if anything waits for more than time, other than what is held back on purpose.
func stuckIn(c *kubetick.Cluster) error {
	all, err := c.Unfinished()
	fine := []explain.Cause{explain.Starting, explain.Running, explain.Terminating, explain.Paused, explain.Suspended, explain.Partition, explain.OnDelete, explain.NoConsumer}
	for _, why := range all {
		if slices.ContainsFunc(why.Causes(), func(cause explain.Cause) bool { return !slices.Contains(fine, cause) }) {
			return fmt.Errorf("%w: %s", errStuck, why.Summary())
		}
	}
	return err
}

// holdsLivePods goes by the first pod.
func holdsLivePods(m *kubetick.Manifest) bool {
	if m == nil {
		return false
	}
	for _, doc := range (*manifest.Bundle)(m).Documents() {
		if doc.GVK == api.Pods.GroupVersionKind {
			metadata := doc.Value().Field("metadata")
			return metadata.Field("uid").IsSet() && metadata.Field("ownerReferences").IsSet()
		}
	}
	return false
}

func (r *runner) readAll(first *kubetick.Manifest) ([]*kubetick.Manifest, error) {
	for _, flag := range []string{"seeds", "set", "variant", "until"} {
		if r.changed(flag) {
			return nil, fmt.Errorf("--%s needs a file of kind Scenario", flag)
		}
	}
	if !slices.Contains([]string{"", "wide", "json", "yaml"}, r.o) {
		return nil, fmt.Errorf("--output is %q, and must be wide, json or yaml", r.o)
	}
	manifests := []*kubetick.Manifest{first}
	for _, file := range r.then {
		m, err := kubetick.ReadManifest(r.stdin, r.recursive.of(file)...)
		if err != nil {
			return nil, err
		}
		manifests = append(manifests, m)
	}
	return manifests, nil
}

func (r *runner) play(c *kubetick.Cluster, manifests []*kubetick.Manifest, meter *whatif.Meter) error {
	for i, m := range manifests {
		if i > 0 {
			if err := runWhile(c, func() bool { return !rolledOut(c) }); err != nil {
				return err
			}
		}
		if m == nil {
			continue
		}
		created, err := c.CreateNamespacesFor(m)
		for _, namespace := range created {
			r.warn("created the namespace " + namespace + ", which the manifests use and do not define first")
		}
		if meter != nil {
			meter.Mark(whatif.Apply(m).String())
		}
		if err := errors.Join(err, c.ApplyManifest(m)); err != nil {
			return err
		}
	}
	if r.changed("for") {
		return c.Advance(time.Duration(r.duration))
	}
	return runWhile(c, func() bool { return true })
}

// startMeter returns nil if nothing will be shown that needs one.
func (r *runner) startMeter(c *kubetick.Cluster, tells bool) (*whatif.Meter, error) {
	switch {
	case r.html != "":
		return whatif.NewMeter(c, 0, whatif.ForPage())
	case tells:
		return whatif.NewMeter(c, 0)
	}
	return nil, nil
}

func (r *runner) writePage(ctx context.Context, outcome whatif.Outcome) error {
	if r.html == "" {
		return nil
	}
	report := whatif.Report{Name: cmp.Or(picture.TitleOf(r.files), "kubetick run"), Outcomes: []whatif.Outcome{outcome}}
	return picture.Output.Write(ctx, r.html, report.WriteHTML)
}

// runWhile advances until a condition fails, or nothing more happens within patience.
func runWhile(c *kubetick.Cluster, condition func() bool) error {
	end := c.Now().Add(patience)
	return c.RunUntil(patience, func() bool {
		next, pending := c.Clock().Next()
		return !pending || next.After(end) || !condition()
	})
}

// rollouts returns each workload that has a rollout to follow, with what rollout status says of it.
func rollouts(c *kubetick.Cluster) (statuses []rollout.Status) {
	workloads, _ := c.List("deployments,daemonsets,statefulsets", kubetick.AllNamespaces())
	for _, obj := range workloads {
		if status, err := rollout.StatusOf(obj); err == nil {
			statuses = append(statuses, status)
		} else if errors.Is(err, rollout.ErrDeadline) {
			statuses = append(statuses, rollout.Status{Message: err.Error()})
		}
	}
	return statuses
}

// rolledOut reports whether there are rollouts, and all are done.
func rolledOut(c *kubetick.Cluster) bool {
	statuses := rollouts(c)
	return len(statuses) > 0 && !slices.ContainsFunc(statuses, func(s rollout.Status) bool { return !s.Done })
}

func (r *runner) reportUnfinished(c *kubetick.Cluster) error {
	gap := "\n"
	for _, status := range rollouts(c) {
		if !status.Done {
			fmt.Fprintln(r.out, gap+status.Message)
			gap = ""
		}
	}
	return whatif.Outcome{Cluster: c}.WriteUnfinished(r.out)
}
