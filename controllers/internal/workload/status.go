package workload

import (
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

type pointerTo[T any] interface {
	*T
	store.Object
}

// WriteStatus gives an owner a status, unless it has that one. The function finds the field.
func WriteStatus[T, Status any, Owner pointerTo[T]](env *controllers.Env, id store.ID, owner Owner, status Status, field func(Owner) *Status) error {
	if equal.Shallow(&status, field(owner)) {
		return nil
	}
	next := *owner
	*field(&next) = status
	_, err := env.UpdateStatus(id, Owner(&next), journal.Note{})
	return err
}
