// Package lesson keeps error handling out of the lessons' way.
package lesson

import "log"

// Check ends the lesson if a call failed.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must is [Check] for a call that also returns a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}
