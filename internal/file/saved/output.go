package saved

import (
	"bufio"
	"io"
	"regexp"

	"github.com/kubetick/kubetick/internal/file/atomicfile"
	"github.com/kubetick/kubetick/internal/file/manifest"
)

var anyVersion = regexp.MustCompile(`^` + manifest.SavedHeading + `\d+\n`)

// Output is a saved cluster as a file. It holds Secrets, so only its owner may read it.
var Output = atomicfile.Kind{Name: "saved cluster", Mode: 0o600, Recognizes: func(file io.Reader) bool {
	return anyVersion.MatchReader(bufio.NewReader(file))
}}
