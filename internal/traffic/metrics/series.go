package metrics

import (
	"maps"
	"slices"
	"time"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/selector"
)

// A Series is a metric that describes an object or something outside the cluster, and that no pod shares.
type Series struct {
	Metric string
	Labels map[string]string
	Curve  Curve
}

// ObjectKey is where the series that describe an object are filed.
func ObjectKey(namespace, kind, name string) string {
	if kind == "Namespace" {
		namespace = ""
	}
	return namespace + "/" + kind + "/" + name
}

// ExternalKey is where the series of an external metric are filed.
func ExternalKey(namespace, metric string) string { return namespace + "//" + metric }

// SetSeries files a series, in place of the one with the same metric and labels. One with no points removes that.
func (l *Loads) SetSeries(key string, series Series) {
	filed, _ := l.series.Get(key)
	filed = slices.DeleteFunc(slices.Clone(filed), func(s Series) bool { return s.Metric == series.Metric && maps.Equal(s.Labels, series.Labels) })
	if len(series.Curve.Points) > 0 {
		filed = append(filed, series)
	}
	if len(filed) == 0 {
		l.series.Delete(key)
	} else {
		l.series.Set(key, filed)
	}
}

// Series returns what is filed under a key, which the caller must not change.
func (l *Loads) Series(key string) []Series {
	filed, _ := l.series.Get(key)
	return filed
}

// HasSeries reports whether any series is set.
func (l *Loads) HasSeries() bool { return l.series.Len() > 0 }

// A Reading is a metric's value at one time.
type Reading struct {
	Milli float64
	// Reported is false if nothing gives the metric a value.
	Reported bool
	// Until is when a curve may next change it, or the zero time.
	Until time.Time
}

func (r *Reading) add(milli float64, until time.Time) {
	r.Milli, r.Reported, r.Until = r.Milli+milli, true, controllers.Earliest(r.Until, until)
}

// Sum adds up the series of a metric that a selector picks.
func (l *Loads) Sum(key, metric string, labels selector.Selector, now time.Time) (r Reading) {
	filed, _ := l.series.Get(key)
	for i := range filed {
		if s := &filed[i]; s.Metric == metric && labels.Matches(s.Labels) {
			r.add(s.Curve.At(now))
		}
	}
	return r
}
