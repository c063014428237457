package journal

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubetick/kubetick/store"
)

// A Record is one decision. It never changes, and forks share it.
type Record struct {
	// Version orders the record among the store's resource versions.
	Version uint64
	// Actor is the loop or the manager that decided.
	Actor string
	// Subject is the object on whose behalf it did so, which an Event is about.
	Subject *store.Ref
	// Object is the object that was written, or else the subject.
	Object *store.Ref
	// Cause is the record that led to this one, or nil for a user's action.
	Cause *Record

	reason   *Reason
	text     string
	at       int64
	numbers  [5]int32
	depth    int16
	indirect bool
}

// Time returns the simulated time of the decision.
func (r *Record) Time() time.Time { return time.Unix(0, r.at).UTC() }

// Reason returns the kind of decision.
func (r *Record) Reason() Reason { return *r.reason }

// Message says what was done.
func (r *Record) Message() string { return r.expand(r.reason.Message) }

// Why gives the grounds, or is empty if the message says it all.
func (r *Record) Why() string { return r.expand(r.reason.Why) }

// Detail gives particulars that [Record.String] leaves out, such as what an update changed.
func (r *Record) Detail() string { return r.expand(r.reason.Detail) }

// Particulars returns the text and the numbers that the reason's templates are filled in with.
func (r *Record) Particulars() (text string, numbers [5]int32) { return r.text, r.numbers }

// Indirect reports whether the records between this one and its cause were dropped, at [ChainLimit].
func (r *Record) Indirect() bool { return r.indirect }

// String returns the message and, in brackets, the grounds.
func (r *Record) String() string {
	if why := r.Why(); why != "" {
		return r.Message() + " (" + why + ")"
	}
	return r.Message()
}

func (r *Record) expand(template string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		var key string
		key, template, _ = strings.Cut(rest, "}")
		out.WriteString(r.particular(key))
	}
}

func (r *Record) particular(key string) string {
	switch key {
	case "name":
		return r.Object.Name
	case "namespace":
		return r.Object.Namespace
	case "uid":
		return string(r.Object.UID)
	case "text":
		return r.text
	case "container":
		container, _, _ := strings.Cut(r.text, " ")
		return container
	case "rest":
		_, rest, _ := strings.Cut(r.text, " ")
		return rest
	case "0", "1", "2", "3", "4":
		return strconv.Itoa(int(r.numbers[key[0]-'0']))
	default:
		return "{" + key + "}"
	}
}
