package scheduler_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/scheduler"
	"github.com/kubetick/kubetick/store"
)

func Example() {
	s := scheduler.New(scheduler.Profile{}, 1)
	for i, cpu := range []string{"2", "4"} {
		s.Set(store.ID(1+i), &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: cpu + "-cpus"},
			Status:     corev1.NodeStatus{Allocatable: corev1.ResourceList{"cpu": resource.MustParse(cpu), "pods": resource.MustParse("110")}},
		})
	}
	pod := corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{
		Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{"cpu": resource.MustParse("1500m")}},
	}}}}
	for id := store.ID(10); id < 14; id++ {
		s.Set(id, &pod)
	}

	for id, ok := s.Next(); ok; id, ok = s.Next() {
		decision := s.Decide(id)
		fmt.Println(decision.Node + decision.Message)
		if decision.Node != "" {
			bound := pod
			bound.Spec.NodeName = decision.Node
			s.Set(id, &bound)
		}
	}
	// Unordered output:
	// 4-cpus
	// 2-cpus
	// 4-cpus
	// 0/2 nodes are available: 2 Insufficient cpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 No preemption victims found for incoming pod.
}

func ExampleFilter() {
	licensed := func(pod *corev1.Pod, node scheduler.Node) string {
		if pod.Annotations["licence"] != node.Label("licence") {
			return "node(s) had no licence"
		}
		return ""
	}
	s := scheduler.New(scheduler.Profile{Filters: []scheduler.Filter{licensed}}, 1)
	s.Set(1, &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: "plain"},
		Status:     corev1.NodeStatus{Allocatable: corev1.ResourceList{"pods": resource.MustParse("110")}},
	})
	s.Set(2, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"licence": "cad"}}})
	fmt.Println(s.Decide(2).Message)
	// Output:
	// 0/1 nodes are available: 1 node(s) had no licence. no new claims to deallocate, preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.
}
