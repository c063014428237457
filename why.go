package kubetick

import (
	"github.com/kubetick/kubetick/explain"
)

// Why explains an object, even a deleted one: the decisions that led to it from
// a user's action and, if it is unfinished, what it waits for. It changes nothing.
func (c *Cluster) Why(target string) (why *explain.Explanation, err error) {
	err = c.reading(func() error {
		kind, name, err := c.parseTarget(target)
		if err == nil {
			why, err = c.explainer().Why(kind, c.namespace, name)
		}
		return err
	})
	return why, err
}

// Unfinished explains everything that is not ready, done or gone, in all
// namespaces. A workload stands for its pods.
func (c *Cluster) Unfinished() (all []*explain.Explanation, err error) {
	err = c.reading(func() error {
		all = c.explainer().Unfinished()
		return nil
	})
	return all, err
}

// explainer is good for as long as the cluster is locked.
func (c *Cluster) explainer() explain.Explainer {
	return explain.Explainer{Server: c.server, Runner: c.runner}
}
