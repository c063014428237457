// Package behavior reads the kubetick.io annotations, which say how the
// containers of a pod behave, since none really runs.
package behavior

import (
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/internal/object/duration"
)

// The annotations.
const (
	prefix      = "kubetick.io/"
	StartAfter  = prefix + "start-after"
	Pull        = prefix + "pull"
	AnswerAfter = prefix + "answer-after"
	ReadyAfter  = prefix + "ready-after"
	RunFor      = prefix + "run-for"
	ExitCode    = prefix + "exit-code"
	StopAfter   = prefix + "stop-after"
	LiveAfter   = prefix + "live-after"
	HangAfter   = prefix + "hang-after"
	Log         = prefix + "log"
	CPU         = prefix + "cpu"
	Memory      = prefix + "memory"
	Down        = prefix + "down"

	AllowedUnsafeSysctls = prefix + "allowed-unsafe-sysctls"
)

// Probed lists the annotations that say what a probe meets.
var Probed = []string{AnswerAfter, ReadyAfter, LiveAfter, HangAfter}

var sysctlList = regexp.MustCompile(`^([-a-z0-9_./]+\*?(,|$))*$`)

// Never is a span of time that does not end.
const Never = time.Duration(math.MaxInt64)

// Duration reads an annotation's span of time.
func Duration(text string) (time.Duration, error) {
	if text == "never" {
		return Never, nil
	}
	d, err := duration.Parse(text)
	if err != nil || d < 0 {
		return 0, errors.New(`must be a duration that is not negative, such as "30s" or "1d", or "never"`)
	}
	return d, nil
}

// Quantity reads an annotation's amount. It refuses exponents, since a large one takes very long to read.
func Quantity(text string) (resource.Quantity, error) {
	if len(text) <= 20 && !strings.ContainsAny(text, "eE-") {
		if q, err := resource.ParseQuantity(text); err == nil {
			return q, nil
		}
	}
	return resource.Quantity{}, errors.New(`must be a plain quantity such as "250m", "64Mi" or "1200"`)
}

// IsDown reports whether a node's kubelet is silent.
func IsDown(node *corev1.Node) bool { return node.Annotations[Down] == "true" }

// Validate refuses a kubetick.io annotation that is misspelt or has a bad value,
// on an object or on its pod template, since it would be ignored in silence.
// The template is as api.PodTemplate gives it: nil if there is none, and a pod's own metadata at the empty path.
func Validate(obj metav1.Object, template *metav1.ObjectMeta, path string) (errs field.ErrorList) {
	if template != nil {
		errs = check(template.Annotations, path, true)
	}
	if template == nil || path != "" {
		errs = append(errs, check(obj.GetAnnotations(), "", false)...)
	}
	return errs
}

func check(annotations map[string]string, path string, onPod bool) (errs field.ErrorList) {
	if len(annotations) == 0 {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if !strings.HasPrefix(key, prefix) {
			continue
		}
		if err := checkValue(key, annotations[key], onPod); err != nil {
			errs = append(errs, field.Invalid(field.NewPath(path+"metadata", "annotations").Key(key), annotations[key], err.Error()))
		}
	}
	return errs
}

func checkValue(key, value string, onPod bool) (err error) {
	oneOf := func(values ...string) error {
		if slices.Contains(values, value) {
			return nil
		}
		return errors.New(`must be "` + strings.Join(values, `" or "`) + `"`)
	}
	switch key {
	case Down, AllowedUnsafeSysctls:
		switch {
		case onPod:
			return errors.New("has an effect only on a node")
		case key == Down:
			return oneOf("true", "false")
		case !sysctlList.MatchString(value):
			return errors.New(`must be sysctls with commas between them, such as "net.core.somaxconn,kernel.msg*"`)
		}
		return nil
	case CPU, Memory:
		_, err = Quantity(value)
		return err
	case StartAfter, AnswerAfter, ReadyAfter, RunFor, StopAfter, LiveAfter, HangAfter:
		_, err = Duration(value)
	case Log:
		if !utf8.ValidString(value) {
			err = errors.New("must be text in UTF-8")
		}
	case Pull:
		err = oneOf("fail", "ok")
	case ExitCode:
		if _, bad := strconv.ParseUint(value, 10, 8); bad != nil {
			err = errors.New("must be a number from 0 to 255")
		}
	default:
		return errors.New("is not a kubetick annotation; those are start-after, pull, answer-after, ready-after, run-for, exit-code, stop-after, live-after, hang-after, log, cpu, memory, down and allowed-unsafe-sysctls")
	}
	if !onPod {
		return errors.New("has an effect only on a pod, so it belongs in the pod template's metadata")
	}
	return err
}
