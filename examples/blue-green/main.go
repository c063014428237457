// Blue-green shows a release that moves all traffic at once, by changing a
// Service's selector, and a canary step before it that moves a part.
package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
)

const service = `
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  selector: {app: shop, release: blue}
  ports: [{port: 80}]
`

const release = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[1]s}
spec:
  replicas: %[2]d
  selector: {matchLabels: {app: shop, release: %[1]s}}
  template:
    metadata:
      labels: {app: shop, release: %[1]s}
      annotations: {kubetick.io/ready-after: 20s}
    spec:
      containers: [{name: app, image: "shop:%[1]s"}]
`

func main() {
	c := lesson.Must(kubetick.New())
	deploy := func(name string, replicas int) { lesson.Check(c.ApplyYAML(fmt.Appendf(nil, release, name, replicas))) }
	sendTo := func(name string) { lesson.Check(c.Patch("service/shop", "spec: {selector: {release: "+name+"}}")) }

	lesson.Check(c.ApplyYAML([]byte(service)))
	deploy("blue", 3)
	lesson.Check(c.Advance(time.Minute))
	visit(c, "Blue is live")

	// The mistake: a Service sends nothing to a pod that is not ready.
	deploy("green", 1)
	sendTo("green")
	visit(c, "Switched before green is ready")
	sendTo("blue")
	visit(c, "Switched back")

	// With no release in the selector, traffic follows the count of ready pods: one in four.
	lesson.Check(c.Advance(time.Minute))
	sendTo("null")
	visit(c, "One green pod as a canary")

	deploy("green", 3)
	lesson.Check(c.AwaitRollout("deployment/green", time.Minute))
	sendTo("green")
	visit(c, "Switched once green is ready")

	lesson.Check(c.Delete("deployment/blue"))
	visit(c, "Blue is deleted")
}

// visit sends a hundred requests, and prints who answered.
func visit(c *kubetick.Cluster, when string) {
	lesson.Check(c.Settle())
	answers, failed := map[string]int{}, 0
	for range 100 {
		reply, err := c.Request("shop:80")
		if errors.Is(err, kubetick.ErrNoEndpoints) {
			failed++
			continue
		}
		lesson.Check(err)
		answers[reply.Labels["release"]]++
	}
	fmt.Printf("%-31s blue %3d  green %3d  failed %3d\n", when, answers["blue"], answers["green"], failed)
}
