package endpoints_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/autoscaler"
	"github.com/kubetick/kubetick/controllers/internal/endpoints"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/store"
)

// roll replaces every pod of the Deployment web.
func roll(b *testing.B, s *simtest.Sim) {
	for version := 2; b.Loop(); version++ {
		require.NoError(b, s.SetImage("deployment/web", fmt.Sprint("app=web:v", version)))
		require.NoError(b, s.AwaitRollout("deployment/web", 24*time.Hour))
	}
}

func BenchmarkRolloutAmongServices(b *testing.B) {
	for _, services := range []int{20, 200, 2000} {
		b.Run(fmt.Sprintf("services=%d/replicas=10", services), func(b *testing.B) {
			s := simtest.New(b, kubetick.WithNodes(50))
			for i := range services - 1 {
				name := fmt.Sprint("other-", i)
				s.Load(service(name, "selector: {app: "+name+"}, ports: [{port: 80}]"), simtest.Workload{Kind: "Pod", Name: name}.YAML())
			}
			s.Load(service("web", plain), web(10))
			s.Pass(2)
			roll(b, s)
		})
	}
}

func BenchmarkRolloutBehindOneService(b *testing.B) {
	for _, replicas := range []int{1000, 10000} {
		for _, c := range [][2]string{{"none", "25%"}, {"web", "25%"}, {"none", "1"}, {"web", "1"}} {
			b.Run(fmt.Sprintf("replicas=%d/selects=%s/surge=%s", replicas, c[0], c[1]), func(b *testing.B) {
				s := simtest.New(b, kubetick.WithNodes(replicas/50))
				s.Load(service("web", "selector: {app: "+c[0]+"}, ports: [{port: 80}]"),
					simtest.Workload{Name: "web", Spec: fmt.Sprintf("replicas: %d, strategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: %s}}", replicas, c[1])}.YAML())
				s.Pass(2)
				roll(b, s)
			})
		}
	}
}

func BenchmarkObserveAPodThatNothingSelects(b *testing.B) {
	s := simtest.New(b)
	s.Load(web(1))
	s.Pass(2)
	running := s.Pods("app=web")[0]
	change := &api.Change{Kind: api.Pods, Change: store.Change{Entry: store.Entry{Ref: &store.Ref{ID: 99}, Object: running}, Old: running}}
	for _, definition := range []controllers.Definition{endpoints.SliceLoop, endpoints.Loop, autoscaler.Loop} {
		b.Run(definition.Name, func(b *testing.B) {
			runner := controllers.NewRunner(api.New(clock.New(), 1))
			require.NoError(b, runner.Add(definition))
			for loop := runner.Loop(definition.Name); b.Loop(); {
				loop.Observe(change)
			}
		})
	}
}
