// Package store keeps versioned objects in named collections, with indexes,
// watches and snapshots. It knows object metadata and no kind.
//
// A stored object never changes. The store keeps the very object that it is
// given and hands that same one out, so a caller must not change an object after
// writing or reading it: make the next version from [ShallowCopy].
//
// Every write takes the next resource version, from one counter for all
// collections. Errors are apierrors.
//
// A Store is not safe for concurrent use. Its cursors and snapshots are
// independent of it, and may each be used from another goroutine.
package store

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/selector"
)

// An Object is a Kubernetes object, typed or unstructured.
type Object interface {
	metav1.Object
	runtime.Object
}

// An ID stands for one object for its whole life, and is never used again.
// IDs grow in the order of creation. Zero stands for no object.
type ID uint64

// A Ref is what never changes about an object.
type Ref struct {
	ID         ID
	Collection string
	Namespace  string
	Name       string
	UID        types.UID
	// Kind is the kind that the object named when it was created, if any.
	Kind string
}

// String names the object as kubectl takes it, such as "deployment/web".
func (r *Ref) String() string { return strings.ToLower(cmp.Or(r.Kind, r.Collection)) + "/" + r.Name }

// An Entry is one version of an object.
type Entry struct {
	*Ref
	Object Object
	// Controller is the owner that its controller reference names, which may be gone.
	Controller ID
}

// A Change is one write. For a deletion, Entry holds the object's last state.
type Change struct {
	Entry
	Type    watch.EventType
	Version uint64
	// Old and OldController are the version before, if there was one.
	Old           Object
	OldController ID

	bytes int // What it may keep alive.
}

// Store is a set of collections. Make one with [New].
type Store struct {
	state
	audiences  map[audienceKey]*audience
	untilSweep int       // Counts down new cursors.
	held       *[]Change // Changes that cursors see only if Atomically succeeds.
	listed     uint64    // The latest version that [Store.SelectAt] has shown.
}

type state struct {
	seed        uint64
	version     uint64
	lastID      ID
	entries     cow.Table[ID, Entry]
	dependents  cow.Groups[ID, ID]
	foreignUIDs cow.Map[types.UID, ID]
	collections map[string]*collection
	large       cow.Table[ID, largeObject]
	turnover    uint64
	oldest      uint64 // No watch resumes from an earlier version.
}

type collection struct {
	names   cow.Set[name]
	labels  selector.Index[ID]
	indexes []builtIndex
	history cow.Queue[Change]
	// forgotten is the version of the last change that has left the history.
	forgotten    uint64
	historyLimit int
	historyBytes int
}

type name struct {
	namespace, name string
	id              ID
}

func (n name) Less(other name) bool {
	if n.namespace != other.namespace {
		return n.namespace < other.namespace
	}
	return n.name < other.name
}

// New returns an empty store. The seed decides the UIDs that it gives.
func New(seed uint64) *Store {
	return &Store{state: state{seed: seed, collections: map[string]*collection{}}}
}

// Snapshot returns an independent store with the same objects, versions and
// history, and no cursors. Its cost does not depend on the number of objects.
func (s *Store) Snapshot() *Store {
	clone := state{s.seed, s.version, s.lastID, s.entries.Clone(), s.dependents.Clone(), s.foreignUIDs.Clone(), make(map[string]*collection, len(s.collections)), s.large.Clone(), s.turnover, s.oldest}
	for key, c := range s.collections {
		clone.collections[key] = &collection{c.names.Clone(), c.labels.Clone(), cloneIndexes(c.indexes), c.history.Clone(), c.forgotten, c.historyLimit, c.historyBytes}
	}
	return &Store{state: clone}
}

// Atomically runs writes and, if it fails, undoes them before any cursor has seen one.
// If a list has shown one, its version is never used again, and no watch can resume from it.
func (s *Store) Atomically(writes func() error) error {
	before, outer := s.Snapshot(), s.held
	var held []Change
	s.held = &held
	err := writes()
	if s.held = outer; err != nil {
		if s.state = before.state; s.listed > s.version {
			s.version, s.oldest = s.listed+1, s.listed+1
		}
		return err
	}
	for i := range held {
		s.Announce(&held[i])
	}
	return nil
}

// Version returns the latest resource version.
func (s *Store) Version() uint64 { return s.version }

// TakeVersion uses up a resource version, for something that is ordered among
// the store's changes and kept elsewhere.
func (s *Store) TakeVersion() uint64 {
	s.version++
	return s.version
}

// Create adds an object, and sets its resource version and, if it has none, its UID. The size counts
// towards [HistoryBytes] and [BacklogBytes]: it is 0 for an object that is small or shares its memory.
func (s *Store) Create(collectionName string, obj Object, size int) (Change, error) {
	c := s.collection(collectionName)
	key := name{obj.GetNamespace(), obj.GetName(), s.lastID + 1}
	if holder, taken := c.names.Swap(key); taken {
		c.names.Add(holder)
		return Change{}, apierrors.NewAlreadyExists(schema.ParseGroupResource(collectionName), key.name)
	}
	s.lastID++
	s.identify(key.id, obj)
	entry := Entry{Ref: &Ref{key.id, collectionName, key.namespace, key.name, obj.GetUID(), obj.GetObjectKind().GroupVersionKind().Kind}, Object: obj}
	entry.Controller = s.link(key.id, obj.GetOwnerReferences())
	s.entries.Set(key.id, entry)
	c.labels.Set(key.id, key.namespace, obj.GetLabels())
	change := Change{Entry: entry, Type: watch.Added}
	s.publish(c, &change, size)
	return change, nil
}

// Update replaces an object with its next version, which has the same name. If
// that carries a resource version, it must be the current one. The size is as for [Store.Create].
func (s *Store) Update(id ID, obj Object, size int) (Change, error) {
	old, ok := s.Get(id)
	if !ok {
		return Change{}, apierrors.NewNotFound(schema.GroupResource{}, obj.GetName())
	}
	if err := old.CheckVersion(obj.GetResourceVersion()); err != nil {
		return Change{}, err
	}
	if obj == old.Object || obj.GetName() != old.Name || obj.GetNamespace() != old.Namespace {
		return Change{}, apierrors.NewBadRequest("an update needs a copy of the object, with the same namespace and name")
	}
	obj.SetUID(old.UID)
	c, entry := s.collections[old.Collection], Entry{old.Ref, obj, old.Controller}
	if was, is := old.Object.GetOwnerReferences(), obj.GetOwnerReferences(); !equal.Shallow(&was, &is) {
		s.unlink(id, was)
		entry.Controller = s.link(id, is)
	}
	if labels := obj.GetLabels(); !equal.Labels(old.Object.GetLabels(), labels) {
		c.labels.Set(id, old.Namespace, labels)
	}
	s.entries.Set(id, entry)
	change := Change{Entry: entry, Type: watch.Modified, Old: old.Object, OldController: old.Controller}
	s.publish(c, &change, size)
	return change, nil
}

// Delete removes an object, and reports whether it was there.
func (s *Store) Delete(id ID) (Change, bool) {
	old, ok := s.entries.Delete(id)
	if !ok {
		return Change{}, false
	}
	c := s.collections[old.Collection]
	c.names.Delete(name{old.Namespace, old.Name, id})
	c.labels.Delete(id)
	s.unlink(id, old.Object.GetOwnerReferences())
	change := Change{Entry: old, Type: watch.Deleted, Old: old.Object, OldController: old.Controller}
	s.publish(c, &change, 0)
	return change, true
}

// CheckVersion returns a conflict unless version is empty or the entry's own.
func (e Entry) CheckVersion(version string) error {
	if version == "" || version == e.Object.GetResourceVersion() {
		return nil
	}
	return apierrors.NewConflict(schema.ParseGroupResource(e.Collection), e.Name,
		errors.New("the object has been modified; please apply your changes to the latest version and try again"))
}

func (s *Store) collection(name string) *collection {
	c := s.collections[name]
	if c == nil {
		c = &collection{}
		s.collections[name] = c
	}
	return c
}

func (s *Store) publish(c *collection, change *Change, size int) {
	change.Version, change.bytes = s.TakeVersion(), s.weigh(change, size)
	if !change.Deleted() {
		change.Object.SetResourceVersion(strconv.FormatUint(change.Version, 10))
	}
	for i := range c.indexes {
		c.indexes[i].follow(change)
	}
	s.turnover += uint64(change.bytes)
	c.historyBytes += change.bytes
	for c.history.Len() >= cmp.Or(c.historyLimit, HistoryLimit) || c.historyBytes > HistoryBytes && c.history.Len() > 0 {
		oldest, _ := c.history.Pop()
		c.forgotten, c.historyBytes = oldest.Version, c.historyBytes-oldest.bytes
	}
	c.history.Push(*change)
	s.Announce(change)
}

// ShallowCopy returns a copy whose own fields, and those of its metadata, can be
// assigned. Slices, maps and pointers are shared: replace them, never change them.
func ShallowCopy[T Object](obj T) T {
	if u, ok := Object(obj).(*unstructured.Unstructured); ok {
		content := maps.Clone(u.Object)
		if metadata, ok := content["metadata"].(map[string]any); ok {
			content["metadata"] = maps.Clone(metadata)
		}
		return Object(&unstructured.Unstructured{Object: content}).(T)
	}
	original := reflect.ValueOf(obj).Elem()
	clone := reflect.New(original.Type())
	clone.Elem().Set(original)
	return clone.Interface().(T)
}
