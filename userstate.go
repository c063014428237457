package kubetick

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/kubetick/kubetick/internal/file/saved"
)

func (l *userLoop) encodeState() ([]byte, error) {
	if l.spec.State == nil {
		return nil, nil
	}
	data, err := json.Marshal(l.spec.State)
	if err != nil {
		return nil, fmt.Errorf("loop %s: its State: %w", l.name, err)
	}
	return data, nil
}

// startState checks the state of a loop that has just been made, and gives it what it inherits.
func (l *userLoop) startState() error {
	inherited, state := l.inherited, reflect.ValueOf(l.spec.State)
	if l.inherited = nil; l.spec.State == nil && inherited == nil {
		return nil
	}
	if state.Kind() != reflect.Pointer || state.IsNil() {
		return fmt.Errorf("it is %T, and must be a pointer that is not nil", l.spec.State)
	}
	if err := checkCarried(state.Type().Elem(), map[reflect.Type]bool{}); err != nil || inherited == nil {
		return err
	}
	state.Elem().SetZero()
	decoder := json.NewDecoder(bytes.NewReader(inherited))
	decoder.DisallowUnknownFields()
	return decoder.Decode(l.spec.State)
}

// checkCarried refuses a type of which JSON would lose a part in silence.
func checkCarried(t reflect.Type, seen map[reflect.Type]bool) error {
	if seen[t] {
		return nil
	}
	if decodesItself(t) {
		return checkNotPromoted(t)
	}
	switch seen[t] = true; t.Kind() {
	case reflect.Interface, reflect.Func, reflect.Chan:
		return fmt.Errorf("JSON cannot bring back a %s", t)
	case reflect.Map:
		if _, err := json.Marshal(reflect.MakeMap(t).Interface()); err != nil {
			return fmt.Errorf("the keys of %s must be strings or integers, such as Key.String gives", t)
		}
		return checkCarried(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return checkCarried(t.Elem(), seen)
	case reflect.Struct:
		for i := range t.NumField() {
			member := t.Field(i)
			if embedded := member.Anonymous && member.Type.Kind() == reflect.Struct; !member.IsExported() && !embedded {
				return fmt.Errorf("its field %s is not exported, and JSON would leave it out", member.Name)
			}
			if member.Tag.Get("json") == "-" {
				return fmt.Errorf(`its field %s has the tag json:"-", and JSON would leave it out`, member.Name)
			}
			if err := checkCarried(member.Type, seen); err != nil {
				return err
			}
		}
	}
	return nil
}

func decodesItself(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	return t.Implements(reflect.TypeFor[json.Unmarshaler]()) || t.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// checkNotPromoted refuses a struct that embeds a type such as time.Time, whose methods would encode that field alone.
func checkNotPromoted(t reflect.Type) error {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || t.NumField() == 1 {
		return nil
	}
	for i := range t.NumField() {
		if member := t.Field(i); member.Anonymous && decodesItself(member.Type) {
			return fmt.Errorf("it embeds %s, and JSON would leave out its other fields: give that one a name", member.Type)
		}
	}
	return nil
}

// Save is called on a fork, whose loop has not been made.
func (l *userLoop) Save(d *saved.Draft) error {
	if l.inherited == nil {
		return fmt.Errorf("the loop %q is a Go function that declares no State: give it one, or save first and add it after loading", l.name)
	}
	to := saved.UserLoop{Name: l.name, Namespace: l.namespace, State: l.inherited, LastKey: l.lastKey, Inbox: slices.Collect(l.inbox.From(0))}
	for id, key := range l.keys.All() {
		to.Keys = append(to.Keys, saved.UserKey{ID: id, Namespace: key.Namespace, Name: key.Name, Again: l.due.At(id)})
	}
	d.UserLoops = append(d.UserLoops, to)
	return nil
}

// Restore takes the place of the work that the loop got when it was added.
func (l *userLoop) Restore(o *saved.Opened) error {
	from := o.UserLoops[slices.IndexFunc(o.UserLoops, func(other saved.UserLoop) bool { return other.Name == l.name })]
	l.backlog = backlog{lastKey: max(from.LastKey, inboxKey)}
	for _, k := range from.Keys {
		key := Key{Namespace: k.Namespace, Name: k.Name}
		l.ids.Set(key.String(), k.ID)
		if l.keys.Set(k.ID, key); !k.Again.IsZero() {
			l.due.Set(k.ID, k.Again)
		}
	}
	for _, change := range from.Inbox {
		if _, watched := l.watched[change.Collection]; !watched {
			return fmt.Errorf("the loop %q no longer watches %s, as it did when it was saved", l.name, change.Collection)
		}
		for _, version := range []Object{change.Old, change.New} {
			if version == nil {
				continue
			}
			if err := o.CheckObject(change.Collection, version); err != nil {
				return saved.Invalid("a change that the loop %q is to see: %w", l.name, err)
			}
		}
		l.inbox.Push(change)
	}
	return nil
}
