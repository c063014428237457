package api_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
)

func Example() {
	server := api.New(clock.New(), 1)
	created, _ := server.Create(&corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "web:v1"}}},
	}, api.Options{Manager: "example"})
	pod := created.Object.(*corev1.Pod)
	fmt.Println(pod.Namespace, pod.Spec.RestartPolicy, pod.Status.Phase)

	_, err := server.Patch(api.Pods, created.ID, types.MergePatchType, []byte(`{"metadata":{"finalizers":["mine"]}}`), api.Options{})
	fmt.Println(err)
	// Output:
	// default Always Pending
	// Pod "web" is invalid: metadata.finalizers[0]: Invalid value: "mine": name is neither a standard finalizer name nor is it fully qualified
}
