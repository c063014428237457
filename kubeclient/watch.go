package kubeclient

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/store"
)

const (
	// bookmarkPeriod is how often, by the wall clock, a watch is told how far it has got.
	bookmarkPeriod = time.Minute
	// endOfWatch is an event that is not sent, and after which nothing is.
	endOfWatch watch.EventType = "END"
)

// A stream is the body of a watch. It encodes events as they are read, so it needs no goroutine.
type stream struct {
	*call
	*listing
	ctx      context.Context
	stop     context.CancelFunc
	cursor   *store.Cursor
	deadline time.Time   // Zero if there is none.
	alarm    *time.Timer // Calls mark. Reading a bookmark sets it again.

	events      []store.Event
	encoded     bytes.Buffer
	sentColumns bool
	early       bool // The watch is to start from a version that is still to come.
	ended       bool // Nothing follows what is encoded.
}

func (c *call) watch(l *listing) error {
	if err := c.negotiate(c.kind.New(), asTable, asMetadata); err != nil {
		return err
	}
	if c.format.media == mediaYAML {
		c.format.media = mediaJSON
		return notAcceptable()
	}
	s := &stream{call: c, listing: l}
	if seconds := ptr.Deref(l.TimeoutSeconds, 0); seconds > 0 {
		s.deadline = time.Now().Add(time.Duration(min(seconds, math.MaxInt32)) * time.Second)
	}
	s.ctx, s.stop = context.WithCancel(c.r.Context())
	// As in Kubernetes, a version that is out of reach is reported inside the watch.
	if err := access.Write(c.cluster, s.open); apierrors.IsResourceExpired(err) || apierrors.IsTimeout(err) {
		s.endWith(err)
	} else if err != nil {
		s.stop()
		return err
	} else {
		s.alarm = time.AfterFunc(s.untilMark(), s.mark)
		context.AfterFunc(s.ctx, func() { s.alarm.Stop() })
	}
	media := c.format.media
	if media == mediaProtobuf {
		media += ";stream=watch"
	}
	c.begin(http.StatusOK, media)
	c.pour(s)
	return nil
}

func (s *stream) open(server *api.Server) (err error) {
	now, after := server.Store().Version(), s.version
	switch {
	case ptr.Deref(s.SendInitialEvents, false):
		after, err = 0, checkReached(server, after)
	case after > now:
		after, s.early = now, true
	case s.SendInitialEvents == nil:
	case after == 0:
		after = now
	}
	if err != nil {
		return err
	}
	if s.cursor, err = server.Watch(s.ctx, s.kind, s.filter, after); err != nil || !ptr.Deref(s.SendInitialEvents, false) {
		return err
	}
	s.bookmark(now, map[string]string{metav1.InitialEventsAnnotationKey: "true"})
	return nil
}

func (s *stream) bookmark(version uint64, annotations map[string]string) {
	mark := s.kind.Stored().New()
	mark.SetResourceVersion(strconv.FormatUint(version, 10))
	mark.SetAnnotations(annotations)
	s.cursor.Append(store.Event{Type: watch.Bookmark, Object: mark})
}

// pour sends a body down the connection until either ends, or hands it to a client in process.
func (c *call) pour(body io.ReadCloser) {
	if direct, ok := c.w.(*response); ok {
		direct.stream = body
		return
	}
	defer body.Close()
	control, buffer := http.NewResponseController(c.w), make([]byte, 32<<10)
	for control.Flush() == nil {
		n, err := body.Read(buffer)
		if err == nil {
			_, err = c.w.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

func (s *stream) Close() error {
	s.stop()
	return nil
}

func (s *stream) Read(into []byte) (int, error) {
	for s.ctx.Err() == nil && !s.ended && s.encoded.Len() < len(into) && (s.encoded.Len() == 0 || len(s.events) > 0) {
		if err := s.next(); err != nil {
			s.endWith(err)
		}
	}
	if s.ctx.Err() != nil {
		return 0, io.EOF
	}
	return s.encoded.Read(into)
}

// next deals with one event, and waits for it if need be.
func (s *stream) next() (err error) {
	if len(s.events) == 0 {
		if s.events, err = s.cursor.Wait(); apierrors.IsResourceExpired(err) {
			return err
		}
	}
	if s.ended = err != nil || s.events[0].Type == endOfWatch; s.ended {
		return nil
	}
	event := s.events[0]
	s.events = s.events[1:]
	if event.Type == watch.Bookmark {
		if s.alarm.Reset(s.untilMark()); !s.AllowWatchBookmarks {
			return nil
		}
	}
	if s.early {
		if version, _ := parseVersion(event.Object.GetResourceVersion()); version <= s.version {
			return nil
		}
	}
	return s.encodeEvent(event)
}

func (s *stream) untilMark() time.Duration {
	if s.deadline.IsZero() {
		return bookmarkPeriod
	}
	return min(bookmarkPeriod, time.Until(s.deadline))
}

// mark adds a bookmark after the unread events. It ends the watch there at its deadline, or if the kind is no longer served as it was.
func (s *stream) mark() {
	err := access.Write(s.cluster, func(server *api.Server) error {
		if kind, _ := server.Kind(s.kind.GroupVersionKind); kind != s.kind {
			return io.EOF
		}
		s.bookmark(server.Store().Version(), nil)
		if s.untilMark() <= 0 {
			s.cursor.Append(store.Event{Type: endOfWatch})
		}
		return nil
	})
	if err != nil {
		s.cursor.Append(store.Event{Type: endOfWatch})
	}
}

func (s *stream) endWith(err error) {
	s.events, s.ended = nil, true
	_ = s.frame(watch.Error, statusOf(err)) // A Status can always be encoded.
}

func (s *stream) encodeEvent(event store.Event) error {
	if event.Type == watch.Bookmark && s.format.as == asTable {
		return s.frame(event.Type, &metav1.Table{TypeMeta: metaType(asTable), ListMeta: metav1.ListMeta{ResourceVersion: event.Object.GetResourceVersion()}})
	}
	shown, err := s.present(event.Object)
	if err != nil {
		return err
	}
	if table, ok := shown.(*metav1.Table); ok {
		if s.sentColumns {
			table.ColumnDefinitions = nil
		}
		s.sentColumns = true
	}
	return s.frame(event.Type, shown)
}

func (s *stream) frame(eventType watch.EventType, obj runtime.Object) error {
	data, err := s.format.encode(obj)
	if err != nil {
		return err
	}
	if s.format.media != mediaProtobuf {
		fmt.Fprintf(&s.encoded, "{\"type\":%q,\"object\":%s}\n", eventType, data)
		return nil
	}
	if data, err = (&metav1.WatchEvent{Type: string(eventType), Object: runtime.RawExtension{Raw: data}}).Marshal(); err == nil {
		s.encoded.Write(binary.BigEndian.AppendUint32(nil, uint32(len(data))))
		s.encoded.Write(data)
	}
	return err
}
