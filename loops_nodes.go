package kubetick

import (
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/node"
)

var nodesLoops = []controllers.Definition{node.LifecycleLoop, node.TaintEvictionLoop, node.PodGCLoop, node.DrainLoop}
