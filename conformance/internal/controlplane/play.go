package controlplane

import (
	"cmp"
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/conformance/internal/play"
)

// Play plays a case in real time. Isolated cases of different names may be played at
// once, and are cleared away afterwards, though one's nodes make the scheduler try
// another's waiting pods again. Any other case needs a plane of its own.
func (p *Plane) Play(text string) (transcript string, err error) {
	kubectl, err := Program(p.programs, "kubectl")
	if err != nil {
		return "", err
	}
	clock := &timetable{ctx: p.ctx, now: time.Now()}
	cluster := play.Cluster{
		Kubectl: kubectl, Kubeconfig: p.Kubeconfig(), Client: p.client.CoreV1().RESTClient(), Advance: clock.advance,
		Settle: func(namespace string, look func() error) error {
			defer clock.restart()
			return p.settle(namespace, look)
		},
	}
	if namespace := play.Isolation(text); namespace != "" {
		transcript, err = play.Case(cluster, text)
		return transcript, p.explain(cmp.Or(err, p.clear(namespace)))
	}
	// The case's time must not go on the controllers' start or on filling kubectl's cache.
	if _, err = play.Case(cluster, "kubectl get all"); err == nil {
		err = cluster.Settle(metav1.NamespaceDefault, func() error { return nil })
	}
	if err == nil {
		transcript, err = play.Case(cluster, text)
	}
	return transcript, p.explain(err)
}

func (p *Plane) clear(namespace string) error {
	core, atOnce := p.client.CoreV1(), *metav1.NewDeleteOptions(0)
	return errors.Join(
		core.Namespaces().Delete(p.ctx, namespace, metav1.DeleteOptions{}),
		core.Nodes().DeleteCollection(p.ctx, atOnce, metav1.ListOptions{LabelSelector: play.IsolationLabel + "=" + namespace}),
		core.Pods(namespace).DeleteCollection(p.ctx, atOnce, metav1.ListOptions{}),
	)
}

// A timetable takes the time that steps use out of the next advance, since in a case they take none.
type timetable struct {
	ctx context.Context
	now time.Time
}

func (t *timetable) restart() { t.now = time.Now() }

func (t *timetable) advance(d time.Duration) (time.Time, error) {
	const leastReaction = 200 * time.Millisecond
	t.now = t.now.Add(d)
	if d >= time.Second && time.Until(t.now) < leastReaction {
		return t.now, errors.New("the steps before it took as long as this advance: advance further, or use an idle machine")
	}
	return t.now, sleep(t.ctx, time.Until(t.now))
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
