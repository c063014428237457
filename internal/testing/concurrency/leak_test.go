package concurrency_test

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/kubetick/kubetick/internal/frontend/serve"
	"github.com/kubetick/kubetick/whatif"
)

// patience is how long a test waits for what should happen at once, on a slow machine.
const patience = time.Minute

// goroutines returns the stack of each, by its number.
func goroutines() map[string]string {
	text, stacks := make([]byte, 1<<22), map[string]string{}
	for stack := range strings.SplitSeq(string(text[:runtime.Stack(text, true)]), "\n\n") {
		stacks[strings.Fields(stack)[1]] = stack
	}
	return stacks
}

// forbidLeaks fails a test whose goroutines outlast it and its clean-ups.
func forbidLeaks(t *testing.T) {
	before := goroutines()
	t.Cleanup(func() {
		for end := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
			left := goroutines()
			if maps.DeleteFunc(left, func(number, _ string) bool { return before[number] != "" }); len(left) == 0 {
				return
			}
			if time.Now().After(end) {
				t.Fatalf("%d goroutines are left:\n\n%s", len(left), strings.Join(slices.Sorted(maps.Values(left)), "\n\n"))
			}
		}
	})
}

func TestAServedClusterLeavesNoGoroutine(t *testing.T) {
	forbidLeaks(t)
	w, kubeconfig := newCrowd(t, false), filepath.Join(t.TempDir(), "kubeconfig")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ready, ended := make(chan struct{}), make(chan error, 1)
	go func() {
		ended <- serve.Run(ctx, w.Cluster, serve.Options{Kubeconfig: kubeconfig, Speed: 20, Log: io.Discard, Ready: func(string) error {
			close(ready)
			return nil
		}})
	}()
	select {
	case <-ready:
	case err := <-ended:
		t.Fatal(err)
	}
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	require.NoError(t, err)
	config.QPS = -1
	w.clientset = kubernetes.NewForConfigOrDie(config)
	watchers := w.watchCounter(t)
	unread, err := w.clientset.CoreV1().Pods("").Watch(context.Background(), metav1.ListOptions{})
	require.NoError(t, err)
	defer unread.Stop()

	// Only the server drives a served cluster, since a pause interrupts whatever does.
	work := chores()
	delete(work, "hook")
	for chore, command := range map[string]string{"advance": "advance", "advance too": "advance", "step": "step"} {
		work[chore] = func(_ *crowd, ctx context.Context, _ int) error {
			_, err := serve.Send(ctx, kubeconfig, command, url.Values{"by": {"7s"}})
			return err
		}
	}
	work["commands"] = func(_ *crowd, ctx context.Context, round int) error {
		if _, err := serve.Why(ctx, kubeconfig, "", "deployment/shop"); err != nil {
			return err
		}
		_, err := serve.Send(ctx, kubeconfig, []string{"pause", "resume"}[round%2], url.Values{})
		return err
	}
	w.work(t, work, 4, func() {})
	stop()
	require.NoError(t, <-ended)
	watchers.Wait()
}

func TestACancelledSweepLeavesNoGoroutine(t *testing.T) {
	forbidLeaks(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	scenario := &whatif.Scenario{Duration: 5 * time.Minute, Actions: []whatif.Step{{Action: whatif.ApplyFiles(busyManifest)}}}
	for i := range 3 {
		fail := whatif.Step{At: time.Minute, Action: whatif.Drain{Target: fmt.Sprint("node-", i+1)}}
		scenario.Variants = append(scenario.Variants, whatif.Variant{Name: fmt.Sprint("drain-", i+1), Actions: []whatif.Step{fail}})
	}
	var sweeps sync.WaitGroup
	for range 2 { // They share the scenario.
		sweeps.Go(func() {
			report, err := whatif.Sweep{Seeds: whatif.Seeds(1, 1000), Workers: 4, Progress: func(finished, _ int) {
				if finished == 5 {
					cancel()
				}
			}}.Run(ctx, scenario)
			if assert.ErrorIs(t, err, context.Canceled) && report != nil {
				assert.Less(t, report.Finished, 10)
			}
		})
	}
	sweeps.Wait()
}
