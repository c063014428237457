// Package effort says how much the project's seeded and repeated tests do.
//
// By default each makes a short run. KUBETICK_LONG=1 asks for the long ones, and a greater number multiplies them.
package effort

import (
	"fmt"
	"os"
	"strconv"
)

// Variable is the environment variable that asks for long runs.
const Variable = "KUBETICK_LONG"

// Long reports whether long runs are wanted.
func Long() bool { return factor() > 0 }

// Count returns how many seeds or rounds to try, given those of a short run and of a long one.
func Count(short, long int) int {
	if Long() {
		return long * factor()
	}
	return short
}

// Seeds is [Count] for a range of seeds.
func Seeds(short, long int) uint64 { return uint64(Count(short, long)) }

func factor() int {
	text := os.Getenv(Variable)
	n, err := strconv.ParseUint(text, 10, 16)
	if text != "" && err != nil {
		panic(fmt.Sprintf("%s=%q must be a whole number, such as 1", Variable, text))
	}
	return int(n)
}
