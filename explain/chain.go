package explain

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// chain returns the links that end in a record, which may be nil.
func (l *look) chain(last *journal.Record) (links []Link) {
	for r := last; r != nil; r = causeOf(r) {
		indirect := r.Indirect() && causeOf(r) != nil
		links = append(links, Link{r.Time(), r.Actor, l.object(r.Object), r.Reason().Name, r.Message(), cmp.Or(r.Why(), r.Detail()), indirect})
	}
	slices.Reverse(links)
	return links
}

// causeOf skips what merely woke a loop that acts by the clock. A CronJob's run does not
// follow from the run before it, nor an autoscaler's decision from its last pod's start.
func causeOf(r *journal.Record) *journal.Record {
	if !r.Reason().Periodic {
		return r.Cause
	}
	cause := r.Cause
	for cause != nil && (cause.Object.ID != r.Subject.ID || cause.Actor == r.Actor) {
		cause = cause.Cause
	}
	return cause
}

// latest returns the record that best accounts for a live object.
func (l *look) latest(entry store.Entry) *journal.Record {
	if entry.Object.GetDeletionTimestamp() != nil {
		if r := l.deletion(entry.ID); r != nil {
			return r
		}
	}
	last := l.Server.Journal().Latest(entry.ID)
	if entry.Collection == api.HorizontalPodAutoscalers.Collection {
		if r := l.lastRescale(entry.ID); r != nil && (last == nil || r.Version > last.Version) {
			return r
		}
	}
	// Most of an owner's decisions are writes to what it owns, and lie in those objects' chains.
	for child := range l.store.Dependents(entry.ID) {
		for r := l.Server.Journal().Latest(child.ID); r != nil && (last == nil || r.Version > last.Version); r = r.Cause {
			if r.Subject.ID == entry.ID {
				last = r
			}
		}
	}
	return last
}

// lastRescale finds an autoscaler's latest decision, which is filed under its target.
func (l *look) lastRescale(id store.ID) *journal.Record {
	if l.rescales == nil {
		l.rescales = map[store.ID]*journal.Record{}
		for r := range l.Server.Journal().After(0) {
			if r.Reason().Periodic {
				l.rescales[r.Subject.ID] = r
			}
		}
	}
	return l.rescales[id]
}

func deletes(r *journal.Record) bool { return r.Reason().Meaning == meaning.Deletes }

// deletion returns the first decision to delete an object. What follows it only carries it out.
func (l *look) deletion(id store.ID) *journal.Record {
	if at := slices.IndexFunc(l.notableAbout(id), deletes); at >= 0 {
		return l.notableAbout(id)[at]
	}
	return nil
}

// notableAbout returns, oldest first, the listed warnings about an object and the decisions to delete it.
func (l *look) notableAbout(id store.ID) []*journal.Record {
	if l.notable == nil {
		l.notable = map[store.ID][]*journal.Record{}
		for r := range l.Server.Journal().After(0) {
			if reason := r.Reason(); reason.Event == corev1.EventTypeWarning || reason.Meaning == meaning.FailsProbe || reason.Meaning == meaning.FailsHook || deletes(r) {
				l.notable[r.Object.ID] = append(l.notable[r.Object.ID], r)
			}
		}
	}
	return l.notable[id]
}

// lastWord returns a live object's latest record if it has one of these meanings.
func (l *look) lastWord(id store.ID, meanings ...journal.Meaning) *journal.Record {
	if r := l.Server.Journal().Latest(id); r != nil && slices.Contains(meanings, r.Reason().Meaning) {
		return r
	}
	return nil
}

// madeSince reports whether the last of some objects was created after a record.
func (l *look) madeSince(r *journal.Record, made []store.Entry) bool {
	if len(made) == 0 {
		return false
	}
	last := made[len(made)-1]
	for own := l.Server.Journal().Latest(last.ID); own != nil && own.Version > r.Version; own = own.Cause {
		if own.Object.ID == last.ID && own.Reason().Meaning == meaning.Creates {
			return true // Its timestamp, in whole seconds, may not tell.
		}
	}
	return last.Object.GetCreationTimestamp().After(r.Time())
}

// warning returns the latest warning about a live object that has a meaning.
func (l *look) warning(id store.ID, meaning journal.Meaning) *journal.Record {
	if r := l.Server.Journal().Latest(id); r != nil && r.Reason().Meaning == meaning {
		return r
	}
	for _, r := range slices.Backward(l.notableAbout(id)) {
		if r.Reason().Meaning == meaning {
			return r
		}
	}
	return nil
}

func (l *look) lastNamed(collection, namespace, name string) (last *journal.Record) {
	for r := range l.Server.Journal().After(0) {
		if o := r.Object; o.Name == name && o.Namespace == namespace && o.Collection == collection {
			last = r
		}
	}
	return last
}
