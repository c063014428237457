package life

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// commands has the kubectl commands that a life may give. A call gets the groups of its pattern.
var commands = []struct {
	pattern *regexp.Regexp
	call    func(n Namespace, groups []string) error
}{
	{regexp.MustCompile(`^(annotate|label) pod p ([^\s=]+)(?:=(\S*)|(-))$`), mark},
	{regexp.MustCompile(`^set image pod/p ([^\s=]+)=(\S+)$`), setImage},
	{regexp.MustCompile(`^patch pod p (?:--subresource=(\S+) )?-p (\S+)$`), func(n Namespace, groups []string) error {
		return n.patch(groups[1], strings.Fields(groups[0])...)
	}},
	{regexp.MustCompile(`^delete pod p --wait=false(?: --grace-period=([1-9]\d{0,8}))?$`), deletePod},
	{regexp.MustCompile(`^debug p --image=(\S+) --container=(\S+) --profile=general --quiet(?: -- (.+))?$`), debug},
	{regexp.MustCompile(`^create (configmap|secret generic) (\S+) --from-literal=([^\s=]+)=(\S*)$`), createLiteral},
}

// translate returns nil for a command that it does not know.
func translate(command string) func(Namespace) error {
	for _, known := range commands {
		if match := known.pattern.FindStringSubmatch(command); match != nil {
			return func(n Namespace) error { return known.call(n, match[1:]) }
		}
	}
	return nil
}

func (n Namespace) patch(patch string, subresource ...string) error {
	_, err := n.Client.Pods(n.Name).Patch(n.Context, podName, types.StrategicMergePatchType, []byte(patch), metav1.PatchOptions{}, subresource...)
	return err
}

func mark(n Namespace, groups []string) error {
	field, key, value := "labels", groups[1], strconv.Quote(groups[2])
	if groups[0] == "annotate" {
		field = "annotations"
	}
	if groups[3] == "-" {
		value = "null"
	}
	return n.patch(fmt.Sprintf(`{"metadata": {%q: {%q: %s}}}`, field, key, value))
}

func setImage(n Namespace, groups []string) error {
	pod, err := n.Client.Pods(n.Name).Get(n.Context, podName, metav1.GetOptions{})
	if err != nil {
		return err
	}
	list, name, image := "containers", groups[0], groups[1]
	if slices.ContainsFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.Name == name }) {
		list = "initContainers"
	}
	return n.patch(fmt.Sprintf(`{"spec": {%q: [{"name": %q, "image": %q}]}}`, list, name, image))
}

func deletePod(n Namespace, groups []string) error {
	var options metav1.DeleteOptions
	if seconds, err := strconv.ParseInt(groups[0], 10, 64); err == nil {
		options.GracePeriodSeconds = &seconds
	}
	return n.Client.Pods(n.Name).Delete(n.Context, podName, options)
}

func debug(n Namespace, groups []string) error {
	image, name, command := groups[0], groups[1], strings.Fields(groups[2])
	for i, word := range command {
		command[i] = strconv.Quote(word)
	}
	const layout = `{"spec": {"ephemeralContainers": [{"name": %q, "image": %q, "command": [%s]}]}}`
	return n.patch(fmt.Sprintf(layout, name, image, strings.Join(command, ", ")), "ephemeralcontainers")
}

func createLiteral(n Namespace, groups []string) (err error) {
	meta, key, value := metav1.ObjectMeta{Name: groups[1]}, groups[2], groups[3]
	if groups[0] == "configmap" {
		_, err = n.Client.ConfigMaps(n.Name).Create(n.Context, &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{key: value}}, metav1.CreateOptions{})
	} else {
		_, err = n.Client.Secrets(n.Name).Create(n.Context, &corev1.Secret{ObjectMeta: meta, StringData: map[string]string{key: value}}, metav1.CreateOptions{})
	}
	return err
}
