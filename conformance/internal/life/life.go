// Package life reads the life of a pod and its recording under a real kubelet, and holds kubetick to that.
// The README of the conformance folder describes both files.
package life

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

const podName = "p"

// A Life is a manifest with one pod, and what is done to it.
type Life struct {
	// Seconds is how long it is watched.
	Seconds int
	objects []manifest.Document
	// Steps are in the order of their times.
	Steps []Step
}

// A Step is a kubectl command, and the second at which it is given.
type Step struct {
	At      int
	command string
	call    func(Namespace) error
}

// A Namespace is where one run of a life takes place, in a real cluster or a simulated one.
type Namespace struct {
	Context context.Context
	Client  coreclient.CoreV1Interface
	Name    string
}

var (
	lengthLine = regexp.MustCompile(`(?m)^# for (\d{1,4})s$`)
	stepLine   = regexp.MustCompile(`(?m)^# at (\d+)(.*)$`)
)

// Parse reads a life. Errors in its manifest name the file.
func Parse(file, text string) (*Life, error) {
	length := lengthLine.FindStringSubmatch(text)
	if length == nil {
		return nil, errors.New(`it needs a line such as "# for 60s", with at most 9999 seconds`)
	}
	objects, err := manifest.Parse(file, []byte(text))
	if err != nil {
		return nil, err
	}
	l := &Life{objects: objects}
	l.Seconds, _ = strconv.Atoi(length[1])
	earliest := 0
	for _, line := range stepLine.FindAllStringSubmatch(text, -1) {
		at, _ := strconv.Atoi(line[1]) // Too many digits give the largest number.
		if at < earliest || at > l.Seconds {
			return nil, fmt.Errorf("%q: steps must be in order, and within the %d s of the life", line[0], l.Seconds)
		}
		command, isKubectl := strings.CutPrefix(line[2], "s: kubectl ")
		call := translate(command)
		if !isKubectl || call == nil {
			return nil, fmt.Errorf("%q: no such step; conformance/README.md lists them", line[0])
		}
		l.Steps, earliest = append(l.Steps, Step{at, command, call}), at
	}
	return l, nil
}

// Begin creates the life's objects.
func (l *Life) Begin(n Namespace) error {
	for _, object := range l.objects {
		err := n.Client.RESTClient().Post().Namespace(n.Name).Resource(strings.ToLower(object.GVK.Kind)+"s").Param("fieldValidation", "Strict").
			SetHeader("Content-Type", "application/json").Body(object.JSON).Do(n.Context).Error()
		if err != nil {
			return object.Wrap(err)
		}
	}
	return nil
}

// Do makes the calls that kubectl would.
func (s Step) Do(n Namespace) error {
	if err := s.call(n); err != nil {
		return fmt.Errorf("at %d s, kubectl %s: %w", s.At, s.command, err)
	}
	return nil
}
