package manifest

import (
	"bytes"
	"cmp"
	"sync"
	"sync/atomic"
)

// A Bundle is the documents of one apply. It is safe for concurrent use.
type Bundle struct {
	// Recursive asks that the folders which its documents name, as a scenario does, be read with their subfolders.
	Recursive bool

	source    string
	documents []Document
	warnings  []string
	memos     sync.Map
	used      atomic.Bool
}

// NewBundle returns a bundle. Its source names it in the error for one that is empty.
func NewBundle(source string, documents []Document) *Bundle {
	return &Bundle{source: source, documents: documents}
}

// Join returns one bundle of all that is in several.
func Join(source string, parts ...*Bundle) *Bundle {
	all := NewBundle(source, nil)
	for _, part := range parts {
		all.documents, all.warnings = append(all.documents, part.documents...), append(all.warnings, part.warnings...)
	}
	return all
}

// Warnings say what was left out in reading.
func (b *Bundle) Warnings() []string { return b.warnings }

// Source says where the documents came from.
func (b *Bundle) Source() string { return b.source }

// Documents returns the documents, which must not be changed.
func (b *Bundle) Documents() []Document { return b.documents }

// DumpHint says so if the documents look like a dump of a cluster, whose nodes and owned objects are of no use in an apply.
func (b *Bundle) DumpHint() (hint string, ok bool) {
	for _, d := range b.documents {
		if len(b.documents) > 1 && d.Line > 0 && bytes.Contains(d.JSON, []byte(`"resourceVersion":`)) &&
			(d.GVK.Kind == "Node" || bytes.Contains(d.JSON, []byte(`"ownerReferences":`))) {
			return cmp.Or(d.File, b.source) + " looks like a dump of a cluster, and an apply keeps no UIDs, owners or status: start from it with --dump, a scenario's dump, or WithDump", true
		}
	}
	return "", false
}

// Reused reports whether it has been called before. Memos would only double the memory of a bundle that is used once.
func (b *Bundle) Reused() bool { return b.used.Swap(true) }

// Memo returns what work gave for a key before, or else calls it.
func Memo[K comparable, V any](b *Bundle, key K, work func() (V, error)) (V, error) {
	if known, ok := b.memos.Load(key); ok {
		return known.(V), nil
	}
	value, err := work()
	if err == nil {
		b.memos.Store(key, value)
	}
	return value, err
}
