package explain_test

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/builtin"
	"github.com/kubetick/kubetick/explain"
	"github.com/kubetick/kubetick/scheduler"
)

// An Explainer needs only an API server. Here one loop runs against it, and its pods are refused.
func Example() {
	server := api.New(clock.New(), 1)
	runner := controllers.NewRunner(server)
	_ = runner.Add(slices.DeleteFunc(builtin.Loops(scheduler.Profile{}), func(loop controllers.Definition) bool { return loop.Name != "replicationcontroller" })...)
	_, _ = server.Create(&corev1.ReplicationController{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec: corev1.ReplicationControllerSpec{Template: &corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "web"}},
			Spec:       corev1.PodSpec{ServiceAccountName: "robot", Containers: []corev1.Container{{Name: "app", Image: "web:v1"}}},
		}},
	}, api.Options{})
	_ = runner.Settle()

	why, _ := explain.Explainer{Server: server}.Why(api.ReplicationControllers, "default", "web")
	for _, line := range why.Tree() {
		fmt.Println(line)
	}
	fmt.Println(why.Causes(), why.Chain[0].Message)
	// Output:
	// replicationcontroller/web: 0 of 1 pods available
	//   cannot create 1 pod: error looking up service account default/robot: serviceaccount "robot" not found [ServiceAccount]
	// [ServiceAccount] Created replicationcontroller web
}
