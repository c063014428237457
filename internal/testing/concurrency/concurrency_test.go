package concurrency_test

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/testing/effort"
)

// rounds is how many times each goroutine does its chore.
func rounds() int { return effort.Count(8, 16) }

// work gives each chore a goroutine, and calls a function after each round of each.
func (w *crowd) work(t *testing.T, chores map[string]chore, rounds int, after func()) {
	var workers sync.WaitGroup
	for name, do := range chores {
		workers.Go(func() {
			for round := range rounds {
				assert.NoError(t, w.unlessClosed(do(w, t.Context(), round)), name)
				after()
				runtime.Gosched()
			}
		})
	}
	workers.Wait()
}

// requireNothingLost checks that each accepted raise took effect, and woke the loops.
func (w *crowd) requireNothingLost(t *testing.T) {
	require.NoError(t, w.Settle())
	require.Positive(t, w.raised.Load())
	names := []string{"counter"}
	if w.hooked {
		names = append(names, "by-loop", "by-operator")
	}
	for _, name := range names {
		m, err := kubetick.Get[corev1.ConfigMap](w.Cluster, name)
		require.NoError(t, err)
		require.EqualValues(t, w.raised.Load(), countIn(m), name)
	}
}

func withAndWithoutHooks(t *testing.T, test func(*testing.T, *crowd)) {
	for _, hooked := range []bool{false, true} {
		t.Run(fmt.Sprint("hooked=", hooked), func(t *testing.T) {
			forbidLeaks(t)
			test(t, newCrowd(t, hooked))
		})
	}
}

func TestEveryInterfaceAtOnce(t *testing.T) {
	withAndWithoutHooks(t, func(t *testing.T, w *crowd) {
		start, watchers, cached := w.Now(), w.watchCounter(t), w.informOfPods(t)
		w.neglectWatches(t)
		w.work(t, chores(), rounds(), func() {})

		w.requireNothingLost(t)
		require.Equal(t, time.Duration(w.advanced.Load()), w.Now().Sub(start))
		pods, err := kubetick.List[corev1.Pod](w.Cluster)
		require.NoError(t, err)
		var stored []string
		for _, pod := range pods {
			require.NotContains(t, pod.String(), "scribbled")
			stored = append(stored, pod.Name+"@"+pod.ResourceVersion)
		}
		require.EventuallyWithT(t, func(t *assert.CollectT) {
			var informed []string
			for _, obj := range cached.List() {
				informed = append(informed, obj.(*corev1.Pod).Name+"@"+obj.(*corev1.Pod).ResourceVersion)
			}
			assert.ElementsMatch(t, stored, informed)
			for i := range watchers.seen {
				assert.Equal(t, w.raised.Load()+1, watchers.seen[i].Load())
			}
		}, patience, 10*time.Millisecond)
		w.Close()
		watchers.Wait()
	})
}

func TestClosingInTheMiddleEndsEverything(t *testing.T) {
	withAndWithoutHooks(t, func(t *testing.T, w *crowd) {
		watchers, work, finished := w.watchCounter(t), chores(), make(chan struct{}, 1)
		w.informOfPods(t)
		w.neglectWatches(t)
		watchers.Go(func() {
			for range len(work) {
				<-finished
			}
			w.Close()
		})
		w.work(t, work, 4, func() {
			select {
			case finished <- struct{}{}:
			case <-w.Done():
				w.Close()
			}
		})
		watchers.Wait()
		for name, do := range work {
			require.ErrorContains(t, do(w, context.Background(), 0), kubetick.ErrClosed.Error(), name)
		}
	})
}

func TestClustersThatShareAClock(t *testing.T) {
	forbidLeaks(t)
	shared := clock.New()
	start, both := shared.Now(), []*crowd{newCrowd(t, false, kubetick.WithClock(shared)), newCrowd(t, true, kubetick.WithClock(shared))}
	var running sync.WaitGroup
	for _, w := range both {
		running.Go(func() { w.work(t, chores(), rounds()/2, func() {}) })
	}
	for range rounds() { // Others come and go meanwhile.
		guest, err := kubetick.New(kubetick.WithClock(shared))
		require.NoError(t, err)
		assert.NoError(t, guest.ApplyFiles(busyManifest))
		assert.NoError(t, shared.Advance(time.Second))
		guest.Close()
	}
	running.Wait()
	for _, w := range both {
		w.requireNothingLost(t)
	}
	require.Equal(t, time.Duration(both[0].advanced.Load()+both[1].advanced.Load())+time.Duration(rounds())*time.Second, shared.Since(start))
}
