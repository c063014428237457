package kubeclient

import (
	"fmt"
	"net/http"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	listvalidation "k8s.io/apimachinery/pkg/apis/meta/internalversion/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// negotiateObject is negotiate for a reply that holds the object or the subresource that the path names.
func (c *call) negotiateObject() error {
	if c.subresource == "scale" {
		return c.negotiate(newScale(), asTable)
	}
	return c.negotiate(c.kind.New(), asTable, asMetadata)
}

func (c *call) get() error {
	if err := c.negotiateObject(); err != nil {
		return err
	}
	notBefore, err := parseVersion(c.query.Get("resourceVersion"))
	if err != nil {
		return err
	}
	var obj store.Object
	err = access.Read(c.cluster, func(s *api.Server) error {
		if err := checkReached(s, notBefore); err != nil {
			return err
		}
		entry, err := s.Get(c.kind, c.namespace, c.name)
		obj = c.withOwners(s, entry)
		return err
	})
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, obj)
}

// withOwners returns an object for a reply, with its managedFields if the handler shows them. Gets
// and writes must agree, because kubectl compares the two to tell whether a patch changed anything.
func (c *call) withOwners(s *api.Server, entry store.Entry) store.Object {
	if !c.showOwners || entry.Ref == nil || c.format.as == asTable || c.subresource == "scale" {
		return entry.Object
	}
	// The owners of a dry run's result are known only if the write worked them out.
	if stored, ok := s.Store().Get(entry.ID); ok && (stored.Object == entry.Object || len(entry.Object.GetManagedFields()) == 0) {
		if owned, err := s.WithOwners(entry); err == nil {
			return owned
		}
	}
	return entry.Object
}

func parseVersion(text string) (uint64, error) {
	version, err := strconv.ParseUint(text, 10, 64)
	if err != nil && text != "" {
		return 0, badParameter("resource version", text, "a whole number")
	}
	return version, nil
}

func checkReached(s *api.Server, version uint64) error {
	current := s.Store().Version()
	if version <= current {
		return nil
	}
	err := apierrors.NewTimeoutError(fmt.Sprintf("Too large resource version: %d, current: %d", version, current), 0)
	err.ErrStatus.Details.Causes = []metav1.StatusCause{{Type: metav1.CauseTypeResourceVersionTooLarge, Message: "Too large resource version"}}
	return err
}

// A listing is the parameters of a list or a watch.
type listing struct {
	metav1.ListOptions
	filter  api.Filter
	version uint64
}

func (c *call) listing() (l listing, err error) {
	if err := metav1.Convert_url_Values_To_v1_ListOptions(&c.query, &l.ListOptions, nil); err != nil {
		return l, apierrors.NewBadRequest(err.Error())
	}
	if errs := listvalidation.ValidateListOptions(&internalversion.ListOptions{
		Watch: l.Watch, AllowWatchBookmarks: l.AllowWatchBookmarks, SendInitialEvents: l.SendInitialEvents,
		ResourceVersion: l.ResourceVersion, ResourceVersionMatch: l.ResourceVersionMatch, Continue: l.Continue,
	}, true); len(errs) > 0 {
		return l, invalidOptions("ListOptions", errs)
	}
	if c.name != "" {
		l.FieldSelector = "metadata.name=" + fields.EscapeValue(c.name)
	}
	l.filter.Namespace = c.namespace
	if l.filter.Labels, err = selector.Parse(l.LabelSelector); err == nil {
		l.filter.Fields, err = selector.ParseFields(l.FieldSelector)
	}
	if err != nil {
		return l, apierrors.NewBadRequest(err.Error())
	}
	l.version, err = parseVersion(l.ResourceVersion)
	return l, err
}

func (c *call) listOrWatch() error {
	l, err := c.listing()
	switch {
	case err != nil:
		return err
	case l.Watch:
		return c.watch(&l)
	}
	if err := c.negotiate(c.kind.New(), asTable, asMetadataList); err != nil {
		return err
	}
	entries, about, err := c.page(&l)
	if err != nil {
		return err
	}
	return c.replyList(entries, about)
}

// list returns the whole of a list, and the version at which it holds: the one asked for if that is to be exact, or else the present.
func (c *call) list(filter api.Filter, asked uint64, exact bool) (entries []store.Entry, version uint64, err error) {
	err = access.Read(c.cluster, func(s *api.Server) (err error) {
		if version = s.Store().Version(); exact && asked > 0 {
			version = asked
		}
		if err = checkReached(s, asked); err == nil {
			entries, err = s.ListAt(c.kind, filter, version)
		}
		return err
	})
	if apierrors.IsResourceExpired(err) {
		err = apierrors.NewResourceExpired("The resourceVersion for the provided list is too old.")
	}
	return entries, version, err
}
