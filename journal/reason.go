package journal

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

	// Meaning is what the decision amounts to, for code that reads the journal. Many reasons need none.
	Meaning Meaning
	// PlainText promises that {text} holds only names, images, labels and numbers. Any other
	// text, such as an error, may quote a Secret, and a page that is made to be shared leaves it out.
	PlainText bool
	// Routine marks a step that every pod takes, which a page lists only on request.
	Routine bool
	// Periodic marks a decision that the clock brings about, and not whatever last woke the loop.
	Periodic bool
}

// A Meaning is what reasons of different names and loops have in common. Files hold its value, which never changes.
type Meaning string

// The meanings that explanations, measures and reports act on.
const (
	Creates Meaning = "Creates" // A client made the object, or a workload made a pod, a Job or a claim.
	Deletes Meaning = "Deletes" // It decides that the object is to go.

	CannotCreate    Meaning = "CannotCreate"    // The subject was refused an object that it needs.
	CannotMount     Meaning = "CannotMount"     // A pod lacks the source of a volume.
	CannotBind      Meaning = "CannotBind"      // A claim gets no volume, or has lost its own.
	CannotReconcile Meaning = "CannotReconcile" // A user's loop returned an error.
	FailsProbe      Meaning = "FailsProbe"      // A container is killed for its liveness or startup probe.

	BacksOff       Meaning = "BacksOff"       // The next try is put off after a failure.
	AwaitsConsumer Meaning = "AwaitsConsumer" // A claim is not bound until a pod uses it.
	AwaitsJob      Meaning = "AwaitsJob"      // A CronJob starts no run while its Job is active.
	SkipsRun       Meaning = "SkipsRun"       // A CronJob starts no run, on any other grounds.

	BeginsDrain Meaning = "BeginsDrain" // A node's pods start to be evicted.
	EndsDrain   Meaning = "EndsDrain"   // The last of them has gone.
)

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
