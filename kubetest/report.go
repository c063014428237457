package kubetest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/pods"
	"github.com/kubetick/kubetick/internal/table"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/rollout"
	"github.com/kubetick/kubetick/store"
)

// linesShown bounds each section of a report.
const linesShown = 25

// Report says what is unfinished and why, which errors loops last met, what happened
// lately and which faults struck. A test that fails logs it without being asked.
func (c *Cluster) Report() string {
	select {
	case <-c.Done():
		return "the cluster is closed"
	default:
	}
	records := c.Journal()
	var history, struck []string
	for _, r := range records[max(0, len(records)-linesShown):] {
		history = append(history, c.line(r))
	}
	for _, f := range c.Faults.Injected() {
		struck = append(struck, fmt.Sprintf("%10s  %s", c.elapsed(f.At), f))
	}
	lines, stuck := c.unfinished()
	return fmt.Sprintf("the cluster at %s", c.elapsed(c.Now())) +
		section("stuck or unfinished", lines) +
		section("last errors and warnings, newest first", c.lastErrors(records, stuck)) +
		section("recent history", history) +
		section("faults", struck)
}

func section(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	if more := len(lines) - linesShown; more > 0 {
		lines = append(lines[:linesShown], fmt.Sprintf("and %d more", more))
	}
	text := "\n" + title + ":"
	for _, line := range lines {
		text += "\n  " + table.Escape(line)
	}
	return text
}

func (c *Cluster) line(r *journal.Record) string {
	return fmt.Sprintf("%10s  %s  %s: %s", c.elapsed(r.Time()), r.Actor, r.Subject, r)
}

// lastErrors returns the latest complaint of each loop about each object. A warning matters only while its object is stuck.
func (c *Cluster) lastErrors(records []*journal.Record, stuck map[store.ID]bool) (lines []string) {
	seen := map[[3]string]bool{}
	for _, r := range slices.Backward(records) {
		if reason := r.Reason(); reason.Name != "ReconcileError" && reason.Name != "TerminalError" && (reason.Event != corev1.EventTypeWarning || !stuck[r.Subject.ID]) {
			continue
		}
		if key := [3]string{r.Actor, r.Subject.Namespace, r.Subject.String()}; !seen[key] {
			seen[key], lines = true, append(lines, c.line(r))
		}
	}
	return lines
}

// unfinished puts pods last, so that many of them do not crowd out their owners.
func (c *Cluster) unfinished() (lines []string, stuck map[store.ID]bool) {
	var ofPods []string
	stuck = map[store.ID]bool{}
	_ = c.Server(func(s *api.Server) error { // A closed cluster has nothing to show.
		for _, entry := range s.Store().All() {
			why := append(held(entry.Object), lacks(entry.Object)...)
			if len(why) == 0 {
				continue
			}
			stuck[entry.ID] = true
			line := entry.String()
			if entry.Namespace != "" && entry.Namespace != corev1.NamespaceDefault {
				line += " in " + entry.Namespace
			}
			if line += ": " + strings.Join(why, "; "); entry.Collection == api.Pods.Collection {
				ofPods = append(ofPods, line)
			} else {
				lines = append(lines, line)
			}
		}
		return nil
	})
	return append(lines, ofPods...), stuck
}

func held(obj store.Object) []string {
	switch {
	case obj.GetDeletionTimestamp() == nil:
		return nil
	case len(obj.GetFinalizers()) == 0:
		return []string{"being deleted"}
	default:
		return []string{"being deleted, held by the finalizers " + strings.Join(obj.GetFinalizers(), ", ")}
	}
}

// lacks says what keeps an object from being ready or done.
func lacks(obj store.Object) (why []string) {
	switch o := obj.(type) {
	case *corev1.Pod:
		return podLacks(o)
	case *corev1.Node:
		for _, c := range o.Status.Conditions {
			if c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue {
				why = append(why, reasoned("not ready", c.Reason, c.Message))
			}
		}
	case *corev1.PersistentVolumeClaim:
		if o.Status.Phase != corev1.ClaimBound {
			why = append(why, "not bound")
		}
	case *appsv1.ReplicaSet:
		for _, c := range o.Status.Conditions {
			why = append(why, reasoned(string(c.Type), c.Reason, c.Message))
		}
	case *batchv1.Job:
		if o.Status.CompletionTime == nil {
			why = append(why, fmt.Sprintf("not complete: %d active, %d succeeded, %d failed", o.Status.Active, o.Status.Succeeded, o.Status.Failed))
		}
	case *unstructured.Unstructured:
		conditions, _, _ := unstructured.NestedSlice(o.Object, "status", "conditions")
		for _, item := range conditions {
			if c, _ := item.(map[string]any); (c["type"] == "Ready" || c["type"] == "Available") && c["status"] != "True" {
				reason, _ := c["reason"].(string)
				message, _ := c["message"].(string)
				why = append(why, reasoned(fmt.Sprint(c["type"], "=", c["status"]), reason, message))
			}
		}
	default:
		if status, err := rollout.StatusOf(obj); errors.Is(err, rollout.ErrDeadline) {
			why = append(why, err.Error())
		} else if err == nil && !status.Done {
			why = append(why, strings.TrimSpace(status.Message))
		}
	}
	return why
}

func podLacks(pod *corev1.Pod) []string {
	if pods.Ready(pod) || pod.Status.Phase == corev1.PodSucceeded {
		return nil
	}
	why := []string{reasoned(string(pod.Status.Phase)+" and not ready", pod.Status.Reason, pod.Status.Message)}
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse {
			why = append(why, reasoned("no node", c.Reason, c.Message))
		}
	}
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		switch name, state := "container "+c.Name, c.State; {
		case state.Waiting != nil:
			why = append(why, reasoned(name+" waits", state.Waiting.Reason, state.Waiting.Message))
		case state.Terminated != nil && state.Terminated.ExitCode != 0:
			why = append(why, fmt.Sprintf("%s exited with code %d", name, state.Terminated.ExitCode))
		case state.Running != nil && !c.Ready:
			why = append(why, name+" runs but is not ready")
		}
	}
	return why
}

func reasoned(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}
