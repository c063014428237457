package controlplane

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/conformance/internal/life"
)

const (
	runsOfALife = 3
	// warmUp lets the node become ready. Also, a kubelet younger than a probe's period delays that probe at random.
	warmUp = 45 * time.Second
	// stagger spreads the pods over the phases of the kubelet's loops, most of which turn once a second.
	stagger = 730 * time.Millisecond
)

// Record runs each life three times under the plane's kubelet, all at once, and then calls done for each in turn.
func (p *Plane) Record(lives []*life.Life, done func(index int, recording string, err error)) error {
	recordings, problems := make([]life.Recording, len(lives)), make([]error, len(lives))
	var (
		running sync.WaitGroup
		mu      sync.Mutex
	)
	for n := range runsOfALife * len(lives) {
		running.Go(func() {
			i := n % len(lives)
			run, reasons, err := p.live(lives[i], fmt.Sprint("run-", n), warmUp+time.Duration(n)*stagger)
			mu.Lock()
			defer mu.Unlock()
			recordings[i].Add(run, reasons)
			problems[i] = cmp.Or(problems[i], err)
		})
	}
	running.Wait()
	if err := p.ctx.Err(); err != nil {
		return p.explain(err)
	}
	for i := range lives {
		done(i, recordings[i].String(), problems[i])
	}
	return nil
}

// live runs a life in a new namespace, after a delay.
func (p *Plane) live(l *life.Life, namespace string, delay time.Duration) (run life.Run, reasons []string, err error) {
	n := life.Namespace{Context: p.ctx, Client: p.client.CoreV1(), Name: namespace}
	_, err = n.Client.Namespaces().Create(p.ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}, metav1.CreateOptions{})
	if err != nil {
		return nil, nil, err
	}
	if err := sleep(p.ctx, delay); err != nil {
		return nil, nil, err
	}
	pods, err := n.Client.Pods(namespace).Watch(p.ctx, metav1.ListOptions{ResourceVersion: "0"})
	if err != nil {
		return nil, nil, err
	}
	defer pods.Stop()
	if err := l.Begin(n); err != nil {
		return nil, nil, err
	}
	born, ended := time.Now(), make(chan error, 1)
	go func() { ended <- followSteps(l, n, born) }()
	for {
		select {
		case event := <-pods.ResultChan():
			switch pod, isPod := event.Object.(*corev1.Pod); {
			case !isPod:
				return nil, nil, errors.New("the watch on the pod broke off")
			case event.Type == watch.Deleted:
				run.Note(time.Since(born).Seconds(), life.Gone)
			default:
				run.Note(time.Since(born).Seconds(), life.Describe(pod))
			}
		case failure := <-ended:
			reasons, err = n.Reasons()
			return run, reasons, cmp.Or(failure, err)
		}
	}
}

// followSteps gives each command at its time, and returns at the end of the life.
func followSteps(l *life.Life, n life.Namespace, born time.Time) error {
	until := func(second int) error { return sleep(n.Context, time.Duration(second)*time.Second-time.Since(born)) }
	for _, step := range l.Steps {
		if err := until(step.At); err != nil {
			return err
		}
		if err := step.Do(n); err != nil {
			return err
		}
	}
	return until(l.Seconds)
}
