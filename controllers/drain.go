package controllers

import (
	"fmt"
	"strings"
)

// A DrainStatus says how far the drain of some nodes has got.
type DrainStatus struct {
	// Done is true once every node is drained, and Pending names those that are not.
	Done    bool
	Pending []string
	// Pods are those that have yet to go from the nodes whose turn has come.
	Pods []Holdout
}

// A Holdout is a pod that a drain waits for.
type Holdout struct {
	Node, Namespace, Name string
	// Why is the last refusal of its eviction, or "it is terminating".
	Why string
}

// String gives the status in one line.
func (s DrainStatus) String() string {
	if s.Done {
		return "drained"
	}
	if len(s.Pending) == 0 {
		return s.holdouts()
	}
	return strings.TrimSuffix("draining "+brief(s.Pending, ", ")+": "+s.holdouts(), ": ")
}

func (s DrainStatus) holdouts() string {
	lines := make([]string, len(s.Pods))
	for i, pod := range s.Pods {
		lines[i] = fmt.Sprintf("pod %s/%s on %s: %s", pod.Namespace, pod.Name, pod.Node, pod.Why)
	}
	return brief(lines, "; ")
}

func brief(items []string, separator string) string {
	const shown = 5
	if len(items) > shown {
		return fmt.Sprintf("%s%sand %d more", strings.Join(items[:shown], separator), separator, len(items)-shown)
	}
	return strings.Join(items, separator)
}
