package explain

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/table"
)

// An Explanation is about one object. Its fields hold users' text as it is, and its methods escape that for a terminal.
type Explanation struct {
	Object  Object `json:"object"`
	Deleted bool   `json:"deleted,omitempty"`
	// Waits says what keeps the object from being ready, done or gone. It is empty if nothing does.
	Waits []*Wait `json:"waits,omitempty"`
	// Chain holds the decisions that led here, each the cause of the next.
	Chain []Link `json:"chain,omitempty"`
	// Given holds, oldest first, the rules for the pods that it is or waits for, and the loads behind an autoscaler's decision in its chain.
	Given []Setting `json:"given,omitempty"`
}

// A Setting is a behaviour rule or a load, and when the user gave it.
type Setting struct {
	At      time.Time `json:"at"`
	Message string    `json:"message"`
}

// An Object names an object. Its kind is singular and in lower case.
type Object struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// A Link is one decision.
type Link struct {
	At time.Time `json:"at"`
	// Actor is the loop or the user's tool that decided, and Object is what it wrote.
	Actor  string `json:"actor"`
	Object Object `json:"object"`
	// Reason is one word, Message says what was done, and Why gives the grounds or the particulars.
	Reason  string `json:"reason"`
	Message string `json:"message"`
	Why     string `json:"why,omitempty"`
	// Indirect says that the journal has dropped the links between the one before and this.
	Indirect bool `json:"indirect,omitempty"`
}

// A Wait is what holds up some objects of one kind. It has either a cause or further waits.
type Wait struct {
	// Count is the number of objects, and Names names up to three. A wait with no kind says more about the one above it.
	Kind    string   `json:"kind,omitempty"`
	Count   int      `json:"count,omitempty"`
	Names   []string `json:"names,omitempty"`
	Message string   `json:"message"`
	Cause   Cause    `json:"cause,omitempty"`
	For     []*Wait  `json:"for,omitempty"`
}

// String gives "deployment/web", or "deployment/web in shop" outside the default namespace.
func (o Object) String() string {
	if o.Namespace == "" || o.Namespace == corev1.NamespaceDefault {
		return o.Kind + "/" + o.Name
	}
	return o.Kind + "/" + o.Name + " in " + o.Namespace
}

// Causes returns the distinct causes at the ends of the waits, in order.
func (e *Explanation) Causes() []Cause { return appendCauses(nil, e.Waits) }

func appendCauses(causes []Cause, waits []*Wait) []Cause {
	for _, w := range waits {
		if w.Cause != "" && !slices.Contains(causes, w.Cause) {
			causes = append(causes, w.Cause)
		}
		causes = appendCauses(causes, w.For)
	}
	return causes
}

// Summary is one line: the object, the way down to its first cause, and all its causes.
func (e *Explanation) Summary() string {
	if len(e.Waits) == 0 {
		return e.Tree()[0]
	}
	line := e.Object.String() + ": " + e.Waits[0].Message
	for waits := e.Waits[0].For; len(waits) > 0; waits = waits[0].For {
		if w := waits[0]; w.Kind != api.ReplicaSets.Singular || w.For == nil {
			line += ": " + w.subject(false) + w.Message
		}
	}
	return table.Escape(fmt.Sprint(line, " ", e.Causes()))
}

// Tree returns the waits as indented lines, or one line that says that there are none.
func (e *Explanation) Tree() (lines []string) {
	switch {
	case e.Deleted:
		return []string{table.Escape(e.Object.String()) + " no longer exists"}
	case len(e.Waits) == 0:
		return []string{table.Escape(e.Object.String()) + " waits for nothing"}
	}
	for _, w := range e.Waits {
		lines = w.appendLines(lines, "", e.Object.String()+": ")
	}
	return lines
}

func (w *Wait) appendLines(lines []string, indent, subject string) []string {
	line := indent + table.Escape(subject+w.Message)
	if w.Cause != "" {
		line += " [" + string(w.Cause) + "]"
	}
	lines = append(lines, line)
	for _, next := range w.For {
		lines = next.appendLines(lines, indent+"  ", next.subject(true))
	}
	return lines
}

func (w *Wait) subject(withNames bool) string {
	switch {
	case w.Kind == "":
		return ""
	case w.Count == 1 && len(w.Names) == 1:
		return w.Kind + "/" + w.Names[0] + ": "
	case !withNames || len(w.Names) == 0:
		return counted(w.Count, w.Kind) + ": "
	case w.Count > len(w.Names):
		return counted(w.Count, w.Kind) + " (" + strings.Join(w.Names, ", ") + ", ...): "
	default:
		return counted(w.Count, w.Kind) + " (" + strings.Join(w.Names, ", ") + "): "
	}
}

func counted(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return fmt.Sprint(n, " ", noun, "es")
	default:
		return fmt.Sprint(n, " ", noun, "s")
	}
}

// String gives the waits and then the chain, for people.
func (e *Explanation) String() string {
	return e.Text(func(at time.Time) string { return at.Format(time.DateTime) })
}

// A long chain is printed as its start and its end.
const headLinks, tailLinks = 3, 7

// Text is [Explanation.String] with another way to write times, such as the time since a run began.
func (e *Explanation) Text(stamp func(time.Time) string) string {
	lines := e.Tree()
	if len(e.Chain) > 0 {
		lines = append(lines, "what led here:")
	}
	skipped := len(e.Chain) - headLinks - tailLinks
	for i, link := range e.Chain {
		if skipped > 1 && i >= headLinks && i < headLinks+skipped {
			if i == headLinks {
				lines = append(lines, fmt.Sprintf("  ... %d more", skipped))
			}
			continue
		}
		if link.Indirect {
			lines = append(lines, "  ... steps that the journal no longer holds")
		}
		line := "  " + stamp(link.At) + "  " + link.Actor + ": " + link.Message
		if link.Why != "" {
			line += " (" + link.Why + ")"
		}
		lines = append(lines, table.Escape(line))
	}
	if len(e.Given) > 0 {
		lines = append(lines, "what was given:")
	}
	for _, setting := range e.Given {
		lines = append(lines, table.Escape("  "+stamp(setting.At)+"  "+setting.Message))
	}
	return strings.Join(lines, "\n")
}
