// Package manifest reads files of Kubernetes objects as kubectl does. It knows no kind but Secret,
// whose values no error quotes.
//
// A file holds YAML, KYAML or JSON, in UTF-8 or in UTF-16 with a byte-order mark. It may hold
// many documents; empty ones are skipped, and a List or a typed list such as PodList stands for
// its items. Scalars and merge keys mean what they mean to kubectl, which reads YAML 1.1: an
// unquoted yes is a boolean and 0644 is octal.
//
// It is stricter than kubectl where kubectl loses data in silence: a repeated key, an unknown
// field of a list, and a value that is not UTF-8 are errors. Every error names its file and line.
// Time and memory are linear in the size of the input, which the Max constants bound.
//
// URLs and kustomizations are not read. A bare "!" tag, which makes a string for kubectl, is ignored.
package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Limits on input.
const (
	// MaxFileBytes leaves room for a dump of 150,000 pods.
	MaxFileBytes = 1 << 30
	// MaxDocumentBytes bounds the text of one document. In a list laid out as kubectl's -o yaml or
	// -o json does it, each item counts as a document.
	MaxDocumentBytes = 64 << 20
	// MaxObjectBytes bounds one object as JSON. A real API server takes 3 MiB.
	MaxObjectBytes = 16 << 20
	// MaxObjects bounds the objects in one file.
	MaxObjects = 2_000_000
	// MaxDepth bounds how deeply values nest.
	MaxDepth = 1000
	// MaxAliasBytes is how much aliases and merge keys may add to a file, beyond four times its size.
	MaxAliasBytes = 16 << 20
	// MaxQuantityDigits bounds both the length of a quantity and its exponent.
	MaxQuantityDigits = 999
)

// A Document is one object in a file.
type Document struct {
	File            string
	Line            int // Where the object starts, from 1.
	GVK             schema.GroupVersionKind
	Name, Namespace string
	JSON            []byte // The object as kubectl would send it.

	lines  []int32 // The line of each value in JSON, in the order in which they open.
	padded []int32 // The positions in lines of the numbers that were written with a leading zero.
	// Errors quote nothing if discreet is set, or if the source that is still being read may hold a Secret.
	discreet bool
	source   []byte
}

// Read parses the [Files] of each path in turn. "-" stands for stdin.
func Read(stdin io.Reader, paths ...string) (*Bundle, error) {
	all := NewBundle(cmp.Or(strings.Join(paths, ", "), "the call"), nil)
	for _, path := range paths {
		files, warnings, err := Files(path)
		if err != nil {
			return nil, err
		}
		all.warnings = append(all.warnings, warnings...)
		for _, file := range files {
			documents, err := readFile(stdin, file)
			if err != nil {
				return nil, err
			}
			all.documents = append(all.documents, documents...)
		}
	}
	return all, nil
}

func readFile(stdin io.Reader, path string) ([]Document, error) {
	if path == "-" {
		if stdin == nil {
			return nil, errors.New(`"-" stands for standard input, and there is none`)
		}
		return readAll("stdin", stdin)
	}
	file, err := os.Open(path)
	if err != nil && isSecretText(path) {
		return nil, errors.New("the text of a manifest was given in place of a file's path")
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > MaxFileBytes {
		return nil, fileTooLarge(path)
	}
	return readAll(path, file)
}

func readAll(name string, r io.Reader) ([]Document, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return Parse(name, data)
}

func fileTooLarge(file string) error {
	return Document{File: file}.Wrap(fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileBytes>>20))
}
