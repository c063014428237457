package kubetick

import "github.com/kubetick/kubetick/controllers"

var setsLoops []controllers.Definition
