package picture

import (
	"io"
	"strings"

	"github.com/kubetick/kubetick/internal/file/atomicfile"
)

// opening is how every page begins, up to the first digest in its policy.
const opening = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src &#39;none&#39;; base-uri &#39;none&#39;; form-action &#39;none&#39;; style-src &#39;sha256-`

// Output is a page as a file.
var Output = atomicfile.Kind{Name: "page", Mode: 0o666, Recognizes: func(file io.Reader) bool {
	head, err := io.ReadAll(io.LimitReader(file, 2*int64(len(opening))))
	return err == nil && strings.HasPrefix(strings.ReplaceAll(string(head), "\r\n", "\n"), opening) // A checkout may have CRLF.
}}
