package endpoints_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/internal/testing/effort"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

func TestAlwaysListsWhatThePodsSay(t *testing.T) {
	for seed := range effort.Seeds(1, 4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s, random := simtest.New(t, kubetick.WithNodes(8)), rand.New(rand.NewPCG(seed, 0))
			s.Load(service("web", "selector: {app: web}, ports: [{port: 80, targetPort: http}]"))
			for step := range 60 {
				if step%20 == 19 {
					fork, err := s.Fork()
					require.NoError(t, err)
					s.Do(s.Delete("service/web"))
					s = simtest.Wrap(t, fork)
				}
				disturb(t, s, random)
				s.Pass(random.IntN(4))
				inSlices, inEndpoints := expected(t, s)
				require.Equal(t, inSlices, sliced(t, s, "web"), "step %d", step)
				require.Equal(t, inEndpoints, listed(s, "web"), "step %d", step)
				sizes := sliceSizes(t, s)
				require.LessOrEqual(t, slices.Max(sizes), 100)
				require.True(t, sizes[0] > 0 || len(sizes) == 1, "only a lone placeholder is empty: %v", sizes)
			}
		})
	}
}

func disturb(t *testing.T, s *simtest.Sim, random *rand.Rand) {
	running, all := s.Pods("app=web"), slicesOf(t, s, "web")
	if len(running) == 0 || random.IntN(4) == 0 {
		s.Load(simtest.Workload{
			Name: "web", Spec: fmt.Sprint("replicas: ", 60*random.IntN(5)), Annotations: "kubetick.io/ready-after: 2s, kubetick.io/stop-after: 3s",
			Container: fmt.Sprintf("ports: [{name: http, containerPort: %d}]", 8080+random.IntN(2)),
		}.YAML())
		return
	}
	target, slice := "pod/"+running[random.IntN(len(running))].Name, all[random.IntN(len(all))]
	switch random.IntN(6) {
	case 0:
		s.Do(s.Delete(target))
	case 1:
		s.Do(s.Label(target, "app=other"))
	case 2:
		s.Do(s.Annotate(target, "kubetick.io/ready-after=never"))
	case 3:
		s.Do(s.Delete("endpointslice/" + slice.Name))
	case 4:
		slice.Endpoints = all[0].Endpoints
		_, err := kubetick.Update(s.Cluster, slice)
		s.Do(err)
	default:
		s.Do(s.Label("service/web", fmt.Sprint("turn=", random.IntN(9))))
	}
}

func expected(t *testing.T, s *simtest.Sim) (inSlices, inEndpoints []string) {
	all, err := kubetick.List[corev1.Pod](s.Cluster, kubetick.Labels("app=web"), kubetick.Fields("status.phase=Running"))
	require.NoError(t, err)
	for _, pod := range all {
		name := fmt.Sprint(pod.Name, ":", pod.Spec.Containers[0].Ports[0].ContainerPort)
		switch ready, leaving := pods.Ready(pod), pod.DeletionTimestamp != nil; {
		case ready && leaving:
			inSlices = append(inSlices, name+" serving terminating")
		case leaving:
			inSlices = append(inSlices, name+" terminating")
		case ready:
			inSlices, inEndpoints = append(inSlices, name+" ready serving"), append(inEndpoints, name+" ready")
		default:
			inSlices, inEndpoints = append(inSlices, name), append(inEndpoints, name)
		}
	}
	return inSlices, inEndpoints
}
