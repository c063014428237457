package kubetick

import (
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/autoscaler"
	"github.com/kubetick/kubetick/controllers/binder"
	"github.com/kubetick/kubetick/controllers/cronjob"
	"github.com/kubetick/kubetick/controllers/daemonset"
	"github.com/kubetick/kubetick/controllers/deployment"
	"github.com/kubetick/kubetick/controllers/disruption"
	"github.com/kubetick/kubetick/controllers/endpoints"
	"github.com/kubetick/kubetick/controllers/gc"
	"github.com/kubetick/kubetick/controllers/job"
	"github.com/kubetick/kubetick/controllers/kubelet"
	"github.com/kubetick/kubetick/controllers/namespace"
	"github.com/kubetick/kubetick/controllers/node"
	"github.com/kubetick/kubetick/controllers/quota"
	"github.com/kubetick/kubetick/controllers/replicaset"
	"github.com/kubetick/kubetick/controllers/statefulset"
	"github.com/kubetick/kubetick/controllers/volume"
	"github.com/kubetick/kubetick/internal/traffic/network"
	"github.com/kubetick/kubetick/scheduler"
)

// builtInLoops runs from the pods upwards, so each loop sees all that its last step led to.
func builtInLoops(profile scheduler.Profile) []controllers.Definition {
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
