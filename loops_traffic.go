package kubetick

import (
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/autoscaler"
	"github.com/kubetick/kubetick/controllers/endpoints"
	"github.com/kubetick/kubetick/internal/network"
)

var trafficLoops = []controllers.Definition{endpoints.SliceLoop, endpoints.Loop, endpoints.MirrorLoop, network.Loop, autoscaler.Loop}
