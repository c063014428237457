// Package callstack tells a goroutine that is about to wait for a lock that it
// holds itself from one that waits for another goroutine.
package callstack

import (
	"reflect"
	"runtime"
)

// Holds reports whether the caller runs inside a marker function. It costs microseconds, so keep it off usual paths.
func Holds(marker func(func() error) error) bool {
	name := runtime.FuncForPC(reflect.ValueOf(marker).Pointer()).Name()
	callers := make([]uintptr, 1024)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); frame.Function == name {
			return true
		}
	}
	return false
}
