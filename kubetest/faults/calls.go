package faults

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
)

// A Rule strikes the API calls that meet all the conditions that are set.
type Rule struct {
	// Type is APIError (the default), Conflict, LostReply, StaleRead or Crash.
	Type Type
	// Verb is get, list, create, update, patch, delete or deletecollection. Empty means any write. An apply is a patch.
	Verb string
	// Kind is named as for kubectl.
	Kind string
	// Subresource, such as "status", narrows the rule to those calls.
	Subresource string
	Name        string
	// Skip lets so many matching calls through first, and Times is how many it then strikes: one if 0, all if [Always].
	Skip, Times int
	// Err is the error of an APIError. The default is an InternalError.
	Err error
	// For is how long a StaleRead or a Crash lasts. The default is a second.
	For time.Duration
}

// Always is the [Rule.Times] of a rule that holds until [Injector.Stop].
const Always = -1

type rule struct {
	Rule
	collection string
	matched    int
	// struck is false for a rule whose every turn went to an earlier one.
	struck, stopped bool
}

// Add adds a rule. Of those that would strike a call, the earliest does.
func (in *Injector) Add(r Rule) error {
	r.Type, r.Times, r.For = cmp.Or(r.Type, APIError), cmp.Or(r.Times, 1), cmp.Or(r.For, time.Second)
	verbs := []string{"get", "list", "create", "update", "patch", "delete", "deletecollection"}
	switch {
	case !slices.Contains(callTypes(), r.Type):
		return fmt.Errorf("a rule's Type is %q, and must be one of %q", r.Type, callTypes())
	case r.Verb != "" && !slices.Contains(verbs, r.Verb):
		return fmt.Errorf("a rule's Verb is %q, and must be one of %q", r.Verb, verbs)
	case (r.Type == Conflict || r.Type == LostReply) && (r.Verb == "get" || r.Verb == "list"):
		return fmt.Errorf("a rule of Type %q strikes writes, and its Verb is %q", r.Type, r.Verb)
	case r.Subresource != strings.ToLower(r.Subresource):
		return fmt.Errorf("a rule's Subresource is %q, and must be in lower case", r.Subresource)
	case r.Skip < 0 || r.Times < Always || r.For < 0:
		return errors.New("a rule's Skip, Times and For must not be negative")
	case r.Err != nil && r.Type != APIError:
		return fmt.Errorf("a rule of Type %q takes no Err", r.Type)
	}
	added := &rule{Rule: r}
	if r.Kind != "" {
		if err := access.Read(in.cluster, func(s *api.Server) error {
			kind, err := s.KindNamed(r.Kind)
			if err == nil {
				added.collection = kind.Collection
			}
			return err
		}); err != nil {
			return fmt.Errorf("a rule's Kind: %w", err)
		}
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.rules = append(in.rules, added)
	return nil
}

// Unmet lists the rules that have not struck once, even those that [Injector.Stop]
// has dropped. A test that has one has not shown what it set out to.
func (in *Injector) Unmet() (unmet []Rule) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, r := range in.rules {
		if !r.struck {
			unmet = append(unmet, r.Rule)
		}
	}
	return unmet
}

// String says what a rule does, and to which calls.
func (r Rule) String() string {
	text := fmt.Sprintf("%s for %s of %s", cmp.Or(r.Type, APIError), cmp.Or(r.Verb, "any write"), path.Join(cmp.Or(r.Kind, "any kind"), r.Subresource))
	if r.Name != "" {
		text += " named " + r.Name
	}
	if r.Skip > 0 {
		text += fmt.Sprintf(", after skipping %d", r.Skip)
	}
	return text
}

func callTypes() []Type { return []Type{APIError, Conflict, LostReply, StaleRead, Crash} }

// A Call is a request to the API, as a client wrapper describes it to [Injector.Decide].
type Call struct {
	// Caller names the controller or program.
	Caller, Verb                 string
	Kind                         *api.Kind
	Subresource, Namespace, Name string
	// Possible lists the faults that could really strike this call, which are all that chance may pick.
	Possible []Type
	// Unable lists the faults that the wrapper cannot bring about here, even for a rule.
	Unable []Type
}

// Writes reports whether the call may change something.
func (c *Call) Writes() bool { return c.Verb != "get" && c.Verb != "list" }

func (c *Call) resource() string {
	return strings.TrimSuffix(c.Kind.Singular+"/"+c.Subresource, "/")
}

// strikes counts a call, if it matches, and reports whether its turn has come.
func (r *rule) strikes(c *Call) bool {
	allows := func(want, got string) bool { return want == "" || want == got }
	if r.stopped || slices.Contains(c.Unable, r.Type) || r.Verb == "" && !c.Writes() || !allows(r.Verb, c.Verb) ||
		!allows(r.collection, c.Kind.Collection) || !allows(r.Subresource, c.Subresource) || !allows(r.Name, c.Name) {
		return false
	}
	r.matched++
	return r.matched > r.Skip && (r.Times == Always || r.matched-r.Skip <= r.Times)
}

// Decide returns the fault that strikes a call, or nil. The caller must bring it about.
func (in *Injector) Decide(c Call) *Fault {
	f := in.pick(&c)
	if f == nil {
		return nil
	}
	f.What = strings.TrimSpace(fmt.Sprintf("%s's %s of %s %s", c.Caller, c.Verb, c.resource(), c.Name))
	switch f.Type {
	case APIError:
		if f.For = 0; f.Err == nil {
			f.Err = apierrors.NewInternalError(errors.New("etcdserver: leader changed"))
		}
	case Conflict:
		f.For, f.Err = 0, apierrors.NewConflict(c.Kind.GroupResource(), c.Name,
			errors.New("the object has been modified; please apply your changes to the latest version and try again"))
	case LostReply:
		f.For, f.Err = 0, apierrors.NewTimeoutError("request did not complete within the allotted timeout", 0)
	case StaleRead:
		f.What = fmt.Sprintf("the cache of %s stops before %s", c.Kind.Resource, f.What)
	case Crash:
		f.What = "down before " + f.What
	}
	in.record(f, c.Kind, c.Namespace, c.Name)
	return f
}

func (in *Injector) pick(c *Call) *Fault {
	in.mu.Lock()
	defer in.mu.Unlock()
	var first *Fault
	for _, r := range in.rules {
		if r.strikes(c) && first == nil {
			first, r.struck = &Fault{Type: r.Type, Err: r.Err, For: r.For}, true
		}
	}
	if first != nil || in.dice == nil {
		return first
	}
	possible := slices.DeleteFunc(slices.Clone(c.Possible), func(t Type) bool { return slices.Contains(c.Unable, t) })
	f, luck := in.dice.roll(c.Caller+" "+c.Verb+" "+c.resource(), possible...)
	switch {
	case f == nil:
	case f.Type == APIError && luck.IntN(2) == 0:
		f.Err = apierrors.NewServiceUnavailable("the server is currently unable to handle the request")
	default:
		f.For = oneOf(luck, 10*time.Millisecond, 200*time.Millisecond, 2*time.Second, 15*time.Second)
	}
	return f
}
