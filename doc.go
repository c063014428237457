// Package kubetick simulates a Kubernetes 1.34 cluster in memory, on a fake clock.
//
// A write only changes objects. Nothing reacts until time is driven: by
// [Cluster.Step] for one reconcile, [Cluster.Settle] for all that is due at this
// instant, or [Cluster.Tick], [Cluster.Advance] and [Cluster.RunUntil], which jump
// from timer to timer. The same seed and the same calls give the same objects,
// names and history, byte for byte.
//
// Objects are the types of k8s.io/api, and are copied on their way in and out.
// Errors from the cluster are those of k8s.io/apimachinery/pkg/api/errors.
// Methods name an object as kubectl does, such as "deployment/web" or "deploy/web",
// in the namespace "default" unless the cluster comes from [Cluster.In].
//
// A [Cluster] is safe for concurrent use. One caller at a time drives time, and
// others wait. No container runs: [Cluster.Behave] and the kubetick.io annotations
// say how pods start, fail and stop.
package kubetick
