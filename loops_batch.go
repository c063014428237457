package kubetick

import "github.com/kubetick/kubetick/controllers"

var batchLoops []controllers.Definition
