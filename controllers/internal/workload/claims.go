// Package workload holds what the loops that own pods have in common: making,
// claiming and giving up pods, and knowing when they are available.
package workload

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

var (
	adopted  = &journal.Reason{Name: "Adopted", PlainText: true, Message: "Adopted {text} {name}", Why: "it matches the selector and has no controller"}
	released = &journal.Reason{Name: "Released", PlainText: true, Message: "Released {text} {name}", Why: "it no longer matches the selector"}
)

// Claims adopts the orphans that an owner's selector matches and releases the
// children that it no longer does. It looks only at what has changed.
type Claims struct {
	// Children is the kind that is claimed.
	Children *api.Kind
	// Ignores, if set, picks children that are neither adopted nor released.
	Ignores func(store.Object) bool

	selectors selector.Reverse[store.ID]
	unscanned cow.Table[store.ID, struct{}]
	suspects  cow.Groups[store.ID, store.ID]
}

// Clone returns an independent copy.
func (c *Claims) Clone() Claims {
	return Claims{c.Children, c.Ignores, c.selectors.Clone(), c.unscanned.Clone(), c.suspects.Clone()}
}

// Owns reports whether an ID is that of one of the owners.
func (c *Claims) Owns(id store.ID) bool {
	_, ok := c.selectors.Get(id)
	return ok
}

// SetOwner is called when an owner is added or its selector changes.
func (c *Claims) SetOwner(owner *store.Ref, s selector.Selector) {
	c.selectors.Set(owner.ID, owner.Namespace, s)
	c.unscanned.Set(owner.ID, struct{}{})
}

// DeleteOwner is called when an owner is gone.
func (c *Claims) DeleteOwner(owner store.ID) {
	c.selectors.Delete(owner)
	c.unscanned.Delete(owner)
	c.takeSuspects(owner)
}

func (c *Claims) takeSuspects(owner store.ID) []store.ID {
	if c.suspects.Len() == 0 {
		return nil
	}
	suspects := slices.Collect(c.suspects.Members(owner))
	for _, child := range suspects {
		c.suspects.Delete(owner, child)
	}
	return suspects
}

// ObserveChild is called with every change to a child. It queues the owners that may have to claim or release it.
func (c *Claims) ObserveChild(env *controllers.Env, change *api.Change) {
	child := change.Object
	if change.Deleted() || change.Old != nil && equal.Labels(change.Old.GetLabels(), child.GetLabels()) &&
		change.OldController == change.Controller && len(change.Old.GetOwnerReferences()) == len(child.GetOwnerReferences()) {
		return
	}
	var owners []store.ID
	if s, ours := c.selectors.Get(change.Controller); ours && !s.Matches(child.GetLabels()) {
		owners = []store.ID{change.Controller}
	} else if change.Controller == 0 {
		owners = c.selectors.Matching(change.Namespace, child.GetLabels())
	}
	for _, owner := range owners {
		c.suspects.Add(owner, change.ID)
		env.Enqueue(owner)
	}
}

// Settle adopts and releases for one owner. If belongs is not nil, a child must also pass it.
func (c *Claims) Settle(env *controllers.Env, owner store.Entry, belongs func(store.Object) bool) error {
	s, _ := c.selectors.Get(owner.ID)
	suspects := c.takeSuspects(owner.ID)
	if _, unscanned := c.unscanned.Delete(owner.ID); unscanned {
		for child := range env.Store().Select(store.Query{Collection: c.Children.Collection, Namespace: owner.Namespace, Labels: s}) {
			suspects = append(suspects, child.ID)
		}
		for child := range Children(env, owner.ID, c.Children) {
			suspects = append(suspects, child.ID)
		}
	}
	if owner.Object.GetDeletionTimestamp() != nil {
		return nil
	}
	for _, id := range suspects {
		child, exists := env.Store().Get(id)
		if !exists || c.Ignores != nil && c.Ignores(child.Object) {
			continue
		}
		if err := c.claim(env, owner, child, s.Matches(child.Object.GetLabels()) && (belongs == nil || belongs(child.Object))); err != nil {
			c.unscanned.Set(owner.ID, struct{}{})
			return err
		}
	}
	return nil
}

func (c *Claims) claim(env *controllers.Env, owner, child store.Entry, matches bool) error {
	adopt := matches && metav1.GetControllerOfNoCopy(child.Object) == nil && child.Object.GetDeletionTimestamp() == nil
	if !adopt && (matches || child.Controller != owner.ID) {
		return nil
	}
	refs := slices.DeleteFunc(slices.Clone(child.Object.GetOwnerReferences()), func(ref metav1.OwnerReference) bool { return ref.UID == owner.UID })
	reason := released
	if adopt {
		refs, reason = append(refs, owned.By(owner.Object)...), adopted
	}
	next := store.ShallowCopy(child.Object)
	next.SetOwnerReferences(refs)
	_, err := env.Update(child.ID, next, reason.Text(c.Children.Singular))
	return err
}

// Save adds the work that is yet to be done to a saved cluster.
func (c *Claims) Save(d *saved.Draft) {
	for _, owner := range c.unscanned.Keys() {
		d.Claims = append(d.Claims, saved.Claim{Owner: owner, Children: c.Children.Collection, All: true})
	}
	for owner, suspect := range c.suspects.All() {
		d.Claims = append(d.Claims, saved.Claim{Owner: owner, Children: c.Children.Collection, Suspect: suspect})
	}
}

// Restore comes after a replay, and takes the place of the work that that has made.
func (c *Claims) Restore(env *controllers.Env, o *saved.Opened) {
	c.unscanned, c.suspects = cow.Table[store.ID, struct{}]{}, cow.Groups[store.ID, store.ID]{}
	for _, claim := range o.Claims {
		switch suspect, exists := env.Store().Get(claim.Suspect); {
		case claim.Children != c.Children.Collection || !c.Owns(claim.Owner):
		case claim.All:
			c.unscanned.Edit(claim.Owner)
		case exists && suspect.Collection == claim.Children:
			c.suspects.Add(claim.Owner, claim.Suspect)
		}
	}
}
