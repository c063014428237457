package journal

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubetick/kubetick/store"
)

// A Reason is one kind of decision, declared once by the loop that makes it.
//
// Message and Why are templates. {name} and {namespace} are those of the object
// that was written, {text} is the note's text, and {0} to {4} are its numbers.
type Reason struct {
	// Name is one word, and the reason of the Event if there is one.
	Name string
	// Event is "Normal" or "Warning" if Kubernetes reports this decision in an Event.
	Event string
	// Message says what was done, in Kubernetes' words if it has any.
	Message string
	// Why gives the grounds, where the message does not.
	Why string
	// Detail is a template too, for particulars that an explanation shows and a timeline does not.
	Detail string
}

// A Note is a reason with its particulars. Nothing is formatted until somebody looks.
type Note struct {
	Reason  *Reason
	Text    string
	Numbers [5]int32
}

// Note returns a note with up to five numbers.
func (r *Reason) Note(numbers ...int32) Note {
	note := Note{Reason: r}
	copy(note.Numbers[:], numbers)
	return note
}

// Text returns a note with a text and up to five numbers.
func (r *Reason) Text(text string, numbers ...int32) Note {
	note := r.Note(numbers...)
	note.Text = text
	return note
}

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
	case "text":
		return r.text
	case "0", "1", "2", "3", "4":
		return strconv.Itoa(int(r.numbers[key[0]-'0']))
	default:
		return "{" + key + "}"
	}
}
