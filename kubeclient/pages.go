package kubeclient

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strconv"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/store"
)

// maxOpenLists is how many half-read lists a handler remembers.
const maxOpenLists = 32

// A position is a place in one list at one version. A continue token holds one.
type position struct {
	Kind, Namespace, Labels, Fields string `json:",omitempty"`
	Version                         uint64
	Offset                          int
}

func (p position) start() position {
	p.Offset = 0
	return p
}

// pages keeps the lists that clients are part of the way through. Stored objects
// never change, so the slice that the first page was cut from is a snapshot.
type pages struct {
	mu   sync.Mutex
	open []*openList // The least recently begun comes first.
}

type openList struct {
	start   position
	entries []store.Entry
	readers int
}

func (p *pages) index(at position) int {
	return slices.IndexFunc(p.open, func(l *openList) bool { return l.start == at.start() })
}

func (p *pages) find(at position) []store.Entry {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := p.index(at); i >= 0 {
		return p.open[i].entries
	}
	return nil
}

// cut returns one page of a list, and remembers the list until its last page has been cut.
func (p *pages) cut(entries []store.Entry, at position, limit int64) ([]store.Entry, metav1.ListMeta) {
	page, about := entries[min(at.Offset, len(entries)):], metav1.ListMeta{ResourceVersion: strconv.FormatUint(at.Version, 10)}
	more := limit > 0 && limit < int64(len(page))
	if more || at.Offset > 0 {
		p.follow(entries, at, more)
	}
	if !more {
		return page, about
	}
	at.Offset += int(limit)
	token, _ := json.Marshal(at)
	about.Continue = base64.RawURLEncoding.EncodeToString(token)
	if at.Labels == "" && at.Fields == "" { // Kubernetes does not count what it has yet to filter.
		about.RemainingItemCount = ptr.To(int64(len(page)) - limit)
	}
	return page[:limit], about
}

func (p *pages) follow(entries []store.Entry, at position, more bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch i := p.index(at); {
	case i < 0 && more:
		p.open = append(p.open, &openList{at.start(), entries, 1})
		p.open = slices.Delete(p.open, 0, max(0, len(p.open)-maxOpenLists))
	case i < 0:
	case at.Offset == 0:
		p.open[i].readers++
	case !more:
		if p.open[i].readers--; p.open[i].readers == 0 {
			p.open = slices.Delete(p.open, i, i+1)
		}
	}
}

// resume returns the list that a continue token belongs to. One that is no longer
// remembered is made again if nothing in it has changed since.
func (c *call) resume(l *listing, asked position) (entries []store.Entry, at position, err error) {
	token, err := base64.RawURLEncoding.DecodeString(l.Continue)
	if err == nil {
		err = json.Unmarshal(token, &at)
	}
	switch asked.Version = at.Version; {
	case l.version != 0:
		return nil, at, apierrors.NewBadRequest("specifying resource version is not allowed when using continue")
	case err != nil || at.Offset <= 0 || at.Version == 0 || at.start() != asked:
		return nil, at, apierrors.NewBadRequest("invalid continue token: it did not come from this list")
	}
	if entries = c.pages.find(at); entries == nil {
		l.version, l.ResourceVersionMatch = at.Version, metav1.ResourceVersionMatchExact
		entries, _, err = c.list(l)
	}
	if apierrors.IsResourceExpired(err) {
		err = apierrors.NewResourceExpired("The provided continue parameter is too old to display a consistent list result. You can start a new list without the continue parameter.")
	}
	return entries, at, err
}
