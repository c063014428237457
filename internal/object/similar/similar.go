// Package similar has the rule by which client-go's recorder combines Events that differ only in their message.
//
// Events are similar if they have one source, object, type and reason. A run of them lasts until there is none for [Pause].
package similar

import (
	"slices"
	"time"
)

const (
	// Pause is the longest gap within a run.
	Pause = 10 * time.Minute
	// Apart is how many distinct messages of a run get Events of their own.
	Apart = 9
	// Prefix begins the message of the one Event that stands for all the others.
	Prefix = "(combined from similar events): "
)

// Combines reports whether a message goes to the combined Event, given those that its run has kept apart.
// Each time, client-go forgets one of the ten messages at random. Here that is always the new one.
func Combines(apart []string, message string) bool {
	return len(apart) >= Apart && !slices.Contains(apart, message)
}
