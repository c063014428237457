// Package conformance holds kubetick to recordings of real Kubernetes 1.34.3.
//
// Each file cases/NAME.case is a script of kubectl commands and looks at the
// cluster, and NAME.recorded is what a real control plane made of it. The test
// plays each script on kubetick, with real kubectl, and wants the same transcript.
// README.md describes the format.
package conformance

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

	"github.com/kubetick/kubetick/internal/summary"
)

// A cluster is what a case is played on.
type cluster struct {
	kubeconfig string
	client     rest.Interface
	// advance lets time pass, and returns the new time.
	advance func(time.Duration) (time.Time, error)
}

type player struct {
	cluster
	summary.Scrubber
	folder string
	picked map[string]string
	nodes  int
}

var (
	fileHeader = regexp.MustCompile(`(?m)^-- (\S+) --\n`)
	variable   = regexp.MustCompile(`\$[A-Z]+\b`)
	shellWord  = regexp.MustCompile(`(?:[^\s'"]|'[^']*'|"[^"]*")+`)
	quoted     = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

// play runs a case in a scratch folder and returns its transcript.
func play(c cluster, text, folder string) (string, error) {
	p := &player{cluster: c, folder: folder, picked: map[string]string{}}
	parts := fileHeader.Split(text, -1)
	for i, header := range fileHeader.FindAllStringSubmatch(text, -1) {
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
		lines, err := p.step(words[0], words[1:])
		if err != nil {
			return "", fmt.Errorf("%s: %w", step, err)
		}
		for _, line := range append([]string{"$ " + step}, lines...) {
			transcript.WriteString(line + "\n")
		}
	}
	return transcript.String(), nil
}

func (p *player) step(verb string, args []string) ([]string, error) {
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
		return p.events(arg(0), args[1:])
	default:
		return nil, errors.New("no such step")
	}
}

func (p *player) run(args ...string) (stdout, stderr string, status int, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	var out, errOut bytes.Buffer
	cmd := exec.CommandContext(ctx, "kubectl", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.folder, &out, &errOut
	cmd.Env = append(os.Environ(), "KUBECONFIG="+p.kubeconfig, "KUBECACHEDIR="+filepath.Join(p.folder, ".cache"), "KUBERC=off")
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
			capacity[corev1.ResourceName(key)] = resource.MustParse(value)
		} else {
			labels[key] = value
		}
	}
	for ; n > 0 && err == nil; n-- {
		p.nodes++
		node := &corev1.Node{Status: corev1.NodeStatus{Capacity: capacity, Allocatable: capacity}}
		node.Name, node.Labels = fmt.Sprint("node-", p.nodes), labels
		labels[corev1.LabelHostname] = node.Name
		err = p.client.Post().Resource("nodes").Body(node).Do(context.Background()).Error()
	}
	if err == nil {
		_, err = p.advance(2 * time.Second)
	}
	return err
}

func (p *player) pass(span string) error {
	d, err := time.ParseDuration(span)
	if err == nil {
		_, err = p.advance(d)
	}
	return cmp.Or(err, p.learnRevisions())
}

func (p *player) align(second string) error {
	d, err := time.ParseDuration(second)
	if err != nil {
		return err
	}
	now, err := p.advance(0)
	if err == nil {
		now, err = p.advance((d - now.Sub(now.Truncate(time.Minute)) + time.Minute) % time.Minute)
	}
	p.FirstMinute = now.Round(time.Second).Unix() / 60
	return err
}
