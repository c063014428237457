package life

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
)

// unjudged is how many seconds at either end of a life are not compared.
const unjudged = 3

// Check plays the life on kubetick, and describes the first way in which it departs from a recording.
func (l *Life) Check(recorded string) error {
	recording, err := parseRecording(recorded)
	if err != nil {
		return err
	}
	states, reasons, err := l.simulate()
	if err != nil {
		return err
	}
	compared := false
	for second := unjudged; second <= l.Seconds-unjudged; second++ {
		want, firm := recording.firm(second)
		if firm && states[second] != want {
			return fmt.Errorf("the state at %d s differs\n  the recording: %s\n  kubetick:      %s\n  kubetick's whole run:\n%s", second, want, states[second], timeline(states))
		}
		compared = compared || firm
	}
	if !compared {
		return errors.New("the recording's runs agree at no second")
	}
	if missing := slices.DeleteFunc(recording.reasons, func(reason string) bool { return slices.Contains(reasons, reason) }); len(missing) > 0 {
		return fmt.Errorf("the states agree, but kubetick has no Event for %s", strings.Join(missing, ", "))
	}
	return nil
}

func timeline(states []string) string {
	var run Run
	for second, state := range states {
		run.Note(float64(second), state)
	}
	return strings.TrimSuffix(run.String(), "\n")
}

// simulate returns the pod's state at each second, before that second's steps, and the reasons of its Events.
func (l *Life) simulate() (states, reasons []string, err error) {
	c, err := kubetick.New(kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, CPU: "64", Memory: "256Gi"}))
	if err != nil {
		return nil, nil, err
	}
	defer c.Close()
	n := Namespace{context.Background(), kubeclient.Clientset(c, kubeclient.AfterWrite(c.Settle)).CoreV1(), metav1.NamespaceDefault}
	// The pretend runtime has no such image, and its kubelet is not new either.
	if err := errors.Join(c.Behave(kubetick.Pods{Image: "*missing*"}, kubetick.PullFails()), c.Advance(time.Minute), l.Begin(n)); err != nil {
		return nil, nil, err
	}
	for second, steps := 0, l.Steps; ; second++ {
		switch pod, err := kubetick.Get[corev1.Pod](c, podName); {
		case err == nil:
			states = append(states, Describe(pod))
		case apierrors.IsNotFound(err):
			states = append(states, Gone)
		default:
			return nil, nil, err
		}
		for ; len(steps) > 0 && steps[0].At == second; steps = steps[1:] {
			if err := steps[0].Do(n); err != nil {
				return nil, nil, err
			}
		}
		if second == l.Seconds {
			reasons, err = n.Reasons()
			return states, reasons, err
		}
		if err := c.Advance(time.Second); err != nil {
			return nil, nil, err
		}
	}
}
