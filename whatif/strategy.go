package whatif

import (
	"encoding/json"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubetick/kubetick"
)

// SetStrategy changes how a Deployment, DaemonSet or StatefulSet rolls out. What is left empty stays as it is.
type SetStrategy struct {
	Target string `field:"required"`
	// Type is "RollingUpdate", "Recreate" or "OnDelete". Any of the fields below implies the first.
	Type string
	// MaxSurge and MaxUnavailable are numbers or percentages, such as "1" or "25%".
	MaxSurge, MaxUnavailable string
	// Partition is for a StatefulSet.
	Partition *int32
}

// A strategyPatch is the strategy of any of those kinds. Its null removes the settings of a rolling update.
type strategyPatch struct {
	Type          string                        `json:"type"`
	RollingUpdate map[string]intstr.IntOrString `json:"rollingUpdate"`
}

func (a SetStrategy) Do(c *kubetick.Cluster) error {
	obj, err := c.Get(a.Target)
	if err != nil {
		return err
	}
	field := "updateStrategy"
	switch obj.(type) {
	case *appsv1.Deployment:
		field = "strategy"
	case *appsv1.DaemonSet:
	case *appsv1.StatefulSet:
		if a.MaxSurge != "" || a.MaxUnavailable != "" {
			return errors.New("a StatefulSet replaces one pod at a time, and takes only type and partition")
		}
	default:
		return errors.New("only a Deployment, a DaemonSet or a StatefulSet has a strategy")
	}
	if _, ordered := obj.(*appsv1.StatefulSet); a.Partition != nil && !ordered {
		return errors.New("only a StatefulSet has a partition")
	}
	strategy, err := a.patch()
	if err != nil {
		return err
	}
	patch, err := json.Marshal(map[string]map[string]strategyPatch{"spec": {field: strategy}})
	if err != nil {
		return err
	}
	return c.Patch(a.Target, string(patch))
}

func (a SetStrategy) patch() (strategyPatch, error) {
	const rolling = string(appsv1.RollingUpdateDeploymentStrategyType)
	settings := a.settings()
	switch {
	case a.Type == "" && len(settings) == 0:
		return strategyPatch{}, errors.New("give type, maxSurge, maxUnavailable or partition")
	case a.Type == "" || a.Type == rolling:
		return strategyPatch{rolling, settings}, nil
	case len(settings) > 0:
		return strategyPatch{}, fmt.Errorf("the type is %q, and only %s has further settings", a.Type, rolling)
	}
	return strategyPatch{Type: a.Type}, nil
}

func (a SetStrategy) settings() map[string]intstr.IntOrString {
	settings := map[string]intstr.IntOrString{}
	if a.MaxSurge != "" {
		settings["maxSurge"] = intstr.Parse(a.MaxSurge)
	}
	if a.MaxUnavailable != "" {
		settings["maxUnavailable"] = intstr.Parse(a.MaxUnavailable)
	}
	if a.Partition != nil {
		settings["partition"] = intstr.FromInt32(*a.Partition)
	}
	return settings
}

func (a SetStrategy) String() string {
	shown := map[string]string{}
	for name, value := range a.settings() {
		shown[name] = value.String()
	}
	if a.Type != "" {
		shown["type"] = a.Type
	}
	return words("set strategy "+a.Target, changes(shown, nil))
}
