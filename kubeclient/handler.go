// Package kubeclient gives a cluster the Kubernetes HTTP API, and puts client-go on it.
//
// [Handler] is that API. It only translates: every rule is package api's, so a
// request and a Go call have the same effect. [Config] and [Clientset] call the
// handler in process, with no socket, no rate limit and no goroutine of their own.
// No loop runs until the caller drives time, unless [AfterWrite] says otherwise.
//
// A watch never slows the cluster. One that falls store.BacklogLimit events behind
// ends with Expired, and all end when the cluster is closed. Watch timeouts and
// bookmarks follow the wall clock, as their clients do.
//
// Nobody is authenticated and everything is allowed. Exec, attach,
// port-forward and proxy are refused, since no container runs. CBOR is not served.
package kubeclient

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/journal"
)

// An Option changes how a [Handler] behaves.
type Option func(*handler)

// AfterWrite calls a function after each write, before the reply is sent. With
// AfterWrite(c.Settle) the loops react at once, as a real cluster's seem to.
// The write stands if the function fails, and the client gets a warning.
func AfterWrite(react func() error) Option { return func(h *handler) { h.afterWrite = react } }

// WithManagedFields makes every reply that holds one object show its managedFields, at a cost
// of milliseconds. Otherwise they show only once the object has been applied on the server side.
func WithManagedFields() Option { return func(h *handler) { h.showOwners = true } }

type handler struct {
	cluster    *kubetick.Cluster
	afterWrite func() error
	showOwners bool
	pages      pages
	documents  documents
	messages   messageTypes
}

// Handler returns the cluster's Kubernetes API. It checks no credentials.
func Handler(c *kubetick.Cluster, options ...Option) http.Handler {
	h := &handler{cluster: c}
	for _, option := range options {
		option(h)
	}
	schemas := sync.OnceValue(func() managedfields.TypeConverter { return applyconfigurations.NewTypeConverter(scheme.Scheme) })
	// A closed cluster is reported by each request.
	_ = access.Read(c, func(s *api.Server) error {
		s.UseSchemas(schemas)
		return nil
	})
	return h
}

// A call is one request, with what its path says.
type call struct {
	*handler
	w     http.ResponseWriter
	r     *http.Request
	query url.Values

	gv                                     schema.GroupVersion
	namespace, resource, name, subresource string
	kind                                   *api.Kind
	format                                 format
	warnings                               []string
	// watchPath is whether the path starts with watch/. The parameter of that name means nothing on one object.
	watchPath bool
	// cause is what woke the user's loop whose cluster this handler serves, if it is one's.
	cause *journal.Record
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := &call{handler: h, w: w, r: r, format: format{media: mediaJSON}}
	if err := c.route(); err != nil {
		c.fail(err)
	}
}

func (c *call) route() (err error) {
	if c.query, err = url.ParseQuery(c.r.URL.RawQuery); err != nil {
		return apierrors.NewBadRequest("malformed query: " + err.Error())
	}
	switch path := strings.Split(strings.Trim(c.r.URL.Path, "/"), "/"); {
	case len(path) > 1 && slices.Contains(path, ""):
		return noSuchPath()
	case path[0] == "api" && len(path) > 2:
		c.gv = schema.GroupVersion{Version: path[1]}
		return c.routeResource(path[2:])
	case path[0] == "apis" && len(path) > 3:
		c.gv = schema.GroupVersion{Group: path[1], Version: path[2]}
		return c.routeResource(path[3:])
	case c.r.Method != http.MethodGet && c.r.Method != http.MethodHead:
		return notAllowed()
	default:
		return c.describe(path)
	}
}

// routeResource reads [watch/][namespaces/NAMESPACE/]RESOURCE[/NAME[/SUBRESOURCE]].
func (c *call) routeResource(path []string) error {
	if path[0] == "watch" && len(path) > 1 && c.r.Method == http.MethodGet {
		c.query.Set("watch", "true")
		c.watchPath, path = true, path[1:]
	}
	if path[0] == "namespaces" && len(path) > 2 && (c.gv.Group != "" || path[2] != "status" && path[2] != "finalize") {
		c.namespace, path = path[1], path[2:]
	}
	parts := [3]string{}
	copy(parts[:], path)
	c.resource, c.name, c.subresource = parts[0], parts[1], parts[2]
	if len(path) > len(parts) && c.subresource != "proxy" && c.subresource != "log" {
		return noSuchPath()
	}
	for _, v := range virtualResources() {
		if v.gvk.GroupVersion() == c.gv && v.resource == c.resource {
			return c.serveVirtual(v)
		}
	}
	if err := access.Read(c.cluster, func(s *api.Server) error {
		c.cause = access.Options(c.cluster).Cause
		return c.findKind(s)
	}); err != nil {
		return err
	}
	c.warnIfDeprecated()
	if c.name == "" {
		return c.serveCollection()
	}
	return c.serveObject()
}

func (c *call) findKind(s *api.Server) error {
	for _, k := range s.Kinds() {
		if k.Resource != c.resource || k.GroupVersion() != c.gv {
			continue
		}
		if c.kind = k; k.Namespaced == (c.namespace != "") || k.Namespaced && c.name == "" {
			return nil
		}
	}
	return noSuchPath()
}

func (c *call) serveCollection() error {
	switch method := c.r.Method; {
	case method == http.MethodGet:
		return c.listOrWatch()
	case c.kind.Namespaced && c.namespace == "":
		return notAllowed()
	case method == http.MethodPost:
		return c.create()
	case method == http.MethodDelete && c.kind != api.Namespaces:
		return c.deleteCollection()
	default:
		return notAllowed()
	}
}

func (c *call) serveObject() error {
	verbs, err := c.verbs()
	if err != nil {
		return err
	}
	switch method := c.r.Method; {
	case !slices.Contains(verbs, verbOf(method)):
		return notAllowed()
	case method == http.MethodGet && c.subresource == "" && c.watchPath:
		return c.listOrWatch()
	case c.subresource == "log":
		return c.logs()
	case method == http.MethodGet:
		return c.get()
	case method == http.MethodPut:
		return c.update()
	case method == http.MethodPatch:
		return c.patch()
	case method == http.MethodDelete:
		return c.delete()
	case c.subresource == "eviction":
		return c.evict()
	default:
		return c.bind()
	}
}

func verbOf(method string) string {
	switch method {
	case http.MethodPost:
		return "create"
	case http.MethodPut:
		return "update"
	case http.MethodGet, http.MethodPatch, http.MethodDelete:
		return strings.ToLower(method)
	default:
		return ""
	}
}

func (c *call) warn(message string) {
	if !slices.Contains(c.warnings, message) && len(c.warnings) < maxWarnings {
		c.warnings = append(c.warnings, message)
	}
}

func (c *call) warnIfDeprecated() {
	if c.kind == api.Endpoints {
		c.warn("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice")
	}
	def, used := c.kind.Definition()
	if used == nil || !used.Deprecated {
		return
	}
	warning, best := c.gv.String()+" "+c.kind.Kind+" is deprecated", used.Name
	for _, v := range def.Spec.Versions {
		if v.Served && !v.Deprecated && version.CompareKubeAwareVersionStrings(v.Name, best) > 0 {
			best = v.Name
		}
	}
	if best != used.Name {
		warning += "; use " + c.gv.Group + "/" + best + " " + c.kind.Kind
	}
	c.warn(ptr.Deref(used.DeprecationWarning, warning))
}
