// The four operators of a set selector. Note that NotIn also matches a pod that lacks the key.
package main

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
)

func main() {
	c := lesson.Must(kubetick.New())
	for _, pod := range []metav1.ObjectMeta{
		{Name: "shop", Labels: map[string]string{"tier": "front"}},
		{Name: "orders", Labels: map[string]string{"tier": "back"}},
		{Name: "redis", Labels: map[string]string{"tier": "cache"}},
		{Name: "scratch"},
	} {
		lesson.Must(kubetick.Create(c, &corev1.Pod{ObjectMeta: pod, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "app:v1"}}}}))
	}

	for _, s := range []struct{ operator, text string }{
		{"In", "tier in (front,back)"},
		{"NotIn", "tier notin (front,back)"},
		{"Exists", "tier"},
		{"DoesNotExist", "!tier"},
	} {
		var names []string
		for _, pod := range lesson.Must(kubetick.List[corev1.Pod](c, kubetick.Labels(s.text))) {
			names = append(names, pod.Name)
		}
		fmt.Printf("%-13s %-24s %v\n", s.operator, s.text, names)
	}
}
