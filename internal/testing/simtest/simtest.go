// Package simtest drives a cluster through its public API for the project's own
// tests, and shows it in the words of the recordings.
package simtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/summary"
)

// A Sim is a cluster whose helpers fail the test.
type Sim struct {
	*kubetick.Cluster
	summary.Scrubber
	t testing.TB
}

// New returns a cluster that is closed with the test.
func New(t testing.TB, options ...kubetick.Option) *Sim {
	t.Helper()
	c, err := kubetick.New(options...)
	require.NoError(t, err)
	return Wrap(t, c)
}

// Wrap is [New] for a cluster that exists, such as a fork.
func Wrap(t testing.TB, c *kubetick.Cluster) *Sim {
	t.Cleanup(c.Close)
	return &Sim{Cluster: c, t: t}
}

// Do requires that a call succeeded, and settles.
func (s *Sim) Do(err error) {
	s.t.Helper()
	require.NoError(s.t, err)
	require.NoError(s.t, s.Settle())
}

// Load applies manifests, one document each, and settles.
func (s *Sim) Load(documents ...string) {
	s.t.Helper()
	s.Do(s.ApplyYAML([]byte(strings.Join(documents, "\n---\n"))))
}

// Pass advances time by a number of seconds.
func (s *Sim) Pass(seconds int) {
	s.t.Helper()
	require.NoError(s.t, s.Advance(time.Duration(seconds)*time.Second))
	require.NoError(s.t, s.LearnFrom(s.lister))
}

// All lists kinds in every namespace.
func (s *Sim) All(kinds string) []kubetick.Object {
	s.t.Helper()
	objects, err := s.lister(kinds)
	require.NoError(s.t, err)
	return objects
}

func (s *Sim) lister(kinds string) ([]kubetick.Object, error) {
	return s.List(kinds, kubetick.AllNamespaces())
}

// Observe returns the lines of a recording's observe step, for some of [summary.Kinds] or all.
func (s *Sim) Observe(kinds ...string) string {
	s.t.Helper()
	lines, err := s.Scrubber.Observe(s.lister, kinds)
	require.NoError(s.t, err)
	return strings.Join(lines, "\n")
}

// Expect requires that [Sim.Observe] gives these lines, which may be indented, for kinds separated by spaces.
func (s *Sim) Expect(kinds, lines string) {
	s.t.Helper()
	require.Equal(s.t, Lines(lines), s.Observe(strings.Fields(kinds)...))
}

// ExpectTable requires a table, in which runs of spaces do not matter and rows are sorted once scrubbed.
func (s *Sim) ExpectTable(kinds, lines string, options ...kubetick.ListOption) {
	s.t.Helper()
	require.NoError(s.t, s.LearnFrom(s.lister))
	table, err := s.Table(kinds, options...)
	require.NoError(s.t, err)
	rows := strings.Split(Lines(s.Scrub(table)), "\n")
	slices.Sort(rows[1:])
	require.Equal(s.t, Lines(lines), strings.Join(rows, "\n"))
}

// ExpectEvents requires the distinct events on a kind of object, for reasons separated by spaces or for all.
func (s *Sim) ExpectEvents(kind, reasons, lines string) {
	s.t.Helper()
	require.NoError(s.t, s.LearnFrom(s.lister))
	events, err := s.Events(s.lister, kind, strings.Fields(reasons))
	require.NoError(s.t, err)
	require.Equal(s.t, Lines(lines), Lines(strings.Join(events, "\n")))
}

// Lines drops blank lines and indentation, and makes each run of spaces one.
func Lines(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}

// Pods returns the pods that match a selector and are not being deleted, oldest first.
func (s *Sim) Pods(selector string) []*corev1.Pod {
	s.t.Helper()
	pods, err := kubetick.List[corev1.Pod](s.Cluster, kubetick.Labels(selector))
	require.NoError(s.t, err)
	slices.SortStableFunc(pods, func(a, b *corev1.Pod) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	return slices.DeleteFunc(pods, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil })
}

// Pick makes a pod appear as <alias>, and returns it as a target such as "pod/web-x7k2p".
func (s *Sim) Pick(alias string, pod *corev1.Pod) string {
	s.Alias(pod.Name, "<"+alias+">")
	return "pod/" + pod.Name
}

// Placement counts the pods that match a selector on each node, as "node-1=2 none=1".
func (s *Sim) Placement(selector string) string {
	s.t.Helper()
	counts := map[string]int{}
	for _, pod := range s.Pods(selector) {
		counts[cmp.Or(pod.Spec.NodeName, "none")]++
	}
	return summary.Placement(counts)
}

// Get returns an object that must exist.
func Get[T any, P kubetick.Pointer[T]](s *Sim, name string) *T {
	s.t.Helper()
	obj, err := kubetick.Get[T, P](s.Cluster, name)
	require.NoError(s.t, err)
	return obj
}

// A Workload is a manifest in brief. Its pods have the label app=Name and one container, "app".
type Workload struct {
	// Kind is Deployment if empty, and Image is web:v1.
	Kind, Name, Image string
	// Spec, Annotations, Pod and Container are entries in YAML's flow style, such as "replicas: 3, paused: true",
	// for the workload's spec, the pods' annotations, the pods' spec and the container.
	Spec, Annotations, Pod, Container string
}

// YAML returns the manifest.
func (w Workload) YAML() string {
	kind, apiVersion, labels := cmp.Or(w.Kind, "Deployment"), "apps/v1", "{app: "+w.Name+"}"
	podMeta := fmt.Sprintf("labels: %s, annotations: {%s}", labels, w.Annotations)
	podSpec := fmt.Sprintf("{containers: [{name: app, image: %q, %s}], %s}", cmp.Or(w.Image, "web:v1"), w.Container, w.Pod)
	selector := "selector: {matchLabels: " + labels + "},"
	switch kind {
	case "Pod":
		return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s, %s}, spec: %s}", w.Name, podMeta, podSpec)
	case "ReplicationController":
		apiVersion, selector = "v1", ""
	case "Job":
		apiVersion, selector = "batch/v1", ""
	}
	if strings.Contains(w.Spec, "selector:") {
		selector = ""
	}
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, spec: {%s template: {metadata: {%s}, spec: %s}, %s}}",
		apiVersion, kind, w.Name, selector, podMeta, podSpec, w.Spec)
}
