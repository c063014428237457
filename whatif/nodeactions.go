package whatif

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick"
)

// onNodes calls a node verb for a target, which is a name or a label selector, or for a zone.
func onNodes(target, zone string, verb func(nodes string) error) error {
	if (target == "") == (zone == "") {
		return errors.New("give either target, a node's name or a label selector, or zone")
	}
	return verb(cmp.Or(target, kubetick.InZone(zone)))
}

func nodesLabel(verb, target, zone string) string {
	if zone == "" {
		return verb + " " + cmp.Or(target, "nodes")
	}
	return verb + " zone " + zone
}

// Cordon bars new pods from nodes. Like each action on nodes it takes either a
// Target, which is a node's name or a label selector, or a Zone.
type Cordon struct{ Target, Zone string }

func (a Cordon) Do(c *kubetick.Cluster) error { return onNodes(a.Target, a.Zone, c.Cordon) }
func (a Cordon) String() string               { return nodesLabel("cordon", a.Target, a.Zone) }

// Uncordon undoes [Cordon], and ends a [Drain].
type Uncordon Cordon

func (a Uncordon) Do(c *kubetick.Cluster) error { return onNodes(a.Target, a.Zone, c.Uncordon) }
func (a Uncordon) String() string               { return nodesLabel("uncordon", a.Target, a.Zone) }

// FailNodes silences nodes. Their pods stop serving at once, and Kubernetes notices 50 seconds later.
type FailNodes Cordon

func (a FailNodes) Do(c *kubetick.Cluster) error { return onNodes(a.Target, a.Zone, c.FailNodes) }
func (a FailNodes) String() string               { return nodesLabel("fail", a.Target, a.Zone) }

// RecoverNodes undoes [FailNodes].
type RecoverNodes Cordon

func (a RecoverNodes) Do(c *kubetick.Cluster) error { return onNodes(a.Target, a.Zone, c.RecoverNodes) }
func (a RecoverNodes) String() string               { return nodesLabel("recover", a.Target, a.Zone) }

// RemoveNodes deletes nodes without draining them.
type RemoveNodes Cordon

func (a RemoveNodes) Do(c *kubetick.Cluster) error { return onNodes(a.Target, a.Zone, c.RemoveNodes) }
func (a RemoveNodes) String() string               { return nodesLabel("remove", a.Target, a.Zone) }

// AddNodes adds a group of nodes.
type AddNodes kubetick.Nodes

func (a AddNodes) Do(c *kubetick.Cluster) error {
	_, err := c.AddNodes(kubetick.Nodes(a))
	return err
}

func (a AddNodes) String() string { return "add " + counted(a.Count, "node") }

// Drain starts to drain nodes, AtOnce at a time or else one. The flags are those of kubectl drain.
type Drain struct {
	Target, Zone              string
	Force, DeleteEmptyDirData bool
	AtOnce                    int
}

func (a Drain) Do(c *kubetick.Cluster) error {
	options := []kubetick.DrainOption{kubetick.DrainAtOnce(cmp.Or(a.AtOnce, 1))}
	if a.Force {
		options = append(options, kubetick.DrainForce())
	}
	if a.DeleteEmptyDirData {
		options = append(options, kubetick.DrainEmptyDir())
	}
	err := onNodes(a.Target, a.Zone, func(nodes string) error { return c.Drain(nodes, options...) })
	if apierrors.IsBadRequest(err) { // It names the options as Go calls them.
		return apierrors.NewBadRequest(strings.NewReplacer("DrainForce", "force", "DrainEmptyDir", "deleteEmptyDirData").Replace(err.Error()))
	}
	return err
}

func (a Drain) String() string { return nodesLabel("drain", a.Target, a.Zone) }

// Taint sets Taints, written as "key=value:Effect", and removes those written as "key" or "key:Effect".
type Taint struct {
	Target, Zone   string
	Taints, Remove []string
}

func (a Taint) all() []string { return slices.Concat(a.Taints, changes(nil, a.Remove)) }

func (a Taint) Do(c *kubetick.Cluster) error {
	return onNodes(a.Target, a.Zone, func(nodes string) error { return c.Taint(nodes, a.all()...) })
}

func (a Taint) String() string { return words(nodesLabel("taint", a.Target, a.Zone), a.all()) }

// LabelNodes is [Label] for many nodes.
type LabelNodes struct {
	Target, Zone string
	Labels       map[string]string
	Remove       []string
}

func (a LabelNodes) Do(c *kubetick.Cluster) error {
	return onNodes(a.Target, a.Zone, func(nodes string) error { return c.LabelNodes(nodes, changes(a.Labels, a.Remove)...) })
}

func (a LabelNodes) String() string {
	return words(nodesLabel("label", a.Target, a.Zone), changes(a.Labels, a.Remove))
}
