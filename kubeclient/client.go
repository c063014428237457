package kubeclient

import (
	"bytes"
	"io"
	"net/http"
	"strconv"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/kubetick/kubetick"
)

// Config returns a configuration for any client-go client, which reaches the cluster in process.
// Clients of built-in kinds speak protobuf unless its ContentType is set.
func Config(c *kubetick.Cluster, options ...Option) *rest.Config {
	return &rest.Config{
		Host:      "http://kubetick.invalid", // Reserved, so that nothing answers if the transport is replaced.
		Transport: transport{Handler(c, options...)},
		QPS:       -1,
	}
}

// Clientset returns the typed clients of a cluster.
func Clientset(c *kubetick.Cluster, options ...Option) kubernetes.Interface {
	return kubernetes.NewForConfigOrDie(Config(c, options...))
}

// A transport runs each request on its caller's goroutine.
type transport struct{ handler http.Handler }

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Body != nil {
		defer r.Body.Close()
	}
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	w := &response{header: http.Header{}}
	t.handler.ServeHTTP(w, r)
	reply := &http.Response{
		StatusCode: w.code, Status: strconv.Itoa(w.code) + " " + http.StatusText(w.code), Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: w.header, Body: w.stream, ContentLength: -1, Request: r,
	}
	if w.stream == nil {
		reply.Body, reply.ContentLength = io.NopCloser(&w.body), int64(w.body.Len())
	}
	return reply, nil
}

// A response collects a reply. A watch or a log hands over its stream, for the client to read directly.
type response struct {
	header http.Header
	code   int
	body   bytes.Buffer
	stream io.ReadCloser
}

func (r *response) Header() http.Header            { return r.header }
func (r *response) WriteHeader(code int)           { r.code = code }
func (r *response) Write(data []byte) (int, error) { return r.body.Write(data) }
