// Package private gives a public type a field that this module's packages can reach, and no others.
package private

// A Field is embedded under a lower-case alias, so the public type shows no new name.
type Field[T any] struct{ value T }

// A Holder embeds a [Field].
type Holder[T any] interface{ field() *T }

func (f *Field[T]) field() *T { return &f.value }

// Of returns a holder's field.
func Of[T any](h Holder[T]) *T { return h.field() }
