package whatif

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/file/manifest"
)

// An Action is something that a user does to a cluster. It must not drive time.
// A sweep does one action to many clusters at once, so Do must not change it.
//
// A Target is written as kubectl takes it, such as "deployment/web". In a file,
// an action and its fields have their Go names, with a small first letter.
type Action interface {
	Do(*kubetick.Cluster) error
	// String labels the action in errors and on the page, so it holds no secret.
	String() string
}

type function struct {
	label string
	do    func(*kubetick.Cluster) error
	// users says that it is a user's function, which may do more than change the cluster.
	users bool
}

func (f function) Do(c *kubetick.Cluster) error { return f.do(c) }
func (f function) String() string               { return f.label }

// Func makes an action of a function, which is called for each run that reaches it.
func Func(label string, do func(*kubetick.Cluster) error) Action {
	if do == nil {
		return nil
	}
	return function{label, do, true}
}

// Apply applies a manifest, after creating any namespace that it needs.
func Apply(m *kubetick.Manifest) Action {
	label := "apply"
	if m != nil {
		if documents := (*manifest.Bundle)(m).Documents(); len(documents) > 1 {
			label = fmt.Sprintf("apply %d objects", len(documents))
		} else if len(documents) == 1 {
			label = "apply " + strings.ToLower(documents[0].GVK.Kind) + "/" + documents[0].Name
		}
	}
	return function{label: label, do: func(c *kubetick.Cluster) error {
		_, err := c.CreateNamespacesFor(m)
		return cmp.Or(err, c.ApplyManifest(m))
	}}
}

// ApplyYAML is [Apply] for text, which it parses at once. A mistake is reported when the action is done.
func ApplyYAML(text string) Action { return applyRead(kubetick.ParseManifest([]byte(text))) }

// ApplyFiles is [ApplyYAML] for files and folders.
func ApplyFiles(paths ...string) Action { return applyRead(kubetick.ReadManifest(nil, paths...)) }

func applyRead(m *kubetick.Manifest, err error) Action {
	if err != nil {
		return Func("apply", func(*kubetick.Cluster) error { return err })
	}
	return Apply(m)
}

// Scale sets a workload's replicas.
type Scale struct {
	Target   string `field:"required"`
	Replicas int32  `field:"required"`
}

func (a Scale) Do(c *kubetick.Cluster) error { return c.Scale(a.Target, a.Replicas) }
func (a Scale) String() string               { return fmt.Sprintf("scale %s to %d", a.Target, a.Replicas) }

// SetImage changes images, by the container's name or * for all.
type SetImage struct {
	Target string            `field:"required"`
	Images map[string]string `field:"required"`
}

func (a SetImage) Do(c *kubetick.Cluster) error {
	return c.SetImage(a.Target, changes(a.Images, nil)...)
}

func (a SetImage) String() string { return words("set image "+a.Target, changes(a.Images, nil)) }

// changes writes settings and removals as kubectl takes them: "key=value" and "key-".
func changes(set map[string]string, remove []string) (all []string) {
	for _, key := range slices.Sorted(maps.Keys(set)) {
		all = append(all, key+"="+set[key])
	}
	for _, key := range remove {
		all = append(all, key+"-")
	}
	return all
}

func words(first string, rest []string) string {
	return strings.Join(append([]string{first}, rest...), " ")
}

// Patch applies a patch in JSON or YAML. Type is as for kubectl patch: "strategic", "merge" or
// "json". By default it is strategic, or merge for a custom resource.
type Patch struct{ Target, Type, Patch string }

func (a Patch) Do(c *kubetick.Cluster) error {
	patchType, known := map[string]types.PatchType{
		"": "", "strategic": types.StrategicMergePatchType, "merge": types.MergePatchType, "json": types.JSONPatchType,
	}[a.Type]
	if !known {
		return fmt.Errorf("type is %q, and must be strategic, merge or json", a.Type)
	}
	if a.Type == "" && strings.HasPrefix(a.Patch, "[") {
		return errors.New("a list of operations needs the type json")
	}
	return c.PatchAs(a.Target, patchType, a.Patch)
}

func (a Patch) String() string { return "patch " + a.Target }

// Label sets and removes an object's labels.
type Label struct {
	Target string `field:"required"`
	Labels map[string]string
	Remove []string
}

func (a Label) Do(c *kubetick.Cluster) error {
	return c.Label(a.Target, changes(a.Labels, a.Remove)...)
}
func (a Label) String() string { return words("label "+a.Target, changes(a.Labels, a.Remove)) }

// Annotate sets and removes an object's annotations.
type Annotate struct {
	Target      string `field:"required"`
	Annotations map[string]string
	Remove      []string
}

func (a Annotate) Do(c *kubetick.Cluster) error {
	return c.Annotate(a.Target, changes(a.Annotations, a.Remove)...)
}

func (a Annotate) String() string { return "annotate " + a.Target }

// Delete deletes an object. Cascade is "background", the default, "foreground" or "orphan".
type Delete struct {
	Target             string `field:"required"`
	Cascade            string
	GracePeriodSeconds *int64
}

func (a Delete) Do(c *kubetick.Cluster) error {
	var options []kubetick.DeleteOption
	switch a.Cascade {
	case "", "background":
	case "foreground":
		options = append(options, kubetick.Foreground())
	case "orphan":
		options = append(options, kubetick.Orphan())
	default:
		return fmt.Errorf("cascade is %q, and must be background, foreground or orphan", a.Cascade)
	}
	if a.GracePeriodSeconds != nil {
		options = append(options, kubetick.GracePeriod(*a.GracePeriodSeconds))
	}
	return c.Delete(a.Target, options...)
}

func (a Delete) String() string { return "delete " + a.Target }

// Undo rolls back to a revision, or with 0 to the one before the latest.
type Undo struct {
	Target     string `field:"required"`
	ToRevision int64
}

func (a Undo) Do(c *kubetick.Cluster) error { return c.RolloutUndo(a.Target, a.ToRevision) }
func (a Undo) String() string               { return "undo " + a.Target }

// Pause stops a Deployment's rollout.
type Pause struct {
	Target string `field:"required"`
}

func (a Pause) Do(c *kubetick.Cluster) error { return c.RolloutPause(a.Target) }
func (a Pause) String() string               { return "pause " + a.Target }

// Resume undoes [Pause].
type Resume Pause

func (a Resume) Do(c *kubetick.Cluster) error { return c.RolloutResume(a.Target) }
func (a Resume) String() string               { return "resume " + a.Target }

// Restart replaces every pod of a workload, by a rollout.
type Restart Pause

func (a Restart) Do(c *kubetick.Cluster) error { return c.RolloutRestart(a.Target) }
func (a Restart) String() string               { return "restart " + a.Target }

// Evict evicts the pods that a name or a label selector picks. It fails if a budget refuses.
type Evict Pause

func (a Evict) Do(c *kubetick.Cluster) error { return c.Evict(a.Target) }
func (a Evict) String() string               { return "evict " + a.Target }

// CreateJob starts a Job from a CronJob, such as "cronjob/report".
type CreateJob struct {
	Name string `field:"required"`
	From string `field:"required"`
}

func (a CreateJob) Do(c *kubetick.Cluster) error { return c.CreateJobFrom(a.From, a.Name) }
func (a CreateJob) String() string               { return "create job " + a.Name + " from " + a.From }

// Behave sets how containers behave from now on.
type Behave struct {
	Pods    kubetick.Pods
	Effects []kubetick.Effect
}

func (a Behave) Do(c *kubetick.Cluster) error { return c.Behave(a.Pods, a.Effects...) }
func (a Behave) String() string {
	return "behave " + cmp.Or(a.Pods.Image, a.Pods.Labels, a.Pods.Container, a.Pods.Namespace, "all pods")
}

// Load sets the total of a metric on a workload's pods: a constant Value, or a Curve that starts now.
type Load struct {
	Target    string `field:"required"`
	Container string
	Metric    string `field:"required"`
	Value     string
	kubetick.Curve
}

func (a Load) Do(c *kubetick.Cluster) error {
	return withCurve(a.Value, a.Curve, func(curve kubetick.Curve) error { return c.SetContainerLoad(a.Target, a.Container, a.Metric, curve) })
}

func (a Load) String() string { return "load " + a.Target + " " + a.Metric }

// ObjectMetric is [Load] for a metric that describes an object, such as "ingress/main".
type ObjectMetric struct {
	Target string `field:"required"`
	Metric string `field:"required"`
	Value  string
	kubetick.Curve
}

func (a ObjectMetric) Do(c *kubetick.Cluster) error {
	return withCurve(a.Value, a.Curve, func(curve kubetick.Curve) error { return c.SetObjectMetric(a.Target, a.Metric, curve) })
}

func (a ObjectMetric) String() string { return "metric " + a.Target + " " + a.Metric }

// ExternalMetric is [Load] for one series of an external metric.
type ExternalMetric struct {
	Metric string `field:"required"`
	Labels map[string]string
	Value  string
	kubetick.Curve
}

func (a ExternalMetric) Do(c *kubetick.Cluster) error {
	return withCurve(a.Value, a.Curve, func(curve kubetick.Curve) error { return c.SetExternalMetric(a.Metric, a.Labels, curve) })
}

func (a ExternalMetric) String() string { return "external metric " + a.Metric }

func withCurve(value string, curve kubetick.Curve, set func(kubetick.Curve) error) error {
	if (value == "") == (len(curve.Points) == 0) {
		return errors.New("give either value or points")
	}
	if value != "" {
		curve = kubetick.Constant(value)
	}
	return set(curve)
}
