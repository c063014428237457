package main

import (
	"os"
	"path/filepath"
	"testing"
)

// Under the program's name the test binary is the program, which saves linking it again.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "kubetick" {
		main()
	}
	m.Run()
}
