package operator_test

import (
	"context"
	"fmt"
	"log"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/kubeclient/operator"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// The reconciler gives each Widget a Deployment, whose pods really become ready.
func ExampleRegister() {
	c, err := kubetick.New()
	check(err)
	check(operator.Define(c, scheme, &Widget{}))
	check(operator.Register(c, operator.Controller{
		Scheme: scheme, For: &Widget{}, Owns: []client.Object{&appsv1.Deployment{}},
		New: reconcileFunc(runWidget).new,
	}))

	ctx, user, widget := context.Background(), operator.Client(c, scheme), &Widget{ObjectMeta: named("one")}
	check(user.Create(ctx, widget))
	check(c.Advance(time.Minute))
	check(user.Get(ctx, client.ObjectKeyFromObject(widget), widget))
	fmt.Println(widget.Status.Phase)
	// Output: 1 ready
}
