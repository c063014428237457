package kubeclient_test

import (
	"context"
	"fmt"
	"log"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	appsv1 "k8s.io/client-go/applyconfigurations/apps/v1"
	corev1 "k8s.io/client-go/applyconfigurations/core/v1"
	metaconfig "k8s.io/client-go/applyconfigurations/meta/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient"
)

func ExampleClientset() {
	c, err := kubetick.New()
	if err != nil {
		log.Fatal(err)
	}
	ctx, deployments := context.Background(), kubeclient.Clientset(c).AppsV1().Deployments("default")

	labels := map[string]string{"app": "web"}
	web := appsv1.Deployment("web", "default").WithSpec(appsv1.DeploymentSpec().
		WithReplicas(3).
		WithSelector(metaconfig.LabelSelector().WithMatchLabels(labels)).
		WithTemplate(corev1.PodTemplateSpec().WithLabels(labels).WithSpec(corev1.PodSpec().
			WithContainers(corev1.Container().WithName("app").WithImage("web:1")))))
	applied, err := deployments.Apply(ctx, web, metav1.ApplyOptions{FieldManager: "example"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("available at first:", applied.Status.AvailableReplicas)

	// Nothing runs until time is driven.
	if err := c.Advance(5 * time.Second); err != nil {
		log.Fatal(err)
	}
	later, err := deployments.Get(ctx, "web", metav1.GetOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("available after 5s:", later.Status.AvailableReplicas)
	// Output:
	// available at first: 0
	// available after 5s: 3
}
