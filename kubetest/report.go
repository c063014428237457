package kubetest

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/explain"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/table"
	"github.com/kubetick/kubetick/journal"
)

// linesShown bounds each section of a report.
const linesShown = 25

// Report says what is unfinished and why, which errors loops last met, what happened
// lately, which faults struck and which rules never did. A test that fails logs it without being asked.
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
		section("faults", struck) +
		c.unmetRules()
}

func (c *Cluster) unmetRules() string {
	var lines []string
	for _, rule := range c.Faults.Unmet() {
		lines = append(lines, rule.String())
	}
	return section("fault rules that never struck", lines)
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
func (c *Cluster) lastErrors(records []*journal.Record, stuck map[explain.Object]bool) (lines []string) {
	seen := map[[3]string]bool{}
	for _, r := range slices.Backward(records) {
		subject := explain.Object{Kind: strings.ToLower(r.Subject.Kind), Namespace: r.Subject.Namespace, Name: r.Subject.Name}
		if reason := r.Reason(); reason.Meaning != meaning.CannotReconcile && (reason.Event != corev1.EventTypeWarning || !stuck[subject]) {
			continue
		}
		if key := [3]string{r.Actor, r.Subject.Namespace, r.Subject.String()}; !seen[key] {
			seen[key], lines = true, append(lines, c.line(r))
		}
	}
	return lines
}

// unfinished also returns the objects that it names.
func (c *Cluster) unfinished() (lines []string, stuck map[explain.Object]bool) {
	stuck = map[explain.Object]bool{}
	all, _ := c.Unfinished() // A closed cluster has nothing to show.
	for _, e := range all {
		stuck[e.Object], lines = true, append(lines, e.Tree()...)
	}
	return lines, stuck
}
