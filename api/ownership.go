package api

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/store"
)

// Working out which manager owns which field costs a hundred times the rest of a
// write. So the server only logs who wrote which version, and replays the log
// when managedFields are needed: at an apply, at a user's write to an object that
// has them, and for [Server.WithOwners].

const (
	// maxWrites and maxLogBytes bound an object's log. Beyond them the oldest writes
	// are put down to ancientChanges, as Kubernetes does with too many managers.
	maxWrites      = 16
	maxLogBytes    = 4 << 20
	ancientChanges = "ancient-changes"
	// loopManager owns whatever the built-in loops wrote.
	loopManager = "kube-controller-manager"
)

// A write is one step from version to version that an object's managedFields do not yet show.
type write struct {
	manager, subresource string
	from, to             store.Object // From is nil for a creation.
	at                   metav1.Time
}

// UseSchemas tells the server the list keys of built-in kinds, which server-side
// apply needs. They come from client-go, which this package does not import.
func (s *Server) UseSchemas(schemas func() managedfields.TypeConverter) { s.schemas = schemas }

// followOwnership logs a write.
func (s *Server) followOwnership(change *store.Change, o *Options) {
	if change.Deleted() || !o.BuiltIn && len(change.Object.GetManagedFields()) > 0 {
		s.ownership.Delete(change.ID)
		return
	}
	log, w := s.ownership.At(change.ID), write{o.manager(), o.Subresource, change.Old, change.Object, metav1.Time{}}
	if o.BuiltIn {
		// What no user has touched is all the loops', and needs no log.
		if o.Subresource == "status" || o.Subresource == "binding" || len(log) == 0 && len(change.Object.GetManagedFields()) == 0 {
			return
		}
		w.manager = loopManager
	}
	w.at = s.Stamp()
	log = append(make([]write, 0, len(log)+1), log...)
	// Only the loops' writes go unlogged, so theirs may be joined across a gap.
	if last := len(log) - 1; last >= 0 && log[last].manager == w.manager && log[last].subresource == w.subresource && (o.BuiltIn || log[last].to == w.from) {
		log[last].to, log[last].at = w.to, w.at
	} else {
		log = append(log, w)
	}
	for len(log) > maxWrites || len(log) > 2 && len(log)*o.size > maxLogBytes {
		log[1] = write{ancientChanges, "", log[0].from, log[1].to, log[1].at}
		log = slices.Delete(log, 0, 1)
	}
	s.ownership.Set(change.ID, log)
}

// WithOwners returns a stored object with up-to-date managedFields. Objects that
// have never been applied on the server side are stored without them.
func (s *Server) WithOwners(entry store.Entry) (store.Object, error) {
	kind, log, owners := s.KindIn(entry.Collection), s.ownership.At(entry.ID), entry.Object.GetManagedFields()
	if managedfields.ValidateManagedFields(owners) != nil { // An object can be created with anything there.
		owners = nil
	}
	if len(owners) == 0 && (len(log) == 0 || log[0].from != nil) {
		first := entry.Object
		if len(log) > 0 {
			first = log[0].from
		}
		log = slices.Concat([]write{{loopManager, "", nil, first, first.GetCreationTimestamp()}}, log)
	}
	for _, w := range log {
		var err error
		if owners, err = s.replay(kind, owners, w); err != nil {
			return nil, err
		}
	}
	obj := store.ShallowCopy(entry.Object)
	obj.SetManagedFields(owners)
	return obj, nil
}

// replay returns what managedFields become through one write.
func (s *Server) replay(kind *Kind, owners []metav1.ManagedFieldsEntry, w write) ([]metav1.ManagedFieldsEntry, error) {
	manager, err := s.fieldManager(kind, w.subresource)
	if err != nil {
		return nil, err
	}
	from, to := kind.New(), store.ShallowCopy(kind.View(w.to))
	if w.from != nil {
		from = store.ShallowCopy(kind.View(w.from))
	}
	from.SetManagedFields(owners)
	to.SetManagedFields(owners)
	result, err := manager.Update(from, to, w.manager)
	if err != nil {
		return owners, nil //nolint:nilerr // As in Kubernetes, a version that no longer fits its schema changes no owner.
	}
	return restamp(result.(store.Object).GetManagedFields(), owners, w.at), nil
}

// trackOwnership gives the next version of an object its managedFields.
func (s *Server) trackOwnership(version *Kind, current store.Entry, obj store.Object, o *Options) error {
	given, had := obj.GetManagedFields(), current.Object.GetManagedFields()
	switch {
	case o.BuiltIn || o.applying || len(given)+len(had) == 0 || s.schemas == nil:
		return nil
	case len(given) == 1 && given[0] == metav1.ManagedFieldsEntry{}: // How a client asks to clear them.
		obj.SetManagedFields(nil)
		return nil
	}
	obj.SetManagedFields(had)
	edited := len(given) > 0 && o.Subresource == "" && !sameOwners(given, had) && managedfields.ValidateManagedFields(given) == nil
	unchanged := version.rules().same(obj, current.Object)
	if unchanged && !edited {
		return nil
	}
	known, err := s.WithOwners(current)
	if err != nil {
		return err
	}
	if !edited {
		given = known.GetManagedFields()
	}
	owners, err := s.replay(version, given, write{o.manager(), o.Subresource, current.Object, obj, s.Stamp()})
	// To send back what WithOwners showed is no change.
	if !unchanged || !sameOwners(owners, known.GetManagedFields()) {
		obj.SetManagedFields(owners)
	}
	return err
}

func sameOwner(a, b metav1.ManagedFieldsEntry) bool {
	return a.Manager == b.Manager && a.Operation == b.Operation && a.Subresource == b.Subresource && a.APIVersion == b.APIVersion
}

// sameOwners ignores times, and so the order that they decide.
func sameOwners(a, b []metav1.ManagedFieldsEntry) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(x metav1.ManagedFieldsEntry) bool {
		return !slices.ContainsFunc(b, func(y metav1.ManagedFieldsEntry) bool { return sameOwner(x, y) && equal.Deep(&x.FieldsV1, &y.FieldsV1) })
	})
}

// restamp puts simulated time where the library has put the wall clock's, and the entries in an order that does not depend on it.
func restamp(owners, before []metav1.ManagedFieldsEntry, now metav1.Time) []metav1.ManagedFieldsEntry {
	for i := range owners {
		entry := &owners[i]
		at := slices.IndexFunc(before, func(b metav1.ManagedFieldsEntry) bool { return sameOwner(*entry, b) })
		if at >= 0 && (entry.Time == nil || entry.Time.Equal(before[at].Time)) {
			entry.Time = before[at].Time
		} else {
			entry.Time = &now
		}
	}
	slices.SortStableFunc(owners, func(a, b metav1.ManagedFieldsEntry) int {
		return cmp.Or(cmp.Compare(a.Operation, b.Operation), ptr.Deref(a.Time, metav1.Time{}).Compare(ptr.Deref(b.Time, metav1.Time{}).Time),
			cmp.Compare(a.Manager, b.Manager), cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Subresource, b.Subresource))
	})
	return owners
}
