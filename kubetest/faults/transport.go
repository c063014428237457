package faults

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
)

// Transport lets API errors, conflicts and lost replies strike a client-go program:
//
//	config := kubeclient.Config(c)
//	config.Wrap(injector.Transport)
//
// Watches pass untouched. A create has no name in its path, so a rule with a Name does not match one.
// A rule's Err that is not an API status is returned as a failure of the connection. One that names
// a delay has a Retry-After header, as from a real server, so client-go waits and sends the call again.
func (in *Injector) Transport(next http.RoundTripper) http.RoundTripper { return transport{in, next} }

type transport struct {
	injector *Injector
	next     http.RoundTripper
}

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	var f *Fault
	if call, ok := t.describe(r); ok {
		f = t.injector.Decide(call)
	}
	switch {
	case f == nil:
		return t.next.RoundTrip(r)
	case f.Type == LostReply:
		reply, err := t.next.RoundTrip(r)
		if err != nil || reply.StatusCode >= http.StatusBadRequest {
			return reply, err
		}
		reply.Body.Close()
	case r.Body != nil:
		r.Body.Close()
	}
	return refusal(r, f.Err)
}

// describe reads /api/VERSION or /apis/GROUP/VERSION, then [/namespaces/NAMESPACE]/RESOURCE[/NAME[/SUBRESOURCE]].
func (t transport) describe(r *http.Request) (call Call, ok bool) {
	path, group := strings.Split(strings.Trim(r.URL.Path, "/"), "/"), ""
	switch watch := r.URL.Query().Get("watch"); {
	case watch == "true" || watch == "1":
		return call, false
	case path[0] == "api" && len(path) > 2:
		path = path[2:]
	case path[0] == "apis" && len(path) > 3:
		group, path = path[1], path[3:]
	default:
		return call, false
	}
	if path[0] == "namespaces" && len(path) > 2 && !slices.Contains([]string{"status", "finalize"}, path[2]) {
		call.Namespace, path = path[1], path[2:]
	}
	path = append(path, "", "")
	call.Caller, call.Name, call.Subresource, call.Unable = "a client", path[1], path[2], []Type{StaleRead, Crash}
	_ = access.Read(t.injector.cluster, func(s *api.Server) error { // A closed cluster answers for itself.
		for _, kind := range s.Kinds() {
			if kind.Group == group && kind.Resource == path[0] {
				call.Kind = kind
			}
		}
		return nil
	})
	verbs := map[string]string{http.MethodGet: "get", http.MethodPost: "create", http.MethodPut: "update", http.MethodPatch: "patch", http.MethodDelete: "delete"}
	if call.Name == "" {
		verbs[http.MethodGet], verbs[http.MethodDelete] = "list", "deletecollection"
	}
	if call.Verb, call.Possible = verbs[r.Method], []Type{APIError}; call.Writes() {
		call.Possible = append(call.Possible, LostReply)
	}
	return call, call.Kind != nil && call.Verb != ""
}

func refusal(r *http.Request, failure error) (*http.Response, error) {
	var known apierrors.APIStatus
	if !errors.As(failure, &known) {
		return nil, failure
	}
	status := known.Status()
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	body, err := json.Marshal(status)
	if err != nil {
		return nil, err
	}
	code, header := int(status.Code), http.Header{"Content-Type": {"application/json"}}
	if seconds, _ := apierrors.SuggestsClientDelay(failure); seconds > 0 {
		header.Set("Retry-After", strconv.Itoa(seconds))
	}
	return &http.Response{
		StatusCode: code, Status: fmt.Sprint(code, " ", http.StatusText(code)), Request: r,
		Header: header, Body: io.NopCloser(bytes.NewReader(body)), ContentLength: int64(len(body)),
	}, nil
}
