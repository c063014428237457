package whatif

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/file/manifest"
)

type actionReader func(manifest.Value) (Action, error)

// actionReaders holds each action by its name in a file.
func (f *File) actionReaders() map[string]actionReader {
	return map[string]actionReader{
		"apply": f.readManifests, "patch": readPatch, "behave": readBehave,
		"scale": read[Scale], "setImage": read[SetImage], "setStrategy": read[SetStrategy],
		"label": read[Label], "annotate": read[Annotate], "delete": read[Delete],
		"undo": read[Undo], "pause": read[Pause], "resume": read[Resume], "restart": read[Restart], "createJob": read[CreateJob],
		"evict": read[Evict], "cordon": read[Cordon], "uncordon": read[Uncordon], "drain": readDrain, "taint": read[Taint],
		"labelNodes": read[LabelNodes], "failNodes": read[FailNodes], "recoverNodes": read[RecoverNodes],
		"addNodes": readAddNodes, "removeNodes": read[RemoveNodes],
		"load": f.readLoad, "objectMetric": f.readObjectMetric, "externalMetric": f.readExternalMetric,
	}
}

func read[A Action](value manifest.Value) (Action, error) {
	var action A
	err := value.Fill(&action)
	return action, err
}

func (f *File) readStep(value manifest.Value) (step Step, err error) {
	if err := value.Fill(new(map[string]manifest.Value)); err != nil {
		return step, err
	}
	readers, verb := f.actionReaders(), ""
	for key, field := range value.Fields() {
		switch reader := readers[key]; {
		case key == "at":
			err = field.Fill(&step.At)
		case key == "namespace":
			err = field.Fill(&step.Namespace)
		case reader == nil:
			err = value.Unknown(key, append([]string{"at", "namespace"}, slices.Sorted(maps.Keys(readers))...))
		case verb != "":
			err = field.Errorf(`this item has the action %s already; start another with "- "`, verb)
		case !field.IsSet():
			err = field.Errorf("the action is empty; its fields go under it, indented")
		default:
			verb, step.place = key, place{field}
			step.Action, err = reader(field)
		}
		if err != nil {
			return step, err
		}
	}
	if verb == "" {
		return step, value.Errorf("the item has no action, such as scale or failNodes")
	}
	return step, nil
}

func readAddNodes(value manifest.Value) (Action, error) {
	group, err := readNodeGroup(value)
	return AddNodes(group), err
}

func readDrain(value manifest.Value) (Action, error) {
	var action Drain
	if err := value.Fill(&action); err != nil {
		return nil, err
	}
	if action.AtOnce < 0 {
		return nil, value.Field("atOnce").Errorf("cannot drain %d nodes at once; write 1 or more", action.AtOnce)
	}
	return action, nil
}

func readPatch(value manifest.Value) (Action, error) {
	var fields struct {
		Target string `field:"required"`
		Type   string
		Patch  manifest.Value `field:"required"`
	}
	if err := value.Fill(&fields); err != nil {
		return nil, err
	}
	if _, isScalar := fields.Patch.Scalar(); isScalar { // A parameter within text would be read as YAML.
		return nil, fields.Patch.Errorf(`write the patch as a map or a list, without "|" or quotes`)
	}
	patch, err := fields.Patch.JSON()
	return Patch{fields.Target, fields.Type, string(patch)}, err
}

// readPods keeps a chance of 0 from picking every pod as it would in Go.
func readPods(value manifest.Value) (pods kubetick.Pods, err error) {
	if err := value.Fill(&pods); err != nil {
		return pods, err
	}
	if pods.Chance == 0 && value.Field("chance").IsSet() {
		pods.Attempts = []int{}
	}
	return pods, nil
}

// readBehave reads effects by the names of their annotations.
func readBehave(value manifest.Value) (Action, error) {
	var fields struct {
		Pods                                                                         manifest.Value
		Pull                                                                         string
		StartAfter, AnswerAfter, ReadyAfter, LiveAfter, HangAfter, StopAfter, RunFor *time.Duration
		Log                                                                          *string
		ExitCode                                                                     *uint8
	}
	if err := value.Fill(&fields); err != nil {
		return nil, err
	}
	pods, err := readPods(fields.Pods)
	if err != nil {
		return nil, err
	}
	action := Behave{Pods: pods}
	add := func(after *time.Duration, effect func(time.Duration) kubetick.Effect) {
		if after != nil {
			action.Effects = append(action.Effects, effect(*after))
		}
	}
	add(fields.StartAfter, kubetick.StartAfter)
	add(fields.AnswerAfter, kubetick.AnswerAfter)
	add(fields.ReadyAfter, kubetick.ReadyAfter)
	add(fields.LiveAfter, kubetick.LiveAfter)
	add(fields.HangAfter, kubetick.HangAfter)
	add(fields.StopAfter, kubetick.StopAfter)
	add(fields.RunFor, func(d time.Duration) kubetick.Effect {
		return kubetick.ExitAfter(d, int(*cmp.Or(fields.ExitCode, new(uint8))))
	})
	if fields.Log != nil {
		action.Effects = append(action.Effects, kubetick.Log(*fields.Log))
	}
	switch fields.Pull {
	case "":
	case "fail":
		action.Effects = append(action.Effects, kubetick.PullFails())
	case "ok":
		action.Effects = append(action.Effects, kubetick.PullWorks())
	default:
		return nil, value.Field("pull").Errorf("%.60q is neither fail nor ok", fields.Pull)
	}
	switch {
	case fields.ExitCode != nil && fields.RunFor == nil:
		return nil, value.Field("exitCode").Errorf("it needs runFor, the time until the container exits")
	case len(action.Effects) == 0:
		return nil, value.Errorf("it has no effect, such as readyAfter, runFor or pull")
	}
	return action, nil
}
