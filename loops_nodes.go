package kubetick

import (
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/disruption"
	"github.com/kubetick/kubetick/controllers/node"
	"github.com/kubetick/kubetick/controllers/quota"
)

// nodesLoops has budgets before drains, and quotas before every workload, so each finds a status that is current.
var nodesLoops = []controllers.Definition{node.LifecycleLoop, node.TaintEvictionLoop, node.PodGCLoop, disruption.Loop, node.DrainLoop, quota.Loop}
