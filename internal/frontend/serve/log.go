package serve

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
)

// handshakeFilter passes on what net/http logs, apart from its notes on clients that hang up or do not speak TLS.
type handshakeFilter struct{ server *server }

func (f handshakeFilter) Write(line []byte) (int, error) {
	if !bytes.HasPrefix(line, []byte("http: TLS handshake error")) && !bytes.HasPrefix(line, []byte("http2: server: error reading preface")) {
		f.server.warn(string(bytes.TrimSpace(line)))
	}
	return len(line), nil
}

// printable escapes control characters other than line breaks, so that text from an object cannot drive a terminal.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
