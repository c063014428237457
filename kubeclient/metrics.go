package kubeclient

import (
	"net/http"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubetick/kubetick"
)

// A reading is a PodMetrics or a NodeMetrics of metrics.k8s.io, whose Go types are in a module of their own.
type reading struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta   `json:"metadata"`
	Timestamp       metav1.Time         `json:"timestamp"`
	Window          string              `json:"window"`
	Usage           corev1.ResourceList `json:"usage,omitempty"`
	Containers      []containerReading  `json:"containers,omitempty"`
}

type containerReading struct {
	Name  string              `json:"name"`
	Usage corev1.ResourceList `json:"usage"`
}

// DeepCopyObject need not be deep, since a reading is only ever encoded.
func (r reading) DeepCopyObject() runtime.Object { return &r }

func (c *call) metrics(gvk schema.GroupVersionKind) error {
	if err := c.negotiate(nil); err != nil { // There is no protobuf for these.
		return err
	}
	l, err := c.listing()
	if err != nil {
		return err
	}
	read := c.podReadings
	if c.resource == "nodes" {
		read = c.nodeReadings
	}
	readings, err := read(kubetick.Labels(l.LabelSelector), kubetick.Fields(l.FieldSelector))
	if err != nil {
		return err
	}
	all, now := &list{TypeMeta: metav1.TypeMeta{APIVersion: c.gv.String(), Kind: gvk.Kind + "List"}, Items: []runtime.Object{}}, metav1.NewTime(c.cluster.Now())
	for _, r := range readings {
		r.SetGroupVersionKind(gvk)
		r.Metadata.CreationTimestamp, r.Timestamp, r.Window = now, now, "15s"
		all.Items = append(all.Items, r)
	}
	switch {
	case c.name == "":
		return c.sendList(all)
	case len(readings) == 0:
		return apierrors.NewNotFound(c.gv.WithResource(c.resource).GroupResource(), c.name)
	default:
		return c.send(http.StatusOK, readings[0])
	}
}

func (c *call) podReadings(picks ...kubetick.ListOption) (readings []*reading, err error) {
	if c.namespace == "" {
		picks = append(picks, kubetick.AllNamespaces())
	}
	pods, err := c.cluster.In(c.namespace).Usage(picks...)
	for _, pod := range pods {
		r := &reading{Metadata: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name, Labels: pod.Labels}}
		for _, container := range pod.Containers {
			r.Containers = append(r.Containers, containerReading{container.Name, corev1.ResourceList{corev1.ResourceCPU: container.CPU, corev1.ResourceMemory: container.Memory}})
		}
		readings = append(readings, r)
	}
	return readings, err
}

// nodeReadings gives each node the sum of its pods.
func (c *call) nodeReadings(picks ...kubetick.ListOption) (readings []*reading, err error) {
	nodes, err := kubetick.List[corev1.Node](c.cluster, picks...)
	if err != nil {
		return nil, err
	}
	pods, err := c.cluster.Usage(kubetick.AllNamespaces())
	sums := map[string]kubetick.ContainerUsage{}
	for _, pod := range pods {
		sum := sums[pod.Node]
		for _, container := range pod.Containers {
			sum.CPU.Add(container.CPU)
			sum.Memory.Add(container.Memory)
		}
		sums[pod.Node] = sum
	}
	for _, node := range nodes {
		usage := corev1.ResourceList{corev1.ResourceCPU: sums[node.Name].CPU, corev1.ResourceMemory: sums[node.Name].Memory}
		readings = append(readings, &reading{Metadata: metav1.ObjectMeta{Name: node.Name, Labels: node.Labels}, Usage: usage})
	}
	return readings, err
}
