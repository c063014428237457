// The tests of the whole system, through the public API.
package system_test

import (
	"flag"
	"log"
	"os"
	"testing"
)

// The tests name files as the docs do, from the top of the checkout.
func TestMain(m *testing.M) {
	if _, err := os.Stat("go.mod"); err != nil { // The workers of a fuzz test start there already.
		if err := os.Chdir("../../.."); err != nil {
			log.Fatal(err)
		}
	}
	// go test would look for the files that the tests read in this folder, and keep a pass after they have changed.
	// Without the list of those files it keeps nothing.
	flag.Parse()
	if err := flag.Set("test.testlogfile", ""); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
