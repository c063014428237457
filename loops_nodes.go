package kubetick

import "github.com/kubetick/kubetick/controllers"

var nodesLoops []controllers.Definition
