package controllers_test

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/builtin"
	"github.com/kubetick/kubetick/scheduler"
)

// One loop runs alone against an API server: pods are made, and nothing schedules them.
func Example() {
	server := api.New(clock.New(), 1)
	runner := controllers.NewRunner(server)
	_ = runner.Add(slices.DeleteFunc(builtin.Loops(scheduler.Profile{}), func(loop controllers.Definition) bool { return loop.Name != "replicationcontroller" })...)

	_, _ = server.Create(&corev1.ReplicationController{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec: corev1.ReplicationControllerSpec{Template: &corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "web"}},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: "web:v1"}}},
		}},
	}, api.Options{})
	step, _ := runner.Step()
	fmt.Println(step.Loop, "reconciled", step.Object, "in", step.Writes, "writes")
	step, _ = runner.Step()
	fmt.Println(step)
	// Output:
	// replicationcontroller reconciled replicationcontroller default/web in 2 writes
	// nothing is due
}
