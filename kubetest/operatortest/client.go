package operatortest

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	goruntime "runtime"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/kubeclient/operator"
	"github.com/kubetick/kubetick/kubetest/faults"
	"github.com/kubetick/kubetick/store"
)

var errCrashed = errors.New("the process has crashed")

// A faulty client is a process's way to the cluster.
type faulty struct {
	client.WithWatch
	process *process
}

func (p *process) client() client.WithWatch {
	funcs := interceptor.Funcs{
		Get: p.get, List: p.list,
		Create: func(ctx context.Context, c client.WithWatch, obj client.Object, o ...client.CreateOption) error {
			return p.send("create", "", obj, func(obj client.Object) error { return c.Create(ctx, obj, o...) })
		},
		Update: func(ctx context.Context, c client.WithWatch, obj client.Object, o ...client.UpdateOption) error {
			return p.send("update", "", obj, func(obj client.Object) error { return c.Update(ctx, obj, o...) })
		},
		Patch: func(ctx context.Context, c client.WithWatch, obj client.Object, patch client.Patch, o ...client.PatchOption) error {
			return p.send("patch", "", obj, func(obj client.Object) error { return c.Patch(ctx, obj, patch, o...) })
		},
		Apply: func(ctx context.Context, c client.WithWatch, config runtime.ApplyConfiguration, o ...client.ApplyOption) error {
			return p.apply("", config, func() error { return c.Apply(ctx, config, o...) })
		},
		Delete: func(ctx context.Context, c client.WithWatch, obj client.Object, o ...client.DeleteOption) error {
			return p.send("delete", "", obj, func(obj client.Object) error { return c.Delete(ctx, obj, o...) })
		},
		DeleteAllOf: func(ctx context.Context, c client.WithWatch, obj client.Object, o ...client.DeleteAllOfOption) error {
			return p.send("deletecollection", "", obj, func(obj client.Object) error { return c.DeleteAllOf(ctx, obj, o...) })
		},
		SubResourceGet: func(ctx context.Context, c client.Client, sub string, obj, body client.Object, o ...client.SubResourceGetOption) error {
			return p.send("get", sub, obj, func(obj client.Object) error { return c.SubResource(sub).Get(ctx, obj, body, o...) })
		},
		SubResourceCreate: func(ctx context.Context, c client.Client, sub string, obj, body client.Object, o ...client.SubResourceCreateOption) error {
			return p.send("create", sub, obj, func(obj client.Object) error { return c.SubResource(sub).Create(ctx, obj, body, o...) })
		},
		SubResourceUpdate: func(ctx context.Context, c client.Client, sub string, obj client.Object, o ...client.SubResourceUpdateOption) error {
			return p.send("update", sub, obj, func(obj client.Object) error { return c.SubResource(sub).Update(ctx, obj, o...) })
		},
		SubResourcePatch: func(ctx context.Context, c client.Client, sub string, obj client.Object, patch client.Patch, o ...client.SubResourcePatchOption) error {
			return p.send("patch", sub, obj, func(obj client.Object) error { return c.SubResource(sub).Patch(ctx, obj, patch, o...) })
		},
	}
	p.interceptSubresourceApply(&funcs)
	return faulty{interceptor.NewClient(p.env.Client, funcs), p}
}

// interceptSubresourceApply fills a field that controller-runtime v0.22 does not have, and so cannot be named.
// Its arguments are a context, a client, the subresource, the configuration and the options.
func (p *process) interceptSubresourceApply(funcs *interceptor.Funcs) {
	field := reflect.ValueOf(funcs).Elem().FieldByName("SubResourceApply")
	if !field.IsValid() {
		return
	}
	field.Set(reflect.MakeFunc(field.Type(), func(in []reflect.Value) []reflect.Value {
		err := p.apply(in[2].String(), in[3].Interface(), func() error {
			apply := reflect.ValueOf(p.env.Client.SubResource(in[2].String())).MethodByName("Apply")
			err, _ := apply.CallSlice([]reflect.Value{in[0], in[3], in[4]})[0].Interface().(error)
			return err
		})
		return []reflect.Value{reflect.ValueOf(&err).Elem()}
	}))
}

// IndexField keeps the function, for stale lists. The index outlives a crash, so a new process finds it made.
func (f faulty) IndexField(ctx context.Context, obj client.Object, field string, extract client.IndexerFunc) error {
	p, made := f.process, false
	name := indexName{p.kindOf(obj), field}
	p.locked(func() { made = p.indexes[name] != nil })
	if made {
		return nil
	}
	err := operator.Indexer(p.env.Client).IndexField(ctx, obj, field, extract)
	if err == nil {
		p.locked(func() { p.indexes[name] = extract })
	}
	return err
}

// kindOf returns the kind of an object or of a list's items. If it is nil, the real client will say what is wrong.
func (s *supervisor) kindOf(obj runtime.Object) (kind *api.Kind) {
	if obj == nil || reflect.ValueOf(obj).IsZero() {
		return nil
	}
	gvk, err := s.env.Client.GroupVersionKindFor(obj)
	if err != nil {
		return nil
	}
	if _, named := obj.(client.Object); !named {
		gvk.Kind = strings.TrimSuffix(gvk.Kind, "List")
	}
	_ = access.Read(s.env.Cluster, func(server *api.Server) (err error) {
		kind, err = server.Kind(gvk)
		return err
	})
	return kind
}

// strike brings about any fault that is due before a call. It returns the error that
// stops the call, or else the one that replaces its reply.
func (p *process) strike(call faults.Call) (refusal, lostReply error) {
	defer func() {
		// A dead process runs no error path.
		if errors.Is(refusal, errCrashed) && p.reconciling.Load() {
			goruntime.Goexit()
		}
	}()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dead {
		return errCrashed, nil
	}
	if call.Kind == nil {
		return nil, nil
	}
	if call.Caller = p.name(); p.lags[call.Kind.Collection] != nil {
		call.Unable = []faults.Type{faults.StaleRead}
	}
	f := p.faults.Decide(call)
	if f == nil {
		return nil, nil
	}
	switch now := p.env.Clock.Now(); f.Type {
	case faults.StaleRead:
		p.lags[call.Kind.Collection] = &lag{p.snapshot(), now.Add(f.For), map[reconcile.Request]int{}, time.Now().Add(f.For)}
	case faults.Crash:
		p.crash(f.For)
		return errCrashed, nil
	case faults.LostReply:
		return nil, f.Err
	case faults.Conflict:
		p.wakeBy(now.Add(time.Millisecond))
	}
	return f.Err, nil
}

// send makes a call that goes to the server.
func (p *process) send(verb, subresource string, obj client.Object, do func(client.Object) error) error {
	call := faults.Call{Verb: verb, Kind: p.kindOf(obj), Subresource: subresource, Possible: []faults.Type{faults.APIError}}
	if call.Kind != nil {
		call.Namespace, call.Name = obj.GetNamespace(), cmp.Or(obj.GetName(), obj.GetGenerateName())
		if call.Writes() {
			call.Possible = append(call.Possible, faults.StaleRead, faults.Crash, faults.LostReply)
		}
		if verb == "update" && obj.GetResourceVersion() != "" {
			call.Possible = append(call.Possible, faults.Conflict)
		}
	}
	switch refusal, lostReply := p.strike(call); {
	case refusal != nil:
		return refusal
	case lostReply != nil:
		return cmp.Or(do(obj.DeepCopyObject().(client.Object)), lostReply)
	default:
		return do(obj)
	}
}

func (p *process) apply(subresource string, config any, do func() error) error {
	target := &metav1.PartialObjectMetadata{}
	data, err := json.Marshal(config)
	if err == nil {
		err = json.Unmarshal(data, target)
	}
	if err != nil {
		return err
	}
	return p.send("patch", subresource, target, func(client.Object) error { return do() })
}

// read returns the past that a read is to see, or nil for the present.
func (p *process) read(verb string, key client.ObjectKey, obj runtime.Object) (*api.Kind, *store.Store, error) {
	call := faults.Call{Verb: verb, Kind: p.kindOf(obj), Namespace: key.Namespace, Name: key.Name, Possible: []faults.Type{faults.APIError}}
	if cached(obj) {
		call.Possible = []faults.Type{faults.StaleRead}
	}
	if err := cmp.Or(p.strike(call)); err != nil || call.Kind == nil {
		return nil, nil, err
	}
	return call.Kind, p.past(call.Kind, obj), nil
}

func (p *process) get(ctx context.Context, c client.WithWatch, key client.ObjectKey, obj client.Object, options ...client.GetOption) error {
	switch kind, past, err := p.read("get", key, obj); {
	case err != nil:
		return err
	case past != nil:
		return getFrom(past, kind, key, obj)
	default:
		return c.Get(ctx, key, obj, options...)
	}
}

func (p *process) list(ctx context.Context, c client.WithWatch, list client.ObjectList, options ...client.ListOption) error {
	o := (&client.ListOptions{}).ApplyOptions(options)
	kind, past, err := p.read("list", client.ObjectKey{Namespace: o.Namespace}, list)
	if err != nil {
		return err
	}
	if past != nil && o.Continue == "" { // No cache takes a token.
		if matches, ok := p.indexed(kind, o.FieldSelector); ok {
			return listFrom(past, kind, o, matches, list)
		}
		// Only the server can answer, and having seen the present the reconciler must not see the past again.
		p.locked(func() { delete(p.lags, kind.Collection) })
	}
	return c.List(ctx, list, options...)
}
