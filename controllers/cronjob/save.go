package cronjob

import (
	batchv1 "k8s.io/api/batch/v1"

	"github.com/kubetick/kubetick/internal/file/saved"
)

func (t *timetable) SaveTo(w *saved.Writer) {
	w.Put(&batchv1.CronJobSpec{Schedule: t.text, TimeZone: t.timeZone})
}

func (t *timetable) LoadFrom(r *saved.Reader) {
	var spec batchv1.CronJobSpec
	r.Get(&spec)
	*t = timetableOf(&spec)
}
