package kubetick

import (
	"slices"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/binder"
	"github.com/kubetick/kubetick/controllers/deployment"
	"github.com/kubetick/kubetick/controllers/gc"
	"github.com/kubetick/kubetick/controllers/kubelet"
	"github.com/kubetick/kubetick/controllers/namespace"
	"github.com/kubetick/kubetick/controllers/replicaset"
	"github.com/kubetick/kubetick/scheduler"
)

// builtInLoops runs from the pods upwards, so each loop sees all that its last step led to.
func builtInLoops(profile scheduler.Profile) []controllers.Definition {
	return slices.Concat([]controllers.Definition{
		binder.Define(profile),
		kubelet.Loop,
		gc.Loop,
		gc.DefinitionLoop,
		namespace.Loop,
	}, nodesLoops, []controllers.Definition{
		replicaset.Loop,
		replicaset.ReplicationControllerLoop,
		deployment.Loop,
	}, setsLoops, batchLoops, trafficLoops)
}
