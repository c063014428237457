package kubetick

import (
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/cronjob"
	"github.com/kubetick/kubetick/controllers/job"
)

// A CronJob sees its Job finish before a time to live of zero removes it.
var batchLoops = []controllers.Definition{job.Loop, cronjob.Loop, job.TTLLoop}
