// Package builtin lists the control loops of Kubernetes, and of its scheduler and kubelets.
package builtin

import (
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/autoscaler"
	"github.com/kubetick/kubetick/controllers/internal/binder"
	"github.com/kubetick/kubetick/controllers/internal/cronjob"
	"github.com/kubetick/kubetick/controllers/internal/daemonset"
	"github.com/kubetick/kubetick/controllers/internal/deployment"
	"github.com/kubetick/kubetick/controllers/internal/disruption"
	"github.com/kubetick/kubetick/controllers/internal/endpoints"
	"github.com/kubetick/kubetick/controllers/internal/gc"
	"github.com/kubetick/kubetick/controllers/internal/job"
	"github.com/kubetick/kubetick/controllers/internal/kubelet"
	"github.com/kubetick/kubetick/controllers/internal/namespace"
	"github.com/kubetick/kubetick/controllers/internal/node"
	"github.com/kubetick/kubetick/controllers/internal/quota"
	"github.com/kubetick/kubetick/controllers/internal/replicaset"
	"github.com/kubetick/kubetick/controllers/internal/statefulset"
	"github.com/kubetick/kubetick/controllers/internal/volume"
	"github.com/kubetick/kubetick/internal/traffic/network"
	"github.com/kubetick/kubetick/scheduler"
)

// Loops returns them in the order of their turns. That runs from the pods upwards, so each loop sees all that its last step led to.
func Loops(profile scheduler.Profile) []controllers.Definition {
	return []controllers.Definition{
		binder.Define(profile), kubelet.Loop,
		gc.Loop, gc.DefinitionLoop, gc.EventLoop, namespace.Loop,
		node.LifecycleLoop, node.TaintEvictionLoop, node.PodGCLoop,
		// Budgets come before drains, and quotas before workloads, so each finds a status that is current.
		disruption.Loop, node.DrainLoop, quota.Loop,
		replicaset.Loop, replicaset.ReplicationControllerLoop, deployment.Loop,
		volume.Loop, daemonset.Loop, statefulset.Loop,
		// A CronJob sees its Job finish before a time to live of zero removes it.
		job.Loop, cronjob.Loop, job.TTLLoop,
		endpoints.SliceLoop, endpoints.Loop, endpoints.MirrorLoop, network.Loop,
		autoscaler.Loop,
	}
}
