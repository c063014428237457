// A StatefulSet's pods start in order, and keep their names and their storage. That order can also trap a rollout.
package main

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/examples/internal/lesson"
	"github.com/kubetick/kubetick/journal"
)

const manifest = `
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: db, image: "db:v1", volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
`

func main() {
	c := lesson.Must(kubetick.New())
	lesson.Check(c.Behave(kubetick.Pods{}, kubetick.StartAfter(10*time.Second), kubetick.StopAfter(5*time.Second)))
	lesson.Check(c.Behave(kubetick.Pods{Image: "db:broken"}, kubetick.ReadyAfter(kubetick.Never)))
	c.Trace(func(r *journal.Record) {
		if r.Actor == "statefulset-controller" && r.Reason().Event != "" {
			fmt.Printf("  %s %s\n", r.Time().Format("04:05"), r.Message())
		}
	})
	then := func(moral string, err error) {
		lesson.Check(err)
		fmt.Println(moral)
		lesson.Check(c.Advance(time.Minute))
	}

	then("Each pod gets a claim, and waits until the one before it is ready.", c.ApplyYAML([]byte(manifest)))

	then("A deleted pod comes back once it has stopped, as itself.", c.Delete("pod/db-1"))
	pod := lesson.Must(kubetick.Get[corev1.Pod](c, "db-1"))
	fmt.Printf("  it is %s.%s again, and mounts %s\n", pod.Spec.Hostname, pod.Spec.Subdomain, pod.Spec.Volumes[0].PersistentVolumeClaim.ClaimName)

	then("Scaling down takes the highest pod, and leaves its claim.", c.Scale("statefulset/db", 2))
	fmt.Printf("  %d claims remain\n", len(lesson.Must(c.List("pvc"))))

	then("An update starts at the top, and stops at a pod that never gets ready.", c.SetImage("statefulset/db", "db=db:broken"))

	then("Undoing it changes nothing: the set still waits for that pod.", c.RolloutUndo("statefulset/db", 0))
	fmt.Println(" ", lesson.Must(c.RolloutStatus("statefulset/db")))

	then("The broken pod has to be deleted by hand.", c.Delete("pod/db-1"))
	fmt.Println(" ", lesson.Must(c.RolloutStatus("statefulset/db")))
}
