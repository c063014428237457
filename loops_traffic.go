package kubetick

import (
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/autoscaler"
)

var trafficLoops = []controllers.Definition{autoscaler.Loop}
