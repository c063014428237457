// Package play plays a case on a cluster, real or simulated, and returns a
// transcript in which whatever differs from run to run has been replaced.
// The README of the conformance folder lists the steps.
package play

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/client-go/rest"

	"github.com/kubetick/kubetick/internal/object/duration"
	"github.com/kubetick/kubetick/internal/testing/summary"
)

// A Cluster is what a case is played on.
type Cluster struct {
	// Kubectl is the program to run. It keeps its cache beside Kubeconfig.
	Kubectl, Kubeconfig string
	Client              rest.Interface
	// Advance lets time pass, and returns the new time.
	Advance func(time.Duration) (time.Time, error)
	// Settle lets time pass until nothing more happens in a namespace, and then
	// calls look. If something happens during that after all, it starts over.
	Settle func(namespace string, look func() error) error
}

type player struct {
	Cluster
	summary.Scrubber
	folder string
	picked map[string]string
	nodes  int
	// namespace is empty unless the case is isolated.
	namespace string
	// state is what the last settle step saw.
	state []string
}

var (
	fileHeader = regexp.MustCompile(`(?m)^-- (\S+) --\n`)
	variable   = regexp.MustCompile(`\$[A-Z]+\b`)
	shellWord  = regexp.MustCompile(`(?:[^\s'"]|'[^']*'|"[^"]*")+`)
	quoted     = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

// Case runs a case and returns its transcript.
func Case(c Cluster, text string) (string, error) {
	folder, err := os.MkdirTemp("", "kubetick-case-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	p := &player{Cluster: c, folder: folder, picked: map[string]string{}}
	parts := fileHeader.Split(text, -1)
	for i, header := range fileHeader.FindAllStringSubmatch(text, -1) {
		if !filepath.IsLocal(header[1]) {
			return "", fmt.Errorf("the file %q would lie outside the case's folder", header[1])
		}
		path := filepath.Join(folder, header[1])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(parts[i+1]), 0o600)); err != nil {
			return "", err
		}
	}
	var transcript strings.Builder
	for step := range strings.SplitSeq(parts[0], "\n") {
		if strings.TrimSpace(step) == "" || step[0] == '#' {
			continue
		}
		words := shellWord.FindAllString(variable.ReplaceAllStringFunc(step, func(name string) string { return cmp.Or(p.picked[name[1:]], name) }), -1)
		for i, word := range words {
			words[i] = quoted.ReplaceAllString(word, "$1$2")
		}
		lines, err := p.step(words)
		if err != nil {
			return "", fmt.Errorf("%s: %w", step, err)
		}
		for _, line := range append([]string{"$ " + step}, lines...) {
			transcript.WriteString(line + "\n")
		}
	}
	return transcript.String(), nil
}

// fewestArguments has every step.
var fewestArguments = map[string]int{
	"kubectl": 1, "quietly": 2, "nodes": 1, "advance": 1, "align": 1, "pick": 2, "uid": 2, "observe": 0, "placement": 1, "events": 1,
	"isolate": 1, "settle": 0, "choose": 4, "create": 1, "patch": 2, "scale": 2, "delete": 2, "taint": 2, "drain": 1,
}

func (p *player) step(words []string) ([]string, error) {
	if len(words) == 0 {
		return nil, errors.New("no such step")
	}
	verb, args := words[0], words[1:]
	if fewest, known := fewestArguments[verb]; !known {
		return nil, errors.New("no such step")
	} else if len(args) < fewest {
		return nil, fmt.Errorf("the step needs at least %d arguments", fewest)
	}
	arg := func(i int) string { return slices.Concat(args[min(i, len(args)):], []string{""})[0] }
	switch verb {
	case "kubectl":
		return p.kubectl(args)
	case "quietly":
		lines, err := p.kubectl(args[1:])
		return slices.DeleteFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "[exit") }), err
	case "nodes":
		return nil, p.addNodes(arg(0), args[1:])
	case "advance":
		return nil, p.pass(arg(0))
	case "align":
		return nil, p.align(arg(0))
	case "pick":
		return nil, p.pick(arg(0), arg(1), arg(2) == "newest")
	case "uid":
		uid, _, _, err := p.run("get", arg(1), "-o", "jsonpath={.metadata.uid}")
		p.picked[arg(0)] = uid
		return nil, err
	case "observe":
		return p.observe(args)
	case "placement":
		return p.placement(arg(0), cmp.Or(arg(1), "kubernetes.io/hostname"), arg(2) == "sorted")
	case "events":
		return p.Events(p.all, arg(0), args[1:])
	case "isolate":
		return nil, p.isolate(arg(0))
	case "settle":
		return p.settle()
	case "choose":
		return nil, p.choose(arg(0), arg(1), arg(2), arg(3))
	default:
		return p.write(verb, args)
	}
}

func (p *player) run(args ...string) (stdout, stderr string, status int, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	var out, errOut bytes.Buffer
	if p.namespace != "" {
		args = append([]string{"--namespace", p.namespace}, args...)
	}
	cmd := exec.CommandContext(ctx, p.Kubectl, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.folder, &out, &errOut
	cmd.Env = append(os.Environ(), "KUBECONFIG="+p.Kubeconfig, "KUBECACHEDIR="+filepath.Join(filepath.Dir(p.Kubeconfig), "cache"), "KUBERC=off")
	if err = cmd.Run(); cmd.ProcessState != nil && cmd.ProcessState.Exited() {
		status, err = cmd.ProcessState.ExitCode(), nil
	}
	return out.String(), errOut.String(), status, err
}

var (
	ago = regexp.MustCompile(` \(\S+ ago\)`)
	age = regexp.MustCompile(`^\d+[dhms](\d+[hms])?$`)
)

func (p *player) kubectl(args []string) (lines []string, err error) {
	stdout, stderr, status, err := p.run(args...)
	isTable := args[0] == "get" && (slices.Contains(args, "wide") ||
		!slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-o") || strings.HasPrefix(arg, "--output") }))
	for line := range strings.Lines(stdout + "\n" + stderr) {
		if line = p.Scrub(line); isTable {
			line = ago.ReplaceAllString(line, "")
		}
		words := strings.Fields(line)
		for i, word := range words {
			if isTable && age.MatchString(word) {
				words[i] = "<age>"
			}
		}
		if len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	if slices.Contains([]string{"get", "delete", "drain", "label", "annotate"}, args[0]) {
		slices.SortFunc(lines, func(a, b string) int { return cmp.Or(headerFirst(a)-headerFirst(b), strings.Compare(a, b)) })
	}
	if status != 0 {
		lines = append(lines, fmt.Sprintf("[exit %d]", status))
	}
	return lines, err
}

func headerFirst(line string) int {
	if line == strings.ToUpper(line) && line != strings.ToLower(line) {
		return 0
	}
	return 1
}

func (p *player) addNodes(count string, settings []string) error {
	n, err := strconv.Atoi(count)
	capacity, labels := corev1.ResourceList{}, map[string]string{corev1.LabelOSStable: "linux"}
	for _, setting := range append([]string{"cpu=4", "memory=16Gi", "pods=110"}, settings...) {
		if key, value, _ := strings.Cut(setting, "="); key == "cpu" || key == "memory" || key == "pods" {
			quantity, bad := resource.ParseQuantity(value)
			capacity[corev1.ResourceName(key)], err = quantity, cmp.Or(err, bad)
		} else {
			labels[key] = value
		}
	}
	if p.namespace != "" {
		labels[IsolationLabel] = p.namespace
	}
	for ; n > 0 && err == nil; n-- {
		p.nodes++
		node := &corev1.Node{Status: corev1.NodeStatus{Capacity: capacity, Allocatable: capacity}}
		node.Name, node.Labels = p.nodeName(fmt.Sprint("node-", p.nodes)), labels
		labels[corev1.LabelHostname] = node.Name
		err = p.Client.Post().Resource("nodes").Body(node).Do(context.Background()).Error()
	}
	switch {
	case err != nil:
	case p.namespace != "":
		err = p.Settle(p.namespace, func() error { return nil })
	default:
		_, err = p.Advance(2 * time.Second)
	}
	return err
}

func (p *player) pass(span string) error {
	d, err := duration.Parse(span)
	if err == nil {
		_, err = p.Advance(d)
	}
	return cmp.Or(err, p.LearnFrom(p.all))
}

func (p *player) align(second string) error {
	d, err := duration.Parse(second)
	if err != nil {
		return err
	}
	now, err := p.Advance(0)
	if err == nil {
		now, err = p.Advance((d - now.Sub(now.Truncate(time.Minute)) + time.Minute) % time.Minute)
	}
	p.FirstMinute = now.Round(time.Second).Unix() / 60
	return err
}
