package dump

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/journal"
)

var (
	imported = &journal.Reason{Name: "Imported", PlainText: true, Message: "Loaded {name} from the dump", Why: "it is at {text}"}
	madeUp   = &journal.Reason{Name: "StandIn", PlainText: true, Message: "Made up {text} {name}", Why: "the dump needs it and lacks it"}
)

// What a stand-in cannot tell, by kind.
var caveats = map[string]string{
	"Node":               " (their sizes, labels, taints and zones are guesses, so add nodes to the dump)",
	"ControllerRevision": " (earlier history is unknown)",
	"ReplicaSet":         " (earlier history is unknown)",
	"PersistentVolume":   " (a ReadWriteOnce one is taken for a disk in its pod's zone, so add pv to the dump)",
}

func (it *item) rank() int {
	switch obj := it.object.(type) {
	case *corev1.Namespace:
		return 0
	case *apiextensionsv1.CustomResourceDefinition:
		return 1
	case *corev1.Node:
		return 2
	case *corev1.Service:
		if obj.Spec.ClusterIP == "" { // It gets an address once the others have theirs.
			return 5
		}
		return 3
	case *corev1.Pod:
		return 6
	default:
		return 4
	}
}

// Load puts the objects in a server on which no loop runs yet. After an error the server is of no use.
func (d *Dump) Load(server *api.Server) error {
	if err := d.adapt(); err != nil {
		return err
	}
	d.addDefinitions()
	d.addHistory()
	d.addNodes()
	d.allowSysctls()
	d.addReferences()
	d.addStorage()
	d.addNamespaces(server)
	slices.SortStableFunc(d.items, inOrder)
	for _, it := range d.items {
		server.Store().Reserve(it.object.GetUID())
		for _, ref := range it.object.GetOwnerReferences() {
			if server.Store().Reserve(ref.UID); d.byUID[ref.UID] == nil {
				d.notes.add("owners that are not in the dump count as present, and replace nothing", ref.Kind+" "+qualified(it.namespace, ref.Name))
			}
		}
	}
	l := loader{Dump: d, server: server}
	for _, it := range d.items {
		l.place(it)
	}
	return errors.Join(l.errs...)
}

type loader struct {
	*Dump
	server *api.Server
	errs   []error
}

// place imports an object after its owners, unless they may need it: a namespace or a definition.
func (l *loader) place(it *item) {
	if it == nil || it.placed {
		return
	}
	if it.placed = true; it.rank() > 1 {
		for _, ref := range it.object.GetOwnerReferences() {
			l.place(l.byUID[ref.UID])
		}
	}
	if len(l.errs) == maxErrors {
		return
	}
	o := api.Options{Manager: "dump", FieldValidation: metav1.FieldValidationWarn, Warn: func(problem string) { l.noteUnknown(it.kind.Kind, problem) }}
	if it.source == nil {
		l.placeStandIn(it, o)
		return
	}
	if kind, err := l.server.KindOf(it.object); err == nil && kind.Namespaced && it.namespace == "" {
		it.object.SetNamespace(metav1.NamespaceDefault)
	}
	o.Note = imported.Text(cmp.Or(it.source.File, "line") + ":" + strconv.Itoa(it.source.Line))
	if _, err := l.server.Import(it.object, o); err != nil {
		l.errs = append(l.errs, it.source.Wrap(err))
	}
}

// placeStandIn only warns of a failure: the object that asked for it gets the error, if it is at fault.
func (l *loader) placeStandIn(it *item, o api.Options) {
	o.Note = madeUp.Text(it.kind.Kind)
	if _, err := l.server.Import(it.object, o); err != nil {
		l.notes.add("not in the dump, and no stand-in could be made", err.Error())
		return
	}
	l.notes.add("made up a stand-in for each "+it.kind.Kind+" that the dump lacks"+caveats[it.kind.Kind], qualified(it.namespace, it.name))
}

func (d *Dump) addNamespaces(server *api.Server) {
	for _, it := range d.items {
		if _, exists := server.Store().Find(api.Namespaces.Collection, "", it.namespace); it.namespace != "" && !exists && find[*corev1.Namespace](d, "", it.namespace) == nil {
			d.standIn(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: it.namespace}})
		}
	}
}
