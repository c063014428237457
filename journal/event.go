package journal

import "slices"

// maxEvents bounds a chain of [Reason.Follows].
const maxEvents = 16

// An Event is what Kubernetes reports of a decision.
type Event struct {
	// Type is "Normal" or "Warning".
	Type, Reason, Message string
	// FieldPath names the container that it is about, if any, as in "spec.containers{app}".
	FieldPath string
}

// Events returns the record's Events, in the order in which Kubernetes reports them. Many records have none.
func (r *Record) Events() (events []Event) {
	fieldPath := ""
	for reason, n := r.reason, 0; reason != nil && n < maxEvents; reason, n = reason.Follows, n+1 {
		if reason.OfContainer && fieldPath == "" {
			fieldPath = r.containerPath()
		}
		if reason.Event != "" {
			events = append(events, Event{reason.Event, reason.Name, r.expand(reason.Message), fieldPath})
		}
	}
	slices.Reverse(events)
	return events
}

func (r *Record) containerPath() string {
	list := "containers"
	switch r.numbers[4] {
	case 1:
		list = "initContainers"
	case 2:
		list = "ephemeralContainers"
	}
	return "spec." + list + "{" + r.particular("container") + "}"
}
