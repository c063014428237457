package kubeclient

import (
	"net/http"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

func (c *call) logs() error {
	options, err := c.logOptions()
	if err != nil {
		return err
	}
	body, err := c.cluster.In(c.namespace).Logs(c.r.Context(), c.name, options)
	if err != nil {
		return err
	}
	c.begin(http.StatusOK, "text/plain")
	c.pour(body)
	return nil
}

func (c *call) logOptions() (o corev1.PodLogOptions, err error) {
	o.Container = c.query.Get("container")
	for name, flag := range map[string]*bool{"follow": &o.Follow, "previous": &o.Previous, "timestamps": &o.Timestamps} {
		values := c.query[name]
		_ = runtime.Convert_Slice_string_To_bool(&values, flag, nil) // Any text is true or false.
	}
	for _, number := range []struct {
		name  string
		value **int64
	}{{"sinceSeconds", &o.SinceSeconds}, {"tailLines", &o.TailLines}, {"limitBytes", &o.LimitBytes}} {
		if text := c.query.Get(number.name); text != "" {
			n, err := strconv.ParseInt(text, 10, 64)
			if err != nil {
				return o, badParameter(number.name, text, "a whole number")
			}
			*number.value = &n
		}
	}
	if text := c.query.Get("sinceTime"); text != "" {
		if o.SinceTime = (&metav1.Time{}); o.SinceTime.UnmarshalQueryParameter(text) != nil {
			return o, badParameter("sinceTime", text, "a time such as 2000-01-01T00:00:00Z")
		}
	}
	return o, nil
}
