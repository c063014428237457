// Package manifest reads files of Kubernetes objects as kubectl does. It knows no kind.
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
// URLs, subfolders and kustomizations are not read. A bare "!" tag, which makes a string for kubectl, is ignored.
package manifest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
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

	lines []int32 // The line of each value in JSON, in the order in which they open.
}

// Read parses each path in turn. A folder stands for its .yaml, .yml and .json files in name
// order, and "-" for stdin.
func Read(stdin io.Reader, paths ...string) ([]Document, error) {
	var all []Document
	for _, path := range paths {
		files, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			documents, err := readFile(stdin, file)
			if err != nil {
				return nil, err
			}
			all = append(all, documents...)
		}
	}
	return all, nil
}

func filesAt(path string) ([]string, error) {
	if path == "-" || !isFolder(path) {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	extensions := []string{".yaml", ".yml", ".json"}
	var files []string
	for _, entry := range entries {
		file := filepath.Join(path, entry.Name())
		if slices.Contains(extensions, filepath.Ext(file)) && !isFolder(file) {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s: the folder holds no file that ends in %s", path, strings.Join(extensions, ", "))
	}
	return files, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func readFile(stdin io.Reader, path string) ([]Document, error) {
	if path == "-" {
		if stdin == nil {
			return nil, errors.New(`"-" stands for standard input, and there is none`)
		}
		return readAll("stdin", stdin)
	}
	file, err := os.Open(path)
	if err != nil {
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
