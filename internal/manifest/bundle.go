package manifest

import (
	"sync"
	"sync/atomic"
)

// A Bundle is the documents of one apply. It is safe for concurrent use.
type Bundle struct {
	source    string
	documents []Document
	memos     sync.Map
	used      atomic.Bool
}

// NewBundle returns a bundle. Its source names it in the error for one that is empty.
func NewBundle(source string, documents []Document) *Bundle {
	return &Bundle{source: source, documents: documents}
}

// Source says where the documents came from.
func (b *Bundle) Source() string { return b.source }

// Documents returns the documents, which must not be changed.
func (b *Bundle) Documents() []Document { return b.documents }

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
