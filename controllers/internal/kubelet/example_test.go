package kubelet_test

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
)

// A container that keeps crashing is restarted at once, and then after 10 s, 20 s and 40 s.
func Example() {
	c, _ := kubetick.New()
	_ = c.ApplyYAML([]byte(`
apiVersion: v1
kind: Pod
metadata: {name: web}
spec: {containers: [{name: app, image: "web:v1"}]}`))
	_ = c.Behave(kubetick.Pods{Image: "web:v1"}, kubetick.CrashAfter(time.Second))
	_ = c.Advance(time.Minute)
	pod, _ := kubetick.Get[corev1.Pod](c, "web")
	status := pod.Status.ContainerStatuses[0]
	fmt.Println(status.State.Waiting.Reason, "after", status.RestartCount, "restarts")
	// Output:
	// CrashLoopBackOff after 3 restarts
}
