package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

// write plays a step that calls the API itself, at a hundredth of the cost of
// starting kubectl. A refusal is part of the transcript.
func (p *player) write(verb string, args []string) (lines []string, err error) {
	if p.namespace == "" {
		return nil, errNotIsolated
	}
	switch verb {
	case "create":
		err = p.create(args[0])
	case "patch":
		err = p.patch(args[0], args[1])
	case "scale":
		err = p.patch(args[0], "{spec: {replicas: "+args[1]+"}}", "scale")
	case "delete":
		err = p.send(p.Client.Delete().Param("propagationPolicy", args[1]), args[0])
	case "taint":
		for _, node := range args[1:] {
			err = cmp.Or(err, retry.RetryOnConflict(retry.DefaultBackoff, func() error { return p.taint(args[0], node) }))
		}
	case "drain":
		err = p.drain(args)
	}
	if apierrors.IsNotFound(err) || apierrors.IsInvalid(err) || apierrors.IsAlreadyExists(err) {
		return []string{fmt.Sprintf("[%s]", apierrors.ReasonForError(err))}, nil
	}
	return nil, err
}

func kindOf(name string) (*api.Kind, error) {
	if kind := kindNamed[strings.ToLower(name)]; kind != nil {
		return kind, nil
	}
	return nil, fmt.Errorf("the step does not know the kind %q", name)
}

// send makes a request of a target such as "deployment/web".
func (p *player) send(request *rest.Request, target string, subresource ...string) error {
	kindName, name, _ := strings.Cut(target, "/")
	kind, err := kindOf(kindName)
	if err != nil {
		return err
	}
	if name == "" {
		return errors.New("the target must be written KIND/NAME")
	}
	if kind == api.Nodes {
		name = p.nodeName(name)
	}
	return request.AbsPath(append([]string{pathOf(kind, p.namespace), name}, subresource...)...).Do(context.Background()).Error()
}

func (p *player) create(file string) error {
	text, err := os.ReadFile(filepath.Join(p.folder, file))
	if err != nil {
		return err
	}
	var head metav1.TypeMeta
	body, err := yaml.YAMLToJSON(text)
	if err := cmp.Or(err, yaml.Unmarshal(text, &head)); err != nil {
		return err
	}
	kind, err := kindOf(head.Kind)
	if err != nil {
		return err
	}
	return p.Client.Post().AbsPath(pathOf(kind, p.namespace)).Param("fieldValidation", "Strict").
		SetHeader("Content-Type", "application/json").Body(body).Do(context.Background()).Error()
}

func (p *player) patch(target, patch string, subresource ...string) error {
	body, err := yaml.YAMLToJSON([]byte(patch))
	if err != nil {
		return err
	}
	return p.send(p.Client.Patch(types.MergePatchType).Param("fieldValidation", "Strict").Body(body), target, subresource...)
}

// taint adds a taint written KEY:EFFECT, or removes one written KEY:EFFECT-.
func (p *player) taint(change, name string) error {
	text, removing := strings.CutSuffix(change, "-")
	key, effect, _ := strings.Cut(text, ":")
	taint, node := corev1.Taint{Key: key, Effect: corev1.TaintEffect(effect)}, &corev1.Node{}
	if err := p.Client.Get().Resource("nodes").Name(p.nodeName(name)).Do(context.Background()).Into(node); err != nil {
		return err
	}
	node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(old corev1.Taint) bool { return old.MatchTaint(&taint) })
	if !removing {
		node.Spec.Taints = append(node.Spec.Taints, taint)
	}
	return p.send(p.Client.Put().Body(node), "node/"+name)
}

// drain cordons nodes, and then evicts in name order what kubectl drain --force --ignore-daemonsets would.
func (p *player) drain(nodes []string) error {
	drained := map[string]bool{}
	for _, node := range nodes {
		drained[p.nodeName(node)] = true
		if err := p.patch("node/"+node, "{spec: {unschedulable: true}}"); err != nil {
			return err
		}
	}
	pods, err := p.livePods("")
	for _, pod := range pods {
		if drained[pod.(*corev1.Pod).Spec.NodeName] && !isDaemon(pod) {
			eviction := &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Name: pod.GetName()}}
			eviction.APIVersion, eviction.Kind = "policy/v1", "Eviction"
			// A Job that the first eviction fails deletes the other pods itself.
			if refusal := p.send(p.Client.Post().Body(eviction), "pod/"+pod.GetName(), "eviction"); !apierrors.IsNotFound(refusal) {
				err = cmp.Or(err, refusal)
			}
		}
	}
	return err
}

func isDaemon(pod store.Object) bool {
	owner := metav1.GetControllerOfNoCopy(pod)
	return owner != nil && owner.Kind == "DaemonSet"
}
