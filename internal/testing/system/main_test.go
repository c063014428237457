// The tests of the whole system, through the public API.
package system_test

import (
	"log"
	"os"
	"testing"
)

// The tests name files as the docs do, from the top of the checkout.
func TestMain(m *testing.M) {
	if err := os.Chdir("../../.."); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
