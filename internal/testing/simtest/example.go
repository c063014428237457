package simtest

import (
	"log"
	"testing"
)

// An ExampleT stands for a test's t in an Example, which has none. It runs no clean-up, and a failure ends the program.
type ExampleT struct{ testing.TB }

func (ExampleT) Helper()           {}
func (ExampleT) Cleanup(func())    {}
func (ExampleT) Fatal(args ...any) { log.Fatal(args...) }
