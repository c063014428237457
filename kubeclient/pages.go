package kubeclient

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"sort"
	"strconv"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/store"
)

// maxOpenLists is how many half-read lists a handler remembers.
const maxOpenLists = 32

// A position is a place in one list at one version. A continue token holds one, apart from the selectors,
// which may change between pages. The version 0 in a token stands for the present.
type position struct {
	Kind, Namespace string `json:",omitempty"`
	Version         uint64
	After           string // The key of the last object that was sent.

	labels, fields string
}

func (p position) start() position {
	p.After = ""
	return p
}

func (p position) token() string {
	data, _ := json.Marshal(p)
	return base64.RawURLEncoding.EncodeToString(data)
}

func keyOf(entry store.Entry) string { return entry.Namespace + "/" + entry.Name }

// pages keeps the lists that clients are part of the way through. Stored objects
// never change, so the slice that the first page was cut from is a snapshot.
type pages struct {
	mu   sync.Mutex
	open []*openList // The least recently begun comes first.
}

type openList struct {
	start    position
	entries  []store.Entry
	readers  int
	turnover uint64 // The store's, when the list was begun.
}

// forget drops the lists that keep too many old versions alive. Only a new list adds to what is kept.
func (p *pages) forget(turnover uint64) {
	p.open = slices.DeleteFunc(p.open, func(l *openList) bool { return turnover > l.turnover+store.BacklogBytes })
	p.open = slices.Delete(p.open, 0, max(0, len(p.open)-maxOpenLists))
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
func (p *pages) cut(entries []store.Entry, at position, limit int64, turnover uint64) ([]store.Entry, metav1.ListMeta) {
	page := entries[sort.Search(len(entries), func(i int) bool { return keyOf(entries[i]) > at.After }):]
	about, more := metav1.ListMeta{ResourceVersion: strconv.FormatUint(at.Version, 10)}, limit > 0 && limit < int64(len(page))
	if more || at.After != "" {
		p.follow(entries, at, more, turnover)
	}
	if !more {
		return page, about
	}
	at.After = keyOf(page[limit-1])
	about.Continue = at.token()
	if at.labels == "" && at.fields == "" { // Kubernetes does not count what it has yet to filter.
		about.RemainingItemCount = ptr.To(int64(len(page)) - limit)
	}
	return page[:limit], about
}

func (p *pages) follow(entries []store.Entry, at position, more bool, turnover uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch i := p.index(at); {
	case i < 0 && more:
		p.open = append(p.open, &openList{at.start(), entries, 1, turnover})
		p.forget(turnover)
	case i < 0:
	case at.After == "":
		p.open[i].readers++
	case !more:
		if p.open[i].readers--; p.open[i].readers == 0 {
			p.open = slices.Delete(p.open, i, i+1)
		}
	}
}

// page returns the part of a list that a request asks for.
func (c *call) page(l *listing) (entries []store.Entry, about metav1.ListMeta, err error) {
	at, limit := position{Kind: c.kind.Collection, Namespace: c.namespace, labels: l.LabelSelector, fields: l.FieldSelector}, l.Limit
	if l.Continue != "" {
		entries, at, err = c.resume(l, at)
	} else {
		exact := l.ResourceVersionMatch == metav1.ResourceVersionMatchExact || l.ResourceVersionMatch == "" && limit > 0
		entries, at.Version, err = c.list(l.filter, l.version, exact)
		if l.ResourceVersion == "0" { // Kubernetes answers from its cache, all at once.
			limit = 0
		}
	}
	var turnover uint64
	if err == nil && limit > 0 {
		err = access.Read(c.cluster, func(s *api.Server) error {
			turnover = s.Store().Turnover()
			return nil
		})
	}
	if err != nil {
		return nil, about, err
	}
	entries, about = c.pages.cut(entries, at, limit, turnover)
	return entries, about, nil
}

// resume returns the list that a continue token belongs to. One that is no longer remembered is made again from the history.
func (c *call) resume(l *listing, asked position) (entries []store.Entry, at position, err error) {
	at = position{labels: asked.labels, fields: asked.fields}
	token, err := base64.RawURLEncoding.DecodeString(l.Continue)
	if err == nil {
		err = json.Unmarshal(token, &at)
	}
	switch asked.Version = at.Version; {
	case l.version != 0:
		return nil, at, apierrors.NewBadRequest("specifying resource version is not allowed when using continue")
	case err != nil || at.After == "" || at.start() != asked:
		return nil, at, apierrors.NewBadRequest("invalid continue token: it did not come from this list")
	}
	if entries = c.pages.find(at); entries == nil {
		entries, at.Version, err = c.list(l.filter, at.Version, true)
	}
	if apierrors.IsResourceExpired(err) {
		expired := apierrors.NewResourceExpired("The provided continue parameter is too old to display a consistent list result. " +
			"You can start a new list without the continue parameter, or use the continue token in this response to retrieve the remainder of the results.")
		at.Version = 0
		expired.ErrStatus.Continue = at.token()
		err = expired
	}
	return entries, at, err
}
