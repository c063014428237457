package faults_test

import (
	"fmt"
	"log"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/kubetest/faults"
)

// A client's wrapper asks about each call. This rule strikes the second creation of a pod.
func Example() {
	c, err := kubetick.New()
	if err != nil {
		log.Fatal(err)
	}
	injector := faults.New(c)
	if err := injector.Add(faults.Rule{Verb: "create", Kind: "pods", Skip: 1}); err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"a", "b", "c"} {
		fault := injector.Decide(faults.Call{Caller: "mine", Verb: "create", Kind: api.Pods, Namespace: "default", Name: name})
		fmt.Println(name, fault != nil)
	}
	// Output:
	// a false
	// b true
	// c false
}
