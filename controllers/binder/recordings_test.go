package binder_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/pods"
	"github.com/kubetick/kubetick/internal/simtest"
	"github.com/kubetick/kubetick/scheduler"
)

// TestRecordings plays the steps that Kubernetes 1.34.3 was given, and compares what each look showed.
func TestRecordings(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.case")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			p := player{simtest.New(t, kubetick.WithNodes(0)), t, map[string]string{}}
			for _, file := range strings.Split(read(t, path), "\n-- ")[1:] {
				name, content, _ := strings.Cut(file, " --\n")
				p.files[name] = content
			}
			for _, step := range strings.Split("\n"+read(t, strings.TrimSuffix(path, "case")+"recorded"), "\n$ ")[1:] {
				command, shown, _ := strings.Cut(step, "\n")
				p.play(strings.Fields(strings.TrimPrefix(command, "kubectl ")), shown)
			}
		})
	}
}

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

type player struct {
	*simtest.Sim
	t     *testing.T
	files map[string]string
}

func (p player) number(text string) int {
	n, err := strconv.Atoi(strings.Trim(text, "-=values"))
	require.NoError(p.t, err)
	return n
}

func (p player) play(words []string, shown string) {
	switch verb, noun := words[0], words[1]; {
	case verb == "nodes":
		group := kubetick.Nodes{Count: p.number(noun), Extended: map[string]string{"ephemeral-storage": "0"}}
		if len(words) > 2 {
			_, group.Zone, _ = strings.Cut(words[2], "=")
		}
		_, err := p.AddNodes(group)
		p.Do(err)
		p.Pass(2)
	case verb == "advance":
		p.Pass(p.number(noun))
	case verb == "events":
		p.ExpectEvents(noun, strings.Join(words[2:], " "), shown)
	case verb == "get":
		require.Equal(p.t, simtest.Lines(shown), p.columns(noun), "at %s", p.Now())
	case verb == "create" && noun == "-f":
		for document := range strings.SplitSeq(p.files[words[2]], "---\n") {
			p.Load(document)
		}
	case verb == "create" && noun == "namespace":
		p.Load("{apiVersion: v1, kind: Namespace, metadata: {name: " + words[2] + "}}")
	case verb == "create" && noun == "priorityclass":
		p.Load(priorityClass(words[2], p.number(words[3])))
	case verb == "delete":
		p.Do(p.Delete(noun + "/" + words[2]))
	case verb == "label":
		p.Do(p.Label(noun+"/"+words[2], words[3]))
	case verb == "cordon":
		p.Do(p.Patch("node/"+noun, `{"spec": {"unschedulable": true}}`))
	case verb == "taint" && words[3] == "team=a:NoSchedule":
		p.Do(p.Patch("node/"+words[2], `{"spec": {"taints": [{"key": "team", "value": "a", "effect": "NoSchedule"}]}}`))
	case verb == "taint" && words[3] == "team-":
		p.Do(p.Patch("node/"+words[2], `{"spec": {"taints": null}}`))
	default:
		p.t.Fatalf("no way to play %q", words)
	}
}

// columns prints the custom columns that the cases ask of pods or of claims.
func (p player) columns(kind string) string {
	rows := []string{map[string]string{"pods": "NAME NODE NOMINATED WHY", "pvc": "NAME VOLUME NODE"}[kind]}
	objects, err := p.List(kind)
	require.NoError(p.t, err)
	for _, obj := range objects {
		var cells []string
		switch o := obj.(type) {
		case *corev1.Pod:
			cells = []string{o.Spec.NodeName, o.Status.NominatedNodeName, whyWaiting(o)}
		case *corev1.PersistentVolumeClaim:
			cells = []string{o.Spec.VolumeName, o.Annotations[scheduler.SelectedNode]}
		}
		for i := range cells {
			cells[i] = cmp.Or(cells[i], "<none>")
		}
		rows = append(rows, strings.Join(slices.Insert(cells, 0, obj.GetName()), " "))
	}
	return strings.Join(rows, "\n")
}

func whyWaiting(pod *corev1.Pod) string {
	return cmp.Or(pods.Condition(pod, corev1.PodScheduled), &corev1.PodCondition{}).Message
}

func priorityClass(name string, value int) string {
	return fmt.Sprintf("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: %d}", name, value)
}
