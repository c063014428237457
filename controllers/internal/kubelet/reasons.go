package kubelet

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/journal"
)

const normal, warning = corev1.EventTypeNormal, corev1.EventTypeWarning

// ofContainer completes a reason whose text is a container's name, and then anything else that it says.
func ofContainer(r journal.Reason) *journal.Reason {
	r.OfContainer, r.PlainText = true, true
	return &r
}

func startedAfter(image *journal.Reason) *journal.Reason {
	created := ofContainer(journal.Reason{Name: "Created", Event: normal, Message: "Created container: {container}", Follows: image})
	return ofContainer(journal.Reason{Name: "Started", Event: normal, Routine: true, Message: "Started container {container}", Follows: created})
}

func waitsWith(message string, follows *journal.Reason) *journal.Reason {
	return ofContainer(journal.Reason{Name: "Failed", Event: warning, Recurs: true, Message: "Error: " + message, Follows: follows})
}

var (
	failedMount      = &journal.Reason{Name: "FailedMount", Event: warning, Meaning: meaning.CannotMount, Recurs: true, PlainText: true, Message: "{text}"}
	deadlineExceeded = &journal.Reason{Name: "DeadlineExceeded", Event: normal, Message: "Pod was active on the node longer than the specified deadline"}
	resized          = &journal.Reason{Name: "ResizeCompleted", Event: normal, Message: "Pod resize completed"}

	pulling = ofContainer(journal.Reason{Name: "Pulling", Event: normal, Message: `Pulling image "{rest}"`})
	pulled  = ofContainer(journal.Reason{Name: "Pulled", Event: normal, Message: `Successfully pulled image "{rest}" in 0s (0s including waiting)`, Follows: pulling})
	present = ofContainer(journal.Reason{Name: "Pulled", Event: normal, Message: `Container image "{rest}" already present on machine`})

	startedPulled, startedPresent = startedAfter(pulled), startedAfter(present)

	notFound    = ofContainer(journal.Reason{Name: "Failed", Event: warning, Message: `Failed to pull image "{rest}": not found`, Follows: pulling})
	pullBackOff = ofContainer(journal.Reason{
		Name: "BackOff", Event: normal, Meaning: meaning.BacksOff, Recurs: true, Message: `Back-off pulling image "{rest}"`, Follows: waitsWith(imagePullBackOff, nil),
	})
	pullFailed = ofContainer(journal.Reason{
		Name: "Failed", Event: warning, Recurs: true, Message: "Error: " + errImagePull, Why: `the image "{rest}" was not found`, Follows: notFound,
	})
	badName     = waitsWith(invalidImageName, ofContainer(journal.Reason{Name: "InspectFailed", Event: warning, Message: "{rest}"}))
	neverPulled = waitsWith(errImageNeverPull, ofContainer(journal.Reason{Name: errImageNeverPull, Event: warning, Message: "{rest}"}))
	badConfig   = waitsWith("{rest}", nil)

	hookFailed    = ofContainer(journal.Reason{Name: "FailedPostStartHook", Event: warning, Message: "PostStartHook failed"})
	preStopFailed = ofContainer(journal.Reason{Name: "FailedPreStopHook", Event: warning, Message: "PreStopHook failed"})
	unhealthy     = ofContainer(journal.Reason{Name: "Unhealthy", Event: warning, Recurs: true, Message: "{rest}"})
	backingOff    = ofContainer(journal.Reason{
		Name: "BackOff", Event: warning, Meaning: meaning.BacksOff,
		Message: "Back-off restarting failed container {container} in pod {name}_{namespace}({uid})", Why: "it exited with code {0}; the back-off is {1} s",
	})

	stopping       = ofContainer(journal.Reason{Name: "Killing", Event: normal, Routine: true, Message: "Stopping container {container}"})
	killedForProbe = ofContainer(journal.Reason{
		Name: "Killing", Event: normal, Meaning: meaning.FailsProbe, Message: "Container {container} failed {rest} probe, will be restarted",
	})
	killedForSpec  = ofContainer(journal.Reason{Name: "Killing", Event: normal, Message: "Container {container} definition changed, will be restarted"})
	killedToResize = ofContainer(journal.Reason{Name: "Killing", Event: normal, Message: "Container {container} resize requires restart"})
	killedForHook  = ofContainer(journal.Reason{Name: "Killing", Event: normal, Meaning: meaning.FailsHook, Message: "FailedPostStartHook", Follows: hookFailed})

	exited      = ofContainer(journal.Reason{Name: "Exited", Routine: true, Message: "Container {container} exited with code {0}"})
	outOfMemory = ofContainer(journal.Reason{Name: oomKilled, Message: "Container {container} was killed for using more memory than its limit"})
	becameReady = ofContainer(journal.Reason{Name: "Ready", Routine: true, Message: "Container {container} is ready"})
	lostReady   = ofContainer(journal.Reason{Name: "NotReady", Message: "Container {container} is no longer ready"})
)

// about returns a note on a container.
func (p *pass) about(c *container, reason *journal.Reason, rest string, numbers ...int32) journal.Note {
	note := reason.Text(c.spec.Name, numbers...)
	if rest != "" {
		note.Text = p.s.joined(c.spec.Name, rest)
	}
	note.Numbers[4] = [...]int32{regular: 0, initial: 1, sidecar: 1, ephemeral: 2}[c.role]
	return note
}

func (p *pass) tell(c *container, reason *journal.Reason, rest string, numbers ...int32) {
	p.note(p.about(c, reason, rest, numbers...))
}

func (p *pass) note(note journal.Note) { p.s.notes = append(p.s.notes, note) }
