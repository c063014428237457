// Package dump fills a new API server with what "kubectl get -A -o yaml" printed of another.
//
// Objects may come in any order and more than once. What they need and the dump
// lacks is made up, and what this Kubernetes does not know is left out; both are
// reported in warnings. Events and live readings only help to tell the dump's time.
//
// It also tells what manifest such an object came from, for an apply over one that remembers none.
package dump

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	strictjson "sigs.k8s.io/json"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/clock"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/store"
)

// maxErrors is how many bad objects are reported.
const maxErrors = 10

// A Dump is a set of objects that can be loaded once. Make one with [Read].
type Dump struct {
	// Time is the latest moment of which the dump tells, or zero if it tells of none.
	Time time.Time

	items   []*item
	byName  map[key]*item
	byUID   map[types.UID]*item
	covered map[key]bool // The kinds, with no name, of which the dump has objects in each namespace.
	notes   notes
}

type key struct {
	kind            schema.GroupKind
	namespace, name string
}

type item struct {
	key
	object store.Object
	source *manifest.Document // Nil for a stand-in.
	// placed is set once it is being imported, and emptied if its data had been taken out.
	placed, emptied bool
}

// Read decodes the documents of a dump.
func Read(documents []manifest.Document) (*Dump, error) {
	d := &Dump{byName: map[key]*item{}, byUID: map[types.UID]*item{}, covered: map[key]bool{}}
	builtIn := api.New(clock.New(), 0)
	var errs []error
	for i := 0; i < len(documents) && len(errs) < maxErrors; i++ {
		if err := d.read(builtIn, &documents[i]); err != nil {
			errs = append(errs, err)
		}
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	d.dropAliases()
	return d, nil
}

// Has reports whether the dump holds any object of a kind that has no namespace.
func (d *Dump) Has(kind *api.Kind) bool { return d.covered[key{kind: kind.GroupKind()}] }

// Kinds returns those of which the dump itself holds objects, such as "Deployment.apps", in order.
func (d *Dump) Kinds() (kinds []string) {
	for covered := range d.covered {
		kinds = append(kinds, covered.kind.String())
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// sameShape lists the retired versions that read as today's.
var sameShape = []string{"batch/v1beta1", "policy/v1beta1", "autoscaling/v2beta2"}

func (d *Dump) read(builtIn *api.Server, doc *manifest.Document) error {
	if err := doc.RefuseScenario(); err != nil {
		return err
	}
	kind, err := builtIn.Kind(doc.GVK)
	if err != nil && slices.Contains(sameShape, doc.GVK.GroupVersion().String()) {
		kind = builtIn.KindFor(doc.GVK.GroupKind())
	}
	obj, err := d.decode(kind, doc)
	if err != nil {
		return err
	}
	latest := latestIn(obj)
	if !latest.Before(lastTime) {
		return doc.Wrap(fmt.Errorf("it tells of %s, and a dump must be from before the year %d", latest.UTC().Format(time.RFC3339), lastTime.Year()))
	}
	if latest.After(d.Time) && latest.Unix() > 0 {
		d.Time = latest.UTC().Truncate(time.Second)
	}
	switch group := doc.GVK.Group; {
	case kind != nil && kind.Stored() == api.Events, strings.HasSuffix(group, "metrics.k8s.io"), group == "" && doc.GVK.Kind == "ComponentStatus":
		d.notes.add("left out of the dump, as history or live readings", doc.GVK.Kind)
	case kind == nil && (!strings.Contains(group, ".") || builtIn.KindFor(doc.GVK.GroupKind()) != nil):
		d.notes.add("left out of the dump, as Kubernetes 1.34 does not serve them", doc.GVK.GroupVersion().String()+" "+doc.GVK.Kind)
	default:
		if kind != nil && !kind.Namespaced {
			obj.SetNamespace("")
		} else if kind != nil && obj.GetNamespace() == "" {
			obj.SetNamespace(metav1.NamespaceDefault)
		}
		if kind != nil {
			kind.Default(obj)
		}
		d.keep(&item{key: key{doc.GVK.GroupKind(), obj.GetNamespace(), obj.GetName()}, object: obj, source: doc})
	}
	return nil
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// decode reads a custom resource if kind is nil.
func (d *Dump) decode(kind *api.Kind, doc *manifest.Document) (store.Object, error) {
	if kind == nil {
		obj := &unstructured.Unstructured{}
		if _, err := decodeLeniently(doc, &metav1.PartialObjectMetadata{}); err != nil {
			return nil, err
		}
		return obj, doc.Decode(obj)
	}
	obj := kind.New()
	unknown, err := decodeLeniently(doc, obj)
	for _, problem := range unknown {
		d.noteUnknown(kind.Kind, problem.Error())
	}
	obj.GetObjectKind().SetGroupVersionKind(kind.GroupVersionKind)
	return obj, err
}

func (d *Dump) noteUnknown(kind, problem string) {
	path := strings.Trim(strings.TrimPrefix(problem, "unknown field "), `"`)
	d.notes.add("unknown fields of "+kind+" in the dump are ignored", listIndex.ReplaceAllString(path, "[]"))
}

func decodeLeniently(doc *manifest.Document, into store.Object) (unknown []error, err error) {
	if unknown, err = manifest.Unmarshal(doc.JSON, into, strictjson.DisallowUnknownFields); err != nil {
		return nil, cmp.Or(doc.Decode(into), doc.Wrap(err)) // The strict decoder finds the line.
	}
	return unknown, nil
}

// keep adds an object or, if it is there already, keeps the later version and then the fuller.
func (d *Dump) keep(it *item) {
	d.covered[key{it.kind, it.namespace, ""}] = true
	version := func(it *item) uint64 {
		n, _ := strconv.ParseUint(it.object.GetResourceVersion(), 10, 64)
		return n
	}
	switch old := d.byName[it.key]; {
	case old == nil || it.name == "":
		d.items, d.byName[it.key] = append(d.items, it), it
	case cmp.Or(cmp.Compare(version(it), version(old)), cmp.Compare(len(it.source.JSON), len(old.source.JSON))) >= 0:
		*old = *it
	}
}

// dropAliases keeps one of the kinds under which API groups show the same object, a built-in one if there is any.
func (d *Dump) dropAliases() {
	slices.SortStableFunc(d.items, inOrder)
	for _, it := range d.items {
		if uid := it.object.GetUID(); uid != "" && (d.byUID[uid] == nil || d.byUID[uid].custom() && !it.custom()) {
			d.byUID[uid] = it
		}
	}
	d.items = slices.DeleteFunc(d.items, func(it *item) bool {
		first := d.byUID[it.object.GetUID()]
		alias := first != nil && first.kind.Group != it.kind.Group && first.name == it.name
		if alias {
			delete(d.byName, it.key)
		}
		return alias
	})
}

func (it *item) custom() bool { return api.BuiltInKind(it.object) == nil }

// inOrder puts what others need first and pods last, and otherwise the oldest first, as IDs are.
func inOrder(a, b *item) int {
	if byRank := cmp.Compare(a.rank(), b.rank()); byRank != 0 {
		return byRank
	}
	return cmp.Or(
		a.object.GetCreationTimestamp().Compare(b.object.GetCreationTimestamp().Time),
		cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name), cmp.Compare(a.kind.Kind, b.kind.Kind), cmp.Compare(a.kind.Group, b.kind.Group),
	)
}

// all returns the objects of one Go type, in order.
func all[T store.Object](d *Dump) (objects []T) {
	for _, it := range d.items {
		if obj, ok := it.object.(T); ok {
			objects = append(objects, obj)
		}
	}
	return objects
}

// find returns the object of a Go type that has a name, or nil.
func find[T store.Object](d *Dump, namespace, name string) (obj T) {
	if it := d.byName[key{api.BuiltInKind(obj).GroupKind(), namespace, name}]; it != nil {
		obj, _ = it.object.(T)
	}
	return obj
}

// standIn adds an object that the dump lacks.
func (d *Dump) standIn(obj store.Object) {
	it := &item{key: key{api.BuiltInKind(obj).GroupKind(), obj.GetNamespace(), obj.GetName()}, object: obj}
	if d.byName[it.key] != nil {
		return
	}
	d.items, d.byName[it.key] = append(d.items, it), it
	if uid := obj.GetUID(); d.byUID[uid] != nil {
		obj.SetUID("")
	} else if uid != "" {
		d.byUID[uid] = it
	}
}

func qualified(namespace, name string) string { return strings.TrimPrefix(namespace+"/"+name, "/") }
