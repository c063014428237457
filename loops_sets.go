package kubetick

import (
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/daemonset"
	"github.com/kubetick/kubetick/controllers/statefulset"
	"github.com/kubetick/kubetick/controllers/volume"
)

var setsLoops = []controllers.Definition{volume.Loop, daemonset.Loop, statefulset.Loop}
