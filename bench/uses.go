package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	clientgofake "k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/kubeclient"
	"github.com/kubetick/kubetick/whatif"
)

// useRows are the rest of what users call, each at a small size and a large one.
func useRows() (rows []row) {
	for _, use := range []struct {
		name string // The number of pods follows it.
		job  func(fleet) job
		peer func(fleet) []peer
	}{
		{"Informer fills with", informer(func(c *kubetick.Cluster) kubernetes.Interface { return kubeclient.Clientset(c) }), fakeInformer},
		{"Watch and drain", watch, nil},
		{"Table of", table, nil},
		{"Why, of a Deployment among", why, nil},
		{"Fork of", fork, nil},
		{"Save of", save, nil},
		{"Load of", load, nil},
		{"Web page of a rollout among", page, nil},
	} {
		for _, f := range []fleet{small(), large()} {
			r := row{name: fmt.Sprintf("%s %s pods", use.name, grouped(float64(f.pods()))), ours: use.job(f)}
			if use.peer != nil {
				r.peers = use.peer(f)
			}
			if f == large() {
				r.rounds = 3
			}
			rows = append(rows, r)
		}
	}
	return append(rows,
		row{name: "Sweep of 1,000 seeds: 10 replicas roll, a node fails", ours: sweep(1000), once: true, rounds: 3, time: within(time.Second)},
		row{name: "Manifest of one Deployment, applied", ours: applyManifest(1), peers: parseOnly(1)},
		row{name: "Manifest of one Deployment, applied again", ours: reapplyManifest(1)},
		row{name: "Manifest of 1,000 Deployments, applied", ours: applyManifest(1000), peers: parseOnly(1000), rounds: 3},
		row{name: "Manifest of 1,000 Deployments, applied again", ours: reapplyManifest(1000), rounds: 3})
}

func informer(connect func(*kubetick.Cluster) kubernetes.Interface) func(fleet) job {
	return func(f fleet) job {
		return func(*round) func(int) {
			clientset := connect(f.running())
			return func(int) { fillInformer(clientset, f.pods()) }
		}
	}
}

func fakeInformer(f fleet) []peer {
	return []peer{{"NewClientset", informer(func(c *kubetick.Cluster) kubernetes.Interface { return clientgofake.NewClientset(podsOf(c)...) })(f)}}
}

// fillInformer counts events, since WaitForCacheSync looks only ten times a second.
func fillInformer(clientset kubernetes.Interface, pods int) {
	factory, filled := informers.NewSharedInformerFactory(clientset, 0), make(chan struct{})
	must(factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) {
		if pods--; pods == 0 {
			close(filled)
		}
	}}))
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer factory.Shutdown()
	defer stop()
	factory.Start(ctx.Done())
	select {
	case <-filled:
	case <-ctx.Done():
		panic("the informer did not fill")
	}
}

func watch(f fleet) job {
	return func(*round) func(int) {
		c := f.running()
		return func(int) {
			w := must(kubetick.Watch[corev1.Pod](context.Background(), c))
			defer w.Stop()
			expect(len(must(w.Drain())), f.pods())
		}
	}
}

func table(f fleet) job {
	return func(*round) func(int) {
		c := f.running()
		return func(int) { expect(strings.Count(must(c.Table("pods")), "Running"), f.pods()) }
	}
}

func why(f fleet) job {
	return func(*round) func(int) {
		c := f.running()
		rollOut(c, 0)
		return func(int) { expect(strings.Contains(must(c.Why("deployment/web-0")).String(), "shop/server:2.0"), true) }
	}
}

func sweep(seeds uint64) job {
	return func(*round) func(int) {
		scenario := &whatif.Scenario{Name: "rollout", Duration: 10 * time.Minute, Actions: []whatif.Step{
			whatif.At(0, whatif.ApplyYAML(string(must(yaml.Marshal(web("web", 10)))))),
			whatif.At(0, whatif.Func("start slowly", func(c *kubetick.Cluster) error { return c.Behave(kubetick.Pods{}, kubetick.ReadyAfter(5*time.Second)) })),
			whatif.At(time.Minute, whatif.Func("roll", func(c *kubetick.Cluster) error { return c.SetImage("deployment/web", "app=shop/server:2") })),
			whatif.At(time.Minute+3*time.Second, whatif.Func("fail", func(c *kubetick.Cluster) error { return c.FailNodes("node-1") })),
		}}
		return func(int) {
			report := must(whatif.Sweep{Seeds: whatif.Seeds(1, seeds)}.Run(context.Background(), scenario))
			check(report.WriteText(io.Discard))
			expect(report.Finished, int(seeds))
		}
	}
}

func save(f fleet) job {
	return func(*round) func(int) {
		c := f.running()
		return func(int) { check(c.Save(io.Discard)) }
	}
}

func load(f fleet) job {
	return func(*round) func(int) {
		var file bytes.Buffer
		check(f.running().Save(&file))
		return func(int) { must(kubetick.Load(bytes.NewReader(file.Bytes()))) }
	}
}

func page(f fleet) job {
	return func(*round) func(int) {
		c := f.running()
		recording := picture.Record(c)
		rollOut(c, 0)
		return func(int) {
			check(picture.Write(io.Discard, picture.Page{Title: "Rollout", Variants: []picture.Variant{{Name: "web", Recording: recording}}}))
		}
	}
}

func documents(deployments int) (texts [][]byte) {
	for i := range deployments {
		texts = append(texts, must(yaml.Marshal(web(fmt.Sprint("web-", i), 3))))
	}
	return texts
}

func manifest(deployments int) []byte { return bytes.Join(documents(deployments), []byte("---\n")) }

func parseOnly(deployments int) []peer {
	return []peer{{"YAMLToJSON alone", func(*round) func(int) {
		texts := documents(deployments)
		return func(int) {
			for _, text := range texts {
				must(yaml.YAMLToJSON(text))
			}
		}
	}}}
}

func applyManifest(deployments int) job {
	return func(*round) func(int) {
		c, text := small().empty(), manifest(deployments)
		return func(int) { check(must(c.Fork()).ApplyYAML(text)) }
	}
}

func reapplyManifest(deployments int) job {
	return func(*round) func(int) {
		c, text := small().empty(), manifest(deployments)
		check(c.ApplyYAML(text))
		return func(int) { check(c.ApplyYAML(text)) }
	}
}
