package cronjob

import (
	"time"

	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

func (l *loop) Save(d *saved.Draft) error {
	for id, at := range l.history.lastSuccess.All() {
		d.CronJobs = append(d.CronJobs, saved.Moment{ID: id, At: at})
	}
	return nil
}

func (l *loop) Restore(o *saved.Opened) error {
	o.Replay()
	l.history.lastSuccess = cow.Table[store.ID, time.Time]{}
	for _, success := range o.CronJobs {
		l.history.lastSuccess.Set(success.ID, success.At)
	}
	return nil
}
