package kubetick

import "github.com/kubetick/kubetick/controllers"

var trafficLoops []controllers.Definition
