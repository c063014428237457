package handle

import "time"

// A Truth is what a pod's programs do, whatever Kubernetes believes. It holds until the kubelet's next call.
type Truth struct {
	// Answers has a span for each init container and then each regular one.
	Answers []Span
	Guesses Guesses
}

// A Span is a stretch of time in Unix nanoseconds, without its end. The zero value is empty.
type Span struct{ From, Until int64 }

// Covers reports whether a time lies in the span.
func (s Span) Covers(t time.Time) bool { return s.From <= t.UnixNano() && t.UnixNano() < s.Until }

// Guesses is a set of things that a pod's input did not say.
type Guesses uint8

// The guesses about a pod.
const (
	RunGuessed    Guesses = 1 << iota // A task runs for a second.
	InitGuessed                       // So does an init container.
	AnswerGuessed                     // A program answers as soon as it starts.
	ProbeGuessed                      // ready-after holds back a container that has no readiness probe.
	HookGuessed                       // A hook, or a part of one, takes no time.
)
