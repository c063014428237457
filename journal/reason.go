package journal

// A Reason is one kind of decision, declared once by the loop that makes it.
//
// Message and Why are templates. {name}, {namespace} and {uid} are those of the object
// that was written, {text} is the note's text, and {0} to {4} are its numbers.
// {container} is the text up to its first space, and {rest} is what follows that space.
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
	// Follows is the Event that Kubernetes reports just before this one, which is rendered from
	// the same record. So one record can stand for several Events, up to 16.
	Follows *Reason
	// OfContainer says that the text starts with the name of the container that this Event, and those that it
	// follows, are about. Number 4 gives its list: 0 for containers, 1 for initContainers, 2 for ephemeralContainers.
	OfContainer bool
	// Recurs says that Kubernetes repeats the Event for as long as its pod is stuck, so it does not expire until then.
	Recurs bool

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

// A Meaning is what reasons of different names and loops have in common, such as "Deletes". Files hold its value, which never changes.
type Meaning string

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
