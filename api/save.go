package api

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/state/private"
	"github.com/kubetick/kubetick/store"
)

type saving = private.Field[saved.ServerPart] //nolint:unused // private.Of reaches it.

// A part is the server as a saved cluster sees it.
type part struct{ *Server }

func (part) Types() saved.Types {
	types := saved.Types{"custom resource": reflect.TypeFor[*unstructured.Unstructured]()}
	for goType, kind := range builtIn.byType {
		types[kind.typeMeta.APIVersion+" "+kind.Kind] = goType
	}
	return types
}

// Save comes after the loops', whose causes the journal keeps.
func (s part) Save(d *saved.Draft) error {
	contents := s.store.Contents()
	d.Seed, d.Version, d.LastID, d.LabelOrder = contents.Seed, contents.Version, contents.LastID, contents.LabelOrder
	d.Objects = saved.Convert(contents.Entries, func(e store.Entry) saved.Object { return saved.Object{Ref: e.Ref, Value: e.Object} })
	for _, uid := range slices.Sorted(maps.Keys(contents.ForeignUIDs)) {
		d.ForeignUIDs = append(d.ForeignUIDs, saved.ForeignUID{UID: uid, ID: contents.ForeignUIDs[uid]})
	}
	d.LastClusterIP, d.LastNodePort = s.addresses.ips.last, s.addresses.ports.last
	for id, log := range s.ownership.All() {
		for _, w := range log {
			d.Writes = append(d.Writes, saved.Write{Object: id, Manager: w.manager, Subresource: w.subresource, From: w.from, To: w.to, At: w.at.Time})
		}
	}
	for what, object := range s.unsimulated.All() {
		d.Unsimulated = append(d.Unsimulated, saved.Unsimulated{What: what, Object: object})
	}
	d.SaveJournal(&s.journal)
	return nil
}

// Restore comes before the loops'. No observer is told.
func (s part) Restore(o *saved.Opened) error {
	checker := &checker{s.Server, map[*corev1.Container]corev1.PodSpec{}}
	o.CheckObject = checker.check
	if err := s.restoreObjects(o, checker); err != nil {
		return saved.Invalid("%w", err)
	}
	s.addresses.ips.last, s.addresses.ports.last = o.LastClusterIP, o.LastNodePort
	for _, w := range o.Writes {
		entry, exists := s.store.Get(w.Object)
		if !exists {
			continue
		}
		if goType := reflect.TypeOf(entry.Object); reflect.TypeOf(w.To) != goType || w.From != nil && reflect.TypeOf(w.From) != goType {
			return saved.Invalid("an earlier version of %s is of another kind", entry)
		}
		s.ownership.Set(w.Object, append(s.ownership.At(w.Object), write{w.Manager, w.Subresource, w.From, w.To, metav1.NewTime(w.At)}))
	}
	for _, u := range o.Unsimulated {
		s.unsimulated.Set(u.What, u.Object)
	}
	return o.RestoreJournal(&s.journal, s.store)
}

func (s part) restoreObjects(o *saved.Opened, checker *checker) error {
	contents := store.Contents{Seed: o.Seed, Version: o.Version, LastID: o.LastID, LabelOrder: o.LabelOrder, ForeignUIDs: map[types.UID]store.ID{}}
	for _, foreign := range o.ForeignUIDs {
		contents.ForeignUIDs[foreign.UID] = foreign.ID
	}
	contents.Entries = make([]store.Entry, len(o.Objects))
	for i, obj := range o.Objects {
		if obj.Ref == nil {
			return errors.New("an object has no name")
		}
		if err := checker.check(obj.Ref.Collection, obj.Value); err != nil {
			return fmt.Errorf("%s: %w", obj.Ref, err)
		}
		contents.Entries[i] = store.Entry{Ref: obj.Ref, Object: obj.Value}
		switch added := (store.Change{Entry: contents.Entries[i]}); obj.Value.(type) {
		case *apiextensionsv1.CustomResourceDefinition: // It is older than its objects.
			s.followDefinition(&added)
		case *corev1.Service:
			s.followAddresses(Services, &added)
		}
	}
	return s.store.Restore(contents)
}

// A checker validates saved objects only as far as the loops rely on them, so that a release that refuses more still opens older files.
type checker struct {
	*Server
	// specs has the pod specs that have passed, by the memory that a template's pods share.
	specs map[*corev1.Container]corev1.PodSpec
}

func (c *checker) check(collection string, obj store.Object) error {
	kind := c.KindIn(collection)
	_, custom := obj.(*unstructured.Unstructured)
	switch {
	case kind == nil || obj == nil || kind.custom == nil && BuiltInKind(obj) != kind || kind.custom != nil && !custom:
		return fmt.Errorf("it is not one of the %s", collection)
	case obj.GetName() == "" || kind.Namespaced == (obj.GetNamespace() == ""):
		return errors.New("it lacks its name or its namespace, or has a namespace and should not")
	case custom:
		return nil
	}
	kind.stamp(obj)
	if pod, ok := obj.(*corev1.Pod); ok {
		if pod.Spec.Priority == nil || pod.DeletionTimestamp != nil && pod.DeletionGracePeriodSeconds == nil {
			return errors.New("it lacks its priority or its grace period")
		}
		if len(pod.Spec.Containers) > 0 && c.metBefore(pod.Spec) {
			return nil
		}
	}
	kind.Default(obj)
	return slices.DeleteFunc(c.validateReliedOn(kind, obj), isOfMetadata).ToAggregate()
}

// isOfMetadata is true of what no loop relies on, and what a write to a status may have let in.
func isOfMetadata(err *field.Error) bool { return strings.HasPrefix(err.Field, "metadata.") }

func (c *checker) metBefore(spec corev1.PodSpec) bool {
	spec.NodeName = ""
	if known, met := c.specs[&spec.Containers[0]]; met && equal.Shallow(&known, &spec) {
		return true
	}
	c.specs[&spec.Containers[0]] = spec
	return false
}
